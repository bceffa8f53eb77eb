#include "plugin/expect.h"

bool thumb;

bool goes_on(const struct level *level, const struct block *to)
{
    const struct block *from = level->left;

    /* A fault ends a block early, and so does QEMU at an access to a device. */
    if (level->done < from->length)
        return to->start >= from->start && to->start <= from->end;
    if (level->interrupted && to->start == from->last.address)
        return true;
    if (to->start != from->end || to->handler)
        return false;
    return from->last.transfer <= TRANSFER_BRANCH || (thumb && !to->entry);
}

/* The address after a call that never returns may be that of the next function. */
bool returns(const struct level *level, const struct block *to)
{
    enum transfer transfer = level->left->last.transfer;

    return level->done == level->left->length && to->start == stack_top(&level->stack)->return_to &&
           (transfer == TRANSFER_RETURN || (transfer == TRANSFER_INDIRECT_JUMP && !to->entry));
}

enum match expects(const struct level *level, const struct block *to)
{
    const struct block *from = level->left;

    if (returns(level, to) || goes_on(level, to))
        return MATCH_EXACT;
    if (level->done < from->length)
        return MATCH_NONE;
    if (to->start == from->last.target)
        return MATCH_EXACT;
    if (to->handler || from->last.transfer < TRANSFER_INDIRECT_JUMP)
        return MATCH_NONE;

    /* Nothing calls the middle of a function, but a table of vectors looks like one. */
    bool inside = !to->entry && to->function != NOWHERE && to->function != from->function;
    return from->last.transfer == TRANSFER_INDIRECT_CALL && inside && !thumb ? MATCH_NONE
                                                                             : MATCH_POSSIBLE;
}

/* A kernel may leave a task's handler for good, and later go straight back to the task. */
struct level *level_expecting(struct task *task, const struct block *to, enum match least)
{
    enum match top = expects(task->top, to);

    for (struct level *level = task->top->outer; level && top != MATCH_EXACT; level = level->outer)
        if (expects(level, to) == MATCH_EXACT)
            return level;
    return top >= least ? task->top : NULL;
}

struct place waiting_task(const struct block *to, bool *several)
{
    struct place found = {0};

    *several = false;
    for (unsigned i = 0; i < tasks->len; i++) {
        struct task *task = tasks->pdata[i];
        struct level *level = task == running ? NULL : level_expecting(task, to, MATCH_EXACT);

        if (!level)
            continue;
        *several |= found.task != NULL;
        if (!found.task || task->left_at < found.task->left_at)
            found = (struct place){task, level};
    }
    return found;
}

unsigned depth_of_caller(const struct level *level, const struct block *to)
{
    const struct stack *stack = &level->stack;

    for (unsigned depth = stack->depth; depth && !to->entry; depth--) {
        const struct frame *frame = &stack->frames[depth - 1];

        if (frame->return_to == to->start)
            return frame->chain;
        if (frame->function == to->function)
            return depth;
    }
    return 0;
}
