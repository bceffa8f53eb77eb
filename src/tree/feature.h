/* How a feature joins the core. A feature's state begins with a struct cyclet_feature, and is made
 * when the feature is first used after a start. The core reaches it only through its hooks, so a
 * program links only the features that it calls. */
#ifndef CYCLET_FEATURE_H
#define CYCLET_FEATURE_H

#include "layout.h"
#include "node.h"

struct cyclet_call;
struct cyclet_core;
struct cyclet_feature;
struct cyclet_writer;
struct cyclet_printer;
struct cyclet_place;

/* A call of a region or a span that has ended. cyclet_count_of_call gives its counts. */
struct cyclet_ended_call {
    struct cyclet_node *node;
    const struct cyclet_pass *pass; /* NULL for a recursive call that has no counts */
    const struct cyclet_call *call; /* whose top frame is this call's; NULL for a span */
    const uint64_t *counts;         /* for the slots; NULL while the frame has them */
    uint64_t away;                  /* how long it was interrupted for */
    uint32_t flags; /* any slot's CYCLET_FLAG_*, and its frame's flags for the node */
    bool recursive; /* its counts are also in those of a call further out */
#if CYCLET_PORT_THREADS
    uint64_t wall_ns; /* its elapsed time, if its node is timed; else 0 */
#endif
};

/* Any hook may be NULL. */
struct cyclet_hooks {
    /* These are called with interrupts masked. The first two are for calls that take a slow path,
     * and for spans. `switched` is called only once the core's observers ask for it. */
    void (*began)(struct cyclet_feature *feature, struct cyclet_node *node);
    void (*measured)(struct cyclet_feature *feature, const struct cyclet_ended_call *call);
    void (*switched)(struct cyclet_feature *feature, struct cyclet_core *core);
    void (*stop)(struct cyclet_feature *feature, struct cyclet_core *core);

    void (*made)(struct cyclet_feature *feature, struct cyclet_node *node);
    /* For a node that has CYCLET_NODE_WATCHED. */
    void (*ended)(struct cyclet_feature *feature, const struct cyclet_ended_call *call);
    void (*missed)(struct cyclet_feature *feature, const struct cyclet_node *node,
                   uint64_t late_ns);
    void (*reset)(struct cyclet_feature *feature, const char *region);
    void (*new_rate)(struct cyclet_feature *feature, uint64_t old_hz); /* of cyclet_time_hz */

    /* In a dump: before the regions, after each of them, and after all. */
    void (*dump)(struct cyclet_feature *feature, struct cyclet_writer *out);
    void (*dump_place)(struct cyclet_feature *feature, struct cyclet_writer *out,
                       const struct cyclet_place *place);
    void (*dump_last)(struct cyclet_feature *feature, struct cyclet_writer *out);
    void (*print_first)(struct cyclet_feature *feature, struct cyclet_printer *out);
    void (*print)(struct cyclet_feature *feature, struct cyclet_printer *out);
    const uint8_t *layout; /* of a feature that has results; see layout.h */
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
