/* What regions must do on model-74k, model-ee and model-feroceon alike. PASSES and EVENTS are what
 * "all" comes to on the board. */
/* board: model-74k -DPASSES=32 -DEVENTS=128 */
#include <cyclet/tasks.h>
#include <model.h>

#include "support.h"

__attribute__((noinline)) static void known_code(void)
{
    CYCLET_BEGIN("alone");
    CYCLET_END("alone");
    CYCLET_BEGIN("outer");
    NOPS(7);
    CYCLET_BEGIN("empty");
    CYCLET_END("empty");
    CYCLET_BEGIN("nops");
    NOPS(100);
    cyclet_poll();
    NOPS(23);
    CYCLET_END("nops");
    NOPS(1);
    CYCLET_END("outer");
}

static void check_always(const char *region, uint64_t instructions)
{
    struct cyclet_stats stats = check_get(region, "instructions");

    CHECK_EQUAL(stats.min, instructions);
    CHECK_EQUAL(stats.max, instructions);
    CHECK_EQUAL(stats.flags, 0);
}

/* P16, F11 */
static void empty_reads_0_and_nops_read_their_number_from_the_first_call(void)
{
    static const char *const lists[] = {
        "instructions", "cycles,instructions", NULL, "instructions,branch-misses",
        "instructions:D,cycles,branches,branch-misses,l1i-misses,itlb-misses"};

    for (unsigned i = 0; i < sizeof lists / sizeof *lists; i++) {
        start(lists[i]);
        for (unsigned call = 0; call < 3; call++)
            known_code();
        check_always("alone", 0);
        check_always("empty", 0);
        check_always("nops", 123);
        check_always("outer", 131);
    }
}

static void the_default_set_takes_one_pass_and_has_no_doubts(void)
{
    struct cyclet_event_info event;

    start(NULL);
    CHECK_EQUAL(info().passes, 1);
    for (unsigned i = 0; cyclet_get_event(i, &event) == 0; i++)
        CHECK_EQUAL(event.flags, 0);
}

static void all_measures_every_event_in_one_run_in_the_fewest_passes(void)
{
    struct cyclet_stats stats;
    unsigned sevens = 0;

    start("all");
    CHECK_EQUAL(info().events, EVENTS);
    CHECK_EQUAL(info().passes, PASSES);
    for (unsigned call = 0; call < PASSES; call++) {
        CYCLET_BEGIN("work");
        model_add(MODEL_UNMODELLED, 7000);
        model_elapse(7000);
        CYCLET_END("work");
    }
    for (unsigned event = 0; event < EVENTS; event++) {
        CHECK_EQUAL(cyclet_get_nth("work", event, &stats), 0);
        CHECK_EQUAL(stats.samples, 1);
        sevens += stats.total == 7000;
    }
    CHECK_WITHIN(sevens, EVENTS / 3, EVENTS - 2);
}

/* P10. One call in every `period` adds 1000 * period to each event that the model leaves alone, so
 * the true mean is 1000. In a fixed order, an event would see that call always or never. With n
 * samples the mean's standard deviation is at most 1000 * sqrt((period - 1) / n), here 125. */
static void check_unbiased(unsigned period)
{
    struct cyclet_stats stats;
    unsigned checked = 0;

    start("all");
    for (unsigned call = 0; call < PASSES * 64 * (period - 1); call++) {
        volatile uint32_t extra = call % period ? 0 : 1000 * period;

        CYCLET_BEGIN("peaks");
        model_add(MODEL_UNMODELLED, extra);
        model_elapse(extra); /* or the port would take the leap for a write */
        CYCLET_END("peaks");
    }
    CHECK_EQUAL(cyclet_get_nth("peaks", 0, &stats), 0);
    CHECK_EQUAL(stats.samples, 64 * (period - 1));
    for (unsigned event = 0; cyclet_get_nth("peaks", event, &stats) == 0; event++) {
        if (stats.max != (uint64_t)1000 * period)
            continue;
        CHECK_WITHIN(stats.total, 500 * stats.samples, 1500 * stats.samples);
        checked++;
    }
    CHECK_WITHIN(checked, EVENTS / 3, EVENTS - 2);
}

static void work_that_peaks_periodically_does_not_bias_the_means(void)
{
    check_unbiased(2);
    check_unbiased(PASSES < 16 ? PASSES : 16);
}

static void a_polled_region_of_20_billion_cycles_is_whole(void)
{
    start("cycles,instructions");
    CYCLET_BEGIN("long");
    model_elapse(20000000000);
    CYCLET_END("long");

    struct cyclet_stats stats = check_get("long", "cycles");
    CHECK_WITHIN(stats.total, 20000000000, 20000020000); /* the polls' handler is in it */
    CHECK_EQUAL(stats.flags, 0);
    CHECK_EQUAL(check_get("long", "instructions").flags, 0);
}

