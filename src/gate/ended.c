#include "ended.h"

CYCLET_NO_FLOATS_BEGIN

/* The frame's count grows if a handler that is not marked measures a region meanwhile. So a whole
 * call's is taken from its node. */
uint64_t cyclet_count_of_call(const struct cyclet_ended_call *ended, unsigned slot)
{
    if (ended->counts)
        return ended->counts[slot];

    const struct cyclet_extra_cell *extra = cyclet_extra_cell(ended->node, ended->pass, slot);
    if (!extra || ended->recursive || (ended->flags & (CYCLET_FLAG_STOPPED | CYCLET_FLAG_PARTIAL)))
        return cyclet_total_of_top(ended->call, slot);
    return (uint64_t)extra->last << 32 |
           cyclet_tally_at(ended->node, ended->pass->offset)->cells[slot].last;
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
        counts[i] = cyclet_count_of_call(ended, i);
    cyclet_pop(call);
    ended->counts = counts;
    cyclet_announce(ended);
    ended->counts = NULL;
}

/* Returns whether it has popped the frame, as it must before it tells of a watched call. */
CYCLET_INLINE bool tell(struct cyclet_call *call, uint64_t away)
{
    struct cyclet_frame *frame = call->top;
    struct cyclet_ended_call ended;

    ended.node = frame->node;
    ended.pass = call->context->pass;
    ended.call = call;
    ended.counts = NULL;
    ended.away = away;
    ended.recursive = frame->flags & CYCLET_FRAME_FOLDED;
    ended.flags = (frame->flags & CYCLET_NODE_OF_FIGURES) | frame->away_flags;
    for (unsigned i = 0; i < ended.pass->width; i++)
        ended.flags |= frame->slots[i].flags;
#if CYCLET_PORT_THREADS
    ended.wall_ns = frame->began_ns ? cyclet_port_time() - frame->began_ns : 0;
#endif

    uintptr_t key = cyclet_irq_save();
    frame->flags |= CYCLET_FRAME_MEASURED;
    cyclet_write_begin(CYCLET_SEQUENCE(ended.node));
    CYCLET_TELL_FEATURES(measured, &ended);
    cyclet_node_unlock(ended.node, key);
    if (!(CYCLET_LOAD(ended.node->flags) & CYCLET_NODE_WATCHED))
        return false;
    pop_watched(call, &ended);
    return true;
}

static void tell_and_pop(struct cyclet_call *call, uint64_t away)
{
    if (!tell(call, away))
        cyclet_pop(call);
}

static void tell_of_repeat(struct cyclet_node *node)
{
    struct cyclet_ended_call ended;

    cyclet_clear(&ended, sizeof ended);
    ended.node = node;
    ended.recursive = true;
    cyclet_announce(&ended);
}

void cyclet_tell_of_ends(void)
{
    static const struct cyclet_telling telling = {tell_and_pop, tell_of_repeat};

    CYCLET_STORE(cyclet_telling, &telling);
}

CYCLET_NO_FLOATS_END
