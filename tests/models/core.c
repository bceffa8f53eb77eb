/* What every model board has: exact events, the caches, the predictor and the control page. */
#include "check.h"

/* STEP adds 1 to operand 0. LOOP counts operand 0 down to 0 in LOOP_LENGTH instructions a turn,
 * among them one load and one store at operand 1, and one that is skipped or in a delay slot. */
#if defined(__mips__)
#define STEP "addiu %0, %0, 1\n"
#define LOOP \
    ".set push\n.set noreorder\n1: lw $8, 0(%1)\naddiu %0, %0, -1\nnop\nnop\nnop\n" \
    "bnez %0, 1b\nsw $8, 0(%1)\n.set pop\n"
#define SCRATCH "$8"
#ifdef BOARD_MODEL_EE
#define MASK ".word 0x42000039\n"
#define UNMASK ".word 0x42000038\n"
#else
#define MASK "di\n"
#define UNMASK "ei\n"
#endif
#elif defined(__thumb__)
#define STEP "adds %0, %0, #1\n"
#define LOOP \
    "1: subs %0, %0, #1\nitet pl\nldrpl r3, [%1]\nstrmi r3, [%1]\nstrpl r3, [%1]\nnop\nbne 1b\n"
#define SCRATCH "r3"
#define MASK "cpsid i\n"
#define UNMASK "cpsie i\n"
#else
#define STEP "add %0, %0, #1\n"
#define LOOP \
    "1: subs %0, %0, #1\nnop\nldrpl r3, [%1]\nstrmi r3, [%1]\nstrpl r3, [%1]\nnop\nbne 1b\n"
#define SCRATCH "r3"
#define MASK "msr cpsr_c, #0xd3\n"
#define UNMASK "msr cpsr_c, #0x53\n"
#endif
#define LOOP_LENGTH 7

enum {
    LINE = 32,
    CACHE = 16 * 1024,
    MISS_CYCLES = 20
};

static volatile uint8_t buffer[4 * CACHE] __attribute__((aligned(LINE)));
static volatile uint32_t calls, polls;
static volatile uint64_t seen;

void cyclet_poll(void);

void cyclet_poll(void)
{
    polls++;
}

__attribute__((noinline)) static void loop(uint32_t turns)
{
    __asm__ volatile(LOOP : "+r"(turns) : "r"(buffer) : SCRATCH, "cc", "memory");
}

__attribute__((noinline)) static void sweep(uint32_t bytes)
{
    for (uint32_t at = 0; at < bytes; at += LINE)
        (void)buffer[at];
}

__attribute__((noinline)) static uint64_t cost(enum model_event event, void (*work)(uint32_t),
                                               uint32_t amount)
{
    uint64_t before = model_total(event);

    work(amount);
    return model_total(event) - before;
}

static uint64_t per_1000_turns(enum model_event event)
{
    cost(event, loop, 1);
    return cost(event, loop, 1001) - cost(event, loop, 1);
}

static void events(void)
{
    equal("instructions are exact", per_1000_turns(MODEL_INSTRUCTIONS), LOOP_LENGTH * 1000ull);
    equal("loads are exact", per_1000_turns(MODEL_LOADS), 1000);
    equal("a skipped store is no store", per_1000_turns(MODEL_STORES), 1000);
    equal("branches are exact", per_1000_turns(MODEL_BRANCHES), 1000);
    equal("taken branches are exact", per_1000_turns(MODEL_BRANCHES_TAKEN), 1000);
    equal("a loop is guessed right", per_1000_turns(MODEL_BRANCH_HITS), 1000);
    equal("only a loop's end is guessed wrong", cost(MODEL_BRANCH_MISSES, loop, 1000), 1);
    equal("a warm loop has no fetch misses", per_1000_turns(MODEL_FETCH_MISSES), 0);

    within("a cold sweep misses each line", cost(MODEL_READ_MISSES, sweep, sizeof buffer),
           sizeof buffer / LINE - 1, sizeof buffer / LINE + 4);
    within("each miss stalls", cost(MODEL_DATA_STALLS, sweep, sizeof buffer),
           (uint64_t)sizeof buffer / LINE * MISS_CYCLES,
           (uint64_t)sizeof buffer / LINE * MISS_CYCLES + 400);
    cost(MODEL_READ_MISSES, sweep, CACHE / 2);
    equal("a warm sweep has no misses", cost(MODEL_READ_MISSES, sweep, CACHE / 2), 0);
}

