/* A context is what has clocks of its own: main, a task, or one level of nested handlers.
 *
 * It has a clock for each slot of the pass, which runs only while the context's own code does. Each
 * open call has a frame. A begin copies the clocks into the frame, and an end subtracts:
 *
 *     total = clock - start + carried          self = clock - self_start + carried - inner
 *
 * The clocks are words. Now and then they are put back to CYCLET_CLOCK_ZERO, and what they lose is
 * `carried` by the top frame, which hands it outward when it ends. Flags and interruptions travel
 * the same way, so no step has to visit every open frame. */
#ifndef CYCLET_CONTEXT_H
#define CYCLET_CONTEXT_H

#include "../tree/tree.h"

/* The gate puts back a clock that is at the limit or past it, as one that has fallen below 0 is. A
 * clock can fall, as cycles may be fewer than were calibrated. While a context's clocks are
 * stopped, the first has CYCLET_CLOCK_STOPPED added, so the gate needs no other test for that. */
#define CYCLET_CLOCK_ZERO (UINT32_C(1) << 29)
#define CYCLET_CLOCK_LIMIT (UINT32_C(1) << 30)
#define CYCLET_CLOCK_STOPPED (UINT32_C(1) << 31)

struct cyclet_frame_slot {
    uint32_t start;
    uint32_t self_start; /* `start`, plus the totals of the calls that ended directly inside */
    uint64_t carried;    /* modulo 2^64: it may stand for a little below 0 */
    uint64_t inner;      /* those totals, once they have been moved out of `self_start` */
    uint32_t flags;
};

/* A frame's `flags` hold CYCLET_NODE_OF_FIGURES for its node, and these. */
#define CYCLET_FRAME_COUNTED 0x01000000U      /* its call has ended, and is in its node's figures */
#define CYCLET_FRAME_UNUSUAL 0x04000000U      /* more than interruptions make it end slowly */
#define CYCLET_FRAME_MEASURED 0x08000000U     /* the features have been told of its end too */
#define CYCLET_FRAME_FOLDED 0x10000000U       /* its node is also open further out */
#define CYCLET_FRAME_IN_FOLD 0x20000000U      /* it, or a frame further out, is folded */
#define CYCLET_FRAME_SKIPPED_OPEN 0x40000000U /* a skipped region has the name of an open one */
#define CYCLET_FRAME_NEEDS_EXTRA 0x80000000U  /* a slot has flags, or may count 2^32 */

struct cyclet_frame {
    struct cyclet_frame *ready; /* `deeper` if a quick begin may use it, else NULL */
    struct cyclet_node *node;
    const void *expected_end;    /* the name that a quick end must bring; see below */
    struct cyclet_frame *outer;  /* NULL for the base */
    struct cyclet_frame *deeper; /* made when this depth is first passed, and kept */
    uint32_t depth;

    /* The rest is zero in a frame that is not in use, but for the two starts. Whatever sets a
     * field also keeps the quick end off, and the end that follows clears them. */
    uint32_t flags;
    uint32_t repeats;     /* open calls of the same region, directly inside */
    uint32_t skipped;     /* open regions inside that are not being recorded */
    uint32_t outer_stops; /* set aside, as this call began in a handler or a callback */
    uint32_t interruptions;
    uint32_t away_flags;                  /* those that the core's time got during them */
    uintptr_t inner_begin, other_end;     /* where recursive calls were marked from; see marks.c */
    const struct cyclet_pass *outer_pass; /* if this call took a pass of its own */
    uint64_t away;                        /* how long the interruptions took */
#if CYCLET_PORT_THREADS
    uint64_t began_ns; /* by cyclet_port_time, if its node is timed; else 0 */
#endif
    struct cyclet_frame_slot slots[];
};

/* A copy of a running total's members, and its first reading. It is quicker to take than their sum.
 */
struct cyclet_instant {
    uint64_t count;
    uint32_t since, changes, reading;
};

struct cyclet_context {
    struct cyclet_frame *top;

    /* The base frame has the root for its node, and never ends. It is also given all that the top
     * frame is made to carry, so it holds the context's whole count. */
    struct cyclet_frame *base;
    const struct cyclet_pass *pass; /* that its open regions are counted in */
    uint32_t stops;                 /* the clocks stand while there are any */
    uint32_t pauses;                /* each of which is a stop */
#if CYCLET_PORT_MODES
    uint8_t mode; /* of its last begin or end under a filter, or 0; see modes.h */
#endif

