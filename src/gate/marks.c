/* The marks' entries, and their ways into the slow paths. */
#include "marks.h"

#include "../base/pool.h"
#include "quick.h"

CYCLET_NO_FLOATS_BEGIN

/* ---- Recursion, or two stacks in one context ----
 *
 * A second begin of an open region looks like recursion. But it may come from a coroutine, or from
 * a task that no hook tells of, and then the ends need not come in reverse order. A site brings
 * nothing but a name, so a mark's origin is the height of the stack, which is the same for a begin
 * and an end in one function. The region's outermost frame notes the origin of an inner begin. If
 * an end comes from far away, and a later one from just there, the ends have crossed. */

/* Two stacks are at least this far apart, since each has room for a mark. */
#define OTHER_STACK 128U

#ifdef __GNUC__
#define STACK_HEIGHT(local) ((uintptr_t)__builtin_frame_address(0))
#else
#define STACK_HEIGHT(local) ((uintptr_t) & (local))
#endif

static bool far_apart(uintptr_t a, uintptr_t b)
{
    return a - b + OTHER_STACK > 2 * OTHER_STACK;
}

static void note_inner_begin(struct cyclet_frame *frame, const struct cyclet_node *node,
                             uintptr_t origin)
{
    if (frame->node != node || !(frame->repeats || (frame->flags & CYCLET_FRAME_FOLDED)))
        return;
    while (frame->node != node || (frame->flags & CYCLET_FRAME_FOLDED))
        frame = frame->outer;
    /* A stack that has ended out of turn may begin again meanwhile. */
    if (far_apart(origin, frame->other_end)) {
        frame->inner_begin = origin;
        frame->other_end = 0;
    }
}

static void check_origin_of_end(const struct cyclet_call *call, uintptr_t origin)
{
    struct cyclet_frame *frame = call->top;

    while (frame && !(frame->inner_begin && cyclet_string_equal(frame->node->name, call->name)))
        frame = frame->outer;
    if (!frame || call->top->skipped)
        return;
    if (far_apart(origin, frame->inner_begin)) {
        frame->other_end = origin;
    } else if (!frame->other_end) {
        frame->inner_begin = 0;
    } else if (origin == frame->inner_begin) { /* only near, it might be a caller's after alloca */
        cyclet_error_count_add(&cyclet_tree.unbalanced, 1);
        cyclet_node_unbalanced(frame->node, 0);
        frame->inner_begin = frame->other_end = 0;
    }
}

/* ---- Begins and ends ---- */

/* `keep` is NULL but for a plain call. */
CYCLET_NOINLINE static void mark_slowly(const void *name, struct cyclet_core *core, bool begins,
                                        cyclet_name_keeper *keep)
{
    struct cyclet_call call;

    cyclet_step_out(&call, name, core);
    call.keep = keep;
    call.flags = keep ? CYCLET_FLAG_APPROXIMATE : 0;
    if (begins) {
        const struct cyclet_node *node = cyclet_slow_begin(&call);

        note_inner_begin(call.top, node, STACK_HEIGHT(call));
    } else {
        check_origin_of_end(&call, STACK_HEIGHT(call));
        cyclet_slow_end(&call);
    }
    (void)cyclet_step_in(&call);
}

/* Both go through one function, so that marks in one function see one height of the stack. */
CYCLET_NOINLINE static void mark(const void *name, struct cyclet_core *core, bool begins)
{
    if (CYCLET_RARELY(begins ? !cyclet_quick_begin(name, core, CYCLET_ANY_WIDTH)
                             : !cyclet_quick_end(name, core, CYCLET_ANY_WIDTH)))
        mark_slowly(name, core, begins, NULL);
}

void cyclet_do_begin(const void *name, struct cyclet_core *core)
{
    mark(name, core, true);
}

void cyclet_do_end(const void *name, struct cyclet_core *core)
{
    mark(name, core, false);
}

CYCLET_ENTRY(cyclet_gate_begin, cyclet_do_begin, CYCLET_QUICK_BEGIN)
CYCLET_ENTRY(cyclet_gate_end, cyclet_do_end, CYCLET_QUICK_END)
CYCLET_INDIRECT_ENTRY(cyclet_gate_begin, cyclet_do_begin)
CYCLET_INDIRECT_ENTRY(cyclet_gate_end, cyclet_do_end)

