/* All of the library's state: one session, from a start to the next, and one record a core. */
#ifndef CYCLET_SESSION_H
#define CYCLET_SESSION_H

#include <cyclet/tasks.h>

#include "frame.h"
#include "pool.h"

#define CYCLET_TASK_BUCKETS 8

struct cyclet_core;
struct cyclet_line;
struct cyclet_table;
struct cyclet_writer;

/* Each is entered with interrupts masked, and unmasks them with `key`. `closer` is as in a frame.
 * With a fourth argument, a CPU that passes four in registers has none left to jump through, so a
 * begin finds its closer in the core. */
typedef void cyclet_begin_gate(const char *name, uintptr_t key, struct cyclet_core *core);
typedef void cyclet_end_gate(struct cyclet_core *core, uintptr_t key, uintptr_t closer);

/* Makes a gate's last read. It ignores `spare`, which lets the rest stay in their registers. */
typedef void cyclet_way_out(const void *spare, uintptr_t key, struct cyclet_core *core);

/* The quick gates load `expected` to `rest`, and `top` and `slots`, in neighbouring pairs. */
struct cyclet_core {
    struct cyclet_port port;
    const char *expected; /* the leaf's name */
    uintptr_t state;      /* see leaf.h */
    struct cyclet_node *leaf;
    uintptr_t stamp;     /* for the next end; a leaf that is called again and again keeps one */
    uintptr_t rest;      /* the state that the leaf's end goes back to */
    const int32_t *toll; /* the leaf's cost, in the first slot */
    struct cyclet_frame *top;
    const struct cyclet_slot *slots; /* the pass's */
    const struct cyclet_pass *pass;  /* the one on the counters */
    cyclet_begin_gate *begin;
    cyclet_end_gate *end;
    cyclet_way_out *leave; /* NULL unless this core is measuring */
    uintptr_t closer;      /* of the nested begin that is under way */
    uint32_t review;       /* from a quick gate that gives up: what the port said of its read */
    uint8_t credited;      /* likewise: the slots whose segments it has dealt with */
    uint32_t skim_cost;    /* the first slot's CYCLET_SKIM */
    cyclet_reading mark[CYCLET_PORT_COUNTERS]; /* as the last gate left */
    cyclet_reading now[CYCLET_PORT_COUNTERS];  /* as this one entered, if it is careful */
    struct cyclet_context *context;            /* main, or the running task */
    struct cyclet_traffic *traffic;            /* handlers and tasks, once there are any */
    uint32_t improvised; /* open handlers that there was no memory to set apart */
    uint32_t random;
    uint32_t running;  /* the counters that a stop stops */
    uint32_t taken;    /* counters that passes have had since counters.c last looked */
    uint32_t sampling; /* the counter that samples are taken from */
};

struct cyclet_session {
    struct cyclet_plan plan;
    struct cyclet_unit unit;
    struct cyclet_target target;
    struct cyclet_pool pool;
    bool started; /* there are results to read; the cores know whether more are coming */

    size_t node_size, extra_size, frame_size;
    struct cyclet_context *contexts, *last_context;
    struct cyclet_node *snapshot; /* room for a node and its extra record, for the one walker */
    bool walking;
    unsigned calling; /* callbacks that are running */
    unsigned readers; /* open cursors */

    const struct cyclet_pass *fixed_pass;
    uint64_t unbalanced, lost;
    const char *last_lost;
    uint32_t too_deep[8]; /* hashes of the first names that were lost for depth */
    struct cyclet_watch *watches;

    struct cyclet_account *accounts, *last_account;
    struct cyclet_task *tasks[CYCLET_TASK_BUCKETS]; /* the live ones, by a hash of their ids */
    struct cyclet_task *draining, *finished;
    uint32_t retirements;
    bool tidying;

