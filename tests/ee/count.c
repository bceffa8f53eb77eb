/* Cycles from the Emotion Engine's Count, with no polling: because the build asks for that, or else
 * because the counters never move. */
/* board: model-ee */
#include <model.h>

#include "../mips/support.h"

#define CLOCKS_STOPPED (CYCLET_EE_CYCLES_FROM_COUNT ? 0 : MODEL_UNIT_CLOCK)

static struct cyclet_stats elapse(uint64_t cycles)
{
    start("cycles");
    CYCLET_BEGIN("long");
    model_elapse(cycles);
    CYCLET_END("long");
    return check_get("long", "cycles");
}

#if CYCLET_EE_CYCLES_FROM_COUNT
static void cycles_leave_both_counters_free(void)
{
    start("cycles,loads,stores");
    CHECK_EQUAL(info().passes, 1);
    start("cycles:u,loads,stores");
    CHECK_EQUAL(info().passes, 2);
}
#else
static void count_stands_in_and_the_report_says_so(void)
{
    start("cycles,instructions");
    CHECK(strcmp(info().source, "Count") == 0);
    CHECK_EQUAL(event_flags(1), CYCLET_FLAG_UNAVAILABLE);
}
#endif

/* P14 */
static void from_0xffffff00_to_0x100_is_512(void)
{
    start("cycles");
    CHECK_EQUAL(cyclet_set_overhead("cycles", 0), 0);
    model_freeze(CLOCKS_STOPPED | MODEL_TIMER_CLOCK);
    for (unsigned call = 0; call < 2; call++) {
        model_set_counter(MODEL_TIMER, 0xffffff00);
        CYCLET_BEGIN("wrap");
        model_set_counter(MODEL_TIMER, 0x100);
        CYCLET_END("wrap");
    }
    model_freeze(CLOCKS_STOPPED);
    CHECK_EQUAL(check_get("wrap", "cycles").last, 512);
}

/* P5 */
static void three_billion_cycles_raise_nothing(void)
{
    struct cyclet_stats stats = elapse(3000000000);

    CHECK_WITHIN(stats.total, 3000000000, 3000005000);
    CHECK_EQUAL(stats.flags, 0);
}

static void with_interrupts_masked_the_pending_timer_gives_away_a_lap(void)
{
    __asm__ volatile("di");
    CHECK_EQUAL(elapse(1000000000).flags, 0);
    __asm__ volatile("ei\nnop\ndi");
    CHECK_EQUAL(elapse((UINT64_C(1) << 32) + 1000).flags, CYCLET_FLAG_WRAPPED);
    __asm__ volatile("ei");
}

int main(void)
{
    model_polling = 0;
    model_freeze(CLOCKS_STOPPED);
#if CYCLET_EE_CYCLES_FROM_COUNT
    RUN(cycles_leave_both_counters_free);
#else
    RUN(count_stands_in_and_the_report_says_so);
#endif
    RUN(from_0xffffff00_to_0x100_is_512);
    RUN(three_billion_cycles_raise_nothing);
    RUN(with_interrupts_masked_the_pending_timer_gives_away_a_lap);
    return check_status();
}
