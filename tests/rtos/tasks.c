/* Tasks under the scheduler, with either set of hooks. */
/* board: qemu-rv32 */
#include <cyclet/detail/kernels.h>
#include <cyclet/port.h>

#include "scheduler.h"
#include "support.h"

#ifdef BOARD_MODEL_M55
#define MANY_EVENTS "instructions,loads,stores,branches,l1d-accesses,l1i-misses,memory-accesses"
#define ROTATING_TICK 13000
#elif defined(BOARD_CV32E40P) /* QEMU's harts have too few events to rotate */
#define MANY_EVENTS "instructions,loads,stores,all,r24,r28,r2c"
#define ROTATING_TICK 60000 /* well over a change of all 16 counters */
#endif

#define NOINLINE __attribute__((noinline))
#define ROUNDS 120

static struct task a, b, c;

/* The instructions of one switch out and back that fall outside cyclet's hooks. */
static uint64_t unseen;

static void begin_with(const char *events)
{
    scheduler_tick(0);
    start(events);
    task_yield(true); /* so that cyclet learns which task this is */
}

static void yield_for_ever(void)
{
    for (;;)
        task_yield(true);
}

NOINLINE static void yield_in_a_region(bool really)
{
    CYCLET_BEGIN("yield");
    task_yield(really);
    CYCLET_END("yield");
}

static void a_switch_adds_only_the_instructions_outside_the_hooks(void)
{
    begin_with("instructions");
    task_create(&a, "a", yield_for_ever);
    yield_in_a_region(false);
    uint64_t plain = stats_of("yield").last;
    yield_in_a_region(true);
    unseen = stats_of("yield").last - plain;
    CHECK_WITHIN(unseen, 6, 150); /* RISC-V saves and restores 28 registers */
    yield_in_a_region(true);
    CHECK_EQUAL(stats_of("yield").last, plain + unseen);
    CHECK_EQUAL(elapsed_of("yield").interruptions, 2);
    task_delete(&a);
}

NOINLINE static void nested(void)
{
    CYCLET_BEGIN("outer");
    CYCLET_KERNEL_(90, 7, 3);
    CYCLET_BEGIN("inner");
    CYCLET_KERNEL_(45, 4, 1);
    CYCLET_END("inner");
    CYCLET_END("outer");
}

static void work(void)
{
    for (unsigned i = 0; i < ROUNDS; i++) {
        nested();
        for (volatile unsigned wait = i % 7 * 10; wait; wait--)
            continue; /* or each turn may end in the same mark, outside the regions */
    }
}

static void run_three(void (*entry)(void), uint32_t tick)
{
    task_create(&a, "a", entry);
    task_create(&b, "b", entry);
    task_create(&c, "c", entry);
    scheduler_tick(tick);
    task_join(&a);
    task_join(&b);
    task_join(&c);
    scheduler_tick(0);
}

static int check_place(void *user, const struct cyclet_region *region)
{
    struct cyclet_stats stats;

    if (region->context_kind != CYCLET_CONTEXT_TASK)
        return 0;
    CHECK_EQUAL(-cyclet_region_get(region, 0, &stats), 0);
    CHECK_EQUAL(stats.calls, ROUNDS);
    CHECK_EQUAL(stats.flags, 0);
    CHECK_EQUAL(stats.min, region->depth ? 50 : 150);
    CHECK_EQUAL((uint32_t)(stats.total - ROUNDS * stats.min) % (uint32_t)unseen, 0);
    *(unsigned *)user += 1U << (4 * (*region->context - 'a'));
    return 0;
}

