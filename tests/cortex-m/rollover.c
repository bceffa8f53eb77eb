/* SysTick to the tick, on a model whose timer can be set and whose DWT is dead. */
/* board: model-m7 */
#include <model.h>

#include "support.h"

#define TICKING (RUNNING | INTERRUPTING | ON_CORE_CLOCK)
#define SYSTICK 0

static volatile uint32_t ticks;
/* A second user of the port, to read the count outside any region. */
static struct cyclet_port port;
static bool second_user_polls;

static void tick(void)
{
    ticks++;
    cyclet_poll();
    if (second_user_polls) {
        cyclet_port_poll(&port, false);
        (void)cyclet_port_witness_poll(&port, &port);
    }
}

static void prepare(uint32_t quirks, uint32_t reload, uint32_t control)
{
    model_variant(MODEL_M7, 0, MODEL_DWT_DEAD | quirks);
    second_user_polls = false;
    model_vector(MODEL_SYSTICK, tick);
    set_systick(reload, control);
}

static uint64_t count(void)
{
    uintptr_t key = cyclet_port_lock();
    uint64_t value = cyclet_port_read(&port, SYSTICK);

    cyclet_port_unlock(key);
    return value;
}

/* Leaves region "r" warm and empty, with nothing taken off it. */
static void start_raw(void)
{
    struct cyclet_unit unit;

    start("cycles");
    memset(&unit, 0, sizeof unit);
    memset(&port, 0, sizeof port);
    cyclet_port_open(&port, &unit);
    CHECK_EQUAL(cyclet_set_overhead("cycles", 0), 0);
    CYCLET_BEGIN("r");
    CYCLET_END("r");
    CHECK_EQUAL(cyclet_reset(NULL), 0);
}

static void from_10_to_990_with_the_tick_pending_is_20_before_and_after_the_handler(void)
{
    prepare(0, 999, TICKING);
    start_raw();
    model_freeze(MODEL_TIMER_CLOCK);
    model_set_counter(MODEL_TIMER, 10);
    second_user_polls = true;

    uint64_t first = count();
    uint32_t before = ticks;
    MASK();
    CYCLET_BEGIN("r");
    model_set_counter(MODEL_TIMER, 990);
    SCB_ICSR = PENDSTSET;
    CYCLET_END("r");
    CHECK_TOTAL("r", "cycles", 20, 20, 0);
    CHECK_EQUAL(count() - first, 20);
    UNMASK();
    CHECK_EQUAL(ticks - before, 1);
    CHECK_EQUAL(count() - first, 20);
    model_freeze(0);
}

APART static void masked_region_from(uint32_t value)
{
    MASK();
    model_set_counter(MODEL_TIMER, value);
    CYCLET_BEGIN("outer");
    NOPS(20);
    CYCLET_BEGIN("inner");
    NOPS(30);
    CYCLET_END("inner");
    CYCLET_END("outer");
    UNMASK();
    model_elapse(value);
}

static void a_roll_over_between_any_two_reads_leaves_a_region_exact(void)
{
    prepare(0, 9999, TICKING);
    start("cycles");
    for (int warm = 0; warm < 3; warm++)
        masked_region_from(1200);
    CHECK_EQUAL(cyclet_reset(NULL), 0);

    uint32_t before = ticks;
    for (uint32_t value = 1200; value; value--) {
        masked_region_from(value);
    }
    struct cyclet_stats inner = check_get("inner", "cycles");
    struct cyclet_stats outer = check_get("outer", "cycles");
    CHECK_WITHIN(ticks - before, 1100, 1200);
    CHECK_EQUAL(inner.min, 30);
    CHECK_EQUAL(inner.max, 30);
    CHECK_EQUAL(outer.min, 50);
    CHECK_EQUAL(outer.max, 50);
    CHECK_EQUAL(inner.flags | outer.flags, 0);
}

static void time_never_goes_back_and_never_gains_a_period(void)
{
    prepare(0, 4999, TICKING);
    start_raw();
    second_user_polls = true;

    uint64_t first = count(), last = first, widest = 0;
    uint64_t truth = model_total(MODEL_CYCLES);
    for (uint32_t i = 0; i < 5000; i++) {
        uint64_t now = count();
        uint64_t step = (now - last) & 0xffffff;

        widest = step > widest ? step : widest;
        last = now;
        model_elapse(i % 97);
    }
    truth = model_total(MODEL_CYCLES) - truth;
    CHECK_WITHIN(widest, 1, 2500);
    CHECK_WITHIN((last - first) & 0xffffff, truth - 2000, truth + 2000);
}

static void from_16_below_the_top_of_24_bits_to_16_is_32(void)
{
    prepare(0, 0xffffff, TICKING);
    start_raw();
    model_freeze(MODEL_TIMER_CLOCK);
    MASK();
    model_set_counter(MODEL_TIMER, 16);
    CYCLET_BEGIN("r");
    model_set_counter(MODEL_TIMER, 0x1000000 - 16);
    SCB_ICSR = PENDSTSET;
    CYCLET_END("r");
    UNMASK();
    model_freeze(0);
    CHECK_TOTAL("r", "cycles", 32, 32, 0);
}

