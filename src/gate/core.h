/* What each core keeps: the context that is running, and the pass that is on its counters. Under
 * POSIX each thread is a core. */
#ifndef CYCLET_CORE_H
#define CYCLET_CORE_H

#include "context.h"

struct cyclet_core;

/* What a mark does between the gate's two reads. It is entered, and returns, with interrupts
 * masked. The argument is a region's name unless the operation says otherwise. */
typedef void cyclet_operation(const void *argument, struct cyclet_core *core);

/* A begin or an end that could not be quick. `origin` is the height of the gate's stack, and `keep`
 * is NULL but for a plain call. */
typedef void cyclet_slow_mark(const void *name, struct cyclet_core *core, uintptr_t origin,
                              cyclet_name_keeper *keep);

/* All that the counter in one slot has counted, whoever ran, the gates included. Up to the gate's
 * first read that is `count` + (that reading - `since`), modulo 2^64. While `changes` stays the
 * same, it rises just as the reading does, by less than 2^32, and gets no flag. */
struct cyclet_running_total {
    uint64_t count;
    uint32_t since, changes;
    struct cyclet_reading *reading;
    uint32_t flags;   /* all that the port has ever raised */
    uint32_t flagged; /* `changes` when it last has */
#if CYCLET_PORT_WIDE
    uint64_t offset; /* of a wide counter: its whole value, less the running total */
#endif
};

/* A counter each, and the user's timer. */
#define CYCLET_MAX_SLOTS (CYCLET_PORT_COUNTERS + 1)

/* What timer.c keeps for each core. */
struct cyclet_timer_state {
    struct cyclet_reading reading;
    uint32_t fractions;
    uint32_t flagged;   /* the witness's, at the last gate */
    uint64_t cycles;    /* its running total then */
    uint64_t still_for; /* cycles since the timer last moved */
    bool watching, stands;
    bool saved_first, saved_last; /* floating-point registers were saved round that read */
    bool trusted;                 /* the port need not see each segment */
};

/* What a change of context has to do beyond the usual. */
#define CYCLET_DUTY_TELL 1U    /* features have asked for their `switched` hook */
#define CYCLET_DUTY_ROTATE 2U  /* each context has its own pass */
#define CYCLET_DUTY_SETTLE 4U  /* the load is being read, so a task is settled as it is left */
#define CYCLET_DUTY_ACCOUNT 8U /* task accounting is off, and a switch is to turn it on */

/* What is the same for all cores. */
struct cyclet_common {
    /* The gate's kind's, unless a feature has put its own round them. */
    cyclet_operation *begin, *end;

    uint32_t duties;              /* CYCLET_DUTY_*; with several cores, only the first two */
    void (*duties_changed)(void); /* or NULL; it outlasts a start */
};

struct cyclet_core {
    struct cyclet_context *context;
    const struct cyclet_slot *slots;   /* the pass's */
    struct cyclet_context *next_level; /* for the next handler; NULL if it has yet to be made */
    uintptr_t key;                     /* with which an operation can unmask interrupts */
    bool measuring;
    uint8_t witnessed;                  /* the slot that the port can check, or CYCLET_MAX_SLOTS */
    bool whole_time;                    /* a feature needs the counters outside regions too */
    struct cyclet_table_of_nodes table; /* cyclet_tree's, near at hand */
    uint32_t stamp;                     /* of the last end */
    uint32_t fractions;                 /* of a coarse counter's cost, not yet taken off */
    struct cyclet_scheduler *scheduler; /* handlers and tasks, once there are any */
    cyclet_slow_mark *end_further;      /* for a quick end that fails; the scheduler has its own */
    const struct cyclet_running_total *time; /* what elapsed time is in; the scheduler sets it */
    const char *next_task_name;              /* for the switch that is being made */
    const struct cyclet_pass *pass;
#if !CYCLET_PARALLEL
    struct cyclet_common common;
    uint32_t costs[CYCLET_MAX_SLOTS]; /* the slots', near at hand */
    struct cyclet_ring *ring;         /* the timeline's, near at hand */
#endif
    struct cyclet_port port;
    struct cyclet_running_total totals[CYCLET_MAX_SLOTS]; /* for each slot */

    /* While the gate reviews a segment: the counters that the port named, and what comes next. */
    uint32_t review;
    cyclet_operation *operation;

    bool calibrating;             /* an operation is to see the very segment that came before it */
    uint32_t steps_out;           /* so far, modulo 2^32 */
    uint32_t random;              /* for drawing passes */
    uint32_t unrecorded_handlers; /* open ones that there was no memory to set apart */
    uint32_t present;             /* the counters that the port found when it last looked */
    uint32_t running;             /* the counters that a stop must stop */
    uint32_t taken;               /* those that have been programmed since counters.c last looked */
    uint32_t filtered;            /* those of the pass that have a mode filter; see modes.h */
    uint32_t sampling;            /* the one that samples are taken from */
    struct cyclet_timer_state timer;
#if CYCLET_PORT_GUARDED
    uint32_t set_back; /* the counters that are in doubt; see guard.h */
#endif
};

/* What the port found at the last start. */
extern struct cyclet_unit cyclet_unit;

/* Cores whose number is out of range share a last record, which never measures. */
#define CYCLET_CORE_RECORDS (CYCLET_CORES + (CYCLET_CORES > 1))

