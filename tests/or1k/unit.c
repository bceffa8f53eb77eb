/* The performance counter unit, on the RTL. */
/* board: mor1kx */
#include <cyclet/counters.h>

#include "check.h"
#include "support.h"

/* Eight different events that count only loads and stores, in the mode that the test runs in. */
static const char *const eight[] = {"loads",   "stores",   "memory-accesses",   "load+store",
                                    "loads:k", "stores:k", "memory-accesses:k", "load+store:k"};
#define EIGHT \
    "loads,stores,memory-accesses,load+store,loads:k,stores:k,memory-accesses:k,load+store:k"

static uint64_t memory[2048];

static void start(const char *events)
{
    CHECK_EQUAL(cyclet_start(events, memory, sizeof memory), 0);
}

static void check_unavailable(const char *event)
{
    struct cyclet_stats stats;

    CHECK(cyclet_get("r", event, &stats) == CYCLET_ERR_UNAVAILABLE);
    CHECK(stats.flags & CYCLET_FLAG_UNAVAILABLE);
}

/* Returns to the caller in the other mode. */
void board_syscall(void)
{
    spr_set(SPR_ESR, spr_get(SPR_ESR) ^ 1);
}

#define SWITCH_MODE() __asm__ volatile("l.sys 0\nl.nop" : : : "memory")

static void nine_events_are_refused_and_a_count_of_123_survives(void)
{
    uint8_t counters[9];

    cyclet_stop();
    CHECK_EQUAL(cyclet_counters_present(), 0x1ff);
    CHECK_EQUAL(cyclet_counters_program(EIGHT, 0, counters, 9), 8);
    CHECK_EQUAL(cyclet_counter_write(0, 123), 0);
    CHECK(cyclet_counters_program(EIGHT ",lsu-stall", 0, counters, 9) == CYCLET_ERR_CONFLICT);
    CHECK_EQUAL(spr_get(SPR_PCCR(0)), 123);
}

static void the_modes_are_the_callers_choice_and_both_by_default(void)
{
    static const struct {
        unsigned options;
        uint32_t pcmr;
    } cases[] = {{0, 0x1c}, {CYCLET_KERNEL, 0x14}, {CYCLET_USER, 0x18}};

    for (unsigned i = 0; i < 3; i++) {
        CHECK_EQUAL(cyclet_counter_program(5, "LOAD", cases[i].options), 0);
        CHECK_EQUAL(cyclet_counters_start(1 << 5), 0);
        CHECK_EQUAL(spr_get(SPR_PCMR(5)) & ~1U, cases[i].pcmr); /* bit 0 is read-only */
    }
    CHECK(cyclet_counter_program(5, "LOAD", CYCLET_INTERRUPT) == CYCLET_ERR_UNAVAILABLE);
    CHECK(cyclet_counter_program(8, "cycles", CYCLET_USER) == CYCLET_ERR_UNAVAILABLE);
}

static void a_filter_counts_only_the_loads_of_its_mode(void)
{
    start("loads,loads:u,loads:k");
    CYCLET_BEGIN("r");
    LOADS(7);
    SWITCH_MODE();
    LOADS(20);
    SWITCH_MODE();
    CYCLET_END("r");

    uint64_t kernel = check_get("r", "loads:k").total;
    CHECK_EQUAL(check_get("r", "loads:u").total, 20);
    CHECK_WITHIN(kernel, 7 + 2 * 19, 7 + 2 * 25); /* the handler restores 19 registers */
    CHECK_EQUAL(check_get("r", "loads").total, kernel + 20);
}

static void a_dead_event_reads_0_in_hardware_and_is_reported_as_unavailable(void)
{
    static const char *const dead[] = {"branch-stall", "dtlb-miss",
                                       "itlb-misses",  "watchpoint0",
                                       "watchpoint10", "load+data-dependency-stall"};

    cyclet_stop();
    spr_set(SPR_PCCR(0), 0);
    spr_set(SPR_PCMR(0), 0x80c);
    for (volatile unsigned i = 0; i < 100; i++)
        continue;
    CHECK_EQUAL(spr_get(SPR_PCCR(0)), 0);

    start("loads,branch-stall,dtlb-miss,itlb-misses,watchpoint0,watchpoint10,"
          "load+data-dependency-stall");
    CYCLET_BEGIN("r");
    CYCLET_END("r");
    for (unsigned i = 0; i < sizeof dead / sizeof *dead; i++)
        check_unavailable(dead[i]);
    CHECK(cyclet_counter_program(7, "r800", 0) == CYCLET_ERR_UNAVAILABLE);
    CHECK_EQUAL(cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard("mor1kx drops this event"));
}

