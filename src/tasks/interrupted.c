/* The end of a call that is ordinary but for its interruptions. Under a frequent interrupt most
 * long calls are like that, so they are spared the slow path. */
#include "interrupted.h"

#include "../gate/marks.h"

CYCLET_NO_FLOATS_BEGIN

/* Whether the call is below the region's worst. */
static bool is_short(const struct cyclet_core *core, const struct cyclet_frame *frame,
                     const struct cyclet_extra *extra)
{
    size_t slot = (size_t)(core->time - core->totals);
    uint32_t own = core->context->clocks[slot] - frame->slots[slot].start;

    return own + frame->away <= extra->worst.elapsed;
}

/* False, with nothing changed, if the slow path is needed. */
CYCLET_INLINE bool end_if_ordinary(const void *name, struct cyclet_core *core,
                                   struct cyclet_frame *frame)
{
    struct cyclet_node *node = frame->node;
    struct cyclet_extra *extra = node->extra;

    if (frame->flags | frame->away_flags || node->name != name || !extra ||
        !is_short(core, frame, extra))
        return false;
    frame->expected_end = name;
    cyclet_gate_kind->end(name, core);
    if (core->context->top == frame)
        return false;
    cyclet_write_begin(CYCLET_SEQUENCE(node));
    cyclet_extra_add_interruptions(extra, frame);
    cyclet_write_end(CYCLET_SEQUENCE(node));
    cyclet_frame_hand_on_interruptions(frame);
    frame->interruptions = 0;
    frame->away = 0;
    return true;
}

void cyclet_end_interrupted(const void *name, struct cyclet_core *core, uintptr_t origin,
                            cyclet_name_keeper *keep)
{
    struct cyclet_frame *frame = core->context->top;

    /* An interrupted frame expects its end only while the quick end is tried, so that has failed.
     */
    if (frame->interruptions && frame->expected_end == name)
        cyclet_frame_expect_no_end(frame);
    else if (!frame->interruptions || !end_if_ordinary(name, core, frame))
        cyclet_end_slowly(name, core, origin, keep);
}

CYCLET_NO_FLOATS_END
