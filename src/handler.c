/* Marked handlers. Each level of nesting has a stack of its own, on which the handler is an
 * ordinary outermost region. */
#include "traffic.h"

static struct cyclet_level **next_level(struct cyclet_traffic *traffic)
{
    return traffic->level ? &traffic->level->inner : &traffic->levels;
}

static bool have_level(struct cyclet_call *call)
{
    struct cyclet_traffic *traffic = cyclet_traffic_get(call);

    if (!traffic || *next_level(traffic))
        return traffic;

    cyclet_unmask(call);
    struct cyclet_level *level = cyclet_pool_take(CYCLET_BLOCK_KEPT, sizeof *level);
    bool made = level && cyclet_stack_init(&level->stack, &traffic->handlers.root);
    cyclet_mask(call);
    if (made && !*next_level(traffic)) {
        level->outer = traffic->level;
        *next_level(traffic) = level;
    }
    return *next_level(traffic);
}

static void open_account(struct cyclet_call *call, struct cyclet_stack *stack)
{
    struct cyclet_node *node = call->core->top->node;
    struct cyclet_account *account = node->extra ? node->extra->account : NULL;

    if (!account && node->parent) {
        cyclet_unmask(call);
        account = cyclet_account_of(node, CYCLET_LOAD_HANDLER, true);
        cyclet_mask(call);
    }
    stack->account = account ? account : call->core->traffic->homeless->stack.account;
    stack->base->hinder &= ~CYCLET_FRAME_IDLE;
    cyclet_account_run(stack->account);
}

static void enter(struct cyclet_call *call)
{
    struct cyclet_core *core = call->core; /* a handler stays on its core */

    if (core->improvised || !have_level(call)) {
        /* Better an inner region of what it interrupted, which says so, than nothing. */
        core->improvised++;
        core->top->rare.flags |= CYCLET_FLAG_NO_MEMORY;
        cyclet_frame_soil(core->top);
        cyclet_region_begin(call);
        return;
    }

    struct cyclet_traffic *traffic = core->traffic;
    if (traffic->hidden)
        cyclet_stack_settle(call);
    cyclet_breathe(call);
    cyclet_stack_park(core);
    traffic->level = *next_level(traffic);
    cyclet_stack_resume(core);
    cyclet_region_begin(call);
    if (traffic->hidden)
        open_account(call, &traffic->level->stack);
}

static void leave(struct cyclet_call *call)
{
    struct cyclet_core *core = call->core;
    struct cyclet_traffic *traffic = core->traffic;

    cyclet_region_end(call);
    if (core->improvised) {
        core->improvised--;
        return;
    }
    if (!traffic || !traffic->level)
        return; /* an end with no begin, as when a start came in between */

    struct cyclet_stack *stack = &traffic->level->stack;
    struct cyclet_frame *base = stack->base;
    if (core->top != base)
        cyclet_abandon_to(call, base);
    if (base->hinder & CYCLET_FRAME_MUTED) {
        base->rare.paused = base->rare.skipped = 0;
        cyclet_frame_mute(base);
    }
    if (stack->account) {
        cyclet_stack_settle(call);
        stack->account = NULL;
        cyclet_breathe(call);
    }
    cyclet_traffic_refresh(core); /* this gate's work is part of the time that it was away */
    cyclet_breathe(call);
    stack->top = base;
    traffic->level = traffic->level->outer;
    cyclet_stack_resume(core);
}

CYCLET_CAREFUL_ENTRY(cyclet_gate_isr_begin, enter)
CYCLET_CAREFUL_ENTRY(cyclet_gate_isr_end, leave)

void cyclet_gate_plain_isr_begin(const char *name)
{
    cyclet_careful(cyclet_name_or_null(name), CYCLET_PLAIN, enter);
}

void cyclet_gate_plain_isr_end(const char *name)
{
    cyclet_careful(cyclet_name_or_null(name), CYCLET_PLAIN, leave);
}
