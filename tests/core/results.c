/* Reading, resetting and removing results; callbacks and percentiles. */
#include "test.h"

static void two_trees(void)
{
    CYCLET_BEGIN("a");
    CALL("inner", 1);
    CYCLET_END("a");
    CALL("b", 2);
}

TEST(a_failed_get_says_why_and_leaves_no_figure)
{
    struct cyclet_stats stats;

    start("cycles");
    CALL("a", 5);
    assert_equal(cyclet_get("A", "cycles", &stats), CYCLET_ERR_NOT_FOUND);
    assert_equal(cyclet_get("a", "loads", &stats), CYCLET_ERR_NOT_FOUND);
    assert_equal(cyclet_get("a", "cylces", &stats), CYCLET_ERR_UNKNOWN);
    assert_equal(cyclet_get("a", NULL, &stats), CYCLET_ERR_ARGUMENT);
    assert_equal(cyclet_get("a", "cycles", NULL), CYCLET_ERR_ARGUMENT);
    stats = cycles("a");
    assert_equal(cyclet_get(NULL, "cycles", &stats), CYCLET_ERR_ARGUMENT);
    assert_equal(stats.samples, 0);
    assert_equal(stats.flags, CYCLET_FLAG_NOT_SAMPLED);
}

TEST(null_pointers_are_refused)
{
    start("cpi");
    const int errors[] = {cyclet_get_nth("a", 0, NULL),
                          cyclet_get_metric("a", "cpi", NULL),
                          cyclet_cycles_to_ns(1, NULL),
                          cyclet_walk(NULL, NULL),
                          cyclet_get_event(0, NULL),
                          cyclet_get_info(NULL),
                          cyclet_print(NULL, NULL),
                          cyclet_print_counters(NULL, NULL),
                          cyclet_call_every("a", 1, NULL, NULL),
                          cyclet_keep_histogram(NULL, "cycles"),
                          cyclet_keep_histogram("a", NULL),
                          cyclet_get_percentile("a", "cycles", 50, NULL),
                          cyclet_rotate_at(NULL),
                          cyclet_get_overhead("cycles", NULL),
                          cyclet_set_overhead(NULL, 1)};

    for (unsigned i = 0; i < COUNT(errors); i++) {
        test_case("call %u", i);
        assert_equal(errors[i], CYCLET_ERR_ARGUMENT);
    }
}

TEST(before_a_start_calls_say_so_and_the_info_names_the_cpu)
{
    struct cyclet_percentile percentile;
    struct cyclet_event_info event;
    struct cyclet_metric found;
    struct cyclet_info known;
    const int errors[] = {cyclet_get_metric("a", "cpi", &found),
                          cyclet_get_event(0, &event),
                          cyclet_get_info(&known),
                          cyclet_reset(NULL),
                          cyclet_remove(NULL),
                          cyclet_call_every("a", 0, NULL, NULL),
                          cyclet_keep_histogram("a", "cycles"),
                          cyclet_get_percentile("a", "cycles", 50, &percentile),
                          cyclet_rotate_at("a"),
                          cyclet_set_overhead("cycles", 1)};

    for (unsigned i = 0; i < COUNT(errors); i++) {
        test_case("call %u", i);
        assert_equal(errors[i], CYCLET_ERR_NOT_STARTED);
    }
    assert_string_equal(known.cpu, "fake");
    assert_string_equal(known.source, "test counters");
}

TEST(a_first_call_that_has_not_ended_is_flagged_open_until_it_does)
{
    start("cycles");
    CYCLET_BEGIN("a");
    assert_equal(cycles("a").flags, CYCLET_FLAG_OPEN | CYCLET_FLAG_NOT_SAMPLED);
    CYCLET_END("a");
    assert_equal(cycles("a").flags, 0);
}

