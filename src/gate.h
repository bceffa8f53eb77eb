/* The gates. Each masks interrupts, reads the counters, does its bookkeeping, reads them again and
 * unmasks. What lies between the reads is charged to no region.
 *
 * A quick gate (marks.c, quick.c) does the usual begin or end and nothing else. All other cases,
 * and every other operation, go through the careful gate (careful.c), which may unmask while it
 * works. */
#ifndef CYCLET_GATE_H
#define CYCLET_GATE_H

#include "leaf.h"

/* A restless counter that adds nothing where the gates alone add this much has been stopped. Below
 * it, a coarse timer may just not have ticked. */
#define CYCLET_SURE_TO_MOVE 4

/* How a region was marked. */
#define CYCLET_SCOPED 1U
#define CYCLET_COPY 2U    /* with a name that may not last */
#define CYCLET_INEXACT 4U /* by a call that was not calibrated */
#define CYCLET_PLAIN (CYCLET_COPY | CYCLET_INEXACT)

/* One passage through the careful gate. */
struct cyclet_call {
    const char *name;
    uintptr_t how; /* CYCLET_SCOPED and CYCLET_PLAIN, or the operation's own argument */
    uintptr_t key;
    struct cyclet_core *core;
};

/* Is entered, and returns, with interrupts masked and the top frame busy. */
typedef void cyclet_operation(struct cyclet_call *call);

/* Runs an operation, if this core is measuring. */
void cyclet_careful(const char *name, uintptr_t how, cyclet_operation *operation);

/* Sites call these where the compiler cannot see, and calibration must call them as sites do.
 * A function that is APART is neither inlined nor copied for its callers. */
#if defined(__clang__)
#define CYCLET_APART __attribute__((used, noinline))
#define CYCLET_ENTRY CYCLET_APART
#elif defined(__GNUC__)
#define CYCLET_APART __attribute__((noipa))
#define CYCLET_ENTRY CYCLET_APART __attribute__((used, externally_visible))
#else
#define CYCLET_APART
#define CYCLET_ENTRY
#endif

#define CYCLET_CAREFUL_ENTRY(entry, operation) \
    CYCLET_ENTRY void entry(const char *name) \
    { \
        cyclet_careful(name, 0, operation); \
    }

/* The one operation that also runs, in its way, when the core is not measuring. */
cyclet_operation cyclet_poll_port;

/* For a quick gate that gives up. Its first read is in core->now. */
cyclet_begin_gate cyclet_careful_begin;
cyclet_end_gate cyclet_careful_end;

/* An operation unmasks interrupts for whatever takes long. Its context's frames stay as they are
 * meanwhile, but it may come back on another core. */
CYCLET_INLINE void cyclet_unmask(const struct cyclet_call *call)
{
    CYCLET_UNLOCK(call->key);
}

CYCLET_INLINE void cyclet_mask(struct cyclet_call *call)
{
    call->key = CYCLET_LOCK();
    call->core = cyclet_this_core();
}

/* Lets waiting interrupts in. */
CYCLET_INLINE void cyclet_breathe(struct cyclet_call *call)
{
    cyclet_unmask(call);
    cyclet_mask(call);
}

/* Reads the pass's counters into core->now, and returns those that the port wants reviewed. */
uint32_t cyclet_read_first(struct cyclet_core *core);

/* The way out for any pass. */
cyclet_way_out cyclet_read_last;

CYCLET_INLINE const char *cyclet_name_or_null(const char *name)
{
    return name ? name : "(null)";
}

/* Makes another frame the top one, in an operation. */
CYCLET_INLINE void cyclet_top_move(struct cyclet_core *core, struct cyclet_frame *frame)
{
    core->top->hinder -= CYCLET_FRAME_BUSY;
    frame->hinder += CYCLET_FRAME_BUSY;
    core->top = frame;
    core->state = CYCLET_STATE_FRAMED; /* even if tasks that no hook tells of have run meanwhile */
}

/* ---- marks.c, quick.c ---- */

/* Makes the marks do nothing on this core. A leaf that is open is forgotten. */
void cyclet_gates_shut(struct cyclet_core *core);

/* Lets the core measure, through the gates that suit the plan. */
void cyclet_gates_open(struct cyclet_core *core);

/* ---- begin.c, end.c ---- */

cyclet_operation cyclet_region_begin;
cyclet_operation cyclet_region_end;

/* The innermost frame, from `top` down, of a region with this name; or NULL. */
struct cyclet_frame *cyclet_frame_find(struct cyclet_frame *top, const char *name);

/* Ends every region above `frame`, as unbalanced. */
void cyclet_abandon_to(struct cyclet_call *call, const struct cyclet_frame *frame);

/* ---- record.c ---- */

/* Opens a node's record for writing, carrying out a reset that is waiting for it, and adds calls.
 * Interrupts are masked; cyclet_write_end closes it. */
struct cyclet_tally *cyclet_record_open(struct cyclet_node *node, const struct cyclet_pass *pass,
                                        uint32_t calls);

/* Adds a call's count to a cell of an open record. A call in which the counter stood still or was
 * away is not `whole`, and says nothing about the least or the greatest. */
void cyclet_record_count(struct cyclet_node *node, const struct cyclet_pass *pass, unsigned slot,
                         uint64_t count, bool whole);

/* Shows the region as having ended a call, and tells its watchers. `counts` is NULL for a recursive
 * one. Interrupts are on. */
void cyclet_announce(struct cyclet_node *node, const struct cyclet_pass *pass,
                     const uint64_t *counts);

/* ---- begin.c, pause.c ---- */

/* Adds to one of the session's counts of mishaps. */
void cyclet_count_mishap(uint64_t *count, uint32_t more);

/* Sets or clears CYCLET_FRAME_MUTED to suit the frame's counts. */
void cyclet_frame_mute(struct cyclet_frame *frame);

#endif
