/* What HALs, kernels and delay routines do to the clocks. Each set-up runs many regions of random
 * length and phase, whose true length is the model's own count of cycles. */
/* board: model-m7 */
#include <cyclet/tasks.h>
#include <model.h>

#include "support.h"

#define TICKING (RUNNING | INTERRUPTING | ON_CORE_CLOCK)
#define PERIOD 64000U
#define REGIONS 200

/* At most 2% may be wrong with no flag. About 1% of late ticks look prompt, so a sample of 200
 * would pass that bound by chance in one sweep of twenty. */
#define MANY_REGIONS 1000
#define SYSTICK_ONLY MODEL_DWT_DEAD

static uint32_t lot;

static uint32_t below(uint32_t limit)
{
    lot ^= lot << 13;
    lot ^= lot >> 17;
    lot ^= lot << 5;
    return lot % limit;
}

/* ---- Tick handlers ---- */

static void polls_once(void)
{
    cyclet_poll();
}

static void never_polls(void)
{
}

static void polls_after_long_work(void)
{
    model_elapse(3000);
    cyclet_poll();
}

static void polls_from_two_places(void)
{
    cyclet_poll();
    model_elapse(below(900));
    if (below(3))
        cyclet_poll();
}

static void polls_in_a_loop(void)
{
    for (volatile uint32_t turns = 2 + below(3); turns; turns--)
        cyclet_poll();
}

static uint64_t in_marked_ticks;

static void is_marked(void)
{
    in_marked_ticks -= model_total(MODEL_CYCLES);
    CYCLET_ISR_BEGIN("tick");
    cyclet_poll();
    CYCLET_ISR_END("tick");
    in_marked_ticks += model_total(MODEL_CYCLES);
}

/* ---- Work inside a region ---- */

static void run(void)
{
    model_elapse(below(12 * PERIOD));
}

static void run_with_short_critical_sections(void)
{
    for (uint32_t sections = below(12); sections; sections--) {
        model_elapse(1000);
        model_elapse(SYST_CVR > 400 ? SYST_CVR - 400 : 400);
        MASK();
        model_elapse(200 + below(550));
        UNMASK();
    }
}

static void erase_flash(void)
{
    MASK();
    run();
    UNMASK();
}

static void run_in_a_handler_above_the_tick(void)
{
    model_interrupt_after(1, run);
    NOPS(8);
}

static void suspend_the_tick(void)
{
    SYST_CSR = TICKING & ~INTERRUPTING;
    run();
    SYST_CSR = TICKING;
}

/* HAL_SuspendTick and HAL_ResumeTick read CTRL, and so take COUNTFLAG with them. */
static void suspend_the_tick_as_a_hal_does(void)
{
    SYST_CSR &= ~INTERRUPTING;
    run();
    SYST_CSR |= INTERRUPTING;
}

static void restart_tick(uint32_t period)
{
    SYST_CSR = 0;
    SYST_RVR = period - 1;
    SYST_CVR = 0;
    SYST_CSR = TICKING;
}

/* Interrupts are masked, and the board's own timer may wake the core too. */
static void sleep_until_the_tick(void)
{
    SLEEP();
    while (!(SCB_ICSR & PENDSTSET))
        model_elapse(SYST_CVR);
}

/* The tick's handler runs before the old period is back, as under FreeRTOS. */
static void idle_without_ticks(void)
{
    MASK();
    restart_tick(2 * PERIOD + below(50 * PERIOD));
    sleep_until_the_tick();
    UNMASK();
    restart_tick(PERIOD);
}

static void idle_without_ticks_and_leave_no_trace(void)
{
    MASK();
    restart_tick(2 * PERIOD + below(50 * PERIOD));
    sleep_until_the_tick();
    restart_tick(PERIOD);
    UNMASK();
}

static volatile bool woken;

static void wakes_and_polls(void)
{
    woken = true;
    cyclet_poll();
}

static void idle_without_ticks_until_a_handler_polls(void)
{
    woken = false;
    restart_tick(50 * PERIOD);
    model_interrupt_every(10000 + below(40 * PERIOD), wakes_and_polls);
    while (!woken)
        SLEEP();
    model_interrupt_every(0, never_polls);
    restart_tick(PERIOD);
}