#if CYCLET_PORT_THREADS
struct cyclet_thread {
    struct cyclet_core core;
    uint32_t epoch; /* the last that it has caught up with */
    bool walking;   /* it is the one that has the snapshot */
};

/* The port defines these. The epoch goes up at each start and stop. No thread writes another's
 * record: each catches up by itself, at its next mark. */
extern _Thread_local struct cyclet_thread cyclet_thread;
extern uint32_t cyclet_epoch;
void cyclet_thread_catch_up(void);

/* The operation cannot run: the thread could not join the present start, or this is a signal's
 * handler that has interrupted the library. */
void cyclet_thread_turned_away(const void *argument, cyclet_operation *operation);

/* Lets the other threads measure, or ends that. The caller sees to its own core. */
void cyclet_threads_measure(bool on);

#define cyclet_cores (&cyclet_thread.core)
#else
extern struct cyclet_core cyclet_cores[CYCLET_CORE_RECORDS];
#endif

/* With one core these are in that one's record, near at hand. */
#if CYCLET_PARALLEL
extern struct cyclet_common cyclet_common;
#define CYCLET_COMMON(core) ((void)(core), &cyclet_common)
#define CYCLET_COST(core, slot) (core)->slots[slot].cost
#else
#define CYCLET_COMMON(core) (&(core)->common)
#define CYCLET_COST(core, slot) (core)->costs[slot]
#endif

/* The calling core's record. A task may move to another core unless interrupts are masked. */
CYCLET_INLINE struct cyclet_core *cyclet_this_core(void)
{
#if CYCLET_CORES > 1
    unsigned number = cyclet_port_core();

    return &cyclet_cores[number < CYCLET_CORES ? number : CYCLET_CORES];
#else
    return &cyclet_cores[0];
#endif
}

CYCLET_INLINE bool cyclet_core_is_out_of_range(void)
{
    return CYCLET_CORES > 1 && cyclet_this_core() - cyclet_cores == CYCLET_CORES;
}

/* The calling core's record, where a thread may be new, or may have missed a start or a stop. */
CYCLET_INLINE struct cyclet_core *cyclet_joined_core(void)
{
#if CYCLET_PORT_THREADS
    if (CYCLET_RARELY(cyclet_thread.epoch != __atomic_load_n(&cyclet_epoch, __ATOMIC_RELAXED)))
        cyclet_thread_catch_up();
#endif
    return cyclet_this_core();
}

CYCLET_INLINE bool cyclet_core_is_measuring(const struct cyclet_core *core)
{
    return core->measuring;
}

/* The rest are called with interrupts masked. */

/* Sets and clears CYCLET_DUTY_*. With several cores, the spin lock is held. */
void cyclet_duties_set(uint32_t set, uint32_t clear);

/* The context of the task, or main, that is running or that the running handlers have interrupted.
 */
CYCLET_INLINE struct cyclet_context *cyclet_task_on(const struct cyclet_core *core)
{
    struct cyclet_context *context = core->context;

    while (context->interrupted)
        context = context->interrupted;
    return context;
}

/* What the gates have put into a segment of a coarse counter. `fractions` gathers the parts of a
 * count, until they make a whole one. */
CYCLET_INLINE uint32_t cyclet_take_coarse_cost(const struct cyclet_slot *slot, uint32_t *fractions)
{
    uint64_t due = ((uint64_t)slot->cost << 32 | slot->cost_fraction) + *fractions;

    *fractions = (uint32_t)due;
    return (uint32_t)(due >> 32);
}

/* A total is due for housekeeping once it has counted CYCLET_CLOCK_LIMIT from `since`, and for a
 * review at twice that. This makes either come so many counts sooner, and leaves the total as it
 * is. */
#define CYCLET_REVIEW_AT_ONCE (2 * CYCLET_CLOCK_LIMIT)
CYCLET_INLINE void cyclet_total_due_sooner(struct cyclet_running_total *total, uint32_t counts)
{
    total->since -= counts;
    total->count -= counts;
}

CYCLET_INLINE uint32_t cyclet_total_unfolded(const struct cyclet_running_total *total)
{
    return total->reading->first - total->since;
}

/* Up to the latest gate's first read. */
CYCLET_INLINE uint64_t cyclet_total_now(const struct cyclet_running_total *total)
{
    return total->count + cyclet_total_unfolded(total);
}

/* Says what it was at that read. */
void cyclet_total_set(struct cyclet_running_total *total, uint64_t count);
void cyclet_total_fold(struct cyclet_running_total *total);

/* It follows any change to the costs of the core's pass. */
void cyclet_core_copy_costs(struct cyclet_core *core);

/* Sets and starts the pass's counters, but for those `kept` as they are. */
void cyclet_core_load_pass(struct cyclet_core *core, const struct cyclet_pass *pass, uint32_t kept);

/* Lets the running totals go on from the present values of these counters, which have just been
 * started or written. What they counted since the latest gate was entered is left out. */
void cyclet_core_rebase(struct cyclet_core *core, uint32_t set);

/* Adds what the counters have counted up to the latest gate's first read to the totals' `count`. It
 * comes before the change that cyclet_core_rebase follows. */
void cyclet_core_fold_totals(struct cyclet_core *core);

/* How many bits a counter has on this chip. */
CYCLET_INLINE unsigned cyclet_counter_width(const struct cyclet_unit *unit, unsigned counter)
{
    return unit->widths[counter] ? unit->widths[counter] : unit->cpu->widths[counter];
}

#endif
