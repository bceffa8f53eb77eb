/* Handlers, tasks, spans and cores, in set scenes. */
#include "load.h"

static void free_gates(void)
{
    fake.head = fake.body = fake.tail = 0;
}

TEST(an_interrupted_region_leaves_out_nested_handlers_and_shows_its_elapsed_time)
{
    free_gates();
    start("cycles");
    CYCLET_BEGIN("outer");
    CYCLET_BEGIN("work");
    fake_run(200);
    CYCLET_ISR_BEGIN("low");
    CALL("inside", 30);
    HANDLER("high", 7);
    CYCLET_ISR_END("low");
    HANDLER("high", 7);
    fake_run(300);
    CYCLET_END("work");
    CYCLET_END("outer");
    assert_string_equal(tree(), "outer:1 .work:1 low:1 .inside:1 high:2 ");
    assert_equal(cycles("work").total, 500);
    assert_equal(cycles("low").total, 30);
    assert_equal(elapsed("low").elapsed, 37);
    assert_equal(elapsed("work").interruptions, 2);
    assert_equal(elapsed("work").own, 500);
    assert_equal(elapsed("outer").elapsed, 544);
    assert_equal(elapsed("outer").flags, 0);
    assert_has(printed(), " 544");
}

TEST(a_time_away_is_whole_on_either_side_of_2_to_the_32)
{
    static const uint64_t times[] = {7, 0x3fffffff, 0xffffffff, 0x100000000, 0x300000005};

    fake.head = fake.body = fake.tail = 0;
    for (unsigned i = 0; i < 2 * COUNT(times); i++) {
        uint64_t away = times[i / 2];

        start("cycles");
        test_case("%llu in a %s", (unsigned long long)away, i % 2 ? "handler" : "task");
        RUN_TASK(task_a);
        REPEAT(3)
        {
            CYCLET_BEGIN("waits");
            fake_run(2);
            if (i % 2) {
                HANDLER("long", away);
            } else {
                RUN_TASK(task_b);
                fake_run(away);
                RUN_TASK(task_a);
            }
            CYCLET_END("waits");
        }
        assert_equal(elapsed("waits").elapsed, 3 * (2 + away));
        assert_equal(elapsed("waits").interruptions, 3);
        assert_equal(elapsed("waits").flags, 0);
    }
}

TEST(a_runs_0_to_100_b_to_400_and_a_to_450_with_a_handler_from_200_to_230)
{
    for (unsigned costly = 2; costly--; free_gates()) {
        start("cycles");
        RUN_TASK(task_a);
        fake_run(100);
        RUN_TASK(task_b);
        fake_run(100);
        HANDLER("tick", 30);
        fake_run(170);
        RUN_TASK(task_a);
        fake_run(50);
        assert_equal(load_of("A").count, 150);
        assert_equal(load_of("A").runs, 2);
        assert_equal(load_of("B").count, 270);
        assert_equal(load_of("tick").count, 30);
        assert_equal(load_of("tick").kind, CYCLET_LOAD_HANDLER);
        assert_true(costly ? load_of("cyclet").count > 0 : load_of("A").whole == 450);
    }
}

TEST(a_running_task_with_500_stored_switched_in_at_1000_and_asked_at_1700_has_1200)
{
    start("cycles");
    RUN_TASK(task_a);
    fake_run(500);
    RUN_TASK(task_b);
    fake_run(500);
    RUN_TASK(task_a);
    CYCLET_BEGIN("open");
    fake_run(700);
    assert_equal(load_since("A", CYCLET_SINCE_LAST).count, 1200);
    fake_run(5);
    CYCLET_END("open");
    assert_equal(load_since("A", CYCLET_SINCE_LAST).count, 5);
    assert_equal(load_of("A").count, 1205);
    assert_equal(cycles("open").total, 705);
}

