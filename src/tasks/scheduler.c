#include "scheduler.h"

#include "../output/dump_worst.h"
#include "../output/writer.h"
#include "account.h"
#include "interrupted.h"
#include "load.h"

CYCLET_NO_FLOATS_BEGIN

static void dump_elapsed(struct cyclet_feature *feature, struct cyclet_writer *out,
                         const struct cyclet_place *place)
{
    int slot = cyclet_clock_slot();
    struct cyclet_elapsed found;

    (void)feature;
    cyclet_elapsed_of_snapshot(&found);
    cyclet_record(out, "elapsed,r=p,interruptions=q,flags=U?,e=u,total=q",
                  cyclet_node_number(place->node), found.interruptions, (unsigned)found.flags,
                  slot >= 0, cyclet_plan.passes->slots[slot < 0 ? 0 : slot].event, found.elapsed);
}

static const uint8_t tasks_layout[] = CYCLET_LAYOUT(TASKS);

const struct cyclet_hooks cyclet_scheduler_hooks = {
    .layout = tasks_layout, .dump = cyclet_dump_load, .dump_place = dump_elapsed};

static void add_time_away(const struct cyclet_core *core, const struct cyclet_context *context)
{
    const struct cyclet_running_total *time = core->time;
    const struct cyclet_instant *left = &context->left;
    struct cyclet_frame *top = context->top;

    cyclet_frame_interrupted(top);
#if CYCLET_CORES > 1
    if (context->last_core != core) { /* one core's counters say nothing about another's */
        top->flags |= top->outer ? CYCLET_NODE_UNTIMED : 0;
        return;
    }
#endif
    top->away += cyclet_total_now(time) - (left->count + (left->reading - left->since));
    if (time->changes - time->flagged < time->changes - left->changes)
        top->away_flags |= time->flags;
}

void cyclet_context_resume(struct cyclet_context *context, struct cyclet_core *core)
{
    core->context = context;
    if (!context->pauses)
        add_time_away(core, context);
    if (!cyclet_duties(core))
        return;
    if (context->pass != core->pass && context->top->outer)
        cyclet_rotation->change(core, context->pass);
    if (cyclet_duties(core) & CYCLET_DUTY_TELL) {
        CYCLET_TELL_FEATURES(switched, core);
    }
}

void cyclet_level_settle(struct cyclet_core *core)
{
    if (CYCLET_PARALLEL && core->scheduler->accounting)
        cyclet_settle_core(core);
    else
        cyclet_settle(core->scheduler, core->context);
}

void cyclet_level_leave(struct cyclet_core *core)
{
    struct cyclet_context *interrupted = core->context->interrupted;

    cyclet_level_release(core, core->context);
    cyclet_context_resume(interrupted, core);
}

struct cyclet_scheduler *cyclet_scheduler_get(void)
{
    struct cyclet_core *core = cyclet_this_core(); /* with no scheduler, no task moves */

    if (core->scheduler || !cyclet_keep_worst_calls() ||
        !cyclet_feature_get(&cyclet_scheduler_hooks,
                            sizeof(struct cyclet_schedulers) +
                                cyclet_plan.steady * sizeof(struct cyclet_load_flags)))
        return core->scheduler;

    struct cyclet_scheduler *scheduler =
        cyclet_pool_keep(sizeof *scheduler + cyclet_plan.steady * sizeof *scheduler->settled);
    if (!scheduler)
        return core->scheduler;

    int slot = cyclet_clock_slot();
    uintptr_t key = cyclet_irq_save();
    bool first = !core->scheduler; /* or a handler got there first */
    if (first) {
        for (unsigned i = 0; i < cyclet_plan.steady; i++)
            core->totals[i].flags = 0; /* nothing is built on what came before */
        scheduler->main = core->context;
        core->time = &core->totals[slot < 0 ? 0 : slot];
        core->end_further = cyclet_end_interrupted;
        core->scheduler = scheduler;
    }
    cyclet_irq_restore(key);
    if (first)
        cyclet_root_publish(&scheduler->handlers, "interrupt", CYCLET_CONTEXT_HANDLERS);
    return core->scheduler;
}

CYCLET_NO_FLOATS_END
