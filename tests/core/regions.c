/* Marking regions, and what each is charged. */
#include "load.h"

TEST(the_macros_do_nothing_before_a_start_or_after_a_failed_one)
{
    struct cyclet_stats stats;

    start("cycles");
    CALL("a", 5);
    assert_equal(try_start("nonsense"), CYCLET_ERR_UNKNOWN);
    uint64_t before = fake.counters[0][0].value;
    fake.polls = 0;
    CALL("a", 0);
    CYCLET_PAUSE();
    CYCLET_RESUME();
    cyclet_begin("b");
    cyclet_poll();
    (cyclet_poll)();
    assert_equal(fake.counters[0][0].value, before);
    assert_equal(fake.polls, 2);
    assert_false(fake.masked);
    assert_equal(cyclet_get("a", "cycles", &stats), CYCLET_ERR_NOT_STARTED);
    assert_equal(stats.flags, CYCLET_FLAG_NOT_SAMPLED);
}

TEST(the_probes_vanish_from_a_region_and_its_parent_from_the_first_call_on)
{
    static const char *const lists[] = {"cycles", "cycles,instructions,loads", "cycles,stores"};

    for (unsigned i = 0; i < COUNT(lists); i++) {
        start(lists[i]);
        REPEAT(3)
        {
            CYCLET_BEGIN("parent");
            CALL("a", 0);
            CALL("b", 0);
            cyclet_poll();
            CALL("a", 0);
            CYCLET_END("parent");
        }
        for (unsigned event = 0; event < info().events; event++) {
            struct cyclet_stats stats;

            assert_ok(cyclet_get_nth("parent", event, &stats));
            assert_equal(stats.samples, 3);
            assert_equal(stats.total, 0);
            assert_equal(stats.flags, 0);
        }
    }
}

TEST(a_region_has_calls_total_self_min_max_and_last_for_each_event)
{
    static const unsigned steps[] = {200000, 100000, 150000};

    start("cycles,instructions,loads");
    for (unsigned i = 0; i < COUNT(steps); i++) {
        CYCLET_BEGIN("outer");
        fake_run(steps[i] - 300);
        CALL("inner", 300);
        CYCLET_END("outer");
    }
    struct cyclet_stats loads = get("outer", "loads");
    assert_equal(loads.calls, 3);
    assert_equal(loads.samples, 3);
    assert_equal(loads.total, 3 * 450000);
    assert_equal(loads.self, 3 * (450000 - 900));
    assert_equal(loads.min, 3 * 100000);
    assert_equal(loads.max, 3 * 200000);
    assert_equal(loads.last, 3 * 150000);
    assert_equal(get("inner", "instructions").total, 2 * 900);
    assert_string_equal(tree(), "outer:3 .inner:3 ");
}

TEST(a_region_is_summed_over_its_places_and_last_is_the_latest_of_them)
{
    start("cycles");
    CALL("leaf", 7);
    CYCLET_BEGIN("other");
    CALL("leaf", 30);
    CYCLET_END("other");
    assert_equal(cycles("leaf").last, 30);
    CALL("leaf", 9);
    assert_equal(cycles("leaf").total, 46);
    assert_equal(cycles("leaf").min, 7);
    assert_equal(cycles("leaf").max, 30);
    assert_equal(cycles("leaf").last, 9);
    assert_string_equal(tree(), "leaf:2 other:1 .leaf:1 ");
}

TEST(recursion_folds_so_that_100_with_40_inside_is_100)
{
    start("cycles");
    CYCLET_BEGIN("r");
    fake_run(60);
    CALL("r", 40);
    assert_equal(cycles("r").flags, CYCLET_FLAG_OPEN);
    CYCLET_END("r");
    assert_equal(cycles("r").total, 100);
    assert_equal(cycles("r").self, 100);
    assert_equal(cycles("r").min, 100);
    assert_equal(cycles("r").flags, 0);
    assert_string_equal(tree(), "r:2 ");
}

static void descend(unsigned levels)
{
    CYCLET_SCOPE(__func__);
    fake_run(1);
    if (levels > 1)
        descend(levels - 1);
}

TEST(direct_recursion_may_pass_the_depth_limit)
{
    start("cycles");
    descend(1000);
    assert_equal(cycles("descend").calls, 1000);
    assert_equal(cycles("descend").total, 1000);
    assert_equal(cycles("descend").flags, SCOPE_FLAGS);
}

