/* What perf_counter's measuring block gets wrong, C1 to C10 and C17, done right. This file is
 * built as strict C99, and includes the header twice (C10). */
/* board: model-m55 */
#include <cyclet/cyclet.h>

#include "support.h"

#include <cyclet/cyclet.h> /* NOLINT(readability-duplicate-include) */

APART static void empty(void)
{
    CYCLET_BEGIN("empty");
    CYCLET_END("empty");
}

APART static void nops(void)
{
    CYCLET_BEGIN("nops");
    NOPS(100);
    CYCLET_END("nops");
}

static uint64_t millionths(const char *region, const char *name)
{
    struct cyclet_metric metric;

    CHECK_EQUAL(cyclet_get_metric(region, name, &metric), 0);
    return metric.millionths;
}

/* C1 */
static void an_empty_region_shows_0_from_its_first_call(void)
{
    start("cycles,instructions,memory-accesses");
    empty();
    empty();
    CHECK_TOTAL("empty", "instructions", 0, 0, 0);
    CHECK_TOTAL("empty", "memory-accesses", 0, 0, 0);
    CHECK_EQUAL(check_get("empty", "cycles").last, 0);
}

/* C2 */
static void a_count_below_the_calibration_is_0(void)
{
    start("instructions");
    CHECK_EQUAL(cyclet_set_overhead("instructions", 250), 0);
    nops();
    nops();
    CHECK_TOTAL("nops", "instructions", 0, 0, 0);
}

/* On the model an instruction takes a cycle, and one more for each further word that it moves. */
APART static void two_cycles_each(void)
{
    CYCLET_BEGIN("pairs");
    __asm__ __volatile__(".rept 500\nldrd r2, r3, [sp]\n.endr" ::: "r2", "r3");
    CYCLET_END("pairs");
}

/* C3 */
static void a_thousand_cycles_over_500_instructions_are_exactly_2(void)
{
    start("cpi,l1d-misses");
    two_cycles_each();
    two_cycles_each();
    CHECK_EQUAL(cyclet_reset(NULL), 0);
    two_cycles_each();
    CHECK_TOTAL("pairs", "cycles", 1000, 1000, 0);
    CHECK_TOTAL("pairs", "l1d-misses", 0, 0, 0);
    CHECK_EQUAL(millionths("pairs", "cpi"), 2000000);
}

/* C4 */
static void a_ratio_over_0_is_not_available(void)
{
    struct cyclet_metric metric;

    start("cpi,l1d-miss-rate");
    empty();
    CHECK_EQUAL(cyclet_get_metric("empty", "cpi", &metric), CYCLET_ERR_UNAVAILABLE);
    CHECK_EQUAL(cyclet_get_metric("empty", "l1d-miss-rate", &metric), CYCLET_ERR_UNAVAILABLE);
    CHECK_EQUAL(cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard("not available"));
}

/* 50 lines that nothing has touched, twice each, and 900 reads of a device. */
APART static void mixed_accesses(const uint32_t *lines)
{
    register const uint32_t *cached __asm__("r4") = lines;
    register const volatile uint32_t *device __asm__("r5") = &DCB_DEMCR;

    __asm__ __volatile__("" : "+r"(cached), "+r"(device));
    CYCLET_BEGIN("mixed");
    __asm__ __volatile__(".rept 50\nldr r3, [%0, #4]\nldr r3, [%0], #32\n.endr\n"
                         ".rept 900\nldr r3, [%1]\n.endr"
                         : "+r"(cached)
                         : "r"(device)
                         : "r3");
    CYCLET_END("mixed");
}

/* C5 and C6 */
static void the_miss_rate_is_of_cached_accesses_and_every_figure_is_filled(void)
{
    static uint32_t untouched[50 * 8] __attribute__((aligned(32), section(".noinit")));

    start("memory-accesses,l1d-miss-rate");
    mixed_accesses(untouched);
    CHECK_TOTAL("mixed", "memory-accesses", 1000, 1000, 0);
    CHECK_TOTAL("mixed", "l1d-accesses", 100, 100, 0);
    CHECK_EQUAL(millionths("mixed", "l1d-miss-rate"), 500000);

    struct cyclet_stats misses = check_get("mixed", "l1d-misses");
    CHECK(misses.calls == 1 && misses.samples == 1 && misses.total == 50 && misses.self == 50);
    CHECK(misses.min == 50 && misses.max == 50 && misses.last == 50 && !misses.flags);
}

/* C7 */
static void a_percent_sign_in_a_name_prints_unchanged(void)
{
    start("cycles");
    CYCLET_BEGIN("100% load");
    CYCLET_END("100% load");
    CHECK_EQUAL(cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard("100% load"));
}

/* C8. No run is long enough to count so far, so the figure is the clock rate. */
static void a_figure_of_2_to_the_63_prints_unsigned(void)
{
    start("cycles");
    nops();
    cyclet_set_clock(UINT64_C(1) << 63);
    CHECK_EQUAL(cyclet_dump(check_sink, NULL), 0);
    CHECK(check_heard("9223372036854775808"));
    cyclet_set_clock(0);
}

APART static int leave_early(int way)
{
    for (;;) {
        CYCLET_SCOPE("left");
        NOPS(100);
        if (way)
            return 1;
        break;
    }
    return 0;
}

/* C9 */
static void break_and_return_end_a_scope(void)
{
    start("cycles");
    for (volatile int way = 0; way < 2; way++)
        CHECK_EQUAL(leave_early(way), way);

    struct cyclet_stats stats = check_get("left", "cycles");
    CHECK_EQUAL(stats.calls, 2);
    CHECK_WITHIN(stats.min, 100, 400);
    CHECK_EQUAL(stats.flags, 0);
}

static uint64_t nanoseconds(uint64_t cycles, uint64_t hz)
{
    uint64_t ns = 0;

    cyclet_set_clock(hz);
    CHECK_EQUAL(cyclet_cycles_to_ns(cycles, &ns), 0);
    return ns;
}

/* C17 */
static void time_is_right_at_clocks_that_are_not_whole_megahertz(void)
{
    CHECK_EQUAL(nanoseconds(32768, 32768), 1000000000);
    CHECK_EQUAL(nanoseconds(1500000, 1500000), 1000000000);
    CHECK_EQUAL(nanoseconds(38400, 38400000), 1000000);
    CHECK_EQUAL(nanoseconds(20000000000, 3200000000), 6250000000);
}

int main(void)
{
    RUN(an_empty_region_shows_0_from_its_first_call);
    RUN(a_count_below_the_calibration_is_0);
    RUN(a_thousand_cycles_over_500_instructions_are_exactly_2);
    RUN(a_ratio_over_0_is_not_available);
    RUN(the_miss_rate_is_of_cached_accesses_and_every_figure_is_filled);
    RUN(a_percent_sign_in_a_name_prints_unchanged);
    RUN(a_figure_of_2_to_the_63_prints_unsigned);
    RUN(break_and_return_end_a_scope);
    RUN(time_is_right_at_clocks_that_are_not_whole_megahertz);
    return check_status();
}
