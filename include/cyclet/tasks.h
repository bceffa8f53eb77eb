/* Tasks, cores, and who had the CPU. CYCLET_ISR_BEGIN and _END are in cyclet.h. */
#ifndef CYCLET_TASKS_H
#define CYCLET_TASKS_H

#include <cyclet/cyclet.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The scheduler's hook: `task` runs on this core from now on, or from the end of the marked handler
 * that calls this. `task` is any pointer that is the task's alone, or NULL for main. The first 31
 * bytes of `name` are copied when the task is first seen. With more events than counters, a task
 * gets its pass back when it resumes.
 *
 * The first call turns task accounting on. With no scheduler, (NULL, NULL) does just that. */
void cyclet_task_switch(const void *task, const char *name);

/* For a task that is named after it has run. All its results go under the new name, unless it has
 * added to those of an earlier task: then it keeps that task's name. */
void cyclet_task_rename(const void *task, const char *name);

/* The task is gone, and its pointer may be used again. Its results stay, and a new task of the same
 * name adds to them; past the latest eight, they are kept together as "finished tasks". It is
 * either the calling task or one that is not running. */
void cyclet_task_exit(const void *task);

/* Lets the calling core measure, after one core has started. It must be like that core, and must
 * call this after each start, before it runs a task that measures. cyclet_stop stops one core.
 * A core whose number is not below CYCLET_CORES is refused, and its marks do nothing. */
int cyclet_core_start(void);

/* A span begins in one task or handler and ends in any other on the same core. It holds all that
 * the core counted in between, and is read like a region. Up to CYCLET_MAX_DEPTH spans of one name
 * may overlap, and each end belongs to the oldest. The name is copied. Spans turn task accounting
 * on. */
void cyclet_span_begin(const char *name);
void cyclet_span_end(const char *name);

enum cyclet_elapsed_unit {
    CYCLET_UNIT_CYCLES,
    CYCLET_UNIT_TIMER_TICKS, /* there is a timer, and the core's clock is unknown or has changed */
    CYCLET_UNIT_OTHER_EVENT /* there is none, and cycles are not in every pass: the first that is */
};

#define CYCLET_NS_UNKNOWN UINT64_MAX

struct cyclet_elapsed {
    uint64_t interruptions; /* by marked handlers and task switches; nested ones count once */
    uint64_t own;           /* the region's total */
    uint64_t elapsed;       /* that, and what passed while it was interrupted */
    uint32_t flags;         /* CYCLET_FLAG_PARTIAL if some of that time is not known */
    uint32_t unit;          /* of `own` and `elapsed`: an enum cyclet_elapsed_unit */
    uint64_t elapsed_ns;    /* or CYCLET_NS_UNKNOWN */
};

int cyclet_get_elapsed(const char *region, struct cyclet_elapsed *out);

enum cyclet_load_kind {
    CYCLET_LOAD_TASK,
    CYCLET_LOAD_HANDLER,
    CYCLET_LOAD_HIDDEN /* cyclet's own work, and what was paused */
};

enum cyclet_since {
    CYCLET_SINCE_START, /* of task accounting */
    CYCLET_SINCE_LAST   /* the last call with this value, for the same event */
};

struct cyclet_load {
    const char *name;
    uint32_t kind;  /* an enum cyclet_load_kind */
    uint32_t flags; /* of the whole period, and so the same for each share */
    uint64_t runs;  /* times that it was switched in, or entered */
    uint64_t count; /* its share of the event */
    uint64_t whole; /* the sum of all the shares, which is what the counters counted */
};

/* Visits each task, handler and core's hidden work. `event` must be in every pass; NULL means the
 * timer, or else as for cyclet_elapsed. A task on another core is counted up to its last switch or
 * handler. Fails with CYCLET_ERR_UNAVAILABLE until task accounting is on; else as cyclet_walk. */
int cyclet_walk_load(const char *event, enum cyclet_since since,
                     int (*visit)(void *user, const struct cyclet_load *load), void *user);

/* The same as a table, like top's. */
int cyclet_print_load(const char *event, enum cyclet_since since, cyclet_sink sink, void *user);

#ifdef __cplusplus
}
#endif

#if !CYCLET_ENABLED
#define cyclet_task_switch(task, name) ((void)sizeof(task), (void)sizeof(name))
#define cyclet_task_rename(task, name) ((void)sizeof(task), (void)sizeof(name))
#define cyclet_task_exit(task) ((void)sizeof(task))
#define cyclet_span_begin(name) ((void)sizeof(name))
#define cyclet_span_end(name) ((void)sizeof(name))
#endif

#endif
