/* board: model-m7 */
#include <model.h>

#include "support.h"

/* What model_add and model_elapse themselves run, at most, with a cold cache. */
#define STEERING 120

static void begin_with(uint32_t quirks, const char *events)
{
    cyclet_stop();
    model_variant(MODEL_M7, 0, quirks);
    model_polling = 1;
    start(events);
}

APART static void hundred_nops(void)
{
    CYCLET_BEGIN("nops");
    NOPS(100);
    CYCLET_END("nops");
}

static void a_dwt_that_needs_trace_enable_and_an_unlock_counts(void)
{
    for (uint32_t enabled = 0; enabled < 2; enabled++) {
        model_variant(MODEL_M7, 0, 0);
        DCB_DEMCR = enabled * TRCENA; /* as a debugger leaves it, still locked */
        start("cycles,instructions");
        CHECK(source_is("DWT"));
        hundred_nops();
        hundred_nops();
        CHECK_EQUAL(check_get("nops", "cycles").last, 100);
        CHECK(is_unavailable("nops", "instructions"));
        CHECK_EQUAL(SYST_CSR & RUNNING, 0);
    }
}

static void systick_stands_in_for_a_dead_dwt_and_the_report_says_so(void)
{
    begin_with(MODEL_DWT_DEAD, "cycles,dwt-sleep");
    hundred_nops();
    hundred_nops();
    CHECK_EQUAL(check_get("nops", "cycles").last, 100);
    CHECK(is_unavailable("nops", "dwt-sleep"));
    CHECK_EQUAL(cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard("SysTick"));
}

static void a_dwt_without_8_bit_counters_still_counts_cycles(void)
{
    begin_with(MODEL_DWT_NO_8_BIT, "cycles,dwt-lsu");
    hundred_nops();
    CHECK(source_is("DWT"));
    CHECK(is_unavailable("nops", "dwt-lsu"));
}

static void stop_by_freezing(void)
{
    model_freeze(MODEL_UNIT_CLOCK);
}

static void stop_by_trace_enable(void)
{
    DCB_DEMCR &= ~TRCENA;
}

static void stop_by_control(void)
{
    DWT_CTRL &= ~1U;
}

static void a_dwt_that_a_debugger_stops_is_flagged_and_keeps_its_minimum(void)
{
    static void (*const ways[])(void) = {stop_by_freezing, stop_by_trace_enable, stop_by_control};

    for (unsigned way = 0; way < 3; way++) {
        begin_with(0, "cycles");
        hundred_nops();
        hundred_nops();
        CYCLET_BEGIN("nops");
        ways[way]();
        NOPS(100);
        CYCLET_END("nops");
        hundred_nops();
        model_freeze(0);

        struct cyclet_stats stats = check_get("nops", "cycles");
        CHECK_EQUAL(stats.flags, CYCLET_FLAG_STOPPED);
        CHECK_EQUAL(stats.min, 100);
        CHECK_WITHIN(stats.total, 200, 1000);
    }
}

static void cycles_are_exact_wherever_the_32_bits_wrap(void)
{
    begin_with(0, "cycles");
    hundred_nops();
    hundred_nops();
    CHECK_EQUAL(cyclet_reset(NULL), 0);
    for (uint32_t below = 1; below <= 400; below++) {
        model_set_counter(MODEL_CYCCNT, 0U - below);
        hundred_nops();
    }
    CHECK_TOTAL("nops", "cycles", 400 * 100, 400 * 100, 0);
}

static void five_billion_cycles_are_right_when_polled(void)
{
    begin_with(0, "cycles");
    CYCLET_BEGIN("long");
    model_elapse(5000000000);
    CYCLET_END("long");
    CHECK_TOTAL("long", "cycles", 5000000000, 5000004000, 0);
}

/* SysTick wakes the core, and is masked so that no handler runs. Returns the true sleep. */
APART static uint64_t doze(uint32_t asleep, uint32_t awake)
{
    uint64_t before = model_total(MODEL_SLEEP_CYCLES);

    MASK();
    set_systick(asleep, 0);
    CYCLET_BEGIN("doze");
    SYST_CSR = RUNNING | INTERRUPTING | ON_CORE_CLOCK;
    SLEEP();
    model_elapse(awake);
    CYCLET_END("doze");
    set_systick(asleep, 0);
    UNMASK();
    return model_total(MODEL_SLEEP_CYCLES) - before;
}

