/* What reports read of tasks and handlers. Call these through the session's hooks of the same
 * names, which are NULL unless the program has any, so that other programs do not link them. */
#ifndef CYCLET_LOAD_H
#define CYCLET_LOAD_H

#include <cyclet/tasks.h>

#include "results.h"

/* cyclet_walk_load for the event in a steady slot (plan.passes->slots[slot]). The caller has
 * claimed the walk. */
int cyclet_walk_slot_load(unsigned slot, enum cyclet_since since,
                          int (*visit)(void *user, const struct cyclet_load *load), void *user);

/* The steady slot whose event elapsed time is in, or -1 if there is none. */
int cyclet_clock_slot(void);

/* One place's interruptions and elapsed time. */
void cyclet_region_elapsed(const struct cyclet_region *region, struct cyclet_elapsed *out);

void cyclet_print_interruptions(struct cyclet_table *table);

#endif
