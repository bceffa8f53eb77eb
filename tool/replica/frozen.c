/* Stored images hold these numbers, and no descriptor says so. The replica copies them as they are.
 * To change one, add a line to a list in tree/layout.h, and have the reader translate the old value
 * for an image that lacks that line. */
#include <cyclet/tasks.h>

#include "trace/timeline.h"
#include "watch/watch.h"

#define FROZEN(name, value) _Static_assert((name) == (value), "stored images hold " #name)

FROZEN(CYCLET_BINS, 96);
FROZEN(CYCLET_TRACE_BLOCKS, 8);
FROZEN(CYCLET_CLOCK_STOPPED, 0x80000000U);

FROZEN(CYCLET_NODE_PUBLIC, 0x003fffffU);
FROZEN(CYCLET_NODE_TIMED, 0x00400000U);
FROZEN(CYCLET_NODE_MISTIMED, 0x00800000U);
FROZEN(CYCLET_NODE_UNTIMED, 0x02000000U);
FROZEN(CYCLET_NODE_STALE, 0x08000000U);
FROZEN(CYCLET_NODE_REMOVED, 0x10000000U);
FROZEN(CYCLET_NODE_WATCHED, 0x20000000U);
FROZEN(CYCLET_NODE_LONG, 0x40000000U);
FROZEN(CYCLET_NODE_ENDING, 0x80000000U);

/* A record that begins with another is read as that one too. */
FROZEN(offsetof(struct cyclet_root, node), 0);
FROZEN(offsetof(struct cyclet_timeline, feature), 0);