static int measure_meanwhile(void *user, const struct cyclet_region *region)
{
    struct cyclet_stats stats;
    struct cyclet_metric cpi;

    assert_false(fake.masked);
    assert_equal(cyclet_walk(measure_meanwhile, user), CYCLET_ERR_BUSY);
    assert_equal(cyclet_print(test_sink, NULL), CYCLET_ERR_BUSY);
    CALL("a", 1000);
    assert_string_equal(region->context, "main");
    assert_equal(region->context_kind, CYCLET_CONTEXT_MAIN);
    assert_ok(cyclet_region_get(region, 0, &stats));
    assert_equal(stats.total, 1);
    assert_ok(cyclet_region_get_metric(region, "cpi", &cpi));
    assert_equal(cpi.denominator, 2);
    assert_equal(cyclet_region_get(region, 2, &stats), CYCLET_ERR_NOT_FOUND);
    return 42;
}

TEST(a_visitor_sees_one_instant_keeps_other_reports_out_and_can_end_the_walk)
{
    start("cpi");
    two_trees();
    assert_equal(cyclet_walk(measure_meanwhile, NULL), 42);
    assert_string_equal(tree(), "a:2 .inner:1 b:1 ");
}

static int remove_visited(void *user, const struct cyclet_region *region)
{
    (void)user;
    assert_ok(cyclet_remove(region->name));
    CALL("b", 1);
    return 0;
}

TEST(a_visitor_may_remove_the_region_that_it_is_given)
{
    start("cycles");
    two_trees();
    assert_ok(cyclet_walk(remove_visited, NULL));
    assert_string_equal(tree(), "b:1 ");
}

TEST(reset_clears_a_region_and_those_inside_it_and_removal_drops_them)
{
    start("cycles");
    two_trees();
    assert_ok(cyclet_reset("a"));
    assert_string_equal(tree(), "a:0 .inner:0 b:1 ");
    assert_equal(cycles("inner").flags, CYCLET_FLAG_NOT_SAMPLED);
    two_trees();
    assert_string_equal(tree(), "a:1 .inner:1 b:2 ");
    assert_ok(cyclet_remove("a"));
    assert_string_equal(tree(), "b:2 ");
    assert_equal(cyclet_reset("a"), CYCLET_ERR_NOT_FOUND);
    CYCLET_END("stray");
    assert_ok(cyclet_reset(NULL));
    assert_equal(cycles("b").calls, 0);
    assert_equal(info().unbalanced, 0);
}

TEST(a_call_that_is_open_during_a_reset_or_removal_counts_whole)
{
    for (unsigned removing = 0; removing < 2; removing++) {
        start("cycles");
        CALL("a", 7);
        CYCLET_BEGIN("a");
        fake_run(1000000);
        assert_ok((removing ? cyclet_remove : cyclet_reset)(NULL));
        fake_run(500);
        CYCLET_END("a");
        assert_string_equal(tree(), "a:1 ");
        assert_equal(cycles("a").min, 1000500);
        assert_equal(cycles("a").flags, 0);
    }
}

TEST(what_runs_inside_a_removed_region_that_is_still_open_is_reported)
{
    start("cycles");
    CYCLET_BEGIN("forever");
    assert_ok(cyclet_remove(NULL));
    CALL("new", 1);
    assert_has(tree(), ".new:1 ");
}

static void note_call(void *user, const char *region)
{
    assert_false(fake.masked);
    fake_run(1000);
    test_sink(user, region, strlen(region));
    *(uint64_t *)user = cycles(region).calls;
}

TEST(a_callback_runs_every_n_calls_at_no_regions_cost_until_it_is_cancelled)
{
    char name[] = "a";
    uint64_t seen = 0;

    start("cycles");
    assert_ok(cyclet_call_every(name, 3, note_call, &seen));
    name[0] = 'b';
    CYCLET_BEGIN("outer");
    REPEAT(7)
    {
        CALL("a", 1);
    }
    assert_ok(cyclet_call_every("a", 0, NULL, NULL));
    REPEAT(7)
    {
        CALL("a", 1);
    }
    CYCLET_END("outer");
    assert_string_equal(heard(), "aa");
    assert_equal(seen, 6);
    assert_equal(cycles("outer").total, 14);
}