TEST(tasks_with_three_wraps_and_one_of_a_32_bit_counter_have_75_and_25_percent)
{
    fake.width = 32;
    start("cycles");
    REPEAT(8)
    {
        RUN_TASK(repeat < 6 ? task_a : task_b);
        fake_run(UINT64_C(1) << 31);
        cyclet_poll();
    }
    assert_equal(load_of("A").count, UINT64_C(3) << 32);
    assert_ok(cyclet_print_load("cycles", CYCLET_SINCE_START, test_sink, NULL));

    const char *text = heard();
    assert_has(text, "12884901888   75.0%\n");
    assert_has(text, " 4294967296   25.0%\n");
}

TEST(a_span_on_a_narrow_counter_that_only_marks_have_read_is_right_or_flagged)
{
    fake.width = 16;
    fake.witness = true;
    start("cycles");
    cyclet_span_begin("span");
    REPEAT(200)
    {
        CALL("a", 1000);
    }
    cyclet_span_end("span");
    assert_equal(cycles("a").total, 200000);
    assert_true(cycles("span").total >= 200000 || (cycles("span").flags & CYCLET_FLAG_WRAPPED));
}

TEST(a_missed_wrap_is_flagged_in_the_tasks_load_and_in_a_span)
{
    fake.width = 16;
    fake.witness = true;
    start("cycles");
    RUN_TASK(task_a);
    cyclet_span_begin("span");
    fake_run(200000);
    cyclet_span_end("span");
    assert_equal(load_of("A").flags, CYCLET_FLAG_WRAPPED);
    assert_true(cycles("span").flags & CYCLET_FLAG_WRAPPED);
}

TEST(the_load_needs_accounting_and_an_event_that_is_in_every_pass)
{
    assert_equal(cyclet_print_load(NULL, CYCLET_SINCE_START, test_sink, NULL),
                 CYCLET_ERR_NOT_STARTED);
    start("cycles,branches,mispredict");
    assert_equal(cyclet_print_load(NULL, CYCLET_SINCE_START, test_sink, NULL),
                 CYCLET_ERR_UNAVAILABLE);
    cyclet_task_switch(NULL, NULL);
    fake_run(9);
    assert_equal(load_of("main").count, 9);
    assert_equal(cyclet_print_load("branches", CYCLET_SINCE_START, test_sink, NULL),
                 CYCLET_ERR_UNAVAILABLE);
    assert_string_equal(heard(), "");
}

TEST(each_task_keeps_its_own_pass_across_switches_and_handlers)
{
    start("branches,mispredict");
    REPEAT(20)
    {
        RUN_TASK(task_a);
        CYCLET_BEGIN("a");
        fake_run(1);
        RUN_TASK(task_b);
        CYCLET_BEGIN("b");
        fake_run(10);
        HANDLER("tick", 100);
        RUN_TASK(task_a);
        fake_run(1);
        CYCLET_END("a");
        RUN_TASK(task_b);
        fake_run(10);
        CYCLET_END("b");
    }
    assert_equal(get("a", "branches").total, 10 * 2 * 7);
    assert_equal(get("b", "mispredict").total, 10 * 20 * 8);
    assert_equal(get("tick", "mispredict").total, 10 * 100 * 8);
    assert_equal(get("b", "branches").flags, 0);
}

TEST(a_span_runs_from_a_handler_to_a_task_and_holds_all_between)
{
    free_gates();
    start("cycles");
    RUN_TASK(task_a);
    REPEAT(2)
    {
        CYCLET_ISR_BEGIN("rx");
        cyclet_span_begin("latency");
        fake_run(5);
        RUN_TASK(task_b);
        CYCLET_ISR_END("rx");
        fake_run(20 + repeat);
        cyclet_span_end("latency");
        RUN_TASK(task_a);
    }
    assert_equal(cycles("latency").min, 25);
    assert_equal(cycles("latency").max, 26);
    assert_equal(load_of("B").count, 41);
    cyclet_span_end("latency");
    assert_equal(cycles("latency").calls, 2);
    assert_true(cycles("latency").flags & CYCLET_FLAG_UNBALANCED);
}

