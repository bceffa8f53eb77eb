/* Warm code reads its cycles to within a tick of the clock that counts them. */
/* board: qemu-rv32 -DMUST_COUNT=cycles -DNOP_CYCLES=1000 */
#include "conformance.h"

#define CALLS 40

APART static void empty(void)
{
    CYCLET_BEGIN("empty");
    CYCLET_END("empty");
}

APART static void family(void)
{
    CYCLET_BEGIN("parent");
    CYCLET_BEGIN("child");
    CYCLET_END("child");
    CYCLET_END("parent");
}

APART static void nops(void)
{
    CYCLET_BEGIN("nops");
    CYCLET_KERNEL_(1000, 0, 0);
    CYCLET_END("nops");
}

/* The waits differ, so that the calls begin at different points of a tick. */
static void run_warm(void (*code)(void))
{
    CHECK_EQUAL(-start("cycles"), 0);
    for (unsigned call = 0; call < 3 + CALLS; call++) {
        if (call == 3)
            CHECK_EQUAL(-cyclet_reset(NULL), 0);
        for (volatile unsigned wait = call; wait; wait--)
            continue;
        code();
    }
}

/* The least and the last, since an interrupt or a cache may add to any one call. The mean shows
 * that the rest are like them. `segments` is the runs of code between marks: each has its tick. */
static void check_cycles(const char *region, unsigned expected, unsigned segments)
{
    struct cyclet_stats stats = check_get(region, "cycles");
    unsigned slack = segments * TICK;
    unsigned low = expected > slack ? expected - slack : 0;
    unsigned high = expected + slack + (expected ? TICK + REFILLS : 0); /* a part tick rounds up */

    CHECK_EQUAL(stats.samples, CALLS);
    CHECK_EQUAL(stats.flags & ~CYCLET_FLAG_DOUBTFUL, 0);
    CHECK_WITHIN(stats.min, low, high);
    CHECK_WITHIN(stats.last, low, high);
    CHECK_WITHIN(stats.total, low * CALLS, (high + 5) * CALLS);
}

static void an_empty_region_takes_no_cycles_to_within_a_tick(void)
{
    run_warm(empty);
    check_cycles("empty", 0, 1);
}

static void a_parent_is_not_charged_the_cycles_of_its_childs_marks(void)
{
    run_warm(family);
    check_cycles("child", 0, 1);
    check_cycles("parent", 0, 3);
}

static void a_thousand_nops_take_their_cycles_to_within_a_tick(void)
{
    CHECK(NOP_CYCLES > TICK);
    run_warm(nops);
    check_cycles("nops", NOP_CYCLES, 1);
}

void run_cycles(void)
{
    if (!is_required("cycles"))
        return;
    RUN(an_empty_region_takes_no_cycles_to_within_a_tick);
    RUN(a_parent_is_not_charged_the_cycles_of_its_childs_marks);
    RUN(a_thousand_nops_take_their_cycles_to_within_a_tick);
}
