/* Handlers by priority, spans and load, with exact numbers of events from the model. */
/* board: model-m55 */
#include <model.h>

#include "support.h"

/* Source: CMSIS, NVIC. */
#define ISER (*(volatile uint32_t *)0xe000e100U)
#define ISPR (*(volatile uint32_t *)0xe000e200U)
#define IPR ((volatile uint8_t *)0xe000e400U)

/* Nothing but model_add makes this event happen, so no mark, entry or exit adds to it. */
#define TICKS "dwt-cmpmatch0"
#define pass(ticks) model_add(MODEL_UNMODELLED, ticks)

enum {
    LOW,
    MIDDLE,
    HIGH
};

static void attach(unsigned line, model_handler handler)
{
    model_vector(MODEL_IRQ_0 + line, handler);
    IPR[line] = (uint8_t)(0xc0 - 0x40 * line);
    ISER = 1U << line;
}

static void raise_line(unsigned line)
{
    ISPR = 1U << line;
    __asm__ volatile("dsb\nisb" ::: "memory");
}

static void check_total(const char *region, uint64_t total)
{
    CHECK_EQUAL(stats_of(region).total, total);
    CHECK_EQUAL(stats_of(region).flags, 0);
}

static void check_elapsed(const char *region, uint64_t interruptions, uint64_t own, uint64_t all)
{
    struct cyclet_elapsed elapsed = elapsed_of(region);

    CHECK_EQUAL(elapsed.interruptions, interruptions);
    CHECK_EQUAL(elapsed.own, own);
    CHECK_EQUAL(elapsed.elapsed, all);
    CHECK_EQUAL(elapsed.flags, 0);
}

static void measures_500(void)
{
    CYCLET_BEGIN("work");
    pass(500);
    CYCLET_END("work");
}

static void marked_500(void)
{
    CYCLET_ISR_BEGIN("irq");
    measures_500();
    CYCLET_ISR_END("irq");
}

static void hit_region(model_handler handler, uint32_t ticks)
{
    attach(LOW, handler);
    start(TICKS);
    CYCLET_BEGIN("region");
    pass(ticks / 2);
    raise_line(LOW);
    pass(ticks / 2);
    CYCLET_END("region");
}

static void a_500_tick_region_that_a_handler_hits_reads_500(void)
{
    hit_region(marked_500, 500);
    check_total("region", 500);
    check_total("irq", 500);
    check_elapsed("region", 1, 500, 1000);
}

static void a_5000_tick_region_reads_5000_when_the_handler_measures_too(void)
{
    hit_region(marked_500, 5000);
    check_total("region", 5000);
    check_total("work", 500);
    check_elapsed("region", 1, 5000, 5500);
    check_elapsed("work", 0, 500, 500);
}

static void an_unmarked_handler_is_included_and_its_region_is_a_child(void)
{
    hit_region(measures_500, 5000);
    check_total("region", 5500);
    check_total("work", 500);
    CHECK_EQUAL(stats_of("region").self, 5000);
}

static void high(void)
{
    CYCLET_ISR_BEGIN("high");
    pass(1);
    CYCLET_ISR_END("high");
}

static void middle(void)
{
    CYCLET_ISR_BEGIN("middle");
    pass(10);
    CYCLET_BEGIN("in middle");
    pass(20);
    raise_line(HIGH);
    raise_line(HIGH);
    CYCLET_END("in middle");
    CYCLET_ISR_END("middle");
}

static void low(void)
{
    CYCLET_ISR_BEGIN("low");
    pass(100);
    raise_line(MIDDLE);
    pass(200);
    CYCLET_ISR_END("low");
}

static void handlers_nest_by_priority_and_each_leaves_the_higher_ones_out(void)
{
    attach(LOW, low);
    attach(MIDDLE, middle);
    attach(HIGH, high);
    start(TICKS);
    cyclet_task_switch(NULL, NULL);
    CYCLET_BEGIN("region");
    pass(1000);
    raise_line(LOW);
    raise_line(HIGH);
    CYCLET_END("region");
    check_elapsed("region", 2, 1000, 1333);
    check_elapsed("low", 1, 300, 332);
    check_elapsed("middle", 2, 30, 32);
    check_elapsed("in middle", 2, 20, 22);
    check_elapsed("high", 0, 3, 3);
    CHECK_EQUAL(load_of("middle", NULL, CYCLET_SINCE_START).count, 30);
    CHECK_EQUAL(load_of("high", NULL, CYCLET_SINCE_START).runs, 3);
    CHECK_EQUAL(load_of("main", NULL, CYCLET_SINCE_START).whole, 1333);
}

static void forgets_an_end(void)
{
    CYCLET_ISR_BEGIN("irq");
    CYCLET_BEGIN("forgotten");
    pass(7);
    CYCLET_ISR_END("irq");
}

static void a_missing_end_in_a_handler_spoils_nothing_that_it_interrupted(void)
{
    hit_region(forgets_an_end, 500);
    check_elapsed("region", 1, 500, 507);
    CHECK_EQUAL(stats_of("forgotten").flags, CYCLET_FLAG_UNBALANCED);
    CHECK_EQUAL(info().unbalanced, 1);
}