TEST(a_handler_with_a_missing_end_inside_or_no_begin_spoils_nothing_else)
{
    start("cycles");
    CYCLET_BEGIN("work");
    CYCLET_ISR_BEGIN("tick");
    CYCLET_BEGIN("unended");
    CYCLET_PAUSE();
    CYCLET_ISR_END("tick");
    fake_run(3);
    CYCLET_ISR_END("never begun");
    HANDLER("tick", 40);
    CYCLET_END("work");
    assert_equal(cycles("work").total, 3);
    assert_equal(cycles("work").flags, 0);
    assert_equal(cycles("tick").last, 40);
    assert_equal(info().unbalanced, 2);
}

TEST(tasks_come_and_go_without_leaking_and_their_results_stay)
{
    size_t used = 0;
    char name[16];

    start("cycles");
    REPEAT(300)
    {
        (void)snprintf(name, sizeof name, "job %u", repeat);
        cyclet_task_switch(&name[repeat % 3], name);
        CYCLET_BEGIN("outer");
        cyclet_begin("plain");
        HANDLER("tick", 1);
        fake_run(repeat);
        cyclet_end("plain");
        CYCLET_END("outer");
        if (repeat % 2)
            RUN_TASK(task_a);
        cyclet_task_exit(&name[repeat % 3]);
        used = repeat == 30 ? info().memory_used : used;
    }
    assert_equal(info().memory_used, used);
    assert_equal(cycles("plain").calls, 300);
    assert_equal(cycles("outer").total, 299 * 300 / 2);
    assert_equal(cycles("outer").max, 299);
    assert_equal(cycles("outer").last, 299);
    assert_equal(elapsed("outer").interruptions, 300);
    assert_equal(load_of("job 299").count, 299);
    assert_equal(load_of("finished tasks").count, 291 * 292 / 2);
}

TEST(a_task_deleted_inside_a_region_is_flagged_and_a_namesake_starts_clean)
{
    start("cycles");
    RUN_TASK(task_a);
    CYCLET_BEGIN("cut short");
    fake_run(5);
    CYCLET_PAUSE();
    RUN_TASK(task_b);
    cyclet_task_exit(task_a);
    cyclet_task_exit(task_a);
    RUN_TASK(task_a);
    CALL("next", 7);
    assert_true(cycles("cut short").flags & CYCLET_FLAG_UNBALANCED);
    assert_string_equal(tree(), "cut short:0 next:1 ");
    assert_equal(load_of("A").count, 12);
}

TEST(with_too_little_memory_for_tasks_a_figure_is_right_or_flagged)
{
    struct cyclet_stats stats;
    unsigned sound = 0;

    for (size_t size = 0; size < 6000; size += 8) {
        if (cyclet_start("cycles", test_memory(size), size))
            continue;
        test_case("%zu bytes", size);
        RUN_TASK(task_a);
        CYCLET_BEGIN("a");
        fake_run(1);
        HANDLER("tick", 100);
        RUN_TASK(task_b);
        CALL("b", 10);
        RUN_TASK(task_a);
        CYCLET_END("a");
        (void)cyclet_get("a", "cycles", &stats);
        assert_true(stats.total == 1 || stats.flags);
        sound += !stats.flags;
        (void)cyclet_get("b", "cycles", &stats);
        assert_true(stats.total == 10 || stats.flags);
        assert_has(printed(), "cyclet on");
    }
    assert_true(sound > 100);
}

