/* An example port, for an imagined RV32 core called Tiny: cycles, instructions and one counter that
 * can be programmed, each of 32 bits. It uses a part of what a CV32E40P has, and so runs there. */
#ifndef TINY_EVENTS_H
#define TINY_EVENTS_H

#include <cyclet/cpu.h>

/* Sets of counters. */
#define TINY_FIXED 0x3U
#define TINY_PROGRAMMABLE 0x4U

/* clang-format off */
#define TINY_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, CLOCKS, 0x01, 0x1, SOUND, "Core clock cycles", "") \
    EVENT(p, RETIRED, 0x02, 0x2, SOUND, "Instructions retired", "") \
    EVENT(p, READS, 0x20, TINY_PROGRAMMABLE, SOUND, "Loads", "") \
    EVENT(p, WRITES, 0x40, TINY_PROGRAMMABLE, SOUND, "Stores", "") \
    PORTABLE(p, CYCLES, CLOCKS) \
    PORTABLE(p, INSTRUCTIONS, RETIRED) \
    PORTABLE(p, LOADS, READS) \
    PORTABLE(p, STORES, WRITES) \
    METRIC(p, "load-share", READS, NONE_, RETIRED, SHARE, "Instructions that were loads")
/* clang-format on */

CYCLET_DECLARE_EVENTS(TINY, TINY_TABLE, 1);

extern const struct cyclet_cpu cyclet_cpu_tiny;

#endif
