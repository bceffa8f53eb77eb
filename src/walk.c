/* The walk that reports are made from. Each node is copied as it is at one instant, so a visitor
 * may take its time, with interrupts on, while the region goes on being measured. */
#include "results.h"

static void copy_words(void *to, const void *from, size_t size)
{
#if CYCLET_PARALLEL
    for (size_t i = 0; i < size / sizeof(uintptr_t); i++)
        ((uintptr_t *)to)[i] = CYCLET_GET(((const uintptr_t *)from)[i]);
    CYCLET_BARRIER();
#else
    cyclet_copy(to, from, size);
#endif
}

static void snapshot(const struct cyclet_node *node, struct cyclet_node *copy)
{
    uintptr_t key;

    do {
        key = cyclet_read_begin(&node->sequence);
        const struct cyclet_extra *extra = CYCLET_GET(node->extra);

        copy->care = CYCLET_GET(node->care);
        copy->flags = CYCLET_GET(node->flags);
        copy->extra = extra ? (void *)((char *)copy + cyclet_session.node_size) : NULL;
        copy_words(copy + 1, node + 1, cyclet_session.node_size - sizeof *node);
        if (extra)
            copy_words(copy->extra, extra, cyclet_session.extra_size);
    } while (cyclet_read_again(&node->sequence, key));
}

static bool set_walking(bool walking)
{
    uintptr_t key = cyclet_hold();
    bool was = cyclet_session.walking;

    cyclet_session.walking = walking;
    cyclet_release(key);
    return was;
}

int cyclet_walk_claim(void)
{
    if (!cyclet_session.started)
        return CYCLET_ERR_NOT_STARTED;
    return set_walking(true) ? CYCLET_ERR_BUSY : 0;
}

void cyclet_walk_yield(void)
{
    (void)set_walking(false);
}

int cyclet_walk_claimed(int (*visit)(void *user, const struct cyclet_region *region), void *user)
{
    const struct cyclet_plan *plan = &cyclet_session.plan;
    struct cyclet_cursor cursor;
    struct cyclet_place place;
    unsigned shown = 0; /* the depth down to which the ancestors were visited */
    int result = 0;

    place.node = cyclet_session.snapshot;
    cyclet_cursor_open(&cursor);
    while (!result && cyclet_cursor_next(&cursor)) {
        if (cursor.depth > shown + 1)
            continue;
        snapshot(cursor.node, cyclet_session.snapshot);
        shown = cursor.depth - (place.node->care & CYCLET_CARE_HIDDEN ? 1 : 0);
        if (shown < cursor.depth)
            continue;
        place.context = cursor.context;
        place.region.name = CYCLET_GET(cursor.node->name);
        place.region.context = cursor.context->root.name;
        place.region.context_kind = cursor.context->kind;
        place.region.depth = cursor.depth - 1;
        place.region.flags = cyclet_node_flags(place.node);
        place.region.calls = 0;
        for (unsigned i = 0; i < plan->pass_count; i++) {
            const struct cyclet_tally *tally = cyclet_tally_of(place.node, &plan->passes[i]);

            place.region.calls += tally ? tally->calls : 0;
        }
        result = visit(user, &place.region);
    }
    cyclet_cursor_close();
    return result;
}

int cyclet_walk(int (*visit)(void *user, const struct cyclet_region *region), void *user)
{
    int result = visit ? cyclet_walk_claim() : CYCLET_ERR_ARGUMENT;

    if (result)
        return result;
    result = cyclet_walk_claimed(visit, user);
    cyclet_walk_yield();
    return result;
}
