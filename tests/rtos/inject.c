/* An interrupt that measures, raised after every instruction of a scenario in turn, while the
 * counter wraps at a place that also moves. */
/* board: model-74k */
#include <model.h>

#include "support.h"

/* The M7 counts only cycles, which are exact if cache misses take none. */
#ifdef BOARD_MODEL_M7
#define EVENT "cycles"
#define MOST_UNSEEN 36
#else
#define EVENT "instructions"
#define MOST_UNSEEN 12
#endif

#define ROTATING EVENT ":D,loads,stores,branches,branch-misses,l1d-misses,l1i-misses,cycles"

enum {
    OUTER = 15,
    INNER = 20,
    HANDLER = 3,
    SUB = 30
};

static void marked(void)
{
    CYCLET_ISR_BEGIN("irq");
    NOPS(3);
    CYCLET_BEGIN("sub");
    NOPS(30);
    CYCLET_END("sub");
    CYCLET_ISR_END("irq");
}

static void unmarked(void)
{
    CYCLET_BEGIN("sub");
    NOPS(30);
    CYCLET_END("sub");
}

static void nested_regions(void)
{
    CYCLET_BEGIN("outer");
    NOPS(10);
    CYCLET_BEGIN("inner");
    NOPS(20);
    CYCLET_END("inner");
    NOPS(5);
    CYCLET_END("outer");
}

/* Most of the models do not nest interrupts, so the lower handler is played in line. */
static void a_lower_handler(void)
{
    CYCLET_BEGIN("outer");
    NOPS(10);
    CYCLET_ISR_BEGIN("inner");
    NOPS(20);
    CYCLET_ISR_END("inner");
    NOPS(5);
    CYCLET_END("outer");
}

/* The counter that has the event: sets it behind cyclet's back, and reads it. */
#if defined(BOARD_MODEL_M55)
static void counter_set(uint32_t value)
{
    model_set_counter(0, value & 0xffff);
    model_set_counter(1, value >> 16);
}

static uint32_t counter_get(void)
{
    return (uint32_t)(model_get_counter(0) | model_get_counter(1) << 16);
}
#else
#if defined(BOARD_MODEL_M7)
#define COUNTER MODEL_CYCCNT
#elif defined(BOARD_MODEL_EE)
#define COUNTER MODEL_TIMER /* the others start from 0 in every gate, and so never wrap */
#else
#define COUNTER 0
#endif
#define counter_set(value) model_set_counter(COUNTER, value)
#define counter_get() ((uint32_t)model_get_counter(COUNTER))
#endif

struct sweep {
    void (*scenario)(void);
    model_handler handler;
    bool first_calls, accounting, rotating;
};

struct result {
    uint64_t outer, inner, irq, sub, outer_calls, inner_calls, handled, interruptions;
    uint32_t flags;
};

static uint64_t memory[2048];

static void restart(const struct sweep *sweep)
{
    CHECK_EQUAL(-cyclet_start(sweep->rotating ? ROTATING : EVENT, memory, sizeof memory), 0);
    if (sweep->accounting)
        cyclet_task_switch(memory, "task");
}

static struct result so_far(void)
{
    struct cyclet_stats outer = stats_of("outer"), inner = stats_of("inner");
    struct cyclet_stats irq = stats_of("irq"), sub = stats_of("sub");

    return (struct result){.outer = outer.total,
                           .inner = inner.total,
                           .irq = irq.total,
                           .sub = sub.total,
                           .outer_calls = outer.calls,
                           .inner_calls = inner.calls,
                           .handled = sub.calls,
                           .interruptions = elapsed_of("outer").interruptions,
                           .flags = outer.flags | inner.flags | (irq.calls ? irq.flags : 0) |
                                    (sub.calls ? sub.flags : 0)};
}

__attribute__((noinline)) static void plain_region(void)
{
    CYCLET_BEGIN("plain");
    NOPS(20);
    CYCLET_END("plain");
}

/* What the handler runs outside its marks. The earliest interrupts are taken before the region. */
static uint64_t unseen_of(const struct sweep *sweep)
{
    uint64_t gained = 0;

    restart(sweep);
    plain_region();
    for (uint32_t after = 0; !gained && after < 10000; after += 20) {
        model_interrupt_after(after, sweep->handler);
        plain_region();
        model_interrupt_after(0, NULL);
        gained = stats_of("plain").last - 20;
    }
    gained -= sweep->handler == unmarked ? SUB : 0;
    CHECK_WITHIN(gained, 1, MOST_UNSEEN);
    return gained;
}

/* Returns how far the counter moved. */
static uint32_t disturb(const struct sweep *sweep, uint32_t after, uint32_t to_wrap)
{
    counter_set(0 - to_wrap);
    model_interrupt_after(after, sweep->handler);
    sweep->scenario();
    model_interrupt_after(0, NULL);
    return counter_get() + to_wrap;
}

/* A handler may add nothing, since it fell outside the region or inside a gate. An unmarked one
 * that falls in a gate adds only its own regions. */
static bool allowed(const struct sweep *sweep, uint64_t extra, uint64_t unseen)
{
    if (sweep->handler == marked)
        return !extra || extra == unseen;
    return !extra || extra == SUB || extra == SUB + unseen;
}

