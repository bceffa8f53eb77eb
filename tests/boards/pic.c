/* Position-independent code with the library, whose marks then have another form. The board's own
 * poll must agree with it. */
/* board: qemu-m3 -fPIC */
#include "check.h"

static uint64_t memory[1024];

int calls = 7;
int *volatile wanted = &calls;

static void data_has_its_first_values_and_marks_count(void)
{
    CHECK_EQUAL(-cyclet_start("cycles", memory, sizeof memory), 0);
    for (int i = 0; i < *wanted; i++) {
        CYCLET_BEGIN("nops");
        NOPS(100);
        CYCLET_END("nops");
    }

    struct cyclet_stats stats = check_get("nops", "cycles");
    CHECK_EQUAL(stats.calls, 7);
    CHECK_WITHIN(stats.min, 100, 400); /* a nop takes 1 cycle on a model, and 3.2 on QEMU */
}

int main(void)
{
    RUN(data_has_its_first_values_and_marks_count);
    return check_status();
}