static void misleading_events_are_flagged_and_explained(void)
{
    start("lsu-stall,ifetch,l1d-misses,icache-miss,ifetch-stall");
    CYCLET_BEGIN("r");
    CYCLET_END("r");
    for (unsigned i = 0; i < 5; i++) {
        struct cyclet_stats stats;

        CHECK_EQUAL(cyclet_get_nth("r", i, &stats), 0);
        CHECK_EQUAL(stats.flags, i ? CYCLET_FLAG_DOUBTFUL : 0);
    }
    CHECK_EQUAL(cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard("cycles of each refill"));
}

__attribute__((noinline)) static void empty_and_loaded(void)
{
    CYCLET_BEGIN("empty");
    CYCLET_END("empty");
    CYCLET_BEGIN("loaded");
    LOADS(300);
    STORES(20);
    CYCLET_END("loaded");
}

static void empty_reads_0_and_n_loads_read_n_on_all_eight_counters(void)
{
    static const uint16_t expected[] = {300, 20, 320, 320};
    struct cyclet_info info;

    start(EIGHT ",cycles");
    CHECK_EQUAL(cyclet_get_info(&info), 0);
    CHECK_EQUAL(info.events, 9);
    CHECK_EQUAL(info.passes, 1);
    for (unsigned i = 0; i < 4; i++)
        empty_and_loaded();
    for (unsigned i = 0; i < 8; i++) {
        CHECK_EQUAL(check_get("empty", eight[i]).max, 0);
        CHECK_EQUAL(check_get("loaded", eight[i]).min, expected[i % 4]);
        CHECK_EQUAL(check_get("loaded", eight[i]).max, expected[i % 4]);
    }
}

static void a_count_that_passes_32_bits_is_a_small_difference(void)
{
    start("loads");
    /* The gates load too, so the wrap is placed in the middle of a long region. */
    for (unsigned i = 0; i < 8; i++)
        spr_set(SPR_PCCR(i), 0xffffffffU - 1500);
    CYCLET_BEGIN("r");
    LOADS(2000);
    CYCLET_END("r");
    CHECK_EQUAL(check_get("r", "loads").total, 2000);
}

__attribute__((noinline)) static void peek_around_loads(uintptr_t before[8], uintptr_t after[8])
{
    cyclet_counters_peek(0xff, before, 8);
    LOADS(300);
    cyclet_counters_peek(0xff, after, 8);
}

static void eight_counters_are_cleared_started_and_read_into_an_array(void)
{
    uintptr_t before[8], after[8];

    cyclet_stop();
    for (unsigned i = 0; i < 8; i++) {
        spr_set(SPR_PCCR(i), 777);
        CHECK_EQUAL(cyclet_counter_program(i, "loads", 0), 0);
        CHECK_EQUAL(spr_get(SPR_PCCR(i)), 0);
    }
    CHECK_EQUAL(cyclet_counters_start(0xff), 0);
    peek_around_loads(before, after);
    for (unsigned i = 0; i < 8; i++)
        CHECK_EQUAL(after[i] - before[i], 300);
}

static void marks_leave_interrupts_masked_if_they_were_and_else_open(void)
{
    start("loads");
    for (unsigned i = 0; i < 2; i++) {
        uint32_t enabled = i ? SR_TICK : 0;

        spr_set(SPR_SR, (spr_get(SPR_SR) & ~SR_TICK) | enabled);
        empty_and_loaded();
        empty_and_loaded();
        CHECK_EQUAL(spr_get(SPR_SR) & 0x6, enabled);
    }
}

