/* The Emotion Engine. P1 to P19 are faults of a PS2 profiling class; P16 is in mips/regions.c, and
 * P8 and P18 are in build-test.sh. The model ends the run if bit 31 strikes with no handler. */
/* board: model-ee */
#include <cyclet_ee.h>
#include <model.h>

#include "../mips/support.h"

#define CYCLES_IN_A_FRAME 4915200

static uint32_t pccr(void)
{
    uint32_t control;

    __asm__ volatile("mfps %0, 0" : "=r"(control) : : "memory");
    return control;
}

/* The model leaves DTLB_MISS to the program. */
static void misses(const char *region, uint64_t count)
{
    cyclet_begin(region);
    model_add(MODEL_UNMODELLED, count);
    cyclet_end(region);
}

static struct cyclet_stats elapse(uint64_t cycles)
{
    CYCLET_BEGIN("long");
    model_elapse(cycles);
    CYCLET_END("long");
    return check_get("long", "cycles");
}

/* P1 */
static void the_minimum_starts_from_the_first_sample(void)
{
    start("DTLB_MISS");
    misses("r", 100000);
    misses("r", 200000);
    CHECK_EQUAL(check_get("r", "DTLB_MISS").min, 100000);
    CHECK_EQUAL(check_get("r", "DTLB_MISS").last, 200000);
}

/* P2 */
static void the_total_of_1000_frames_passes_32_bits(void)
{
    start("cycles");
    for (unsigned frame = 1; frame < 1000; frame++)
        (void)elapse(CYCLES_IN_A_FRAME);
    CHECK_WITHIN(elapse(CYCLES_IN_A_FRAME).total, UINT64_C(1000) * CYCLES_IN_A_FRAME,
                 UINT64_C(1000) * (CYCLES_IN_A_FRAME + 100));
}

/* P3 */
static void the_mean_keeps_its_fraction(void)
{
    start("DTLB_MISS");
    misses("r", 0);
    misses("r", 1);
    misses("r", 1);
    CHECK_EQUAL(cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard("0.67"));
}

/* The order is that of Sony's r5900_perf_counter.h, but for the two TLB misses that it swaps. */
static void each_counter_has_its_16_codes_and_refuses_the_others_events(void)
{
    static const char *const events[16][2] = {
        {NULL, "LOW_BRANCH_ISSUED"},
        {"CYCLES", "CYCLES"},
        {"SINGLE_ISSUE", "DUAL_ISSUE"},
        {"BRANCH_ISSUED", "BRANCH_MISPREDICTED"},
        {"BTAC_MISS", "TLB_MISS"},
        {"ITLB_MISS", "DTLB_MISS"},
        {"ICACHE_MISS", "DCACHE_MISS"},
        {"DTLB_ACCESS", "WBB_SINGLE_UNAVAILABLE"},
        {"NONBLOCKING_LOAD", "WBB_BURST_UNAVAILABLE"},
        {"WBB_SINGLE_REQUEST", "WBB_BURST_ALMOST_FULL"},
        {"WBB_BURST_REQUEST", "WBB_BURST_FULL"},
        {"ADDRESS_BUS_BUSY", "DATA_BUS_BUSY"},
        {"INSTRUCTIONS", "INSTRUCTIONS"},
        {"NON_DELAY_SLOT_INSTRUCTIONS", "NON_DELAY_SLOT_INSTRUCTIONS"},
        {"COP2_INSTRUCTIONS", "COP1_INSTRUCTIONS"},
        {"LOADS", "STORES"}};

    for (unsigned cell = 1; cell < 32; cell++) {
        unsigned code = cell / 2, counter = cell % 2;
        bool either = code == 1 || code == 12 || code == 13;

        run_counter(counter, events[code][counter], 0);
        CHECK_EQUAL(pccr(), 0x80000000 | (code << 5 | 0x1e) << 10 * counter);
        CHECK_EQUAL(cyclet_counters_stop(0x3), 0);
        CHECK_EQUAL(cyclet_counter_program(!counter, events[code][counter], 0),
                    either ? 0 : CYCLET_ERR_CONFLICT);
    }
}

