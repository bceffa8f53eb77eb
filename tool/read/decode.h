/* From a dump's records to a profile. */
#ifndef TOOL_DECODE_H
#define TOOL_DECODE_H

#include "model/profile.h"
#include "read/log.h"

/* Adds to the dump's damage what was lost by it. Returns NULL if the dump has a refusal then. */
struct profile *decode_dump(struct dump *dump);

#endif
