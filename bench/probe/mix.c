/* What the marks cost in a program that is shaped like firmware. Each figure is the same code with
 * its marks, less without. It prints lines of "figure value". */
/* board: model-m7 -DEVENTS=cycles */
#include <cyclet/trace.h>

#include "check.h"
#include "meter.h"

#define TEXT(...) #__VA_ARGS__
#define LIST(...) TEXT(__VA_ARGS__)
#define APART __attribute__((noinline)) static
#define REGISTER(address) (*(volatile uint32_t *)(address))

#ifndef ROUNDS
#define ROUNDS 300
#endif

#ifndef MEMORY
#define MEMORY 16384 /* of which the mix fills a good part */
#endif

static uint64_t small_memory[MEMORY / sizeof(uint64_t)];
static bool failed;
static uint32_t lot;
static volatile uint32_t work;

static void start_in(void *memory, size_t size)
{
    failed |= cyclet_start(LIST(EVENTS), memory, size) < 0;
}

static void start(void)
{
    start_in(small_memory, sizeof small_memory);
}

static void say(const char *figure, uint32_t value)
{
    check_say(figure);
    check_say(" ");
    check_say_number(value);
    check_say("\n");
}

/* A number below `limit`, from a sequence that repeats in every run. */
APART unsigned pick(unsigned limit)
{
    lot = lot * 1664525 + 1013904223;
    return (lot >> 16) * limit >> 16;
}

#define REGION(marked, name, inside) \
    do { \
        if (marked) \
            CYCLET_BEGIN(name); \
        inside; \
        if (marked) \
            CYCLET_END(name); \
    } while (0)

/* The siblings differ, so that the choice is made in the code without marks too. */
#define ONE_OF(marked, a, b, c, inside) \
    do { \
        unsigned choice = pick(3); \
        if (choice == 0) \
            REGION(marked, a, (work++, inside, work++)); \
        else if (choice == 1) \
            REGION(marked, b, (work--, inside, work--)); \
        else \
            REGION(marked, c, (work ^= 1, inside, work ^= 1)); \
    } while (0)

/* A frame has two stages, a stage two steps, and a step two kernels: 15 pairs, four deep, in 40
 * places. Which sibling runs depends on the data. */
