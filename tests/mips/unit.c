/* The 74K's counters, and those of its relatives. M1 to M13 are faults of FreeBSD's driver. */
/* board: model-74k */
#include <model.h>

#include "support.h"

#define CONTROL(select) (CP0_READ("$25, " #select) & 0x7fffffff)

static void become(enum model_chip chip, uint32_t counters)
{
    cyclet_stop();
    model_variant(chip, counters, 0);
}

/* It runs first, since a counter that has been seen to count is not tried again. */
static void count_stands_in_for_counters_that_never_move(void)
{
    model_freeze(MODEL_UNIT_CLOCK | MODEL_TIMER_CLOCK);
    CHECK_EQUAL(try_start(NULL), CYCLET_ERR_UNAVAILABLE);
    model_freeze(MODEL_UNIT_CLOCK);
    start("cycles,instructions");
    CHECK(strcmp(info().source, "Count") == 0);
    CHECK_EQUAL(event_flags(1), CYCLET_FLAG_UNAVAILABLE);
    model_freeze(0);
    cyclet_stop();
}

static void looking_for_counters_leaves_their_counts(void)
{
    model_set_counter(2, 123);
    CHECK_EQUAL(cyclet_counters_present(), 0xf);
    CHECK_EQUAL(model_get_counter(2), 123);
    CHECK_EQUAL(CONTROL(4), 0);
}

/* M1, M10 */
static void the_m_bits_give_the_counters_and_each_reads_its_own_select(void)
{
    for (uint32_t counters = 1; counters <= 4; counters++) {
        become(MODEL_74K, counters);
        CHECK_EQUAL(cyclet_counters_present(), (1U << counters) - 1);
    }
    for (unsigned counter = 0; counter < 4; counter++)
        CHECK_EQUAL(cyclet_counter_write(counter, 100 + counter), 0);
    CHECK_EQUAL(CP0_READ("$25, 3"), 101);
    CHECK_EQUAL(CP0_READ("$25, 7"), 103);
    for (unsigned counter = 0; counter < 4; counter++)
        CHECK_EQUAL(count_of(counter), 100 + counter);
}

/* M2 */
static void counter_4_is_an_error(void)
{
    uint64_t value = 99;

    CHECK_EQUAL(cyclet_counter_read(4, &value), CYCLET_ERR_ARGUMENT);
    CHECK_EQUAL(value, 99);
    CHECK_EQUAL(cyclet_counter_program(4, "cycles", 0), CYCLET_ERR_ARGUMENT);
}

/* M3 */
static void two_odd_events_land_on_counters_1_and_3_and_a_third_is_refused(void)
{
    uint8_t where[3] = {0};

    CHECK_EQUAL(cyclet_counters_program("ICACHE_MISSES,DCACHE_MISSES", 0, where, 3), 2);
    CHECK_EQUAL(1U << where[0] | 1U << where[1], 0xa);
    CHECK_EQUAL(cyclet_counters_program("ICACHE_MISSES,DCACHE_MISSES,branch-misses", 0, where, 3),
                CYCLET_ERR_CONFLICT);
}

/* The counters on which an event of "all" is accepted and gives this code. */
static uint32_t counters_for(unsigned position, uint32_t code)
{
    struct cyclet_event_info event;
    uint32_t counters = 0;

    CHECK_EQUAL(cyclet_get_event(position, &event), 0);
    for (unsigned n = 0; n < 4; n++) {
        if (cyclet_counter_program(n, event.name, 0) != 0)
            continue;
        CHECK_EQUAL(cyclet_counters_start(1U << n), 0);
        CHECK_EQUAL((CONTROL(0) | CONTROL(2) | CONTROL(4) | CONTROL(6)) >> 5, code);
        CHECK_EQUAL(cyclet_counters_stop(1U << n), 0);
        counters |= 1U << n;
    }
    return counters;
}

