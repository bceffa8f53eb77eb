/* The records worst, other and deadline. */
#ifndef TOOL_DEADLINE_DECODE_H
#define TOOL_DEADLINE_DECODE_H

#include "model/profile.h"
#include "read/record.h"

/* `region` is the one that the record names. */
void decode_worst(struct profile *profile, struct region *region, struct record *record);
void decode_other(struct profile *profile, struct region *region, struct record *record);

/* `deadlines` has a struct deadline for each name, which it owns. */
void decode_deadline(struct profile *profile, GHashTable *deadlines, struct record *record);

/* After the last record: gives each region its deadline. `one_rate` is false if the clock's rate
 * has changed, so that a count since the start cannot be made a time. */
void settle_deadlines(struct profile *profile, GHashTable *deadlines, bool one_rate);

#endif
