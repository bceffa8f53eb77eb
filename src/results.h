/* Reading the figures out of the trees. */
#ifndef CYCLET_RESULTS_H
#define CYCLET_RESULTS_H

#include "line.h"
#include "session.h"

/* What a visitor's region really is. */
struct cyclet_place {
    struct cyclet_region region;
    const struct cyclet_node *node; /* a snapshot: its links lead nowhere */
    const struct cyclet_context *context;
};

static inline const struct cyclet_place *cyclet_place_of(const struct cyclet_region *region)
{
    return (const struct cyclet_place *)region;
}

/* cyclet_walk in three steps, for a report that must know that it can walk before it writes. */
int cyclet_walk_claim(void);
int cyclet_walk_claimed(int (*visit)(void *user, const struct cyclet_region *region), void *user);
void cyclet_walk_yield(void);

/* Reads what it wants of one node, which does not change meanwhile. It may be called again for the
 * same node, so it must start afresh each time. */
typedef void cyclet_reader(const struct cyclet_node *node, void *part);

/* For each place in which a region ran: reads it into `part`, then calls `add`. Returns 0 or why
 * there is no such place. */
int cyclet_gather(const char *region, cyclet_reader *read, void (*add)(void *part), void *part);

/* A node's tally for a pass, or NULL if it has no calls. */
const struct cyclet_tally *cyclet_tally_of(const struct cyclet_node *node,
                                           const struct cyclet_pass *pass);

/* The flags that hold for all of a node's figures, and for one slot's. */
uint32_t cyclet_node_flags(const struct cyclet_node *node);
uint32_t cyclet_slot_flags(const struct cyclet_node *node, const struct cyclet_pass *pass,
                           unsigned slot);

/* An event's position in the plan, from any spelling or its label; or a negative error. */
int cyclet_event_find(const char *text);

/* The position of cycles in the plan, or a negative error. */
int cyclet_cycles_event(void);

/* An event's name, or its raw code if it has none. */
void cyclet_put_event(struct cyclet_line *line, const struct cyclet_event *event);
void cyclet_put_modes(struct cyclet_line *line, unsigned options);

#endif
