/* Segments that need a closer look than the gate gives them: long ones, and doubtful ones. All of
 * this runs with interrupts masked. */
#ifndef CYCLET_REVIEW_H
#define CYCLET_REVIEW_H

#include "core.h"

/* The CYCLET_CAUSE_* that there have been since the start, without their flags. */
extern uint32_t cyclet_causes;

/* Whether a count of 0 in this slot means that its counter has been stopped. */
CYCLET_INLINE bool cyclet_must_move(const struct cyclet_core *core, unsigned slot)
{
#if CYCLET_PORT_RESTS
    if (core->port.resting)
        return false;
#endif
    return core->slots[slot].must_move;
}

/* Whether the slot's counter has stood still or gone back, or its running total is due to be moved
 * into 64 bits. A `clock` that is due for the same counts too. */
CYCLET_INLINE bool cyclet_needs_review(const struct cyclet_core *core, unsigned slot,
                                       const struct cyclet_reading *reading, uint32_t clock)
{
    uint32_t count = reading->first - reading->last;
    uint32_t unfolded = reading->first - core->totals[slot].since;

    if (CYCLET_RARELY(!count) && cyclet_must_move(core, slot))
        return true;
    return CYCLET_RARELY((count | unfolded | clock) >= CYCLET_CLOCK_LIMIT);
}

/* Notes a verdict in a running total, and its causes for the reports. Returns its flags. */
CYCLET_INLINE uint32_t cyclet_note_verdict(struct cyclet_running_total *total, uint32_t verdict)
{
    uint32_t flags = verdict & ((UINT32_C(1) << CYCLET_CAUSE_SHIFT) - 1);

    if (verdict & CYCLET_ALL_CAUSES)
        CYCLET_STORE(cyclet_causes, CYCLET_LOAD(cyclet_causes) | (verdict & CYCLET_ALL_CAUSES));
    total->flags |= flags;
    total->flagged += flags != 0;
    return flags;
}

/* Counts the segment that the gate has just read from the counters. Returns what to run for
 * core->operation. */
cyclet_operation *cyclet_review(struct cyclet_core *core);

/* The same, and then runs that. It is an operation itself, so that the gate has only one
 * call and keeps nothing across it. */
cyclet_operation cyclet_review_then_operate;

/* Asks the port's second clock about the counters, between two segments. What it finds is held
 * against the running context and those that it has interrupted. */
void cyclet_consult_witness(struct cyclet_core *core);

#if CYCLET_PORT_WIDE
bool cyclet_is_wide(unsigned counter);

/* The whole value that a wide counter had when its low word was read, a moment ago. */
uint64_t cyclet_whole_reading(struct cyclet_core *core, unsigned counter, uint32_t low);
#endif

#endif
