/* Events with a mode filter. A gate's own instructions count only if it runs in one of the event's
 * modes, which need not be the mode of the start. So the cost is calibrated with the filter off,
 * and is taken off a segment only if the gate that ends it is counted.
 *
 * That is exact for a region whose marks all run in one mode: a visit to another, such as a tick's
 * poll, leaves one gate's tail and one gate's head in it. Any other region is flagged. */
#ifndef CYCLET_MODES_H
#define CYCLET_MODES_H

#include "core.h"

/* The modes that the slot's counter is to be programmed for. 0 is all. */
CYCLET_INLINE unsigned cyclet_slot_modes(const struct cyclet_slot *slot)
{
    if (CYCLET_PORT_MODES && slot->cost == CYCLET_UNCALIBRATED)
        return 0;
    return cyclet_plan.events[slot->event].options & CYCLET_MODES;
}

/* For a review, in a pass that has a filter: gives the running context's clocks the cost back,
 * where this gate is not counted. */
void cyclet_modes_review(struct cyclet_core *core);

#endif
