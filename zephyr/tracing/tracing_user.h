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

/* The format's default hooks for RTIO print a line on the console for each call. An application
 * that has not chosen the format itself must not get those. */
#ifdef CONFIG_TRACING_NONE
#undef sys_port_trace_rtio_submit_enter
#define sys_port_trace_rtio_submit_enter(...)
#undef sys_port_trace_rtio_submit_exit
#define sys_port_trace_rtio_submit_exit(...)
#undef sys_port_trace_rtio_sqe_acquire_enter
#define sys_port_trace_rtio_sqe_acquire_enter(...)
#undef sys_port_trace_rtio_sqe_acquire_exit
#define sys_port_trace_rtio_sqe_acquire_exit(...)
#undef sys_port_trace_rtio_sqe_cancel
#define sys_port_trace_rtio_sqe_cancel(...)
#undef sys_port_trace_rtio_cqe_submit_enter
#define sys_port_trace_rtio_cqe_submit_enter(...)
#undef sys_port_trace_rtio_cqe_submit_exit
#define sys_port_trace_rtio_cqe_submit_exit(...)
#undef sys_port_trace_rtio_cqe_acquire_enter
#define sys_port_trace_rtio_cqe_acquire_enter(...)
#undef sys_port_trace_rtio_cqe_acquire_exit
#define sys_port_trace_rtio_cqe_acquire_exit(...)
#undef sys_port_trace_rtio_cqe_release
#define sys_port_trace_rtio_cqe_release(...)
#undef sys_port_trace_rtio_cqe_consume_enter
#define sys_port_trace_rtio_cqe_consume_enter(...)
#undef sys_port_trace_rtio_cqe_consume_exit
#define sys_port_trace_rtio_cqe_consume_exit(...)
#undef sys_port_trace_rtio_txn_next_enter
#define sys_port_trace_rtio_txn_next_enter(...)
#undef sys_port_trace_rtio_txn_next_exit
#define sys_port_trace_rtio_txn_next_exit(...)
#undef sys_port_trace_rtio_chain_next_enter
#define sys_port_trace_rtio_chain_next_enter(...)
#undef sys_port_trace_rtio_chain_next_exit
#define sys_port_trace_rtio_chain_next_exit(...)
#endif

#endif