TEST(the_mean_of_a_recursive_region_is_of_its_outermost_calls)
{
    struct cyclet_metric time;

    start("cycles");
    cyclet_set_clock(1000000000);
    descend(300);
    descend(100);
    assert_equal(cycles("descend").outermost, 2);
    assert_ok(cyclet_get_metric("descend", "time", &time));
    assert_equal(time.millionths, 200 * 1000000);
    cyclet_set_clock(0);

    CYCLET_BEGIN("even");
    CYCLET_BEGIN("odd");
    CALL("even", 40);
    CYCLET_END("odd");
    assert_equal(cycles("even").outermost, 0);
    CYCLET_END("even");
    assert_equal(cycles("even").samples, 2);
    assert_equal(cycles("even").outermost, 1);
    assert_ok(cyclet_reset(NULL));
    CALL("even", 40);
    assert_equal(cycles("even").outermost, 1);
}

static void leave_early(void)
{
    for (unsigned i = 0;; i++) {
        CYCLET_SCOPE("loop");
        fake_run(10);
        if (i == 0)
            continue;
        if (i == 2)
            break;
    }
    {
        CYCLET_SCOPE("goto");
        fake_run(20);
        goto out;
    }
out:;
    CYCLET_SCOPE("return");
    fake_run(40);
}

TEST(a_scope_ends_however_its_block_is_left)
{
    start("cycles");
    leave_early();
    fake_run(1000);
    assert_string_equal(tree(), "loop:3 goto:1 return:1 ");
    assert_equal(cycles("loop").total, 30);
    assert_equal(cycles("goto").total, 20);
    assert_equal(cycles("return").total, 40);
    assert_equal(info().unbalanced, 0);
}

TEST(a_name_made_at_run_time_is_copied_flagged_and_equal_to_its_literal)
{
    char name[8];

    start("cycles");
    CALL("job 1", 5);
    for (unsigned i = 0; i < 4; i++) {
        (void)snprintf(name, sizeof name, "job %u", i % 2);
        CYCLET_BEGIN(name);
        fake_run(10);
        CYCLET_END(name);
    }
    memset(name, 'x', sizeof name);
    CALL("job 0", 5);
    assert_string_equal(tree(), "job 1:3 job 0:3 ");
    assert_equal(cycles("job 0").total, 25);
    assert_equal(cycles("job 1").flags, CYCLET_FLAG_APPROXIMATE);
}

TEST(a_name_of_any_length_is_kept_whole)
{
    static const unsigned lengths[] = {0, 1, 15, 16, 17, 255, 256, 257, 1000, 4095, 4096, 9000};
    static char name[9001];

    start("cycles");
    for (unsigned i = 0; i < COUNT(lengths); i++) {
        memset(name, 'n', lengths[i]);
        name[lengths[i]] = '\0';
        assert_ok(cyclet_keep_histogram(name, "cycles"));
        cyclet_begin(name);
        fake_run(lengths[i]);
        cyclet_end(name);
    }
    for (size_t i = COUNT(lengths); i--;) {
        name[lengths[i]] = '\0';
        assert_equal(cycles(name).total, lengths[i]);
    }
    assert_equal(info().lost + info().unbalanced, 0);
}

TEST(the_memory_of_a_long_name_is_used_again)
{
    char name[600] = "";
    size_t used = 0;

    start("cycles");
    REPEAT(20)
    {
        memset(name, 'a' + (int)repeat, sizeof name - 1);
        CALL(name, 1);
        assert_ok(cyclet_remove(name));
        used = used ? used : info().memory_used;
    }
    assert_equal(info().memory_used, used);
}

TEST(pauses_nest_and_leave_out_their_counts_and_their_regions)
{
    start("cycles");
    CYCLET_BEGIN("outer");
    CYCLET_BEGIN("inner");
    fake_run(1);
    CYCLET_PAUSE();
    CALL("unseen", 100);
    CYCLET_PAUSE();
    CALL("outer", 100);
    CYCLET_RESUME();
    fake_run(100);
    CYCLET_RESUME();
    fake_run(2);
    CYCLET_PAUSE();
    CYCLET_END("inner");
    fake_run(100);
    CYCLET_RESUME();
    fake_run(4);
    CYCLET_END("outer");
    assert_string_equal(tree(), "outer:1 .inner:1 ");
    assert_equal(cycles("inner").total, 3);
    assert_equal(cycles("outer").total, 7);
    assert_equal(cycles("outer").flags, 0);
    assert_equal(info().lost + info().unbalanced, 0);
}

