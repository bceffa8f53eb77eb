#include "cyclet_events.h"

static const uint8_t widths[] = {64, 64, 64, 64, 64, 64};

CYCLET_DEFINE_CPU(fake, FAKE, CYCLET_FAKE_TABLE, .name = "fake", .counters = 0x3f, .widths = widths,
                  .filtered = FAKE_GENERAL, .modes = CYCLET_USER | CYCLET_KERNEL, .sums = true,
                  .raw_counters = FAKE_GENERAL, .raw_bits = 0xfff);
CYCLET_DEFINE_WORDS(fake, FAKE, CYCLET_FAKE_TABLE, "Counters that a test advances",
                    .defaults = "cycles,instructions,cpi,l2-misses,loads");

CYCLET_DEFINE_CPU(open, OPEN, CYCLET_OPEN_TABLE, .name = "open", .counters = 0x3f, .widths = widths,
                  .raw_counters = 0x3f, .raw_bits = 0xff);
CYCLET_DEFINE_WORDS(open, OPEN, CYCLET_OPEN_TABLE, "Any event on any counters",
                    .defaults = "elsewhere");

const struct cyclet_words *const cyclet_port_catalog[] = {&cyclet_words_fake, &cyclet_words_open,
                                                          NULL};
