/* The user's timer, as the gate reads it. It has slot 0 of every pass, and is on no counter.
 *
 * A gate reads it inside its reads of the counters, so that nothing which the user's function does
 * is in their counts. All of this runs with interrupts masked, unless it says otherwise. */
#ifndef CYCLET_TIMER_H
#define CYCLET_TIMER_H

#include "call_out.h"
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

    /* The fewest cycles in one of its ticks, times CYCLET_RATE_ONE; 0 unless it is to check them.
     */
    uint32_t least_rate;

    /* A read takes longer where floating-point registers are saved round it. */
    bool usually_saves;  /* as in the task that made the start, and calibrated */
    bool unusual_timed;  /* a gate has been of the other kind, and so this is known: */
    int32_t unusual_gap; /* the ticks between two such reads in a row, less `usual_gap` */
    int32_t usual_gap;
};

/* That of the last start, or NULL. */
extern struct cyclet_timer *cyclet_timer;

/* How far it goes in one step, or 0 if it stays as it is for so many calls of `read`. Interrupts
 * may be on. */
uint32_t cyclet_timer_await_step(uint32_t (*read)(void), uint32_t reads);

/* `least_rate` for a core of this clock. Either clock may be a few percent off its rate. */
uint32_t cyclet_timer_least_rate(const struct cyclet_timer *timer, uint64_t core_hz);

/* Learns what a read costs in the calling task. It comes before calibration. */
void cyclet_timer_time_usual_read(void);

/* As the port's two reads. */
CYCLET_INLINE void cyclet_timer_read_first(struct cyclet_core *core)
{
    struct cyclet_timer_state *state = &core->timer;
    uint32_t value = cyclet_call_out_to_read(cyclet_timer->read, &state->saved_first);

    state->reading.first = cyclet_widen(state->reading.last, value, cyclet_timer->mask);
}

CYCLET_INLINE void cyclet_timer_read_last(struct cyclet_core *core)
{
    struct cyclet_timer_state *state = &core->timer;
    uint32_t value = cyclet_call_out_to_read(cyclet_timer->read, &state->saved_last);

    state->reading.last = cyclet_widen(state->reading.first, value, cyclet_timer->mask);
}

/* What the gates have put into this segment, with the fractions that have come due. */
CYCLET_INLINE uint32_t cyclet_timer_take_cost(struct cyclet_core *core)
{
    return cyclet_take_coarse_cost(core->slots, &core->timer.fractions);
}

/* Counts the usual segment. False, with nothing changed, if it needs the next function. */
CYCLET_INLINE bool cyclet_timer_take_quickly(struct cyclet_core *core)
{
    const struct cyclet_timer_state *state = &core->timer;
    uint32_t *clock = core->context->clocks;
    uint32_t count = state->reading.first - state->reading.last;
    uint32_t unfolded = state->reading.first - core->totals->since;

    if (CYCLET_RARELY(!state->trusted || state->saved_first != state->saved_last || !count ||
                      (count | unfolded | *clock) >= CYCLET_CLOCK_LIMIT ||
                      CYCLET_LOAD(cyclet_timer->verdict) || CYCLET_LOAD(cyclet_timer->witness)))
        return false;
    if (CYCLET_RARELY(state->saved_first != cyclet_timer->usually_saves))
        return false;
    *clock += count - cyclet_timer_take_cost(core);
    return true;
}

/* Counts the segment, after the other slots have been counted. */
void cyclet_timer_take_segment(struct cyclet_core *core, bool is_poll);

/* Lets the running total go on from now, on a core that is about to measure. */
void cyclet_timer_join(struct cyclet_core *core);

#endif
