/* Benchmarks: a body that is warmed up and repeated, and the units of work in a call. */
#ifndef CYCLET_BENCHMARK_H
#define CYCLET_BENCHMARK_H

#include <cyclet/cyclet.h>
#include <cyclet/detail/repeat.h>

/* A loop, like `for`. It runs the statement that follows `warmups` times as if between CYCLET_PAUSE
 * and CYCLET_RESUME, and then `repetitions` times, each as a call of the region.
 *
 *     CYCLET_BENCHMARK("crc", 2, 100) {
 *         CYCLET_KEEP(crc32(packet, sizeof packet));
 *     }
 *
 * `continue` ends a call. `break`, `return` and a `goto` outward end it, and the loop. The counts
 * are uint32_t, and are evaluated once. It needs GNU C or C++, and is exact where CYCLET_SCOPE is.
 * With CYCLET_ENABLED=0 it is a plain loop of as many turns. */
#define CYCLET_BENCHMARK(name, warmups, repetitions) CYCLET_BENCHMARK_(name, warmups, repetitions)

#ifdef __cplusplus
extern "C" {
#endif

/* Says that each call of a region does `count` units of work, such as 1024 and "byte". Reports
 * then give each event for one unit too, as "cycles/byte". Both texts are copied. It holds for the
 * calls so far as well, and until the next start.
 *
 * To change it for a region that has calls gives CYCLET_ERR_CONFLICT, as they would not be alike.
 * Reports then have no figure for a unit until that region is reset. */
int cyclet_set_units(const char *region, uint32_t count, const char *unit);

#ifdef __cplusplus
}
#endif

#endif
