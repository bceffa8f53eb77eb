/* The Feroceon and the PJ1. F1 to F15 are faults of Marvell's HAL. */
/* board: model-feroceon */
#include <model.h>

#include "../mips/support.h"

#define CONTROL(opc1, counter) \
    __extension__({ \
        uint32_t word; \
        __asm__ volatile("mrc p15, " #opc1 ", %0, c15, c12, " #counter : "=r"(word) : : "memory"); \
        word; \
    })

static void become(enum model_chip chip)
{
    cyclet_stop();
    model_variant(chip, chip == MODEL_UNKNOWN_ARM ? 0 : 4, 0);
}

/* The model leaves TLB_MISS to the program. */
static void misses(const char *region, uint64_t count)
{
    cyclet_begin(region);
    model_add(MODEL_UNMODELLED, count);
    cyclet_end(region);
}

/* It runs first, since a counter that has been seen to count is not tried again. */
static void counters_that_never_move_are_refused_and_looking_changes_no_count(void)
{
    model_set_counter(2, 0x500000123);
    model_freeze(MODEL_UNIT_CLOCK);
    CHECK_EQUAL(try_start(NULL), CYCLET_ERR_UNAVAILABLE);
    model_freeze(0);
    CHECK_EQUAL(cyclet_counters_present(), 0x3f);
    CHECK_EQUAL(count_of(2), 0x500000123);
    CHECK_EQUAL(CONTROL(0, 2), 0);
}

/* The model ends the run if c15 is touched. */
static void an_unknown_core_is_left_alone(void)
{
    become(MODEL_UNKNOWN_ARM);
    CHECK_EQUAL(try_start(NULL), CYCLET_ERR_UNAVAILABLE);
    CHECK(strstr(cyclet_error(), "main ID"));
    CHECK_EQUAL(cyclet_counters_present(), 0);
    cyclet_poll();
}

static void check_no_such_counter(unsigned counter)
{
    uint64_t writes = model_total(MODEL_UNIT_WRITES);
    uint64_t value = 99;

    CHECK_EQUAL(cyclet_counter_program(counter, "cycles", 0), CYCLET_ERR_ARGUMENT);
    CHECK_EQUAL(cyclet_counter_write(counter, 1), CYCLET_ERR_ARGUMENT);
    CHECK_EQUAL(cyclet_counter_read(counter, &value), CYCLET_ERR_ARGUMENT);
    CHECK_EQUAL(value, 99);
    CHECK_EQUAL(model_total(MODEL_UNIT_WRITES), writes);
}

/* F1. On Kirkwood 4 and 5 are the L2 unit. */
static void a_counter_that_does_not_exist_fails_with_no_write(void)
{
    become(MODEL_PJ1);
    check_no_such_counter((unsigned)-1);
    check_no_such_counter(4);
    become(MODEL_KIRKWOOD);
    check_no_such_counter(6);
}

/* F2 */
static void the_empty_cell_is_refused(void)
{
    CHECK_EQUAL(cyclet_counter_program(0, "INVALID", 0), CYCLET_ERR_UNKNOWN);
    CHECK_EQUAL(cyclet_counter_program(0, "r81", 0), CYCLET_ERR_UNAVAILABLE);
    CHECK_EQUAL(CONTROL(0, 0), 0);
    CHECK_EQUAL(cyclet_counter_program(4, "r201@4", 0), CYCLET_ERR_UNAVAILABLE);
    CHECK_EQUAL(cyclet_counter_program(4, "r2001@4", 0), CYCLET_ERR_UNAVAILABLE);
    CHECK_EQUAL(cyclet_counter_program(4, "r81@4", 0), 0);
}

/* F3 */
static void bit_11_is_latency_on_counter_0_and_beats_on_counter_1(void)
{
    CHECK_EQUAL(cyclet_counter_program(1, "ICACHE_READ_LATENCY", 0), CYCLET_ERR_CONFLICT);
    run_counter(0, "ICACHE_READ_LATENCY", 0);
    run_counter(1, "ICACHE_READ_BEAT", 0);
    CHECK_EQUAL(CONTROL(0, 0), 0x801);
    CHECK_EQUAL(CONTROL(0, 1), 0x801);
}

/* Marvell's Kirkwood HAL, by selector bit and counter, with F3 put right. */
static const char *const matrix[20][4] = {
    [1] = {"CYCLES", "CYCLES", "CYCLES", "CYCLES"},
    [2] = {"DCACHE_READ_HIT", "ICACHE_READ_MISS", NULL, "DCACHE_READ_MISS"},
    [3] = {"DCACHE_READ_MISS", "DCACHE_READ_MISS", "DCACHE_ACCESS", "DCACHE_WRITE_MISS"},
    [4] = {"DCACHE_WRITE_HIT", "DCACHE_WRITE_MISS", "DTLB_MISS", "TLB_MISS"},
    [5] = {"DCACHE_WRITE_MISS", "ITLB_MISS"},
    [6] = {"INSTRUCTIONS", "SINGLE_ISSUE"},
    [8] = {NULL, "BRANCH_RETIRED", "BRANCH_PREDICT_MISS", "BRANCH_TAKEN"},
    [9] = {NULL, NULL, "WB_WRITE_BEAT", "WB_FULL_CYCLES"},
    [10] = {"MMU_READ_LATENCY", "MMU_READ_BEAT"},
    [11] = {"ICACHE_READ_LATENCY", "ICACHE_READ_BEAT", "DCACHE_READ_LATENCY", "DCACHE_READ_BEAT"},
    [12] = {"WB_WRITE_LATENCY", "WB_WRITE_BEAT", "DCACHE_WRITE_LATENCY", "DCACHE_WRITE_BEAT"},
    [13] = {"LDM_STM_HOLD"},
    [14] = {NULL, "IS_HOLD"},
    [15] = {NULL, "DATA_READ_ACCESS", "BIU_SIMULT_ACCESS", "BIU_ANY_ACCESS"},
    [16] = {"DATA_WRITE_ACCESS"},
    [17] = {"DATA_READ_ACCESS"},
    [18] = {NULL, NULL, NULL, "DATA_WRITE_ACCESS"},
    [19] = {"BRANCH_PREDICT_COUNT"}};

static void check_cell(const char *event, unsigned counter)
{
    uint32_t word = 0;

    for (unsigned bit = 1; bit < 20; bit++)
        if (matrix[bit][counter] && strcmp(matrix[bit][counter], event) == 0)
            word = 1U << bit | 1;
    CHECK_EQUAL(cyclet_counter_program(counter, event, 0), word ? 0 : CYCLET_ERR_CONFLICT);
    if (!word)
        return;
    CHECK_EQUAL(cyclet_counters_start(1U << counter), 0);
    const uint32_t controls[] = {CONTROL(0, 0), CONTROL(0, 1), CONTROL(0, 2), CONTROL(0, 3)};
    CHECK_EQUAL(controls[counter], word);
}

static void each_event_has_its_cells_code_on_a_counter_and_is_refused_where_it_has_none(void)
{
    for (unsigned cell = 0; cell < 20 * 4; cell++)
        for (unsigned counter = 0; matrix[cell / 4][cell % 4] && counter < 4; counter++)
            check_cell(matrix[cell / 4][cell % 4], counter);
}

static void check_disputed(uint32_t flags)
{
    start("IS_HOLD,DATA_READ_ACCESS,DATA_WRITE_ACCESS,BIU_SIMULT_ACCESS,BIU_ANY_ACCESS,"
          "BRANCH_PREDICT_COUNT");
    for (unsigned i = 0; i < 6; i++)
        CHECK_EQUAL(event_flags(i), flags);
}

/* F4 */
static void the_cells_above_bit_13_are_kept_apart_and_doubtful_on_kirkwood(void)
{
    become(MODEL_PJ1);
    run_counter(0, "DATA_READ_ACCESS", 0);
    CHECK_EQUAL(CONTROL(0, 0), 0x80001);
    check_disputed(0);
    become(MODEL_KIRKWOOD);
    run_counter(0, "DATA_READ_ACCESS", 0);
    CHECK_EQUAL(CONTROL(0, 0), 0x20001);
    check_disputed(CYCLET_FLAG_DOUBTFUL);
    start("instructions,DATA_READ_ACCESS,DATA_WRITE_ACCESS"); /* their other cells */
    CHECK_EQUAL(CONTROL(0, 1), 0x8001);
    CHECK_EQUAL(CONTROL(0, 3), 0x40001);
    CHECK_EQUAL(event_flags(1) & event_flags(2), CYCLET_FLAG_DOUBTFUL);
}

/* F5 */
static void a_raw_code_has_one_selector_bit_from_1_to_31(void)
{
    become(MODEL_PJ1);
    run_counter(0, "r80000001", 0);
    CHECK_EQUAL(cyclet_counter_program(0, "r1", 0), CYCLET_ERR_UNAVAILABLE);
    CHECK_EQUAL(cyclet_counter_program(0, "r7", 0), CYCLET_ERR_UNAVAILABLE);
    CHECK_EQUAL(cyclet_counter_program(0, "r2", 0), CYCLET_ERR_UNAVAILABLE);
    CHECK_EQUAL(cyclet_counter_program(0, "r100000001", 0), CYCLET_ERR_UNKNOWN);
    CHECK_EQUAL(CONTROL(0, 0), 0x80000001);
    become(MODEL_KIRKWOOD);
}

/* F6 */
static void names_of_16_characters_print_nothing_beyond_themselves(void)
{
    char region[] = "abcdefghijklmnop";

    memset(memory, 'x', sizeof memory);
    start("ABCDEFGHIJKLMNOP=cycles");
    misses(region, 0);
    CHECK_EQUAL(cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard("abcdefghijklmnop ") && check_heard("ABCDEFGHIJKLMNOP\n"));
    CHECK(!check_heard("xx"));
}

/* F7 */
static void a_region_with_no_samples_says_so(void)
{
    struct cyclet_stats stats;

    start("TLB_MISS");
    CYCLET_BEGIN("fresh");
    (void)cyclet_get("fresh", "TLB_MISS", &stats);
    CHECK_EQUAL(cyclet_print(check_sink, NULL), 0);
    CYCLET_END("fresh");
    CHECK_EQUAL(stats.samples, 0);
    CHECK(stats.flags & CYCLET_FLAG_NOT_SAMPLED);
    CHECK(check_heard(" -\n"));
}

/* F8 */
static void nineteen_over_ten_is_1_9(void)
{
    start("TLB_MISS");
    for (unsigned call = 0; call < 10; call++)
        misses("r", call ? 2 : 1);
    CHECK_EQUAL(cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard("1.9"));
}

static void add_up(void *user, const char *text, size_t length)
{
    while (length--)
        *(uint32_t *)user = *(uint32_t *)user * 31 + (uint8_t)*text++;
}

/* F9, F10 */
static void reporting_touches_neither_the_counters_nor_the_record(void)
{
    uint32_t first = 0, second = 0;

    start("TLB_MISS");
    misses("done", 1000000);
    uint64_t writes = model_total(MODEL_UNIT_WRITES);
    CYCLET_BEGIN("open");
    model_add(MODEL_UNMODELLED, 200);
    CHECK_EQUAL(cyclet_print(add_up, &first), 0);
    CHECK_EQUAL(cyclet_print(add_up, &second), 0);
    CHECK_EQUAL(check_get("done", "TLB_MISS").total, 1000000);
    CHECK_EQUAL(cyclet_reset("done"), 0);
    model_add(MODEL_UNMODELLED, 300);
    CYCLET_END("open");
    CHECK(first && first == second);
    CHECK_EQUAL(model_total(MODEL_UNIT_WRITES), writes);
    CHECK_EQUAL(check_get("open", "TLB_MISS").total, 500);
}

/* F11 */
static void overhead_comes_off_each_sample_down_to_0(void)
{
    start("TLB_MISS");
    CHECK_EQUAL(cyclet_set_overhead("TLB_MISS", 10), 0);
    for (uint32_t count = 5; count <= 15; count += 10) {
        CYCLET_BEGIN("r");
        model_add(MODEL_UNMODELLED, count);
        CYCLET_END("r");
    }
    CHECK_EQUAL(check_get("r", "TLB_MISS").min, 0);
    CHECK_EQUAL(check_get("r", "TLB_MISS").total, 5);
}

/* F12 */
static void a_change_of_event_is_refused_or_starts_afresh(void)
{
    start("TLB_MISS");
    for (unsigned call = 0; call < 3; call++)
        misses("r", 10);
    CHECK_EQUAL(cyclet_counter_program(3, "WB_FULL_CYCLES", 0), CYCLET_ERR_BUSY);
    start("WB_FULL_CYCLES");
    misses("r", 1);
    CHECK_EQUAL(check_get("r", "WB_FULL_CYCLES").calls, 1);
    CHECK_EQUAL(check_get("r", "WB_FULL_CYCLES").total, 1);
}

/* F13. The carry is moved over every instruction of a read, and then of two regions. */
static void a_carry_between_the_halves_tears_nothing(void)
{
    const uint64_t carry = UINT64_C(1) << 32;
    unsigned below = 0;

    run_counter(0, "instructions", 0);
    uint64_t writes = model_total(MODEL_UNIT_WRITES);
    for (uint32_t lead = 1; lead < 1000; lead++) {
        model_set_counter(0, carry - lead);
        uint64_t count = count_of(0);
        CHECK_WITHIN(count, carry - lead, carry - lead + 1000);
        below += count < carry;
    }
    CHECK_WITHIN(below, 1, 998);
    CHECK_EQUAL(model_total(MODEL_UNIT_WRITES), writes);

    for (unsigned wide = 0; wide < 2; wide++) {
        start(wide ? "instructions,branches,l1d-accesses" : "instructions");
        for (uint32_t lead = 1; lead < 1000; lead++) {
            model_set_counter(0, carry - lead);
            CYCLET_BEGIN("outer");
            CYCLET_BEGIN("inner");
            NOPS(10);
            CYCLET_END("inner");
            CYCLET_END("outer");
        }
        CHECK_EQUAL(check_get("outer", "instructions").min, 10);
        CHECK_EQUAL(check_get("outer", "instructions").max, 10);
    }
}

/* F14 */
static void setting_an_event_stops_and_zeroes_the_counter(void)
{
    run_counter(2, "cycles", 0);
    model_set_counter(2, 0x100000000 + 777);
    CHECK_EQUAL(cyclet_counter_program(2, "cycles", 0), 0);
    CHECK_EQUAL(count_of(2), 0);
    CHECK_EQUAL(CONTROL(0, 2), 0);
}

/* F15. The board has neither malloc nor printf, so linking shows the rest. */
static void null_arguments_are_errors_and_a_null_name_spoils_no_region(void)
{
    struct cyclet_stats stats;

    CHECK(cyclet_start(NULL, NULL, 4096) < 0);
    start("TLB_MISS");
    CYCLET_BEGIN("r");
    misses(NULL, 7);
    CYCLET_END("r");
    CHECK_EQUAL(check_get("r", "TLB_MISS").total, 7);
    CHECK_EQUAL(info().unbalanced, 0);
    CHECK_EQUAL(cyclet_get(NULL, "TLB_MISS", &stats), CYCLET_ERR_ARGUMENT);
    CHECK_EQUAL(cyclet_get("r", "TLB_MISS", NULL), CYCLET_ERR_ARGUMENT);
}

/* It runs before anything else has used the L2 unit. */
static void a_0_from_the_l2_unit_is_flagged_until_it_has_counted(void)
{
    start("L2_EVICT_BUFF_STALL");
    CYCLET_BEGIN("before");
    CYCLET_END("before");
    model_add(MODEL_UNMODELLED, 1);
    CYCLET_BEGIN("after");
    CYCLET_END("after");
    CHECK_EQUAL(check_get("before", "L2_EVICT_BUFF_STALL").flags, CYCLET_FLAG_STOPPED);
    CHECK_EQUAL(check_get("after", "L2_EVICT_BUFF_STALL").total, 0);
    CHECK_EQUAL(check_get("after", "L2_EVICT_BUFF_STALL").flags, 0);
}

static void the_l2_unit_counts_beside_the_core_on_kirkwood_only(void)
{
    start("l1d-miss-rate,instructions,l2-miss-rate");
    CHECK_EQUAL(info().passes, 1);
    CHECK_EQUAL(CONTROL(6, 0) | CONTROL(6, 1), 0x3 | 0x5);
    CYCLET_BEGIN("lines");
    model_add(MODEL_READ_HITS, 700000);
    model_add(MODEL_READ_MISSES, 200000);
    model_add(MODEL_WRITE_MISSES, 100000);
    model_add(MODEL_L2_READ_MISSES, 30000);
    CYCLET_END("lines");
    CHECK_WITHIN(metric("lines", "l1d-miss-rate").millionths, 299900, 300100);
    CHECK_WITHIN(metric("lines", "l2-miss-rate").millionths, 99900, 100100);

    become(MODEL_PJ1);
    start("cycles,L2_DATA_REQ,L2C_READ_MISS,cycles:u");
    CHECK(strcmp(info().cpu, "pj1") == 0);
    CHECK_EQUAL(event_flags(1), CYCLET_FLAG_UNAVAILABLE);
    CHECK_EQUAL(event_flags(2), 0);
    CHECK_EQUAL(event_flags(3), CYCLET_FLAG_UNAVAILABLE);
}

static volatile unsigned overflows;

static void on_overflow(void)
{
    overflows++;
    cyclet_poll();
}

static void only_the_pj1_interrupts_on_overflow(void)
{
    become(MODEL_KIRKWOOD);
    CHECK_EQUAL(cyclet_counter_program(3, "TLB_MISS", CYCLET_INTERRUPT), CYCLET_ERR_UNAVAILABLE);
    become(MODEL_PJ1);
    model_vector(MODEL_OVERFLOW, on_overflow);
    for (unsigned options = CYCLET_INTERRUPT, round = 0; round < 2; round++, options = 0) {
        run_counter(3, "TLB_MISS", options);
        CHECK_EQUAL(cyclet_counter_write(3, UINT64_MAX - 999), 0);
        model_add(MODEL_UNMODELLED, 999);
        CHECK_EQUAL(overflows, round);
        model_add(MODEL_UNMODELLED, 6);
        CHECK_EQUAL(overflows, 1);
        CHECK_EQUAL(count_of(3), 5);
    }
}

int main(void)
{
    RUN(counters_that_never_move_are_refused_and_looking_changes_no_count);
    RUN(a_0_from_the_l2_unit_is_flagged_until_it_has_counted);
    RUN(an_unknown_core_is_left_alone);
    RUN(a_counter_that_does_not_exist_fails_with_no_write);
    RUN(the_empty_cell_is_refused);
    RUN(bit_11_is_latency_on_counter_0_and_beats_on_counter_1);
    RUN(each_event_has_its_cells_code_on_a_counter_and_is_refused_where_it_has_none);
    RUN(the_cells_above_bit_13_are_kept_apart_and_doubtful_on_kirkwood);
    RUN(a_raw_code_has_one_selector_bit_from_1_to_31);
    RUN(names_of_16_characters_print_nothing_beyond_themselves);
    RUN(a_region_with_no_samples_says_so);
    RUN(nineteen_over_ten_is_1_9);
    RUN(reporting_touches_neither_the_counters_nor_the_record);
    RUN(overhead_comes_off_each_sample_down_to_0);
    RUN(a_change_of_event_is_refused_or_starts_afresh);
    RUN(a_carry_between_the_halves_tears_nothing);
    RUN(setting_an_event_stops_and_zeroes_the_counter);
    RUN(null_arguments_are_errors_and_a_null_name_spoils_no_region);
    RUN(the_l2_unit_counts_beside_the_core_on_kirkwood_only);
    RUN(only_the_pj1_interrupts_on_overflow);
    return check_status();
}
