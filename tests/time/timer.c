/* A timer of the user's beside a port's counters, after each kind of start. The program moves the
 * timer itself, so a region's time is known. */
#include <cyclet/trace.h>

#include "check.h"

static uint64_t memory[2048];
static volatile uint32_t now, step, divisor = 1;

static uint32_t timer(void)
{
    return (now += step) / divisor;
}

static void check_three_milliseconds(void)
{
    struct cyclet_elapsed elapsed;
    struct cyclet_metric time;

    step = 0;
    CHECK_EQUAL(cyclet_set_overhead("timer-ticks", 0), 0);
    CYCLET_BEGIN("r");
    now += 3000;
    CYCLET_ISR_BEGIN("handler");
    now += 60000;
    CYCLET_ISR_END("handler");
    CYCLET_END("r");
    CHECK_EQUAL(cyclet_get_metric("r", "time", &time), 0);
    CHECK_EQUAL(time.numerator, 3000000);
    CHECK_EQUAL(time.flags, 0);
    CHECK_EQUAL(cyclet_get_elapsed("r", &elapsed), 0);
    CHECK_EQUAL(elapsed.elapsed_ns, 63000000);
    CHECK_EQUAL(elapsed.flags, 0);
}

static void time_comes_from_the_timer_after_a_start_from_a_list(void)
{
    step = 1;
    CHECK_EQUAL(cyclet_start(NULL, memory, sizeof memory), 0);
    check_three_milliseconds();
}

static void the_worst_call_by_the_timer_has_its_number(void)
{
    struct cyclet_worst worst;

    step = 1;
    CHECK_EQUAL(cyclet_start(NULL, memory, sizeof memory), 0);
    check_three_milliseconds();
    for (unsigned call = 1; call <= 5; call++) {
        CYCLET_BEGIN("varies");
        now += call == 4 ? 900 : 500;
        CYCLET_END("varies");
    }
    CHECK_EQUAL(cyclet_get_worst("varies", &worst), 0);
    CHECK_EQUAL(worst.call, 4);
    CHECK_EQUAL(worst.elapsed_ns, 900000);
}

/* The marks cost 39/41 of a tick, so the first runs of a calibration seldom read 0. Its 67 runs
 * meet each of the 41 phases once or twice, which makes it right to 2/67. */
static void a_cost_of_nearly_one_tick_is_found_at_every_phase(void)
{
    step = 39;
    divisor = 41;
    for (uint32_t phase = 0; phase < divisor; phase += 4) {
        cyclet_stop();
        now = phase;
        CHECK_EQUAL(cyclet_start(NULL, memory, sizeof memory), 0);
        CYCLET_BEGIN("r");
        for (unsigned poll = 1; poll < 670; poll++) {
            now += divisor;
            cyclet_poll();
        }
        CYCLET_END("r");
        CHECK_WITHIN(check_get("r", "timer-ticks").total, 669 - 20, 669 + 20);
    }
    cyclet_stop();
    divisor = 1;
}

#ifndef __linux__ /* which may have no counter of cycles */
static void time_comes_from_the_timer_after_a_start_by_constant(void)
{
    static const struct cyclet_choice cycles = {CYCLET_CYCLES, 0, NULL};

    step = 1;
    CHECK_EQUAL(cyclet_start_events(&cycles, 1, memory, sizeof memory), 0);
    check_three_milliseconds();
}
#endif

int main(void)
{
    if (cyclet_use_timer(timer, 16, 1000000))
        return 1;
    RUN(time_comes_from_the_timer_after_a_start_from_a_list);
    RUN(the_worst_call_by_the_timer_has_its_number);
    RUN(a_cost_of_nearly_one_tick_is_found_at_every_phase);
#ifndef __linux__
    RUN(time_comes_from_the_timer_after_a_start_by_constant);
#endif
    return check_status();
}
