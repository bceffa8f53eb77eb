/* From a run's addresses to names. */
#ifndef TOOL_SAMPLES_NAME_H
#define TOOL_SAMPLES_NAME_H

#include "elf/symbols.h"
#include "model/samples.h"

/* Gives a run's addresses their names; `symbols` may be NULL. Returns NULL, or why the ELF file is
 * not of this run. */
const char *profile_name(struct profile **run, struct symbols *symbols);

#endif
