/* CYCLET_PAUSE and CYCLET_RESUME. A pause stops the clocks of the running context. */
#include "marks.h"

CYCLET_NO_FLOATS_BEGIN

static void pause_clocks(const void *unused, struct cyclet_core *core)
{
    (void)unused;
    core->context->pauses++;
    cyclet_clocks_stop(core->context);
}

/* It shows in the open region, or else under a name of its own. */
CYCLET_NOINLINE static void flag_resume(struct cyclet_core *core)
{
    struct cyclet_call call;

    cyclet_step_out(&call, "(a resume out of turn)", core);
    if (call.top->outer) {
        cyclet_error_count_add(&cyclet_tree.unbalanced, 1);
        cyclet_node_unbalanced(call.top->node, 0);
    } else {
        cyclet_stray_end(&call);
    }
    (void)cyclet_step_in(&call);
}

static void resume_clocks(const void *unused, struct cyclet_core *core)
{
    struct cyclet_context *context = core->context;

    (void)unused;
    /* A region that began in the pause and is still open would take those inside it along. */
    if (!context->pauses || (context->pauses == 1 && context->top->skipped)) {
        context->top->flags |= CYCLET_FLAG_UNBALANCED;
        flag_resume(core);
    }
    if (context->pauses) {
        context->pauses--;
        cyclet_clocks_start(context);
        cyclet_frame_admit_quick_marks(context->top);
    }
}

CYCLET_ENTRY(cyclet_gate_pause, pause_clocks)
CYCLET_ENTRY(cyclet_gate_resume, resume_clocks)

CYCLET_NO_FLOATS_END
