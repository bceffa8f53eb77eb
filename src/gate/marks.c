/* The entries of a region's begin and end, and their ways into the slow paths. */
#include "marks.h"

#include "../base/pool.h"
#include "housekeeping.h"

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

/* The witness is asked so that a first call which sleeps is the one to be flagged. */
static void step_out_of_mark(struct cyclet_call *call, const char *name, struct cyclet_core *core,
                             cyclet_name_keeper *keep)
{
    cyclet_step_out(call, name, core);
    call->keep = keep;
    call->flags = keep ? CYCLET_FLAG_APPROXIMATE : 0;
#if CYCLET_PORT_WITNESSED & ~CYCLET_PORT_COARSE
    if (core->pass->set & CYCLET_PORT_WITNESSED & ~CYCLET_PORT_COARSE)
        cyclet_ask_witness();
#endif
}

void cyclet_begin_slowly(const void *name, struct cyclet_core *core, uintptr_t origin,
                         cyclet_name_keeper *keep)
{
    struct cyclet_call call;

    step_out_of_mark(&call, name, core, keep);

    const struct cyclet_node *node = cyclet_slow_begin(&call);
    note_inner_begin(call.top, node, origin);
    (void)cyclet_step_in(&call);
}

CYCLET_NOINLINE void cyclet_end_slowly(const void *name, struct cyclet_core *core, uintptr_t origin,
                                       cyclet_name_keeper *keep)
{
    struct cyclet_call call;

    step_out_of_mark(&call, name, core, keep);
    check_origin_of_end(&call, origin);
    cyclet_slow_end(&call);
    (void)cyclet_step_in(&call);
}

void cyclet_do_begin(const void *name, struct cyclet_core *core)
{
    CYCLET_LOAD(CYCLET_COMMON(core)->begin)(CYCLET_PORT_LASTING(name), core);
}

void cyclet_do_end(const void *name, struct cyclet_core *core)
{
    CYCLET_LOAD(CYCLET_COMMON(core)->end)(CYCLET_PORT_LASTING(name), core);
}

CYCLET_ENTRY(cyclet_gate_begin, cyclet_do_begin)
CYCLET_ENTRY(cyclet_gate_end, cyclet_do_end)
CYCLET_INDIRECT_ENTRY(cyclet_gate_begin, cyclet_do_begin)
CYCLET_INDIRECT_ENTRY(cyclet_gate_end, cyclet_do_end)

void cyclet_marks_set(cyclet_operation *begin, cyclet_operation *end)
{
    CYCLET_STORE(CYCLET_COMMON(cyclet_cores)->begin, begin);
    CYCLET_STORE(CYCLET_COMMON(cyclet_cores)->end, end);
    CYCLET_ENTRY_SHORTCUT(cyclet_gate_begin, begin);
    CYCLET_ENTRY_SHORTCUT(cyclet_gate_end, end);
}

void cyclet_do_slow_begin(const void *name, struct cyclet_core *core)
{
    cyclet_begin_slowly(name, core, CYCLET_CALLERS_STACK(name), NULL);
}

void cyclet_do_slow_end(const void *name, struct cyclet_core *core)
{
    cyclet_end_slowly(name, core, CYCLET_CALLERS_STACK(name), NULL);
}

void cyclet_do_plain_begin(const void *name, struct cyclet_core *core)
{
    cyclet_begin_slowly(name, core, CYCLET_CALLERS_STACK(name), cyclet_name_copy);
}

void cyclet_do_plain_end(const void *name, struct cyclet_core *core)
{
    cyclet_end_slowly(name, core, CYCLET_CALLERS_STACK(name), cyclet_name_copy);
}

void cyclet_begin(const char *name)
{
    cyclet_pass_gate(name, cyclet_do_plain_begin);
}

void cyclet_end(const char *name)
{
    cyclet_pass_gate(name, cyclet_do_plain_end);
}

void cyclet_step_out_plain(struct cyclet_call *call, const char *name, struct cyclet_core *core)
{
    cyclet_step_out(call, name, core);
    call->keep = cyclet_name_copy;
    call->flags = CYCLET_FLAG_APPROXIMATE;
}

CYCLET_NO_FLOATS_END
