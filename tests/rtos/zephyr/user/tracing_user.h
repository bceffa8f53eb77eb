/* Stands in for the header of Zephyr's user tracing format. Its RTIO hooks print by default. */
#ifndef TRACE_USER_H
#define TRACE_USER_H

static unsigned lines_printed;

#define sys_port_trace_k_thread_sched_abort(thread)
#define sys_port_trace_rtio_submit_enter(rtio, wait_count) lines_printed++
#define sys_port_trace_rtio_cqe_release(rtio, cqe) lines_printed++

#endif
