/* For a port that holds its counts against a clock, to find a counter that other code has written.
 * Include it after CYCLET_PORT_COUNTERS is defined. */
#ifndef CYCLET_COUNTS_H
#define CYCLET_COUNTS_H

#include "each.h"

/* The bits of all the set's counts in this segment: at least the greatest, and under twice that. */
CYCLET_INLINE uint32_t cyclet_counts_ored(const struct cyclet_reading readings[], uint32_t set)
{
    uint32_t counts = 0;

#define CYCLET_STEP_(n) counts |= readings[n].first - readings[n].last
    CYCLET_EACH_COUNTER(set, CYCLET_STEP_);
#undef CYCLET_STEP_
    return counts;
}

/* For a counter that has counted more than there was time for. */
CYCLET_INLINE uint32_t cyclet_verdict_on_write(const struct cyclet_reading *reading)
{
    return reading->first < reading->last ? CYCLET_CAUSE_WENT_BACK : CYCLET_FLAG_STOPPED;
}

#endif
