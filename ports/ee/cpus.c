#include "cyclet_events.h"

static const uint8_t widths[] = {31, 31, 32};

/* Codes mean different things on the two counters, so a plain raw code is counter 0's. */
CYCLET_DEFINE_CPU(ps2_ee, EE, CYCLET_EE_TABLE, .name = "ps2-ee", .counters = CYCLET_EE_PCRS,
                  .widths = widths, .filtered = CYCLET_EE_PCRS,
                  .modes = CYCLET_USER | CYCLET_KERNEL | CYCLET_HYPERVISOR, .raw_counters = 0x1,
                  .raw_bits = 0xf);
CYCLET_DEFINE_WORDS(ps2_ee, EE, CYCLET_EE_TABLE,
                    "PlayStation 2 Emotion Engine (R5900); run on our own model",
                    .defaults = "cycles,instructions,cpi");

const struct cyclet_words *const cyclet_port_catalog[] = {&cyclet_words_ps2_ee, NULL};
