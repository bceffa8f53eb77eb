/* Figures for one unit of work, such as cycles/byte. They are metrics, which only the regions that
 * have that unit have a value for. */
#ifndef TOOL_UNITS_H
#define TOOL_UNITS_H

#include "model/profile.h"

/* Adds them to one run, for each event and for time. It may set the profile's `excess`. */
void profile_add_units(struct profile *profile);

/* Whether the region was not given the column's unit. Either may be NULL, and then it was not. */
bool lacks_units(const struct region *region, const struct column *column);

#endif
