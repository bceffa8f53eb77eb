/* Time: from a timer of the user's, and across changes of the core's clock. */
#include "load.h"

/* The timer ticks once in 4 cycles of a 4 MHz core, so a tick is a microsecond. */
#define CORE_HZ 4000000
#define TIMER_HZ 1000000

static uint64_t slept;
static uint32_t frozen_at;
static bool frozen, starting;

static uint32_t timer(void)
{
    if (starting)
        fake_run(4);
    if (!frozen)
        frozen_at = (uint32_t)(fake.counters[0][0].value / 4 + slept);
    return frozen_at;
}

static uint32_t timer_that_counts_down(void)
{
    return 0 - timer();
}

/* Reads take time during the start, which waits for a tick. Afterwards the gates are free. */
static void start_timed(const char *events, unsigned bits)
{
    fake.head = fake.body = fake.tail = 0;
    frozen = false;
    starting = true;
    assert_ok(cyclet_use_timer(timer, bits, TIMER_HZ));
    start(events);
    starting = false;
    assert_ok(cyclet_set_overhead("timer-ticks", 0));
}

static uint64_t total_ns(const char *region)
{
    assert_equal(metric(region, "time").flags & ~CYCLET_FLAG_APPROXIMATE, 0);
    return metric(region, "time").numerator;
}

TEST(a_bad_timer_is_refused)
{
    assert_equal(cyclet_use_timer(timer, 7, 1), CYCLET_ERR_ARGUMENT);
    assert_equal(cyclet_use_timer(timer, 33, 1), CYCLET_ERR_ARGUMENT);
    assert_equal(cyclet_use_timer(timer, 32, 0), CYCLET_ERR_ARGUMENT);
    starting = frozen = true;
    assert_ok(cyclet_use_timer(timer, 32, TIMER_HZ));
    assert_equal(try_start("cycles"), CYCLET_ERR_UNAVAILABLE);
    assert_has(cyclet_error(), "stands still");
    frozen = false;
    assert_ok(cyclet_use_timer(timer_that_counts_down, 16, TIMER_HZ));
    assert_equal(try_start("cycles"), CYCLET_ERR_UNAVAILABLE);
    assert_has(cyclet_error(), "upward");
}

TEST(a_timer_gives_time_in_sleep_and_follows_the_listed_events_until_it_is_withdrawn)
{
    struct cyclet_stats stats;

    start_timed("instructions,cycles", 32);
    CYCLET_BEGIN("a");
    fake_run(400);
    slept += 900;
    CYCLET_END("a");
    assert_equal(total_ns("a"), 1000000);
    assert_has(printed(), "1.000 ms");
    assert_ok(cyclet_get_nth("a", 0, &stats));
    assert_equal(stats.total, 800);
    assert_ok(cyclet_get_nth("a", 2, &stats));
    assert_equal(stats.total, 1000);
    assert_ok(cyclet_dump(test_sink, NULL));
    assert_has(heard(), "timer,e=2,hz=1000000");
    starting = true;
    start("cycles,loads,stores");
    assert_equal(info().events, 4);
    assert_ok(cyclet_use_timer(NULL, 0, 0));
    start("cycles");
    assert_equal(info().events, 1);
}

TEST(a_timer_is_in_every_pass)
{
    cyclet_set_clock(CORE_HZ);
    start_timed("instructions,loads,stores,stall,branches,mispredict,shaky,cycles", 16);
    assert_true(info().passes > 1);
    REPEAT(12)
    {
        CALL("a", 40000);
    }
    assert_equal(metric("a", "time").samples, 12);
    assert_equal(total_ns("a"), 120000000);
    assert_equal(get("a", "loads").max, 3 * 40000);
}

TEST(elapsed_time_and_load_come_from_the_timer_and_say_their_unit)
{
    start_timed("cycles", 32);
    RUN_TASK(task_a);
    CYCLET_BEGIN("a");
    fake_run(400);
    RUN_TASK(task_b);
    slept += 900;
    RUN_TASK(task_a);
    CYCLET_END("a");
    assert_equal(elapsed("a").unit, CYCLET_UNIT_TIMER_TICKS);
    assert_equal(elapsed("a").elapsed, 1000);
    assert_equal(elapsed("a").elapsed_ns, 1000000);
    cyclet_set_clock(CORE_HZ);
    assert_equal(elapsed("a").unit, CYCLET_UNIT_CYCLES);
    assert_equal(elapsed("a").own, 400);
    assert_equal(elapsed("a").elapsed, 4000);
    assert_equal(elapsed("a").flags, 0);
    assert_ok(cyclet_print_load(NULL, CYCLET_SINCE_START, test_sink, NULL));
    assert_has(heard(), "90.0%");
    cyclet_set_clock(UINT64_C(2) * CORE_HZ);
    assert_equal(elapsed("a").unit, CYCLET_UNIT_TIMER_TICKS);
    assert_equal(total_ns("a"), 100000);
}

