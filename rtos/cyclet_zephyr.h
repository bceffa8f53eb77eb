/* Zephyr: include this in exactly one source file, and set CONFIG_TRACING, CONFIG_TRACING_USER and
 * CONFIG_THREAD_NAME. It defines the hooks of the user tracing format. See docs/rtos.md. */
#ifndef CYCLET_ZEPHYR_H
#define CYCLET_ZEPHYR_H

#include <cyclet/tasks.h>
#include <zephyr/kernel.h>

#ifndef CONFIG_TRACING_USER
#error "cyclet needs CONFIG_TRACING=y and CONFIG_TRACING_USER=y"
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(misc-definitions-in-headers): they replace the kernel's weak ones */

/* k_current_get may read thread-local storage, which is not yet the new thread's. */
void sys_trace_thread_switched_in_user(void)
{
    unsigned key = irq_lock();
    k_tid_t thread = k_sched_current_thread_query();

    cyclet_task_switch(thread, k_thread_name_get(thread));
    irq_unlock(key);
}

void sys_trace_thread_abort_user(struct k_thread *thread)
{
    cyclet_task_exit(thread);
}

/* Not every kernel calls the hook above, but a new thread shows that any other at its address has
 * gone. */
void sys_trace_thread_create_user(struct k_thread *thread)
{
    cyclet_task_exit(thread);
}

/* The hooks do not say which interrupt it is, and there is none for the tick alone. */
void sys_trace_isr_enter_user(void)
{
    CYCLET_ISR_BEGIN("isr");
    cyclet_poll();
}

void sys_trace_isr_exit_user(void)
{
    CYCLET_ISR_END("isr");
}

/* NOLINTEND(misc-definitions-in-headers) */

#ifdef __cplusplus
}
#endif

#endif
