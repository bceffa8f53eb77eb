/* Pausing and resuming the open regions. */
#include "gate.h"

void cyclet_frame_mute(struct cyclet_frame *frame)
{
    cyclet_frame_soil(frame);
    frame->hinder &= ~CYCLET_FRAME_MUTED;
    if (frame->rare.paused || frame->rare.skipped)
        frame->hinder |= CYCLET_FRAME_MUTED;
}

static void pause_counting(struct cyclet_call *call)
{
    call->core->top->rare.paused++;
    cyclet_frame_mute(call->core->top);
}

static void resume_counting(struct cyclet_call *call)
{
    struct cyclet_frame *top = call->core->top;

    /* A region that began in the pause and is still open would take those inside it along. */
    if (!top->rare.paused || (top->rare.paused == 1 && top->rare.skipped)) {
        top->rare.flags |= CYCLET_FLAG_UNBALANCED;
        cyclet_count_mishap(&cyclet_session.unbalanced, 1);
    }
    if (top->rare.paused)
        top->rare.paused--;
    cyclet_frame_mute(top);
}

CYCLET_CAREFUL_ENTRY(cyclet_gate_pause, pause_counting)
CYCLET_CAREFUL_ENTRY(cyclet_gate_resume, resume_counting)
