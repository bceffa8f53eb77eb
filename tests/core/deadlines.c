/* Worst calls and deadlines. At 1 MHz a step of the fake machine is a microsecond. */
#include <cyclet/trace.h>

#include "test.h"

static char audio, radio;

static void start_timed(const char *events)
{
    fake.head = fake.body = fake.tail = 0;
    cyclet_set_clock(1000000);
    start(events);
}

static struct cyclet_worst worst(const char *region)
{
    struct cyclet_worst found;

    assert_ok(cyclet_get_worst(region, &found));
    return found;
}

static const char *dumped(void)
{
    assert_ok(cyclet_dump(test_sink, NULL));
    return heard();
}

static void interrupt_for(unsigned steps)
{
    CYCLET_ISR_BEGIN("handler");
    fake_run(steps);
    CYCLET_ISR_END("handler");
}

static void frame(unsigned own, unsigned in_radio, unsigned in_handler)
{
    CYCLET_BEGIN("frame");
    CALL("inner", own);
    if (in_radio) {
        cyclet_task_switch(&radio, "radio");
        fake_run(in_radio);
        interrupt_for(in_handler);
        cyclet_task_switch(&audio, "audio");
    }
    CYCLET_END("frame");
}

TEST(the_worst_call_is_the_longest_in_elapsed_time_and_not_in_its_own)
{
    start_timed("instructions,cycles");
    cyclet_task_switch(&audio, "audio");
    frame(800, 0, 0);
    frame(100, 2000, 50);
    frame(900, 0, 0);
    assert_equal(worst("frame").call, 2);
    assert_equal(worst("frame").elapsed_ns, 2150000);
    assert_equal(worst("frame").own_ns, 100000);
    assert_equal(worst("frame").ended_ns, 2950000);
    assert_equal(worst("frame").flags, 0);
    assert_equal(worst("inner").call, 3);
    assert_equal(worst("inner").elapsed_ns, 900000);
}

static unsigned unlocks_left;
static bool marks_itself;

static void interrupt_once(void)
{
    if (!unlocks_left || --unlocks_left)
        return;
    if (marks_itself)
        interrupt_for(100000);
    else
        CALL("unmarked", 100000);
}

TEST(the_worst_of_one_call_is_that_call_with_a_handler_at_any_unlock_of_its_end)
{
    for (unsigned kind = 0; kind < 2; kind++) {
        marks_itself = kind;
        unlocks_left = 0;
        for (unsigned unlock = 1; !unlocks_left; unlock++) {
            struct cyclet_elapsed elapsed;

            start_timed("cycles");
            test_case("unlock %u, marked %u", unlock, kind);
            assert_ok(cyclet_set_deadline("frame", 1000));
            interrupt_for(1);
            CYCLET_BEGIN("frame");
            fake_run(100);
            unlocks_left = unlock;
            fake.interrupt = interrupt_once;
            CYCLET_END("frame");
            fake.interrupt = NULL;
            assert_ok(cyclet_get_elapsed("frame", &elapsed));
            assert_equal(worst("frame").elapsed_ns, elapsed.elapsed_ns);
            assert_equal(worst("frame").misses, elapsed.elapsed > 1000);
            assert_equal(strstr(dumped(), ",other,") != NULL, elapsed.interruptions);
        }
    }
}

static void read_worst_once(void)
{
    if (!unlocks_left || --unlocks_left)
        return;

    struct cyclet_worst found = worst("frame");
    if (!found.flags && found.call != 1)
        assert_true(found.call == 2 && found.elapsed_ns >= 5100000);
}

TEST(a_reader_at_any_unlock_of_an_end_gets_a_true_worst_call_or_a_flag)
{
    unlocks_left = 0;
    for (unsigned unlock = 1; !unlocks_left; unlock++) {
        start_timed("cycles");
        test_case("unlock %u", unlock);
        interrupt_for(1);
        CALL("frame", 10);
        CYCLET_BEGIN("frame");
        fake_run(100);
        interrupt_for(5000);
        unlocks_left = unlock;
        fake.interrupt = read_worst_once;
        CYCLET_END("frame");
        fake.interrupt = NULL;
        assert_equal(worst("frame").flags, 0);
    }
}

TEST(the_worst_call_is_found_among_random_ones)
{
    uint64_t most = 0, call = 0;

    start_timed("cycles");
    cyclet_task_switch(&audio, "audio");
    for (unsigned i = 1; i <= 500; i++) {
        unsigned own = 1 + random_below(5000 + i),
                 away = random_below(9) ? 0 : 1 + random_below(900);

        frame(own, away, 0);
        call = own + away > most ? i : call;
        most = own + away > most ? own + away : most;
        assert_equal(worst("frame").call, call);
        assert_equal(worst("frame").elapsed_ns, 1000 * most);
    }
}

