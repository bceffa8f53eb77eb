/* Letting a start know which task is running, so that nobody has to yield after one. */
#include <cyclet/kernel.h>

#include "../session/session.h"
#include "task.h"

static struct cyclet_named_task running_tasks[CYCLET_CORE_RECORDS];

static struct cyclet_named_task *running_here(void)
{
    return &running_tasks[cyclet_this_core() - cyclet_cores];
}

static void switch_to_running_task(void)
{
    uintptr_t key = cyclet_irq_save();
    const struct cyclet_named_task *running = running_here();

    cyclet_task_switch(running->handle, running->name);
    cyclet_irq_restore(key);
}

void(cyclet_on_start)(void (*function)(void))
{
    CYCLET_STORE(cyclet_after_start, function);
}

CYCLET_NOINLINE static void switch_now_and_at_each_start(void)
{
    cyclet_on_start(switch_to_running_task);
    switch_to_running_task();
}

bool(cyclet_kernel_switch)(const void *task, const char *name)
{
    struct cyclet_named_task *running = running_here();
    bool first = !running->handle;

    running->handle = task;
    running->name = name;
    if (CYCLET_RARELY(first)) {
        switch_now_and_at_each_start();
        return true;
    }
    cyclet_task_switch(task, name);
    return false;
}
