/* The scheduler, calling the trace macros where FreeRTOS does. Its handler is not marked. */
/* board: qemu-rv32 -Irtos */
#include "scheduler.h"

/* Stand-ins for what task.h declares. The handle's type is incomplete, as it is there. */
typedef struct tskTaskControlBlock *TaskHandle_t;

#define configTICK_RATE_HZ 1000

#include <cyclet_freertos.h>

static TaskHandle_t xTaskGetCurrentTaskHandle(void)
{
    return (TaskHandle_t)task_current;
}

static const char *pcTaskGetName(TaskHandle_t task)
{
    return (task ? (struct task *)task : task_current)->name;
}

const bool hooks_mark = false;

void hook_created(struct task *task)
{
    (void)task;
}

void hook_deleted(struct task *task)
{
    traceTASK_DELETE((TaskHandle_t)task);
}

void hook_switched(void)
{
    traceTASK_SWITCHED_IN();
}

void hook_handler(void (*body)(void))
{
    traceTASK_INCREMENT_TICK(0);
    body();
}