/* P4 */
static void codes_that_are_no_event_are_refused(void)
{
    CHECK_EQUAL(try_start("r10"), CYCLET_ERR_UNKNOWN);
    CHECK_EQUAL(try_start("r21"), CYCLET_ERR_UNKNOWN);
    CHECK_EQUAL(try_start("r0"), CYCLET_ERR_UNAVAILABLE);
    CHECK_EQUAL(try_start("rf"), 0);
}

/* P5, P18 */
static void three_billion_polled_cycles_are_whole_and_print_unsigned(void)
{
    start("cycles");
    struct cyclet_stats stats = elapse(3000000000);
    CHECK_WITHIN(stats.total, 3000000000, 3000005000);
    CHECK_EQUAL(stats.flags, 0);
    CHECK_EQUAL(cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard(" 300000"));
}

/* P5 */
static void unpolled_the_counters_stand_still_outside_regions(void)
{
    static const char *const lists[] = {"cycles,instructions", "cycles:D,all"};

    model_polling = 0;
    for (unsigned i = 0; i < 2; i++) {
        start(lists[i]);
        CHECK_EQUAL(pccr(), 0);
        for (unsigned call = 0; call < 3; call++) {
            model_elapse(5000000000);
            CHECK_WITHIN(elapse(2147000000).last, 2147000000, 2147005000);
            CHECK_EQUAL(pccr(), 0);
        }
    }
    model_polling = 1;
}

/* P5 */
static void a_marked_handler_outside_regions_leaves_the_counters_still(void)
{
    start("cycles");
    for (unsigned call = 0; call < 3; call++) {
        CYCLET_ISR_BEGIN("handler");
        CYCLET_ISR_END("handler");
        CHECK_EQUAL(pccr(), 0);
    }
}

static volatile unsigned interruptions;

static void poll_once(void)
{
    interruptions++;
    cyclet_poll();
}

/* P5. A plain call unmasks interrupts while it works. */
static void a_handler_inside_an_end_does_not_leave_the_counters_running(void)
{
    uint32_t left_running = 0;

    start("cycles");
    for (unsigned after = 1; after < 1000; after++) {
        cyclet_begin("r");
        model_interrupt_after(after, poll_once);
        cyclet_end("r");
        while (interruptions < after)
            continue;
        left_running |= pccr();
    }
    CHECK_EQUAL(left_running, 0);
}

/* P5 */
static void the_applications_level_2_handler_carries_an_unpolled_region(void)
{
    model_polling = 0;
    model_vector(MODEL_OVERFLOW, cyclet_ee_overflow);
    start("cycles,DTLB_MISS");
    struct cyclet_stats stats = elapse(20000000000);
    CHECK_WITHIN(stats.total, 20000000000, 20000020000);
    CHECK_EQUAL(stats.flags, 0);
    misses("r", 5000000000);
    CHECK_EQUAL(check_get("r", "DTLB_MISS").total, 5000000000);
    model_vector(MODEL_OVERFLOW, NULL);
    model_polling = 1;
}

static void drop_bit_31(void)
{
    __asm__ volatile("mtpc $0, 0\nsync.p\nmtpc $0, 1\nsync.p");
}

static void an_overflow_that_another_handler_takes_is_flagged_each_time(void)
{
    model_polling = 0;
    model_vector(MODEL_OVERFLOW, drop_bit_31);
    for (unsigned time = 0; time < 2; time++) {
        start("cycles");
        CHECK_EQUAL(elapse(3000000000).flags, CYCLET_FLAG_WRAPPED);
    }
    start("cycles");
    CHECK_EQUAL(elapse(2000000000).flags, 0);
    model_vector(MODEL_OVERFLOW, NULL);
    model_polling = 1;
}

static void a_region_in_which_other_code_takes_the_counters_is_flagged(void)
{
    start("DTLB_MISS");
    CYCLET_BEGIN("taken");
    __asm__ volatile("mtps $0, 0\nsync.p");
    CYCLET_END("taken");
    CYCLET_BEGIN("after");
    CYCLET_END("after");
    CHECK_EQUAL(check_get("taken", "DTLB_MISS").flags, CYCLET_FLAG_STOPPED);
    CHECK_EQUAL(check_get("after", "DTLB_MISS").flags, 0);
}

