/* The Armv8.1-M PMU. C11 to C15 are faults of perf_counter's port, at commit 0b17943. */
/* board: model-m55 */
#include <model.h>

#include "support.h"

#define PMU_EVTYPER(n) REGISTER(0xe0003400U + 4 * (n))
#define PMU_OVSCLR REGISTER(0xe0003c80U)
#define PMU_CTRL REGISTER(0xe0003e04U)
#define EVENTCNT_RESET (1U << 1)
#define DFSR_PMU (1U << 5)
#define FIRST_PAIR 9
#define PERIOD (UINT64_C(1) << 32)

static volatile uint32_t overflows;

void DebugMon_Handler(void);

void DebugMon_Handler(void)
{
    overflows++;
    cyclet_poll();
}

static void become(enum model_chip chip, uint32_t counters, uint32_t quirks)
{
    cyclet_stop();
    model_variant(chip, counters, quirks);
    model_polling = 0;
    DCB_DEMCR &= ~MON_EN;
    overflows = 0;
}

static void set_first_pair(uint32_t value)
{
    model_set_counter(0, value & 0xffff);
    model_set_counter(1, value >> 16);
}

APART static void hundred_nops(void)
{
    CYCLET_BEGIN("nops");
    NOPS(100);
    CYCLET_END("nops");
}

/* Nothing that the test itself runs feeds this event. */
#define RARE "unaligned-ldst-retired"

APART static void add(enum model_event event, uint64_t count)
{
    CYCLET_BEGIN("added");
    model_add(event, count);
    CYCLET_END("added");
}

static void the_default_set_is_one_pass_on_the_pmu(void)
{
    struct cyclet_info info;

    become(MODEL_M55, 8, 0);
    start(NULL);
    CHECK_EQUAL(cyclet_get_info(&info), 0);
    CHECK_EQUAL(info.passes, 1);
    CHECK_EQUAL(info.events, 5);
    CHECK(!strcmp(info.cpu, "cortex-m55") && source_is("PMU"));
}

static void each_core_has_its_own_events_and_knows_the_others(void)
{
    become(MODEL_M85, 8, 0);
    start("m85-tail-chain,m55-pf-cancel,m52-cahb-read-access");
    hundred_nops();
    CHECK_EQUAL(PMU_EVTYPER(0), 0xc516);
    CHECK_EQUAL(PMU_EVTYPER(1), 0x1e);
    CHECK(is_unavailable("nops", "m55-pf-cancel"));
    CHECK(is_unavailable("nops", "m52-cahb-read-access"));
    start("mve-st-multi-retired,r1234");
    CHECK_EQUAL(PMU_EVTYPER(0), 0x264);
    CHECK_EQUAL(PMU_EVTYPER(2), 0x1234);
}

static void without_a_pmu_the_dwt_counts_and_without_that_systick(void)
{
    for (uint32_t dead = 0; dead < 2; dead++) {
        become(MODEL_M55, 0, dead * MODEL_DWT_DEAD);
        start("cycles,instructions");
        CHECK(source_is(dead ? "SysTick" : "DWT"));
        hundred_nops();
        hundred_nops();
        CHECK_EQUAL(check_get("nops", "cycles").last, 100);
        CHECK(is_unavailable("nops", "instructions"));
    }
    SYST_CSR = 0;
}

static void the_pmu_is_left_off_while_the_8_bit_counters_are_someones(void)
{
    become(MODEL_M55, 8, 0);
    DCB_DEMCR |= TRCENA;
    DWT_CTRL = 1U << 20;
    start("cycles,instructions");
    CHECK(source_is("DWT"));
    CHECK_EQUAL(DWT_CTRL & 1U << 20, 1U << 20);
}

static void the_pmu_has_no_mode_filter(void)
{
    become(MODEL_M55, 8, 0);
    start("cycles,instructions:u");
    hundred_nops();
    CHECK(is_unavailable("nops", "instructions:u"));
}

/* C11 */
static void with_4_counters_a_third_pair_is_refused_or_rotated(void)
{
    uint8_t counters[3];
    struct cyclet_info info;

    become(MODEL_M55, 4, 0);
    CHECK_EQUAL(cyclet_counters_program("instructions,loads", 0, counters, 3), 2);
    CHECK_EQUAL(cyclet_counters_program("instructions,loads,stores", 0, counters, 3),
                CYCLET_ERR_CONFLICT);
    start("instructions,loads,stores");
    CHECK_EQUAL(cyclet_get_info(&info), 0);
    CHECK_EQUAL(info.passes, 2);
}

