/* The contexts of tasks and threads. None is ever freed: one that is given up keeps its results for
 * a namesake, and once enough are kept, the oldest is emptied for anyone. So memory is bounded by
 * the most tasks that are alive at once. */
#include "traffic.h"

#define KEPT 8

enum state {
    LIVE,
    VACANT,
    DRAINING,
    EMPTY,
    FINISHED
};

static struct cyclet_task *task_after(struct cyclet_context *context)
{
    context = context ? CYCLET_GET(context->next) : CYCLET_GET(cyclet_session.contexts);
    while (context && context->kind != CYCLET_CONTEXT_TASK)
        context = CYCLET_GET(context->next);
    return (struct cyclet_task *)context;
}

#define EACH_TASK(task) \
    for (struct cyclet_task *task = task_after(NULL); task; task = task_after(&task->context))

/* Cuts the name at a whole character. */
static void copy_name(volatile char *to, const char *name)
{
    size_t length = 0;

    while (name[length] && length < CYCLET_TASK_NAME - 1)
        length++;
    while (length && (name[length] & 0xc0) == 0x80)
        length--;
    for (to[length] = '\0'; length--;)
        to[length] = name[length];
}

/* A name changes only in an empty context that no reader has in hand. */
static bool take(struct cyclet_task *task, enum state from, const char *name)
{
    if (CYCLET_GET(task->state) != from)
        return false;

    uintptr_t key = cyclet_hold();
    bool taken = task->state == from &&
                 (from == VACANT ? cyclet_same(task->name, name) : !cyclet_session.readers);
    if (taken) {
        CYCLET_PUT(task->state, LIVE);
        if (from == EMPTY)
            copy_name(task->name, name);
    }
    cyclet_release(key);
    return taken;
}

static struct cyclet_task *make(const char *name, enum state state)
{
    struct cyclet_task *task = cyclet_pool_take(CYCLET_BLOCK_TASK, sizeof *task);

    if (!task || !cyclet_context_init(&task->context, task->name, CYCLET_CONTEXT_TASK)) {
        cyclet_pool_give(CYCLET_BLOCK_TASK, task);
        return NULL;
    }
    copy_name(task->name, name);
    task->state = (uint8_t)state;
    cyclet_context_publish(&task->context);
    return task;
}

struct cyclet_task *cyclet_task_claim(const char *name)
{
    char cut[CYCLET_TASK_NAME];

    copy_name(cut, name);
    for (unsigned round = 0; round < 2; round++)
        EACH_TASK(task)
    if (take(task, round ? EMPTY : VACANT, cut))
        return task;
    return make(cut, LIVE);
}

static void drop_open_regions(struct cyclet_stack *stack)
{
    for (struct cyclet_frame *frame = stack->top; frame; frame = frame->outer) {
        if (frame->outer) {
            cyclet_count_mishap(&cyclet_session.unbalanced, 1 + frame->rare.repeats);
            cyclet_node_flag(frame->node, CYCLET_FLAG_UNBALANCED, 0);
            cyclet_node_care(frame->node, 0, CYCLET_CARE_OPEN);
        }
        cyclet_frame_wipe(frame);
    }
    stack->top = stack->base;
}

/* Moves one account's totals into another, as one step for a reader. */
static bool merge_accounts(struct cyclet_task *to, struct cyclet_task *from)
{
    struct cyclet_account *source = from->context.stack.account;
    struct cyclet_account *target = to->context.stack.account;

    if (!source)
        return true;
    if (!target) {
        target = cyclet_account_make(to->name, CYCLET_LOAD_TASK);
        if (!target)
            return false;
        to->context.stack.account = target;
        cyclet_account_publish(target);
    }

    uintptr_t key = cyclet_hold();
    bool alone = !cyclet_session.readers;
    for (unsigned i = 0; alone && i < cyclet_session.plan.steady; i++) {
        target->entries[i].count += source->entries[i].count;
        target->entries[i].doubts |= source->entries[i].doubts;
        target->entries[i].asked.count += source->entries[i].asked.count;
        target->entries[i].asked.runs += source->entries[i].asked.runs;
        cyclet_clear(&source->entries[i], sizeof source->entries[i]);
    }
    if (alone) {
        target->runs += source->runs;
        source->runs = 0;
    }
    cyclet_release(key);
    return alone;
}

/* Empties the oldest vacant context, if there are too many. False if there is no more to do now. */
static bool drain_one(void)
{
    struct cyclet_task *oldest = NULL;
    struct cyclet_task *finished = NULL;
    unsigned vacant = 0;

    EACH_TASK(task)
    {
        unsigned state = CYCLET_GET(task->state);

        if (state == FINISHED)
            finished = task;
        if (state == VACANT &&
            (!vacant++ || (int32_t)(CYCLET_GET(task->retired) - CYCLET_GET(oldest->retired)) < 0))
            oldest = task;
    }
    if (vacant <= KEPT || (!finished && !(finished = make("finished tasks", FINISHED))))
        return false;

    uintptr_t key = cyclet_hold();
    bool taken = oldest->state == VACANT;
    if (taken)
        CYCLET_PUT(oldest->state, DRAINING);
    cyclet_release(key);
    if (!taken)
        return true;

    /* A tree that is half merged cannot be searched, so it stays out of use until it is done. */
    cyclet_session.draining = oldest;
    cyclet_session.finished = finished;
    return true;
}

static bool finish_draining(void)
{
    struct cyclet_task *task = cyclet_session.draining;
    struct cyclet_task *finished = cyclet_session.finished;

    if (!task)
        return true;
    if (!cyclet_tree_merge(&finished->context.root, &task->context.root) ||
        !merge_accounts(finished, task))
        return false;
    cyclet_session.draining = NULL;
    CYCLET_PUT(task->state, EMPTY);
    return true;
}

void cyclet_task_retire(struct cyclet_task *task)
{
    drop_open_regions(&task->context.stack);

    uintptr_t key = cyclet_hold();
    bool tidy = !cyclet_session.tidying;
    cyclet_session.tidying = true;
    CYCLET_PUT(task->retired, cyclet_session.retirements++);
    CYCLET_PUT(task->state, VACANT);
    cyclet_release(key);
    if (!tidy)
        return;
    while (finish_draining() && drain_one())
        continue;
    key = cyclet_hold();
    cyclet_session.tidying = false;
    cyclet_release(key);
}