TEST(a_region_that_lost_calls_before_it_had_a_place_is_flagged)
{
    struct cyclet_stats stats;
    unsigned short_of_calls = 0;

    for (size_t size = 0; size < 6000; size += 8) {
        if (cyclet_start("cycles", test_memory(size), size))
            continue;
        test_case("%zu bytes", size);
        RUN_TASK(task_a);
        CALL("work", 10);
        cyclet_task_switch(NULL, NULL);
        CALL("work", 10);
        (void)cyclet_get("work", "cycles", &stats);
        assert_true(stats.calls == 2 || stats.flags);
        short_of_calls += stats.calls == 1;
    }
    assert_true(short_of_calls);
}

#if CYCLET_CORES > 1
TEST(begun_on_core_0_at_1000_out_at_1100_in_on_core_1_at_900000_ended_at_900050_is_150)
{
    assert_equal(cyclet_core_start(), CYCLET_ERR_NOT_STARTED);
    start("cycles,loads");
    fake.core = 1;
    fake_run(900000);
    assert_ok(cyclet_core_start());
    fake.core = 0;
    RUN_TASK(task_a);
    CYCLET_BEGIN("moves");
    fake_run(100);
    RUN_TASK(task_b);
    fake_run(7);
    fake.core = 1;
    RUN_TASK(task_a);
    fake_run(50);
    CYCLET_END("moves");
    assert_equal(cycles("moves").total, 150);
    assert_equal(get("moves", "loads").total, 450);
    assert_equal(cycles("moves").flags, 0);
    assert_equal(elapsed("moves").flags, CYCLET_FLAG_PARTIAL);
    assert_equal(load_of("A").count, 150);
}
#endif

TEST(the_load_includes_what_ran_up_to_a_stop)
{
    free_gates();
    start("cycles");
    RUN_TASK(task_a);
    fake_run(1000);
    cyclet_stop();
    assert_equal(load_of("A").count, 1000);
}

TEST(tasks_are_counted_again_after_a_stop_and_a_core_start)
{
    free_gates();
    start("cycles");
    RUN_TASK(task_a);
    RUN_TASK(task_b);
    cyclet_stop();
    assert_equal(cyclet_core_start(), 0);
    RUN_TASK(task_a);
    fake_run(300);
    RUN_TASK(task_b);
    assert_equal(load_of("A").count, 300);
}

TEST(calls_that_tasks_have_open_across_a_stop_and_a_core_start_are_flagged)
{
    free_gates();
    start("cycles");
    fake_run(100000);
    RUN_TASK(task_a);
    CALL("before", 10);
    CYCLET_BEGIN("waits");
    RUN_TASK(task_b);
    CYCLET_BEGIN("runs");
    cyclet_stop();
    fake_run(500);
    assert_ok(cyclet_core_start());
    RUN_TASK(task_b);
    CYCLET_END("runs");
    RUN_TASK(task_a);
    CYCLET_END("waits");
    CALL("after", 10);
    assert_equal(cycles("runs").flags, CYCLET_FLAG_STOPPED);
    assert_true(elapsed("waits").flags & CYCLET_FLAG_STOPPED);
    assert_true(elapsed("waits").elapsed <= 500);
    assert_equal(cycles("before").flags | cycles("after").flags, 0);
}

TEST(a_handler_that_there_is_no_memory_for_flags_every_region_that_holds_it)
{
    assert_ok(cyclet_start("cycles", test_memory(4096), 4096));
    REPEAT(2)
    {
        CYCLET_BEGIN("outer");
        CYCLET_BEGIN("inner");
        if (repeat)
            HANDLER("handler", 1000);
        CYCLET_END("inner");
        CYCLET_END("outer");
        for (unsigned i = 0; !info().lost; i++) {
            char name[16];

            (void)snprintf(name, sizeof name, "%u", i);
            cyclet_begin(name);
            cyclet_end(name);
        }
    }
    assert_true(cycles("outer").total >= 1000);
    assert_true(cycles("inner").flags & CYCLET_FLAG_NO_MEMORY);
    assert_true(cycles("outer").flags & CYCLET_FLAG_NO_MEMORY);
}