/* The old period runs out first, as VAL is not written. */
static void lengthen_the_tick_for_a_while(void)
{
    SYST_RVR = 2 * PERIOD + below(PERIOD);
    model_elapse(below(PERIOD));
    cyclet_poll();
    model_elapse(PERIOD + below(12 * PERIOD));
    restart_tick(PERIOD);
}

static void delay_by_zeroing_the_counter(void)
{
    model_elapse(below(PERIOD));
    DWT_CYCCNT = 0;
    model_elapse(below(PERIOD));
}

static void run_past_a_wrap(void)
{
    /* The model would take long over so many ticks. */
    SYST_CSR = TICKING & ~INTERRUPTING;
    model_elapse((UINT64_C(1) << 32) + below(UINT32_MAX));
    SYST_CSR = TICKING;
}

static void sleep_for_ticks(void)
{
    for (uint32_t ticks = 1 + below(10); ticks; ticks--)
        SLEEP();
}

static void sleep_until_another_interrupt(void)
{
    model_interrupt_every(10000 + below(PERIOD), never_polls);
    SLEEP();
    model_interrupt_every(0, never_polls);
}

/* ---- The sweep ---- */

struct outcome {
    unsigned wrong_unflagged, flagged;
};

static bool starts_each_time, judges_time;
static uint32_t control = TICKING;

static void boot(uint32_t quirks, model_handler tick)
{
    cyclet_stop();
    model_variant(MODEL_M7, 0, quirks);
    model_polling = 0;
    model_vector(MODEL_SYSTICK, tick);
    set_systick(PERIOD - 1, control);
    start("cycles");
}

static uint64_t cycles_outside_marked_ticks(void)
{
    MASK();
    uint64_t cycles = model_total(MODEL_CYCLES) - in_marked_ticks;
    UNMASK();
    return cycles;
}

/* A right count lies between the true ones outside and inside the marks, less the ticks' polls. */
static struct outcome sweep(unsigned regions, uint32_t quirks, model_handler tick,
                            void (*work)(void))
{
    struct outcome outcome = {0, 0};

    lot = 12345;
    for (unsigned region = 0; region < regions; region++) {
        if (!region || starts_each_time)
            boot(quirks, tick);
        model_elapse(below(2 * PERIOD));
        CHECK_EQUAL(cyclet_reset(NULL), 0);

        uint64_t outside = cycles_outside_marked_ticks();
        CYCLET_BEGIN("r");
        uint64_t inside = cycles_outside_marked_ticks();
        work();
        inside = cycles_outside_marked_ticks() - inside;
        CYCLET_END("r");
        outside = cycles_outside_marked_ticks() - outside;

        struct cyclet_stats stats = check_get("r", "cycles");
        if (judges_time) {
            struct cyclet_metric time;

            CHECK_EQUAL(cyclet_get_metric("r", "time", &time), 0);
            stats.total = time.numerator * 64 / 1000; /* as cycles, at 64 MHz */
            stats.flags = time.flags;
        }
        outcome.flagged += stats.flags != 0;
        outcome.wrong_unflagged +=
            !stats.flags && (stats.total > outside || stats.total + 2000 + inside / 50 < inside);
    }
    return outcome;
}

#define CHECK_RIGHT(quirks, tick, work) \
    do { \
        struct outcome outcome_ = sweep(REGIONS, quirks, tick, work); \
        CHECK_EQUAL(outcome_.wrong_unflagged, 0); \
        CHECK_EQUAL(outcome_.flagged, 0); \
    } while (0)

#define CHECK_FEW_WRONG(quirks, tick, work) \
    CHECK_WITHIN(sweep(MANY_REGIONS, quirks, tick, work).wrong_unflagged, 0, MANY_REGIONS / 50)

/* Both in one long run, and with nothing learnt from earlier regions. */
#define CHECK_RIGHT_OR_FLAGGED(quirks, tick, work) \
    do { \
        starts_each_time = true; \
        CHECK_FEW_WRONG(quirks, tick, work); \
        starts_each_time = false; \
        CHECK_FEW_WRONG(quirks, tick, work); \
    } while (0)

static void the_documented_wiring_is_right_and_never_flagged(void)
{
    for (uint32_t quirks = 0; quirks <= SYSTICK_ONLY; quirks += SYSTICK_ONLY) {
        CHECK_RIGHT(quirks, polls_once, run);
        CHECK_RIGHT(quirks, is_marked, run);
        CHECK_RIGHT(quirks, polls_after_long_work, run);
        CHECK_RIGHT(quirks, polls_once, run_with_short_critical_sections);
        CHECK_RIGHT(quirks, polls_once, sleep_for_ticks);
    }
}