/* P5 */
static void a_poll_also_empties_a_counter_that_was_started_directly(void)
{
    run_counter(1, "cycles", 0);
    CHECK_EQUAL(describe(1).width, 31);
    CHECK_EQUAL(cyclet_counter_write(1, 0x80000000), CYCLET_ERR_ARGUMENT);
    CHECK_EQUAL(cyclet_counter_write(1, 0x7ffffff0), 0);
    model_elapse(5000000000);
    CHECK_WITHIN(count_of(1) - 0x7ffffff0, 5000000000, 5000020000);

    uint64_t before = count_of(1);
    start("loads");
    misses("beside", 0);
    model_elapse(5000000000);
    CHECK_WITHIN(count_of(1) - before, 5000000000, 5001000000);
    CHECK_EQUAL(cyclet_counters_stop(0x2), 0);
    CHECK_EQUAL(pccr(), 0);
}

/* P6, P7 */
static void both_counters_count_in_all_modes_over_one_window(void)
{
    cyclet_stop();
    CHECK_EQUAL(cyclet_counter_program(0, "cycles", 0), 0);
    CHECK_EQUAL(cyclet_counter_program(1, "cycles", 0), 0);
    CHECK_EQUAL(cyclet_counters_start(0x3), 0);
    CHECK_EQUAL(pccr(), 0x8000f83e);
    CHECK_EQUAL(cyclet_counters_stop(0x3), 0);
    CHECK(count_of(0) > 0);
    CHECK_EQUAL(count_of(0), count_of(1));

    start("cycles,cycles:ukh");
    (void)elapse(1000);
    CHECK_EQUAL(check_get("long", "cycles").total, check_get("long", "cycles:ukh").total);
    check_mode_filters();
}

/* P9, P11 */
static void cycles_and_data_misses_are_one_pass_even_in_dirty_memory(void)
{
    cyclet_stop();
    memset(memory, 0xff, sizeof memory);
    start("cycles,l1d-misses");
    CHECK_EQUAL(info().passes, 1);
    CYCLET_BEGIN("r");
    uint32_t control = pccr();
    CYCLET_END("r");
    CHECK_EQUAL(control, 0x8003783e);
}

/* P10 */
static void after_5_calls_9_of_the_14_pairs_are_not_sampled(void)
{
    struct cyclet_stats stats;
    unsigned unsampled = 0;

    start("all");
    for (unsigned call = 0; call < 5; call++)
        misses("r", 1);
    for (unsigned event = 0; event < 28; event++) {
        (void)cyclet_get_nth("r", event, &stats);
        unsampled += !stats.samples && (stats.flags & CYCLET_FLAG_NOT_SAMPLED);
    }
    CHECK_EQUAL(unsampled, 18);
    CHECK_EQUAL(cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard("14 passes"));
}

/* P12 */
static void calls_on_a_chosen_pass_count_and_a_lone_end_is_an_error(void)
{
    struct cyclet_stats stats;
    unsigned sampled = 0;

    start("all");
    CHECK_EQUAL(cyclet_set_pass(3), 0);
    for (unsigned call = 0; call < 10; call++)
        misses("r", 1);
    for (unsigned event = 0; event < 28; event++) {
        (void)cyclet_get_nth("r", event, &stats);
        sampled += stats.samples == 10;
    }
    CHECK_EQUAL(sampled, 2);
    CHECK_EQUAL(stats.calls, 10);
    CYCLET_END("r");
    CHECK_EQUAL(info().unbalanced, 1);
}

static int compare_name(void *user, const struct cyclet_region *region)
{
    return strcmp(region->name, user) == 0;
}

/* P13 */
static void a_name_of_31_characters_is_terminated_in_dirty_memory(void)
{
    char name[] = "abcdefghijklmnopqrstuvwxyz01234";

    cyclet_stop();
    memset(memory, 'x', sizeof memory);
    start("cycles");
    misses(name, 0);
    CHECK_EQUAL(cyclet_walk(compare_name, name), 1);
}

