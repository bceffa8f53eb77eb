/* The user's timer, as the gate reads it. It has slot 0 of every pass, and is on no counter.
 *
 * A gate reads it inside its reads of the counters, so that nothing which the user's function does
 * is in their counts. All of this runs with interrupts masked, unless it says otherwise. */
#ifndef CYCLET_TIMER_H
#define CYCLET_TIMER_H

#include "core.h"

struct cyclet_timer {
    uint32_t (*read)(void);
    uint32_t mask; /* of its bits */
    uint32_t hz;

    /* The rest is found out by a start. */
    bool gives_cycles; /* the event `cycles` is the timer's */
    uint8_t witness;   /* the slot of a counter of cycles that is to check it, or 0 */
    uint32_t verdict;  /* on every segment from now on */
    uint64_t core_hz;  /* the core's clock has been no faster than this; 0 if that is not known */
    uint64_t half_lap; /* in cycles, at most */
    uint64_t patience; /* cycles in which it is sure to move */
};

/* That of the last start, or NULL. */
extern struct cyclet_timer *cyclet_timer;

/* How far it goes in one step, or 0 if it stays as it is for so many calls of `read`. Interrupts
 * may be on. */
uint32_t cyclet_timer_await_step(uint32_t (*read)(void), uint32_t reads);

/* As the port's two reads. */
void cyclet_timer_read_first(struct cyclet_core *core);
void cyclet_timer_read_last(struct cyclet_core *core);

/* Counts the segment, after the other slots have been counted. */
void cyclet_timer_take_segment(struct cyclet_core *core, bool is_poll);

/* Lets the running total go on from now, on a core that is about to measure. */
void cyclet_timer_join(struct cyclet_core *core);

#endif
