#include "scheduler.h"

#include "../output/writer.h"
#include "load.h"

CYCLET_NO_FLOATS_BEGIN

struct listing {
    struct cyclet_writer *out;
    unsigned event;
};

static int write_load(void *user, const struct cyclet_load *load)
{
    const struct listing *listing = user;

    cyclet_record(listing->out, "load,e=u,kind=u,runs=q,total=q,flags=U,name=s", listing->event,
                  (unsigned)load->kind, load->runs, load->count, (unsigned)load->flags, load->name);
    return 0;
}

static void dump_load(struct cyclet_feature *feature, struct cyclet_writer *out)
{
    (void)feature;
    for (unsigned slot = 0; slot < cyclet_plan.steady; slot++) {
        struct listing listing = {out, cyclet_plan.passes->slots[slot].event};

        (void)cyclet_walk_accounts(slot, CYCLET_SINCE_START, write_load, &listing);
    }
}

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

const struct cyclet_hooks cyclet_scheduler_hooks = {.dump = dump_load, .dump_place = dump_elapsed};

struct cyclet_scheduler *cyclet_scheduler_get(void)
{
    struct cyclet_core *core = cyclet_this_core(); /* with no scheduler, no task moves */

    if (core->scheduler ||
        !cyclet_feature_get(&cyclet_scheduler_hooks, sizeof(struct cyclet_schedulers)))
        return core->scheduler;

    struct cyclet_scheduler *scheduler =
        cyclet_pool_keep(sizeof *scheduler + cyclet_plan.steady * sizeof *scheduler->settled);
    if (!scheduler)
        return core->scheduler;

    int slot = cyclet_clock_slot();
    scheduler->time = &core->totals[slot < 0 ? 0 : slot];

    uintptr_t key = cyclet_irq_save();
    bool first = !core->scheduler; /* or a handler got there first */
    if (first) {
        scheduler->main = core->context;
        core->scheduler = scheduler;
    }
    cyclet_irq_restore(key);
    if (first)
        cyclet_root_publish(&scheduler->handlers, "interrupt", CYCLET_CONTEXT_HANDLERS);
    return core->scheduler;
}

CYCLET_NO_FLOATS_END