#define PAIRS_IN_A_FRAME 15
#define MIX(id, marked) \
    APART void kernel_##id(void) \
    { \
        ONE_OF(marked, "fir", "biquad", "clip", work += pick(4)); \
    } \
    APART void step_##id(void) \
    { \
        ONE_OF(marked, "left channel", "right channel", "side", (kernel_##id(), kernel_##id())); \
    } \
    APART void stage_##id(void) \
    { \
        ONE_OF(marked, "decode", "resample", "mix", (step_##id(), step_##id())); \
    } \
    APART void frame_##id(void) \
    { \
        REGION(marked, "frame", (stage_##id(), stage_##id())); \
    }
MIX(marked, 1)
MIX(bare, 0)

#define HANDLERS(id, marked) \
    APART void uart_##id(void) \
    { \
        if (marked) \
            CYCLET_ISR_BEGIN("uart"); \
        work++; \
        if (marked) \
            CYCLET_ISR_END("uart"); \
    } \
    APART void dma_##id(void) \
    { \
        if (marked) \
            CYCLET_ISR_BEGIN("dma"); \
        work--; \
        if (marked) \
            CYCLET_ISR_END("dma"); \
    } \
    APART void handler_##id(void) \
    { \
        (pick(2) ? uart_##id : dma_##id)(); \
    }
HANDLERS(marked, 1)
HANDLERS(bare, 0)

/* A region that a handler interrupts on every call. */
#define INTERRUPTED(id, marked) \
    APART void interrupted_##id(void) \
    { \
        REGION(marked, "interrupted", handler_marked()); \
    }
INTERRUPTED(marked, 1)
INTERRUPTED(bare, 0)

/* Control blocks lie far apart, as they do between their stacks. */
static char control_blocks[30][1112];
static unsigned task_count, task;

APART const void *next_task(void)
{
    task += 1 + pick(task_count - 1);
    task -= task >= task_count ? task_count : 0;
    return control_blocks[task];
}

APART void switch_marked(void)
{
    cyclet_task_switch(next_task(), "task");
    work++;
}

APART void switch_bare(void)
{
    (void)next_task();
    work++;
}

APART void poll_marked(void)
{
    cyclet_poll();
}

APART void poll_bare(void)
{
    __asm__ __volatile__("");
}

/* Any one of a hundred, or of a thousand, siblings. */
/* clang-format off */
#define TEN(X, p) X(p##0) X(p##1) X(p##2) X(p##3) X(p##4) X(p##5) X(p##6) X(p##7) X(p##8) X(p##9)
#define HUNDRED(X, p) TEN(X, p##0) TEN(X, p##1) TEN(X, p##2) TEN(X, p##3) TEN(X, p##4) \
    TEN(X, p##5) TEN(X, p##6) TEN(X, p##7) TEN(X, p##8) TEN(X, p##9)
#define THOUSAND(X, p) HUNDRED(X, p##0) HUNDRED(X, p##1) HUNDRED(X, p##2) HUNDRED(X, p##3) \
    HUNDRED(X, p##4) HUNDRED(X, p##5) HUNDRED(X, p##6) HUNDRED(X, p##7) HUNDRED(X, p##8) HUNDRED(X, p##9)
/* clang-format on */

#ifdef SIBLINGS
#define SIBLING(id) \
    static void id(void) \
    { \
        REGION(1, #id, (void)0); \
    }
#define ADDRESS(id) id,
THOUSAND(SIBLING, sibling)
static void (*const siblings[])(void) = {THOUSAND(ADDRESS, sibling)};
static unsigned sibling_count;

APART void sibling_marked(void)
{
    siblings[pick(sibling_count)]();
}

APART void sibling_bare(void)
{
    (void)pick(sibling_count);
}
#endif

static uint32_t run(void (*body)(void), unsigned rounds)
{
    lot = 1;

    uint32_t before = meter();
    while (rounds--)
        body();
    return meter() - before;
}

/* The mean for each of the `marks` in a round, once every first call is over. */
static uint32_t cost(void (*marked)(void), void (*bare)(void), unsigned marks)
{
    (void)run(marked, ROUNDS);
    return (run(marked, ROUNDS) - run(bare, ROUNDS) + ROUNDS * marks / 2) / (ROUNDS * marks);
}

static void check_all_was_recorded(void)
{
    struct cyclet_info info;

    failed |= cyclet_get_info(&info) < 0 || info.lost || info.unbalanced;
}

#ifdef RECORDING
static void count_bytes(void *total, const char *text, size_t length)
{
    (void)text;
    *(size_t *)total += length;
}

/* The mix with a timeline, which is streamed after every ten frames to find the size of the log. */
static void say_cost_of_recording(void)
{
    static uint64_t ring[1024];
    const uint32_t flushes = 64, events = flushes * 10 * 2 * PAIRS_IN_A_FRAME;
    size_t bytes = 0;

    start();
    failed |= cyclet_trace_start(ring, sizeof ring) < 0;
    say("recorded", cost(frame_marked, frame_bare, PAIRS_IN_A_FRAME));
    failed |= cyclet_trace_start(ring, sizeof ring) < 0;
    for (uint32_t i = 0; i < flushes; i++) {
        for (unsigned frame = 0; frame < 10; frame++)
            frame_marked();
        failed |= cyclet_trace_flush(count_bytes, &bytes) < 0;
    }
    say("log-100-events", (uint32_t)bytes / (events / 100));
    check_all_was_recorded();
}
#endif

/* Each task is switched out inside a region. */
static uint32_t cost_of_a_switch(unsigned tasks)
{
    static uint64_t memory[4400];

    start_in(memory, sizeof memory);
    task_count = tasks;
    for (task = tasks; task--;) {
        cyclet_task_switch(control_blocks[task], "task");
        CYCLET_BEGIN("job");
    }
    task = 0;

    uint32_t found = cost(switch_marked, switch_bare, 1);
    check_all_was_recorded();
    return found;
}

#ifdef SIBLINGS
static uint32_t cost_among(unsigned count)
{
    static uint64_t memory[CYCLET_MEMORY_SIZE(1000, 2) / sizeof(uint64_t)];

    start_in(memory, CYCLET_MEMORY_SIZE(count, SIBLINGS));
    sibling_count = count;
    for (unsigned i = 0; i < count; i++)
        siblings[i]();

    uint32_t found = cost(sibling_marked, sibling_bare, 1);
    check_all_was_recorded();
    return found;
}
#endif

#ifdef TICK
/* SysTick's own handler polls, as it is to be wired. */
static void (*volatile in_tick)(void) = poll_marked;
static volatile uint32_t ticks, spent_in_ticks;

void SysTick_Handler(void);

void SysTick_Handler(void)
{
    uint32_t before = meter();

    in_tick();
    spent_in_ticks += meter() - before;
    ticks++;
}

static void set_tick(uint32_t period)
{
    REGISTER(0xe000e010U) = 0;
    REGISTER(0xe000e014U) = period - 1;
    REGISTER(0xe000e018U) = 0;
    REGISTER(0xe000e010U) = 7;
}

/* Marks run between the ticks, and take about a tenth of the time. */
static uint32_t run_ticks(void (*body)(void))
{
    in_tick = body;
    for (ticks = spent_in_ticks = 0; ticks < 100;) {
        frame_marked();
        model_elapse(30000);
    }
    in_tick = poll_marked;
    return spent_in_ticks / ticks;
}

static uint32_t cost_of_a_poll(void)
{
    uint32_t marked = run_ticks(poll_marked);

    return marked - run_ticks(poll_bare);
}

static void marked_tick(void)
{
    CYCLET_ISR_BEGIN("tick");
    cyclet_poll();
    CYCLET_ISR_END("tick");
}
#else
#define cost_of_a_poll() cost(poll_marked, poll_bare, 1)
#endif

#ifndef METER_COUNTER
/* The mix, handlers and switches, from their first calls on, and then a call of so many cycles. */
APART void everything(uint64_t cycles)
{
    for (unsigned round = 0; round < 20; round++) {
        frame_marked();
        handler_marked();
        cyclet_poll();
        cyclet_task_switch(control_blocks[1], "other");
        cyclet_task_switch(NULL, NULL);
    }
    model_elapse(cycles);
    frame_marked();
}

/* Four regions round the four of the mix. */
static uint32_t longest_masked(unsigned calls, uint64_t cycles)
{
    start();
    (void)model_longest_masked();
    while (calls--)
        REGION(1, "1", REGION(1, "2", REGION(1, "3", REGION(1, "4", everything(cycles)))));
    check_all_was_recorded();
    return (uint32_t)model_longest_masked();
}

/* With calls of over 2^32 cycles, and on Cortex-M with ticks so frequent that they fall in every
 * kind of mark. */
static void say_longest_masked(void)
{
#ifdef TICK
    in_tick = marked_tick;
    set_tick(5003);
    say("masked-ticks", longest_masked(20, 0));
    set_tick(1U << 24);
#endif
    say("masked", longest_masked(2, UINT64_C(5) << 30));
}
#endif

int main(void)
{
#ifdef TICK
    set_tick(TICK);
#endif
    start();
    say("pair", cost(frame_marked, frame_bare, PAIRS_IN_A_FRAME));
    CYCLET_BEGIN("open");
    say("poll", cost_of_a_poll());
    check_all_was_recorded();

    start();
    cyclet_task_switch(NULL, NULL);
    CYCLET_BEGIN("open");
    say("handler", cost(handler_marked, handler_bare, 1));
    say("interrupted", cost(interrupted_marked, interrupted_bare, 1));
    check_all_was_recorded();
#ifdef RECORDING
    say_cost_of_recording();
#endif
    say("switch-3", cost_of_a_switch(3));
    say("switch-30", cost_of_a_switch(30));
#ifdef SIBLINGS
    say("among-10", cost_among(10));
    say("among-1000", cost_among(1000));
#endif
#ifndef METER_COUNTER
    say_longest_masked();
#endif
    return failed;
}
