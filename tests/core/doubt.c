/* A flagged segment, or a handler that never ends, and the figures that are built on it. */
#include "load.h"

static void run_flagged(unsigned steps)
{
    fake_run(steps);
    fake.counters[0][0].doubts = CYCLET_FLAG_WRAPPED;
    cyclet_poll();
}

TEST(a_flagged_segment_flags_every_share_of_its_period_and_of_no_other)
{
    start("cycles");
    REPEAT(3)
    {
        RUN_TASK(task_a);
        fake_run(10);
        HANDLER("tick", 1);
        RUN_TASK(task_b);
        if (repeat == 1)
            run_flagged(90);
        assert_equal(load_since("A", CYCLET_SINCE_LAST).flags,
                     repeat == 1 ? CYCLET_FLAG_WRAPPED : 0);
        assert_equal(load_of("tick").flags, repeat ? CYCLET_FLAG_WRAPPED : 0);
    }
    assert_equal(cycles("tick").flags, 0);
}

TEST(a_flagged_segment_in_a_pause_flags_the_load_too)
{
    start("cycles");
    RUN_TASK(task_a);
    CYCLET_PAUSE();
    run_flagged(5);
    CYCLET_RESUME();
    assert_equal(load_of("A").flags, CYCLET_FLAG_WRAPPED);
}

static void visit_b(bool flagged)
{
    RUN_TASK(task_b);
    if (flagged)
        run_flagged(5);
    RUN_TASK(task_a);
}

TEST(elapsed_time_is_flagged_only_in_regions_that_were_away_during_a_flagged_segment)
{
    start("cycles");
    visit_b(true);
    CYCLET_BEGIN("earlier");
    CYCLET_BEGIN("inside earlier");
    visit_b(false);
    CYCLET_END("inside earlier");
    CYCLET_END("earlier");

    CYCLET_BEGIN("outer");
    cyclet_span_begin("span");
    CYCLET_BEGIN("waits");
    visit_b(true);
    visit_b(false);
    CYCLET_END("waits");
    cyclet_span_end("span");
    CYCLET_BEGIN("later");
    cyclet_span_begin("later span");
    visit_b(false);
    cyclet_span_end("later span");
    CYCLET_END("later");
    CYCLET_END("outer");

    CYCLET_BEGIN("interrupted");
    CYCLET_ISR_BEGIN("tick");
    run_flagged(5);
    CYCLET_ISR_END("tick");
    CYCLET_END("interrupted");

    assert_equal(elapsed("waits").flags, CYCLET_FLAG_WRAPPED);
    assert_equal(elapsed("outer").flags, CYCLET_FLAG_WRAPPED);
    assert_equal(elapsed("interrupted").flags, CYCLET_FLAG_WRAPPED);
    assert_equal(elapsed("earlier").flags | elapsed("later").flags, 0);
    assert_equal(cycles("waits").flags | cycles("interrupted").flags, 0);
    assert_equal(cycles("span").flags, CYCLET_FLAG_WRAPPED | CYCLET_FLAG_APPROXIMATE);
    assert_equal(cycles("later span").flags, CYCLET_FLAG_APPROXIMATE);
    assert_ok(cyclet_reset("waits"));
    CALL("waits", 1);
    assert_equal(elapsed("waits").flags, 0);
}

/* Sending a line takes time, and a handler runs meanwhile. */
static void slow_sink(void *user, const char *text, size_t length)
{
    fake_run(1000);
    HANDLER("uart", 7);
    test_sink(user, text, length);
}

TEST(a_dump_has_the_load_of_every_event_at_one_instant)
{
    uint64_t sums[2] = {0, 0};

    fake.head = fake.body = fake.tail = 0;
    start("cycles,instructions");
    RUN_TASK(task_a);
    assert_ok(cyclet_dump(slow_sink, NULL));
    for (const char *line = heard(); (line = strstr(line, ",load,e=")); line++)
        sums[line[strlen(",load,e=")] == '1'] +=
            strtoull(strstr(line, "total=") + strlen("total="), NULL, 10);
    assert_true(sums[0] > 1000);
    assert_equal(sums[1], 2 * sums[0]); /* a step is one cycle and two instructions */
}

