/* An end in every case: flags, long calls, recursion, a change of pass, and ends that do not match.
 * It works in steps that each mask interrupts briefly. */
#include "ended.h"
#include "rotation.h"

CYCLET_NO_FLOATS_BEGIN

const struct cyclet_telling *cyclet_telling;

/* Counts calls that ran inside another of the same region. The node is locked. */
CYCLET_NOINLINE static void count_inner(struct cyclet_node *node, const struct cyclet_pass *pass,
                                        uint32_t calls)
{
    struct cyclet_extra_cell *extra = cyclet_extra_cell(node, pass, 0);

    if (extra)
        cyclet_sum_add(&extra->inner_calls, calls);
    else
        cyclet_node_flag(node, CYCLET_FLAG_NO_MEMORY, 0);
}

CYCLET_NOINLINE uint64_t cyclet_total_of_top(const struct cyclet_call *call, unsigned slot)
{
    CYCLET_ASSERT(call->context->stops);

    int64_t total =
        cyclet_frame_total(&call->top->slots[slot], cyclet_stopped_clock(call->context, slot));

    return total < 0 ? 0 : (uint64_t)total;
}

/* Adds one slot of the top frame's call to its node, which is locked. Returns flags for the node.
 */
static uint32_t record_slot(const struct cyclet_call *call, struct cyclet_cell *cell,
                            struct cyclet_extra_cell *extra, unsigned i)
{
    const struct cyclet_frame *frame = call->top;
    const struct cyclet_frame_slot *slot = &frame->slots[i];
    uint64_t total = cyclet_total_of_top(call, i);
    uint64_t inner = slot->inner + (slot->self_start - slot->start);

    if (total > inner)
        CYCLET_STORE64(cell->self, cell->self + (total - inner));
    /* A folded call's total and flags will be in those of the call further out. */
    if (frame->flags & CYCLET_FRAME_FOLDED)
        return 0;
    CYCLET_STORE(cell->stamp, ++cyclet_this_core()->stamp);
    return cyclet_cell_add(cell, extra, total, slot->flags);
}

/* Adds the top frame's call to its node. Returns its time away, which may still grow. */
CYCLET_NOINLINE static uint64_t record_call(const struct cyclet_call *call)
{
    struct cyclet_frame *frame = call->top;
    const struct cyclet_pass *pass = call->context->pass;
    struct cyclet_node *node = frame->node;
    struct cyclet_tally *tally = cyclet_tally_at(node, pass->offset);
    uint32_t flags = frame->flags & CYCLET_NODE_OF_FIGURES;
    bool folded = frame->flags & CYCLET_FRAME_FOLDED;
    uintptr_t key = cyclet_node_lock(node);

    cyclet_sum_add(&tally->calls, 1 + frame->repeats);
    if (frame->repeats + folded)
        count_inner(node, pass, frame->repeats + folded);
    if (frame->interruptions && !node->extra) {
        flags |= CYCLET_NODE_UNTIMED;
    } else if (frame->interruptions && !folded) {
        cyclet_extra_add_interruptions(node->extra, frame);
        CYCLET_STORE(node->extra->away_flags, node->extra->away_flags | frame->away_flags);
    }
    for (unsigned i = 0; i < pass->width; i++)
        flags |= record_slot(call, &tally->cells[i], cyclet_extra_cell(node, pass, i), i);
    if (flags)
        cyclet_node_flag(node, flags, 0);
    frame->flags |= CYCLET_FRAME_COUNTED;

    uint64_t away = frame->away;
    cyclet_node_unlock(node, key);
    return away;
}