/* The gaps are the codes that neither oprofile nor libpfm4 lists. */
static void the_128_events_fill_the_even_and_odd_codes_in_order(void)
{
    static const uint8_t gaps[2][16] = {{5, 10, 33, 34, 47, 48, 60, 61, 71, 72, 73},
                                        {7, 10, 12, 33, 34, 47, 48, 50, 59, 60, 61, 63, 73}};
    const uint8_t *gap[] = {gaps[0], gaps[1]};
    unsigned position = 2;

    start("all");
    cyclet_stop();
    CHECK_EQUAL(counters_for(0, 0) & counters_for(1, 1), 0xf);
    for (uint32_t code = 2; code <= 76; code++) {
        for (unsigned odd = 0; odd < 2; odd++) {
            if (*gap[odd] == code)
                gap[odd]++;
            else
                CHECK_EQUAL(counters_for(position++, code), 0x5U << odd);
        }
    }
    CHECK_EQUAL(position, 128);
}

/* M4 */
static void branch_misses_are_refused_on_an_even_counter(void)
{
    CHECK_EQUAL(cyclet_counter_program(0, "branch-misses", 0), CYCLET_ERR_CONFLICT);
    CHECK_EQUAL(cyclet_counter_program(2, "branch-misses", 0), CYCLET_ERR_CONFLICT);
    CHECK_EQUAL(cyclet_counter_program(3, "branch-misses", 0), 0);
}

/* M5 */
static void everywhere_and_kernel_include_exception_level(void)
{
    run_counter(1, "MISPREDICTED_BRANCH_INSNS", 0);
    CHECK_EQUAL(CONTROL(2), 0x4ef);
    run_counter(1, "MISPREDICTED_BRANCH_INSNS", CYCLET_KERNEL);
    CHECK_EQUAL(CONTROL(2), 0x4e3);
    run_counter(3, "WBB_25_50_FULL", 0);
    CHECK_EQUAL(CONTROL(6), 0x98f);
    check_mode_filters();
}

/* M6 */
static void a_code_above_127_is_refused(void)
{
    run_counter(0, "r7f", 0);
    CHECK_EQUAL(cyclet_counter_program(0, "r427", 0), CYCLET_ERR_UNKNOWN);
    CHECK_EQUAL(cyclet_counter_program(0, "r80", 0), CYCLET_ERR_UNKNOWN);
    CHECK_EQUAL(CONTROL(0), 0xfef);
}

static void a_raw_code_is_the_even_event_unless_it_names_a_counter(void)
{
    start("r27@1,r27");
    CYCLET_BEGIN("branches");
    model_add(MODEL_BRANCH_HITS, 190);
    model_add(MODEL_BRANCH_MISSES, 10);
    CYCLET_END("branches");
    CHECK_EQUAL(check_get("branches", "r27").total, 200);
    CHECK_EQUAL(check_get("branches", "r27@1").total, 10);
    cyclet_stop();
}

/* M7 */
static void only_modes_and_the_interrupt_are_offered(void)
{
    CHECK_EQUAL(describe(0).options,
                CYCLET_USER | CYCLET_KERNEL | CYCLET_HYPERVISOR | CYCLET_INTERRUPT);
    CHECK_EQUAL(cyclet_counter_program(0, "cycles:i", 0), CYCLET_ERR_UNKNOWN);
    CHECK_EQUAL(cyclet_counter_program(0, "cycles", 0x20), CYCLET_ERR_ARGUMENT);
}

/* M8 */
static void a_value_beyond_32_bits_is_refused(void)
{
    CHECK_EQUAL(cyclet_counter_program(0, "cycles", 0), 0);
    CHECK_EQUAL(describe(0).width, 32);
    CHECK_EQUAL(cyclet_counter_write(0, 0xffffffff), 0);
    CHECK_EQUAL(cyclet_counter_write(0, 0x100000005), CYCLET_ERR_ARGUMENT);
    CHECK_EQUAL(count_of(0), 0xffffffff);
}

static volatile unsigned overflows;

