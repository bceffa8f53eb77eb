/* The entries of a region's begin and end, and their ways into the slow paths. */
#include "marks.h"

#include "../base/pool.h"
#include "quick.h"
#include "review.h"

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

/* So that a first call which sleeps is the one to be flagged. This comes after the call has stepped
 * out, which keeps each stretch with interrupts masked short. */
CYCLET_INLINE void compare_clocks(void)
{
#if CYCLET_PORT_WITNESSED & ~CYCLET_PORT_COARSE
    uintptr_t key = cyclet_irq_save();
    struct cyclet_core *core = cyclet_this_core();

    if (cyclet_core_is_measuring(core) &&
        (core->pass->set & CYCLET_PORT_WITNESSED & ~CYCLET_PORT_COARSE))
        cyclet_consult_witness(core);
    cyclet_irq_restore(key);
#endif
}

/* `keep` is NULL but for a plain call. */
CYCLET_NOINLINE static void mark_slowly(const void *name, struct cyclet_core *core, bool begins,
                                        cyclet_name_keeper *keep)
{
    struct cyclet_call call;

    cyclet_step_out(&call, name, core);
    compare_clocks();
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

void cyclet_step_out_plain(struct cyclet_call *call, const char *name, struct cyclet_core *core)
{
    cyclet_step_out(call, name, core);
    call->keep = cyclet_name_copy;
    call->flags = CYCLET_FLAG_APPROXIMATE;
}

CYCLET_NO_FLOATS_END
