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

/* Its work is 400 nops. With its children, it has 21 runs between marks. */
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

/* Calibration finds the marks' cost from over 64 runs at scattered points of a step. Its standard
 * error is at most 0.5 / sqrt(64) of a step, and a mean may be out by four of those for each run
 * between marks. */
static void check_mean(uint64_t total, unsigned instructions, unsigned runs)
{
    uint64_t slack = runs * CALLS / 4;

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

/* An empty child reads a step too many in some calls, and never less than 0. That much goes from
 * the parent's self, but not from its total. */
static void a_parent_is_not_charged_for_its_children(void)
{
    run(parent);

    struct cyclet_stats stats = check_get("parent", "cycles");
    uint64_t children = check_get("child", "cycles").total;
    check_mean(stats.total, 400, 21);
    CHECK_WITHIN(children, 0, 10 * CALLS / 2);
    CHECK_WITHIN(stats.self, stats.total - children, stats.total);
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
