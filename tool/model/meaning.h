/* What a column counts, whatever it is called. A label can stand for any event or ratio. */
#ifndef TOOL_MEANING_H
#define TOOL_MEANING_H

#include "model/profile.h"

/* Sets `meaning` in each column of one run, and `higher_is_better` where the dump does not say. */
void profile_add_meanings(struct profile *profile);

/* Whether two columns, of one CPU, are known to count different things. Either may be NULL. */
bool meanings_differ(const struct column *one, const struct column *other);

#endif
