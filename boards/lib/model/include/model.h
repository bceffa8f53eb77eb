/* Steers a model board from the program that runs on it; docs/internals/models.md has the details.
 * Each call is one store to the control page, so it is safe in handlers and in any mode, and
 * costs the same few instructions every time. A request that the chip cannot meet fails the run. */
#ifndef MODEL_H
#define MODEL_H

#include <stdint.h>

/* What the model counts. Cache and branch events feed every counter whose event includes them. */
enum model_event {
    MODEL_CYCLES,
    MODEL_INSTRUCTIONS,
    MODEL_LOADS,  /* instructions, however many words they move */
    MODEL_STORES, /* likewise */
    MODEL_READ_HITS,
    MODEL_READ_MISSES,
    MODEL_WRITE_HITS,
    MODEL_WRITE_MISSES,
    MODEL_UNCACHED_READS,
    MODEL_UNCACHED_WRITES,
    MODEL_WRITEBACKS,
    MODEL_FETCH_HITS,
    MODEL_FETCH_MISSES,
    MODEL_L2_FETCH_MISSES,
    MODEL_L2_READ_MISSES,
    MODEL_L2_WRITE_MISSES,
    MODEL_L2_WRITEBACKS,
    MODEL_BRANCHES, /* jumps, calls and returns too */
    MODEL_BRANCHES_TAKEN,
    MODEL_BRANCH_HITS,   /* conditional, and guessed right */
    MODEL_BRANCH_MISSES, /* conditional, and guessed wrong */
    MODEL_RELATIVE_BRANCHES,
    MODEL_RETURNS,
    MODEL_JUMPS, /* this and the next four: MIPS only */
    MODEL_REGISTER_JUMPS,
    MODEL_REGISTER_CALLS,
    MODEL_NOPS,
    MODEL_OUTSIDE_DELAY_SLOTS,
    MODEL_EXCEPTIONS,
    MODEL_EXCEPTION_RETURNS,
    MODEL_FETCH_STALLS, /* this and the next five are cycles */
    MODEL_DATA_STALLS,
    MODEL_BRANCH_STALLS,
    MODEL_OTHER_STALLS,
    MODEL_EXCEPTION_CYCLES,
    MODEL_SLEEP_CYCLES,
    MODEL_FOLDED,       /* instructions that took no cycle */
    MODEL_UNMODELLED,   /* feeds every event that is not modelled; only model_add() moves it */
    MODEL_UNIT_WRITES,  /* writes to a register of the counter unit */
    MODEL_TIMER_WRITES, /* writes to Compare or SysTick */
    MODEL_EVENTS
};

enum model_chip {
    MODEL_74K,
    MODEL_24K,
    MODEL_34K,
    MODEL_EE,
    MODEL_KIRKWOOD,
    MODEL_PJ1,
    MODEL_UNKNOWN_ARM,
    MODEL_M55,
    MODEL_M85,
    MODEL_M7,
    MODEL_CHIPS
};

/* --quirk takes these in lower case, without MODEL_ and with hyphens: dwt-no-8-bit. */
enum model_quirk {
    MODEL_SHARED_LINE = 1 << 0,        /* 74K: the counters interrupt on the timer's line */
    MODEL_PJ1_CELLS = 1 << 1,          /* Kirkwood: the disputed cells are as on PJ1 */
    MODEL_NO_OVERFLOW_IRQ = 1 << 2,    /* PMU: event counters cannot interrupt */
    MODEL_DWT_UNLOCKED = 1 << 3,       /* M7: a debugger has opened the lock */
    MODEL_DWT_DEAD = 1 << 4,           /* the whole DWT reads 0 */
    MODEL_DWT_NO_8_BIT = 1 << 5,       /* the DWT has CYCCNT alone */
    MODEL_SYSTICK_EXTERNAL = 1 << 6,   /* SysTick has only its clock of one tick in 8 cycles */
    MODEL_SLEEP_STOPS_CYCLES = 1 << 7, /* the unit does not count the cycles spent asleep */
    MODEL_FREE_MISSES = 1 << 8 /* a cache miss takes no time, as from tightly coupled memory */
};

/* Event counter n is plain n. */
enum model_counter {
    MODEL_CYCCNT = 32,
    MODEL_TIMER,          /* Count, or SysTick's VAL */
    MODEL_L2_COUNTER,     /* + 0 or 1 */
    MODEL_DWT_8_BIT = 40, /* + 0 to 4, in the order of their addresses */
};

enum model_clock {
    MODEL_UNIT_CLOCK = 1, /* the cycles that the counter unit sees */
    MODEL_TIMER_CLOCK = 2 /* the cycles that Count or SysTick sees */
};

/* Numbers for model_vector(). All but the first are for Cortex-M alone. */
enum model_vector {
    MODEL_OVERFLOW = 12, /* 74K and PJ1 interrupt, EE level-2 exception, DebugMonitor */
    MODEL_SVC = 11,
    MODEL_PENDSV = 14,
    MODEL_SYSTICK = 15,
    MODEL_IRQ_0 = 16,
    MODEL_POLL = MODEL_IRQ_0 + 29, /* the line from which the board polls */
    MODEL_INJECTED,                /* the line of model_interrupt_after() */
    MODEL_PERIODIC,                /* the line of model_interrupt_every() */
    MODEL_VECTORS
};

