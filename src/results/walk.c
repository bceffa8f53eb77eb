/* The walk that reports are made from. Each node is copied as it is at one instant, so a visitor
 * may take its time, with interrupts on, while the region goes on being measured. */
#include "results.h"

static void copy_figures(void *to, const void *from, size_t size)
{
#if CYCLET_PARALLEL
    for (size_t i = 0; i < size / sizeof(uint32_t); i++)
        ((volatile uint32_t *)to)[i] = CYCLET_LOAD(((const uint32_t *)from)[i]);
#else
    cyclet_copy(to, from, size);
#endif
}

static void take_snapshot(const struct cyclet_node *node)
{
    struct cyclet_node *copy = cyclet_session.snapshot;
    uintptr_t key;

    do {
        key = cyclet_read_begin(CYCLET_SEQUENCE(node));
        const struct cyclet_extra *extra = CYCLET_LOAD(node->extra);

        copy->flags = CYCLET_LOAD(node->flags);
        copy->extra = extra ? (void *)((char *)copy + cyclet_tree.node_size) : NULL;
        copy_figures(cyclet_tally_at(copy, 0), cyclet_tally_at(node, 0),
                     cyclet_tree.node_size - CYCLET_NODE_HEAD);
        if (extra)
            copy_figures(copy->extra, extra, cyclet_tree.extra_size);
    } while (cyclet_read_again(CYCLET_SEQUENCE(node), key));
}

int cyclet_walk_claim(void)
{
    if (!cyclet_session.started)
        return CYCLET_ERR_NOT_STARTED;

    uintptr_t key = cyclet_spin_lock();
    bool busy = cyclet_session.walking;
    CYCLET_STORE(cyclet_session.walking, true);
#if CYCLET_PORT_THREADS
    cyclet_thread.walking |= !busy;
#endif
    cyclet_spin_unlock(key);
    return busy ? CYCLET_ERR_BUSY : 0;
}

void cyclet_walk_release(void)
{
    uintptr_t key = cyclet_spin_lock();

    CYCLET_STORE(cyclet_session.walking, false);
#if CYCLET_PORT_THREADS
    cyclet_thread.walking = false;
#endif
    cyclet_spin_unlock(key);
}

void cyclet_walk_open(struct cyclet_place *place)
{
    cyclet_cursor_open(&place->cursor);
    place->node = NULL;
}

bool cyclet_walk_next(struct cyclet_place *place)
{
    const struct cyclet_node *snapshot = cyclet_session.snapshot;
    struct cyclet_cursor *cursor = &place->cursor;
    const struct cyclet_root *root_before = cursor->root;
    struct cyclet_region *region = &place->region;
    unsigned removed = ~0U; /* the depth of a removed region, whose inside is passed over too */

    while (cyclet_cursor_next(cursor)) {
        if (cursor->depth > removed)
            continue;
        take_snapshot(cursor->node);
        removed = cursor->depth;
        if (snapshot->flags & CYCLET_NODE_REMOVED)
            continue;
        place->first_of_context = !place->node || cursor->root != root_before;
        place->node = cursor->node;
        region->name = cursor->node->name;
        region->context = cursor->root->node.name;
        region->context_kind = cursor->root->kind;
        region->depth = cursor->depth - 1;
        region->flags = snapshot->flags & CYCLET_NODE_PUBLIC;
        region->calls = cyclet_node_calls(snapshot);
        return true;
    }
    return false;
}

int cyclet_walk(int (*visit)(void *user, const struct cyclet_region *region), void *user)
{
    int result = visit ? cyclet_walk_claim() : CYCLET_ERR_ARGUMENT;
    struct cyclet_place place;

    if (result)
        return result;
    cyclet_walk_open(&place);
    while (!result && cyclet_walk_next(&place))
        result = visit(user, &place.region);
    cyclet_cursor_close();
    cyclet_walk_release();
    return result;
}
