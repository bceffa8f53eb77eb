/* A begin, in every case: a new region, recursion, a new pass, no memory, a pause. */
#include "gate.h"

void cyclet_count_mishap(uint64_t *count, uint32_t more)
{
    uintptr_t key = cyclet_hold();

    *count += more;
    cyclet_release(key);
}

struct cyclet_frame *cyclet_frame_find(struct cyclet_frame *top, const char *name)
{
    for (; top->outer; top = top->outer)
        if (cyclet_same(top->node->name, name))
            return top;
    return NULL;
}

/* A call went unrecorded, so the region's sum over the places that are recorded falls short. */
static void flag_namesakes(const struct cyclet_call *call, unsigned flag)
{
    struct cyclet_cursor cursor;

    cyclet_count_mishap(&cyclet_session.lost, 1);
    if (!(call->how & CYCLET_COPY) && CYCLET_GET(cyclet_session.last_lost) == call->name)
        return;
    CYCLET_PUT(cyclet_session.last_lost, call->name);
    if (flag & CYCLET_FLAG_TOO_DEEP)
        cyclet_name_too_deep(call->name);
    cyclet_cursor_open(&cursor);
    while (cyclet_cursor_next(&cursor))
        if (cyclet_same(CYCLET_GET(cursor.node->name), call->name))
            cyclet_node_flag(cursor.node, flag, 0);
    cyclet_cursor_close();
}

#if CYCLET_PORT_THREADS
void cyclet_region_lose(const char *name)
{
    flag_namesakes(&(struct cyclet_call){name, CYCLET_COPY, 0, NULL}, CYCLET_FLAG_NO_MEMORY);
}
#endif

/* The region's counts stay with the top frame, and its end will be passed over. `flag` is why, or
 * 0 in a pause. */
static void skip(struct cyclet_call *call, struct cyclet_frame *top, bool open, unsigned flag)
{
    if (flag)
        flag_namesakes(call, flag);
    cyclet_mask(call);
    top->rare.flags |= (uint16_t)flag;
    top->rare.skipped++;
    top->rare.skipped_own |= open;
    cyclet_frame_mute(top);
}

static unsigned why_muted(const struct cyclet_frame *top)
{
    return top->rare.paused ? 0
                            : top->rare.flags & (CYCLET_FLAG_NO_MEMORY | CYCLET_FLAG_TOO_DEEP |
                                                 CYCLET_FLAG_UNBALANCED);
}

static void push(struct cyclet_call *call, struct cyclet_node *node, bool folded,
                 const struct cyclet_pass *pass)
{
    struct cyclet_core *core = call->core;
    struct cyclet_frame *top = core->top;
    struct cyclet_frame *frame = top->inner;

    frame->node = node;
    frame->closer = call->how & CYCLET_SCOPED ? CYCLET_SCOPE_CLOSER : (uintptr_t)call->name;
    if (folded || (top->hinder & CYCLET_FRAME_FOLDING)) {
        /* From here in, the open regions are no longer just the node's ancestors. */
        frame->hinder = CYCLET_FRAME_FOLDING;
        frame->rare.folded = folded;
    }
    if (!folded)
        top->node->recent = node;
    if (call->how & CYCLET_INEXACT)
        frame->rare.flags = CYCLET_FLAG_APPROXIMATE;
    if (pass) {
        frame->rare.outer_pass = core->pass;
        cyclet_session.rotation->change(core, pass);
    }
    if (frame->hinder || frame->rare.flags || pass)
        cyclet_frame_soil(frame);
    cyclet_top_move(core, frame);
}

void cyclet_region_begin(struct cyclet_call *call)
{
    struct cyclet_frame *top = call->core->top;
    uint32_t *random = &call->core->random;
    uint32_t hinder = top->hinder;
    bool copy = call->how & CYCLET_COPY;
    struct cyclet_node *node = NULL;

    cyclet_unmask(call);
    if (!(hinder & (CYCLET_FRAME_FOLDING | CYCLET_FRAME_MUTED))) {
        node = top->node->recent;
        if (!node || CYCLET_GET(node->name) != call->name)
            node = cyclet_child_find(top->node, call->name);
    }
    struct cyclet_frame *open = node ? NULL : cyclet_frame_find(top, call->name);
    if (hinder & CYCLET_FRAME_MUTED) {
        skip(call, top, open, why_muted(top));
        return;
    }
    if (open) {
        node = open->node;
        cyclet_node_care(node, CYCLET_CARE_OPEN, 0);
    }
    if (open == top && cyclet_frame_scoped(top) == (call->how & CYCLET_SCOPED)) {
        cyclet_mask(call);
        cyclet_frame_soil(top);
        top->rare.repeats++;
        top->rare.flags |= call->how & CYCLET_INEXACT ? CYCLET_FLAG_APPROXIMATE : 0;
        return;
    }
    if (top->depth >= CYCLET_MAX_DEPTH) {
        skip(call, top, open, CYCLET_FLAG_TOO_DEEP);
        return;
    }
    if (!cyclet_frame_deepen(top) ||
        (!node && !(node = cyclet_child_get(top->node, call->name, copy)))) {
        skip(call, top, open, CYCLET_FLAG_NO_MEMORY);
        return;
    }

    bool draws = (hinder & CYCLET_FRAME_DRAWS) || (CYCLET_GET(node->care) & CYCLET_CARE_DRAWS);
    const struct cyclet_pass *pass =
        draws && !open ? cyclet_session.rotation->draw(node, random) : NULL;
    cyclet_mask(call);
    push(call, node, open, pass);
}