TEST(cycles_show_that_a_timer_has_lapped_or_stood_still)
{
    cyclet_set_clock(CORE_HZ);
    start_timed("cycles", 16);
    CYCLET_BEGIN("polled");
    REPEAT(10)
    {
        fake_run(120000);
        cyclet_poll();
    }
    CYCLET_END("polled");
    assert_equal(total_ns("polled"), 300000000);
    CALL("unpolled", 1200000);
    assert_equal(metric("unpolled", "time").flags, CYCLET_FLAG_WRAPPED);
    frozen = true;
    CALL("frozen", 100000);
    assert_equal(metric("frozen", "time").flags, CYCLET_FLAG_STOPPED);
}

TEST(a_change_of_clock_leaves_earlier_times_true)
{
    fake.head = fake.body = fake.tail = 0;
    start("cycles");
    CYCLET_BEGIN("a");
    fake_run(1000);
    HANDLER("handler", 3000);
    CYCLET_END("a");
    assert_equal(elapsed("a").elapsed_ns, CYCLET_NS_UNKNOWN);
    cyclet_set_clock(1000000);
    cyclet_set_clock(4000000);
    CALL("a", 2000);
    cyclet_set_clock(500000);
    CALL("a", 250);
    assert_equal(total_ns("a"), 1000000 + 500000 + 500000);
    assert_equal(elapsed("a").elapsed_ns, 2000000 + 3000000);
    assert_has(printed(), "666.667 us");
    assert_ok(cyclet_reset("a"));
    CALL("a", 250);
    assert_equal(total_ns("a"), 500000);
    cyclet_set_clock(0);
    cyclet_set_clock(3000000);
    assert_equal(total_ns("handler"), 1000000);
}

TEST(a_change_of_clock_leaves_the_times_of_finished_tasks_true)
{
    char name[16];

    fake.head = fake.body = fake.tail = 0;
    cyclet_set_clock(1000000);
    start("cycles");
    REPEAT(12)
    {
        (void)snprintf(name, sizeof name, "job %u", repeat);
        cyclet_task_switch(name, name);
        CYCLET_BEGIN("a");
        fake_run(1000);
        HANDLER("handler", 500);
        CYCLET_END("a");
        CYCLET_BEGIN("across");
        cyclet_set_clock(4000000);
        CYCLET_END("across");
        cyclet_task_exit(name);
    }
    assert_true(load_of("finished tasks").count);
    assert_equal(total_ns("a"), 1000000 + 11 * 250000);
    assert_equal(elapsed("a").elapsed_ns, 1500000 + 11 * 375000);
    assert_equal(metric("across", "time").flags, CYCLET_FLAG_PARTIAL);
}

TEST(only_the_time_of_what_is_open_across_a_change_of_clock_is_flagged)
{
    cyclet_set_clock(1000000);
    start("cycles");
    RUN_TASK(task_a);
    CYCLET_BEGIN("waits");
    cyclet_span_begin("span");
    RUN_TASK(task_b);
    CALL("before", 1000);
    cyclet_set_clock(2000000);
    RUN_TASK(task_a);
    cyclet_span_end("span");
    CYCLET_END("waits");
    assert_equal(total_ns("before"), 1000000);
    assert_equal(metric("waits", "time").flags, CYCLET_FLAG_PARTIAL);
    assert_equal(elapsed("waits").flags, CYCLET_FLAG_PARTIAL);
    assert_equal(cycles("waits").flags, 0);
    assert_true(metric("span", "time").flags & CYCLET_FLAG_PARTIAL);
}

TEST(a_time_that_there_is_no_memory_to_keep_is_flagged)
{
    char name[8];

    cyclet_set_clock(1000000);
    assert_ok(cyclet_start("cycles", test_memory(4096), 4096));
    for (unsigned i = 0; !info().lost; i++) {
        (void)snprintf(name, sizeof name, "%u", i % 200);
        begin_literal(name);
        fake_run(1000);
        end_literal(name);
    }
    cyclet_set_clock(2000000);
    assert_equal(metric("5", "time").flags, CYCLET_FLAG_PARTIAL);
}
