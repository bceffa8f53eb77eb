/* board: qemu-rv32 -UCYCLET_RISCV_QEMU */
/* The build that names no core. A SiFive E31 and CVA6 4.2 trap on mcountinhibit, which ends the
 * run, and a CV32E40P counts nothing without it. */
#include "check.h"

#include <cyclet/counters.h>

static uint64_t memory[512];

static void count_nops(void)
{
    CHECK_EQUAL(cyclet_start(NULL, memory, sizeof memory), 0);
    for (unsigned call = 0; call < 3; call++) {
        CYCLET_BEGIN("nops");
        NOPS(100);
        CYCLET_END("nops");
    }
    CHECK_EQUAL(check_get("nops", "instructions").total, 300);
    CHECK_WITHIN(check_get("nops", "cycles").last, 80, 120); /* pipelines blur the edges */
    CHECK_EQUAL(check_get("nops", "cycles").flags, 0);
}

static void cycles_and_instructions_are_counted_with_no_trap(void)
{
    count_nops();
    cyclet_stop();
    CHECK_EQUAL(cyclet_counters_present(), 3);
    CHECK_EQUAL(cyclet_counter_program(0, "cycles", 0), 0);
    CHECK_EQUAL(cyclet_counters_start(1), 0);
#ifdef BOARD_CV32E40P
    __asm__ __volatile__("csrsi mcountinhibit, 5");
#endif
    count_nops();
}

#ifdef BOARD_QEMU_RV32
/* As a delay would. The later ones count more after the zeroing than mcycle held before it. */
static void a_region_that_zeroes_mcycle_is_flagged_each_time(void)
{
    CHECK_EQUAL(cyclet_start("cycles", memory, sizeof memory), 0);
    for (unsigned turns = 100; turns <= 100000; turns *= 10) {
        CYCLET_BEGIN("delay");
        __asm__ __volatile__("csrw mcycle, zero");
        for (volatile unsigned turn = 0; turn < turns; turn++)
            continue;
        CYCLET_END("delay");
        CHECK_EQUAL(check_get("delay", "cycles").flags, CYCLET_FLAG_STOPPED);
        CHECK_EQUAL(cyclet_reset(NULL), 0);
    }
    count_nops();
}

#define MPIE 0x80U /* a bit of mstatus that every core has */

static void clear_the_bit(void *user, const char *region)
{
    (void)user, (void)region;
    __asm__ __volatile__("csrc mstatus, %0" : : "r"(MPIE));
}

static uint32_t the_bit(void)
{
    uint32_t status;

    __asm__ __volatile__("csrr %0, mstatus" : "=r"(status));
    return status & MPIE;
}

/* A kernel that switches the FPU lazily does this to FS, in a task that it preempts. */
static void a_bit_of_mstatus_that_is_cleared_in_the_middle_of_a_mark_stays_clear(void)
{
    CHECK_EQUAL(cyclet_start(NULL, memory, sizeof memory), 0);
    CHECK_EQUAL(cyclet_call_every("r", 1, clear_the_bit, NULL), 0);
    __asm__ __volatile__("csrs mstatus, %0" : : "r"(MPIE));
    CYCLET_BEGIN("r");
    CHECK_EQUAL(the_bit(), MPIE);
    CYCLET_END("r");
    CHECK_EQUAL(the_bit(), 0);
}
#endif

int main(void)
{
    RUN(cycles_and_instructions_are_counted_with_no_trap);
#ifdef BOARD_QEMU_RV32
    RUN(a_region_that_zeroes_mcycle_is_flagged_each_time);
    RUN(a_bit_of_mstatus_that_is_cleared_in_the_middle_of_a_mark_stays_clear);
#endif
    return check_status();
}
