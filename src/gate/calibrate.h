/* What the gates add to each segment, measured by running real call sites. */
#ifndef CYCLET_CALIBRATE_H
#define CYCLET_CALIBRATE_H

#include "gate.h"

/* Sets the costs of the pass that is on this core's counters. The core is not measuring, and
 * handlers find it so throughout. Its context has no open region. */
void cyclet_calibrate(const struct cyclet_pass *pass);

/* The segment that the gate has just read, with no cost taken off. */
CYCLET_INLINE uint32_t cyclet_raw_segment(const struct cyclet_core *core, unsigned slot)
{
    const struct cyclet_reading *reading = core->totals[slot].reading;

    return reading->first - reading->last;
}

#endif