TEST(keep_evaluates_its_argument_once_and_forget_keeps_the_value)
{
    struct pair {
        uint64_t a, b;
    } pair = {1, 2};
    unsigned evaluations = 0;

    CYCLET_KEEP(evaluations++);
    CYCLET_KEEP(evaluations++ * 0.5);
    CYCLET_KEEP(pair);
    CYCLET_FORGET(evaluations);
    assert_equal(evaluations, 2);
}

TEST(marks_leave_a_mask_that_was_already_set)
{
    start("cycles");
    fake.masked = true;
    REPEAT(2)
    {
        CALL("a", 3);
        cyclet_poll();
        assert_true(fake.masked);
    }
    fake.masked = false;
    assert_equal(cycles("a").total, 6);
}

TEST(a_second_start_begins_afresh_even_inside_a_region)
{
    start("loads");
    CALL("old", 5);
    CYCLET_BEGIN("open");
    CYCLET_PAUSE();
    start("stores");
    CALL("new", 5);
    assert_string_equal(tree(), "new:1 ");
    assert_equal(get("new", "stores").total, 20);
}

TEST(stop_releases_the_counters_and_keeps_the_results)
{
    start("cycles,loads");
    CALL("a", 5);
    cyclet_stop();
    cyclet_stop();
    CALL("a", 5);
    assert_equal(cycles("a").total, 5);
    assert_has(printed(), "loads");
    for (unsigned n = 0; n < CYCLET_PORT_COUNTERS; n++)
        assert_equal(fake.counters[0][n].running, n == 0);
}

/* ---- Misuse ---- */

TEST(a_missing_end_is_counted_and_spoils_no_other_region)
{
    start("cycles");
    REPEAT(3)
    {
        CYCLET_BEGIN("outer");
        CALL("before", 1);
        CYCLET_BEGIN("unended");
        fake_run(10);
        CYCLET_END("outer");
        CALL("after", 100);
    }
    assert_equal(info().unbalanced, 3);
    assert_equal(cycles("unended").flags, CYCLET_FLAG_UNBALANCED);
    assert_equal(cycles("outer").total, 33);
    assert_equal(cycles("outer").flags | cycles("before").flags | cycles("after").flags, 0);
    assert_string_equal(tree(), "outer:3 .before:3 .unended:3 after:3 ");
}

TEST(an_extra_end_is_counted_and_named_and_spoils_no_other_region)
{
    start("cycles");
    CYCLET_END("stray");
    CYCLET_BEGIN("outer");
    CALL("inner", 5);
    CYCLET_END("inner");
    fake_run(2);
    CYCLET_END("outer");
    assert_equal(info().unbalanced, 2);
    assert_equal(cycles("stray").flags, CYCLET_FLAG_UNBALANCED | CYCLET_FLAG_NOT_SAMPLED);
    assert_equal(cycles("inner").calls, 1);
    assert_equal(cycles("inner").flags, CYCLET_FLAG_UNBALANCED);
    assert_equal(cycles("outer").total, 7);
    assert_equal(cycles("outer").flags, 0);
}

TEST(crossed_ends_are_flagged_and_spoil_no_other_region)
{
    start("cycles");
    CYCLET_BEGIN("outer");
    CYCLET_BEGIN("a");
    fake_run(1);
    CYCLET_BEGIN("b");
    fake_run(2);
    CYCLET_END("a");
    fake_run(4);
    CYCLET_END("b");
    CYCLET_END("outer");
    assert_true(info().unbalanced > 0);
    assert_equal(cycles("b").flags, CYCLET_FLAG_UNBALANCED);
    assert_equal(cycles("a").total, 3);
    assert_equal(cycles("outer").total, 7);
    assert_equal(cycles("outer").flags, 0);
}

TEST(a_scope_that_an_outer_end_has_closed_does_not_close_another)
{
    start("cycles");
    {
        CYCLET_SCOPE("outer");
        CYCLET_BEGIN("a");
        {
            CYCLET_SCOPE("cut short");
            CYCLET_END("a");
        }
        fake_run(9);
    }
    assert_equal(cycles("outer").total, 9);
    assert_equal(cycles("outer").flags, SCOPE_FLAGS);
    assert_equal(info().unbalanced, 2); /* as for any crossed ends: one missing, and one extra */
}

