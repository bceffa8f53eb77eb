/* The core's descriptor. A start notes its address, and so the linker keeps it. */
#include "../base/pool.h"
#include "../gate/timer.h"
#include "../tree/feature.h"
#include "session.h"

#define CYCLET_LAYOUT_VALUE_version CYCLET_LAYOUT_VERSION
#define CYCLET_LAYOUT_VALUE_cores (CYCLET_PORT_THREADS ? 0 : CYCLET_CORES)
#define CYCLET_LAYOUT_VALUE_tallies CYCLET_NODE_HEAD

CYCLET_LINKED_BY_NAME const uint8_t cyclet_layout[] = CYCLET_LAYOUT(CORE);
