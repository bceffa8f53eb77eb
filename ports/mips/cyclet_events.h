/* MIPS32 events. PRId says which table applies. Counters 0 to 3 are those of CP0 register 25.
 * Counter 4 is Count, which stands in for cycles on a core that has none of them, and so is not
 * among the counters of a full unit. */
#ifndef CYCLET_MIPS_EVENTS_H
#define CYCLET_MIPS_EVENTS_H

#include <cyclet/cpu.h>

#include "events_24k.h"
#include "events_74k.h"

#define CYCLET_MIPS_COUNT 0x10U

/* The architecture defines no event, so any other core has Count and raw codes. */
#define CYCLET_MIPS32_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, CYCLES, 0, CYCLET_MIPS_COUNT, SOUND, "Core clock cycles", \
          "taken from Count, which on most cores steps every second cycle") \
    PORTABLE(p, CYCLES, CYCLES)

CYCLET_DECLARE_EVENTS(MIPS74K, CYCLET_MIPS74K_TABLE, 1);
CYCLET_DECLARE_EVENTS(MIPS24K, CYCLET_MIPS24K_TABLE, 2);
CYCLET_DECLARE_EVENTS(MIPS34K, CYCLET_MIPS34K_TABLE, 3);
CYCLET_DECLARE_EVENTS(MIPS32, CYCLET_MIPS32_TABLE, 4);

extern const struct cyclet_cpu cyclet_cpu_mips74k, cyclet_cpu_mips24k, cyclet_cpu_mips34k,
    cyclet_cpu_mips32;

#endif
