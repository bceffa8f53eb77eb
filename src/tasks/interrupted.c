/* The end of a call that is ordinary but for its interruptions. Under a frequent interrupt most
 * long calls are like that, so they are spared the slow path. */
#include "interrupted.h"

#include "../gate/marks.h"

CYCLET_NO_FLOATS_BEGIN

static bool is_ordinary(const struct cyclet_core *core, const struct cyclet_frame *frame)
{
    if (core->context->stops | frame->flags | frame->repeats | frame->skipped |
            frame->outer_stops ||
        frame->outer_pass || frame->flagged != core->time->flagged ||
        (CYCLET_LOAD(frame->node->flags) & CYCLET_FLAG_OPEN))
        return false;
    for (unsigned i = 0; i < core->pass->width; i++)
        if (frame->slots[i].carried | frame->slots[i].inner | frame->slots[i].flags)
            return false;
    return true;
}

bool cyclet_end_interrupted(const void *name, struct cyclet_core *core)
{
    struct cyclet_frame *frame = core->context->top;
    struct cyclet_node *node = frame->node;

    if (!frame->outer || node->name != name || !node->extra || !is_ordinary(core, frame))
        return false;

    struct cyclet_extra *extra = node->extra;
    size_t slot = (size_t)(core->time - core->totals);
    uint32_t own = core->context->clocks[slot] - frame->slots[slot].start;
    if (own + frame->away > extra->worst.elapsed)
        return false;
    frame->expected_end = name;
    if (!cyclet_mark_quickly(name, core, false)) {
        cyclet_frame_end_slowly(frame);
        return false;
    }
    cyclet_write_begin(CYCLET_SEQUENCE(node));
    cyclet_sum_add(&extra->interruptions, frame->interruptions);
    CYCLET_STORE64(extra->away, extra->away + frame->away);
    cyclet_write_end(CYCLET_SEQUENCE(node));
    cyclet_frame_hand_on_interruptions(frame);
    frame->interruptions = 0;
    frame->away = 0;
    return true;
}

CYCLET_NO_FLOATS_END
