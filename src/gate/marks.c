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

CYCLET_NOINLINE bool cyclet_mark_quickly(const void *name, struct cyclet_core *core, bool begins)
{
    return cyclet_quick_mark(name, core, CYCLET_ANY_WIDTH, begins);
}

/* Both go through one function, so that marks in one function see one height of the stack. */
CYCLET_NOINLINE static void mark(const void *name, struct cyclet_core *core, bool begins)
{
    if (!begins && core->context->top->interruptions ? !core->end_interrupted(name, core)
                                                     : !cyclet_mark_quickly(name, core, begins))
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

/* A scope's token is an address inside its node: the first for a direct recursive call, which has
 * no frame, and else one that goes by its frame's depth. A token is only ever compared, since a
 * jump into a scope's block leaves it unset. */
#define TOKENS 32U
_Static_assert(TOKENS <= CYCLET_NODE_HEAD, "a token lies inside its node");

static const char *token_of_frame(const struct cyclet_frame *frame)
{
    return (const char *)frame->node + 1 + frame->depth % (TOKENS - 1);
}

void cyclet_do_plain_scope(const void *variable, struct cyclet_core *core)
{
    const char **token = (const char **)variable;
    struct cyclet_call call;

    cyclet_step_out_plain(&call, *token, core);

    const struct cyclet_frame *outer = call.top;
    const struct cyclet_node *node = cyclet_slow_begin(&call);
    *token = !node ? "" : call.top == outer ? (const char *)node : token_of_frame(call.top);
    (void)cyclet_step_in(&call);
}

const char *cyclet_gate_plain_scope(const char *name)
{
    cyclet_enter_gate(&name, cyclet_do_plain_scope, CYCLET_NO_QUICK_PATH);
    return name ? name : "";
}

static bool is_in_frame(const char *token, const struct cyclet_frame *frame)
{
    return token == token_of_frame(frame) || token == frame->node->name ||
           (token == (const char *)frame->node && frame->repeats);
}

/* The name of the child that the token is of, or else `otherwise`. */
static const char *name_of_child(const struct cyclet_node *parent, const char *token,
                                 const char *otherwise)
{
    for (const struct cyclet_node *child = parent->last_child; child;
         child = child->sibling == parent->last_child ? NULL : child->sibling)
        if (token == child->name || (uintptr_t)token - (uintptr_t)child < TOKENS)
            return child->name;
    return otherwise;
}

static void end_plain_scope(const void *token, struct cyclet_core *core)
{
    struct cyclet_call call;

    cyclet_step_out_plain(&call, "(a scope that was not open)", core);

    const struct cyclet_frame *frame = call.top;
    while (frame->outer && !is_in_frame(token, frame))
        frame = frame->outer;
    if (frame->outer)
        call.name = frame->node->name;
    if (frame->outer && frame->repeats && token == token_of_frame(frame)) {
        cyclet_abandon_to(&call, frame->outer); /* calls that began inside it outlive it */
    } else if (frame->outer || call.top->skipped) {
        if (frame->outer)
            cyclet_abandon_to(&call, frame);
        cyclet_slow_end(&call);
    } else {
        /* If something else has ended it, its figure is wrong. */
        call.name = name_of_child(call.top->node, token, call.name);
        cyclet_stray_end(&call);
    }
    (void)cyclet_step_in(&call);
}

void cyclet_gate_plain_scope_end(const char *token)
{
    cyclet_enter_gate(token, end_plain_scope, CYCLET_NO_QUICK_PATH);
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