CYCLET_NOINLINE void cyclet_pop(struct cyclet_call *call)
{
    struct cyclet_frame *frame = call->top;
    struct cyclet_frame *outer = frame->outer;
    uintptr_t key = cyclet_irq_save();
    uint32_t lasting = frame->flags & (CYCLET_FLAG_APPROXIMATE | CYCLET_NODE_UNTIMED);

    if (!(frame->flags & CYCLET_FRAME_FOLDED))
        cyclet_node_flag(frame->node, 0, CYCLET_FLAG_OPEN | CYCLET_NODE_ENDING);
    if (frame->outer_pass)
        cyclet_rotation->end(call);
    if (frame->interruptions) {
        cyclet_frame_hand_on_interruptions(frame);
        outer->away_flags |= frame->away_flags;
    }
    outer->flags |= lasting; /* it is made to end slowly as the clocks start */
    for (unsigned i = 0; outer->outer && i < cyclet_plan.width; i++) {
        const struct cyclet_frame_slot *slot = &frame->slots[i];
        struct cyclet_frame_slot *to = &outer->slots[i];
        uint64_t total = cyclet_total_of_top(call, i);

        if (!slot->carried && !slot->flags) {
            to->self_start += (uint32_t)total; /* as after a quick end */
            continue;
        }
        to->inner += total;
        to->flags |= slot->flags;
        cyclet_frame_carry(outer, to, slot->carried);
    }
    call->context->stops += frame->outer_stops;
    call->context->top = call->top = outer;
    cyclet_frame_clear(frame);
    cyclet_irq_restore(key);
}

CYCLET_NOINLINE static void close_top(struct cyclet_call *call, uint32_t flags)
{
    struct cyclet_frame *frame = call->top;
    uintptr_t key = cyclet_irq_save();

    frame->flags |= flags;
    cyclet_irq_restore(key);
    if ((frame->flags & CYCLET_FRAME_NEEDS_EXTRA) | frame->interruptions |
        CYCLET_LOAD(cyclet_tree.keeps_worst))
        (void)cyclet_node_extend(frame->node);
    if (CYCLET_LOAD(cyclet_tree.keeps_worst))
        cyclet_node_flag(frame->node, CYCLET_NODE_ENDING, 0);

    uint64_t away = record_call(call);
    const struct cyclet_telling *telling = CYCLET_LOAD(cyclet_telling);
    if (telling)
        telling->tell_and_pop(call, away);
    else
        cyclet_pop(call);
}

void cyclet_abandon_to(struct cyclet_call *call, const struct cyclet_frame *frame)
{
    while (call->top != frame && call->top->outer) {
        cyclet_error_count_add(&cyclet_tree.unbalanced, 1 + call->top->repeats);
        close_top(call, CYCLET_FLAG_UNBALANCED);
    }
}

void cyclet_stray_end(const struct cyclet_call *call)
{
    struct cyclet_node *parent = call->top->node;
    struct cyclet_node *node = call->top->depth < CYCLET_MAX_DEPTH
                                   ? cyclet_child_get(parent, call->name, call->keep)
                                   : NULL;

    cyclet_error_count_add(&cyclet_tree.unbalanced, 1);
    if (node)
        cyclet_node_unbalanced(node, CYCLET_FLAG_OPEN);
    else if (call->top->outer) /* there is no room for a place of its own */
        cyclet_node_unbalanced(parent, 0);
    else
        cyclet_lose_call(call->name, false, CYCLET_FLAG_UNBALANCED);
}

/* An inner call of direct recursion has no frame. Its counts stay in the outer call's self. */
CYCLET_NOINLINE static void end_repeat(const struct cyclet_call *call)
{
    struct cyclet_node *node = call->top->node;
    uintptr_t key = cyclet_node_lock(node);

    count_inner(node, call->context->pass, 1);
    call->top->repeats--;
    call->top->flags |= call->flags;
    cyclet_sum_add(&cyclet_tally_at(node, call->context->pass->offset)->calls, 1);
    cyclet_node_unlock(node, key);
    if (CYCLET_LOAD(node->flags) & CYCLET_NODE_WATCHED)
        CYCLET_LOAD(cyclet_telling)->tell_of_repeat(node);
}

void cyclet_slow_end(struct cyclet_call *call)
{
    struct cyclet_frame *top = call->top;
    struct cyclet_frame *frame = cyclet_frame_find(top, call->name);

    if (top->skipped && (!frame || (top->flags & CYCLET_FRAME_SKIPPED_OPEN))) {
        uintptr_t key = cyclet_irq_save();

        if (!--top->skipped)
            top->flags &= ~CYCLET_FRAME_SKIPPED_OPEN;
        cyclet_irq_restore(key);
    } else if (!frame) {
        cyclet_stray_end(call);
    } else {
        cyclet_abandon_to(call, frame);
        if (frame->repeats)
            end_repeat(call);
        else if (call->top == frame)
            close_top(call, call->flags);
    }
}

CYCLET_NO_FLOATS_END
