/* What `cyclet diff` and `cyclet check` share: from profiles and limits to a verdict. */
#ifndef TOOL_GATE_H
#define TOOL_GATE_H

#include "model/diff.h"

struct gate {
    GPtrArray *limits[LIMIT_KINDS]; /* as typed; each may be NULL */
    unsigned format;                /* in gate_formats */
    bool strict;
};

extern const char *const gate_formats[];

/* Writes the result and any warnings, and returns the exit status. For budgets the two views are
 * the same. */
int gate_judge(const struct gate *gate, const struct view *before, const struct view *after);

#endif
