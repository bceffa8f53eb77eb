/* An end, in every case: doubts, recursion, a change of pass, and ends that do not match. */
#include "gate.h"

#define NOT_WHOLE (CYCLET_FLAG_STOPPED | CYCLET_FLAG_PARTIAL)

struct cyclet_tally *cyclet_record_open(struct cyclet_node *node, const struct cyclet_pass *pass,
                                        uint32_t calls, unsigned clear)
{
    struct cyclet_tally *tally = cyclet_tally_at(node, pass->offset);
    unsigned care = CYCLET_GET(node->care);

    cyclet_write_begin(&node->sequence);
    if (CYCLET_RARELY(care & (clear | CYCLET_CARE_STALE))) {
        cyclet_node_care(node, 0, clear | (care & CYCLET_CARE_STALE));
        if (care & CYCLET_CARE_STALE)
            cyclet_node_clear(node);
    }
    cyclet_add(&tally->calls, calls);
    return tally;
}

static void keep_doubts(struct cyclet_node *node, unsigned index, uint32_t doubts)
{
    if (node->extra)
        CYCLET_PUT(node->extra->doubts[index], (uint16_t)(node->extra->doubts[index] | doubts));
    else
        cyclet_node_flag(node, doubts, 0);
}

/* Adds the call to its region's figures, and leaves its counts in `counts`. */
static void record(struct cyclet_core *core, struct cyclet_frame *frame, uint64_t *counts)
{
    const struct cyclet_pass *pass = core->pass;
    struct cyclet_node *node = frame->node;
    bool folded = frame->rare.folded;
    struct cyclet_tally *tally =
        cyclet_record_open(node, pass, 1 + frame->rare.repeats, folded ? 0 : CYCLET_CARE_OPEN);

    for (unsigned i = 0; i < pass->width; i++) {
        struct cyclet_share *share = &frame->shares[i];
        struct cyclet_cell *cell = &tally->cells[i];

        counts[i] = cyclet_share_settle(share, cell, !folded && !(share->doubts & NOT_WHOLE));
        if (folded) { /* the outer call's total will hold it, so only its self is left */
            CYCLET_PUT_WIDE(cell->total, cell->total - counts[i]);
            CYCLET_PUT_WIDE(cell->inner, cell->inner - counts[i]);
        }
        if (share->doubts)
            keep_doubts(node, pass->first + i, share->doubts);
    }
    if (!folded)
        CYCLET_PUT(tally->stamp, ++core->stamp);
    if (frame->rare.interruptions && !folded && node->extra) {
        struct cyclet_extra *extra = node->extra;

        CYCLET_PUT_WIDE(extra->interruptions, extra->interruptions + frame->rare.interruptions);
        CYCLET_PUT_WIDE(extra->away, extra->away + frame->rare.away);
    }
    cyclet_write_end(&node->sequence);
}

/* Gives the outer frame the call's counts. Across a change of pass only the steady events mean the
 * same to both, and the outer call has missed the rest. */
static void pass_outward(struct cyclet_core *core, struct cyclet_frame *frame,
                         const uint64_t *counts)
{
    struct cyclet_frame *outer = frame->outer;
    const struct cyclet_pass *pass = frame->rare.outer_pass ? frame->rare.outer_pass : core->pass;
    unsigned shared = pass == core->pass ? pass->width : cyclet_session.plan.steady;

    for (unsigned i = 0; i < pass->width && !(outer->hinder & CYCLET_FRAME_IDLE); i++) {
        uint32_t doubts = i < shared ? frame->shares[i].doubts : CYCLET_FLAG_PARTIAL;

        if (i < shared)
            outer->shares[i].inner += counts[i];
        if (doubts) {
            outer->shares[i].doubts |= doubts;
            cyclet_frame_soil(outer);
        }
    }
    if (outer->outer && pass != core->pass)
        cyclet_pass_switch(core, pass);
}

/* Hands on what outlives a soiled frame, and leaves it zeroed for the next call. */
static void clean(struct cyclet_frame *frame, unsigned width)
{
    struct cyclet_frame *outer = frame->outer;
    unsigned inexact = frame->rare.flags & (CYCLET_FLAG_APPROXIMATE | CYCLET_NODE_UNTIMED);

    if (inexact || frame->rare.interruptions || frame->rare.paused || frame->rare.orphans) {
        outer->rare.flags |= (uint16_t)inexact;
        outer->rare.interruptions += frame->rare.interruptions;
        outer->rare.away += frame->rare.away;
        outer->rare.paused += frame->rare.paused;
        outer->rare.orphans += frame->rare.orphans;
        cyclet_frame_mute(outer);
    }
    for (unsigned i = 0; i < width; i++)
        frame->shares[i].doubts = 0;
    frame->hinder = 0;
    cyclet_clear(&frame->rare, sizeof frame->rare);
}

static bool needs_extra(const struct cyclet_frame *frame, unsigned width)
{
    uint32_t any = frame->rare.interruptions;

    for (unsigned i = 0; i < width; i++)
        any |= frame->shares[i].doubts;
    return any;
}