static void any_number_of_polls_in_a_tick_is_harmless(void)
{
    for (uint32_t quirks = 0; quirks <= SYSTICK_ONLY; quirks += SYSTICK_ONLY) {
        CHECK_RIGHT(quirks, polls_from_two_places, run);
        CHECK_RIGHT(quirks, polls_in_a_loop, run);
    }
}

static void what_befalls_systick_does_not_harm_the_dwt(void)
{
    CHECK_RIGHT(0, never_polls, run);
    CHECK_RIGHT(0, polls_once, erase_flash);
    CHECK_RIGHT(0, polls_once, suspend_the_tick);
    CHECK_RIGHT(0, polls_once, idle_without_ticks);
    CHECK_RIGHT(0, polls_once, idle_without_ticks_until_a_handler_polls);
    CHECK_RIGHT(0, polls_once, lengthen_the_tick_for_a_while);
}

static void a_tick_that_does_not_poll_is_flagged(void)
{
    CHECK_RIGHT_OR_FLAGGED(SYSTICK_ONLY, never_polls, run);
    control = TICKING & ~INTERRUPTING;
    CHECK_RIGHT_OR_FLAGGED(SYSTICK_ONLY, polls_once, run);
    control = TICKING;
}

static void a_tick_that_is_held_off_is_flagged(void)
{
    CHECK_RIGHT_OR_FLAGGED(SYSTICK_ONLY, polls_once, erase_flash);
    CHECK_RIGHT_OR_FLAGGED(SYSTICK_ONLY, is_marked, erase_flash);
    CHECK_RIGHT_OR_FLAGGED(SYSTICK_ONLY, polls_once, run_in_a_handler_above_the_tick);
}

static void tickless_idle_is_flagged(void)
{
    CHECK_RIGHT_OR_FLAGGED(SYSTICK_ONLY, polls_once, idle_without_ticks);
}

/* These two leave no sign but COUNTFLAG, except that VAL may rise while the tick is suspended. */
static void a_suspended_tick_is_found_out(void)
{
#if CYCLET_SYSTICK_COUNTFLAG
    CHECK_RIGHT_OR_FLAGGED(SYSTICK_ONLY, polls_once, suspend_the_tick);
    CHECK_RIGHT_OR_FLAGGED(SYSTICK_ONLY, polls_once, idle_without_ticks_and_leave_no_trace);
#else
    CHECK_FEW_WRONG(SYSTICK_ONLY, polls_once, suspend_the_tick);
#endif
}

static void run_for_long_periods(void)
{
    model_elapse(below(UINT32_C(6) << 24));
}

static void a_systick_that_cyclet_started_and_nobody_polls_is_flagged(void)
{
    control = 0;
    CHECK_RIGHT_OR_FLAGGED(SYSTICK_ONLY, never_polls, run_for_long_periods);
    control = TICKING;
}

static void systick_shows_what_befalls_the_dwt(void)
{
    CHECK_RIGHT_OR_FLAGGED(0, polls_once, delay_by_zeroing_the_counter);
    CHECK_RIGHT_OR_FLAGGED(0, never_polls, run_past_a_wrap);
    CHECK_RIGHT_OR_FLAGGED(MODEL_SLEEP_STOPS_CYCLES, polls_once, sleep_for_ticks);
    CHECK_RIGHT_OR_FLAGGED(MODEL_SLEEP_STOPS_CYCLES, is_marked, sleep_for_ticks);
    CHECK_RIGHT_OR_FLAGGED(MODEL_SLEEP_STOPS_CYCLES, polls_once, sleep_until_another_interrupt);
}

static void systick_shows_tickless_sleep_that_stops_the_dwt(void)
{
    const uint32_t quirks = MODEL_SLEEP_STOPS_CYCLES;

    CHECK_RIGHT_OR_FLAGGED(quirks, polls_once, idle_without_ticks);
    CHECK_RIGHT_OR_FLAGGED(quirks, polls_once, idle_without_ticks_until_a_handler_polls);
    CHECK_RIGHT_OR_FLAGGED(quirks, polls_once, idle_without_ticks_and_leave_no_trace);
}

