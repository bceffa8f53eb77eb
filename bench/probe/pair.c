/* What the marks cost on one board. Each figure is a loop with the marks less the same loop
 * without. EVENTS is the list, and SET the counters that it takes. */
/* board: qemu-rv32 -DEVENTS=cycles -DSET=1 -DMETER_COUNTER=1 -Itests/support */
#include <cyclet/counters.h>
#include <cyclet/tasks.h>

#include "board.h"
#include "check.h"
#include "meter.h"

#define TEXT_(...) #__VA_ARGS__
#define TEXT(...) TEXT_(__VA_ARGS__)
#define ROUNDS 1000

#ifndef WORDS
#define WORDS 2048
#endif
static uint64_t memory[WORDS];

#define LOOP(name, body) \
    __attribute__((noinline)) static uint32_t name(unsigned rounds) \
    { \
        uint32_t start = meter(); \
        for (volatile unsigned left = rounds; left; left--) { \
            body; \
        } \
        return meter() - start; \
    }

#define PAIR(name) \
    CYCLET_BEGIN(name); \
    CYCLET_END(name)

static struct {
    uint32_t calls;
    struct {
        uint64_t sum;
        uintptr_t min, max;
    } of[__builtin_popcount(SET)];
} by_hand;

/* The least that a measurement can be: read, subtract, count, sum, min and max. No lock, no
 * nesting, no overhead taken off, and nothing past a word. */
__attribute__((always_inline)) static inline void measure_by_hand(void)
{
    uintptr_t before[__builtin_popcount(SET)];
    uintptr_t after[__builtin_popcount(SET)];

    cyclet_counters_peek(SET, before, __builtin_popcount(SET));
    cyclet_counters_peek(SET, after, __builtin_popcount(SET));
    by_hand.calls++;
#pragma GCC unroll 8
    for (int i = 0; i < __builtin_popcount(SET); i++) {
        uintptr_t count = after[i] - before[i];

        by_hand.of[i].sum += count;
        if (count < by_hand.of[i].min)
            by_hand.of[i].min = count;
        if (count > by_hand.of[i].max)
            by_hand.of[i].max = count;
    }
    __asm__ __volatile__("" : : "m"(by_hand) : "memory");
}

static char tasks[2];

LOOP(nothing, (void)0)
LOOP(pairs, PAIR("pair"))
LOOP(families, CYCLET_BEGIN("parent"); PAIR("child"); CYCLET_END("parent"))
LOOP(minimum, measure_by_hand())
LOOP(polls, cyclet_poll())
LOOP(handlers, CYCLET_ISR_BEGIN("handler"); CYCLET_ISR_END("handler"))
LOOP(switches, cyclet_task_switch(&tasks[0], "a"); cyclet_task_switch(&tasks[1], "b"))

#ifdef SIBLINGS
/* A macro cannot be used inside itself, so each power of ten has its own. */
/* clang-format off */
#define TEN(p) PAIR(p "0"); PAIR(p "1"); PAIR(p "2"); PAIR(p "3"); PAIR(p "4"); \
    PAIR(p "5"); PAIR(p "6"); PAIR(p "7"); PAIR(p "8"); PAIR(p "9")
#define HUNDRED(p) TEN(p "0"); TEN(p "1"); TEN(p "2"); TEN(p "3"); TEN(p "4"); \
    TEN(p "5"); TEN(p "6"); TEN(p "7"); TEN(p "8"); TEN(p "9")
#define THOUSAND(p) HUNDRED(p "0"); HUNDRED(p "1"); HUNDRED(p "2"); HUNDRED(p "3"); \
    HUNDRED(p "4"); HUNDRED(p "5"); HUNDRED(p "6"); HUNDRED(p "7"); HUNDRED(p "8"); HUNDRED(p "9")
/* clang-format on */
LOOP(ten, TEN("r"))
LOOP(hundred, HUNDRED("r"))
LOOP(thousand, THOUSAND("r"))
#endif

static void say(const char *figure, uint32_t value)
{
    check_say(figure);
    check_say(" ");
    check_say_number(value);
    check_say("\n");
}

/* `each` is how many of the thing one round has. */
static uint32_t cost(uint32_t (*loop)(unsigned), unsigned each)
{
    unsigned rounds = ROUNDS / each;

    (void)loop(2);
    return ((loop(rounds) - nothing(rounds)) * METER_HALVES + ROUNDS) / (2 * ROUNDS);
}

static void restart(void)
{
    if (cyclet_start(TEXT(EVENTS), memory, sizeof memory) < 0) {
        check_say(cyclet_error());
        board_exit(1);
    }
}

#define PAINTED 2048

/* The deepest that a loop reaches below this function's frame. */
__attribute__((noinline)) static uint32_t stack_of(uint32_t (*loop)(unsigned))
{
    volatile uint8_t here = 0;
    volatile uint8_t *bottom = (volatile uint8_t *)((uintptr_t)&here - PAINTED);
    unsigned clean = 0;

    for (unsigned i = 0; i < PAINTED - 64; i++)
        bottom[i] = 0xa5;
    (void)loop(1);
    while (clean < PAINTED - 64 && bottom[clean] == 0xa5)
        clean++;
    return PAINTED - clean;
}

#ifdef SIBLINGS
static void in_turn(const char *outermost, const char *nested, uint32_t (*loop)(unsigned),
                    unsigned each)
{
    restart();
    say(outermost, cost(loop, each));
    restart();
    CYCLET_BEGIN("outer");
    say(nested, cost(loop, each));
    CYCLET_END("outer");
#ifdef MODEL_METER
    restart();
    (void)model_longest_masked();
    (void)loop(2);
    check_say("masked-");
    say(outermost, (uint32_t)model_longest_masked());
#endif
}
#endif

#ifdef TICKING
static void tick(void)
{
    CYCLET_ISR_BEGIN("tick");
    cyclet_poll();
    CYCLET_ISR_END("tick");
}
#endif

int main(void)
{
    restart();
    say("stack", stack_of(pairs));
    uint32_t outermost = cost(pairs, 1);
    say("outermost", outermost);
    say("family", cost(families, 1));
    say("minimum", cost(minimum, 1));
    CYCLET_BEGIN("outer");
    say("nested", cost(pairs, 1));
    say("poll", cost(polls, 1));
    say("handler", cost(handlers, 1));
    CYCLET_END("outer");
    say("switch", cost(switches, 2));
#ifdef MODEL_METER
    /* Everything once more from cold, with tasks accounted. */
    restart();
    (void)model_longest_masked();
    (void)switches(2);
    CYCLET_BEGIN("outer");
    (void)families(2);
    (void)polls(2);
    (void)handlers(2);
    (void)switches(2);
#ifdef TICKING
    /* SysTick rolls over every 2,997 cycles, and so sooner or later in every kind of gate. */
    model_vector(MODEL_SYSTICK, tick);
    CYCLET_SYSTICK_LOAD = 2996;
    CYCLET_SYSTICK_VAL = 0;
    CYCLET_SYSTICK_CTRL = 7;
    (void)families(ROUNDS);
    (void)switches(ROUNDS);
    CYCLET_SYSTICK_CTRL = 5;
#endif
    CYCLET_END("outer");
    say("masked", (uint32_t)model_longest_masked());
#endif
#ifdef SIBLINGS
    in_turn("outermost-10", "nested-10", ten, 10);
    in_turn("outermost-100", "nested-100", hundred, 100);
    in_turn("outermost-1000", "nested-1000", thousand, 1000);
#endif

    struct cyclet_info info;
    return cyclet_get_info(&info) < 0 || info.lost || info.unbalanced;
}