/* The control page takes the address of four words: command, subject, and a value's low and high
 * halves. An answer replaces the value. */
#define MODEL_CONTROL_PAGE 0xB0000000u

enum model_command {
    MODEL_DO_VARIANT,
    MODEL_DO_INJECT,
    MODEL_DO_PERIODIC,
    MODEL_DO_POLL,
    MODEL_DO_VECTOR,
    MODEL_DO_ADD,
    MODEL_DO_TOTAL,
    MODEL_DO_SET,
    MODEL_DO_GET,
    MODEL_DO_FREEZE,
    MODEL_DO_MASKED
};

#ifndef MODEL_HARNESS

#define MODEL_CALL static inline __attribute__((always_inline, unused))

/* A plain C function. On MIPS and the Feroceon the model saves the registers itself, and runs it
 * masked on the interrupted stack. On Cortex-M it has priority 0 unless the program changes it. */
typedef void (*model_handler)(void);

/* Clear it, and the board's timer interrupt no longer calls cyclet_poll(). */
extern volatile int model_polling;

MODEL_CALL void model_post(volatile uint32_t *request)
{
    __asm__ volatile("" ::: "memory");
    *(volatile uint32_t *)MODEL_CONTROL_PAGE = (uint32_t)(uintptr_t)request;
    __asm__ volatile("" ::: "memory");
}

/* Word by word, since a compiler may turn an initialiser into a call of memcpy. */
#define MODEL_REQUEST(name, command, subject, value) \
    volatile uint32_t name[4]; \
    (name)[0] = (command); \
    (name)[1] = (subject); \
    (name)[2] = (uint32_t)(value); \
    (name)[3] = (uint32_t)((value) >> 32); \
    model_post(name)

MODEL_CALL void model_tell(enum model_command command, uint32_t subject, uint64_t value)
{
    MODEL_REQUEST(request, command, subject, value);
}

MODEL_CALL uint64_t model_ask(enum model_command command, uint32_t subject)
{
    MODEL_REQUEST(request, command, subject, (uint64_t)0);
    return (uint64_t)request[3] << 32 | request[2];
}

/* Becomes another chip of the board's family, with its counter unit as after reset. `counters` is
 * the number of event counters and `quirks` a sum of model_quirk. */
MODEL_CALL void model_variant(enum model_chip chip, uint32_t counters, uint32_t quirks)
{
    model_tell(MODEL_DO_VARIANT, chip, (uint64_t)quirks << 32 | counters);
}

/* Raises one interrupt once `instructions` more have run. It waits while interrupts are masked, and
 * for the end of a delay slot or IT block. A null handler withdraws it. */
MODEL_CALL void model_interrupt_after(uint64_t instructions, model_handler handler)
{
    model_tell(MODEL_DO_INJECT, (uint32_t)(uintptr_t)handler, instructions);
}

/* Raises an interrupt every `cycles`. A period of 0 stops it. */
MODEL_CALL void model_interrupt_every(uint64_t cycles, model_handler handler)
{
    model_tell(MODEL_DO_PERIODIC, (uint32_t)(uintptr_t)handler, cycles);
}

/* Sends a model_vector to a C function in place of the program's vector; null undoes that. */
MODEL_CALL void model_vector(uint32_t vector, model_handler handler)
{
    model_tell(MODEL_DO_VECTOR, vector, (uintptr_t)handler);
}

/* Makes an event happen `count` times, here. Interrupts arrive at the right moments in between, and
 * what their handlers do comes on top. */
MODEL_CALL void model_add(enum model_event event, uint64_t count)
{
    model_tell(MODEL_DO_ADD, event, count);
}

/* Lets cycles pass, as if one instruction stalled that long. */
MODEL_CALL void model_elapse(uint64_t cycles)
{
    model_add(MODEL_CYCLES, cycles);
}

/* The true total since reset, whatever the counters are doing. */
MODEL_CALL uint64_t model_total(enum model_event event)
{
    return model_ask(MODEL_DO_TOTAL, event);
}

/* Sets a model_counter behind the program's back. Compare moves along with Count. */
MODEL_CALL void model_set_counter(uint32_t counter, uint64_t value)
{
    model_tell(MODEL_DO_SET, counter, value);
}

MODEL_CALL uint64_t model_get_counter(uint32_t counter)
{
    return model_ask(MODEL_DO_GET, counter);
}

/* Stops a sum of model_clock, as a debugger might, and restarts the others. */
MODEL_CALL void model_freeze(uint32_t clocks)
{
    model_tell(MODEL_DO_FREEZE, clocks, 0);
}

/* The longest run of instructions with interrupts masked since the last call. */
MODEL_CALL uint64_t model_longest_masked(void)
{
    return model_ask(MODEL_DO_MASKED, 0);
}

#endif
#endif
