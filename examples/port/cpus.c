#include "cyclet_events.h"

static const uint8_t widths[] = {32, 32, 32};

CYCLET_DEFINE_CPU(tiny, TINY, TINY_TABLE, .name = "tiny",
                  .counters = TINY_FIXED | TINY_PROGRAMMABLE, .widths = widths,
                  .raw_counters = TINY_PROGRAMMABLE, .raw_bits = 0xffff);
CYCLET_DEFINE_WORDS(tiny, TINY, TINY_TABLE, "An example; run on the CV32E40P's RTL",
                    .defaults = "cycles,instructions,cpi");

const struct cyclet_words *const cyclet_port_catalog[] = {&cyclet_words_tiny, NULL};
