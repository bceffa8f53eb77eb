/* Zephyr's user tracing format, and one hook more. The format has a hook for a thread's abort, but
 * the kernel never calls it. The scheduler does pass this trace point, once the thread is dead. */
#ifndef CYCLET_TRACING_USER_H
#define CYCLET_TRACING_USER_H

#include_next <tracing_user.h>

#ifdef __cplusplus
extern "C" {
#endif

struct k_thread;
void cyclet_zephyr_thread_ended(struct k_thread *thread);

#ifdef __cplusplus
}
#endif

#undef sys_port_trace_k_thread_sched_abort
#define sys_port_trace_k_thread_sched_abort(thread) cyclet_zephyr_thread_ended(thread)

#endif
