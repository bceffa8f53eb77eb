#include "watch.h"

#include "../base/pool.h"
#include "../gate/call_out.h"
#include "../gate/ended.h"
#include "../session/session.h"

CYCLET_NO_FLOATS_BEGIN

struct cyclet_watches {
    struct cyclet_feature feature;
    struct cyclet_watch *first;
};

static const struct cyclet_hooks watch_hooks;

struct cyclet_watch *cyclet_watches(void)
{
    const struct cyclet_watches *all = cyclet_feature_find(&watch_hooks);

    return all ? CYCLET_LOAD(all->first) : NULL;
}

struct cyclet_watch *cyclet_watch_find(const char *region)
{
    struct cyclet_watch *watch = cyclet_watches();

    while (watch && !cyclet_string_equal(watch->name, region))
        watch = watch->next;
    return watch;
}

static void flag_watched_node(struct cyclet_feature *feature, struct cyclet_node *node)
{
    const struct cyclet_watch *watch = cyclet_watch_find(node->name);
    uint32_t flags = watch ? CYCLET_LOAD(watch->node_flags) : 0;

    (void)feature;
    if (flags & CYCLET_NODE_TIMED)
        cyclet_node_set_timed(node);
    cyclet_node_flag(node, flags, 0);
}

static void deliver(const void *argument)
{
    const struct cyclet_notice *notice = argument;

    notice->callback(notice->user, notice->region);
}

void cyclet_notify(const struct cyclet_notice *notice)
{
    uintptr_t key = cyclet_spin_lock();

    cyclet_session.callbacks++;
    cyclet_spin_unlock(key);
    cyclet_call_out(deliver, notice);
    key = cyclet_spin_lock();
    cyclet_session.callbacks--;
    cyclet_spin_unlock(key);
}

static void watched_call_ended(struct cyclet_feature *feature, const struct cyclet_ended_call *call)
{
    struct cyclet_watch *watch = cyclet_watch_find(call->node->name);

    (void)feature;
    for (struct cyclet_histogram *histogram = CYCLET_LOAD(watch->histograms);
         histogram && !call->recursive; histogram = histogram->next)
        watch->add(histogram, call);

    /* A deadline comes before the callback, which may print or reset the region. */
    void (*judge)(const void *) = CYCLET_LOAD(watch->judge);
    if (judge && !call->recursive)
        cyclet_call_out(judge, call);

    uintptr_t key = cyclet_spin_lock();
    struct cyclet_notice notice = {watch->callback, watch->user, watch->name};
    bool due = watch->every && !--watch->left;
    if (due)
        watch->left = watch->every;
    cyclet_spin_unlock(key);
    if (due)
        cyclet_notify(&notice);
}

/* Empties the region's histograms, and restarts its count to the callback. */
static void reset_watch(struct cyclet_feature *feature, const char *region)
{
    struct cyclet_watch *watch = cyclet_watch_find(region);

    (void)feature;
    if (!watch)
        return;
    uintptr_t key = cyclet_spin_lock();
    watch->left = watch->every;
    watch->unchecked = false;
    for (struct cyclet_histogram *histogram = watch->histograms; histogram;
         histogram = histogram->next) {
        histogram->used = 0;
        histogram->precision = 64;
    }
    cyclet_spin_unlock(key);
}

static const uint8_t watches_layout[] = CYCLET_LAYOUT(WATCHES);

static const struct cyclet_hooks watch_hooks = {.layout = watches_layout,
                                                .made = flag_watched_node,
                                                .ended = watched_call_ended,
                                                .reset = reset_watch};

int cyclet_watch_get(const char *region, uint32_t node_flags, struct cyclet_watch **watch)
{
    struct cyclet_cursor cursor;

    if (!region)
        return CYCLET_ERR_ARGUMENT;
    if (!cyclet_session.started)
        return CYCLET_ERR_NOT_STARTED;

    cyclet_tell_of_ends();

    struct cyclet_watches *all = cyclet_feature_get(&watch_hooks, sizeof *all);
    struct cyclet_watch *found = cyclet_watch_find(region);
    bool fresh = !found;
    if (fresh) {
        found = all ? cyclet_pool_keep(sizeof *found) : NULL;
        if (!found || !(found->name = cyclet_name_copy(region)))
            return CYCLET_ERR_MEMORY;
    }

    uintptr_t key = cyclet_spin_lock();
    CYCLET_STORE(found->node_flags, found->node_flags | node_flags);
    if (fresh) {
        found->next = all->first;
        CYCLET_STORE(all->first, found);
    }
    cyclet_spin_unlock(key);

    cyclet_cursor_open(&cursor);
    while (cyclet_cursor_next(&cursor))
        flag_watched_node(NULL, cursor.node);
    cyclet_cursor_close();
    *watch = found;
    return 0;
}

int cyclet_call_every(const char *region, uint32_t calls,
                      void (*callback)(void *user, const char *region), void *user)
{
    struct cyclet_watch *watch;
    int error = calls && !callback ? CYCLET_ERR_ARGUMENT
                                   : cyclet_watch_get(region, CYCLET_NODE_WATCHED, &watch);

    if (error)
        return error;
    CYCLET_PORT_RETAIN(callback);

    uintptr_t key = cyclet_spin_lock();
    watch->callback = callback;
    watch->user = user;
    watch->every = watch->left = calls;
    cyclet_spin_unlock(key);
    return 0;
}

int cyclet_rotate_at(const char *region)
{
    struct cyclet_watch *watch;

    return cyclet_watch_get(region, cyclet_plan.pass_count > 1 ? CYCLET_NODE_DRAWS : 0, &watch);
}

CYCLET_NO_FLOATS_END