TEST(a_worst_call_from_before_any_were_kept_has_its_time_but_no_number)
{
    start_timed("cycles");
    frame(800, 0, 0);
    assert_equal(worst("frame").elapsed_ns, 800000);
    cyclet_task_switch(NULL, NULL);
    CYCLET_BEGIN("frame");
    interrupt_for(100);
    CYCLET_END("frame");
    assert_equal(worst("frame").elapsed_ns, 800000);
    assert_equal(worst("frame").call, 0);
    assert_equal(worst("frame").ended_ns, CYCLET_NS_UNKNOWN);
}

TEST(a_deadline_is_missed_by_one_count_over_it_and_met_by_none)
{
    fake.head = fake.body = fake.tail = 0;
    cyclet_set_clock(32768);
    start("cycles");
    assert_ok(cyclet_set_deadline("frame", 1000)); /* 32.768 counts */
    frame(32, 0, 0);
    assert_equal(worst("frame").misses, 0);
    frame(33, 0, 0);
    frame(33, 0, 0);
    assert_equal(worst("frame").misses, 2);
    assert_ok(cyclet_set_deadline("frame", 0));
    frame(99, 0, 0);
    assert_equal(worst("frame").misses, 2);
    assert_lacks(dumped(), "deadline");
}

TEST(the_worst_miss_names_those_who_ran_instead)
{
    start_timed("cycles");
    cyclet_task_switch(&audio, "audio");
    frame(10, 0, 0);
    assert_ok(cyclet_set_deadline("frame", 10000));
    frame(3000, 7500, 1);
    frame(3200, 8000, 200);
    frame(3000, 7600, 2);
    frame(9999, 0, 0);
    assert_has(printed(), "frame missed its 10.000 ms deadline in 3 of 5 calls.\n"
                          "Call 3 took 11.400 ms: 3.200 ms its own, 8.000 ms in task radio.\n");
    assert_has(dumped(), ",kind=0,ns=8000000,name=radio");
    assert_has(dumped(), ",kind=1,ns=200000,name=handler");
}

TEST(the_marks_of_others_are_put_down_to_cyclet_and_a_long_turn_is_whole)
{
    char expected[64];

    cyclet_set_clock(1000000);
    start("cycles");
    cyclet_task_switch(&audio, "audio");
    assert_ok(cyclet_set_deadline("frame", 100));
    frame(10, 4000000000U, 30);
    assert_has(dumped(), ",kind=0,ns=4000000000000,name=radio");
    assert_has(dumped(), ",kind=1,ns=30000,name=handler");
    snprintf(expected, sizeof expected, ",kind=2,ns=%llu,name=cyclet",
             (unsigned long long)(worst("frame").elapsed_ns - 4000000040000));
    assert_has(dumped(), expected);
}

TEST(time_in_a_pause_is_held_against_neither_the_call_nor_others)
{
    start_timed("cycles");
    assert_ok(cyclet_set_deadline("frame", 100));
    CYCLET_BEGIN("frame");
    CYCLET_PAUSE();
    interrupt_for(500);
    CYCLET_RESUME();
    interrupt_for(70);
    CYCLET_END("frame");
    assert_equal(worst("frame").misses, 0);
    assert_has(dumped(), ",kind=1,ns=70000,name=handler");
}

static void count_miss(void *user, const char *region)
{
    assert_false(fake.masked);
    assert_equal(worst(region).misses, ++*(unsigned *)user);
    fake_run(1000);
}

TEST(a_miss_calls_back_at_no_cost_to_any_region)
{
    unsigned calls = 0;

    start_timed("cycles");
    assert_ok(cyclet_on_miss("frame", count_miss, &calls));
    assert_ok(cyclet_set_deadline("frame", 50));
    CYCLET_BEGIN("a");
    REPEAT(10)
    frame(46 + repeat, 0, 0);
    CYCLET_END("a");
    assert_equal(calls, 5);
    assert_equal(cycles("a").total, 505);
}

TEST(a_late_span_among_overlapping_ones_misses_its_deadline)
{
    start_timed("cycles");
    assert_ok(cyclet_set_deadline("latency", 100));
    cyclet_span_begin("latency");
    fake_run(90);
    cyclet_span_begin("latency");
    fake_run(20);
    cyclet_span_end("latency");
    cyclet_span_end("latency");
    assert_equal(worst("latency").misses, 1);
    assert_equal(worst("latency").call, 1);
    assert_equal(worst("latency").elapsed_ns, 110000);
}

TEST(only_the_outermost_call_of_a_recursion_is_held_against_a_deadline)
{
    start_timed("cycles");
    assert_ok(cyclet_set_deadline("a", 10));
    CYCLET_BEGIN("a");
    CYCLET_BEGIN("a");
    CYCLET_BEGIN("b");
    CALL("a", 30);
    CYCLET_END("b");
    CYCLET_END("a");
    CYCLET_END("a");
    assert_equal(worst("a").misses, 1);
}

