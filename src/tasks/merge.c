/* Each step moves one leaf, under the lock and only while nobody reads the trees, so no report sees
 * a figure twice or not at all. */
#include "merge.h"

#include "../base/pool.h"
#include "../results/worst.h"

static void merge_tally(struct cyclet_node *target, const struct cyclet_node *source,
                        const struct cyclet_pass *pass)
{
    struct cyclet_tally *to = cyclet_tally_at(target, pass->offset);
    const struct cyclet_tally *from = cyclet_tally_at(source, pass->offset);

    if (!from->calls)
        return;
    to->calls += from->calls;
    for (unsigned i = 0; i < pass->width; i++) {
        struct cyclet_cell *sum = &to->cells[i];
        const struct cyclet_cell *part = &from->cells[i];
        struct cyclet_extra_cell *sum_extra = cyclet_extra_cell(target, pass, i);
        const struct cyclet_extra_cell *part_extra = cyclet_extra_cell(source, pass, i);
        struct cyclet_range range;

        sum->total += part->total;
        sum->self += part->self;
        sum->stamp = part->stamp;
        if (part_extra) {
            sum_extra->flags |= part_extra->flags;
            sum_extra->inner_calls += part_extra->inner_calls;
        }
        if (cyclet_range_get(part, part_extra, &range)) {
            (void)cyclet_range_add(sum, sum_extra, range.min);
            (void)cyclet_range_add(sum, sum_extra, range.max);
            (void)cyclet_range_add(sum, sum_extra, range.last);
        }
    }
}

static void merge_node(struct cyclet_node *to, const struct cyclet_node *from)
{
    if (to->flags & CYCLET_NODE_STALE)
        cyclet_node_clear(to);
    to->flags &= ~(CYCLET_NODE_STALE | CYCLET_NODE_REMOVED | CYCLET_FLAG_OPEN);
    to->flags |= from->flags & (CYCLET_NODE_OF_FIGURES | CYCLET_NODE_LONG);
    if (from->flags & CYCLET_NODE_STALE)
        return;
    cyclet_worst_merge(to, from);
    for (unsigned i = 0; i < cyclet_plan.pass_count; i++)
        merge_tally(to, from, &cyclet_plan.passes[i]);
    if (from->extra) {
        to->extra->interruptions += from->extra->interruptions;
        to->extra->away_flags |= from->extra->away_flags;
        to->extra->away += from->extra->away;
        to->extra->own_shift += from->extra->own_shift;
        to->extra->away_shift += from->extra->away_shift;
    }
}

bool cyclet_tree_merge(struct cyclet_node *to, struct cyclet_node *from)
{
    while (from->last_child) {
        struct cyclet_node *source = from;
        struct cyclet_node *target = to;

        /* Down to the first leaf, which comes out of its ring with no search. */
        while (source->last_child) {
            source = source->last_child->sibling;

            uint32_t flags = CYCLET_LOAD(source->flags);
            if (!target || (flags & CYCLET_NODE_REMOVED))
                target = NULL; /* removed, with all that is inside it */
            else if (!(target =
                           cyclet_child_get(target, source->name,
                                            flags & CYCLET_NODE_COPIED ? cyclet_name_copy : NULL)))
                return false;
        }
        if (target && source->extra && !cyclet_node_extend(target))
            return false;

        uint32_t text_hash = cyclet_hash_text(source->name);
        uintptr_t key = cyclet_spin_lock();
        bool alone = !cyclet_tree.readers;
        if (alone) {
            if (target)
                merge_node(target, source);
            cyclet_node_unlink(source, source->parent->last_child, text_hash);
        }
        cyclet_spin_unlock(key);
        if (!alone)
            return false;
        cyclet_node_free(source);
    }
    return true;
}
