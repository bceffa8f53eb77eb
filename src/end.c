/* An end, in every case: doubts, recursion, a change of pass, and ends that do not match. */
#include "gate.h"

#define NOT_WHOLE (CYCLET_FLAG_STOPPED | CYCLET_FLAG_PARTIAL)

/* A call that has left the stack, on its way into its region's record. */
struct ending {
    const struct cyclet_pass *pass;
    uint64_t away;
    uint32_t interruptions, repeats, paused, doubted, flags;
    uint32_t wide; /* not 0 if a count needs its high half kept */
    uint16_t orphans;
    bool folded;
    uint64_t counts[CYCLET_PORT_COUNTERS];
    uint64_t inner[CYCLET_PORT_COUNTERS];
    uint16_t doubts[CYCLET_PORT_COUNTERS];
};

/* Takes the counts out of a frame, and leaves its shares zeroed. */
static void collect(struct ending *ending, struct cyclet_frame *frame)
{
    for (unsigned i = 0; i < ending->pass->width; i++) {
        struct cyclet_share *share = &frame->shares[i];

        ending->counts[i] = ((int64_t)share->own < 0 ? 0 : share->own) + share->inner;
        ending->inner[i] = share->inner;
        ending->doubts[i] = (uint16_t)share->doubts;
        ending->doubted |= share->doubts;
        ending->wide |= CYCLET_HIGH_HALVES ? (uint32_t)(ending->counts[i] >> 32) : 0;
        share->own = share->inner = share->doubts = 0;
    }
}

/* Gives the outer frame the call's counts. Across a change of pass only the steady events mean the
 * same to both, and the outer call has missed the rest. */
static void pass_outward(const struct ending *ending, struct cyclet_frame *outer,
                         const struct cyclet_pass *pass)
{
    unsigned shared = pass == ending->pass ? pass->width : cyclet_session.plan.steady;

    for (unsigned i = 0; i < shared; i++)
        outer->shares[i].inner += ending->counts[i];
    if (!ending->doubted && shared == pass->width)
        return;
    for (unsigned i = 0; i < pass->width; i++)
        outer->shares[i].doubts |= i < shared ? ending->doubts[i] : CYCLET_FLAG_PARTIAL;
    cyclet_frame_soil(outer);
}

/* Takes the rest out of a soiled frame, and leaves it zeroed for the next call. */
static void clean(struct ending *ending, struct cyclet_frame *frame)
{
    ending->away = frame->rare.away;
    ending->interruptions = frame->rare.interruptions;
    ending->paused = frame->rare.paused;
    ending->orphans = frame->rare.orphans;
    ending->flags |= frame->rare.flags;

    /* Field by field is much quicker than a loop, and interrupts are masked. */
    volatile struct cyclet_frame *spent = frame;
    spent->hinder = 0;
    spent->rare.outer_pass = NULL;
    spent->rare.away = 0;
    spent->rare.interruptions = 0;
    spent->rare.repeats = 0;
    spent->rare.skipped = 0;
    spent->rare.paused = 0;
    spent->rare.orphans = 0;
    spent->rare.flags = 0;
    spent->rare.scoped = false;
    spent->rare.folded = false;
    spent->rare.skipped_own = false;
}

/* Gives the outer frame what outlives the call. */
static void hand_on(const struct ending *ending, struct cyclet_frame *outer)
{
    unsigned inexact = ending->flags & (CYCLET_FLAG_APPROXIMATE | CYCLET_NODE_UNTIMED);

    if (!(inexact | ending->interruptions | ending->paused | ending->orphans))
        return;
    outer->rare.flags |= (uint16_t)inexact;
    outer->rare.interruptions += ending->interruptions;
    outer->rare.away += ending->away;
    outer->rare.paused += ending->paused;
    outer->rare.orphans += ending->orphans;
    cyclet_frame_mute(outer);
}