TEST(a_deadline_with_no_clock_says_that_calls_went_unchecked)
{
    cyclet_set_clock(0);
    start("cycles");
    assert_equal(cyclet_set_deadline("frame", 10), CYCLET_ERR_UNAVAILABLE);
    frame(50, 0, 0);
    assert_has(printed(), "not checked");
    assert_has(dumped(), "deadline,us=10,unchecked=1,region=frame");
    cyclet_set_clock(1000000);
    frame(50, 0, 0);
    assert_equal(worst("frame").misses, 1);
    assert_equal(worst("frame").flags, CYCLET_FLAG_PARTIAL);
}

TEST(a_change_of_clock_rate_leaves_the_worst_time_and_the_deadline_true)
{
    start_timed("cycles");
    cyclet_task_switch(&audio, "audio");
    assert_ok(cyclet_set_deadline("frame", 1000));
    frame(400, 800, 0);
    cyclet_set_clock(4000000);
    frame(3000, 0, 0);
    assert_equal(worst("frame").misses, 1);
    assert_equal(worst("frame").elapsed_ns, 1200000);
    assert_equal(worst("frame").flags, 0);
    assert_has(dumped(), ",ns=800000,name=radio");
    cyclet_set_clock(100000);
    frame(130, 0, 0);
    assert_equal(worst("frame").call, 3);
    assert_equal(worst("frame").elapsed_ns, 1300000);
    assert_equal(worst("inner").flags, CYCLET_FLAG_PARTIAL);
}

TEST(a_reset_forgets_misses_and_culprits_but_not_the_deadline)
{
    start_timed("cycles");
    cyclet_task_switch(&audio, "audio");
    assert_ok(cyclet_set_deadline("frame", 100));
    frame(10, 500, 0);
    assert_ok(cyclet_reset(NULL));
    frame(110, 0, 0);
    assert_equal(worst("frame").misses, 1);
    assert_equal(worst("frame").elapsed_ns, 110000);
    assert_lacks(dumped(), "other,");
    assert_ok(cyclet_remove(NULL));
    frame(10, 200, 0);
    assert_has(dumped(), ",ns=200000,name=radio");
}

TEST(misses_outlast_the_tasks_that_had_them)
{
    start_timed("cycles");
    assert_ok(cyclet_set_deadline("frame", 100));
    REPEAT(20)
    {
        char name[16];

        snprintf(name, sizeof name, "worker %u", repeat);
        cyclet_task_switch(&audio, name);
        frame(repeat == 3 ? 900 : 101, 0, 0);
        cyclet_task_switch(NULL, NULL);
        cyclet_task_exit(&audio);
    }
    assert_equal(worst("frame").misses, 20);
    assert_equal(worst("frame").elapsed_ns, 900000);
    assert_equal(worst("frame").call, 4);
}

TEST(a_histogram_can_be_of_elapsed_nanoseconds)
{
    struct cyclet_percentile found;

    start_timed("cycles");
    cyclet_task_switch(&audio, "audio");
    assert_ok(cyclet_keep_histogram("frame", "elapsed"));
    REPEAT(100)
    frame(10, repeat == 42 ? 700 : 5, 0);
    assert_ok(cyclet_get_percentile("frame", "elapsed", 99, &found));
    assert_equal(found.high, 15000);
    assert_ok(cyclet_get_percentile("frame", "elapsed", 100, &found));
    assert_equal(found.low, 710000);
    assert_equal(found.flags, 0);
    cyclet_set_clock(0);
    assert_equal(cyclet_keep_histogram("inner", "elapsed"), CYCLET_ERR_UNAVAILABLE);
}

TEST(a_timeline_refuses_what_it_cannot_do)
{
    static uint64_t ring[256];

    assert_equal(cyclet_trace_start(ring, sizeof ring), CYCLET_ERR_NOT_STARTED);
    start("cycles");
    cyclet_trace_instant("ignored");
    assert_equal(cyclet_trace_flush(test_sink, NULL), CYCLET_ERR_NOT_STARTED);
    assert_equal(cyclet_trace_start(ring, 100), CYCLET_ERR_MEMORY);
    assert_ok(cyclet_trace_start(ring, sizeof ring));
    assert_equal(cyclet_trace_flush(NULL, NULL), CYCLET_ERR_ARGUMENT);
    frame(1, 0, 0);
    assert_has(dumped(), "recorded,n=4");
    assert_ok(cyclet_trace_start(NULL, 0));
    memset(ring, 0, sizeof ring);
    frame(1, 1, 1);
    for (size_t i = 0; i < COUNT(ring); i++)
        assert_equal(ring[i], 0);
    assert_lacks(dumped(), "timeline");
}
