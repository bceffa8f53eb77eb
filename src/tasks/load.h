/* Reading the accounts. */
#ifndef CYCLET_LOAD_H
#define CYCLET_LOAD_H

#include "../tree/feature.h"

/* The scheduler's hook for a dump: the load of each event that is in every pass, all as they were
 * at one instant. */
void cyclet_dump_load(struct cyclet_feature *feature, struct cyclet_writer *out);

#endif
