/* QEMU tells a plugin only which block runs next. So an exception is known by its effect: control
 * arrives where the last instruction could not have sent it. */
#include "plugin/flow.h"

#include "plugin/expect.h"

/* Far more than there are priorities in use, so the handler itself must be faulting. */
#define MAX_NESTING 64

static uint64_t reset_address;
static enum ending ending;

/* What `loads.count` was when a task was last interrupted, and at the last return. */
static uint64_t since_exception, since_return;

static void follow(struct block *to);

/* Code with no symbol is named after the address at which it was entered. */
static uint64_t function_of(const struct block *block)
{
    return block->function == NOWHERE ? block->start : block->function;
}

static void begin_stack(struct block *to)
{
    struct edge *none = NULL;

    stack_call(&running->top->stack, function_of(to), NOWHERE, &none);
}

static void jump(struct block *to)
{
    struct block *from = running->top->left;
    struct stack *stack = &running->top->stack;

    if (to->function == from->function)
        return;
    if (from->function == NOWHERE && stack->depth == 1) { /* as from a boot ROM */
        stack_unwind(stack, 0);
        begin_stack(to);
    } else {
        stack_jump(stack, function_of(to), to->entry, &from->callee);
        stack_top(stack)->indirect = from->last.target == NOWHERE && from->last.transfer;
    }
}

static void call(struct block *to)
{
    struct block *from = running->top->left;
    struct stack *stack = &running->top->stack;

    /* Thumb has BL for a long jump, and other code calls the next instruction to read the PC. */
    if (!to->entry && to->function == from->function &&
        (to->function != NOWHERE || to->start == from->end))
        return;
    stack_call(stack, function_of(to), from->end, &from->callee);
    stack_top(stack)->indirect = from->last.target == NOWHERE;
}

static void take_exception(struct block *to, bool sure)
{
    if (to->start == reset_address)
        ending = ENDING_RESET;
    else if (running->top->nesting == MAX_NESTING)
        ending = ENDING_EXCEPTION_STORM;
    if (ending)
        return;
    if (sure && !to->handler)
        blocks_add_handler(to->start);
    if (!running->top->outer) {
        since_exception = loads.count;
        stack_moved = false;
    }
    task_interrupt();
    running->top->unsure = !sure;
    begin_stack(to);
}

static void resume(struct place place)
{
    task_resume(place.task, place.level);
    since_exception = since_return = loads.count;
}

static void start_task(struct block *to, struct origin origin)
{
    task_start(to->start, origin.address);
    since_exception = since_return = loads.count;
    begin_stack(to);
}

static struct place restored_place(const struct block *to, struct origin origin)
{
    struct level *level = origin.task ? level_expecting(origin.task, to, MATCH_POSSIBLE) : NULL;

    return (struct place){level ? origin.task : NULL, level};
}

static void switch_to(struct place place, struct block *to)
{
    resume(place);
    follow(to);
}

static bool switch_to_waiting(struct block *to)
{
    bool several;
    struct place place = waiting_task(to, &several);

    if (!place.task)
        return false;
    if (several)
        stack_doubt(&place.level->stack, 0);
    switch_to(place, to);
    return true;
}

/* As longjmp and C++ exceptions do, and the helpers that Thumb code calls for a switch. */
static bool unwind_level(struct task *task, struct level *level, const struct block *to)
{
    struct stack *stack = &level->stack;
    unsigned depth = depth_of_caller(level, to);

    if (!depth)
        return false;

    /* Of several open calls of the function, any may be the one. */
    bool far = level != running->top || depth < stack_top(stack)->chain;
    for (unsigned i = 0; far && i + 1 < depth; i++) {
        if (stack->frames[i].function == to->function) {
            stack_doubt(stack, i);
            break;
        }
    }
    if (level != running->top) {
        stack_doubt(stack, 0);
        resume((struct place){task, level});
    }
    stack_unwind(stack, depth);
    return true;
}

static bool unwind_task(struct task *task, const struct block *to)
{
    for (struct level *level = task->top; level; level = level->outer)
        if (unwind_level(task, level, to))
            return true;
    return false;
}

