/* Segments that need a closer look than the gate gives them: very long ones, and doubtful ones. All
 * of this runs with interrupts masked. */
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

/* Notes a verdict in a running total, and its causes for the reports. Returns its flags. */
uint32_t cyclet_note_verdict(struct cyclet_running_total *total, uint32_t verdict);

CYCLET_INLINE bool cyclet_is_witnessed(const struct cyclet_core *core, unsigned slot)
{
    return CYCLET_PORT_WITNESSED && slot == core->witnessed;
}

/* Counts the segment that the gate has just read from the counters. Returns what to run for
 * core->operation. */
cyclet_operation *cyclet_review(struct cyclet_core *core);

#if CYCLET_PORT_WITNESSED
/* Asks the port's second clock about the counters, between two segments. What it finds is held
 * against the running context and those that it has interrupted. */
void cyclet_consult_witness(struct cyclet_core *core);
#else
#define cyclet_consult_witness(core) ((void)(core))
#endif

#if CYCLET_PORT_WIDE
bool cyclet_is_wide(unsigned counter);

/* The whole value that a wide counter had when its low word was read, a moment ago. */
uint64_t cyclet_whole_reading(struct cyclet_core *core, unsigned counter, uint32_t low);
#endif

#endif