static void an_owners_systick_is_never_written(void)
{
    prepare(0, 999, TICKING);

    uint64_t writes = model_total(MODEL_TIMER_WRITES);
    start("cycles");
    CYCLET_BEGIN("r");
    model_elapse(5000);
    CYCLET_END("r");
    cyclet_stop();
    CHECK_EQUAL(model_total(MODEL_TIMER_WRITES), writes);
}

static void five_billion_cycles_are_right_with_a_tick_and_with_the_boards_polls(void)
{
    for (uint32_t control = 0; control <= TICKING; control += TICKING) {
        prepare(0, 0xffffff, control);
        start("cycles");
        CYCLET_BEGIN("r");
        model_elapse(5000000000);
        CYCLET_END("r");
        CHECK_TOTAL("r", "cycles", 5000000000, 5000000000 + 100000, 0);
    }
}

static void an_external_clock_is_never_called_cycles(void)
{
    prepare(MODEL_SYSTICK_EXTERNAL, 999, RUNNING | INTERRUPTING);
    CHECK_EQUAL(cyclet_start("cycles", memory, sizeof memory), CYCLET_ERR_UNAVAILABLE);
    start(NULL);
    CHECK(source_is("SysTick, external clock"));
    start("cycles,systick-ticks");
    CYCLET_BEGIN("r");
    model_elapse(80000);
    CYCLET_END("r");
    CHECK(is_unavailable("r", "cycles"));
    CHECK_TOTAL("r", "systick-ticks", 10000, 10000 + 200, 0);
}

/* On a slow clock the handler finds VAL still at 0, tick after tick. */
static void a_handler_that_runs_within_one_tick_counts_each_period_once(void)
{
    prepare(MODEL_SYSTICK_EXTERNAL, 999, RUNNING | INTERRUPTING);
    start("systick-ticks");
    while (SYST_CVR < 600 || SYST_CVR > 900)
        continue;
    model_freeze(MODEL_TIMER_CLOCK);
    model_set_counter(MODEL_TIMER, 500);
    CYCLET_BEGIN("r");
    for (int i = 0; i < 12; i++) {
        MASK();
        model_set_counter(MODEL_TIMER, 0);
        SCB_ICSR = PENDSTSET;
        UNMASK();
        if (i % 3 == 1) {
            model_set_counter(MODEL_TIMER, 900);
            cyclet_poll();
        }
    }
    model_set_counter(MODEL_TIMER, 500);
    CYCLET_END("r");
    model_freeze(0);
    /* No tick passes in the gates, whose cost is taken off all the same. */
    CHECK_TOTAL("r", "systick-ticks", 12000 - 200, 12000, 0);
}

static void a_move_to_the_external_clock_after_the_start_flags_cycles(void)
{
    prepare(0, 0xffffff, TICKING);
    start("cycles");
    set_systick(9999, RUNNING | INTERRUPTING);
    model_elapse(100);
    CYCLET_BEGIN("r");
    model_elapse(800);
    CYCLET_END("r");
    CHECK_EQUAL(check_get("r", "cycles").flags, CYCLET_FLAG_STOPPED);
}

static void with_nothing_that_moves_the_start_fails(void)
{
    prepare(0, 999, TICKING);
    model_freeze(MODEL_TIMER_CLOCK);
    CHECK_EQUAL(cyclet_start(NULL, memory, sizeof memory), CYCLET_ERR_UNAVAILABLE);
    model_freeze(0);
}

APART static void polled_region_from(uint32_t value)
{
    MASK();
    model_set_counter(MODEL_TIMER, value);
    CYCLET_BEGIN("polled");
    cyclet_poll();
    NOPS(20);
    cyclet_poll();
    cyclet_poll();
    CYCLET_END("polled");
    UNMASK();
    model_elapse(value);
}

/* The second start finds SysTick stopped, as one before an RTOS's does. */
static void a_poll_leaves_no_trace_wherever_the_roll_over_falls(void)
{
    for (int early = 0; early < 2; early++) {
        prepare(MODEL_FREE_MISSES, 9999, early ? 0 : TICKING);
        start("cycles");
        set_systick(9999, TICKING);
        for (int warm = 0; warm < 3; warm++)
            polled_region_from(600);
        CHECK_EQUAL(cyclet_reset(NULL), 0);
        for (uint32_t value = 600; value; value--)
            polled_region_from(value);

        struct cyclet_stats stats = check_get("polled", "cycles");
        CHECK_EQUAL(stats.min, 20);
        CHECK_EQUAL(stats.max, 20);
        CHECK_EQUAL(stats.flags, 0);
    }
}

static void tick_that_only_polls(void)
{
    cyclet_poll();
    ticks++;
}

/* Nothing but the tick's polls reads SysTick meanwhile, and each is taken later than the last. */
APART static void run_for_periods(uint32_t periods)
{
    CYCLET_BEGIN("periods");
    for (uint32_t i = 0; i < periods; i++) {
        MASK();
        model_elapse(SYST_CVR + 1 + i);
        UNMASK();
    }
    CYCLET_END("periods");
}