static const char a[] = "A", b[] = "B";

static uint64_t share(const char *name, enum cyclet_since since)
{
    return load_of(name, NULL, since).count;
}

static void takes_30(void)
{
    CYCLET_ISR_BEGIN("irq");
    pass(30);
    CYCLET_ISR_END("irq");
}

static void two_tasks_and_a_handler_share_450_as_150_270_and_30(void)
{
    attach(LOW, takes_30);
    start(TICKS);
    cyclet_task_switch(a, a);
    pass(100);
    cyclet_task_switch(b, b);
    pass(100);
    raise_line(LOW);
    pass(170);
    cyclet_task_switch(a, a);
    pass(50);
    CHECK_EQUAL(share(a, CYCLET_SINCE_START), 150);
    CHECK_EQUAL(share(b, CYCLET_SINCE_START), 270);
    CHECK_EQUAL(share("irq", CYCLET_SINCE_START), 30);
    CHECK_EQUAL(share(NULL, CYCLET_SINCE_START), 450);
}

static void a_running_task_is_counted_up_to_now_and_since_last_asked(void)
{
    start(TICKS);
    cyclet_task_switch(a, a);
    pass(500);
    cyclet_task_switch(b, b);
    pass(500);
    CHECK_EQUAL(share(a, CYCLET_SINCE_LAST), 500);
    cyclet_task_switch(a, a);
    pass(700);
    CHECK_EQUAL(share(a, CYCLET_SINCE_START), 1200);
    CHECK_EQUAL(share(a, CYCLET_SINCE_LAST), 700);
    CHECK_EQUAL(share(NULL, CYCLET_SINCE_LAST), 0);
}

static void tasks_of_three_laps_and_one_of_a_32_bit_counter_have_75_and_25_percent(void)
{
    start("cycles");
    cyclet_task_switch(a, a);
    model_elapse(UINT64_C(3) << 32);
    cyclet_task_switch(b, b);
    model_elapse(UINT64_C(1) << 32);
    CHECK_EQUAL(share(a, CYCLET_SINCE_START) >> 16, 3 << 16);
    CHECK_EQUAL(load_of(NULL, NULL, CYCLET_SINCE_START).flags, 0);
    CHECK_EQUAL(-cyclet_print_load(NULL, CYCLET_SINCE_START, check_sink, NULL), 0);
    CHECK(check_heard(" 75.0%") && check_heard(" 25.0%"));
}

static void wakes_b(void)
{
    CYCLET_ISR_BEGIN("irq");
    pass(5);
    cyclet_span_begin("latency");
    pass(20);
    cyclet_task_switch(b, b);
    pass(3);
    CYCLET_ISR_END("irq");
}

static void a_span_from_a_handler_to_a_task_holds_all_that_ran_between(void)
{
    attach(LOW, wakes_b);
    start(TICKS);
    for (unsigned i = 1; i <= 3; i++) {
        cyclet_task_switch(a, a);
        pass(1000);
        raise_line(LOW);
        pass(UINT64_C(100) * i);
        cyclet_span_end("latency");
    }
    CHECK_EQUAL(stats_of("latency").calls, 3);
    CHECK_EQUAL(stats_of("latency").min, 123);
    CHECK_EQUAL(stats_of("latency").max, 323);
    CHECK_EQUAL(share(a, CYCLET_SINCE_START), 3000);
    CHECK_EQUAL(share(b, CYCLET_SINCE_START), 600);
    CHECK_EQUAL(share("irq", CYCLET_SINCE_START), 3 * 28);
}

static uint64_t longest_masked_with(unsigned depth)
{
    char name[] = "a";

    start("cycles");
    cyclet_task_switch(a, a);
    for (unsigned i = 0; i < depth; i++, name[0]++)
        cyclet_begin(name);
    for (unsigned warm = 0; warm < 2; warm++) {
        (void)model_longest_masked();
        raise_line(LOW);
        cyclet_task_switch(b, b);
        cyclet_task_switch(a, a);
    }
    return model_longest_masked();
}

static void interrupts_are_masked_no_longer_when_many_regions_are_open(void)
{
    attach(LOW, takes_30);
    uint64_t few = longest_masked_with(3);
    CHECK_WITHIN(longest_masked_with(40), 1, few);
}

int main(void)
{
    RUN(a_500_tick_region_that_a_handler_hits_reads_500);
    RUN(a_5000_tick_region_reads_5000_when_the_handler_measures_too);
    RUN(an_unmarked_handler_is_included_and_its_region_is_a_child);
    RUN(handlers_nest_by_priority_and_each_leaves_the_higher_ones_out);
    RUN(a_missing_end_in_a_handler_spoils_nothing_that_it_interrupted);
    RUN(two_tasks_and_a_handler_share_450_as_150_270_and_30);
    RUN(a_running_task_is_counted_up_to_now_and_since_last_asked);
    RUN(tasks_of_three_laps_and_one_of_a_32_bit_counter_have_75_and_25_percent);
    RUN(a_span_from_a_handler_to_a_task_holds_all_that_ran_between);
    RUN(interrupts_are_masked_no_longer_when_many_regions_are_open);
    return check_status();
}