static void a_counter_that_is_stopped_mid_run_is_flagged_and_the_minimum_survives(void)
{
    start("cycles");
    known_code();
    known_code();

    struct cyclet_stats before = check_get("nops", "cycles");
    CHECK(before.min > 0 && !before.flags);
    model_freeze(MODEL_UNIT_CLOCK);
    known_code();
    model_freeze(0);
    CHECK_EQUAL(check_get("nops", "cycles").flags, CYCLET_FLAG_STOPPED);
    CHECK_EQUAL(check_get("nops", "cycles").min, before.min);
}

static volatile unsigned interruptions;

static void poll_once(void)
{
    interruptions++;
    cyclet_poll();
}

/* The handler adds the same few instructions wherever it strikes, or none inside a gate. */
static void a_poll_at_any_instruction_spoils_nothing(void)
{
    start("cycles,instructions");
    known_code();
    for (unsigned after = 1; after < 1200; after++) {
        model_interrupt_after(after, poll_once);
        known_code();
        while (interruptions < after)
            continue;
    }
    CHECK_EQUAL(check_get("nops", "instructions").min, 123);
    CHECK_WITHIN(check_get("nops", "instructions").max, 124, 123 + 40);
    CHECK_WITHIN(check_get("outer", "instructions").max, 132, 131 + 40);
    CHECK_EQUAL(check_get("outer", "instructions").flags, 0);
}

static void marks_leave_interrupts_masked_if_they_were_and_else_open(void)
{
    unsigned before = interruptions;

    start(NULL);
    uintptr_t key = cyclet_port_lock();
    model_interrupt_after(1, poll_once);
    known_code();
    known_code();
    CHECK_EQUAL(interruptions, before);
    cyclet_port_unlock(key);
    known_code();
    model_interrupt_after(1, poll_once);
    NOPS(10);
    CHECK_EQUAL(interruptions, before + 2);
}

#ifdef __mips__
#define SOFTWARE_LINE 0x100U /* Status.IM0 */

static uint32_t status_register(void)
{
    uint32_t status;

    __asm__ __volatile__("mfc0 %0, $12" : "=r"(status));
    return status;
}

static void flip_a_line(void *user, const char *region)
{
    (void)user, (void)region;
    __asm__ __volatile__("mtc0 %0, $12" : : "r"(status_register() ^ SOFTWARE_LINE) : "memory");
}

/* A handler may do the same, whenever a slow mark lets it in. */
static void a_change_to_status_in_the_middle_of_a_mark_is_kept(void)
{
    start(NULL);
    CHECK_EQUAL(-cyclet_call_every("r", 1, flip_a_line, NULL), 0);
    for (unsigned call = 0; call < 2; call++) {
        uint32_t before = status_register();

        CYCLET_BEGIN("r");
        CYCLET_END("r");
        CHECK_EQUAL(status_register(), before ^ SOFTWARE_LINE);
    }
}
#endif

static void marked_handler(void)
{
    CYCLET_ISR_BEGIN("handler");
    model_add(MODEL_UNMODELLED, 30);
    CYCLET_ISR_END("handler");
}

static void tasks_and_handlers_keep_their_own_counts(void)
{
    static const char other;

    start("dtlb-misses,cycles");
    cyclet_task_switch(NULL, NULL);
    CYCLET_BEGIN("a");
    model_add(MODEL_UNMODELLED, 100);
    cyclet_task_switch(&other, "other");
    CYCLET_BEGIN("b");
    model_add(MODEL_UNMODELLED, 100);
    marked_handler();
    model_elapse(5000000000);
    model_add(MODEL_UNMODELLED, 170);
    CYCLET_END("b");
    cyclet_task_switch(NULL, NULL);
    model_add(MODEL_UNMODELLED, 50);
    CYCLET_END("a");
    CHECK_EQUAL(check_get("a", "dtlb-misses").total, 150);
    CHECK_EQUAL(check_get("b", "dtlb-misses").total, 270);
    CHECK_EQUAL(check_get("handler", "dtlb-misses").total, 30);
    CHECK_WITHIN(check_get("b", "cycles").total, 5000000000, 5000020000);
    CHECK_EQUAL(check_get("b", "cycles").flags, 0);
}

int main(void)
{
    RUN(empty_reads_0_and_nops_read_their_number_from_the_first_call);
    RUN(the_default_set_takes_one_pass_and_has_no_doubts);
    RUN(all_measures_every_event_in_one_run_in_the_fewest_passes);
    RUN(work_that_peaks_periodically_does_not_bias_the_means);
    RUN(a_polled_region_of_20_billion_cycles_is_whole);
    RUN(a_counter_that_is_stopped_mid_run_is_flagged_and_the_minimum_survives);
    RUN(a_poll_at_any_instruction_spoils_nothing);
    RUN(marks_leave_interrupts_masked_if_they_were_and_else_open);
#ifdef __mips__
    RUN(a_change_to_status_in_the_middle_of_a_mark_is_kept);
#endif
    RUN(tasks_and_handlers_keep_their_own_counts);
    return check_status();
}
