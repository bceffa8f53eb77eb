/* The records timeline, events, recorded, named and counted. */
#ifndef TOOL_TIMELINE_DECODE_H
#define TOOL_TIMELINE_DECODE_H

#include "model/timeline.h"
#include "read/log.h"

/* The timeline of a dump and of the flushes that go with it; or NULL if they have none. What is
 * lost or malformed becomes a gap. */
struct timeline *decode_timeline(const struct dump *dump);

#endif