static void reading_eight_counters_into_four_elements_stops_at_four(void)
{
    uintptr_t values[5] = {0, 0, 0, 0, 77};

    cyclet_stop();
    CHECK_EQUAL(cyclet_counters_stop(0xff), 0);
    for (unsigned i = 0; i < 8; i++)
        CHECK_EQUAL(cyclet_counter_write(i, 10 + i), 0);
    cyclet_counters_peek(0xff, values, 4);
    CHECK_EQUAL(values[0], 10);
    CHECK_EQUAL(values[3], 13);
    CHECK_EQUAL(values[4], 77);
}

static void three_loads_and_two_stores_read_3_and_2_or_5_as_a_sum(void)
{
    static const struct cyclet_choice choices[] = {
        {CYCLET_OR1K_LOAD, 0, NULL}, {CYCLET_STORES, 0, NULL}, {CYCLET_OR1K_LOAD_STORE, 0, NULL}};
    static const uint8_t expected[] = {3, 2, 5};

    CHECK_EQUAL(cyclet_start_events(choices, 3, memory, sizeof memory), 0);
    CYCLET_BEGIN("r");
    LOADS(3);
    STORES(2);
    CYCLET_END("r");
    for (unsigned i = 0; i < 3; i++) {
        struct cyclet_stats stats;

        CHECK_EQUAL(cyclet_get_nth("r", i, &stats), 0);
        CHECK_EQUAL(stats.total, expected[i]);
    }
}

static void instructions_and_cpi_are_refused(void)
{
    struct cyclet_metric cpi;

    CHECK(cyclet_start("instructions", memory, sizeof memory) == CYCLET_ERR_UNAVAILABLE);
    start("cycles,instructions,cpi");
    CYCLET_BEGIN("r");
    CYCLET_END("r");
    check_unavailable("instructions");
    CHECK(cyclet_get_metric("r", "cpi", &cpi) == CYCLET_ERR_UNAVAILABLE);
}

/* As a delay would. Each call loads more than the last, so the count ends above its begin. */
static void a_counter_that_other_code_zeroes_is_flagged_each_time(void)
{
    spr_set(SPR_PCCR(0), 0);
    start("loads");
    for (unsigned turns = 1000; turns <= 4000; turns *= 2) {
        CYCLET_BEGIN("zeroed");
        spr_set(SPR_PCCR(0), 0);
        for (unsigned turn = 0; turn < turns; turn++)
            LOADS(4);
        CYCLET_END("zeroed");
        CHECK_EQUAL(check_get("zeroed", "loads").flags, CYCLET_FLAG_STOPPED);
        CHECK_EQUAL(cyclet_reset(NULL), 0);
    }
}

/* The second reads like a wrap after a million loads. */
static void a_count_that_there_was_no_time_for_is_flagged(void)
{
    static const uint32_t jumps[][2] = {{0x50000000, 0x50100000}, {0xfff00000, 0}};

    for (unsigned i = 0; i < 4; i++) {
        start(i < 2 ? "loads" : "cycles,loads");
        spr_set(SPR_PCCR(0), jumps[i % 2][0]);
        CYCLET_BEGIN("written");
        spr_set(SPR_PCCR(0), jumps[i % 2][1]);
        CYCLET_END("written");
        CHECK_EQUAL(check_get("written", "loads").flags, CYCLET_FLAG_STOPPED);
    }
}

int main(void)
{
    RUN(nine_events_are_refused_and_a_count_of_123_survives);
    RUN(the_modes_are_the_callers_choice_and_both_by_default);
    RUN(a_filter_counts_only_the_loads_of_its_mode);
    RUN(a_dead_event_reads_0_in_hardware_and_is_reported_as_unavailable);
    RUN(misleading_events_are_flagged_and_explained);
    RUN(empty_reads_0_and_n_loads_read_n_on_all_eight_counters);
    RUN(a_count_that_passes_32_bits_is_a_small_difference);
    RUN(eight_counters_are_cleared_started_and_read_into_an_array);
    RUN(marks_leave_interrupts_masked_if_they_were_and_else_open);
    RUN(reading_eight_counters_into_four_elements_stops_at_four);
    RUN(three_loads_and_two_stores_read_3_and_2_or_5_as_a_sum);
    RUN(a_counter_that_other_code_zeroes_is_flagged_each_time);
    RUN(a_count_that_there_was_no_time_for_is_flagged);
    RUN(instructions_and_cpi_are_refused);
    return check_status();
}
