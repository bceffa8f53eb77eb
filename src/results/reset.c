/* Resetting and removing regions. Only a tree's owner may write its figures, so a reset leaves a
 * flag, which readers heed at once and the owner acts on at the region's next end. */
#include "../tree/feature.h"
#include "results.h"

#define FORGOTTEN_FLAGS (CYCLET_NODE_OF_FIGURES & ~CYCLET_FLAG_OPEN)

static int flag_regions(const char *region, uint32_t flags)
{
    struct cyclet_cursor cursor;
    unsigned inside = 0; /* the depth of the named region that the cursor is in */
    bool found = !region;

    if (!cyclet_session.started)
        return CYCLET_ERR_NOT_STARTED;
    cyclet_cursor_open(&cursor);
    while (cyclet_cursor_next(&cursor)) {
        if (cursor.depth <= inside)
            inside = 0;
        if (!inside && (!region || cyclet_string_equal(cursor.node->name, region)))
            inside = cursor.depth;
        if (!inside)
            continue;
        found |= !(CYCLET_LOAD(cursor.node->flags) & CYCLET_NODE_REMOVED);
        cyclet_node_flag(cursor.node, flags, FORGOTTEN_FLAGS);
        CYCLET_TELL_FEATURES(reset, cursor.node->name);
    }
    cyclet_cursor_close();

    uintptr_t key = cyclet_spin_lock();
    CYCLET_STORE(cyclet_tree.last_lost, NULL);
    if (!region) {
        cyclet_tree.unbalanced = cyclet_tree.lost = 0;
        cyclet_wipe(cyclet_tree.lost_names, sizeof cyclet_tree.lost_names);
    }
    cyclet_spin_unlock(key);
    return found ? 0 : CYCLET_ERR_NOT_FOUND;
}

int cyclet_reset(const char *region)
{
    return flag_regions(region, CYCLET_NODE_STALE);
}

static void free_if_removed(struct cyclet_node *node, const struct cyclet_context *context)
{
    if (!(CYCLET_LOAD(node->flags) & CYCLET_NODE_REMOVED))
        return;
    for (const struct cyclet_frame *frame = context->top; frame; frame = frame->outer)
        if (frame->node == node)
            return;

    uint32_t text_hash = cyclet_hash_text(node->name);
    struct cyclet_node *before = node->parent->last_child;
    while (before->sibling != node)
        before = before->sibling;

    /* A handler that is not marked may have run it, or made a sibling, since those looks. */
    uintptr_t key = cyclet_spin_lock();
    bool unused = (node->flags & CYCLET_NODE_REMOVED) && !node->last_child &&
                  before->sibling == node && !cyclet_tree.readers;
    if (unused)
        cyclet_node_unlink(node, before, text_hash);
    cyclet_spin_unlock(key);
    if (unused)
        cyclet_node_free(node);
}

int cyclet_remove(const char *region)
{
    int error = flag_regions(region, CYCLET_NODE_STALE | CYCLET_NODE_REMOVED);

    if (error)
        return error;

    uintptr_t key = cyclet_irq_save();
    const struct cyclet_core *core = cyclet_joined_core();
    const struct cyclet_context *context = cyclet_core_is_measuring(core) ? core->context : NULL;
    cyclet_irq_restore(key);
    if (!context || context->interrupted)
        return 0;

    /* The caller's own tree is walked, children first. */
    struct cyclet_node *node = cyclet_first_leaf(context->base->node);
    while (node->parent) {
        struct cyclet_node *next =
            node == node->parent->last_child ? node->parent : cyclet_first_leaf(node->sibling);

        free_if_removed(node, context);
        node = next;
    }
    return 0;
}
