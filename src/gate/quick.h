/* The usual begin and end, in words, with interrupts masked. Each returns the region's node; or
 * NULL, with nothing changed, where the slow path in marks.h is needed.
 *
 * They are inlined with a constant `width`: the number of slots in a plan of one pass, or else
 * CYCLET_ANY_WIDTH. */
#ifndef CYCLET_QUICK_H
#define CYCLET_QUICK_H

#include "core.h"

#define CYCLET_ANY_WIDTH 0U

/* Evaluates `step` for each slot `i`, in a straight line if the width is known. */
#define CYCLET_EACH_SLOT(i, core, known_width, step) \
    do { \
        if ((known_width) == CYCLET_ANY_WIDTH) { \
            for (unsigned i = 0; i < (core)->pass->width; i++) \
                (step); \
        } else { \
            CYCLET_UNROLL \
            for (unsigned i = 0; i < (known_width); i++) \
                (step); \
        } \
    } while (0)

CYCLET_INLINE void cyclet_slot_begin(struct cyclet_frame_slot *slot, uint32_t clock)
{
    slot->start = slot->self_start = clock;
}

CYCLET_INLINE struct cyclet_node *cyclet_quick_begin(const void *name, struct cyclet_core *core,
                                                     unsigned width)
{
    struct cyclet_context *context = core->context;
    struct cyclet_frame *frame = context->top->ready;
    const struct cyclet_node *parent = context->top->node;

    if (CYCLET_RARELY(!frame))
        return NULL;

    struct cyclet_node *node = cyclet_find_by_address(
        cyclet_bucket(&core->table, cyclet_hash_address(parent, name)), parent, name);
    if (CYCLET_RARELY(!node))
        return NULL;
    if (width == CYCLET_ANY_WIDTH && CYCLET_RARELY(CYCLET_LOAD(node->flags) & CYCLET_NODE_DRAWS))
        return NULL;
    CYCLET_EACH_SLOT(i, core, width, cyclet_slot_begin(&frame->slots[i], context->clocks[i]));
    frame->node = node;
    frame->expected_end = name;
    context->top = frame;
    return node;
}

/* Cycles may be fewer than were calibrated, and the slow path keeps a figure from going below 0. It
 * also sees to a call that may be the worst so far, but not under POSIX: elapsed time is the wall
 * clock's there, which a count says nothing about. */
CYCLET_INLINE bool cyclet_slot_ends_slowly(const struct cyclet_cell *cell,
                                           const struct cyclet_frame_slot *slot, uint32_t clock)
{
    return CYCLET_RARELY((int32_t)(clock - slot->self_start) < 0) ||
           (!CYCLET_PORT_THREADS && CYCLET_RARELY(clock - slot->start > cell->max));
}

CYCLET_INLINE void cyclet_slot_end(struct cyclet_cell *cell, const struct cyclet_frame_slot *slot,
                                   struct cyclet_frame_slot *outer, uint32_t clock, uint32_t stamp)
{
    uint32_t total = clock - slot->start;
    uint32_t self = clock - slot->self_start;

    outer->self_start += total;
    cyclet_sum_add(&cell->total, total);
    cyclet_sum_add(&cell->self, self);
    CYCLET_STORE(cell->last, total);
    CYCLET_STORE(cell->stamp, stamp);
    if (CYCLET_RARELY(total < cell->min))
        CYCLET_STORE(cell->min, total);
    if (CYCLET_PORT_THREADS && CYCLET_RARELY(total > cell->max))
        CYCLET_STORE(cell->max, total);
}

CYCLET_INLINE struct cyclet_node *cyclet_quick_end(const void *name, struct cyclet_core *core,
                                                   unsigned width)
{
    struct cyclet_context *context = core->context;
    struct cyclet_frame *frame = context->top;
    struct cyclet_node *node = frame->node;
    bool slowly = false;

    if (CYCLET_RARELY(frame->expected_end != name ||
                      CYCLET_LOAD(node->flags) >= CYCLET_NODE_SLOW_END))
        return NULL;

    struct cyclet_tally *tally =
        cyclet_tally_at(node, width == CYCLET_ANY_WIDTH ? core->pass->offset : 0);
    CYCLET_EACH_SLOT(i, core, width,
                     slowly = slowly || cyclet_slot_ends_slowly(&tally->cells[i], &frame->slots[i],
                                                                context->clocks[i]));
    if (CYCLET_RARELY(slowly))
        return NULL;

    struct cyclet_frame *outer = frame->outer;
    uint32_t stamp = ++core->stamp;
    CYCLET_ASSERT(outer && !context->stops && !frame->repeats && !frame->skipped && !frame->flags);
    cyclet_write_begin(CYCLET_SEQUENCE(node));
    CYCLET_EACH_SLOT(i, core, width,
                     cyclet_slot_end(&tally->cells[i], &frame->slots[i], &outer->slots[i],
                                     context->clocks[i], stamp));
    cyclet_sum_add(&tally->calls, 1);
    cyclet_write_end(CYCLET_SEQUENCE(node));
    context->top = outer;
    return node;
}

/* Either of the two, with what observes it. False if the slow path is needed. */
CYCLET_INLINE bool cyclet_quick_mark(const void *name, struct cyclet_core *core, unsigned width,
                                     bool begins)
{
    const struct cyclet_node *node =
        begins ? cyclet_quick_begin(name, core, width) : cyclet_quick_end(name, core, width);

    if (CYCLET_RARELY(!node))
        return false;

    cyclet_operation *observer = begins ? CYCLET_LOAD(CYCLET_OBSERVERS(core).after_begin)
                                        : CYCLET_LOAD(CYCLET_OBSERVERS(core).after_end);
    if (CYCLET_RARELY(observer))
        observer(node, core);
    return true;
}

#endif
