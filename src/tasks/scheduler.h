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
    struct cyclet_context *first_level;
    struct cyclet_context *main;

    struct cyclet_account *hidden;
    struct cyclet_context *overflow_context; /* for tasks that there is no memory for */
    bool accounting;                         /* task accounting is on, and those two exist */

    struct cyclet_context *switched_from[CYCLET_MOST_SWITCHES]; /* in the running handler */
    struct cyclet_root *spans;
    struct cyclet_root handlers;
    struct cyclet_settled {
        uint64_t count;   /* as much of the running total as is in accounts */
        uint32_t flagged; /* the running total's, when the load last took its flags */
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

/* The rest are called with interrupts masked. */

CYCLET_INLINE uint32_t cyclet_duties(const struct cyclet_core *core)
{
    return CYCLET_LOAD(CYCLET_COMMON(core)->duties);
}

/* The two halves of a change of context. `time` is the core's. The top frame gains the time between
 * the two, unless it is paused. */
CYCLET_INLINE void cyclet_context_leave(struct cyclet_core *core,
                                        const struct cyclet_running_total *time)
{
    struct cyclet_context *context = core->context;
    uint32_t since = time->since, changes = time->changes;

    context->left.count = time->count;
    context->left.since = since;
    context->left.changes = changes;
    context->left.reading = time->reading->first;
#if CYCLET_CORES > 1
    context->last_core = core;
#endif
}

/* This one also does the duties that follow a resume. */
void cyclet_context_resume(struct cyclet_context *context, struct cyclet_core *core);

CYCLET_INLINE void cyclet_frame_interrupted(struct cyclet_frame *frame)
{
    frame->interruptions++;
    cyclet_frame_expect_no_end(frame);
}

/* For one core, where there are no such duties. */
CYCLET_INLINE void cyclet_context_resume_quickly(struct cyclet_core *core,
                                                 struct cyclet_context *context,
                                                 const struct cyclet_running_total *time)
{
    struct cyclet_frame *top = context->top;

    if (CYCLET_RARELY(context->pauses) || CYCLET_RARELY(context->left.changes != time->changes)) {
        cyclet_context_resume(context, core);
        return;
    }
    core->context = context;
    cyclet_sum_add(&top->away, time->reading->first - context->left.reading);
    cyclet_frame_interrupted(top);
}

/* Gives the running handler's level up. What it interrupted is to be resumed next. */
CYCLET_INLINE void cyclet_level_release(struct cyclet_core *core, struct cyclet_context *level)
{
    core->next_level = level;
    level->interrupted = NULL;
    level->switches = 0;
}

/* For the running handler's level, which has no open region: settling it, and going back from it.
 */
void cyclet_level_settle(struct cyclet_core *core);
void cyclet_level_leave(struct cyclet_core *core);

#endif