/* C12: the carry, into a high half that wraps or one that does not, falls at every instruction. */
static void a_running_pair_never_reads_torn(void)
{
    uint32_t widest = 0;

    become(MODEL_M55, 8, 0);
    CHECK_EQUAL(cyclet_counter_program(FIRST_PAIR, "instructions", 0), 0);
    CHECK_EQUAL(cyclet_counters_start(1U << FIRST_PAIR), 0);
    for (uint32_t below = 1; below <= 120; below++) {
        uint32_t from = (below & 1 ? 0x50000 : 0) - (below + 1) / 2;
        uintptr_t value;

        model_set_counter(0, 0);
        model_set_counter(1, from >> 16);
        model_set_counter(0, from & 0xffff);
        cyclet_counters_peek(1U << FIRST_PAIR, &value, 1);
        widest = value - from > widest ? value - from : widest;
    }
    CHECK_WITHIN(widest, 1, 60);
}

/* C12, C13 and C14, with and without the overflow handler. */
static void a_wrap_at_any_instruction_gains_no_period(void)
{
    for (uint32_t handled = 0; handled < 2; handled++) {
        become(MODEL_M55, 8, 0);
        DCB_DEMCR |= handled * MON_EN;
        start("cycles,instructions");
        for (uint32_t below = 1; below <= 400; below++) {
            set_first_pair(0U - below);
            model_set_counter(MODEL_CYCCNT, 0U - below);
            hundred_nops();
        }
        struct cyclet_stats cycles = check_get("nops", "cycles");
        struct cyclet_stats instructions = check_get("nops", "instructions");
        CHECK_EQUAL(cycles.min, 100);
        CHECK_WITHIN(cycles.max, 100, 1000);
        CHECK_EQUAL(instructions.min, 100);
        CHECK_WITHIN(instructions.max, 100, handled ? 140 : 100);
        CHECK_EQUAL(cycles.flags | instructions.flags, 0);
        CHECK_EQUAL(overflows > 0, handled);
    }
}

static void from_16_below_the_top_of_16_or_32_bits_to_16_is_32(void)
{
    become(MODEL_M55, 8, 0);
    start(RARE);
    set_first_pair(0x10000 - 16);
    add(MODEL_UNMODELLED, 32);
    set_first_pair(0U - 16);
    add(MODEL_UNMODELLED, 32);
    CHECK_TOTAL("added", RARE, 64, 64, 0);
}

static void two_hundred_thousand_events_need_no_poll(void)
{
    become(MODEL_M55, 8, 0);
    start(RARE);
    add(MODEL_UNMODELLED, 200000);
    CHECK_TOTAL("added", RARE, 200000, 200000, 0);
}

static void five_billion_are_flagged_with_no_poll(void)
{
    become(MODEL_M55, 8, 0);
    start("cycles," RARE);
    add(MODEL_UNMODELLED, 5000000000);
    CHECK_TOTAL("added", RARE, 5000000000, 5000000000, CYCLET_FLAG_WRAPPED);
    CHECK_EQUAL(check_get("added", "cycles").flags, 0);
    add(MODEL_CYCLES, 5000000000);
    CHECK_TOTAL("added", "cycles", 5000000000, 5000001000, CYCLET_FLAG_WRAPPED);
}

static void many_periods_are_exact_through_debugmonitor(void)
{
    become(MODEL_M55, 8, 0);
    start("cycles," RARE);
    DCB_DEMCR |= MON_EN;
    add(MODEL_UNMODELLED, 5 * PERIOD + 7);
    CHECK_TOTAL("added", RARE, 5 * PERIOD + 7, 5 * PERIOD + 7, 0);
    CHECK_EQUAL(overflows, 5);
    add(MODEL_CYCLES, 20000000000);
    CHECK_TOTAL("added", "cycles", 20000000000, 20000005000, 0);
    /* C15 */
    CHECK_EQUAL(SCB_DFSR & DFSR_PMU, 0);
}

static void an_overflow_between_regions_is_handled_once_and_counts_for_none(void)
{
    become(MODEL_M55, 8, 0);
    start("cycles");
    hundred_nops();
    DCB_DEMCR |= MON_EN;
    model_elapse(PERIOD);
    hundred_nops();
    CHECK_EQUAL(overflows, 1);
    CHECK_TOTAL("nops", "cycles", 200, 1000, 0);
}

static void polls_do_where_events_cannot_interrupt(void)
{
    struct cyclet_counter_info info;

    become(MODEL_M55, 8, MODEL_NO_OVERFLOW_IRQ);
    model_polling = 1;
    start("cpu-cycles,r11");
    add(MODEL_CYCLES, 5000000000);
    CHECK_TOTAL("added", "r11", 5000000000, 5000005000, 0);
    CHECK_EQUAL(cyclet_counter_describe(FIRST_PAIR, &info), 0);
    CHECK_EQUAL(info.options, 0);
}

