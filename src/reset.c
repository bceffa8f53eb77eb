/* Resetting and removing regions. Only a tree's owner may write its figures, so others leave a mark
 * that readers heed at once and the owner acts on at the region's next end. */
#include "leaf.h"
#include "watch.h"

static int mark(const char *region, unsigned care)
{
    struct cyclet_cursor cursor;
    unsigned inside = 0; /* the depth of the named region that the cursor is in */
    bool found = !region;

    if (!cyclet_session.started)
        return CYCLET_ERR_NOT_STARTED;
    cyclet_cursor_open(&cursor);
    while (cyclet_cursor_next(&cursor)) {
        const char *name = CYCLET_GET(cursor.node->name);

        if (cursor.depth <= inside)
            inside = 0;
        if (!inside && (!region || cyclet_same(name, region)))
            inside = cursor.depth;
        if (!inside)
            continue;
        found |= !(CYCLET_GET(cursor.node->care) & CYCLET_CARE_HIDDEN);
        cyclet_node_care(cursor.node, care, 0);
        cyclet_node_flag(cursor.node, 0, 0xffffU & ~CYCLET_NODE_COPIED);
        cyclet_watch_reset(name);
    }
    cyclet_cursor_close();

    uintptr_t key = cyclet_hold();
    CYCLET_PUT(cyclet_session.last_lost, NULL);
    if (!region) {
        cyclet_session.unbalanced = cyclet_session.lost = 0;
        cyclet_clear(cyclet_session.too_deep, sizeof cyclet_session.too_deep);
    }
    cyclet_release(key);
    return found ? 0 : CYCLET_ERR_NOT_FOUND;
}

int cyclet_reset(const char *region)
{
    return mark(region, CYCLET_CARE_STALE);
}

static bool is_open(const struct cyclet_frame *top, const struct cyclet_node *node)
{
    for (; top; top = top->outer)
        if (top->node == node)
            return true;
    return false;
}

/* Frees the removed nodes of the caller's own tree, children first. */
static void free_hidden(struct cyclet_node *root, const struct cyclet_frame *top)
{
    struct cyclet_node *node = root;
    bool descend = true;

    /* Freeing a node can change which is first, so where each ring ends is noted on the way in. */
    struct cyclet_node *last[CYCLET_MAX_DEPTH + 1];
    unsigned depth = 0;

    for (;;) {
        for (; descend && node->first && depth <= CYCLET_MAX_DEPTH; node = node->first->sibling)
            last[depth++] = node->first;
        if (!depth)
            return;

        struct cyclet_node *done = node;
        descend = done != last[depth - 1];
        node = descend ? done->sibling : done->parent;
        depth -= !descend;
        if ((CYCLET_GET(done->care) & CYCLET_CARE_HIDDEN) && !done->first && !is_open(top, done) &&
            cyclet_child_unlink(done))
            cyclet_node_free(done);
    }
}

int cyclet_remove(const char *region)
{
    int error = mark(region, CYCLET_CARE_STALE | CYCLET_CARE_HIDDEN);

    if (error)
        return error;

    uintptr_t key = CYCLET_LOCK();
    struct cyclet_core *core = CYCLET_JOINED_CORE(NULL);
    if (cyclet_measuring(core))
        cyclet_leaf_settle(core);
    struct cyclet_frame *top = cyclet_measuring(core) ? core->top : NULL;
    CYCLET_UNLOCK(key);

    struct cyclet_frame *base = top;
    while (base && base->outer)
        base = base->outer;
    if (base && base->node == &core->context->root)
        free_hidden(base->node, top);
    return 0;
}
