/* Counters that other code may zero, where the port has no exact witness of that.
 *
 * A zeroing shows only if the counter is lower afterwards than at the last mark. So a counter of
 * ours starts from a floor, and one that a region has set back below the floor is doubted until it
 * is there again. It is not raised meanwhile, as whoever zeroed it may be waiting for a count. Code
 * outside regions may set a counter, as another library's set-up does, and spoils nothing.
 * All of this runs with interrupts masked. */
#ifndef CYCLET_GUARD_H
#define CYCLET_GUARD_H

#include "core.h"

#if CYCLET_PORT_GUARDED

/* Raises a stopped counter of ours to the floor, if it is lower. */
void cyclet_guard_raise(struct cyclet_core *core, unsigned counter);

/* Adds to the verdict on a slot whose running total has just been folded. While its counter is in
 * doubt, the slot's next segment is reviewed too. */
uint32_t cyclet_guard_verdict(struct cyclet_core *core, unsigned slot, uint32_t verdict);

#endif

#endif
