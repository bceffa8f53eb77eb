/* Regions that have run before, and so take the quick paths, as things change around them. */
#include "test.h"

static void warm(void)
{
    REPEAT(3)
    {
        CALL("a", 10);
    }
}

TEST(last_follows_the_latest_place_through_runs_of_the_same_call)
{
    start("cycles");
    seed(1);
    REPEAT(300)
    {
        unsigned inside = random_below(2);
        uint64_t steps = 0;

        if (inside)
            CYCLET_BEGIN("outer");
        for (unsigned calls = 1 + random_below(3); calls; calls--) {
            if (!random_below(4))
                CALL("b", 1);
            if (!random_below(4))
                cyclet_poll();
            steps = 5 + random_below(4);
            CALL("a", steps);
            assert_equal(cycles("a").last, steps);
        }
        if (inside)
            CYCLET_END("outer");
    }
}

TEST(a_region_that_is_removed_between_two_calls_leaves_its_memory_to_another)
{
    start("cycles");
    warm();
    assert_ok(cyclet_remove("a"));
    CALL("a", 7);
    assert_ok(cyclet_remove("a"));
    CALL("b", 3);
    CALL("a", 5);
    assert_string_equal(tree(), "b:1 a:1 ");
    assert_equal(cycles("a").total, 5);
    assert_equal(cycles("b").total, 3);
}

static void poll_now(void)
{
    cyclet_poll();
}

TEST(a_poll_at_each_step_of_a_removal_does_not_bring_the_region_back)
{
    start("cycles");
    warm();
    fake.interrupt = poll_now;
    assert_ok(cyclet_remove("a"));
    fake.interrupt = NULL;
    CALL("a", 5);
    assert_string_equal(tree(), "a:1 ");
}

TEST(a_stop_as_a_poll_unmasks_leaves_the_marks_doing_nothing)
{
    start("cycles");
    warm();
    fake.interrupt = cyclet_stop;
    cyclet_poll();
    fake.interrupt = NULL;
    warm();
    assert_equal(cycles("a").calls, 3);
}

TEST(an_overhead_that_is_set_holds_at_once_at_any_depth)
{
    uint32_t overhead;

    for (unsigned depth = 0; depth < 2; depth++) {
        start("cycles");
        if (depth)
            CYCLET_BEGIN("outer");
        warm();
        assert_ok(cyclet_get_overhead("cycles", &overhead));
        assert_ok(cyclet_set_overhead("cycles", overhead + 4));
        CALL("a", 10);
        assert_equal(cycles("a").last, 6);
    }
}

TEST(segments_that_read_less_than_their_cost_are_made_up_by_later_ones)
{
    start("cycles");
    REPEAT(3)
    {
        CYCLET_BEGIN("outer");
        fake.head -= 2;
        CALL("a", 10);
        CALL("a", 10);
        fake.head += 2;
        fake_run(100);
        CYCLET_END("outer");
        assert_equal(cycles("a").last, 8);
        assert_equal(cycles("outer").last, 100 - 2 * 2 + 2 * 8);
    }
    assert_equal(cycles("outer").flags, 0);
}

TEST(the_least_and_greatest_of_random_calls_of_any_size_are_kept)
{
    for (unsigned round = 0; round < 40; round++) {
        uint64_t least = UINT64_MAX;
        uint64_t greatest = 0;

        start("cycles");
        seed(round);
        REPEAT(12)
        {
            uint64_t steps = random_wide() >> 2;

            CALL("a", steps);
            least = steps < least ? steps : least;
            greatest = steps > greatest ? steps : greatest;
            assert_equal(cycles("a").min, least);
            assert_equal(cycles("a").max, greatest);
        }
    }
}

TEST(one_event_by_constant_starts_alike_with_and_without_the_planner)
{
    static const uint16_t events[] = {CYCLET_CYCLES, CYCLET_LOADS, CYCLET_L1D_MISSES,
                                      CYCLET_L2_MISSES};
    char reports[2][2048];
    int errors[2];
    volatile size_t count = 1; /* which the compiler cannot see */

    for (unsigned i = 0; i < COUNT(events) * 2; i++) {
        const struct cyclet_choice choice = {events[i / 2], 0, NULL};
        size_t size = i % 2 ? 64 : 4096;

        for (unsigned planned = 0; planned < 2; planned++) {
            void *memory = test_memory(size);

            errors[planned] = planned ? cyclet_start_events(&choice, count, memory, size)
                                      : cyclet_start_events(&choice, 1, memory, size);
            warm();
            (void)cyclet_print(test_sink, NULL);
            (void)cyclet_print_counters(test_sink, NULL);
            (void)snprintf(reports[planned], sizeof *reports, "%s", heard());
        }
        assert_equal(errors[0], errors[1]);
        assert_equal(errors[0] == 0, size > 64 && choice.event != CYCLET_L2_MISSES);
        assert_string_equal(reports[0], reports[1]);
    }
}
