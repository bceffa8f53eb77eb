#include "cyclet_events.h"

static const uint8_t widths[] = {32, 32, 32, 32, 32, 32, 32, 32, 32};

#define UNIT \
    .counters = CYCLET_OR1K_PCU | CYCLET_OR1K_TIMER, .widths = widths, \
    .filtered = CYCLET_OR1K_PCU, .modes = CYCLET_USER | CYCLET_KERNEL, .sums = true, \
    .raw_counters = CYCLET_OR1K_PCU, .raw_bits = 0x3fffff0

CYCLET_DEFINE_CPU(or1k, OR1K, CYCLET_OR1K_TABLE, .name = "or1k", UNIT);
CYCLET_DEFINE_WORDS(or1k, OR1K, CYCLET_OR1K_TABLE,
                    "Any OpenRISC 1000 core; run only on the mor1kx RTL",
                    .defaults = "cycles,memory-accesses,ifetch,dcache-miss,icache-miss,"
                                "ifetch-stall,lsu-stall,branch-stall,data-dependency-stall");

CYCLET_DEFINE_CPU(mor1kx, OR1K, CYCLET_MOR1KX_TABLE, .name = "mor1kx", UNIT);
CYCLET_DEFINE_WORDS(mor1kx, OR1K, CYCLET_MOR1KX_TABLE,
                    "mor1kx, the OpenRISC core, with its Cappuccino pipeline; run on its RTL",
                    .defaults = "cycles,loads,stores,memory-stalls,memory-stall-rate");

const struct cyclet_words *const cyclet_port_catalog[] = {&cyclet_words_or1k, &cyclet_words_mor1kx,
                                                          NULL};
