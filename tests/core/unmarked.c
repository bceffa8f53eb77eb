/* A handler that has no CYCLET_ISR_BEGIN, let in wherever the core lifts the mask. */
#include "test.h"

#define HANDLER_STEPS 1000

static unsigned unlocks, chosen, fired;
static const char *handler_name;

/* Fires at the chosen unlock, or at every one if that is 0. */
static void handler(void)
{
    if (++unlocks != chosen && chosen)
        return;
    fired++;
    begin_literal(handler_name);
    cyclet_poll();
    CALL("in handler", HANDLER_STEPS);
    end_literal(handler_name);
}

/* 7 steps, by the quick and the careful paths. */
static void program(void)
{
    CYCLET_BEGIN("outer");
    fake_run(1);
    CALL("inner", 1);
    CYCLET_BEGIN("inner");
    CALL("outer", 1);
    cyclet_poll();
    CALL("inner", 1);
    CYCLET_END("inner");
    cyclet_begin("plain");
    fake_run(3);
    cyclet_end("plain");
    CYCLET_END("outer");
}

static void run_with_handler(const char *list, const char *name, unsigned unlock)
{
    start(list);
    test_case("%s, '%s' at unlock %u", list, name, unlock);
    handler_name = name;
    chosen = unlock;
    unlocks = fired = 0;
    fake.interrupt = handler;
    REPEAT(2)
    {
        program();
    }
    fake.interrupt = NULL;
    assert_equal(info().unbalanced + info().lost, 0);
}

static void check_sound(const char *region, uint64_t calls)
{
    struct cyclet_stats stats = cycles(region);

    assert_equal(stats.calls, calls);
    assert_equal(stats.flags & ~CYCLET_FLAG_APPROXIMATE, 0);
    assert_true(stats.self <= stats.total);
}

TEST(an_unmarked_handler_that_measures_is_included_and_corrupts_nothing_at_any_unlock)
{
    static const char *const lists[] = {"cycles", "cycles,branches,mispredict"};

    for (unsigned i = 0; i < COUNT(lists); i++) {
        for (unsigned unlock = 0; run_with_handler(lists[i], "handler", unlock), fired; unlock++) {
            check_sound("outer", 4);
            check_sound("inner", 6);
            check_sound("handler", fired);
            assert_equal(cycles("in handler").total, fired * HANDLER_STEPS);
            assert_equal(cycles("handler").self, 0);
            assert_equal(cycles("outer").total % HANDLER_STEPS, 14);
            assert_true(cycles("outer").total / HANDLER_STEPS <= fired);
            assert_equal(cycles("outer").self, 4);
            assert_equal(cycles("inner").self, 4);
            assert_equal(cycles("plain").self, 6);
        }
        assert_true(chosen > 30);
    }
}

TEST(an_unmarked_handler_may_enter_the_region_that_it_interrupts)
{
    for (unsigned unlock = 0; run_with_handler("cycles", "inner", unlock), fired; unlock++) {
        check_sound("outer", 4);
        check_sound("inner", 6 + fired);
        assert_equal(cycles("in handler").total, fired * HANDLER_STEPS);
        assert_equal(cycles("outer").self, 4);
        assert_equal(cycles("inner").self, 4);
    }
}

TEST(a_handler_may_measure_throughout_a_start_a_report_a_reset_and_a_removal)
{
    handler_name = "handler";
    chosen = 0;
    fake.interrupt = handler;
    REPEAT(3)
    {
        start(repeat ? "cycles" : "cycles,branches,mispredict");
        program();
        assert_has(printed(), "in handler");
        assert_ok(cyclet_reset(NULL));
        assert_ok(cyclet_remove(NULL));
        program();
        assert_equal(cycles("plain").self, 3);
        assert_equal(cycles("in handler").min, HANDLER_STEPS);
        assert_equal(cycles("in handler").max, HANDLER_STEPS);
    }
}
