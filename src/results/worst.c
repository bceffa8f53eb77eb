/* While worst calls are kept, a call that ends quickly is no longer than an earlier one, so only
 * the slow ends need a look. */
#include "worst.h"

#include <cyclet/tasks.h>

#include "../base/arith.h"
#include "../gate/ended.h"

CYCLET_NO_FLOATS_BEGIN

uint64_t cyclet_elapsed_hz(void)
{
    int slot = cyclet_clock_slot();

    if (cyclet_time_is_by_wall_clock())
        return CYCLET_BILLION;
    return slot >= 0 && cyclet_plan.passes->slots[slot].event == cyclet_time_event()
               ? cyclet_time_hz()
               : 0;
}

static uint64_t elapsed_in_slot(const struct cyclet_ended_call *call, int slot)
{
    if (call->recursive)
        return CYCLET_COUNT_UNKNOWN;
#if CYCLET_PORT_THREADS
    if (cyclet_time_is_by_wall_clock())
        return call->wall_ns ? call->wall_ns : CYCLET_COUNT_UNKNOWN;
#endif
    return slot < 0 ? CYCLET_COUNT_UNKNOWN
                    : cyclet_count_of_call(call, (unsigned)slot) + call->away;
}

uint64_t cyclet_elapsed_of_call(const struct cyclet_ended_call *call)
{
    return elapsed_in_slot(call, cyclet_clock_slot());
}

uint64_t cyclet_ns_of(uint64_t count, uint64_t hz)
{
    return hz && count != CYCLET_COUNT_UNKNOWN ? cyclet_scale(count, CYCLET_BILLION, hz)
                                               : CYCLET_NS_UNKNOWN;
}

void cyclet_worst_consider(struct cyclet_feature *feature, const struct cyclet_ended_call *call)
{
    const struct cyclet_worst_calls *state = (const struct cyclet_worst_calls *)feature;
    uint64_t elapsed = elapsed_in_slot(call, state->slot);
    struct cyclet_extra *extra = call->node->extra;

    if (!extra || elapsed == CYCLET_COUNT_UNKNOWN ||
        (extra->worst.call && elapsed <= extra->worst.elapsed))
        return;
    CYCLET_STORE64(extra->worst.call, cyclet_node_calls(call->node));
    CYCLET_STORE64(extra->worst.elapsed, elapsed);
    CYCLET_STORE64(extra->worst.own,
                   cyclet_time_is_by_wall_clock() ? CYCLET_COUNT_UNKNOWN : elapsed - call->away);
    CYCLET_STORE64(extra->worst.at, cyclet_now(cyclet_this_core(), (unsigned)state->slot));
}

/* The greatest count of a call, which stands in where the worst came before any was kept. */
CYCLET_NOINLINE static uint64_t greatest_own(const struct cyclet_node *node, unsigned slot)
{
    uint64_t greatest = 0;

    for (unsigned i = 0; i < cyclet_plan.pass_count; i++) {
        const struct cyclet_pass *pass = &cyclet_plan.passes[i];
        struct cyclet_range range;

        if (cyclet_range_get(&cyclet_tally_at(node, pass->offset)->cells[slot],
                             cyclet_extra_cell(node, pass, slot), &range) &&
            range.max > greatest)
            greatest = range.max;
    }
    return greatest;
}

bool cyclet_worst_of_node(struct cyclet_worst_figures *out, const struct cyclet_node *node)
{
    const struct cyclet_extra *extra = CYCLET_LOAD(node->extra);
    uint32_t flags = CYCLET_LOAD(node->flags);
    struct cyclet_elapsed elapsed;

    cyclet_clear(out, sizeof *out);
    if (!cyclet_node_calls(node))
        return false;
    if (extra) {
        out->worst.call = CYCLET_LOAD64(extra->worst.call);
        out->worst.elapsed = CYCLET_LOAD64(extra->worst.elapsed);
        out->worst.own = CYCLET_LOAD64(extra->worst.own);
        out->worst.at = CYCLET_LOAD64(extra->worst.at);
        out->misses = CYCLET_LOAD64(extra->misses);
    }
    out->flags = flags & CYCLET_NODE_PUBLIC;
    if (cyclet_time_is_by_wall_clock() || cyclet_clock_slot() < 0)
        return out->worst.call;

    cyclet_clear(&elapsed, sizeof elapsed);
    cyclet_elapsed_add(&elapsed, node);
    out->flags = elapsed.flags;
    if (CYCLET_LOAD(cyclet_tree.rate_changes) && !cyclet_plan.timers) {
        /* A call with fewer cycles may then have been the longer one, and have ended quickly. */
        if ((flags & CYCLET_NODE_MISTIMED) || !(flags & CYCLET_NODE_TIMED))
            out->flags |= CYCLET_FLAG_PARTIAL;
        return out->worst.call;
    }

    uint64_t greatest = greatest_own(node, (unsigned)cyclet_clock_slot());
    if (greatest > out->worst.elapsed) {
        out->worst.call = 0;
        out->worst.elapsed = greatest;
        if (flags & CYCLET_NODE_ENDING) /* that call's time away is yet to come */
            out->flags |= CYCLET_FLAG_OPEN;
    }
    return true;
}

void cyclet_worst_merge(struct cyclet_node *to, const struct cyclet_node *from)
{
    if (!from->extra)
        return;
    to->extra->misses += from->extra->misses;
    if (from->extra->worst.call && from->extra->worst.elapsed >= to->extra->worst.elapsed) {
        cyclet_copy(&to->extra->worst, &from->extra->worst, sizeof to->extra->worst);
        to->extra->worst.call += cyclet_node_calls(to);
    }
}

CYCLET_NO_FLOATS_END
