/* What every model shares: the emulator, memory, the true totals and the moment of the next
 * interrupt. Counters are lazy. Running code only adds to the totals, and machine_settle() hands
 * the units what has happened since it last ran. */
#ifndef MACHINE_H
#define MACHINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <unicorn/unicorn.h>

#define MODEL_HARNESS
#include "../include/model.h"

#define BIT(n) (UINT32_C(1) << (n))
#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* A counter counts the sum of a set of the model's events. */
typedef uint64_t event_set;
#define ON(event) (UINT64_C(1) << MODEL_##event)
#define ON_CONDITIONAL (ON(BRANCH_HITS) | ON(BRANCH_MISSES))
#define ON_FETCHES (ON(FETCH_HITS) | ON(FETCH_MISSES))
#define ON_CACHE_READS (ON(READ_HITS) | ON(READ_MISSES))
#define ON_CACHE_WRITES (ON(WRITE_HITS) | ON(WRITE_MISSES))
#define ON_DATA_MISSES (ON(READ_MISSES) | ON(WRITE_MISSES))
#define ON_READS (ON_CACHE_READS | ON(UNCACHED_READS))
#define ON_WRITES (ON_CACHE_WRITES | ON(UNCACHED_WRITES))

/* A gap in a unit's table is an event that is not modelled. */
static inline event_set machine_or_unmodelled(event_set events)
{
    return events ? events : ON(UNMODELLED);
}

/* An instruction set with its interrupt logic. */
struct core {
    /* Opens the emulator, maps memory, loads the image and runs it. */
    void (*run)(const char *image);
    /* Applies machine_fresh() to the timer, and asks to be woken for its next interrupt. */
    void (*advance)(void);
    /* Whether a sleeping core would wake. */
    bool (*wakes)(void);
    /* Enters a handler in place of the instruction at `pc`, if one is due. */
    bool (*interrupt)(uint32_t pc);
    uint64_t *(*timer)(unsigned *bits);
    int pc_register, sp_register;
    uint32_t code_tag; /* the bits that every code address carries */
};

/* A counter unit. */
struct unit {
    void (*reset)(void);
    /* As the core's. */
    void (*advance)(void);
    /* Where a model_counter is kept and how wide it is, or null if the chip has none. */
    uint64_t *(*counter)(uint32_t which, unsigned *bits);
};

struct machine {
    uint64_t total[MODEL_EVENTS];
    uint64_t deadline;  /* the cycle at which machine_attend() must next run */
    uint32_t pc;        /* of the instruction now running */
    unsigned additions; /* model_add() calls that an interrupt has cut short */
    uc_engine *uc;
    const struct core *core;
    const struct unit *unit;
    enum model_chip chip;
    uint32_t counters, quirks, frozen;
    bool big_endian, has_l2;
};

extern struct machine machine;

/* Ends the run with a message and a status that programs do not use. */
_Noreturn void machine_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
void machine_check(uc_err error);

void machine_open(uc_arch arch, int mode, int cpu);
_Noreturn void machine_run(uint32_t entry, uc_cb_hookcode_t step, uc_cb_hookintr_t trap);
uint32_t machine_get(int reg);
void machine_set(int reg, uint32_t value);
void machine_jump(uint32_t address);

/* Brings all counters up to date. Call it before reading one or changing what one counts. */
void machine_settle(void);
/* For advance(): occurrences since the last settling, as a counter unit or a timer sees them. */
uint64_t machine_fresh(event_set events);
uint64_t machine_timer_cycles(void);
/* For advance(): settle again no later than when `count` more have occurred. */
void machine_wake_after(event_set events, uint64_t count);
void machine_wake_timer_after(uint64_t cycles);
void machine_wake_at(enum model_event event, uint64_t total);
/* How often an event can occur before anything needs to know. */
uint64_t machine_room(enum model_event event);

/* Call after any change that can bring an interrupt nearer. */
static inline void machine_changed(void)
{
    machine.deadline = 0;
}

bool machine_attend(uint32_t pc);

/* Call before each instruction that can be interrupted. True means that it will not run now. */
static inline bool machine_interrupted(uint32_t pc)
{
    return (machine.total[MODEL_CYCLES] >= machine.deadline || machine.additions) &&
           machine_attend(pc);
}

void machine_sleep(void);
void machine_set_masked(bool masked);
uint64_t machine_longest_masked(void);

#endif