    /* These are the scheduler's, in src/tasks. */
    struct cyclet_context *interrupted; /* NULL unless this is a handler that is running */
    uint32_t switches;                  /* of tasks, since this handler began */
    struct cyclet_context *next_level;  /* for a handler that interrupts this one */
    struct cyclet_account *account;
    struct cyclet_instant left; /* when it last stopped running */
#if CYCLET_CORES > 1
    const struct cyclet_core *last_core;
#endif
    const struct cyclet_context *made_before; /* the list is from cyclet_tree.last_context */
    uint64_t time_carried; /* all that the clock of the core's time has been put back by */
    uint32_t clocks[];
};

CYCLET_INLINE size_t cyclet_frame_size(void)
{
    return sizeof(struct cyclet_frame) + cyclet_plan.width * sizeof(struct cyclet_frame_slot);
}

/* No name has a frame's address, so no quick end matches after this. */
CYCLET_INLINE void cyclet_frame_expect_no_end(struct cyclet_frame *frame)
{
    frame->expected_end = frame;
}

CYCLET_INLINE void cyclet_frame_end_slowly(struct cyclet_frame *frame)
{
    frame->flags |= CYCLET_FRAME_UNUSUAL;
    cyclet_frame_expect_no_end(frame);
}

/* For the top frame, where a gate finds the clocks stopped. The quick paths do not look at that. */
CYCLET_INLINE void cyclet_frame_bar_quick_marks(struct cyclet_frame *frame)
{
    frame->ready = NULL;
    cyclet_frame_end_slowly(frame);
}

/* These two are for the interruptions of a call that is ending, but not for their flags. They go to
 * its region, and to the call further out. */
CYCLET_INLINE void cyclet_extra_add_interruptions(struct cyclet_extra *extra,
                                                  const struct cyclet_frame *frame)
{
    cyclet_sum_add(&extra->interruptions, frame->interruptions);
    CYCLET_STORE64(extra->away, extra->away + frame->away);
}

CYCLET_INLINE void cyclet_frame_hand_on_interruptions(const struct cyclet_frame *frame)
{
    struct cyclet_frame *outer = frame->outer;

    outer->interruptions += frame->interruptions;
    outer->away += frame->away;
    cyclet_frame_expect_no_end(outer);
}

CYCLET_INLINE uint32_t cyclet_stopped_clock(const struct cyclet_context *context, unsigned slot)
{
    return context->clocks[slot] - (slot ? 0 : CYCLET_CLOCK_STOPPED);
}

CYCLET_INLINE uint32_t cyclet_clock_now(const struct cyclet_context *context, unsigned slot)
{
    return context->stops ? cyclet_stopped_clock(context, slot) : context->clocks[slot];
}

/* The call's total so far, which may be a little below 0. */
CYCLET_INLINE int64_t cyclet_frame_total(const struct cyclet_frame_slot *slot, uint32_t clock)
{
    return (int64_t)(slot->carried + (uint64_t)(int32_t)(clock - slot->start));
}

/* A context with no open region. NULL if there is no memory. */
struct cyclet_context *cyclet_context_make(struct cyclet_node *root);

/* The innermost frame, from `top` outward, of a region with this name; or NULL. */
struct cyclet_frame *cyclet_frame_find(struct cyclet_frame *top, const char *name);

/* Flags the open calls of any context, which may be running on another core. */
void cyclet_context_flag_calls(const struct cyclet_context *context, uint32_t flags);

/* The rest are called with interrupts masked. */

/* Flags the calls from `top` outward. The base keeps the flags as the reason for what it skips. */
void cyclet_frames_flag(struct cyclet_frame *top, uint32_t flags);

/* Leaves the frame as one that is not in use. */
void cyclet_frame_clear(struct cyclet_frame *frame);

/* For a frame that a slow path is done with: decides which of the next marks may be quick. */
void cyclet_frame_admit_quick_marks(struct cyclet_frame *frame);

/* Gives one slot of a frame more to carry. */
void cyclet_frame_carry(struct cyclet_frame *frame, struct cyclet_frame_slot *slot, uint64_t count);

/* Adds to a clock, and puts it back to zero. */
void cyclet_clock_carry(struct cyclet_context *context, unsigned slot, uint64_t count,
                        uint32_t flags);

/* Gives up the open regions, unrecorded and flagged, and the pauses. */
void cyclet_context_drop_regions(struct cyclet_context *context);

/* These nest. */
CYCLET_INLINE void cyclet_clocks_stop(struct cyclet_context *context)
{
    if (!context->stops++)
        context->clocks[0] += CYCLET_CLOCK_STOPPED;
}

CYCLET_INLINE void cyclet_clocks_start(struct cyclet_context *context)
{
    /* There may be none left if tasks that no hook tells of have shared the context. */
    if (context->stops && !--context->stops)
        context->clocks[0] -= CYCLET_CLOCK_STOPPED;
}

#endif
