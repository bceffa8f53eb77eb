/* Why a call was late: worst calls, deadlines and the timeline. Set-up calls come after a start,
 * and hold until the next. */
#ifndef CYCLET_TRACE_H
#define CYCLET_TRACE_H

#include <cyclet/tasks.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Deadlines ---- */

/* Counts the calls of a region or span whose elapsed time is over the limit, and notes who ran
 * instead during the worst. The name is copied. 0 withdraws the deadline.
 *
 * Time needs cyclet_set_clock or cyclet_use_timer, except on Linux. With neither it returns
 * CYCLET_ERR_UNAVAILABLE; the deadline is kept, and reports say that calls went unchecked. */
int cyclet_set_deadline(const char *region, uint32_t microseconds);

/* Calls back after each miss, as cyclet_call_every does. NULL cancels. */
int cyclet_on_miss(const char *region, void (*callback)(void *user, const char *region),
                   void *user);

/* A time is CYCLET_NS_UNKNOWN if it is not known. */
struct cyclet_worst {
    uint64_t call; /* which it was, from 1, among the calls in its place; 0 if that is not known */
    uint64_t elapsed_ns, own_ns;
    uint64_t ended_ns; /* since the start */
    uint64_t misses;   /* of the deadline, in all places */
    uint32_t flags;
    uint32_t reserved[3];
};

/* The region's call with the greatest elapsed time. Its number, its own time and its end are kept
 * once the program has a marked handler, a task, a span, a deadline or a timeline. */
int cyclet_get_worst(const char *region, struct cyclet_worst *out);

/* ---- The timeline ---- */

/* Records every begin, end, handler, switch and span in a ring, which a dump includes. With one
 * event, an entry takes 8 bytes on a 32-bit CPU. The ring keeps the latest entries; after a missed
 * deadline, half of it keeps those that led up to the worst miss. Cores share the memory equally.
 * NULL ends the recording, and gives the memory back. Not for handlers. */
int cyclet_trace_start(void *memory, size_t size);

/* Writes what has not been flushed yet, in lines like a dump's. It counts as a report, so it gets
 * CYCLET_ERR_BUSY while another runs. */
int cyclet_trace_flush(cyclet_sink sink, void *user);

/* An instant, and a value to plot. They may be used wherever marks may. A name is copied when it is
 * first seen. */
void cyclet_trace_instant(const char *name);
void cyclet_trace_value(const char *name, int32_t value);

#ifdef __cplusplus
}
#endif

#if !CYCLET_ENABLED
#define cyclet_trace_instant(name) ((void)sizeof(name))
#define cyclet_trace_value(name, value) ((void)sizeof(name), (void)sizeof(value))
#endif

#endif
