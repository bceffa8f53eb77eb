/* Sampling: where in the code an event happens, with no marks in it. docs/profiling.md has each
 * CPU's wiring. The calls act on the calling core. Bare metal only. */
#ifndef CYCLET_SAMPLE_H
#define CYCLET_SAMPLE_H

#include <cyclet/cyclet.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Takes a sample every `period` events on average, from now until cyclet_sample_stop or the end of
 * measuring. It comes after cyclet_start. `event` is one event, spelt as in a list, and needs a
 * counter that can interrupt and that regions leave free. NULL means that a timer of the caller's
 * does the interrupting, and `period` is in that timer's unit. An event's period under twice the
 * library's own cost for a sample is refused. Nothing is sampled during CYCLET_PAUSE.
 *
 * Cyclet owns `memory` until the next start of either kind. Each different pair of address and
 * open region takes three words of it; give twice what you expect. A sample that finds no room is
 * counted as dropped. Samples point to regions, so the memory of removed regions and finished tasks
 * is not used again until the next cyclet_start.
 *
 * A second call starts afresh. Returns 0, or a negative error that cyclet_error explains. */
int cyclet_sample_start(const char *event, uint32_t period, void *memory, size_t size);

/* For the counter's overflow handler, or the timer's: records the interrupted address under the
 * open region. It comes before any CYCLET_ISR_BEGIN. With an event it also acknowledges the
 * counter, and does what cyclet_poll would in that handler.
 *
 * Returns the time to the next sample, for a timer to be set to: a random half to one and a half
 * periods, so that samples do not keep step with periodic work. 0 means that sampling is off. */
uint32_t cyclet_sample(uintptr_t address);

/* The samples stay, for cyclet_print and cyclet_dump. */
void cyclet_sample_stop(void);

#ifdef __cplusplus
}
#endif

#endif