static void on_overflow(void)
{
    overflows++;
    cyclet_poll();
}

/* M9 */
static void a_counter_that_interrupts_has_a_period_of_2_to_the_31(void)
{
    const uint32_t line = 1U << (8 + (CP0_READ("$12, 1") >> 26 & 7));

    model_vector(MODEL_OVERFLOW, on_overflow);
    SET_STATUS(CP0_READ("$12") | line);
    run_counter(0, "cycles", CYCLET_INTERRUPT);
    CHECK_EQUAL(CONTROL(0), 0x1f);
    run_counter(0, "DSP_INSNS", CYCLET_INTERRUPT);
    CHECK_EQUAL(describe(0).width, 31);
    CHECK_EQUAL(cyclet_counter_write(0, 0xfffffc18), CYCLET_ERR_ARGUMENT);
    CHECK_EQUAL(cyclet_counter_write(0, (1U << describe(0).width) - 1000), 0);
    CHECK_EQUAL(CP0_READ("$25, 1"), 0x7ffffc18);
    model_add(MODEL_UNMODELLED, 999);
    CHECK_EQUAL(overflows, 0);
    model_add(MODEL_UNMODELLED, 1);
    CHECK_EQUAL(overflows, 1);

    model_add(MODEL_UNMODELLED, 5000000000);
    CHECK_EQUAL(overflows, 3);
    CHECK_EQUAL(count_of(0), 0x80000000 + 5000000000);
    CHECK_EQUAL(cyclet_counter_program(0, "cycles", 0), 0);
    CHECK_EQUAL(count_of(0), 0);
}

/* M11 */
static void reserved_and_disputed_events_are_flagged_and_libpfm4s_five_are_there(void)
{
    start("IFU_IDU_MISS_PRED_UPSTREAM_CYCLES,IFU_IDU_NO_FETCH_CYCLES,"
          "IFU_IDU_CLOGGED_DOWNSTREAM_CYCLES,LOAD_STORE_BLOCKED_CYCLES,LOAD_STORE_NO_FILL_REQUESTS,"
          "MISPREDICTION_STALLS,"
          "EJTAG_DATA_TRIGGERS,NO_INSTRUCTIONS_FROM_REPLAY_CYCLES,OCP_WRITE_DATA_SENT,"
          "MISPREDICTION_BRANCH_DELAY_WAIT_CYCLES,OCP_READ_DATA_RECEIVED");
    for (unsigned i = 0; i < 11; i++)
        CHECK_EQUAL(event_flags(i), i < 6 ? CYCLET_FLAG_DOUBTFUL : 0);
}

/* M12 */
static void the_misspelt_names_are_corrected(void)
{
    run_counter(1, "INT_MUL_DIV_INSNS", 0);
    CHECK_EQUAL(CONTROL(2) >> 5, 43);
    run_counter(1, "DCACHE_VTAG_MISMATCH", 0);
    CHECK_EQUAL(CONTROL(2) >> 5, 26);
    run_counter(0, "IFU_IDU_CLOGGED_DOWNSTREAM_CYCLES", 0);
    CHECK_EQUAL(CONTROL(0) >> 5, 12);
    CHECK_EQUAL(cyclet_counter_program(1, "NT_MUL_DIV_INSNS", 0), CYCLET_ERR_UNKNOWN);
}

/* M13 */
static void the_branch_miss_rate_divides_by_conditional_branches(void)
{
    start("branch-miss-rate");
    CYCLET_BEGIN("branches");
    model_add(MODEL_BRANCH_HITS, 190);
    model_add(MODEL_BRANCH_MISSES, 10);
    model_add(MODEL_RELATIVE_BRANCHES, 300);
    CYCLET_END("branches");
    CHECK_EQUAL(CONTROL(0) >> 5, 39);
    CHECK_EQUAL(metric("branches", "branch-miss-rate").millionths, 50000);
}

