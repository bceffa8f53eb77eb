/* board: qemu-rv32 */
/* Builds that may only read the counters: from user or supervisor mode, where any other access
 * traps, or through the views in machine mode. */
#include "check.h"

#include <cyclet/counters.h>

static uint64_t memory[512];

/* As firmware would: opens all memory and the two fixed counters, and drops to the build's mode. */
static void leave_machine_mode(void)
{
    const uintptr_t mode = CYCLET_RISCV_MODE == 'M' ? 3 : CYCLET_RISCV_MODE == 'S';

    __asm__ __volatile__("li t0, -1\ncsrw pmpaddr0, t0\ncsrwi pmpcfg0, 0x1f\n"
                         "csrwi mcounteren, 5\ncsrwi scounteren, 5\n"
                         "csrw mstatus, %0\nlla t0, 1f\ncsrw mepc, t0\nmret\n1:"
                         :
                         : "r"(mode << 11)
                         : "t0", "memory");
}

static void cycles_and_instructions_are_counted(void)
{
    CHECK_EQUAL(cyclet_start("cycles,instructions,itlb-misses", memory, sizeof memory), 0);
    for (unsigned call = 0; call < 3; call++) {
        CYCLET_BEGIN("nops");
        NOPS(25);
        CYCLET_END("nops");
    }
    CHECK_EQUAL(check_get("nops", "instructions").total, 75);
    CHECK_EQUAL(check_get("nops", "cycles").total, 75);
}

static void event_counters_are_unavailable_and_say_why(void)
{
    struct cyclet_stats stats;

    CHECK_EQUAL(cyclet_get("nops", "itlb-misses", &stats), CYCLET_ERR_UNAVAILABLE);
    CHECK_EQUAL(cyclet_counters_present(), 3);
    CHECK_EQUAL(cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard("read-only counters"));
    CHECK(check_heard("machine mode"));
    cyclet_stop();
}

int main(void)
{
    leave_machine_mode();
    RUN(cycles_and_instructions_are_counted);
    RUN(event_counters_are_unavailable_and_say_why);
    return check_status();
}
