/* How often regions were interrupted, and their elapsed time beside their own. */
#include <cyclet/tasks.h>

#include "results.h"

int cyclet_clock_slot(void)
{
    int slot = cyclet_pass_find(cyclet_plan.passes, (unsigned)cyclet_cycles_event());

    if (slot >= 0 && slot < cyclet_plan.steady)
        return slot;
    return cyclet_plan.steady ? 0 : -1;
}

static void add_elapsed(void *state, const struct cyclet_node *node)
{
    struct cyclet_elapsed *sum = state;
    const struct cyclet_extra *extra = CYCLET_LOAD(node->extra);
    uint32_t flags = CYCLET_LOAD(node->flags);
    int slot = cyclet_clock_slot();

    sum->flags |= (flags & CYCLET_NODE_PUBLIC) | (slot < 0 ? CYCLET_FLAG_UNAVAILABLE : 0);
    if (flags & CYCLET_NODE_STALE)
        return;
    if (flags & CYCLET_NODE_UNTIMED)
        sum->flags |= CYCLET_FLAG_PARTIAL;
    if (extra)
        sum->interruptions += CYCLET_LOAD64(extra->interruptions);
    if (slot < 0)
        return;

    uint64_t own = 0;
    for (unsigned i = 0; i < cyclet_plan.pass_count; i++)
        sum->flags |= cyclet_slot_total(&own, node, &cyclet_plan.passes[i], (unsigned)slot);
    if (extra)
        sum->flags |= CYCLET_LOAD(extra->away_flags);
    sum->own += own;
    sum->elapsed += own + (extra ? CYCLET_LOAD64(extra->away) : 0);
}

void cyclet_elapsed_of_snapshot(struct cyclet_elapsed *out)
{
    cyclet_clear(out, sizeof *out);
    add_elapsed(out, cyclet_session.snapshot);
}

int cyclet_get_elapsed(const char *region, struct cyclet_elapsed *out)
{
    if (!region || !out)
        return CYCLET_ERR_ARGUMENT;
    cyclet_clear(out, sizeof *out);

    int error = cyclet_session.started ? cyclet_gather(region, add_elapsed, out, sizeof *out)
                                       : CYCLET_ERR_NOT_STARTED;
    out->flags |= error ? CYCLET_FLAG_NOT_SAMPLED : 0;
    return error;
}
