/* An end in every case: flags, long calls, recursion, a change of pass, and ends that do not match.
 * It works in steps that each mask interrupts briefly. */
#include "marks.h"
#include "rotation.h"

CYCLET_NO_FLOATS_BEGIN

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

/* The count of the call's top frame. */
CYCLET_NOINLINE static uint64_t total_of(const struct cyclet_call *call, unsigned slot)
{
    int64_t total =
        cyclet_frame_total(&call->top->slots[slot], cyclet_clock_now(call->context, slot));

    return total < 0 ? 0 : (uint64_t)total;
}

uint64_t cyclet_count_of_call(const struct cyclet_ended_call *ended, unsigned slot)
{
    return ended->counts ? ended->counts[slot] : total_of(ended->call, slot);
}

/* Adds the top frame's call to its node, and describes it in `ended`. */
CYCLET_NOINLINE static void record_call(const struct cyclet_call *call,
                                        struct cyclet_ended_call *ended)
{
    struct cyclet_frame *frame = call->top;
    const struct cyclet_pass *pass = call->context->pass;
    struct cyclet_node *node = frame->node;
    uint32_t flags = frame->flags & CYCLET_NODE_OF_FIGURES;
    bool folded = frame->flags & CYCLET_FRAME_FOLDED;

    cyclet_clear(ended, sizeof *ended);
    ended->node = node;
    ended->pass = pass;
    ended->call = call;
    ended->recursive = folded;
    if (((frame->flags & CYCLET_FRAME_NEEDS_EXTRA) | frame->interruptions |
         CYCLET_LOAD(cyclet_tree.keeps_worst)) &&
        !cyclet_node_extend(node) && frame->interruptions)
        flags |= CYCLET_NODE_UNTIMED;

    uintptr_t key = cyclet_node_lock(node);
    struct cyclet_tally *tally = cyclet_tally_at(node, pass->offset);
    struct cyclet_extra *extra = node->extra;

    cyclet_sum_add(&tally->calls, 1 + frame->repeats);
    if (frame->repeats + folded)
        count_inner(node, pass, frame->repeats + folded);
    if (extra && !folded && frame->interruptions) {
        const struct cyclet_running_total *time = cyclet_this_core()->time;

        ended->flags = frame->flagged != time->flagged ? time->flags : 0;
        CYCLET_STORE(extra->away_flags, extra->away_flags | ended->flags);
        cyclet_sum_add(&extra->interruptions, frame->interruptions);
        CYCLET_STORE64(extra->away, extra->away + frame->away);
    }
    for (unsigned i = 0; i < pass->width; i++) {
        const struct cyclet_frame_slot *slot = &frame->slots[i];
        struct cyclet_cell *cell = &tally->cells[i];
        uint64_t total = total_of(call, i);
        uint64_t inner = slot->inner + (slot->self_start - slot->start);

        ended->flags |= slot->flags;
        if (total > inner)
            CYCLET_STORE64(cell->self, cell->self + (total - inner));
        /* A folded call's total and flags will be in those of the call further out. */
        if (!folded) {
            CYCLET_STORE(cell->stamp, ++cyclet_this_core()->stamp);
            flags |= cyclet_cell_add(cell, cyclet_extra_cell(node, pass, i), total, slot->flags);
        }
    }
    cyclet_node_flag(node, flags, 0);
    frame->flags |= CYCLET_FRAME_MEASURED;
    ended->flags |= flags & CYCLET_NODE_OF_FIGURES;
    ended->away = frame->away;
#if CYCLET_PORT_THREADS
    ended->wall_ns = frame->began_ns ? cyclet_port_time() - frame->began_ns : 0;
#endif
    CYCLET_TELL_FEATURES(measured, ended);
    cyclet_node_unlock(node, key);
}

/* Takes the top frame off the stack, and gives the outer one what outlives the call. The base has
 * been given that already. */
CYCLET_NOINLINE static void pop(struct cyclet_call *call)
{
    struct cyclet_frame *frame = call->top;
    struct cyclet_frame *outer = frame->outer;
    uintptr_t key = cyclet_irq_save();

    if (!(frame->flags & CYCLET_FRAME_FOLDED))
        cyclet_node_flag(frame->node, 0, CYCLET_FLAG_OPEN);
    if (frame->outer_pass)
        cyclet_rotation->end(call);
    cyclet_frame_hand_on_interruptions(frame);
    if (frame->flags & (CYCLET_FLAG_APPROXIMATE | CYCLET_NODE_UNTIMED)) {
        outer->flags |= frame->flags & (CYCLET_FLAG_APPROXIMATE | CYCLET_NODE_UNTIMED);
        cyclet_frame_end_slowly(outer);
    }
    for (unsigned i = 0; outer->outer && i < cyclet_plan.width; i++) {
        const struct cyclet_frame_slot *slot = &frame->slots[i];
        uint64_t total = total_of(call, i);

        if (!slot->carried && !slot->flags) {
            outer->slots[i].self_start += (uint32_t)total; /* as after a quick end */
            continue;
        }
        outer->slots[i].inner += total;
        outer->slots[i].flags |= slot->flags;
        cyclet_frame_carry(outer, &outer->slots[i], slot->carried);
    }
    call->context->stops += frame->outer_stops;
    call->context->top = call->top = outer;
    cyclet_frame_clear(frame);
    cyclet_irq_restore(key);
}

void cyclet_announce(const struct cyclet_ended_call *ended)
{
    CYCLET_TELL_FEATURES(ended, ended);
}

/* Only a watched call needs room for its counts on the stack. */
CYCLET_NOINLINE static void pop_watched(struct cyclet_call *call, struct cyclet_ended_call *ended)
{
    uint64_t counts[CYCLET_MAX_SLOTS];

    for (unsigned i = 0; i < ended->pass->width; i++)
        counts[i] = total_of(call, i);
    pop(call);
    ended->counts = counts;
    cyclet_announce(ended);
    ended->counts = NULL;
}

CYCLET_NOINLINE static void close_top(struct cyclet_call *call, uint32_t flags)
{
    struct cyclet_frame *frame = call->top;
    struct cyclet_ended_call ended;
    uintptr_t key = cyclet_irq_save();

    frame->flags |= flags;
    cyclet_irq_restore(key);
    record_call(call, &ended);
    if (CYCLET_LOAD(frame->node->flags) & CYCLET_NODE_WATCHED)
        pop_watched(call, &ended);
    else
        pop(call);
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
    if (CYCLET_LOAD(node->flags) & CYCLET_NODE_WATCHED) {
        struct cyclet_ended_call ended;

        cyclet_clear(&ended, sizeof ended);
        ended.node = node;
        ended.recursive = true;
        cyclet_announce(&ended);
    }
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