static void report_and_clear(void *user, const char *region)
{
    CALL("reporting", 1000);
    assert_has(printed(), region);
    assert_equal(cycles(region).calls, 2);
    assert_ok(cyclet_remove(region));
    ++*(unsigned *)user;
}

TEST(a_callback_may_print_measure_and_remove_its_region)
{
    unsigned reports = 0;

    start("cycles");
    assert_ok(cyclet_call_every("frame", 2, report_and_clear, &reports));
    CYCLET_BEGIN("outer");
    REPEAT(7)
    {
        CALL("frame", 1);
    }
    CYCLET_END("outer");
    assert_equal(reports, 3);
    assert_equal(cycles("frame").calls, 1);
    assert_equal(cycles("reporting").total, 3000);
    assert_equal(cycles("outer").self, 0);
}

static void restart(void *user, const char *region)
{
    static uint64_t memory[512];

    (void)region;
    *(int *)user = cyclet_start("cycles", memory, sizeof memory);
}

TEST(a_start_from_a_callback_is_refused_and_measuring_goes_on)
{
    int result = 0;

    start("cycles");
    assert_ok(cyclet_call_every("a", 1, restart, &result));
    CALL("a", 1);
    CALL("b", 5);
    assert_equal(result, CYCLET_ERR_BUSY);
    assert_equal(cycles("b").total, 5);
}

static int compare(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

TEST(percentiles_agree_with_a_sort_exactly_up_to_96_values_and_within_a_range_beyond)
{
    static uint64_t values[1000];
    struct cyclet_percentile found;

    start("cycles");
    assert_ok(cyclet_keep_histogram("a", "cycles"));
    REPEAT(90)
    {
        size_t count = 1 + random_below(repeat % 2 ? 120 : COUNT(values)), different = 1;

        for (size_t i = 0; i < count; i++) {
            values[i] = repeat % 3 == 0   ? random_wide() / 4096
                        : repeat % 3 == 1 ? 1000000007 * (uint64_t)random_below(96)
                                          : 50000 + random_below(3000);
            CALL("a", values[i]);
        }
        qsort(values, count, sizeof *values, compare);
        for (size_t i = 1; i < count; i++)
            different += values[i] != values[i - 1];
        for (unsigned percent = 1; percent <= 100; percent++) {
            assert_ok(cyclet_get_percentile("a", "cycles", percent, &found));
            assert_in_range(values[(count * percent + 99) / 100 - 1], found.low, found.high);
            assert_equal(found.samples, count);
            assert_true(found.high - found.low <= (different <= 96   ? 0
                                                   : repeat % 3 == 2 ? 64
                                                                     : found.low));
        }
        assert_ok(cyclet_reset("a"));
    }
}

TEST(a_percentile_needs_a_histogram_samples_and_a_percent_from_1_to_100)
{
    struct cyclet_percentile found;

    start("cycles,loads,l2-misses");
    CALL("a", 5);
    assert_ok(cyclet_keep_histogram("a", "loads"));
    assert_equal(cyclet_keep_histogram("a", "l2-misses"), CYCLET_ERR_UNAVAILABLE);
    assert_equal(cyclet_get_percentile("a", "cycles", 50, &found), CYCLET_ERR_NOT_FOUND);
    assert_equal(cyclet_get_percentile("a", "loads", 50, &found), CYCLET_ERR_UNAVAILABLE);
    assert_true(found.flags & CYCLET_FLAG_NOT_SAMPLED);
    CALL("a", 4111);
    assert_equal(cyclet_get_percentile("a", "loads", 0, &found), CYCLET_ERR_ARGUMENT);
    assert_equal(cyclet_get_percentile("a", "loads", 101, &found), CYCLET_ERR_ARGUMENT);
    assert_has(printed(), "99th percentile  12333\n");
}
