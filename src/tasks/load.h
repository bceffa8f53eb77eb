/* Reading the accounts. */
#ifndef CYCLET_LOAD_H
#define CYCLET_LOAD_H

#include <cyclet/tasks.h>

/* cyclet_walk_load for the event in a slot that is the same in every pass. The caller has claimed
 * the walk. */
int cyclet_walk_accounts(unsigned slot, enum cyclet_since since,
                         int (*visit)(void *user, const struct cyclet_load *load), void *user);

#endif
