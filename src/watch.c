#include "watch.h"

struct cyclet_watch *cyclet_watch_find(const char *region)
{
    struct cyclet_watch *watch = CYCLET_GET(cyclet_session.watches);

    while (watch && !cyclet_same(watch->name, region))
        watch = watch->next;
    return watch;
}

static void apply(struct cyclet_node *node)
{
    const struct cyclet_watch *watch = cyclet_watch_find(CYCLET_GET(node->name));

    if (!watch)
        return;
    unsigned care = CYCLET_GET(watch->care);
    cyclet_node_care(node, care, 0);
    /* A quick begin looks only at the name's address, and no site has this copy's. */
    if ((care & CYCLET_CARE_DRAWS) && !(CYCLET_GET(node->flags) & CYCLET_NODE_COPIED))
        CYCLET_PUT(node->name, watch->name);
}

struct notice {
    void (*callback)(void *user, const char *region);
    void *user;
    const char *region;
};

static void deliver(const struct notice *notice)
{
    notice->callback(notice->user, notice->region);
}

static void ended(const char *name, const struct cyclet_pass *pass, const uint64_t *counts)
{
    struct cyclet_watch *watch = cyclet_watch_find(name);

    for (struct cyclet_histogram *histogram = CYCLET_GET(watch->histograms); histogram && counts;
         histogram = histogram->next) {
        int slot = cyclet_pass_find(pass, histogram->event);

        if (slot >= 0)
            watch->add(histogram, counts[slot]);
    }

    uintptr_t key = cyclet_hold();
    struct notice notice = {watch->callback, watch->user, watch->name};
    bool due = watch->every && !--watch->left;
    if (due) {
        watch->left = watch->every;
        cyclet_session.calling++;
    }
    cyclet_release(key);
    if (!due)
        return;
#ifdef CYCLET_SITE_SKEWS_STACK_
    __asm__ __volatile__(".syntax unified\nmov r0, %0\nmov r1, %1\n" CYCLET_ALIGNED_("blx r1\n")
                         :
                         : "r"(&notice), "r"(deliver)
                         : CYCLET_CLOBBERS_);
#else
    deliver(&notice);
#endif
    key = cyclet_hold();
    cyclet_session.calling--;
    cyclet_release(key);
}

int cyclet_watch_get(const char *region, unsigned care, struct cyclet_watch **watch)
{
    struct cyclet_cursor cursor;

    if (!region || cyclet_length(region) > CYCLET_MAX_NAME)
        return CYCLET_ERR_ARGUMENT;
    if (!cyclet_session.started)
        return CYCLET_ERR_NOT_STARTED;

    struct cyclet_watch *found = cyclet_watch_find(region);
    bool fresh = !found;
    if (fresh) {
        found = cyclet_pool_take(CYCLET_BLOCK_KEPT, sizeof *found);
        if (!found || !(found->name = cyclet_name_keep(region)))
            return CYCLET_ERR_MEMORY;
    }

    uintptr_t key = cyclet_hold();
    CYCLET_PUT(found->care, (uint16_t)(found->care | care));
    if (fresh) {
        if (!cyclet_session.watches) {
            cyclet_session.region_ended = ended;
            CYCLET_PUT(cyclet_session.node_made, apply);
        }
        found->next = cyclet_session.watches;
        CYCLET_PUT(cyclet_session.watches, found);
    }
    cyclet_release(key);

    cyclet_cursor_open(&cursor);
    while (cyclet_cursor_next(&cursor))
        apply(cursor.node);
    cyclet_cursor_close();
    *watch = found;
    return 0;
}

void cyclet_watch_reset(const char *region)
{
    struct cyclet_watch *watch = cyclet_watch_find(region);

    if (!watch)
        return;
    uintptr_t key = cyclet_hold();
    watch->left = watch->every;
    for (struct cyclet_histogram *histogram = watch->histograms; histogram;
         histogram = histogram->next) {
        histogram->used = 0;
        histogram->precision = 64;
    }
    cyclet_release(key);
}

int cyclet_call_every(const char *region, uint32_t calls,
                      void (*callback)(void *user, const char *region), void *user)
{
    struct cyclet_watch *watch;
    int error = calls && !callback ? CYCLET_ERR_ARGUMENT
                                   : cyclet_watch_get(region, CYCLET_CARE_WATCHED, &watch);

    if (error)
        return error;
    uintptr_t key = cyclet_hold();
    watch->callback = callback;
    watch->user = user;
    watch->every = watch->left = calls;
    cyclet_release(key);
    return 0;
}

int cyclet_rotate_at(const char *region)
{
    struct cyclet_watch *watch;

    return cyclet_watch_get(region, cyclet_session.plan.pass_count > 1 ? CYCLET_CARE_DRAWS : 0,
                            &watch);
}
