/* The scheduler's hooks. A task is found by its handle in the nodes' hash table, under a parent
 * that no node has, so the cost does not grow with the number of tasks. */
#include "account.h"
#include "task.h"
#include "unended.h"

CYCLET_INLINE struct cyclet_node *parent_of_tasks(const struct cyclet_core *core)
{
    return (struct cyclet_node *)(void *)core->table.buckets;
}

/* Handles may be a large power of two apart, as at the tops of stacks of 512 bytes or more. So
 * their upper bits count too. */
CYCLET_INLINE struct cyclet_node **bucket_of_task(const struct cyclet_core *core,
                                                  const void *handle)
{
    return cyclet_bucket(&core->table,
                         cyclet_hash_address((const void *)((uintptr_t)handle >> 9), handle));
}

CYCLET_INLINE struct cyclet_task *find_task(const struct cyclet_core *core, const void *handle)
{
    return (struct cyclet_task *)cyclet_find_by_address(bucket_of_task(core, handle),
                                                        parent_of_tasks(core), handle);
}

/* Finds the task under the lock, since a search without it can miss, or else makes it. */
static struct cyclet_context *enrol_task(const struct cyclet_core *core, const void *handle,
                                         const char *name)
{
    struct cyclet_node **bucket = bucket_of_task(core, handle);
    uintptr_t key = cyclet_spin_lock();
    struct cyclet_task *task = find_task(core, handle);

    cyclet_spin_unlock(key);
    if (task)
        return task->context;
    task = cyclet_task_claim(name && *name ? name : "task");
    if (!task)
        return NULL;
    if (!cyclet_account_of_task(task->context, task->name)) {
        cyclet_task_retire(task);
        return NULL;
    }

    key = cyclet_spin_lock();
    CYCLET_STORE(task->key.name, handle);
    CYCLET_STORE(task->key.parent, parent_of_tasks(core));
    CYCLET_STORE(task->key.next_by_address, *bucket);
    CYCLET_STORE(*bucket, &task->key);
    cyclet_spin_unlock(key);
    return task->context;
}

/* In a marked handler the task has been left already, and the handler's end resumes the next. */
static void run_task(struct cyclet_core *core, struct cyclet_context *next)
{
    struct cyclet_scheduler *scheduler = core->scheduler;
    struct cyclet_context *last = cyclet_task_on(core);

    if (next == last)
        return;
    if (CYCLET_PARALLEL)
        cyclet_settle_core(core);
    else if (cyclet_duties(core) & CYCLET_DUTY_SETTLE)
        cyclet_settle(scheduler, last);
    cyclet_account_run(next->account);
    if (last == core->context) {
        cyclet_context_leave(core, core->time);
        cyclet_context_resume(next, core);
        return;
    }

    struct cyclet_context *level = scheduler->first_level;
    level->interrupted = next;
    scheduler->switched_from[level->switches] = last;
    if (CYCLET_RARELY(level->switches++))
        cyclet_unended_check_switches(core);
}

/* The context for a task's first switch, or NULL if it cannot be switched to. */
CYCLET_NOINLINE static struct cyclet_context *first_switch(const void *handle, const char *name,
                                                           struct cyclet_core *core)
{
    struct cyclet_context *next = NULL;
    struct cyclet_call call;

    cyclet_step_out(&call, NULL, core);

    struct cyclet_scheduler *scheduler = cyclet_accounting_start();
    if (scheduler) {
        next = handle ? enrol_task(core, handle, name) : scheduler->main;
        next = next ? next : scheduler->overflow_context;
    } else {
        cyclet_error_count_add(&cyclet_tree.lost, 1);
    }
    (void)cyclet_step_in(&call); /* a scheduler is not moved to another core as it switches */
    if (!scheduler) /* tasks now share one context, and nothing that is open in it can be trusted */
        cyclet_frames_flag(call.top, CYCLET_FLAG_NO_MEMORY);
    return next;
}

/* `task` is NULL if it was not found. */
CYCLET_NOINLINE static void switch_in_any_case(const void *handle, struct cyclet_core *core,
                                               const struct cyclet_task *task)
{
    const struct cyclet_scheduler *scheduler = core->scheduler;
    struct cyclet_context *next = NULL;

    if (scheduler && scheduler->accounting)
        next = task ? task->context : handle ? NULL : scheduler->main;
    if (next || (next = first_switch(handle, core->next_task_name, core)))
        run_task(core, next);
}

static void switch_task(const void *handle, struct cyclet_core *core)
{
    const struct cyclet_task *task = find_task(core, handle);

    if (CYCLET_PARALLEL || CYCLET_RARELY(!task) ||
        CYCLET_RARELY(cyclet_duties(core) | (uintptr_t)core->context->interrupted)) {
        switch_in_any_case(handle, core, task);
        return;
    }

    const struct cyclet_running_total *time = core->time;
    struct cyclet_context *next = task->context;
    if (next == core->context)
        return;
    cyclet_account_run(next->account);
    cyclet_context_leave(core, time);
    cyclet_context_resume_quickly(core, next, time);
}

void(cyclet_task_switch)(const void *task, const char *name)
{
    cyclet_this_core()->next_task_name = name; /* a core's scheduler makes one switch at a time */
    cyclet_enter_gate(task, switch_task);
}

static void rename_task(const void *argument, struct cyclet_core *core)
{
    const struct cyclet_named_task *request = argument;
    uintptr_t key = cyclet_spin_lock();
    struct cyclet_task *task = core->scheduler ? find_task(core, request->handle) : NULL;

    if (task)
        cyclet_task_set_name(task, request->name);
    cyclet_spin_unlock(key);
}

void(cyclet_task_rename)(const void *task, const char *name)
{
    const struct cyclet_named_task request = {task, name};

    if (name && *name)
        cyclet_pass_gate(&request, rename_task);
}

static struct cyclet_task *take_out_of_table(const struct cyclet_core *core, const void *handle)
{
    uintptr_t key = cyclet_spin_lock();
    struct cyclet_task *task = find_task(core, handle);

    if (task) {
        cyclet_unlink_by_address(bucket_of_task(core, handle), &task->key);
        CYCLET_STORE(task->key.parent, NULL);
    }
    cyclet_spin_unlock(key);
    return task;
}

static void exit_task(const void *handle, struct cyclet_core *core)
{
    struct cyclet_scheduler *scheduler = core->scheduler;
    struct cyclet_task *task = scheduler ? take_out_of_table(core, handle) : NULL;
    struct cyclet_call call;

    if (!task)
        return;
    cyclet_settle(scheduler, task->context);

    /* A task that ends itself may never run again once it is preempted, so it stays masked. */
    if (task->context == cyclet_task_on(core)) {
        switch_in_any_case(NULL, core, NULL);
        if (core->context->interrupted && scheduler->first_level->switches)
            scheduler->first_level->switches--; /* the scheduler's own switch is still to come */
        cyclet_task_retire(task);
        return;
    }
    cyclet_step_out(&call, NULL, core);
    cyclet_task_retire(task);
    (void)cyclet_step_in(&call);
}

void(cyclet_task_exit)(const void *task)
{
    cyclet_pass_gate(task, exit_task);
}
