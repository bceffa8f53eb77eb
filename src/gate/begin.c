/* A begin in every case: a new region, recursion, a new pass, a pause, no memory. */
#include "../base/pool.h"
#include "marks.h"
#include "quick.h"
#include "rotation.h"

CYCLET_NO_FLOATS_BEGIN

#define REASONS_TO_SKIP (CYCLET_FLAG_NO_MEMORY | CYCLET_FLAG_TOO_DEEP | CYCLET_FLAG_UNBALANCED)

/* The region's counts stay with the top frame, and its end will be passed over. `reason` is 0 in a
 * pause. */
CYCLET_NOINLINE static void skip_region(const struct cyclet_call *call, uint32_t reason)
{
    struct cyclet_frame *top = call->top;

    if (reason)
        cyclet_lose_call(call->name, !call->keep, reason);
    if (cyclet_frame_find(top, call->name))
        reason |= CYCLET_FRAME_SKIPPED_OPEN;

    uintptr_t key = cyclet_irq_save();
    top->flags |= reason;
    top->skipped++;
    cyclet_irq_restore(key);
}

/* False if there is no memory. */
static bool deepen(struct cyclet_frame *top)
{
    struct cyclet_frame *frame = top->deeper ? NULL : cyclet_pool_keep(cyclet_frame_size());

    if (frame) {
        uintptr_t key = cyclet_irq_save();
        struct cyclet_frame *last = top;

        while (last->deeper) /* a handler that is not marked has got there first */
            last = last->deeper;
        frame->outer = last;
        frame->depth = last->depth + 1;
        last->deeper = frame;
        cyclet_irq_restore(key);
    }
    return top->deeper;
}

/* `flags` are the new frame's. */
CYCLET_NOINLINE static void push(struct cyclet_call *call, struct cyclet_node *node, uint32_t flags)
{
    const struct cyclet_pass *pass = cyclet_rotation && !(flags & CYCLET_FRAME_FOLDED)
                                         ? cyclet_rotation->draw(call, node)
                                         : NULL;
    struct cyclet_context *context = call->context;
    struct cyclet_frame *top = call->top;
    struct cyclet_frame *frame = top->deeper;
    uintptr_t key = cyclet_irq_save();

    for (unsigned i = 0; i < cyclet_plan.width; i++)
        cyclet_slot_begin(&frame->slots[i], cyclet_clock_now(context, i));
    frame->node = node;
    frame->flags = flags | call->flags | (top->flags & CYCLET_FRAME_IN_FOLD);
    frame->outer_stops = context->stops - 1;
    frame->expected_end = call->name;
    if (CYCLET_LOAD(node->flags) & CYCLET_FLAG_OPEN)
        cyclet_frame_end_slowly(frame);
    cyclet_frame_admit_quick_marks(top);
    context->stops = 1;
    context->top = call->top = frame;
    if (pass)
        cyclet_rotation->begin(call, pass);
#if CYCLET_PORT_THREADS
    if (CYCLET_LOAD(node->flags) & CYCLET_NODE_TIMED)
        frame->began_ns = cyclet_port_time();
#endif
    CYCLET_TELL_FEATURES(began, node);
    cyclet_irq_restore(key);
}

struct cyclet_node *cyclet_slow_begin(struct cyclet_call *call)
{
    struct cyclet_frame *top = call->top;
    uint32_t reason = call->context->pauses ? 0 : top->flags & REASONS_TO_SKIP;

    if (call->context->pauses || top->skipped) {
        skip_region(call, reason);
        return NULL;
    }

    struct cyclet_node *node =
        top->flags & CYCLET_FRAME_IN_FOLD ? NULL : cyclet_child_find(top->node, call->name);
    struct cyclet_frame *open = node ? NULL : cyclet_frame_find(top, call->name);
    if (open) {
        node = open->node;
        cyclet_node_flag(node, CYCLET_FLAG_OPEN, 0); /* until the outermost call's slow end */
        (void)cyclet_node_extend(node);              /* to count its inner calls in */

        uintptr_t key = cyclet_irq_save();
        cyclet_frame_end_slowly(open);
        if (open == top) {
            top->repeats++;
            top->flags |= call->flags;
        }
        cyclet_irq_restore(key);
        if (open == top)
            return node;
    }
    reason = CYCLET_FLAG_TOO_DEEP;
    if (top->depth < CYCLET_MAX_DEPTH) {
        if (deepen(top) && (node || (node = cyclet_child_get(top->node, call->name, call->keep)))) {
            push(call, node, open ? CYCLET_FRAME_FOLDED | CYCLET_FRAME_IN_FOLD : 0);
            return node;
        }
        reason = CYCLET_FLAG_NO_MEMORY;
    }
    skip_region(call, reason);
    return NULL;
}

CYCLET_NO_FLOATS_END
