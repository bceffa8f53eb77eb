/* Wraps of the 74K's counters and of Count, with the board's polling off. */
/* board: model-74k */
#include <model.h>

#include "support.h"

static struct cyclet_stats elapse(const char *events, uint64_t cycles)
{
    start(events);
    CYCLET_BEGIN("long");
    model_elapse(cycles);
    CYCLET_END("long");
    return check_get("long", "cycles");
}

static void check_whole(const char *events, uint64_t cycles)
{
    struct cyclet_stats stats = elapse(events, cycles);

    CHECK_WITHIN(stats.total, cycles, cycles + 20000); /* the timer's handler is in it */
    CHECK_EQUAL(stats.flags, 0);
}

#if CYCLET_MIPS_INTERRUPT

static void on_overflow(void)
{
    cyclet_poll();
}

static void with_the_overflow_interrupt_no_tick_is_needed(void)
{
    model_vector(MODEL_OVERFLOW, on_overflow);
    SET_STATUS(CP0_READ("$12") | 1U << (8 + (CP0_READ("$12, 1") >> 26 & 7)));
    check_whole("cycles,instructions", 20000000000);
    CHECK_EQUAL(check_get("long", "instructions").flags, 0);

    start("DSP_INSNS");
    CYCLET_BEGIN("events");
    model_add(MODEL_UNMODELLED, 20000000000);
    CYCLET_END("events");
    CHECK_EQUAL(check_get("events", "DSP_INSNS").total, 20000000000);
}

static uint32_t flags_of_a_masked_wrap(const char *events)
{
    uint32_t status = CP0_READ("$12");

    start(events);
    SET_STATUS(status & ~1U);
    CYCLET_BEGIN("masked");
    model_elapse(3000000000);
    model_add(MODEL_UNMODELLED, 5000000000);
    CYCLET_END("masked");
    SET_STATUS(status);
    return check_get("masked", "DSP_INSNS").flags;
}

static void a_cycle_counter_whose_interrupt_is_held_off_flags_the_counters_beside_it(void)
{
    CHECK_EQUAL(flags_of_a_masked_wrap("cycles,DSP_INSNS"), CYCLET_FLAG_WRAPPED);
    CHECK_EQUAL(check_get("masked", "cycles").flags, 0);
}

static void so_does_a_timer_that_is_held_off(void)
{
    CHECK_EQUAL(flags_of_a_masked_wrap("DSP_INSNS"), CYCLET_FLAG_WRAPPED);
}

#else

static void from_16_below_the_top_to_16_is_32(void)
{
    start("DSP_INSNS");
    model_set_counter(0, 0xfffffff0);
    CYCLET_BEGIN("wrap");
    model_add(MODEL_UNMODELLED, 32);
    CYCLET_END("wrap");
    CHECK_EQUAL(model_get_counter(0), 16);
    CHECK_EQUAL(check_get("wrap", "DSP_INSNS").total, 32);
    CHECK_EQUAL(check_get("wrap", "DSP_INSNS").flags, 0);
}

/* As a delay would. Each call counts more than the last, so the count often ends above its begin.
 */
static void a_counter_that_other_code_zeroes_is_flagged_each_time(void)
{
    start("DSP_INSNS");
    for (uint32_t call = 1; call <= 5; call++) {
        CYCLET_BEGIN("zeroed");
        model_add(MODEL_UNMODELLED, 7);
        model_set_counter(0, 0);
        model_add(MODEL_UNMODELLED, UINT64_C(10) * call);
        CYCLET_END("zeroed");
        CHECK_EQUAL(check_get("zeroed", "DSP_INSNS").flags, CYCLET_FLAG_STOPPED);
        CHECK_EQUAL(cyclet_reset(NULL), 0);
    }
}

/* The second reads like a wrap after 65,536 events. */
static void a_count_that_there_was_no_time_for_is_flagged(void)
{
    static const uint32_t jumps[][2] = {{0x50000000, 0x50100000}, {0xffff0000, 0}};

    for (unsigned i = 0; i < 2; i++) {
        start("DSP_INSNS");
        model_set_counter(0, jumps[i][0]);
        CYCLET_BEGIN("written");
        model_set_counter(0, jumps[i][1]);
        CYCLET_END("written");
        CHECK_EQUAL(check_get("written", "DSP_INSNS").flags, CYCLET_FLAG_STOPPED);
    }
}