static void a_stall_is_a_share_of_cycles(void)
{
    start("frontend-stall-rate");
    CYCLET_BEGIN("stalls");
    model_elapse(4000000);
    model_add(MODEL_FETCH_STALLS, 1000000);
    CYCLET_END("stalls");
    CHECK_WITHIN(metric("stalls", "frontend-stall-rate").millionths, 249900, 250100);
}

/* The 24K has 45 events of its own on counter 0 and 42 on counter 1, the 34K 50 and 46, and both
 * have 3 that go on either. */
static void the_24k_and_34k_have_their_own_tables(void)
{
    become(MODEL_24K, 2);
    start("all");
    CHECK(strcmp(info().cpu, "mips24k") == 0);
    CHECK_EQUAL(info().events, 90);
    CHECK_EQUAL(info().passes, 45);
    start("l1d-accesses,l1d-misses,FORK_INSNS");
    CHECK_EQUAL(CONTROL(0) >> 5, 10);
    CHECK_EQUAL(CONTROL(2) >> 5, 11);
    CHECK_EQUAL(event_flags(2), CYCLET_FLAG_UNAVAILABLE);

    become(MODEL_34K, 2);
    start("all");
    CHECK(strcmp(info().cpu, "mips34k") == 0);
    CHECK_EQUAL(info().events, 99);
    CHECK_EQUAL(info().passes, 50);
    start("FORK_INSNS");
    CHECK_EQUAL(CONTROL(0) >> 5 & 0x3ff, 34);
}

static uint32_t flags_of_a_call(const char *event)
{
    CYCLET_BEGIN("call");
    CYCLET_END("call");
    return check_get("call", event).flags;
}

/* The model has one thread, and keeps what is written to TCBind and VPEControl. */
static void a_34k_counts_for_the_calling_thread_or_says_that_it_cannot(void)
{
    become(MODEL_34K, 2);
    __asm__ volatile("mtc0 %0, $2, 2" : : "r"(3 << 21 | 1)); /* thread 3, of VPE 1 */
    start("instructions,cycles");
    CHECK_EQUAL(CONTROL(0) + CONTROL(2), (3 << 22 | 2 << 20 | 1 << 5 | 0xf) + 0xf);

    start("l2-misses");
    CHECK_EQUAL(flags_of_a_call("l2-misses"), 0);
    __asm__ volatile("mtc0 %0, $1, 1" : : "r"(1 << 15));
    CHECK_EQUAL(flags_of_a_call("l2-misses"), CYCLET_FLAG_DOUBTFUL);
    start("instructions");
    CHECK_EQUAL(flags_of_a_call("instructions"), 0);
}

int main(void)
{
    RUN(count_stands_in_for_counters_that_never_move);
    RUN(looking_for_counters_leaves_their_counts);
    RUN(the_m_bits_give_the_counters_and_each_reads_its_own_select);
    RUN(counter_4_is_an_error);
    RUN(two_odd_events_land_on_counters_1_and_3_and_a_third_is_refused);
    RUN(the_128_events_fill_the_even_and_odd_codes_in_order);
    RUN(branch_misses_are_refused_on_an_even_counter);
    RUN(everywhere_and_kernel_include_exception_level);
    RUN(a_code_above_127_is_refused);
    RUN(a_raw_code_is_the_even_event_unless_it_names_a_counter);
    RUN(only_modes_and_the_interrupt_are_offered);
    RUN(a_value_beyond_32_bits_is_refused);
    RUN(a_counter_that_interrupts_has_a_period_of_2_to_the_31);
    RUN(reserved_and_disputed_events_are_flagged_and_libpfm4s_five_are_there);
    RUN(the_misspelt_names_are_corrected);
    RUN(the_branch_miss_rate_divides_by_conditional_branches);
    RUN(a_stall_is_a_share_of_cycles);
    RUN(the_24k_and_34k_have_their_own_tables);
    RUN(a_34k_counts_for_the_calling_thread_or_says_that_it_cannot);
    return check_status();
}
