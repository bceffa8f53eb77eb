/* The usual begin and end, in words, with interrupts masked. Each returns the region's node; or
 * NULL where the slow path in marks.h is needed, which then gets the same result.
 *
 * They are inlined with a constant `width`: the number of slots in a plan of one pass, or else
 * CYCLET_ANY_WIDTH. */
#ifndef CYCLET_QUICK_H
#define CYCLET_QUICK_H

#include "core.h"

#define CYCLET_ANY_WIDTH 0U
#define CYCLET_WIDEST_KNOWN 4U

/* A quick set's, or CYCLET_ANY_WIDTH for the empty set. */
#define CYCLET_REST(set) ((set) & ((set)-1))
#define CYCLET_WIDTH_OF(set) \
    (0U + !!(set) + !!CYCLET_REST(set) + !!CYCLET_REST(CYCLET_REST(set)) + \
     !!CYCLET_REST(CYCLET_REST(CYCLET_REST(set))))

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
                                                     struct cyclet_context *context, unsigned width)
{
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

/* The context's top call, as it ends. For a known width its counts are worked out once, and stay in
 * registers. */
struct cyclet_ending {
    struct cyclet_context *context;
    struct cyclet_frame *frame;
    struct cyclet_tally *tally;
    struct cyclet_word_counts {
        uint32_t total, self;
    } counts[CYCLET_WIDEST_KNOWN];
};

CYCLET_INLINE struct cyclet_word_counts cyclet_counts_so_far(const struct cyclet_ending *ending,
                                                             unsigned i)
{
    const struct cyclet_frame_slot *slot = &ending->frame->slots[i];
    uint32_t clock = ending->context->clocks[i];

    return (struct cyclet_word_counts){clock - slot->start, clock - slot->self_start};
}

CYCLET_INLINE bool cyclet_is_extreme(const struct cyclet_cell *cell, uint32_t total)
{
    return CYCLET_RARELY(total < cell->min) || CYCLET_RARELY(total > cell->max);
}

CYCLET_INLINE void cyclet_note_extreme(struct cyclet_cell *cell, uint32_t total)
{
    if (total < cell->min)
        CYCLET_STORE(cell->min, total);
    if (total > cell->max)
        CYCLET_STORE(cell->max, total);
}

/* Cycles may be fewer than were calibrated, and the slow path keeps a figure from going below 0. It
 * also sees to a call that may be the worst so far, if those are kept. A new least or greatest
 * count is noted at once, unless another core may be reading. */
CYCLET_INLINE bool cyclet_slot_is_usual(struct cyclet_ending *ending, unsigned width, unsigned i)
{
    struct cyclet_word_counts counts = cyclet_counts_so_far(ending, i);
    struct cyclet_cell *cell = &ending->tally->cells[i];

    if (width != CYCLET_ANY_WIDTH)
        ending->counts[i] = counts;
    if (CYCLET_RARELY((int32_t)counts.self < 0))
        return false;
    if (CYCLET_PARALLEL ? !CYCLET_RARELY(counts.total > cell->max)
                        : !cyclet_is_extreme(cell, counts.total))
        return true;
    if (counts.total > cell->max && CYCLET_LOAD(cyclet_tree.keeps_worst) &&
        !cyclet_time_is_by_wall_clock())
        return false;
    if (!CYCLET_PARALLEL)
        cyclet_note_extreme(cell, counts.total);
    return true;
}

/* Fills `ending`. False if the call's counts or its node need the slow path. */
CYCLET_INLINE bool cyclet_ending_is_usual(struct cyclet_ending *ending,
                                          const struct cyclet_core *core, unsigned width)
{
    bool usual = true;

    ending->context = core->context;
    ending->frame = core->context->top;
    if (CYCLET_RARELY(CYCLET_LOAD(ending->frame->node->flags) >= CYCLET_NODE_SLOW_END))
        return false;
    ending->tally =
        cyclet_tally_at(ending->frame->node, width == CYCLET_ANY_WIDTH ? core->pass->offset : 0);
    CYCLET_EACH_SLOT(i, core, width, usual = usual && cyclet_slot_is_usual(ending, width, i));
    return usual;
}

/* Adds one slot of the call to its cell, and returns its total. */
CYCLET_INLINE uint32_t cyclet_slot_end(const struct cyclet_ending *ending, uint32_t stamp,
                                       unsigned width, unsigned i)
{
    struct cyclet_word_counts counts =
        width == CYCLET_ANY_WIDTH ? cyclet_counts_so_far(ending, i) : ending->counts[i];
    struct cyclet_cell *cell = &ending->tally->cells[i];

    if (CYCLET_PARALLEL)
        cyclet_note_extreme(cell, counts.total);
    CYCLET_STORE(cell->last, counts.total);
    CYCLET_STORE(cell->stamp, stamp);
    cyclet_sum_add(&cell->total, counts.total);
    cyclet_sum_add(&cell->self, counts.self);
    return counts.total;
}

CYCLET_INLINE void cyclet_slot_add_inner(struct cyclet_frame_slot *outer, uint32_t total)
{
    outer->self_start += total;
}

CYCLET_INLINE struct cyclet_node *cyclet_quick_end(const void *name, struct cyclet_core *core,
                                                   unsigned width)
{
    struct cyclet_frame *frame = core->context->top;
    struct cyclet_node *node = frame->node;
    struct cyclet_ending ending;

    if (CYCLET_RARELY(frame->expected_end != name) || !cyclet_ending_is_usual(&ending, core, width))
        return NULL;

    struct cyclet_frame *outer = frame->outer;
    uint32_t stamp = ++core->stamp;
    CYCLET_ASSERT(outer && !ending.context->stops && !frame->repeats && !frame->skipped &&
                  !frame->flags);
    ending.context->top = outer;
    cyclet_write_begin(CYCLET_SEQUENCE(node));
    CYCLET_EACH_SLOT(
        i, core, width,
        cyclet_slot_add_inner(&outer->slots[i], cyclet_slot_end(&ending, stamp, width, i)));
    cyclet_sum_add(&ending.tally->calls, 1);
    cyclet_write_end(CYCLET_SEQUENCE(node));
    return node;
}

/* A whole begin and end for each width. They go on to the slow paths where they must. */
cyclet_operation cyclet_begin_any, cyclet_begin_1, cyclet_begin_2, cyclet_begin_3, cyclet_begin_4;
cyclet_operation cyclet_end_any, cyclet_end_1, cyclet_end_2, cyclet_end_3, cyclet_end_4;

#define CYCLET_OF_WIDTH(mark, width) \
    ((width) == 1   ? cyclet_##mark##_1 \
     : (width) == 2 ? cyclet_##mark##_2 \
     : (width) == 3 ? cyclet_##mark##_3 \
     : (width) == 4 ? cyclet_##mark##_4 \
                    : cyclet_##mark##_any)

#endif
