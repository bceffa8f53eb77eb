/* What QEMU's Cortex-M boards resolve. MEGAHERTZ is SysTick's rate, and an instruction takes
 * 2^SHIFT nanoseconds. */
/* board: qemu-m3 -DMEGAHERTZ=25 -DSHIFT=7 */
#include "check.h"

#define APART __attribute__((noinline))

#define CALLS 1000
#define STEPS(instructions) ((uint64_t)(instructions) * (MEGAHERTZ << SHIFT) / 1000)

static uint64_t memory[1024];

APART static void nops(void)
{
    CYCLET_BEGIN("100");
    NOPS(100);
    CYCLET_END("100");
    CYCLET_BEGIN("101");
    NOPS(101);
    CYCLET_END("101");
}

/* Its own work is 400 nops, in 11 runs between marks. */
APART static void parent(void)
{
#define FIVE(code) \
    code; \
    code; \
    code; \
    code; \
    code
#define CHILD \
    NOPS(40); \
    CYCLET_BEGIN("child"); \
    CYCLET_END("child")

    CYCLET_BEGIN("parent");
    FIVE(CHILD);
    FIVE(CHILD);
    CYCLET_END("parent");
}

/* The waits differ, so that the calls begin at every point of a step. */
static void run(void (*code)(void))
{
    uint32_t random = 1;

    CHECK_EQUAL(-cyclet_start("cycles", memory, sizeof memory), 0);
    for (unsigned call = 0; call < CALLS; call++) {
        random = random * 1664525 + 1013904223;
        for (uint32_t wait = random >> 24; wait; wait--)
            NOPS(1);
        code();
    }
}

/* Calibration finds the marks' cost from 64 runs, which do not meet a step evenly at all its
 * points. So a mean may be out by half an instruction, or 0.4 of a coarse step, for each run
 * between marks. */
static void check_mean(uint64_t total, unsigned instructions, unsigned runs)
{
    uint64_t slack = runs * (SHIFT ? STEPS(CALLS) / 2 : CALLS * 4 / 10);

    CHECK_WITHIN(total, STEPS(instructions * CALLS) - slack, STEPS(instructions * CALLS) + slack);
}

#if SHIFT

static void each_call_reads_right_to_one_instruction(void)
{
    run(nops);
    for (unsigned count = 100; count <= 101; count++) {
        struct cyclet_stats stats = check_get(count == 100 ? "100" : "101", "cycles");

        CHECK_EQUAL(stats.flags, 0);
        CHECK_WITHIN(stats.min, STEPS(count - 1) + 1, STEPS(count));
        CHECK_WITHIN(stats.max, STEPS(count), STEPS(count + 1));
        check_mean(stats.total, count, 1);
    }
}

#else

static void the_mean_of_many_calls_is_finer_than_a_step(void)
{
    run(nops);
    check_mean(check_get("100", "cycles").total, 100, 1);
}

#endif

static void a_parent_is_not_charged_for_its_children(void)
{
    run(parent);
    check_mean(check_get("parent", "cycles").self, 400, 11);
}

int main(void)
{
#if SHIFT
    RUN(each_call_reads_right_to_one_instruction);
#else
    RUN(the_mean_of_many_calls_is_finer_than_a_step);
#endif
    RUN(a_parent_is_not_charged_for_its_children);
    return check_status();
}