static void each_ticks_poll_adds_one_period(void)
{
    prepare(0, 99999, TICKING);
    model_vector(MODEL_SYSTICK, tick_that_only_polls);
    start("cycles");
    run_for_periods(1);
    for (uint32_t periods = 1; periods < 200; periods *= 3) {
        uint32_t before = ticks;

        run_for_periods(periods);
        CHECK_EQUAL(ticks - before, periods);
        /* It starts and ends early in a period, and each poll takes its own time off. */
        CHECK_EQUAL((check_get("periods", "cycles").last + 20000) / 100000, periods);
        CHECK(check_get("periods", "cycles").last <= periods * UINT64_C(100000));
    }
    CHECK_EQUAL(check_get("periods", "cycles").flags, 0);
}

static void a_long_region_that_ends_with_the_tick_just_pending_is_not_flagged(void)
{
    prepare(0, 9999, TICKING);
    model_vector(MODEL_SYSTICK, tick_that_only_polls);
    start("cycles");
    for (uint32_t late = 0; late < 200; late += 10) {
        CYCLET_BEGIN("r");
        model_elapse(35000);
        MASK();
        model_elapse(SYST_CVR + late);
        CYCLET_END("r");
        UNMASK();
    }
    CHECK_EQUAL(check_get("r", "cycles").flags, 0);
}

static void a_reload_that_only_a_ticks_poll_sees_is_flagged(void)
{
    prepare(0, 9999, TICKING);
    model_vector(MODEL_SYSTICK, tick_that_only_polls);
    start("cycles");
    CYCLET_BEGIN("r");
    model_elapse(35000);
    SYST_RVR = 4999;
    model_elapse(35000);
    SYST_RVR = 9999;
    model_elapse(35000);
    CYCLET_END("r");
    CHECK_EQUAL(check_get("r", "cycles").flags, CYCLET_FLAG_STOPPED);
}

static void polls_that_find_systick_standing_still_flag_the_region(void)
{
    prepare(0, 0xffffff, TICKING);
    start("cycles");
    CYCLET_BEGIN("r");
    cyclet_poll();
    model_elapse(1000);
    SYST_CSR = 0;
    cyclet_poll();
    cyclet_poll();
    SYST_CSR = TICKING;
    model_elapse(100);
    CYCLET_END("r");
    CHECK_EQUAL(check_get("r", "cycles").flags, CYCLET_FLAG_STOPPED);
}

APART static void polled_family(void)
{
    CYCLET_BEGIN("outer");
    CYCLET_BEGIN("inner");
    cyclet_poll();
    CYCLET_END("inner");
    CYCLET_BEGIN("inner");
    CYCLET_END("inner");
    cyclet_poll();
    CYCLET_END("outer");
}

static void a_poll_straight_after_a_nested_mark_leaves_no_trace(void)
{
    prepare(MODEL_FREE_MISSES, 0xffffff, TICKING);
    start("cycles");
    for (int call = 0; call < 4; call++)
        polled_family();
    CHECK_TOTAL("outer", "cycles", 0, 0, 0);
}

static void a_tick_that_is_held_off_for_whole_periods_and_a_little_is_flagged(void)
{
    prepare(0, 999, TICKING);
    model_vector(MODEL_SYSTICK, tick_that_only_polls);
    start_raw();
    MASK();
    model_freeze(MODEL_TIMER_CLOCK); /* so that the region begins at 900, however long that takes */
    model_set_counter(MODEL_TIMER, 900);
    CYCLET_BEGIN("r");
    model_freeze(0);
    model_elapse(5100);
    CYCLET_END("r");
    UNMASK();
    CHECK_EQUAL(check_get("r", "cycles").flags, CYCLET_FLAG_WRAPPED);
}

int main(void)
{
    RUN(from_10_to_990_with_the_tick_pending_is_20_before_and_after_the_handler);
    RUN(a_roll_over_between_any_two_reads_leaves_a_region_exact);
    RUN(time_never_goes_back_and_never_gains_a_period);
    RUN(from_16_below_the_top_of_24_bits_to_16_is_32);
    RUN(an_owners_systick_is_never_written);
    RUN(five_billion_cycles_are_right_with_a_tick_and_with_the_boards_polls);
    RUN(an_external_clock_is_never_called_cycles);
    RUN(a_handler_that_runs_within_one_tick_counts_each_period_once);
    RUN(a_move_to_the_external_clock_after_the_start_flags_cycles);
    RUN(with_nothing_that_moves_the_start_fails);
    RUN(a_poll_leaves_no_trace_wherever_the_roll_over_falls);
    RUN(each_ticks_poll_adds_one_period);
    RUN(a_long_region_that_ends_with_the_tick_just_pending_is_not_flagged);
    RUN(a_reload_that_only_a_ticks_poll_sees_is_flagged);
    RUN(polls_that_find_systick_standing_still_flag_the_region);
    RUN(a_poll_straight_after_a_nested_mark_leaves_no_trace);
    RUN(a_tick_that_is_held_off_for_whole_periods_and_a_little_is_flagged);
    return check_status();
}