static void tasks_that_are_preempted_inside_regions_each_keep_their_own_counts(void)
{
    unsigned places = 0;

    begin_with("instructions");
    run_three(work, 3700);
    CHECK_EQUAL(cyclet_walk(check_place, &places), 0);
    CHECK_EQUAL(places, 0x222);

    struct cyclet_elapsed outer = elapsed_of("outer");
    uint64_t own = (uint64_t)3 * ROUNDS * 150;
    CHECK_WITHIN(outer.own, own + 10 * unseen, own + outer.interruptions * unseen);
    CHECK(outer.elapsed > outer.own + outer.interruptions * 150);
    CHECK_EQUAL(outer.flags, 0);
    CHECK(load_of("b", NULL, CYCLET_SINCE_START).count > (uint64_t)ROUNDS * 150);
    CHECK_EQUAL(load_of("isr", NULL, CYCLET_SINCE_START).runs > 10, hooks_mark);
    CHECK_EQUAL(info().unbalanced + info().lost, 0);
}

/* Both readings of the raw counter are the same distance from the walk's own. */
NOINLINE static struct cyclet_load take_stock(uint32_t *raw)
{
    uintptr_t key = cyclet_port_lock();

    *raw = cpu_instructions();
    struct cyclet_load load = load_of(NULL, NULL, CYCLET_SINCE_LAST);
    cyclet_port_unlock(key);
    return load;
}

static void work_pause_and_leave_a_region_open(void)
{
    work();
    CYCLET_PAUSE();
    nested();
    CYCLET_RESUME();
    CYCLET_BEGIN("left open");
    nested();
}

static void tasks_handlers_and_hidden_work_add_up_to_the_raw_counter(void)
{
    uint32_t from, to;

    begin_with("instructions");
    (void)take_stock(&from);
    for (uint32_t tick = 3100; tick < 6000; tick += 1300, from = to) {
        run_three(work_pause_and_leave_a_region_open, tick);

        struct cyclet_load all = take_stock(&to);
        CHECK(all.count > (uint64_t)3 * ROUNDS * 150);
        CHECK_EQUAL(all.count, to - from);
        CHECK_EQUAL(all.whole, to - from);
        CHECK_EQUAL(all.flags, 0);
    }
}

static void stay_in_a_region(void)
{
    CYCLET_BEGIN("for ever");
    yield_for_ever();
}

static void a_task_that_is_deleted_inside_a_region_spoils_only_that_region(void)
{
    begin_with("instructions");
    task_create(&a, "a", stay_in_a_region);
    task_yield(true);
    task_delete(&a);
    task_create(&a, "a", nested);
    task_join(&a);
    CHECK(stats_of("for ever").flags & CYCLET_FLAG_UNBALANCED);
    CHECK_EQUAL(info().unbalanced, 1);
    CHECK_EQUAL(stats_of("outer").total, 150);
    CHECK_EQUAL(stats_of("outer").flags, 0);
}

static void tasks_of_ever_new_names_come_and_go_in_bounded_memory(void)
{
    uint32_t from, to;
    size_t used = 0;
    char name[] = "aa";

    begin_with("instructions");
    (void)take_stock(&from);
    for (unsigned i = 0; i < 100; i++) {
        name[0] = (char)('a' + i / 10);
        name[1] = (char)('a' + i % 10);
        task_create(&a, name, nested);
        task_join(&a);
        if (i == 20)
            used = info().memory_used;
    }
    CHECK_EQUAL(info().memory_used, used);
    CHECK_EQUAL(stats_of("outer").calls, 100);
    CHECK_EQUAL(stats_of("outer").total, 100 * 150);
    CHECK_EQUAL(load_of("finished tasks", NULL, CYCLET_SINCE_START).runs, 100 - 8);

    struct cyclet_load all = take_stock(&to);
    CHECK_EQUAL(all.count, to - from);
}

#ifdef MANY_EVENTS

