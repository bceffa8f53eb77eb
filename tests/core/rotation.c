/* More events than counters. */
#include "test.h"

/* Four passes, since the four take the same counter. */
#define FOUR "cycles,branches,mispredict,branches:k,mispredict:k"

TEST(passes_take_equal_turns_and_each_event_says_how_many_calls_it_saw)
{
    start(FOUR);
    assert_equal(info().passes, 4);
    REPEAT(40)
    {
        CYCLET_BEGIN("outer");
        CALL("inner", 10);
        CYCLET_END("outer");
    }
    assert_equal(cycles("inner").samples, 40);
    assert_equal(get("inner", "branches").calls, 40);
    assert_equal(get("inner", "branches").samples, 10);
    assert_equal(get("outer", "branches").total, 10 * 70);
    assert_equal(get("outer", "mispredict:k").total, 10 * 80);
    assert_equal(get("outer", "mispredict:k").flags, 0);
    assert_has(printed(), "4 passes");
}

TEST(an_event_whose_turn_has_not_come_is_not_sampled)
{
    struct cyclet_stats stats;
    unsigned waiting = 0;

    start(FOUR);
    CALL("a", 10);
    for (unsigned event = 1; event <= 4; event++) {
        assert_ok(cyclet_get_nth("a", event, &stats));
        assert_equal(stats.flags, stats.samples ? 0 : CYCLET_FLAG_NOT_SAMPLED);
        waiting += !stats.samples;
    }
    assert_equal(waiting, 3);
}

/* A step is 7 branches. In a fixed order they would see all of the peaks or none. */
TEST(work_that_peaks_every_fourth_call_does_not_land_on_one_pass)
{
    start(FOUR);
    REPEAT(4000)
    {
        CALL("a", repeat % 4 ? 0 : 4);
    }
    assert_in_range(get("a", "branches").total, 7 * 850, 7 * 1150);
}

TEST(two_regions_that_alternate_each_get_every_pass)
{
    start("branches,mispredict");
    REPEAT(10)
    {
        CALL("a", 1);
        CALL("b", 1);
    }
    assert_equal(get("a", "branches").samples, 5);
    assert_equal(get("b", "branches").samples, 5);
}

TEST(a_ratio_divides_counts_from_the_same_calls)
{
    start("branches/loads,mispredict/loads,stores,stall,shaky");
    REPEAT(50)
    {
        CALL("a", 1 + random_below(1000));
    }
    assert_equal(metric("a", "branches/loads").millionths, 2333333);
    assert_equal(metric("a", "mispredict/loads").millionths, 2666667);
    assert_equal(metric("a", "branches/loads").samples, 25);
}

TEST(a_fixed_pass_holds_until_rotation_is_asked_for_again)
{
    assert_equal(cyclet_set_pass(0), CYCLET_ERR_NOT_STARTED);
    start("branches,mispredict");
    assert_equal(cyclet_set_pass(2), CYCLET_ERR_ARGUMENT);
    assert_equal(cyclet_set_pass(-2), CYCLET_ERR_ARGUMENT);
    assert_ok(cyclet_set_pass(1));
    REPEAT(10)
    {
        CALL("a", 1);
    }
    assert_equal(get("a", "branches").samples * get("a", "mispredict").samples, 0);
    assert_ok(cyclet_set_pass(CYCLET_ANY_PASS));
    REPEAT(10)
    {
        CALL("a", 1);
    }
    assert_equal(get("a", "branches").samples, 10);
    assert_equal(get("a", "mispredict").samples, 10);
}

TEST(an_inner_region_can_rotate_and_its_parent_is_then_whole_only_in_steady_events)
{
    for (unsigned early = 0; early < 2; early++) {
        start("cycles,branches,mispredict");
        CYCLET_BEGIN("forever");
        if (early)
            CALL("frame", 0);
        assert_ok(cyclet_rotate_at("frame"));
        REPEAT(10 - early)
        {
            CALL("frame", 10);
            fake_run(1);
        }
        CYCLET_END("forever");
        assert_equal(get("frame", "branches").samples, 5);
        assert_equal(get("frame", "branches").max, 70);
        assert_equal(get("frame", "mispredict").max, 80);
        assert_equal(get("frame", "mispredict").flags, 0);
        assert_equal(cycles("forever").total, 11 * (10 - early));
        assert_equal(cycles("forever").flags, 0);
        assert_equal(get("forever", "branches").flags | get("forever", "mispredict").flags,
                     CYCLET_FLAG_PARTIAL | CYCLET_FLAG_NOT_SAMPLED);
    }
}

TEST(a_region_that_ran_by_plain_call_first_can_rotate_too)
{
    start("branches,mispredict");
    assert_ok(cyclet_rotate_at("frame"));
    CYCLET_BEGIN("forever");
    cyclet_begin("frame");
    cyclet_end("frame");
    REPEAT(9)
    {
        CALL("frame", 10);
    }
    assert_equal(get("frame", "branches").samples, 5);
}