/* Some kernels zero it in every tick. Count is the source by now. */
static void a_count_register_that_is_set_back_is_flagged(void)
{
    start("cycles");
    model_freeze(MODEL_TIMER_CLOCK);
    model_set_counter(MODEL_TIMER, 50000);
    CYCLET_BEGIN("back");
    model_set_counter(MODEL_TIMER, 100);
    CYCLET_END("back");
    model_freeze(0);
    CHECK_EQUAL(check_get("back", "cycles").flags, CYCLET_FLAG_STOPPED);
}

static void count_gives_away_a_wrap_that_no_poll_saw(void)
{
    check_whole("cycles,instructions", 2000000000);
    CHECK_EQUAL(check_get("long", "instructions").flags, 0);
    check_whole("cycles,instructions", 4294000000);
    CHECK_EQUAL(check_get("long", "instructions").flags, CYCLET_FLAG_WRAPPED); /* two a cycle */
    CHECK_EQUAL(elapse("cycles", 5000000000).flags, CYCLET_FLAG_WRAPPED);
    CHECK_EQUAL(elapse("cycles", UINT64_C(1) << 32).flags, CYCLET_FLAG_WRAPPED);
}

static uint32_t flags_when_polled_every(uint64_t cycles)
{
    start("cycles,instructions,KILLED_FETCH_SLOTS");
    CYCLET_BEGIN("long");
    for (unsigned polls = 0; polls < 10; polls++) {
        model_elapse(cycles);
        cyclet_poll();
    }
    CYCLET_END("long");
    return check_get("long", "instructions").flags | check_get("long", "KILLED_FETCH_SLOTS").flags;
}

/* Four fetch slots can be killed in a cycle, and 2^32 of them in 2^30. */
static void a_poll_that_is_due_every_2_to_the_29_cycles_may_be_nearly_as_much_late(void)
{
    CHECK_EQUAL(flags_when_polled_every((1U << 30) - 10000), 0);
    CHECK_EQUAL(flags_when_polled_every((1U << 30) + 10000), CYCLET_FLAG_WRAPPED);
}

static void five_hundred_steps_of_count_are_1000_cycles_also_across_its_wrap(void)
{
    cyclet_stop();
    model_variant(MODEL_74K, 0, 0);
    start("cycles");
    CHECK(strcmp(info().source, "Count") == 0);
    CHECK_EQUAL(cyclet_set_overhead("cycles", 0), 0);
    CYCLET_BEGIN("steps");
    CYCLET_END("steps");
    CHECK_EQUAL(cyclet_reset(NULL), 0);

    model_freeze(MODEL_TIMER_CLOCK);
    model_set_counter(MODEL_TIMER, 0xffffff00);
    CYCLET_BEGIN("steps");
    model_set_counter(MODEL_TIMER, 500 - 0x100);
    CYCLET_END("steps");
    model_freeze(0);
    CHECK_EQUAL(check_get("steps", "cycles").total, 1000);
    check_whole("cycles", 8000000000);
}

#endif

static void with_interrupts_masked_the_pending_timer_gives_away_a_lap_of_count(void)
{
    uint32_t status = CP0_READ("$12");

    SET_STATUS(status & ~1U);
    check_whole("cycles", 1000000000);
    SET_STATUS(status);
    SET_STATUS(status & ~1U);
    CHECK_EQUAL(elapse("cycles", (UINT64_C(1) << 33) + 1000).flags, CYCLET_FLAG_WRAPPED);
    cyclet_stop();
    SET_STATUS(status);
}

int main(void)
{
    model_polling = 0;
#if CYCLET_MIPS_INTERRUPT
    RUN(with_the_overflow_interrupt_no_tick_is_needed);
    RUN(a_cycle_counter_whose_interrupt_is_held_off_flags_the_counters_beside_it);
    RUN(so_does_a_timer_that_is_held_off);
#else
    RUN(from_16_below_the_top_to_16_is_32);
    RUN(a_counter_that_other_code_zeroes_is_flagged_each_time);
    RUN(a_count_that_there_was_no_time_for_is_flagged);
    RUN(count_gives_away_a_wrap_that_no_poll_saw);
    RUN(with_interrupts_masked_the_pending_timer_gives_away_a_lap_of_count);
    RUN(a_poll_that_is_due_every_2_to_the_29_cycles_may_be_nearly_as_much_late);
    RUN(five_hundred_steps_of_count_are_1000_cycles_also_across_its_wrap);
    RUN(a_count_register_that_is_set_back_is_flagged);
#endif
    /* Now with Count as the source, or with the overflow interrupt held off. */
    RUN(with_interrupts_masked_the_pending_timer_gives_away_a_lap_of_count);
    return check_status();
}
