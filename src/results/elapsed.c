/* How often regions were interrupted, and their elapsed time beside their own. */
#include <cyclet/tasks.h>

#include "../base/arith.h"
#include "results.h"

int cyclet_clock_slot(void)
{
    int slot = cyclet_pass_find(cyclet_plan.passes, (unsigned)cyclet_time_event());

    if (slot >= 0 && slot < cyclet_plan.steady)
        return slot;
    return cyclet_plan.steady ? 0 : -1;
}

void cyclet_elapsed_add(struct cyclet_elapsed *sum, const struct cyclet_node *node)
{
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
    cyclet_elapsed_add(out, cyclet_session.snapshot);
}

struct elapsed_sum {
    struct cyclet_elapsed elapsed;
    struct cyclet_time_shift shift;
};

static void add_with_shift(void *state, const struct cyclet_node *node)
{
    struct elapsed_sum *sum = state;

    cyclet_elapsed_add(&sum->elapsed, node);
    cyclet_shift_add(&sum->shift, node);
}

/* `out` comes in counts of the clock slot's event. */
static void give_units(struct cyclet_elapsed *out, const struct cyclet_time_shift *shift)
{
    int slot = cyclet_clock_slot();
    int event = slot < 0 ? CYCLET_NONE : cyclet_plan.passes->slots[slot].event;
    uint64_t core_hz = cyclet_clock_hz();
    uint64_t hz = cyclet_time_hz();

    if (event != cyclet_time_event())
        return;
    if (hz) {
        out->elapsed_ns = cyclet_time_of(out->elapsed, shift->own + shift->away);
        out->flags |= shift->flags;
    }
    out->unit = CYCLET_UNIT_CYCLES;
    if (event == cyclet_cycles_event())
        return;
    if (!core_hz || core_hz >> 32 || CYCLET_LOAD(cyclet_tree.rate_changes)) {
        out->unit = CYCLET_UNIT_TIMER_TICKS;
        return;
    }
    out->own = cyclet_scale(out->own, (uint32_t)core_hz, hz);
    out->elapsed = cyclet_scale(out->elapsed, (uint32_t)core_hz, hz);
}

int cyclet_get_elapsed(const char *region, struct cyclet_elapsed *out)
{
    struct elapsed_sum sum;

    if (!region || !out)
        return CYCLET_ERR_ARGUMENT;
    cyclet_clear(&sum, sizeof sum);

    int error = cyclet_session.started ? cyclet_gather(region, add_with_shift, &sum, sizeof sum)
                                       : CYCLET_ERR_NOT_STARTED;
    cyclet_copy(out, &sum.elapsed, sizeof *out);
    out->unit = CYCLET_UNIT_OTHER_EVENT;
    out->elapsed_ns = CYCLET_NS_UNKNOWN;
    if (!error)
        give_units(out, &sum.shift);
    out->flags |= error ? CYCLET_FLAG_NOT_SAMPLED : 0;
    return error;
}