/* P14 */
static void count_can_be_read_and_never_written(void)
{
    cyclet_stop();
    model_freeze(MODEL_TIMER_CLOCK);
    model_set_counter(MODEL_TIMER, 0xffffff00);
    CHECK_EQUAL(cyclet_counter_write(2, 0), CYCLET_ERR_BUSY);
    CHECK_EQUAL(count_of(2), 0xffffff00);
    model_freeze(0);
}

/* P15 */
static void an_inner_region_takes_nothing_from_the_outer(void)
{
    start("DTLB_MISS");
    CYCLET_BEGIN("outer");
    model_add(MODEL_UNMODELLED, 400);
    {
        CYCLET_SCOPE("inner");
        model_add(MODEL_UNMODELLED, 300);
    }
    model_add(MODEL_UNMODELLED, 300);
    CYCLET_END("outer");
    CHECK_EQUAL(check_get("outer", "DTLB_MISS").total, 1000);
    CHECK_EQUAL(check_get("inner", "DTLB_MISS").total, 300);
}

/* P17 */
static void a_millisecond_is_294912_cycles_and_a_bus_clock_is_two(void)
{
    uint64_t ns = 0;

    start("data-bus-rate");
    CHECK_EQUAL(cyclet_cycles_to_ns(294912, &ns), 0);
    CHECK_EQUAL(ns, 1000000);
    CYCLET_BEGIN("bus");
    model_elapse(4000000);
    model_add(MODEL_UNMODELLED, 1000000);
    CYCLET_END("bus");
    CHECK_WITHIN(metric("bus", "data-bus-rate").millionths, 499900, 500000);
}

uint32_t stored;

/* P19. Without a barrier, the first two stores are dead. */
static void a_store_inside_a_region_stays_inside(void)
{
    start("stores");
    stored = 1;
    CYCLET_BEGIN("store");
    stored = 2;
    CYCLET_END("store");
    stored = 3;
    CHECK_EQUAL(check_get("store", "stores").total, 1);
}

static void the_lock_leaves_interrupts_as_it_found_them(void)
{
    uint32_t status = CP0_READ("$12");

    start(NULL);
    (void)elapse(1);
    CHECK_EQUAL(CP0_READ("$12"), status);
    __asm__ volatile("di");
    (void)elapse(1);
    CHECK_EQUAL(CP0_READ("$12"), status & ~0x10000U);
    __asm__ volatile("ei");
}

int main(void)
{
    RUN(the_minimum_starts_from_the_first_sample);
    RUN(the_total_of_1000_frames_passes_32_bits);
    RUN(the_mean_keeps_its_fraction);
    RUN(each_counter_has_its_16_codes_and_refuses_the_others_events);
    RUN(codes_that_are_no_event_are_refused);
    RUN(three_billion_polled_cycles_are_whole_and_print_unsigned);
    RUN(unpolled_the_counters_stand_still_outside_regions);
    RUN(a_marked_handler_outside_regions_leaves_the_counters_still);
    RUN(a_handler_inside_an_end_does_not_leave_the_counters_running);
    RUN(the_applications_level_2_handler_carries_an_unpolled_region);
    RUN(an_overflow_that_another_handler_takes_is_flagged_each_time);
    RUN(a_region_in_which_other_code_takes_the_counters_is_flagged);
    RUN(a_poll_also_empties_a_counter_that_was_started_directly);
    RUN(both_counters_count_in_all_modes_over_one_window);
    RUN(cycles_and_data_misses_are_one_pass_even_in_dirty_memory);
    RUN(after_5_calls_9_of_the_14_pairs_are_not_sampled);
    RUN(calls_on_a_chosen_pass_count_and_a_lone_end_is_an_error);
    RUN(a_name_of_31_characters_is_terminated_in_dirty_memory);
    RUN(count_can_be_read_and_never_written);
    RUN(an_inner_region_takes_nothing_from_the_outer);
    RUN(a_millisecond_is_294912_cycles_and_a_bus_clock_is_two);
    RUN(a_store_inside_a_region_stays_inside);
    RUN(the_lock_leaves_interrupts_as_it_found_them);
    return check_status();
}
