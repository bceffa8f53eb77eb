/* The CPUs of every port, from the tables that the target links. */
#ifndef TOOL_CATALOG_H
#define TOOL_CATALOG_H

#include <glib.h>

#include "plan/plan.h"

/* Fills in CPU number `index`, with all of its counters. False past the last. */
bool catalog_at(unsigned index, struct cyclet_target *target);
const char *catalog_name_at(unsigned index); /* NULL past the last */
bool catalog_find(const char *cpu, struct cyclet_target *target);

/* Offers the nearest name. Returns a status. */
int complain_of_cpu(const char *cpu);

/* What a CPU calls a portable event, or NULL. `cpu` may be NULL or unknown. */
const char *own_name(const char *cpu, const char *portable);

/* The CPU's metrics: its own, then the portable ones that they do not replace. */
GPtrArray *catalog_metrics(const struct cyclet_target *target);

#endif