void cyclet_do_plain_begin(const void *name, struct cyclet_core *core)
{
    mark_slowly(name, core, true, cyclet_name_copy);
}

void cyclet_do_plain_end(const void *name, struct cyclet_core *core)
{
    mark_slowly(name, core, false, cyclet_name_copy);
}

void cyclet_begin(const char *name)
{
    cyclet_pass_gate(name, cyclet_do_plain_begin);
}

void cyclet_end(const char *name)
{
    cyclet_pass_gate(name, cyclet_do_plain_end);
}

/* ---- Scopes by plain call ---- */

void cyclet_step_out_plain(struct cyclet_call *call, const char *name, struct cyclet_core *core)
{
    cyclet_step_out(call, name, core);
    call->keep = cyclet_name_copy;
    call->flags = CYCLET_FLAG_APPROXIMATE;
}

void cyclet_do_plain_scope(const void *argument, struct cyclet_core *core)
{
    struct cyclet_scope_ *scope = (struct cyclet_scope_ *)argument;
    struct cyclet_call call;

    scope->serial = 2 * ++core->stamp + 1;
    cyclet_step_out_plain(&call, scope->name, core);

    const struct cyclet_frame *outer = call.top;
    const struct cyclet_node *node = cyclet_slow_begin(&call);
    scope->name = node ? node->name : "";
    if (call.top != outer)
        call.top->serial = scope->serial;
    (void)cyclet_step_in(&call);
}

struct cyclet_scope_ cyclet_gate_plain_scope(const char *name)
{
    struct cyclet_scope_ scope = {name, 0};

    cyclet_pass_gate(&scope, cyclet_do_plain_scope);
    return scope;
}

/* The frame that the scope opened, or else the one that it is a recursive call in; or NULL. The
 * name is only compared by its address, as it may be gone by now. */
static struct cyclet_frame *frame_of_scope(struct cyclet_frame *frame,
                                           const struct cyclet_scope_ *scope)
{
    struct cyclet_frame *repeated = NULL;

    for (; frame->outer; frame = frame->outer) {
        if (frame->node->name != scope->name)
            continue;
        if (scope->serial == CYCLET_BEGUN_AT_SITE_)
            return frame;
        if (scope->serial % 2 && frame->serial == scope->serial)
            return frame;
        if (scope->serial % 2 && frame->repeats && !repeated)
            repeated = frame;
    }
    return repeated;
}

/* The name of the child that is at this address, or else `otherwise`. */
static const char *name_of_child(const struct cyclet_node *parent, const char *address,
                                 const char *otherwise)
{
    for (const struct cyclet_node *child = parent->last_child; child;
         child = child->sibling == parent->last_child ? NULL : child->sibling)
        if (child->name == address)
            return address;
    return otherwise;
}

static void end_plain_scope(const void *argument, struct cyclet_core *core)
{
    const struct cyclet_scope_ *scope = argument;
    struct cyclet_call call;

    cyclet_step_out_plain(&call, "(a scope that was not open)", core);

    struct cyclet_frame *frame = frame_of_scope(call.top, scope);
    if (frame) {
        call.name = frame->node->name;
        cyclet_abandon_to(&call, frame);
    }
    if (frame && frame->serial == scope->serial && frame->repeats) {
        cyclet_abandon_to(&call, frame->outer); /* calls that began inside it outlive it */
    } else if (frame || call.top->skipped) {
        cyclet_slow_end(&call);
    } else {
        /* If something else has ended it, its figure is wrong. */
        call.name = name_of_child(call.top->node, scope->name, call.name);
        cyclet_stray_end(&call);
    }
    (void)cyclet_step_in(&call);
}

void cyclet_gate_plain_scope_end(const char *kept_name, uint32_t serial)
{
    const struct cyclet_scope_ scope = {kept_name, serial};

    cyclet_pass_gate(&scope, end_plain_scope);
}

/* ---- Pauses ---- */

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
    }
}

CYCLET_ENTRY(cyclet_gate_pause, pause_clocks, CYCLET_NO_QUICK_PATH)
CYCLET_ENTRY(cyclet_gate_resume, resume_clocks, CYCLET_NO_QUICK_PATH)

CYCLET_NO_FLOATS_END