static void set_the_tick_up_again(void)
{
    model_elapse(below(2 * PERIOD));
    restart_tick(PERIOD);
    model_elapse(below(2 * PERIOD));
}

static void a_tick_that_is_set_up_again_spoils_no_figure_beside_a_dwt(void)
{
    CHECK_RIGHT_OR_FLAGGED(0, polls_once, set_the_tick_up_again);
}

static void a_first_call_that_sleeps_between_two_ticks_is_the_one_flagged(void)
{
    boot(MODEL_SLEEP_STOPS_CYCLES, polls_once);
    model_elapse(SYST_CVR + 1000);
    model_interrupt_every(PERIOD / 2, never_polls);
    CYCLET_BEGIN("asleep");
    SLEEP();
    CYCLET_END("asleep");
    model_interrupt_every(0, never_polls);
    CYCLET_BEGIN("awake");
    model_elapse(PERIOD);
    CYCLET_END("awake");
    CHECK_EQUAL(check_get("asleep", "cycles").flags, CYCLET_FLAG_STOPPED);
    CHECK_TOTAL("awake", "cycles", PERIOD, PERIOD + 1000, 0);
}

static void only_the_region_that_slept_is_flagged(void)
{
    boot(MODEL_SLEEP_STOPS_CYCLES, polls_once);
    for (unsigned turn = 0; turn < 20; turn++) {
        CYCLET_BEGIN("asleep");
        SLEEP();
        CYCLET_END("asleep");
        CYCLET_BEGIN("awake");
        model_elapse(100000);
        CYCLET_END("awake");
    }
    CHECK_EQUAL(check_get("asleep", "cycles").flags, CYCLET_FLAG_STOPPED);
    CHECK_TOTAL("awake", "cycles", 20 * 100000, 20 * 101000, 0);
}

static char sleeper, bystander;
static volatile bool switched;

static void switches_to_the_bystander(void)
{
    cyclet_task_switch(&bystander, "bystander");
    switched = true;
}

static void a_switch_at_any_point_of_the_next_mark_leaves_the_flag_with_the_task_that_slept(void)
{
    for (uint32_t delay = 1; delay < 600; delay += 3) {
        boot(MODEL_SLEEP_STOPS_CYCLES, never_polls);
        set_systick(0xffffff, TICKING);
        start("cycles");
        switches_to_the_bystander();
        CYCLET_BEGIN("awake");
        cyclet_task_switch(&sleeper, "sleeper");
        CYCLET_BEGIN("asleep");
        model_interrupt_every(1000000, never_polls);
        SLEEP();
        model_interrupt_every(0, never_polls);
        model_elapse(5000000); /* so the clocks are due to be compared */

        switched = false;
        model_interrupt_after(delay, switches_to_the_bystander);
        CYCLET_BEGIN("next");
        while (!switched)
            NOPS(8);
        model_elapse(1000000);
        CYCLET_END("awake");
        cyclet_task_switch(&sleeper, "sleeper");
        CYCLET_END("next");
        CYCLET_END("asleep");
        CHECK_EQUAL(check_get("asleep", "cycles").flags, CYCLET_FLAG_STOPPED);
        CHECK_EQUAL(check_get("awake", "cycles").flags, 0);
    }
}

static void a_zeroed_counter_is_flagged_with_no_witness(void)
{
    control = 0;
    boot(0, never_polls);
    control = TICKING;
    model_elapse(1000000);
    CYCLET_BEGIN("r");
    DWT_CYCCNT = 0;
    CYCLET_END("r");
    CHECK_EQUAL(check_get("r", "cycles").flags, CYCLET_FLAG_STOPPED);
}

static void figures_stand_once_the_tick_has_polled(void)
{
    MASK();
    control = 0;
    boot(SYSTICK_ONLY, polls_once);
    control = TICKING;
    set_systick(PERIOD - 1, TICKING); /* as a scheduler does after the start */
    UNMASK();
    CYCLET_BEGIN("r");
    CYCLET_END("r");
    CHECK_EQUAL(check_get("r", "cycles").flags, CYCLET_SYSTICK_COUNTFLAG ? 0 : CYCLET_FLAG_WRAPPED);
    model_elapse(PERIOD);
    CHECK_EQUAL(check_get("r", "cycles").flags, 0);
}