/* A pass that came back wrong would put another event's count in these. */
static void rotation_stays_right_across_switches(void)
{
    static const struct {
        const char *name;
        uint32_t count;
    } events[] = {{"instructions", 150}, {"loads", 11}, {"stores", 4}};
    uint32_t a_switch[COUNT(events)];

    for (unsigned i = 0; i < COUNT(events); i++) {
        begin_with(events[i].name);
        task_create(&a, "a", yield_for_ever);
        yield_in_a_region(false);
        yield_in_a_region(true);
        task_delete(&a);
        a_switch[i] = (uint32_t)(stats_of("yield").max - stats_of("yield").min);
    }
    begin_with(MANY_EVENTS);
    CHECK(info().passes > 1);
    run_three(work, ROTATING_TICK);
    for (unsigned i = 0; i < COUNT(events); i++) {
        struct cyclet_stats stats = check_get("outer", events[i].name);
        uint32_t extra = (uint32_t)(stats.total - stats.samples * events[i].count);
        CHECK_EQUAL(stats.calls, 3 * ROUNDS);
        CHECK_EQUAL(stats.flags, 0);
        CHECK_EQUAL(stats.min, events[i].count);
        CHECK_WITHIN(extra, 1, elapsed_of("outer").interruptions * a_switch[i]);
        CHECK_EQUAL(extra % a_switch[i], 0);
    }
}

#endif

static unsigned sink_calls, masked_calls;

static void sink(void *user, const char *text, size_t length)
{
    sink_calls++;
    masked_calls += cpu_masked();
    check_sink(user, text, length);
}

/* A record that was read in two parts would have calls without their counts, or the reverse. */
static int check_whole_calls(void *user, const struct cyclet_region *region)
{
    struct cyclet_stats stats;

    masked_calls += cpu_masked();
    if (!same(region->name, "inner") || !region->calls)
        return 0;
    task_yield(true);
    CHECK_EQUAL(-cyclet_region_get(region, 0, &stats), 0);
    CHECK_EQUAL(stats.calls, region->calls);
    CHECK(stats.total >= 50 * stats.calls);
    CHECK_EQUAL((uint32_t)(stats.total - 50 * stats.calls) % (uint32_t)unseen, 0);
    ++*(unsigned *)user;
    return 0;
}

static void work_for_ever(void)
{
    for (;;)
        nested();
}

static void reports_are_consistent_while_others_measure_and_no_sink_runs_masked(void)
{
    unsigned seen = 0;

    begin_with("instructions");
    task_create(&a, "a", work_for_ever);
    task_create(&b, "b", work_for_ever);
    scheduler_tick(3300);
    /* First calls are slow, and take both tasks a few turns. */
    for (unsigned turns = 0; seen < 2 && turns < 100; turns++) {
        task_yield(true);
        seen = 0;
        CHECK_EQUAL(cyclet_walk(check_whole_calls, &seen), 0);
    }
    seen = 0;
    for (unsigned i = 0; i < 20; i++)
        CHECK_EQUAL(cyclet_walk(check_whole_calls, &seen), 0);

    uint64_t calls = stats_of("outer").calls;
    CHECK_EQUAL(-cyclet_print(sink, NULL), 0);
    CHECK_EQUAL(-cyclet_print_load(NULL, CYCLET_SINCE_START, sink, NULL), 0);
    CHECK_EQUAL(-cyclet_dump(sink, NULL), 0);
    scheduler_tick(0);
    task_delete(&a);
    task_delete(&b);
    CHECK(stats_of("outer").calls > calls + 10);
    CHECK_EQUAL(seen, 2 * 20);
    CHECK(sink_calls > 20);
    CHECK_EQUAL(masked_calls, 0);
    CHECK(check_heard("interrupted") && check_heard("share") && check_heard(",end,digest="));
}

int main(void)
{
    RUN(a_switch_adds_only_the_instructions_outside_the_hooks);
    RUN(tasks_that_are_preempted_inside_regions_each_keep_their_own_counts);
    RUN(tasks_handlers_and_hidden_work_add_up_to_the_raw_counter);
    RUN(a_task_that_is_deleted_inside_a_region_spoils_only_that_region);
    RUN(tasks_of_ever_new_names_come_and_go_in_bounded_memory);
#ifdef MANY_EVENTS
    RUN(rotation_stays_right_across_switches);
#endif
    RUN(reports_are_consistent_while_others_measure_and_no_sink_runs_masked);
    return check_status();
}
