/* The marks' entries, and their ways into the slow paths. */
#include "marks.h"

#include "../base/pool.h"
#include "quick.h"

CYCLET_NO_FLOATS_BEGIN

CYCLET_NOINLINE static void begin_slowly(const void *name, struct cyclet_core *core)
{
    struct cyclet_call call;

    cyclet_step_out(&call, name, core);
    (void)cyclet_slow_begin(&call);
    (void)cyclet_step_in(&call);
}

CYCLET_NOINLINE static void end_slowly(const void *name, struct cyclet_core *core)
{
    struct cyclet_call call;

    cyclet_step_out(&call, name, core);
    cyclet_slow_end(&call);
    (void)cyclet_step_in(&call);
}

void cyclet_do_begin(const void *name, struct cyclet_core *core)
{
    if (CYCLET_RARELY(!cyclet_quick_begin(name, core, CYCLET_ANY_WIDTH)))
        begin_slowly(name, core);
}

void cyclet_do_end(const void *name, struct cyclet_core *core)
{
    if (CYCLET_RARELY(!cyclet_quick_end(name, core, CYCLET_ANY_WIDTH)))
        end_slowly(name, core);
}

CYCLET_ENTRY(cyclet_gate_begin, cyclet_do_begin, CYCLET_QUICK_BEGIN)
CYCLET_ENTRY(cyclet_gate_end, cyclet_do_end, CYCLET_QUICK_END)

/* ---- Plain calls ---- */

void cyclet_step_out_plain(struct cyclet_call *call, const char *name, struct cyclet_core *core)
{
    cyclet_step_out(call, name, core);
    call->keep = cyclet_name_copy;
    call->flags = CYCLET_FLAG_APPROXIMATE;
}

/* Returns the name as the node has it, or "" if the call is not recorded. */
static const char *begin_plainly(const char *name, struct cyclet_core *core)
{
    struct cyclet_call call;

    cyclet_step_out_plain(&call, name, core);

    const struct cyclet_node *node = cyclet_slow_begin(&call);
    (void)cyclet_step_in(&call);
    return node ? node->name : "";
}

void cyclet_do_plain_begin(const void *name, struct cyclet_core *core)
{
    (void)begin_plainly(name, core);
}

void cyclet_do_plain_end(const void *name, struct cyclet_core *core)
{
    struct cyclet_call call;

    cyclet_step_out_plain(&call, name, core);
    cyclet_slow_end(&call);
    (void)cyclet_step_in(&call);
}

void cyclet_begin(const char *name)
{
    cyclet_pass_gate(name, cyclet_do_plain_begin);
}

void cyclet_end(const char *name)
{
    cyclet_pass_gate(name, cyclet_do_plain_end);
}

void cyclet_do_plain_scope(const void *variable, struct cyclet_core *core)
{
    const char **name = (const char **)variable;

    *name = begin_plainly(*name, core);
}

const char *cyclet_gate_plain_scope(const char *name)
{
    cyclet_pass_gate(&name, cyclet_do_plain_scope);
    return name ? name : "";
}

/* The name is only compared by its address. It may be gone by now, or never have been set, as after
 * a jump into the scope's block. */
static void end_plain_scope(const void *kept_name, struct cyclet_core *core)
{
    struct cyclet_call call;

    cyclet_step_out_plain(&call, "(a scope that was not open)", core);

    const struct cyclet_frame *frame = call.top;
    while (frame->outer && frame->node->name != kept_name)
        frame = frame->outer;
    if (frame->outer)
        call.name = frame->node->name;
    cyclet_slow_end(&call);
    (void)cyclet_step_in(&call);
}

void cyclet_gate_plain_scope_end(const char *kept_name)
{
    cyclet_pass_gate(kept_name, end_plain_scope);
}

/* ---- Pauses ---- */

static void pause_clocks(const void *unused, struct cyclet_core *core)
{
    (void)unused;
    core->context->pauses++;
    cyclet_clocks_stop(core->context);
}

static void resume_clocks(const void *unused, struct cyclet_core *core)
{
    struct cyclet_context *context = core->context;

    (void)unused;
    /* A region that began in the pause and is still open would take those inside it along. */
    if (!context->pauses || (context->pauses == 1 && context->top->skipped)) {
        context->top->flags |= CYCLET_FLAG_UNBALANCED;
        cyclet_frame_end_slowly(context->top);
        cyclet_error_count_add(&cyclet_tree.unbalanced, 1);
    }
    if (context->pauses) {
        context->pauses--;
        cyclet_clocks_start(context);
    }
}

CYCLET_ENTRY(cyclet_gate_pause, pause_clocks, CYCLET_NO_QUICK_PATH)
CYCLET_ENTRY(cyclet_gate_resume, resume_clocks, CYCLET_NO_QUICK_PATH)

CYCLET_NO_FLOATS_END
