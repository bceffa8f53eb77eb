/* Reading the figures out of the trees. */
#ifndef CYCLET_RESULTS_H
#define CYCLET_RESULTS_H

#include "../session/session.h"

/* A walk, and the place in a tree that it has come to. cyclet_session.snapshot has the place's
 * figures as they were at one instant. */
struct cyclet_place {
    struct cyclet_region region;
    const struct cyclet_node *node; /* for its links; its figures may be changing */
    struct cyclet_cursor cursor;
    bool first_of_context;
};

/* A report claims the snapshot before it writes, and may then walk as often as it likes. */
int cyclet_walk_claim(void);
void cyclet_walk_release(void);

/* cyclet_walk_next returns false after the last place. cyclet_cursor_close ends the walk. */
void cyclet_walk_open(struct cyclet_place *place);
bool cyclet_walk_next(struct cyclet_place *place);

/* Adds what it wants of one node, which does not change meanwhile, to `sum`. */
typedef void cyclet_adder(void *sum, const struct cyclet_node *node);

/* Adds up each place in which a region ran. `size` is that of `sum`. Returns 0, or why there is no
 * such place. */
#define CYCLET_LARGEST_SUM 96 /* bytes that it can save, to try a node again */
int cyclet_gather(const char *region, cyclet_adder *add, void *sum, size_t size);

/* A node's calls in a pass that ran inside another of the same region. It has calls in the pass. */
uint64_t cyclet_inner_calls(const struct cyclet_node *node, const struct cyclet_pass *pass);

/* Adds one slot's total to `*total`. Returns the flags of that slot's figures and of its event. */
uint32_t cyclet_slot_total(uint64_t *total, const struct cyclet_node *node,
                           const struct cyclet_pass *pass, unsigned slot);

/* One event's figures, over passes and places. Up to `flags` it is a struct cyclet_stats. */
struct cyclet_event_sum {
    uint64_t calls, samples, total, self, min, max, last;
    uint32_t flags;
    unsigned event;
    uint32_t stamp; /* of `last` */
    bool has_range; /* there was a whole call, so `min`, `max` and `last` are set */
    uint64_t inner; /* the samples that were inner calls of a recursion */
};

/* For the place that a walk is at. Returns what cyclet_region_get would. */
int cyclet_sum_snapshot(struct cyclet_event_sum *sum, unsigned event);

/* The same for a metric's numerator, denominator, samples and flags. */
void cyclet_ratio_of_snapshot(struct cyclet_metric *out, const struct cyclet_ratio *ratio);

/* The same for the interruptions, and elapsed time in counts of the clock slot's event. */
struct cyclet_elapsed;
void cyclet_elapsed_of_snapshot(struct cyclet_elapsed *out);
void cyclet_elapsed_add(struct cyclet_elapsed *sum, const struct cyclet_node *node);

/* An event's position in the plan, from any spelling or its label; or a negative error. */
int cyclet_event_find(const char *text);

/* The slot, the same in every pass, whose event elapsed time is in; or -1 if there is none. */
int cyclet_clock_slot(void);

/* As in struct cyclet_info. */
struct cyclet_error_counts {
    uint64_t unbalanced, lost;
};

void cyclet_error_counts_get(struct cyclet_error_counts *out);

#define CYCLET_BILLION 1000000000U

/* The position of the event that time is worked out from, which is the user's timer or else cycles;
 * or a negative error. */
int cyclet_time_event(void);

/* Its counts in a second, or 0. */
uint64_t cyclet_time_hz(void);

/* What earlier clock rates mean for a node's time. The shifts are as in struct cyclet_extra. */
struct cyclet_time_shift {
    uint64_t own, away;
    uint32_t flags;
};

void cyclet_shift_add(struct cyclet_time_shift *sum, const struct cyclet_node *node);

/* Nanoseconds for a count of that event, whose rate is known. */
uint64_t cyclet_time_of(uint64_t count, uint64_t shift);

/* The declared clock rate, or the port's, or 0. */
uint64_t cyclet_clock_hz(void);

#endif