static void clear_own_flag(void)
{
    overflows++;
    cyclet_poll();
    CHECK_EQUAL(PMU_OVSCLR & 2, 2);
    PMU_OVSCLR = 2;
}

static void a_counter_that_is_set_directly_interrupts_only_if_asked(void)
{
    become(MODEL_M55, 8, 0);
    model_vector(MODEL_OVERFLOW, clear_own_flag);
    DCB_DEMCR |= MON_EN;
    for (uint32_t asked = 0; asked < 2; asked++) {
        CHECK_EQUAL(cyclet_counter_program(FIRST_PAIR, RARE, asked * CYCLET_INTERRUPT), 0);
        CHECK_EQUAL(cyclet_counter_write(FIRST_PAIR, PERIOD - 10), 0);
        CHECK_EQUAL(cyclet_counters_start(1U << FIRST_PAIR), 0);
        model_add(MODEL_UNMODELLED, 25);
        CHECK_EQUAL(overflows, asked);
    }
    model_vector(MODEL_OVERFLOW, NULL);
}

/* C15 */
static void another_users_cycle_counter_survives(void)
{
    become(MODEL_M55, 8, 0);
    DCB_DEMCR |= TRCENA;
    DWT_CYCCNT = 1000000000;
    DWT_CTRL = 1;

    uint64_t truth = model_total(MODEL_CYCLES);
    start(NULL);
    hundred_nops();
    cyclet_stop();
    truth = model_total(MODEL_CYCLES) - truth;
    CHECK_WITHIN(DWT_CYCCNT - 1000000000, truth, truth + 200);
    CHECK_EQUAL(DWT_CTRL & 1, 1);
    CHECK_EQUAL(DCB_DEMCR & MON_EN, 0);
}

static void a_pmu_that_a_debugger_stops_is_flagged(void)
{
    become(MODEL_M55, 8, 0);
    start("cycles,loads");
    hundred_nops();
    DCB_DEMCR &= ~TRCENA;
    hundred_nops();
    CHECK_EQUAL(check_get("nops", "cycles").flags, CYCLET_FLAG_STOPPED);
    CHECK_EQUAL(check_get("nops", "loads").flags, CYCLET_FLAG_STOPPED);
    CHECK_WITHIN(check_get("nops", "cycles").min, 100, 1000);
}

/* As CMSIS's ARM_PMU_EVCNTR_ALL_Reset does. Each time, the counter passes its old value again. */
static void event_counters_that_other_code_zeroes_are_flagged_each_time(void)
{
    become(MODEL_M55, 8, 0);
    start("cycles,loads");
    for (uint32_t turn = 1; turn <= 3; turn++) {
        CHECK_EQUAL(cyclet_reset(NULL), 0);
        CYCLET_BEGIN("zeroed");
        model_add(MODEL_LOADS, 5000);
        PMU_CTRL |= EVENTCNT_RESET;
        model_add(MODEL_LOADS, UINT64_C(1000000) * turn);
        CYCLET_END("zeroed");
        CHECK_EQUAL(check_get("zeroed", "loads").flags, CYCLET_FLAG_STOPPED);
        CHECK_EQUAL(check_get("zeroed", "cycles").flags, 0);
    }
}

int main(void)
{
    /* C15 */
    CHECK_EQUAL(model_total(MODEL_UNIT_WRITES), 0);
    RUN(the_default_set_is_one_pass_on_the_pmu);
    RUN(each_core_has_its_own_events_and_knows_the_others);
    RUN(without_a_pmu_the_dwt_counts_and_without_that_systick);
    RUN(the_pmu_is_left_off_while_the_8_bit_counters_are_someones);
    RUN(the_pmu_has_no_mode_filter);
    RUN(with_4_counters_a_third_pair_is_refused_or_rotated);
    RUN(a_running_pair_never_reads_torn);
    RUN(a_wrap_at_any_instruction_gains_no_period);
    RUN(from_16_below_the_top_of_16_or_32_bits_to_16_is_32);
    RUN(two_hundred_thousand_events_need_no_poll);
    RUN(five_billion_are_flagged_with_no_poll);
    RUN(many_periods_are_exact_through_debugmonitor);
    RUN(an_overflow_between_regions_is_handled_once_and_counts_for_none);
    RUN(polls_do_where_events_cannot_interrupt);
    RUN(a_counter_that_is_set_directly_interrupts_only_if_asked);
    RUN(another_users_cycle_counter_survives);
    RUN(a_pmu_that_a_debugger_stops_is_flagged);
    RUN(event_counters_that_other_code_zeroes_are_flagged_each_time);
    return check_status();
}
