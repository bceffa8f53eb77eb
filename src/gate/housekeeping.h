/* What the gate turns to when it cannot simply add a segment to the clocks. A doubtful or very long
 * segment gets a review. Any other only finds the clocks stopped, or a running total or a clock at
 * its limit. Those are seen to in steps, with interrupts let in between, before the mark goes on.
 */
#ifndef CYCLET_HOUSEKEEPING_H
#define CYCLET_HOUSEKEEPING_H

#include "core.h"

/* Does that, and then runs core->operation. It is an operation itself, so that the gate has only
 * one call and keeps nothing across it. */
cyclet_operation cyclet_count_then_operate;

/* cyclet_consult_witness for a call that has stepped out. Interrupts are on. */
void cyclet_ask_witness(void);

#endif
