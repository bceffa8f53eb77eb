/* How a feature joins the core. A feature's state begins with a struct cyclet_feature, and is made
 * when the feature is first used after a start. The core reaches it only through its hooks, so a
 * program links only the features that it calls. */
#ifndef CYCLET_FEATURE_H
#define CYCLET_FEATURE_H

#include "node.h"

struct cyclet_core;
struct cyclet_feature;
struct cyclet_writer;
struct cyclet_printer;
struct cyclet_place;

/* A call that has ended. `counts` are for the slots of `pass`, or NULL for a recursive call. */
struct cyclet_ended_call {
    const struct cyclet_node *node;
    const struct cyclet_pass *pass;
    const uint64_t *counts;
};

/* Any hook may be NULL. All but `stop` are called with interrupts on. */
struct cyclet_hooks {
    void (*made)(struct cyclet_feature *feature, struct cyclet_node *node);
    void (*ended)(struct cyclet_feature *feature,
                  const struct cyclet_ended_call *call); /* watched */
    void (*reset)(struct cyclet_feature *feature, const char *region);
    void (*stop)(struct cyclet_feature *feature, struct cyclet_core *core);
    void (*dump)(struct cyclet_feature *feature,
                 struct cyclet_writer *out); /* before the regions */
    void (*dump_place)(struct cyclet_feature *feature, struct cyclet_writer *out,
                       const struct cyclet_place *place);
    void (*print)(struct cyclet_feature *feature, struct cyclet_printer *out);
};

struct cyclet_feature {
    struct cyclet_feature *next;
    const struct cyclet_hooks *hooks;
};

/* In the order of their first use. A start empties the list. */
extern struct cyclet_feature *cyclet_features;

#define CYCLET_TELL_FEATURES(hook, ...) \
    for (struct cyclet_feature *each = CYCLET_LOAD(cyclet_features); each; \
         each = CYCLET_LOAD(each->next)) \
        if (each->hooks->hook) \
    each->hooks->hook(each, __VA_ARGS__)

/* The state of the feature that has these hooks, or NULL. */
void *cyclet_feature_find(const struct cyclet_hooks *hooks);

/* Finds it, or makes it of `size` zeroed bytes. NULL if there is no memory. */
void *cyclet_feature_get(const struct cyclet_hooks *hooks, size_t size);

/* Zeroes and adds state of the feature's own, unless it has some already. Returns what it has now.
 */
void *cyclet_feature_add(const struct cyclet_hooks *hooks, struct cyclet_feature *state,
                         size_t size);

#endif