/* ---- Handlers that never end ---- */

TEST(while_a_handler_has_not_ended_it_and_the_load_are_flagged)
{
    start("cycles");
    RUN_TASK(task_a);
    HANDLER("isr", 1);
    CYCLET_ISR_BEGIN("isr");
    fake_run(100);
    assert_equal(load_of("cyclet").flags, CYCLET_FLAG_OPEN);
    assert_equal(cycles("isr").flags, CYCLET_FLAG_OPEN);
    CYCLET_ISR_END("isr");
    assert_equal(load_of("cyclet").flags | cycles("isr").flags, 0);
}

TEST(task_switches_bring_an_unended_handler_to_an_end_and_later_figures_are_right)
{
    start("cycles");
    RUN_TASK(task_b);
    CYCLET_BEGIN("open in b");
    RUN_TASK(task_a);
    CYCLET_ISR_BEGIN("isr");
    CYCLET_BEGIN("open in a");
    RUN_TASK(task_b);
    fake_run(50);
    RUN_TASK(task_a);
    CYCLET_END("open in a");
    assert_true(cycles("open in a").flags & CYCLET_FLAG_UNBALANCED);
    visit_b(false);
    assert_true(cycles("open in b").flags & CYCLET_FLAG_UNBALANCED);
    assert_true(cycles("isr").flags & CYCLET_FLAG_UNBALANCED);
    assert_equal(load_since("A", CYCLET_SINCE_LAST).flags, CYCLET_FLAG_UNBALANCED);

    CYCLET_BEGIN("later");
    fake_run(3);
    RUN_TASK(task_b);
    fake_run(50);
    HANDLER("isr", 9);
    RUN_TASK(task_a);
    CYCLET_END("later");
    assert_equal(cycles("later").total, 3);
    assert_equal(cycles("later").flags, 0);

    struct cyclet_load later = load_since("B", CYCLET_SINCE_LAST);
    assert_equal(later.count, 50);
    assert_equal(later.flags, 0);
    assert_equal(load_of("B").flags, CYCLET_FLAG_UNBALANCED);
}

TEST(a_handler_may_switch_tasks_twice_with_no_flag)
{
    start("cycles");
    REPEAT(10)
    {
        RUN_TASK(task_a);
        CYCLET_ISR_BEGIN("isr");
        cyclet_task_switch(NULL, NULL);
        RUN_TASK(task_b);
        CYCLET_ISR_END("isr");
        fake_run(5);
    }
    assert_equal(load_of("B").count, 50);
    assert_equal(load_of("B").flags | cycles("isr").flags, 0);
}

TEST(a_thousand_handlers_that_never_end_take_the_memory_of_ten)
{
    size_t used = 0;

    start("cycles");
    CYCLET_BEGIN("loop");
    REPEAT(1000)
    {
        CYCLET_ISR_BEGIN("isr");
        CALL("work", 5);
        used = repeat == 9 ? info().memory_used : used;
    }
    assert_equal(info().memory_used, used);
    assert_equal(cycles("work").total, 5000);
    assert_true(cycles("isr").flags & cycles("loop").flags & CYCLET_FLAG_UNBALANCED);
}

TEST(the_end_of_an_outer_handler_also_ends_one_inside_it)
{
    start("cycles");
    CYCLET_BEGIN("work");
    CYCLET_ISR_BEGIN("low");
    CYCLET_ISR_BEGIN("high");
    fake_run(100);
    CYCLET_ISR_END("low");
    fake_run(7);
    CYCLET_END("work");
    assert_equal(cycles("work").total, 7);
    assert_equal(cycles("work").flags, 0);
    assert_true(cycles("low").flags & cycles("high").flags & CYCLET_FLAG_UNBALANCED);
}
