/* The scheduler, calling Zephyr's user tracing hooks. It switches inside a marked handler. */
/* board: qemu-rv32 -Irtos -Itests/rtos */
#include <cyclet/port.h>
#include <cyclet_zephyr.h>

#include "scheduler.h"

unsigned irq_lock(void)
{
    return (unsigned)cyclet_port_lock();
}

void irq_unlock(unsigned key)
{
    cyclet_port_unlock(key);
}

k_tid_t k_sched_current_thread_query(void)
{
    return (k_tid_t)task_current;
}

const char *k_thread_name_get(k_tid_t thread)
{
    return ((struct task *)thread)->name;
}

const bool hooks_mark = true;

void hook_created(struct task *task)
{
    sys_trace_thread_create_user((k_tid_t)task);
}

void hook_deleted(struct task *task)
{
    sys_trace_thread_abort_user((k_tid_t)task);
}

void hook_switched(void)
{
    sys_trace_thread_switched_in_user();
}

void hook_handler(void (*body)(void))
{
    sys_trace_isr_enter_user();
    body();
    sys_trace_isr_exit_user();
}
