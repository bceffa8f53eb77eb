/* A timer of the user's, in tasks that have and have not used the floating-point registers. Those
 * are saved round each read only in the first kind, and a start calibrates only one kind. */
/* board: model-m55 -mfloat-abi=hard */
#include <model.h>

#include "support.h"

#define FPCA 4U

/* It counts instructions, so that a region's length is known. */
static uint32_t timer(void)
{
    return (uint32_t)model_total(MODEL_INSTRUCTIONS);
}

static void use_floats(bool used)
{
    uint32_t control;

    __asm__ __volatile__("vmov s0, s0\n\tmrs %0, control" : "=r"(control));
    __asm__ __volatile__("msr control, %0\n\tisb" : : "r"(used ? control : control & ~FPCA));
}

APART static void hundred_nops(void)
{
    CYCLET_BEGIN("r");
    NOPS(100);
    CYCLET_END("r");
}

static void a_region_reads_the_same_in_both_kinds_of_task(void)
{
    for (unsigned kinds = 0; kinds < 4; kinds++) {
        use_floats(kinds & 1);
        start("cycles");
        use_floats(kinds & 2);
        hundred_nops();
        use_floats(kinds & 2);
        hundred_nops();
        CHECK_EQUAL(check_get("r", "timer-ticks").last, 100);
    }
}

int main(void)
{
    model_polling = 0;
    cyclet_set_clock(64000000);
    if (cyclet_use_timer(timer, 32, 32000000))
        return 1;
    RUN(a_region_reads_the_same_in_both_kinds_of_task);
    return check_status();
}