/* Each tick is held off for a time that is short beside its period. */
static void ticks_that_jitter_are_each_counted(void)
{
    const uint32_t period = 480000;

    for (uint32_t random = 0; random < 2; random++) {
        boot(SYSTICK_ONLY, polls_once);
        set_systick(period - 1, TICKING);
        start("cycles");

        uint64_t truth = model_total(MODEL_CYCLES);
        CYCLET_BEGIN("r");
        for (uint32_t tick = 0; tick < 200; tick++) {
            MASK();
            model_elapse(SYST_CVR + (random ? below(3000) : tick % 2 * 1000));
            UNMASK();
        }
        CYCLET_END("r");
        truth = model_total(MODEL_CYCLES) - truth;
        CHECK_TOTAL("r", "cycles", truth - period / 2, truth, 0);
    }
}

static void polls_and_switches(void)
{
    static char tasks[2];
    static unsigned turn;

    cyclet_poll();
    cyclet_task_switch(&tasks[++turn % 2], "task");
}

static int note_flags(void *flags, const struct cyclet_load *load)
{
    *(uint32_t *)flags |= load->flags;
    return 0;
}

/* The period that only the poll shows would go to the next task. */
static void a_switch_in_a_tick_that_is_later_than_the_last_is_flagged(void)
{
    uint32_t before = 0, after = 0;

    boot(SYSTICK_ONLY, polls_once);
    set_systick(479999, TICKING);
    start("cycles");
    model_vector(MODEL_SYSTICK, polls_and_switches);
    model_elapse(UINT64_C(4) * 480000);
    CHECK_EQUAL(cyclet_walk_load(NULL, CYCLET_SINCE_START, note_flags, &before), 0);
    SLEEP();
    MASK();
    model_elapse(SYST_CVR + 3000);
    UNMASK();
    CHECK_EQUAL(cyclet_walk_load(NULL, CYCLET_SINCE_START, note_flags, &after), 0);
    CHECK_EQUAL(before, 0);
    CHECK_EQUAL(after, CYCLET_SYSTICK_COUNTFLAG ? 0 : CYCLET_FLAG_WRAPPED);
}

static void a_tick_that_begins_to_poll_later_leaves_earlier_figures_flagged(void)
{
    boot(SYSTICK_ONLY, never_polls);
    CYCLET_BEGIN("early");
    model_elapse(UINT64_C(10) * PERIOD);
    CYCLET_END("early");
    model_vector(MODEL_SYSTICK, polls_once);
    model_elapse(UINT64_C(2) * PERIOD);
    CYCLET_BEGIN("later");
    model_elapse(UINT64_C(10) * PERIOD);
    CYCLET_END("later");
    CHECK_EQUAL(check_get("early", "cycles").flags, CYCLET_FLAG_WRAPPED);
    CHECK_TOTAL("later", "cycles", 10 * PERIOD, 10 * PERIOD + 2000, 0);
}

/* ---- With a timer of the user's ---- */

#define CORE_HZ 64000000U

static uint32_t full_rate_timer(void)
{
    return (uint32_t)model_total(MODEL_CYCLES);
}

static uint32_t megahertz_timer(void)
{
    return (uint32_t)(model_total(MODEL_CYCLES) >> 6);
}

static void check_hard_set_ups(bool laps_matter)
{
    CHECK_RIGHT(SYSTICK_ONLY, polls_once, run);
    CHECK_RIGHT(SYSTICK_ONLY, never_polls, run);
    CHECK_RIGHT(SYSTICK_ONLY, is_marked, erase_flash);
    CHECK_RIGHT(SYSTICK_ONLY, polls_once, run_in_a_handler_above_the_tick);
    CHECK_RIGHT(SYSTICK_ONLY, polls_once, suspend_the_tick);
    CHECK_RIGHT(SYSTICK_ONLY, polls_once, set_the_tick_up_again);
    CHECK_RIGHT(SYSTICK_ONLY, polls_once, idle_without_ticks);
    CHECK_RIGHT(SYSTICK_ONLY, never_polls, idle_without_ticks_and_leave_no_trace);
    CHECK_RIGHT(0, polls_once, delay_by_zeroing_the_counter);
    CHECK_RIGHT(MODEL_SLEEP_STOPS_CYCLES, polls_once, sleep_for_ticks);
    CHECK_RIGHT(MODEL_SLEEP_STOPS_CYCLES, polls_once, idle_without_ticks);
    CHECK_RIGHT(MODEL_SLEEP_STOPS_CYCLES, polls_once, sleep_until_another_interrupt);
    if (laps_matter)
        CHECK_FEW_WRONG(0, never_polls, run_past_a_wrap);
    else
        CHECK_RIGHT(0, never_polls, run_past_a_wrap);
    control = 0;
    CHECK_RIGHT(SYSTICK_ONLY, never_polls, run_for_long_periods);
    control = TICKING;
}

