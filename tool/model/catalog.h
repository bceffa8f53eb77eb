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

/* An event's portable name if it has one, and else the CPU's own. For a portable constant,
 * `target->cpu` may be NULL. */
const char *catalog_event_name(const struct cyclet_target *target, unsigned id);

/* The same for any name that a list takes, or NULL. `cpu` may be NULL or unknown. */
const char *table_name(const char *cpu, const char *typed);

/* The CPU's metrics: its own, then the portable ones that they do not replace. */
GPtrArray *catalog_metrics(const struct cyclet_target *target);

#endif