/* The wrap moves by `stride` for each instruction. Returns whether the handler has come at as many
 * places in each region as that has nops. */
static bool covers(struct sweep sweep, uint32_t stride)
{
    static const struct result nothing;
    bool apart = sweep.scenario == a_lower_handler;
    uint64_t unseen = unseen_of(&sweep);
    unsigned in_inner = 0, in_outer = 0;

    restart(&sweep);
    if (!sweep.first_calls)
        sweep.scenario();
    uint32_t length = disturb(&sweep, UINT32_MAX, 1U << 20);
    struct result before = sweep.first_calls ? nothing : so_far();

    for (uint32_t after = 0;; after++) {
        if (sweep.first_calls)
            restart(&sweep);
        (void)disturb(&sweep, after, 1 + after * stride % length);

        struct result now = so_far();
        if (now.handled == before.handled)
            break;
        uint64_t inner = now.inner - before.inner - INNER;
        uint64_t outer = now.outer - before.outer - OUTER - (apart ? 0 : INNER + inner);
        uint64_t interruptions = now.interruptions - before.interruptions - apart;
        bool is_marked = sweep.handler == marked;

        if (!(CHECK(allowed(&sweep, inner, unseen)) && CHECK(allowed(&sweep, outer, unseen)) &&
              CHECK(!inner || !outer) && CHECK_EQUAL(now.sub - before.sub, SUB) &&
              CHECK_EQUAL(now.irq - before.irq, is_marked ? HANDLER + SUB : 0) &&
              CHECK_WITHIN(interruptions, is_marked && (outer || (inner && !apart)), is_marked) &&
              CHECK_EQUAL(now.outer_calls - before.outer_calls, 1) &&
              CHECK_EQUAL(now.inner_calls - before.inner_calls, 1) &&
              CHECK_EQUAL(now.handled - before.handled, 1) && CHECK_EQUAL(now.flags, 0))) {
            check_say("  after instruction ");
            check_say_number(after);
            check_say(", inner and outer gained ");
            check_say_number(inner);
            check_say(" and ");
            check_say_number(outer);
            check_say("; unseen is ");
            check_say_number(unseen);
            check_say("\n");
            return false;
        }
        in_inner += inner != 0;
        in_outer += outer != 0;
        if (!sweep.first_calls)
            before = now;
    }
    CHECK_EQUAL(info().unbalanced + info().lost, 0);
    return in_inner >= INNER && in_outer >= OUTER;
}

/* A mark takes longer when the wrap moves in front of it, and the handler then jumps over some
 * places. Another stride has that jump elsewhere. */
static void run(struct sweep sweep)
{
    CHECK(covers(sweep, 7) || covers(sweep, 11));
}

static void a_marked_handler_anywhere_is_left_out(void)
{
    run((struct sweep){.scenario = nested_regions, .handler = marked});
    run((struct sweep){.scenario = nested_regions, .handler = marked, .accounting = true});
}

static void a_marked_handler_anywhere_in_first_calls_is_left_out(void)
{
    run((struct sweep){.scenario = nested_regions, .handler = marked, .first_calls = true});
}

static void an_unmarked_handler_anywhere_corrupts_nothing(void)
{
    run((struct sweep){.scenario = nested_regions, .handler = unmarked});
    run((struct sweep){.scenario = nested_regions, .handler = unmarked, .accounting = true});
}

static void an_unmarked_handler_anywhere_in_first_calls_corrupts_nothing(void)
{
    run((struct sweep){.scenario = nested_regions, .handler = unmarked, .first_calls = true});
}

static void a_handler_anywhere_in_a_lower_ones_marks_is_left_out(void)
{
    run((struct sweep){.scenario = a_lower_handler, .handler = marked});
    run((struct sweep){.scenario = a_lower_handler, .handler = marked, .accounting = true});
    run((struct sweep){.scenario = a_lower_handler, .handler = unmarked, .accounting = true});
}

static void a_handler_anywhere_in_the_first_handler_of_all_is_left_out(void)
{
    run((struct sweep){.scenario = a_lower_handler, .handler = marked, .first_calls = true});
}

#ifndef BOARD_MODEL_M7
static void a_handler_that_takes_another_pass_anywhere_leaves_a_pinned_event_right(void)
{
    run((struct sweep){.scenario = nested_regions, .handler = marked, .rotating = true});
    CHECK(info().passes > 1);
}
#endif

int main(void)
{
    model_polling = 0;
#ifdef BOARD_MODEL_M7
    model_variant(MODEL_M7, 0, MODEL_FREE_MISSES);
#endif
    RUN(a_marked_handler_anywhere_is_left_out);
    RUN(a_marked_handler_anywhere_in_first_calls_is_left_out);
    RUN(an_unmarked_handler_anywhere_corrupts_nothing);
    RUN(an_unmarked_handler_anywhere_in_first_calls_corrupts_nothing);
    RUN(a_handler_anywhere_in_a_lower_ones_marks_is_left_out);
    RUN(a_handler_anywhere_in_the_first_handler_of_all_is_left_out);
#ifndef BOARD_MODEL_M7
    RUN(a_handler_that_takes_another_pass_anywhere_leaves_a_pinned_event_right);
#endif
    return check_status();
}