    /* Features hook in here as they are first used, so that others do not link them. */
    const struct cyclet_rotation *rotation; /* there whenever a plan has several passes */
    int (*find_event)(const struct cyclet_plan *, const struct cyclet_target *, const char *);
    void (*node_made)(struct cyclet_node *node);
    void (*region_ended)(const char *name, const struct cyclet_pass *pass, const uint64_t *counts);
    void (*counters_read)(struct cyclet_core *core, uint32_t restarted);
    void (*print_histograms)(struct cyclet_table *table);
    void (*region_elapsed)(const struct cyclet_region *region, struct cyclet_elapsed *out);
    int (*walk_slot_load)(unsigned slot, enum cyclet_since since,
                          int (*visit)(void *user, const struct cyclet_load *load), void *user);
    void (*print_interruptions)(struct cyclet_table *table);
    struct cyclet_functions *functions; /* NULL also if there was no memory */
    bool instrumented;
    void (*stop_sampling)(struct cyclet_core *core);
    void (*print_samples)(struct cyclet_line *out);
    void (*dump_samples)(struct cyclet_writer *out);
    void (*dump_image)(struct cyclet_writer *out);
};

extern struct cyclet_session cyclet_session;

/* CYCLET_JOINED_CORE is cyclet_this_core where a thread may be new, or behind a start or a stop.
 * `region` is the one that is beginning, or NULL. */
#if CYCLET_PORT_THREADS
#include "thread.h"
#define cyclet_cores (&cyclet_thread.core)
#define CYCLET_JOINED_CORE(region) cyclet_thread_core(region)
#else
extern struct cyclet_core cyclet_cores[CYCLET_CORES];
#define CYCLET_JOINED_CORE(region) cyclet_this_core()
#define cyclet_core_stop cyclet_stop
#endif

CYCLET_INLINE bool cyclet_measuring(const struct cyclet_core *core)
{
    return core->leave;
}

/* The calling core's record. A task may move to another core unless interrupts are masked. */
CYCLET_INLINE struct cyclet_core *cyclet_this_core(void)
{
#if CYCLET_CORES > 1
    return &cyclet_cores[cyclet_port_core()];
#else
    return &cyclet_cores[0];
#endif
}

/* ---- start.c ---- */

/* A start is: cyclet_start_begin, fill the session's plan, cyclet_start_finish. The first
 * refuses, and changes nothing, inside a callback or a report. */
bool cyclet_start_begin(void *memory, size_t size);
int cyclet_start_finish(int error, struct cyclet_fault *fault);

/* Asks the port what the calling core has. */
void cyclet_target_open(struct cyclet_target *target, struct cyclet_unit *unit);

/* A main context, not yet published. NULL if there is no memory. */
struct cyclet_context *cyclet_main_make(const char *name);

/* Sets and starts the pass's counters, but for those `kept` as they are. Interrupts are masked. */
void cyclet_pass_load(struct cyclet_core *core, const struct cyclet_pass *pass, uint32_t kept);

/* Puts the calling core in a context, with a pass on its counters and its gates shut. */
void cyclet_core_prepare(struct cyclet_context *context, const struct cyclet_pass *pass);
void cyclet_core_open(void);

#if CYCLET_PORT_THREADS
/* cyclet_stop for the calling thread alone. */
void cyclet_core_stop(void);
#endif

/* The declared clock rate, or the port's, or 0. */
uint64_t cyclet_clock_hz(void);

/* ---- error.c ---- */

/* Keeps a fault for cyclet_error, and returns its code. */
int cyclet_fail(const struct cyclet_fault *fault);
extern size_t cyclet_memory_needed;

/* ---- calibrate.c ---- */

/* Gives an empty context the two regions that calibration runs, and takes them away again. */
bool cyclet_calibration_build(struct cyclet_context *context);
void cyclet_calibration_remove(struct cyclet_context *context);

/* Measures the costs of the pass that is on the counters. The gates are shut. */
void cyclet_calibrate(void);

/* ---- rotate.c ---- */

struct cyclet_rotation {
    /* Puts another pass on the counters. Interrupts are masked. */
    void (*change)(struct cyclet_core *core, const struct cyclet_pass *pass);

    /* The pass for this call of a region that takes its own. */
    const struct cyclet_pass *(*draw)(const struct cyclet_node *node, uint32_t *random);
};
extern const struct cyclet_rotation cyclet_rotation;

#endif
