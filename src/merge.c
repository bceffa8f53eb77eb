/* Merging a finished task's tree into another. Each step moves one leaf, under the lock and only
 * while nobody reads the trees, so no report sees a figure twice or not at all. */
#include "traffic.h"

static void merge_tally(struct cyclet_node *target, const struct cyclet_node *source,
                        const struct cyclet_pass *pass)
{
    struct cyclet_tally *to = cyclet_tally_at(target, pass->offset);
    const struct cyclet_tally *from = cyclet_tally_at(source, pass->offset);
    struct cyclet_range range;

    if (!from->calls)
        return;
    to->calls += from->calls;
    to->stamp = from->stamp;
    for (unsigned i = 0; i < pass->width; i++) {
        to->cells[i].total += from->cells[i].total;
        to->cells[i].inner += from->cells[i].inner;
        if (!cyclet_range_get(source, pass, i, &range))
            continue;
        cyclet_range_add(target, pass, i, range.min);
        cyclet_range_add(target, pass, i, range.max);
        cyclet_range_add(target, pass, i, range.last);
    }
}

static void merge_node(struct cyclet_node *to, const struct cyclet_node *from)
{
    const struct cyclet_plan *plan = &cyclet_session.plan;

    if (to->care & CYCLET_CARE_STALE)
        cyclet_node_clear(to);
    to->care &=
        (uint16_t) ~(CYCLET_CARE_STALE | CYCLET_CARE_OPEN | (~from->care & CYCLET_CARE_HIDDEN));
    to->care |= from->care & CYCLET_CARE_WIDE;
    to->flags |= from->flags & (uint16_t)~CYCLET_NODE_COPIED;
    if (from->care & CYCLET_CARE_STALE)
        return;
    for (const struct cyclet_pass *pass = plan->passes; pass < plan->passes + plan->pass_count;
         pass++)
        merge_tally(to, from, pass);
    if (!from->extra)
        return;
    to->extra->interruptions += from->extra->interruptions;
    to->extra->away += from->extra->away;
    for (unsigned i = 0; i < plan->slot_count; i++)
        to->extra->doubts[i] |= from->extra->doubts[i];
}

bool cyclet_tree_merge(struct cyclet_node *to, struct cyclet_node *from)
{
    while (from->first) {
        struct cyclet_node *source = from;
        struct cyclet_node *target = to;

        /* The leaf is the one after `first` in each ring, which comes out with no search. */
        while (source->first) {
            source = source->first->sibling;
            if (target && !(CYCLET_GET(source->care) & CYCLET_CARE_HIDDEN)) {
                target = cyclet_child_get(target, CYCLET_GET(source->name),
                                          CYCLET_GET(source->flags) & CYCLET_NODE_COPIED);
                if (!target)
                    return false;
            } else {
                target = NULL; /* removed, with all that is inside it */
            }
        }
        if (target && source->extra && !cyclet_node_extend(target))
            return false;

        struct cyclet_node *parent = source->parent;
        uintptr_t key = cyclet_hold();
        bool alone = !cyclet_session.readers;
        if (alone) {
            if (target)
                merge_node(target, source);
            parent->first->sibling = source->sibling;
            if (parent->first == source)
                parent->first = parent->recent = NULL;
        }
        cyclet_release(key);
        if (!alone)
            return false;
        cyclet_node_free(source);
    }
    return true;
}
