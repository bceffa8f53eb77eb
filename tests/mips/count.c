/* QEMU's 74Kf, which has Count and no performance counter. */
/* board: qemu-74k */
#include "support.h"

static void count_stands_in_and_the_report_says_so(void)
{
    CHECK_EQUAL(cyclet_counters_present(), 0x10);
    start("cycles,instructions,l1d-misses");
    CHECK_EQUAL(cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard("mips74k (Count)"));
    CHECK(check_heard("instructions is unavailable: this core has no performance counter"));
    CHECK_EQUAL(try_start("cycles:u"), CYCLET_ERR_UNAVAILABLE);
}

static void count_is_never_written_or_stopped(void)
{
    CHECK(describe(4).shared);
    CHECK_EQUAL(describe(4).width, 33);
    CHECK_EQUAL(cyclet_counter_write(4, 0), CYCLET_ERR_BUSY);
    CHECK_EQUAL(cyclet_counters_stop(0x10), CYCLET_ERR_BUSY);
}

/* Each wait lasts until the board's next poll, 2^28 steps of two cycles later. */
static void a_region_of_several_laps_of_count_is_whole(void)
{
    start(NULL);
    __asm__ volatile("wait");
    CYCLET_BEGIN("long");
    for (unsigned polls = 0; polls < 40; polls++)
        __asm__ volatile("wait");
    CYCLET_END("long");
    CHECK_WITHIN(check_get("long", "cycles").total, (UINT64_C(40) << 29) - 20000,
                 (UINT64_C(40) << 29) + 20000);
    CHECK_EQUAL(check_get("long", "cycles").flags, 0);
}

static volatile double seed = 1.5;

static void spoil(void *user, const char *region)
{
    (void)user, (void)region;
    __asm__ volatile(
        ".irp n, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18\nmtc1 $0, $f\\n\nmthc1 $0, $f\\n\n.endr"
        :
        :
        : "$f0", "$f2", "$f4", "$f6", "$f8", "$f10", "$f12", "$f14", "$f16", "$f18");
    seed = 0;
}

__attribute__((noinline)) static double hold_across_marks(void)
{
    double value = seed * 3;

    __asm__ volatile("" : "+f"(value));
    CYCLET_BEGIN("floats");
    CYCLET_END("floats");
    __asm__ volatile("" : "+f"(value));
    return value;
}

static void a_leaf_keeps_its_floats_when_a_callback_runs_in_a_mark(void)
{
    start(NULL);
    CHECK_EQUAL(cyclet_call_every("floats", 1, spoil, NULL), 0);
    CHECK(hold_across_marks() == 4.5);
    CHECK(seed == 0);
    CHECK_EQUAL(check_get("floats", "cycles").flags, 0);
}

int main(void)
{
    RUN(count_stands_in_and_the_report_says_so);
    RUN(count_is_never_written_or_stopped);
    RUN(a_region_of_several_laps_of_count_is_whole);
    RUN(a_leaf_keeps_its_floats_when_a_callback_runs_in_a_mark);
    return check_status();
}
