/* The scheduler, calling cyclet itself. It switches inside a marked handler. */
/* board: qemu-rv32 */
#include <cyclet/tasks.h>

#include "scheduler.h"

const bool hooks_mark = true;

void hook_created(struct task *task)
{
    cyclet_task_exit(task);
}

void hook_deleted(struct task *task)
{
    cyclet_task_exit(task);
}

void hook_switched(void)
{
    cyclet_task_switch(task_current, task_current->name);
}

void hook_handler(void (*body)(void))
{
    CYCLET_ISR_BEGIN("isr");
    cyclet_poll();
    body();
    CYCLET_ISR_END("isr");
}