/* Takes the top frame off the stack. Interrupts are masked. */
static void leave_stack(struct cyclet_core *core, struct ending *ending)
{
    struct cyclet_frame *frame = core->top;
    struct cyclet_frame *outer = frame->outer;
    const struct cyclet_pass *pass = frame->rare.outer_pass ? frame->rare.outer_pass : core->pass;

    ending->pass = core->pass;
    collect(ending, frame);
    if (!(outer->hinder & CYCLET_FRAME_IDLE))
        pass_outward(ending, outer, pass);
    if (pass != core->pass && outer->outer)
        cyclet_session.rotation->change(core, pass);
    cyclet_top_move(core, outer);
    if (cyclet_frame_soiled(frame))
        clean(ending, frame);
}

static void keep_doubts(struct cyclet_node *node, unsigned index, uint32_t doubts)
{
    if (node->extra)
        CYCLET_PUT(node->extra->doubts[index], (uint16_t)(node->extra->doubts[index] | doubts));
    else
        cyclet_node_flag(node, doubts, 0);
}

/* Adds the call to its region's figures. Interrupts are masked. */
static void record(struct cyclet_core *core, struct cyclet_node *node, const struct ending *ending)
{
    const struct cyclet_pass *pass = ending->pass;
    struct cyclet_tally *tally = cyclet_record_open(node, pass, 1 + ending->repeats);

    for (unsigned i = 0; i < pass->width; i++) {
        struct cyclet_cell *cell = &tally->cells[i];

        /* The total of a folded call will be in the outer call's, so only its self is left. */
        CYCLET_PUT_WIDE(cell->inner,
                        cell->inner + ending->inner[i] - (ending->folded ? ending->counts[i] : 0));
        if (!ending->folded)
            cyclet_record_count(node, pass, i, ending->counts[i], !(ending->doubts[i] & NOT_WHOLE));
        if (ending->doubts[i])
            keep_doubts(node, pass->first + i, ending->doubts[i]);
    }
    if (!ending->folded)
        CYCLET_PUT(tally->stamp, (uint32_t)core->stamp++);
    if (ending->interruptions && !ending->folded && node->extra) {
        struct cyclet_extra *extra = node->extra;

        CYCLET_PUT_WIDE(extra->interruptions, extra->interruptions + ending->interruptions);
        CYCLET_PUT_WIDE(extra->away, extra->away + ending->away);
    }
    cyclet_write_end(&node->sequence);
}

/* Ends the top frame's call, in steps that each mask interrupts briefly. It is entered, and
 * returns, with them on. */
static void pop(struct cyclet_call *call, struct cyclet_frame *frame, unsigned flags)
{
    struct cyclet_node *node = frame->node;
    struct ending ending;

    cyclet_clear(&ending, offsetof(struct ending, counts));
    ending.flags = flags;
    ending.repeats = frame->rare.repeats;
    ending.folded = frame->rare.folded;
    cyclet_mask(call);
    leave_stack(call->core, &ending);
    cyclet_breathe(call);
    hand_on(&ending, frame->outer);
    cyclet_unmask(call);

    if ((ending.doubted | ending.interruptions | ending.wide) && !cyclet_node_extend(node))
        ending.flags |= (ending.interruptions ? CYCLET_NODE_UNTIMED : 0) |
                        (ending.wide ? CYCLET_FLAG_NO_MEMORY : 0);
    if (ending.flags)
        cyclet_node_flag(node, ending.flags, 0);
    cyclet_mask(call);
    if (CYCLET_GET(node->care) & CYCLET_CARE_STALE) {
        (void)cyclet_record_open(node, ending.pass, 0);
        cyclet_write_end(&node->sequence);
        cyclet_breathe(call);
    }
    record(call->core, node, &ending);
    cyclet_unmask(call);
    cyclet_announce(node, ending.pass, ending.folded ? NULL : ending.counts);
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
    (void)cyclet_record_open(frame->node, call->core->pass, 1);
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
