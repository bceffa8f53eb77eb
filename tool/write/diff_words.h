/* A change in words, for tables and for warnings. */
#ifndef TOOL_DIFF_WORDS_H
#define TOOL_DIFF_WORDS_H

#include <inttypes.h>

#include "model/diff.h"

#define UNRECORDED_WORDS \
    "%" PRIu64 " calls were not recorded, so no limit applies to them: see `cyclet report`"

/* These append to `to`. */
void put_subject(GString *to, const struct change *change); /* cycles, cycles.max or calls */
void put_verdict(GString *to, const struct diff *diff, const struct change *change);

/* A sentence that names the region. False, with nothing added, if there is no cause for one. */
bool put_warning(GString *to, const struct diff *diff, const struct change *change);

/* For JSON. */
const char *verdict_key(const struct change *change);

#endif
