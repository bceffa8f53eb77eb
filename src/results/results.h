/* Reading the figures out of the trees. */
#ifndef CYCLET_RESULTS_H
#define CYCLET_RESULTS_H

#include "../session/session.h"

/* What a visitor's region really is. */
struct cyclet_place {
    struct cyclet_region region;
    const struct cyclet_node *node; /* for its links; its figures may be changing */
    const struct cyclet_root *root;
};

static inline const struct cyclet_place *cyclet_place_of(const struct cyclet_region *region)
{
    return (const struct cyclet_place *)region;
}

/* cyclet_walk in three steps, for a report that must know that it can walk before it writes. While
 * a visitor runs, cyclet_session.snapshot has its node's figures as they were at one instant. */
int cyclet_walk_claim(void);
int cyclet_walk_claimed(int (*visit)(void *user, const struct cyclet_region *region), void *user);
void cyclet_walk_release(void);

/* Adds what it wants of one node, which does not change meanwhile, to `sum`. */
typedef void cyclet_adder(void *sum, const struct cyclet_node *node);

/* Adds up each place in which a region ran. `size` is that of `sum`. Returns 0, or why there is no
 * such place. */
#define CYCLET_LARGEST_SUM 96
int cyclet_gather(const char *region, cyclet_adder *add, void *sum, size_t size);

/* A node's calls in a pass. Its cells mean nothing if there are none. */
uint64_t cyclet_calls_in_pass(const struct cyclet_node *node, const struct cyclet_pass *pass);

/* The flags of one slot's figures, with those of its node and its event. */
uint32_t cyclet_slot_flags(const struct cyclet_node *node, const struct cyclet_pass *pass,
                           unsigned slot);

/* One event's figures, over passes and places. */
struct cyclet_event_sum {
    struct cyclet_stats stats;
    unsigned event;
    bool has_range; /* there was a whole call, so `min`, `max` and `last` are set */
    uint32_t stamp; /* of `last` */
};

/* For the place that a visitor has. Returns what cyclet_region_get would. */
int cyclet_sum_snapshot(struct cyclet_event_sum *sum, unsigned event);

/* The same for a metric's numerator, denominator, samples and flags. */
void cyclet_ratio_of_snapshot(struct cyclet_metric *out, const struct cyclet_ratio *ratio);

/* The same for the interruptions and elapsed time. */
struct cyclet_elapsed;
void cyclet_elapsed_of_snapshot(struct cyclet_elapsed *out);

/* An event's position in the plan, from any spelling or its label; or a negative error. */
int cyclet_event_find(const char *text);

/* The position of cycles in the plan, or a negative error. */
int cyclet_cycles_event(void);

/* The slot, the same in every pass, whose event elapsed time is in; or -1 if there is none. */
int cyclet_clock_slot(void);

/* The declared clock rate, or the port's, or 0. */
uint64_t cyclet_clock_hz(void);

#endif
