#include "cyclet_events.h"

/* Count is given in cycles, at two to a step. */
static const uint8_t widths[] = {32, 32, 32, 32, 33};

#define UNIT(all, raw, bits) \
    .counters = (all), .widths = widths, .filtered = (all) & ~CYCLET_MIPS_COUNT, \
    .modes = CYCLET_USER | CYCLET_KERNEL | CYCLET_HYPERVISOR, .raw_counters = (raw), \
    .raw_bits = (bits)

/* As in perf, a plain raw code is the even counters' event. */
CYCLET_DEFINE_CPU(mips74k, MIPS74K, CYCLET_MIPS74K_TABLE, .name = "mips74k", UNIT(0xf, 0x5, 0x7f));
CYCLET_DEFINE_WORDS(mips74k, MIPS74K, CYCLET_MIPS74K_TABLE,
                    "MIPS 74K and 1074K; run on our own model, and Count on an emulator",
                    .defaults = "cycles,instructions,cpi,l1d-miss-rate");

CYCLET_DEFINE_CPU(mips24k, MIPS24K, CYCLET_MIPS24K_TABLE, .name = "mips24k", UNIT(0x3, 0x1, 0x7f));
CYCLET_DEFINE_WORDS(mips24k, MIPS24K, CYCLET_MIPS24K_TABLE,
                    "MIPS 24K and 24KE; run on our own model",
                    .defaults = "cycles,instructions,cpi");

CYCLET_DEFINE_CPU(mips34k, MIPS34K, CYCLET_MIPS34K_TABLE, .name = "mips34k", UNIT(0x3, 0x1, 0x7f));
CYCLET_DEFINE_WORDS(mips34k, MIPS34K, CYCLET_MIPS34K_TABLE,
                    "MIPS 34K and 1004K; run on our own model",
                    .defaults = "cycles,instructions,cpi");

CYCLET_DEFINE_CPU(mips32, MIPS32, CYCLET_MIPS32_TABLE, .name = "mips32", UNIT(0x1f, 0xf, 0x3ff));
CYCLET_DEFINE_WORDS(mips32, MIPS32, CYCLET_MIPS32_TABLE,
                    "Any other MIPS32 release 2 core; Count run on an emulator",
                    .defaults = "cycles");

const struct cyclet_words *const cyclet_port_catalog[] = {
    &cyclet_words_mips74k, &cyclet_words_mips24k, &cyclet_words_mips34k, &cyclet_words_mips32,
    NULL};