/* The reload that makes doze sleep this long. It also warms the cache, and clears the figures. */
static uint32_t reload_for(uint32_t asleep)
{
    (void)doze(50, 0);

    uint64_t short_by = 50 - doze(50, 0);
    CHECK_EQUAL(cyclet_reset(NULL), 0);
    return asleep + (uint32_t)short_by;
}

static void a_hundred_sleep_cycles_are_exact_in_200_and_flagged_in_10000(void)
{
    begin_with(0, "cycles,dwt-sleep");

    uint32_t reload = reload_for(100);
    CHECK_EQUAL(doze(reload, 84), 100);
    CHECK_TOTAL("doze", "cycles", 190, 210, 0);
    CHECK_TOTAL("doze", "dwt-sleep", 100, 100, 0);
    CHECK_EQUAL(doze(reload, 9884), 100);
    CHECK_EQUAL(check_get("doze", "dwt-sleep").flags, CYCLET_FLAG_WRAPPED);
    CHECK_EQUAL(check_get("doze", "cycles").flags, 0);
}

static void an_8_bit_count_is_right_or_flagged_at_every_length(void)
{
    unsigned wrong = 0, flagged = 0;

    begin_with(0, "dwt-sleep");

    uint32_t extra = reload_for(0);
    for (uint32_t wanted = 10; wanted < 600; wanted++) {
        (void)cyclet_reset(NULL);

        uint64_t asleep = doze(wanted + extra, 10);
        struct cyclet_stats stats = check_get("doze", "dwt-sleep");
        flagged += stats.flags != 0;
        wrong += !stats.flags && stats.total != asleep;
    }
    CHECK_EQUAL(wrong, 0);
    CHECK_EQUAL(flagged, 600 - 256);
}

static void from_240_to_16_on_8_bits_is_32(void)
{
    begin_with(0, "dwt-sleep");

    uint32_t reload = reload_for(32);
    model_set_counter(MODEL_DWT_8_BIT + 2, 240);
    CHECK_EQUAL(doze(reload, 0), 32);
    CHECK_EQUAL(model_get_counter(MODEL_DWT_8_BIT + 2), 16);
    CHECK_TOTAL("doze", "dwt-sleep", 32, 32, 0);
}

static void the_instruction_formula_counts_a_short_region(void)
{
    begin_with(0, "dwt-instructions");
    hundred_nops();
    hundred_nops();
    CHECK_EQUAL(cyclet_reset(NULL), 0);
    hundred_nops();
    CHECK_TOTAL("nops", "dwt-instructions", 100, 100, 0);
}

static void nothing(void)
{
}

static void cycles_include_sleep_unless_the_core_stops_their_clock(void)
{
    for (uint32_t stops = 0; stops < 2; stops++) {
        begin_with(stops * MODEL_SLEEP_STOPS_CYCLES, "cycles");
        CYCLET_BEGIN("asleep"); /* a first begin would take a good part of the period */
        CYCLET_END("asleep");
        CHECK_EQUAL(cyclet_reset(NULL), 0);
        model_interrupt_every(10000, nothing);
        CYCLET_BEGIN("asleep");
        SLEEP();
        CYCLET_END("asleep");
        model_interrupt_every(0, nothing);
        if (stops)
            CHECK_TOTAL("asleep", "cycles", 24, 24 + STEERING, 0);
        else
            CHECK_TOTAL("asleep", "cycles", 9000, 10000 + STEERING, 0);
    }
}

int main(void)
{
    RUN(a_dwt_that_needs_trace_enable_and_an_unlock_counts);
    RUN(systick_stands_in_for_a_dead_dwt_and_the_report_says_so);
    RUN(a_dwt_without_8_bit_counters_still_counts_cycles);
    RUN(a_dwt_that_a_debugger_stops_is_flagged_and_keeps_its_minimum);
    RUN(cycles_are_exact_wherever_the_32_bits_wrap);
    RUN(five_billion_cycles_are_right_when_polled);
    RUN(a_hundred_sleep_cycles_are_exact_in_200_and_flagged_in_10000);
    RUN(an_8_bit_count_is_right_or_flagged_at_every_length);
    RUN(from_240_to_16_on_8_bits_is_32);
    RUN(the_instruction_formula_counts_a_short_region);
    RUN(cycles_include_sleep_unless_the_core_stops_their_clock);
    return check_status();
}