static void a_timer_on_the_cores_clock_makes_cycles_right(void)
{
    CHECK_EQUAL(cyclet_use_timer(full_rate_timer, 32, CORE_HZ), 0);
    check_hard_set_ups(true);
    CHECK(source_is("timer"));
    CHECK_EQUAL(SYST_CSR & RUNNING, 0);
}

static void a_slower_timer_makes_time_right(void)
{
    CHECK_EQUAL(cyclet_use_timer(megahertz_timer, 32, CORE_HZ / 64), 0);
    judges_time = true;
    check_hard_set_ups(false);
    judges_time = false;
}

/* These leave no sign on SysTick alone. */
static void a_slower_timer_shows_what_systick_has_lost(void)
{
    CHECK_EQUAL(cyclet_use_timer(megahertz_timer, 32, CORE_HZ / 64), 0);
    CHECK_RIGHT_OR_FLAGGED(SYSTICK_ONLY, polls_once, suspend_the_tick_as_a_hal_does);
    CHECK_RIGHT_OR_FLAGGED(SYSTICK_ONLY, polls_once, idle_without_ticks_and_leave_no_trace);
    CHECK_RIGHT(SYSTICK_ONLY, polls_once, run);
    CHECK_RIGHT(SYSTICK_ONLY, is_marked, run);
    CHECK_RIGHT(SYSTICK_ONLY, polls_once, run_with_short_critical_sections);
}

static void a_narrow_timer_is_right_when_polled_and_else_flagged(void)
{
    CHECK_EQUAL(cyclet_use_timer(full_rate_timer, 17, CORE_HZ), 0);
    for (uint32_t quirks = 0; quirks <= SYSTICK_ONLY; quirks += SYSTICK_ONLY) {
        CHECK_RIGHT(quirks, polls_once, run);
        CHECK_FEW_WRONG(quirks, never_polls, run);
    }
    CHECK_EQUAL(cyclet_use_timer(megahertz_timer, 11, CORE_HZ / 64), 0);
    judges_time = true;
    CHECK_RIGHT(0, polls_once, run);
    CHECK_EQUAL(sweep(REGIONS, 0, never_polls, run).wrong_unflagged, 0);
    judges_time = false;
}

int main(void)
{
    RUN(the_documented_wiring_is_right_and_never_flagged);
    RUN(any_number_of_polls_in_a_tick_is_harmless);
    RUN(what_befalls_systick_does_not_harm_the_dwt);
    RUN(a_tick_that_does_not_poll_is_flagged);
    RUN(a_tick_that_is_held_off_is_flagged);
    RUN(tickless_idle_is_flagged);
    RUN(a_suspended_tick_is_found_out);
    RUN(a_systick_that_cyclet_started_and_nobody_polls_is_flagged);
    RUN(systick_shows_what_befalls_the_dwt);
    RUN(systick_shows_tickless_sleep_that_stops_the_dwt);
    RUN(a_tick_that_is_set_up_again_spoils_no_figure_beside_a_dwt);
    RUN(a_first_call_that_sleeps_between_two_ticks_is_the_one_flagged);
    RUN(only_the_region_that_slept_is_flagged);
    RUN(a_switch_at_any_point_of_the_next_mark_leaves_the_flag_with_the_task_that_slept);
    RUN(a_zeroed_counter_is_flagged_with_no_witness);
    RUN(figures_stand_once_the_tick_has_polled);
    RUN(ticks_that_jitter_are_each_counted);
    RUN(a_switch_in_a_tick_that_is_later_than_the_last_is_flagged);
    RUN(a_tick_that_begins_to_poll_later_leaves_earlier_figures_flagged);
    RUN(a_timer_on_the_cores_clock_makes_cycles_right);
    RUN(a_slower_timer_makes_time_right);
    RUN(a_slower_timer_shows_what_systick_has_lost);
    RUN(a_narrow_timer_is_right_when_polled_and_else_flagged);
    return check_status();
}