static bool unwind_other_task(const struct block *to)
{
    const struct task *from = running;
    struct stack *stack = &running->top->stack;

    for (unsigned i = 0; i < tasks->len; i++) {
        if (tasks->pdata[i] != from && unwind_task(tasks->pdata[i], to)) {
            stack_doubt(stack, 0);
            return true;
        }
    }
    return false;
}

/* The last resort. Every instruction is still counted, in the function that has it. */
static void guess(struct block *to)
{
    struct level *level = running->top;
    struct stack *stack = &level->stack;
    unsigned chain = stack_top(stack)->chain;

    stack_doubt(stack, 0);
    if (chain && level->left->last.transfer == TRANSFER_RETURN && !to->entry)
        stack_unwind(stack, chain);
    if (to->function != NOWHERE)
        stack_jump(stack, to->function, to->entry, &level->left->callee);
    stack_doubt(stack, stack->depth - 1);
}

/* Start-up code returns from no exception, to drop its privilege. But the very first interrupt
 * also ends so if it came just after an indirect call, and was taken for the callee. */
static void return_without_handler(struct block *to)
{
    struct stack *stack = &running->top->stack;

    for (unsigned i = stack_top(stack)->chain; i < stack->depth; i++) {
        if (stack->frames[i].indirect) {
            stack_doubt(stack, 0);
            break;
        }
    }
    jump(to);
}

/* A handler has changed its return address, or what seemed to be one was none. */
static void return_elsewhere(struct block *to)
{
    stack_doubt(&running->top->stack, 0);
    if (!unwind_task(running, to) && !unwind_other_task(to))
        guess(to);
}

/* One exception ends and the next begins at once. The task that the first has chosen does not run
 * in between, so only its registers show it. */
static void chain_exception(struct block *to, struct origin origin)
{
    if (origin.task)
        resume((struct place){origin.task, origin.task->top});
    else if (origin.foreign)
        task_await();
    take_exception(to, true);
}

static void return_from_exception(struct block *to)
{
    struct level *outer = running->top->outer;
    uint64_t since = outer ? since_exception : since_return;
    struct origin origin = origin_since(since);
    struct place restored = restored_place(to, origin);
    enum match own = outer ? expects(outer, to) : MATCH_NONE;
    bool may_begin = to->entry || to->function == NOWHERE;
    bool several;

    running->top->unsure = false;
    if (outer && outer->outer && (own || to->handler)) { /* it had interrupted another handler */
        task_return();
        follow(to);
        return;
    }
    task_resume(running, outer ? outer : running->top);
    since_return = loads.count;
    if (own && stack_moved && since == loads.count && waiting_task(to, &several).task)
        stack_doubt(&outer->stack, 0); /* a switch that restored no registers, or none at all */

    if (to->handler)
        chain_exception(to, origin);
    else if (restored.task)
        switch_to(restored, to);
    else if (own && !(origin.foreign && may_begin && (own == MATCH_POSSIBLE || to->entry)))
        follow(to);
    else if (!(origin.foreign && to->entry) && switch_to_waiting(to))
        return;
    else if (may_begin && (outer || origin.foreign))
        start_task(to, origin);
    else if (!outer)
        return_without_handler(to);
    else
        return_elsewhere(to);
}

/* On Cortex-M, a jump to a special address ends a handler. */
static bool jumps_out_of_handler(const struct level *level, const struct block *to)
{
    if (!thumb || !level->outer)
        return false;
    if (level->left->last.transfer == TRANSFER_RETURN && !stack_top(&level->stack)->chain)
        return true;
    if (depth_of_caller(level, to))
        return false;
    if (stack_moved && level->nesting == 1)
        return true;
    return !to->handler &&
           (expects(level->outer, to) == MATCH_EXACT || (!to->entry && to->function != NOWHERE));
}

/* A return or an indirect jump has led to none of the usual places. */
static void follow_stray(struct block *to, struct origin origin)
{
    struct level *level = running->top;
    bool is_return = level->left->last.transfer == TRANSFER_RETURN;
    bool at_bottom = !stack_top(&level->stack)->chain;
    bool may_begin = to->entry || to->function == NOWHERE;

    if (!is_return && (to->entry || to->function == NOWHERE))
        jump(to);
    else if (unwind_task(running, to) || switch_to_waiting(to))
        return;
    else if (is_return && may_begin && origin.foreign)
        start_task(to, origin);
    else if (to->entry && (at_bottom || (thumb && level->left->entry)))
        jump(to); /* a task has returned, or a veneer has pushed its target */
    else if (unwind_other_task(to))
        return;
    else if (!thumb && to->function != NOWHERE)
        take_exception(to, false);
    else
        guess(to);
}

