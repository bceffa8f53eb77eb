#include "cyclet_events.h"

static const uint8_t widths[] = {64, 64, 64, 64, 64, 64};

#define UNIT(all) \
    .counters = (all), .widths = widths, .raw_counters = CYCLET_FEROCEON_CORE, \
    .raw_bits = UINT32_MAX
#define DEFAULTS "cycles,instructions,cpi,l1i-misses,DCACHE_READ_MISS"

CYCLET_DEFINE_CPU(feroceon, KIRKWOOD, CYCLET_KIRKWOOD_TABLE, .name = "feroceon",
                  UNIT(CYCLET_FEROCEON_CORE | CYCLET_FEROCEON_L2));
CYCLET_DEFINE_WORDS(feroceon, KIRKWOOD, CYCLET_KIRKWOOD_TABLE,
                    "Marvell Feroceon 88FR131 (Kirkwood) and its L2 unit; run on our own model",
                    .defaults = DEFAULTS);

CYCLET_DEFINE_CPU(pj1, PJ1, CYCLET_PJ1_TABLE, .name = "pj1", UNIT(CYCLET_FEROCEON_CORE));
CYCLET_DEFINE_WORDS(pj1, PJ1, CYCLET_PJ1_TABLE,
                    "Marvell PJ1 (Mohawk, 88SV331x); run on our own model", .defaults = DEFAULTS);

const struct cyclet_words *const cyclet_port_catalog[] = {&cyclet_words_feroceon, &cyclet_words_pj1,
                                                          NULL};