TEST(a_resume_with_no_pause_is_counted_and_named)
{
    start("cycles");
    CYCLET_RESUME();
    CALL("a", 5);
    assert_equal(info().unbalanced, 1);
    assert_equal(cycles("a").total, 5);
    assert_equal(cycles("a").flags, 0);
    assert_true(cycles("(a resume out of turn)").flags & CYCLET_FLAG_UNBALANCED);
    CYCLET_BEGIN("a");
    CYCLET_RESUME();
    assert_equal(cycles("a").flags, CYCLET_FLAG_UNBALANCED);
}

TEST(an_extra_end_of_a_removed_region_brings_it_back_into_the_report)
{
    start("cycles");
    CALL("a", 1);
    RUN_TASK(task_a); /* so that main's nodes are only hidden */
    assert_ok(cyclet_remove("a"));
    cyclet_task_switch(NULL, NULL);
    CYCLET_END("a");
    assert_true(cycles("a").flags & CYCLET_FLAG_UNBALANCED);
}

TEST(an_extra_end_at_the_depth_limit_flags_the_region_that_it_is_in)
{
    char name[12];

    start("cycles");
    REPEAT(CYCLET_MAX_DEPTH)
    {
        (void)snprintf(name, sizeof name, "%u", repeat);
        cyclet_begin(name);
    }
    CYCLET_END("stray");
    assert_true(cycles(name).flags & CYCLET_FLAG_UNBALANCED);
}

/* Regions "0" to "levels - 1", one inside another, of one step each. */
static void nest(unsigned level, unsigned levels)
{
    char name[12];

    (void)snprintf(name, sizeof name, "%u", level);
    cyclet_begin(name);
    fake_run(1);
    if (level + 1 < levels)
        nest(level + 1, levels);
    cyclet_end(name);
}

TEST(nesting_past_the_limit_is_counted_and_the_outer_totals_hold)
{
    start("cycles");
    nest(0, CYCLET_MAX_DEPTH + 6);
    CALL("after", 5);
    assert_equal(info().lost, 6);
    assert_equal(info().unbalanced, 0);
    assert_equal(cycles("0").total, CYCLET_MAX_DEPTH + 6);
    assert_equal(cycles("63").flags, CYCLET_FLAG_TOO_DEEP | CYCLET_FLAG_APPROXIMATE);
    assert_equal(cycles("after").flags, 0);
    assert_ok(cyclet_remove(NULL));
    assert_string_equal(tree(), "");
}

TEST(a_region_that_lost_a_call_is_flagged_even_if_it_was_first_recorded_later)
{
    start("cycles");
    nest(0, CYCLET_MAX_DEPTH + 1);
    CALL("64", 1);
    assert_equal(cycles("64").calls, 1);
    assert_true(cycles("64").flags & (CYCLET_FLAG_TOO_DEEP | CYCLET_FLAG_NO_MEMORY));
}

/* Random marks, of which some are inside scopes, and a step after each. */
static void jumble(unsigned marks)
{
    static const char *const names[] = {"a", "b", "c", "d"};
    static void (*const kinds[])(const char *) = {begin_literal, end_literal, cyclet_begin,
                                                  cyclet_end};

    while (marks) {
        const char *name = names[random_below(COUNT(names))];
        unsigned kind = random_below(COUNT(kinds) + 2), inside = random_below(marks--) / 2;

        if (kind < COUNT(kinds)) {
            kinds[kind](name);
        } else if (kind == COUNT(kinds)) {
            CYCLET_SCOPE(name);
            jumble(inside);
        } else {
            CYCLET_SCOPE("a");
            jumble(inside);
        }
        marks -= kind < COUNT(kinds) ? 0 : inside;
        fake_run(1);
    }
}

TEST(any_jumble_of_marks_leaves_later_regions_right)
{
    for (unsigned round = 0; round < 300; round++) {
        test_case("round %u", round);
        start(round % 2 ? "cycles" : "cycles,branches,branch-misses");
        CYCLET_BEGIN("all");
        jumble(60);
        CYCLET_END("all");
        CALL("after", 5);
        assert_equal(cycles("all").total, 60);
        assert_has(tree(), " after:1 ");
        assert_equal(cycles("after").total, 5);
        assert_equal(cycles("after").flags, 0);
    }
}