static void follow_indirect(struct block *to)
{
    struct level *level = running->top;
    const struct block *from = level->left;
    bool back = returns(level, to);
    bool usual = back || (from->last.transfer == TRANSFER_INDIRECT_JUMP &&
                          (to->entry || to->function == from->function));

    if (!back && jumps_out_of_handler(level, to)) {
        return_from_exception(to);
        return;
    }
    if (!back && to->handler) {
        take_exception(to, true);
        return;
    }

    /* Tasks that switch by a call all wait at the end of the same function. */
    struct origin origin = origin_since(since_return);
    struct place restored = restored_place(to, origin);
    since_return = loads.count;
    if (restored.task && (!usual || restored.level->left->last.address == from->last.address))
        switch_to(restored, to);
    else if (back)
        stack_unwind(&level->stack, stack_top(&level->stack)->chain);
    else if (usual)
        jump(to);
    else
        follow_stray(to, origin);
}

static void follow(struct block *to)
{
    struct level *level = running->top;
    const struct instruction *last = &level->left->last;
    bool whole = level->done == level->left->length;
    bool taken = whole && (to->start == last->target || returns(level, to));

    if (!taken && goes_on(level, to))
        jump(to);
    else if (whole && last->transfer == TRANSFER_EXCEPTION_RETURN)
        return_from_exception(to);
    else if (whole &&
             (last->transfer == TRANSFER_RETURN || last->transfer == TRANSFER_INDIRECT_JUMP))
        follow_indirect(to);
    else if (!taken && !expects(level, to))
        take_exception(to, to->handler || !whole || last->transfer != TRANSFER_INDIRECT_CALL);
    else if (last->transfer == TRANSFER_CALL || last->transfer == TRANSFER_INDIRECT_CALL)
        call(to);
    else
        jump(to);
}

void flow_begin(enum isa isa, struct block *first)
{
    thumb = isa == ISA_THUMB;
    reset_address = first->start;
    task_start(first->start, NOWHERE);
    begin_stack(first);
}

static bool is_plain(const struct block *from, const struct block *to)
{
    enum transfer transfer = from->last.transfer;

    if (to->function != from->function || transfer > TRANSFER_JUMP)
        return false;
    return to->start == from->last.target ||
           (to->start == from->end && transfer != TRANSFER_JUMP && !to->handler);
}

G_GNUC_NO_INLINE static enum ending follow_any(struct block *from, unsigned done, struct block *to)
{
    running->top->left = from;
    running->top->done = done;
    running->top->interrupted = false;
    if (done < from->length || !is_plain(from, to)) {
        follow(to);
        return ending;
    }
    /* The loop that start-up code has for a fault or an unexpected interrupt. */
    if (to == from && from->last.transfer == TRANSFER_JUMP && from->length <= 2 &&
        running->top->outer)
        return ENDING_STUCK_IN_HANDLER;
    from->plain[to->start == from->end] = to;
    return ENDING_NOT_BEGUN;
}

/* Nearly every step is a direct call or its return, so those take a short cut. */
enum ending flow_step(struct block *from, unsigned done, struct block *to)
{
    struct stack *stack = &running->top->stack;
    enum transfer transfer = done == from->length ? from->last.transfer : TRANSFER_NONE;

    if (transfer == TRANSFER_CALL && to->start == from->last.target && to->entry) {
        stack_call(stack, to->function, from->end, &from->callee);
    } else if (transfer == TRANSFER_RETURN && to->start == stack_top(stack)->return_to &&
               (since_return == loads.count || tasks->len == 1)) {
        since_return = loads.count;
        stack_unwind(stack, stack_top(stack)->chain);
    } else {
        return follow_any(from, done, to);
    }
    return ENDING_NOT_BEGUN;
}