static void handler(void)
{
    seen = model_total(MODEL_INSTRUCTIONS);
    calls++;
}

__attribute__((noinline)) static uint64_t arrival(uint32_t after)
{
    uint64_t before = model_total(MODEL_INSTRUCTIONS);
    uint32_t steps = 0;

    model_interrupt_after(after, handler);
    __asm__ volatile(".rept 100\n" STEP ".endr\n" : "+r"(steps) : : "cc", "memory");
    equal("an interrupt loses and repeats no instruction", steps, 100);
    return seen - before;
}

/* Long enough to be interrupted anywhere; it multiplies, divides, branches and calls. */
__attribute__((noinline)) static uint32_t scramble(uint32_t state)
{
    for (uint32_t i = 1; i < 40; i++) {
        state = state * 1664525u + (state & 8 ? i : state / i);
        buffer[i] = (uint8_t)(state >> 8);
        loop(1 + (state >> 30));
        state ^= buffer[i];
    }
    return state;
}

static void injection(void)
{
    volatile uint32_t seed = 1;
    uint64_t first = arrival(0);
    uint32_t undisturbed = scramble(seed);

    for (uint32_t after = 1; after < 90; after++)
        equal("an interrupt arrives after exactly N instructions", arrival(after) - first, after);
    calls = 0;
    for (uint32_t after = 0; after < 500; after++) {
        model_interrupt_after(after, handler);
        equal("interrupted code computes the same", scramble(seed), undisturbed);
    }
    equal("each injected interrupt arrives once", calls, 500);

    __asm__ volatile(MASK ::: "memory");
    model_interrupt_after(0, handler);
    loop(10);
    equal("a masked interrupt waits", calls, 500);
    __asm__ volatile(UNMASK "nop\n" ::: "memory");
    equal("it arrives on unmasking", calls, 501);

    model_longest_masked();
    __asm__ volatile(MASK ".rept 70\nnop\n.endr\n" UNMASK MASK "nop\n" UNMASK ::: "memory");
    equal("the longest masked stretch includes the unmasking", model_longest_masked(), 71);
    equal("asking forgets it", model_longest_masked(), 0);
}

__attribute__((noinline)) static void elapse_gigacycles(uint32_t count)
{
    model_elapse((uint64_t)count << 30);
}

static void time_passing(void)
{
    model_polling = 0;
    within("2^40 cycles pass", cost(MODEL_CYCLES, elapse_gigacycles, 1024), 1ull << 40,
           (1ull << 40) + (1u << 20));
    equal("polling can be turned off", polls, 0);

    model_polling = 1;
    calls = 0;
    model_interrupt_every(10000000, handler);
    model_elapse(5000000000);
    model_interrupt_every(0, NULL);
    equal("a timer ticks while cycles pass", calls, 500);
#if defined(BOARD_MODEL_74K)
    within("the board polls every 2^29 cycles", polls, 9, 10);
#elif !defined(BOARD_MODEL_FEROCEON)
    within("the board polls every 2^28 cycles", polls, 18, 19);
#endif
    uint64_t before = model_total(MODEL_WRITEBACKS);
    model_add(MODEL_WRITEBACKS, 1ull << 35);
    within("events can be added", model_total(MODEL_WRITEBACKS) - before, 1ull << 35,
           (1ull << 35) + 4);
}

int main(void)
{
    events();
    injection();
    time_passing();
    return failures;
}
