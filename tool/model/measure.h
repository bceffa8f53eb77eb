/* The one number of a region that a limit applies to, kept exact. */
#ifndef TOOL_MEASURE_H
#define TOOL_MEASURE_H

#include <gmp.h>

#include "model/profile.h"

enum statistic {
    STATISTIC_MEAN,
    STATISTIC_TOTAL,
    STATISTIC_SELF,
    STATISTIC_MIN,
    STATISTIC_MAX,
    STATISTIC_CALLS,
    STATISTICS
};

extern const char *const statistic_names[STATISTICS];

/* Its value is count / per * calls / samples. It has none if `per` is 0. */
struct measure {
    uint64_t count, per;
    uint64_t calls, samples; /* equal, unless it is scaled up from the calls that were sampled */
    uint32_t flags;
    bool misses_calls; /* a min or max of only some calls */
};

/* Totals and calls are those of an average run. `region` and `column` may be NULL. */
struct measure measure_of(const struct profile *profile, const struct region *region,
                          const struct column *column, enum statistic statistic);

/* NAN if it has none. */
double measure_value(const struct measure *measure);

/* It has a value. */
void measure_exactly(mpq_t value, const struct measure *measure);

#endif
