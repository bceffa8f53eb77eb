#include "feature.h"

#include "../base/pool.h"

CYCLET_NO_FLOATS_BEGIN

CYCLET_LINKED_BY_NAME struct cyclet_feature *cyclet_features;

/* The link to the feature, or the empty one at the end of the list. */
static struct cyclet_feature **link_to_feature(const struct cyclet_hooks *hooks)
{
    struct cyclet_feature **link = &cyclet_features;
    struct cyclet_feature *feature;

    while ((feature = CYCLET_LOAD(*link)) && feature->hooks != hooks)
        link = &feature->next;
    return link;
}

void *cyclet_feature_find(const struct cyclet_hooks *hooks)
{
    struct cyclet_feature *feature = CYCLET_LOAD(*link_to_feature(hooks));

    /* A link that was empty may just have been given to another feature. */
    return feature && feature->hooks == hooks ? feature : NULL;
}

void *cyclet_feature_add(const struct cyclet_hooks *hooks, struct cyclet_feature *state,
                         size_t size)
{
    uintptr_t key = cyclet_spin_lock();
    struct cyclet_feature **link = link_to_feature(hooks);

    if (!*link) {
        cyclet_clear(state, size);
        state->hooks = hooks;
        CYCLET_STORE(*link, state);
    }
    state = *link;
    cyclet_spin_unlock(key);
    return state;
}

void *cyclet_feature_get(const struct cyclet_hooks *hooks, size_t size)
{
    struct cyclet_feature *state = cyclet_feature_find(hooks);

    if (state)
        return state;
    state = cyclet_pool_keep(size);
    return state ? cyclet_feature_add(hooks, state, 0) : NULL;
}

CYCLET_NO_FLOATS_END
