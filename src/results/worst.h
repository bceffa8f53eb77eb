/* Each region's worst call: the one with the greatest elapsed time.
 *
 * Elapsed time is a count of the clock slot's event. A thread's counters stand while it waits, so
 * under POSIX with no timer it is the port's nanoseconds, and only timed regions have one. */
#ifndef CYCLET_WORST_H
#define CYCLET_WORST_H

#include "../tree/feature.h"
#include "results.h"

#define CYCLET_COUNT_UNKNOWN UINT64_MAX

/* The feature's state, and its `measured` hook. output/dump_worst.h turns it on. */
struct cyclet_worst_calls {
    struct cyclet_feature feature;
    int slot; /* the clock slot */
};

void cyclet_worst_consider(struct cyclet_feature *feature, const struct cyclet_ended_call *call);

/* Counts of elapsed time in a second, or 0 if that is not known. */
uint64_t cyclet_elapsed_hz(void);

/* A call's elapsed time, or CYCLET_COUNT_UNKNOWN. */
uint64_t cyclet_elapsed_of_call(const struct cyclet_ended_call *call);

/* CYCLET_NS_UNKNOWN if either is not known. */
uint64_t cyclet_ns_of(uint64_t count, uint64_t hz);

/* The time since the start, as of this core's last mark, and its counts in a second or 0.
 * Interrupts are masked for the first, and `slot` is the clock slot. */
CYCLET_INLINE uint64_t cyclet_now(const struct cyclet_core *core, unsigned slot)
{
#if CYCLET_PORT_THREADS
    (void)core, (void)slot;
    return cyclet_port_time();
#else
    return cyclet_total_now(&core->totals[slot]);
#endif
}

CYCLET_INLINE uint64_t cyclet_now_hz(void)
{
    return CYCLET_PORT_THREADS ? CYCLET_BILLION : cyclet_elapsed_hz();
}

struct cyclet_worst_figures {
    struct cyclet_worst_call worst;
    uint64_t misses;
    uint32_t flags;
};

/* For a node that does not change meanwhile. False if it has no worst call. */
bool cyclet_worst_of_node(struct cyclet_worst_figures *out, const struct cyclet_node *node);

/* For a merge, before the calls of `from` are added after those of `to`. */
void cyclet_worst_merge(struct cyclet_node *to, const struct cyclet_node *from);

#endif
