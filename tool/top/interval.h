/* What happened between two dumps, for one event. */
#ifndef TOOL_INTERVAL_H
#define TOOL_INTERVAL_H

#include "model/profile.h"

/* Counts are NAN if they are not known. */
struct interval_row {
    char *name;
    const char *kind; /* of a task or a handler; NULL for a region */
    double calls, self, total, mean, share;
    uint32_t flags;
    bool may_be_reset;
};

enum interval_order {
    BY_SELF,
    BY_TOTAL,
    BY_CALLS,
    BY_MEAN,
    BY_NAME,
    INTERVAL_ORDERS
};

extern const char *const interval_orders[INTERVAL_ORDERS + 1];

enum resets {
    RESETS_NONE,
    RESETS_SEEN,  /* lately, so there may be more that do not show */
    RESETS_ALWAYS /* the firmware resets its regions after each dump */
};

struct interval {
    GArray *loads, *regions; /* of struct interval_row; only regions that ran */
};

/* `before` may be NULL, for all since the start. */
struct interval interval_of(const struct profile *before, const struct profile *now,
                            const struct column *event, enum resets resets,
                            enum interval_order order);
void interval_clear(struct interval *interval);

/* Whether the figures show that a region was reset between the two. */
bool interval_has_reset(const struct profile *before, const struct profile *now);

/* Whether they show that the target started again. */
bool interval_has_restart(const struct profile *before, const struct profile *now);

#endif
