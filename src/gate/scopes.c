/* CYCLET_SCOPE where it is a plain call. Its end brings a token, not a name. */
#include "marks.h"

CYCLET_NO_FLOATS_BEGIN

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
    cyclet_enter_gate(&name, cyclet_do_plain_scope);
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
    cyclet_enter_gate(token, end_plain_scope);
}

CYCLET_NO_FLOATS_END
