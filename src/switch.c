/* The scheduler's hooks, and other cores. */
#include "traffic.h"

static struct cyclet_task **bucket_of(const void *id)
{
    uintptr_t bits = (uintptr_t)id >> 3;

    return &cyclet_session.tasks[(bits ^ bits >> 4 ^ bits >> 8) % CYCLET_TASK_BUCKETS];
}

static struct cyclet_task *scan(const void *id)
{
    struct cyclet_task *task = CYCLET_GET(*bucket_of(id));

    while (task && CYCLET_GET(task->id) != id)
        task = CYCLET_GET(task->chain);
    return task;
}

/* Another core may move a task to another chain under a scan, so only a hit is sure without the
 * lock. */
static struct cyclet_task *find(const void *id)
{
    struct cyclet_task *task = scan(id);

    if (CYCLET_PARALLEL && !task) {
        uintptr_t key = cyclet_hold();

        task = scan(id);
        cyclet_release(key);
    }
    return task;
}

static struct cyclet_task *enrol(const void *id, const char *name)
{
    struct cyclet_task *task = cyclet_task_claim(name && *name ? name : "task");

    if (!task)
        return NULL;
    struct cyclet_stack *stack = &task->context.stack;
    if (!stack->account) {
        stack->account = cyclet_account_make(task->name, CYCLET_LOAD_TASK);
        if (!stack->account) {
            cyclet_task_retire(task);
            return NULL;
        }
        cyclet_account_publish(stack->account);
    }
    stack->base->hinder &= ~CYCLET_FRAME_IDLE;

    uintptr_t key = cyclet_hold();
    CYCLET_PUT(task->id, id);
    CYCLET_PUT(task->chain, *bucket_of(id));
    CYCLET_PUT(*bucket_of(id), task);
    cyclet_release(key);
    return task;
}

/* In a marked handler the task is parked already, and the handler's end resumes the new one. */
static void run_next(struct cyclet_call *call, struct cyclet_context *next)
{
    bool in_task = !call->core->traffic->level;

    if (next == call->core->context)
        return;
    if (in_task) {
        cyclet_stack_settle(call);
        cyclet_breathe(call);
        cyclet_stack_park(call->core);
    }
    call->core->context = next;
    cyclet_account_run(next->stack.account);
    if (in_task)
        cyclet_stack_resume(call->core);
}

static void switch_task(struct cyclet_call *call)
{
    const void *id = (const void *)call->how;
    struct cyclet_traffic *traffic = call->core->traffic;

    if (!(traffic && traffic->hidden) && !cyclet_accounting_start(call)) {
        /* Tasks now share one stack, and nothing that is open on it can be trusted. */
        cyclet_count_mishap(&cyclet_session.lost, 1);
        for (struct cyclet_frame *frame = call->core->top; frame; frame = frame->outer) {
            frame->rare.flags |= CYCLET_FLAG_NO_MEMORY;
            cyclet_frame_soil(frame);
        }
        return;
    }
    cyclet_unmask(call);
    struct cyclet_task *task = id ? find(id) : NULL;
    if (id && !task)
        task = enrol(id, call->name);
    cyclet_mask(call);
    traffic = call->core->traffic;
    run_next(call, task ? &task->context : id ? traffic->homeless : traffic->main);
}

void(cyclet_task_switch)(const void *task, const char *name)
{
    cyclet_careful(name, (uintptr_t)task, switch_task);
}

static void exit_task(struct cyclet_call *call)
{
    const void *id = (const void *)call->how;
    uintptr_t key = cyclet_hold();
    struct cyclet_task **link = bucket_of(id);

    while (*link && (*link)->id != id)
        link = &(*link)->chain;
    struct cyclet_task *task = *link;
    if (task) {
        CYCLET_PUT(*link, task->chain);
        CYCLET_PUT(task->id, NULL);
    }
    cyclet_release(key);
    if (!task)
        return;

    /* A task that ends itself may never run again once it is preempted, so it stays masked. */
    if (call->core->context == &task->context) {
        uintptr_t outer = call->key;

        call->key = CYCLET_LOCK();
        run_next(call, call->core->traffic->main);
        cyclet_task_retire(task);
        CYCLET_UNLOCK(call->key);
        call->key = outer;
    } else {
        cyclet_unmask(call);
        cyclet_task_retire(task);
        cyclet_mask(call);
    }
}

void(cyclet_task_exit)(const void *task)
{
    cyclet_careful(NULL, (uintptr_t)task, exit_task);
}

int cyclet_core_start(void)
{
    struct cyclet_target target;
    struct cyclet_unit unit;

    if (!CYCLET_GET(cyclet_session.started))
        return CYCLET_ERR_NOT_STARTED;
    if (cyclet_measuring(CYCLET_JOINED_CORE(NULL)))
        return 0;
    cyclet_target_open(&target, &unit);
    if (unit.cpu != cyclet_session.unit.cpu || (cyclet_session.unit.present & ~unit.present))
        return CYCLET_ERR_UNAVAILABLE;

    struct cyclet_context *context = cyclet_main_make("main");
    if (!context)
        return CYCLET_ERR_MEMORY;
    cyclet_context_publish(context);
    cyclet_core_prepare(context, cyclet_session.plan.passes);
    cyclet_core_open();
    return 0;
}