void cyclet_announce(struct cyclet_node *node, const struct cyclet_pass *pass,
                     const uint64_t *counts)
{
    for (struct cyclet_node *up = node; up->parent; up = up->parent)
        cyclet_node_care(up, 0, CYCLET_CARE_HIDDEN);
    if (CYCLET_GET(node->care) & CYCLET_CARE_WATCHED)
        cyclet_session.region_ended(CYCLET_GET(node->name), pass, counts);
}

/* Ends the top frame's call. It is entered, and returns, with interrupts on. */
static void pop(struct cyclet_call *call, struct cyclet_frame *frame, unsigned flags)
{
    uint64_t counts[CYCLET_PORT_COUNTERS];
    struct cyclet_node *node = frame->node;
    bool folded = frame->rare.folded;

    if (needs_extra(frame, cyclet_session.plan.width) && !cyclet_node_extend(node) &&
        frame->rare.interruptions)
        cyclet_node_flag(node, CYCLET_NODE_UNTIMED, 0);
    if (flags || frame->rare.flags)
        cyclet_node_flag(node, flags | frame->rare.flags, 0);

    cyclet_mask(call);
    const struct cyclet_pass *pass = call->core->pass;
    record(call->core, frame, counts);
    pass_outward(call->core, frame, counts);
    cyclet_top_move(call->core, frame->outer);
    frame->exit = 0;
    frame->rare.flags |= (uint16_t)flags;
    if (flags || cyclet_frame_soiled(frame))
        clean(frame, pass->width);
    cyclet_unmask(call);
    cyclet_announce(node, pass, folded ? NULL : counts);
}

/* A scope that something else ends will still come to its own end. */
static void orphan(struct cyclet_call *call, struct cyclet_frame *frame, uint32_t calls)
{
    if (!cyclet_frame_scoped(frame))
        return;
    cyclet_mask(call);
    cyclet_frame_soil(frame);
    frame->rare.orphans += (uint16_t)calls;
    cyclet_unmask(call);
}

static void abandon(struct cyclet_call *call, struct cyclet_frame *top,
                    const struct cyclet_frame *until)
{
    for (; top != until; top = top->outer) {
        cyclet_count_mishap(&cyclet_session.unbalanced, 1 + top->rare.repeats);
        orphan(call, top, 1 + top->rare.repeats);
        pop(call, top, CYCLET_FLAG_UNBALANCED);
    }
}

void cyclet_abandon_to(struct cyclet_call *call, const struct cyclet_frame *frame)
{
    struct cyclet_frame *top = call->core->top;

    cyclet_unmask(call);
    abandon(call, top, frame);
    cyclet_mask(call);
}

/* An end with no begin shows in the report, under the name that it gave. */
static void stray(const struct cyclet_call *call, const struct cyclet_frame *top)
{
    cyclet_count_mishap(&cyclet_session.unbalanced, 1);
    if ((call->how & CYCLET_SCOPED) || top->depth >= CYCLET_MAX_DEPTH)
        return;

    struct cyclet_node *node = cyclet_child_get(top->node, call->name, call->how & CYCLET_COPY);
    if (node) {
        cyclet_node_flag(node, CYCLET_FLAG_UNBALANCED, 0);
        cyclet_node_care(node, 0, CYCLET_CARE_OPEN);
    }
}

/* The frame that this end is for. A scope's end has no name, and takes the innermost scope. */
static struct cyclet_frame *match(const struct cyclet_call *call, struct cyclet_frame *top)
{
    if (!(call->how & CYCLET_SCOPED))
        return cyclet_frame_find(top, call->name);
    while (top->outer && !cyclet_frame_scoped(top) && !top->rare.orphans)
        top = top->outer;
    return top->outer || top->rare.orphans ? top : NULL;
}

static void end_repeat(struct cyclet_call *call, struct cyclet_frame *frame, unsigned flags)
{
    cyclet_mask(call);
    frame->rare.repeats--;
    frame->rare.flags |= (uint16_t)flags;
    (void)cyclet_record_open(frame->node, call->core->pass, 1, 0);
    cyclet_write_end(&frame->node->sequence);
    cyclet_unmask(call);
    cyclet_announce(frame->node, NULL, NULL);
}

void cyclet_region_end(struct cyclet_call *call)
{
    struct cyclet_frame *top = call->core->top;
    bool scoped = call->how & CYCLET_SCOPED;
    unsigned flags = call->how & CYCLET_INEXACT ? CYCLET_FLAG_APPROXIMATE : 0;

    cyclet_unmask(call);
    struct cyclet_frame *frame = match(call, top);
    if (top->rare.skipped && (scoped || !frame || top->rare.skipped_own)) {
        cyclet_mask(call);
        if (!--top->rare.skipped)
            top->rare.skipped_own = false;
        cyclet_frame_mute(top);
        return;
    }
    if (frame && scoped && frame->rare.orphans) {
        cyclet_mask(call);
        frame->rare.orphans--;
        return;
    }
    if (!frame) {
        stray(call, top);
    } else {
        abandon(call, top, frame);
        if (!scoped)
            orphan(call, frame, 1);
        if (frame->rare.repeats)
            end_repeat(call, frame, flags);
        else
            pop(call, frame, flags);
    }
    cyclet_mask(call);
}
