/* A check of the port against the chip that it runs on. docs/self-test.md explains the report. */
#ifndef CYCLET_SELFTEST_H
#define CYCLET_SELFTEST_H

#include <cyclet/cyclet.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Code of yours that is sure to cause an event which the self-test cannot, such as a TLB miss. It
 * runs with interrupts masked. */
struct cyclet_workload {
    const char *event; /* NULL ends an array */
    void (*run)(void);
};

/* Puts each event of this CPU on a counter, runs code whose counts are known, and writes a line for
 * it: exact, plausible, wrong, dead or untested. Returns how many of those lines contradict the
 * port's table, or a negative error.
 *
 * An event is tried on its first counter, and on each counter where its code differs. An exact one
 * is tried on all of them, and any that differs gets a line of its own.
 *
 * `scratch` is memory to cause cache misses with: cacheable, and at least twice the size of the
 * data cache. Its contents are kept, but nothing else may write to it meanwhile. It and `workloads`
 * may be NULL, which leaves more events untested.
 *
 * Call it from a task, before cyclet_start or after cyclet_stop (else CYCLET_ERR_BUSY). What was
 * set through counters.h is lost. Interrupts are masked for up to one sweep of `scratch` at a time.
 */
int cyclet_selftest(cyclet_sink sink, void *user, void *scratch, size_t size,
                    const struct cyclet_workload *workloads);

#ifdef __cplusplus
}
#endif

#endif
