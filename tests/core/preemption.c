/* A marked handler that measures, and may switch tasks, let in wherever the core lifts the mask. */
#include "load.h"

static unsigned unlocks, chosen, fired;
static bool preempts;
static const char task_c[] = "C";
static const char *running;

/* Fires at the chosen unlock, or at every one if that is 0. To preempt, it runs task C until a
 * second interrupt switches back. */
static void handler(void)
{
    if (++unlocks != chosen && chosen)
        return;
    fired++;
    CYCLET_ISR_BEGIN("tick");
    CALL("inner", 1000);
    cyclet_poll();
    if (preempts && running) {
        RUN_TASK(task_c);
        CYCLET_ISR_END("tick");
        CALL("in C", 1000000);
        CYCLET_ISR_BEGIN("tick");
        RUN_TASK(running);
    }
    CYCLET_ISR_END("tick");
}

/* A scheduler is not preempted by itself. */
static void switch_to(const char *task)
{
    running = NULL;
    RUN_TASK(task);
    running = task;
}

/* A takes 7 steps, and B 8. */
static void program(void)
{
    switch_to(task_a);
    CYCLET_BEGIN("outer");
    fake_run(1);
    CYCLET_BEGIN("inner");
    CALL("outer", 2);
    switch_to(task_b);
    cyclet_begin("plain");
    fake_run(8);
    cyclet_end("plain");
    switch_to(task_a);
    CYCLET_PAUSE();
    fake_run(50);
    CYCLET_RESUME();
    CALL("inner", 4);
    CYCLET_END("inner");
    CYCLET_END("outer");
}

static void run_once(const char *list, unsigned unlock)
{
    start(list);
    test_case("%s, unlock %u, preempts %d", list, unlock, preempts);
    cyclet_task_switch(NULL, NULL);

    uint64_t began = fake.counters[0][0].value;
    (void)load_since("", CYCLET_SINCE_LAST);
    chosen = unlock;
    unlocks = fired = 0;
    fake.interrupt = handler;
    REPEAT(2)
    {
        program();
    }
    fake.interrupt = NULL;

    uint64_t raw = fake.counters[0][0].value - began;
    assert_equal(load_since("", CYCLET_SINCE_LAST).whole, raw);
    assert_equal(info().unbalanced + info().lost, 0);
    assert_equal(cycles("outer").total, 14);
    assert_equal(cycles("outer").self, 6);
    assert_equal(cycles("outer").flags, 0);
    assert_equal(cycles("plain").total, 16);
    assert_equal(cycles("inner").total, 12 + 1000 * fired);
    assert_equal(load_of("A").count, 14);
    assert_equal(load_of("B").count, 16);
    assert_equal(load_of("tick").count, 1000 * fired);
    assert_equal(load_of("C").count, 1000000 * load_of("C").runs);
}

TEST(a_marked_handler_at_any_unlock_leaves_every_figure_right_and_the_shares_add_up_to_the_counter)
{
    static const char *const lists[] = {"cycles", "cycles,branches,mispredict"};

    for (unsigned i = 0; i < 2 * COUNT(lists); i++) {
        preempts = i / COUNT(lists);
        for (unsigned unlock = 0; run_once(lists[i % COUNT(lists)], unlock), fired; unlock++)
            assert_true(unlock || preempts == (load_of("C").runs > 0));
        assert_true(chosen > 30);
    }
}

/* Below 2^30, so that a segment is an ordinary one. Two of them take a clock past its limit. */
#define LONG_STEP UINT64_C(0x30000000)

static void run_long_steps(void)
{
    CYCLET_BEGIN("outer");
    REPEAT(3)
    {
        CALL("step", LONG_STEP);
        fake_run(LONG_STEP);
        cyclet_poll();
        fake_run(LONG_STEP);
        running = NULL; /* no task runs inside a handler */
        HANDLER("timer", 5);
        running = task_a;
        fake_run(LONG_STEP);
        switch_to(task_b);
        switch_to(task_a);
    }
    CYCLET_END("outer");
}

TEST(a_marked_handler_at_any_unlock_while_clocks_are_put_back_leaves_every_figure_right)
{
    preempts = true;
    for (chosen = 1, fired = 1; fired; chosen++) {
        start("cycles,instructions");
        test_case("unlock %u", chosen);
        switch_to(task_a);
        run_long_steps();
        unlocks = fired = 0;
        fake.interrupt = handler;
        run_long_steps();
        fake.interrupt = NULL;
        assert_equal(cycles("outer").min, 12 * LONG_STEP);
        assert_equal(cycles("outer").max, 12 * LONG_STEP);
        assert_equal(cycles("outer").flags, 0);
        assert_equal(get("outer", "instructions").self, LONG_STEP * 2 * 18);
        assert_equal(cycles("step").total, 6 * LONG_STEP);
        assert_equal(load_of("A").count, 24 * LONG_STEP);
        assert_equal(load_of("timer").count, 30);
        assert_equal(load_of("tick").count, 1000 * fired);
        assert_equal(load_of("C").count, 1000000 * load_of("C").runs);
    }
}

TEST(a_marked_handler_may_come_at_any_unlock_while_accounting_is_turned_on)
{
    preempts = false;
    for (chosen = 0, fired = 1; fired; chosen++) {
        start("cycles");
        test_case("unlock %u", chosen);
        unlocks = fired = 0;
        CYCLET_BEGIN("open");
        fake_run(3);
        fake.interrupt = handler;
        cyclet_task_switch(NULL, NULL);
        fake.interrupt = NULL;
        fake_run(4);
        CYCLET_END("open");
        assert_equal(cycles("open").total, 7);
        assert_equal(load_of("main").count, 4);
        assert_equal(load_of("tick").count % 1000, 0);
    }
}

static int check_whole_calls(void *user, const struct cyclet_region *region)
{
    struct cyclet_stats stats;

    assert_ok(cyclet_region_get(region, 0, &stats));
    if (strcmp(region->name, "in C") == 0) {
        assert_equal(stats.total, 1000000 * region->calls);
        ++*(unsigned *)user;
    }
    return 0;
}

TEST(reports_are_consistent_while_other_contexts_go_on_measuring)
{
    unsigned seen = 0;

    start("cycles");
    preempts = true;
    chosen = 0;
    fake.interrupt = handler;
    program();
    assert_ok(cyclet_walk(check_whole_calls, &seen));
    assert_equal(seen, 1);
    assert_has(printed(), "[C]");
    assert_ok(cyclet_print_load(NULL, CYCLET_SINCE_LAST, test_sink, NULL));
    assert_has(heard(), "tick");
    assert_equal(load_of("B").count, 8);
}
