#include "context.h"

#include "../base/pool.h"
#include "rotation.h"

CYCLET_NO_FLOATS_BEGIN

struct cyclet_context *cyclet_context_make(struct cyclet_node *root)
{
    size_t size =
        cyclet_round_up(sizeof(struct cyclet_context) + cyclet_plan.width * sizeof(uint32_t));
    struct cyclet_context *context = cyclet_pool_keep(size + cyclet_frame_size());

    if (context) {
        struct cyclet_frame *base = (struct cyclet_frame *)(void *)((char *)context + size);

        context->top = context->base = base;
        context->pass = cyclet_plan.passes;
        base->node = root;
        cyclet_frame_expect_no_end(base);
        for (unsigned i = 0; i < cyclet_plan.width; i++)
            base->slots[i].start = base->slots[i].self_start = context->clocks[i] =
                CYCLET_CLOCK_ZERO;

        uintptr_t key = cyclet_spin_lock();
        context->made_before = cyclet_tree.last_context;
        CYCLET_STORE(cyclet_tree.last_context, context);
        cyclet_spin_unlock(key);
    }
    return context;
}

struct cyclet_frame *cyclet_frame_find(struct cyclet_frame *top, const char *name)
{
    for (; top->outer; top = top->outer)
        if (cyclet_string_equal(top->node->name, name))
            return top;
    return NULL;
}

void cyclet_frames_flag(struct cyclet_frame *top, uint32_t flags)
{
    for (; top; top = top->outer) {
        top->flags |= flags;
        cyclet_frame_end_slowly(top);
    }
}

/* A flag in the frame outlasts a reset, but the frames of another core are not ours to write. */
void cyclet_context_flag_calls(const struct cyclet_context *context, uint32_t flags)
{
    uintptr_t key = cyclet_irq_save();

#if CYCLET_PARALLEL
    for (const struct cyclet_frame *frame = context->top; frame->outer; frame = frame->outer)
        if (frame->node)
            cyclet_node_flag(frame->node, flags, 0);
#else
    cyclet_frames_flag(context->top, flags);
#endif
    cyclet_irq_restore(key);
}

/* Member by member, since a loop would take four times as long. Volatile keeps that from becoming a
 * call of memset. */
CYCLET_NOINLINE void cyclet_frame_clear(struct cyclet_frame *frame)
{
    volatile struct cyclet_frame *unused = frame;

    cyclet_frame_expect_no_end(frame);
    unused->flags = 0;
    unused->repeats = 0;
    unused->skipped = 0;
    unused->outer_stops = 0;
    unused->interruptions = 0;
    unused->away_flags = 0;
    unused->inner_begin = 0;
    unused->other_end = 0;
    unused->outer_pass = NULL;
    unused->away = 0;
#if CYCLET_PORT_THREADS
    unused->began_ns = 0;
#endif
    for (volatile struct cyclet_frame_slot *slot = frame->slots + cyclet_plan.width;
         slot-- != frame->slots;) {
        slot->carried = 0;
        slot->inner = 0;
        slot->flags = 0;
    }
}

CYCLET_NOINLINE void cyclet_frame_carry(struct cyclet_frame *frame, struct cyclet_frame_slot *slot,
                                        uint64_t count)
{
    slot->carried += count;
    slot->inner += slot->self_start - slot->start;
    slot->self_start = slot->start;
    if (slot->flags || (int64_t)slot->carried > INT32_MAX)
        frame->flags |= CYCLET_FRAME_NEEDS_EXTRA;
    cyclet_frame_end_slowly(frame);
}

CYCLET_NOINLINE void cyclet_clock_carry(struct cyclet_context *context, unsigned slot,
                                        uint64_t count, uint32_t flags)
{
    struct cyclet_frame *frame = context->top;
    uint32_t lost = cyclet_clock_now(context, slot) - CYCLET_CLOCK_ZERO;

    count += (uint64_t)(int32_t)lost;
    context->clocks[slot] -= lost;
    if (cyclet_this_core()->time == &cyclet_this_core()->totals[slot])
        context->time_carried += count;
    for (;; frame = context->base) {
        frame->slots[slot].flags |= flags;
        cyclet_frame_carry(frame, &frame->slots[slot], count);
        if (!frame->outer)
            return;
    }
}

/* In a fold, the open regions are no longer just the node's ancestors, so a child that a quick
 * begin found might be open already. With rotation, each outermost call takes a pass. */
CYCLET_NOINLINE void cyclet_frame_admit_quick_marks(struct cyclet_frame *frame)
{
    bool plain = !frame->skipped && !(frame->flags & CYCLET_FRAME_IN_FOLD) &&
                 (frame->outer || !cyclet_rotation);

    frame->ready = plain ? frame->deeper : NULL;
    if (frame->flags | frame->repeats | frame->skipped | frame->outer_stops)
        cyclet_frame_end_slowly(frame);
}

void cyclet_context_drop_regions(struct cyclet_context *context)
{
    struct cyclet_frame *frame = context->top;

    for (; frame->outer; frame = frame->outer) {
        cyclet_error_count_add(&cyclet_tree.unbalanced, 1 + frame->repeats);
        cyclet_node_unbalanced(frame->node, CYCLET_FLAG_OPEN);
        cyclet_frame_clear(frame);
    }
    frame->skipped = 0;
    context->top = frame;
    context->pauses = 0;
    if (context->stops) {
        context->stops = 1;
        cyclet_clocks_start(context);
    }
    cyclet_frame_admit_quick_marks(frame);
}

CYCLET_NO_FLOATS_END
