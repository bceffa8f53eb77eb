#include "node.h"

#include "../base/pool.h"
#include "tree.h"

CYCLET_NO_FLOATS_BEGIN

uint64_t cyclet_calls_in_pass(const struct cyclet_node *node, const struct cyclet_pass *pass)
{
    if (CYCLET_LOAD(node->flags) & CYCLET_NODE_STALE)
        return 0;
    return CYCLET_LOAD64(cyclet_tally_at(node, pass->offset)->calls);
}

uint64_t cyclet_node_calls(const struct cyclet_node *node)
{
    uint64_t calls = 0;

    for (unsigned i = CYCLET_LOAD(node->flags) & CYCLET_NODE_STALE ? 0 : cyclet_plan.pass_count;
         i--;)
        calls += CYCLET_LOAD64(cyclet_tally_at(node, cyclet_plan.passes[i].offset)->calls);
    return calls;
}

CYCLET_NOINLINE void cyclet_node_flag(struct cyclet_node *node, uint32_t set, uint32_t clear)
{
    if (CYCLET_PARALLEL && !((CYCLET_LOAD(node->flags) ^ set) & (set | clear)))
        return;

    uintptr_t key = cyclet_spin_lock();
    CYCLET_STORE(node->flags, (node->flags & ~clear) | set);
    cyclet_spin_unlock(key);
}

CYCLET_NOINLINE static void bring_back(struct cyclet_node *node)
{
    for (; node; node = node->parent)
        if (CYCLET_LOAD(node->flags) & CYCLET_NODE_REMOVED)
            cyclet_node_flag(node, 0, CYCLET_NODE_REMOVED);
}

void cyclet_node_unbalanced(struct cyclet_node *node, uint32_t clear)
{
    bring_back(node);
    cyclet_node_flag(node, CYCLET_FLAG_UNBALANCED, clear);
}

void cyclet_node_clear(struct cyclet_node *node)
{
    const struct cyclet_pass *pass = cyclet_plan.passes;

    cyclet_wipe(cyclet_tally_at(node, 0), cyclet_tree.node_size - CYCLET_NODE_HEAD);
    for (unsigned passes = cyclet_plan.pass_count; passes--; pass++)
        for (unsigned i = 0; i < pass->width; i++)
            CYCLET_STORE(cyclet_tally_at(node, pass->offset)->cells[i].min, UINT32_MAX);
    if (node->extra)
        cyclet_wipe(&node->extra->away_flags,
                    cyclet_tree.extra_size - offsetof(struct cyclet_extra, away_flags));
}

struct cyclet_extra *cyclet_node_extend(struct cyclet_node *node)
{
    struct cyclet_extra *extra =
        node->extra ? NULL : cyclet_pool_take(CYCLET_BLOCK_EXTRA, cyclet_tree.extra_size);
    uintptr_t key = cyclet_irq_save();

    if (!node->extra) { /* or a handler has got there first */
        CYCLET_STORE(node->extra, extra);
        extra = NULL;
    }
    cyclet_irq_restore(key);
    cyclet_pool_give(CYCLET_BLOCK_EXTRA, extra);
    return node->extra;
}

uintptr_t cyclet_node_lock(struct cyclet_node *node)
{
    bring_back(node);
    for (;;) {
        uintptr_t key = cyclet_irq_save();

        cyclet_write_begin(CYCLET_SEQUENCE(node));
        if (!(CYCLET_LOAD(node->flags) & CYCLET_NODE_STALE))
            return key;
        cyclet_node_flag(node, 0, CYCLET_NODE_STALE | CYCLET_NODE_LONG);
        cyclet_node_clear(node);
        cyclet_node_unlock(node, key);
    }
}

uint32_t cyclet_range_add(struct cyclet_cell *cell, struct cyclet_extra_cell *extra, uint64_t count)
{
    uint32_t high = extra ? (uint32_t)(count >> 32) : 0;
    uint32_t low = extra || !(count >> 32) ? (uint32_t)count : UINT32_MAX;
    struct cyclet_range range;

    if (!cyclet_range_get(cell, extra, &range) || count < range.min) {
        CYCLET_STORE(cell->min, low);
        if (extra)
            CYCLET_STORE(extra->min, high);
    }
    if (count > range.max) {
        CYCLET_STORE(cell->max, low);
        if (extra)
            CYCLET_STORE(extra->max, high);
    }
    CYCLET_STORE(cell->last, low);
    if (extra)
        CYCLET_STORE(extra->last, high);
    return !(count >> 32) ? 0 : extra ? CYCLET_NODE_LONG : CYCLET_FLAG_NO_MEMORY;
}

CYCLET_NO_FLOATS_END
