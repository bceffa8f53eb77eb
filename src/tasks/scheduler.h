/* Which context runs on a core. A task switch or a handler only changes that, so the marks inside
 * know nothing of either. */
#ifndef CYCLET_SCHEDULER_H
#define CYCLET_SCHEDULER_H

#include <cyclet/tasks.h>

#include "../gate/rotation.h"
#include "../tree/feature.h"

struct cyclet_scheduler {
    struct cyclet_context *next_level; /* for the next handler; NULL if it has yet to be made */
    struct cyclet_context *first_level;
    const struct cyclet_running_total *time; /* what elapsed time is in */
    struct cyclet_context *main;

    struct cyclet_account *hidden;
    struct cyclet_context *overflow_context; /* for tasks that there is no memory for; it records no region */
    bool accounting; /* task accounting is on, and those two exist */
    bool settling; /* the load is being read, so each switch settles the task that it leaves */

    struct cyclet_root *spans;
    struct cyclet_root handlers;
    uint64_t settled[]; /* as much of each running total as is in accounts */
};

/* The feature's state, for all cores. */
struct cyclet_schedulers {
    struct cyclet_feature feature;
    struct cyclet_account *accounts, *last_account;
};

extern const struct cyclet_hooks cyclet_scheduler_hooks;

/* The scheduler of the core of a call that has stepped out, made on first use. NULL if there is no
 * memory. */
struct cyclet_scheduler *cyclet_scheduler_get(void);

/* The two halves of a switch, with interrupts masked. `now` is the scheduler's time. The top frame
 * gains the time between the two, unless it is paused. */
CYCLET_INLINE void cyclet_context_leave(struct cyclet_core *core, uint64_t now)
{
    if (!CYCLET_RARELY(core->context->pauses))
        core->context->top->away -= now;
#if CYCLET_CORES > 1
    core->context->last_core = core;
    core->context->left_at = now;
#endif
}

CYCLET_INLINE void cyclet_context_resume(struct cyclet_core *core, struct cyclet_context *context,
                                         uint64_t now)
{
    struct cyclet_frame *top = context->top;

    core->context = context;
    if (!CYCLET_RARELY(context->pauses)) {
#if CYCLET_CORES > 1
        if (context->last_core != core && top->outer) {
            now = context->left_at; /* one core's counters say nothing about another's */
            top->flags |= CYCLET_NODE_UNTIMED;
        }
#endif
        top->away += now;
        top->interruptions++;
        cyclet_frame_end_slowly(top);
    }
    if (CYCLET_RARELY(context->pass != core->pass) && top->outer)
        cyclet_rotation->change(core, context->pass);
}

#endif
