/* Every switch runs the same instructions, so that tests can tell its cost from an error. */
/* board: qemu-rv32 */
#include "scheduler.h"

#include <cyclet/port.h>

static struct task main_task = {.next = &main_task, .name = "first"};

struct task *volatile task_current = &main_task;

static void advance(void)
{
    cpu_acknowledge();
    task_current = task_current->next;
    hook_switched();
}

void *scheduler_switch(void *sp)
{
    task_current->sp = sp;
    hook_handler(advance);
    return task_current->sp;
}

static struct task *before(const struct task *task)
{
    struct task *at = &main_task;

    while (at && at->next != task)
        at = at->next == &main_task ? NULL : at->next;
    return at;
}

static void run(void)
{
    task_current->entry();
    task_delete(task_current);
}

void task_create(struct task *task, const char *name, void (*entry)(void))
{
    uintptr_t key = cyclet_port_lock();

    task->name = name;
    task->entry = entry;
    task->sp = cpu_first_frame(task->stack + sizeof task->stack / sizeof *task->stack, run);
    task->next = &main_task;
    before(&main_task)->next = task;
    hook_created(task);
    cyclet_port_unlock(key);
}

void task_delete(struct task *task)
{
    uintptr_t key = cyclet_port_lock();

    before(task)->next = task->next;
    hook_deleted(task);
    cyclet_port_unlock(key);
    while (task == task_current)
        task_yield(true);
}

void task_join(const struct task *task)
{
    for (bool alive = true; alive;) {
        task_yield(true);

        uintptr_t key = cyclet_port_lock();
        alive = before(task);
        cyclet_port_unlock(key);
    }
}
