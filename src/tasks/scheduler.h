/* Which context runs on a core. A task switch or a handler only changes that, so the marks inside
 * know nothing of either. */
#ifndef CYCLET_SCHEDULER_H
#define CYCLET_SCHEDULER_H

#include <cyclet/tasks.h>

#include "../gate/rotation.h"
#include "../tree/feature.h"

/* A handler in which tasks are switched this often is taken to have missed its end. */
#define CYCLET_MOST_SWITCHES 4

struct cyclet_scheduler {
    struct cyclet_context *next_level; /* for the next handler; NULL if it has yet to be made */
    struct cyclet_context *first_level;
    struct cyclet_context *main;

    struct cyclet_account *hidden;
    struct cyclet_context *overflow_context; /* for tasks that there is no memory for */
    bool accounting;                         /* task accounting is on, and those two exist */
    bool settling; /* the load is being read, so each switch settles the task that it leaves */

    struct cyclet_context *switched_from[CYCLET_MOST_SWITCHES]; /* in the running handler */
    struct cyclet_root *spans;
    struct cyclet_root handlers;
    struct cyclet_settled {
        uint64_t count;   /* as much of the running total as is in accounts */
        uint32_t flagged; /* as many of its flagged segments as the load has been flagged for */
    } settled[];
};

/* The feature's state, for all cores. */
struct cyclet_schedulers {
    struct cyclet_feature feature;
    struct cyclet_account *accounts, *last_account;

    /* For each event that is in every pass. They change under the spin lock. */
    struct cyclet_load_flags {
        uint32_t since_start, since_last;
    } flags[];
};

extern const struct cyclet_hooks cyclet_scheduler_hooks;

/* The scheduler of the core of a call that has stepped out, made on first use. NULL if there is no
 * memory. */
struct cyclet_scheduler *cyclet_scheduler_get(void);

void cyclet_tell_of_switch(struct cyclet_core *core);

CYCLET_INLINE void cyclet_context_changed(struct cyclet_core *core)
{
    if (CYCLET_RARELY(CYCLET_LOAD(CYCLET_OBSERVERS(core).switches)))
        cyclet_tell_of_switch(core);
}

/* The two halves of a switch, with interrupts masked. `now` is the core's time. The top frame
 * gains the time between the two, unless it is paused. */
CYCLET_INLINE void cyclet_context_leave(struct cyclet_core *core, uint64_t now)
{
    struct cyclet_frame *top = core->context->top;

    if (!CYCLET_RARELY(core->context->pauses)) {
        top->away -= now;
        if (CYCLET_RARELY(!top->interruptions))
            top->flagged = core->time->flagged;
    }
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
    cyclet_context_changed(core);
}

/* Goes back from the running handler's level to what it interrupted. */
CYCLET_INLINE void cyclet_level_leave(struct cyclet_core *core, struct cyclet_context *level)
{
    struct cyclet_context *interrupted = level->interrupted;

    core->scheduler->next_level = level;
    level->interrupted = NULL;
    level->switches = 0;
    cyclet_context_resume(core, interrupted, cyclet_total_now(core->time));
}

#endif
