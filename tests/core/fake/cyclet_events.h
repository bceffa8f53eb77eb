/* The fake port's CPUs. On "fake", a code is a mask of the signals in fake.h. "open" has raw codes
 * only, each of which fits the counters that a test chooses. */
#ifndef CYCLET_FAKE_EVENTS_H
#define CYCLET_FAKE_EVENTS_H

#include <cyclet/cpu.h>

#define FAKE_GENERAL 0x3cU

/* Counter 5 has a code of its own for cache misses. */
#define FAKE_OTHER_MISS_CODE 0x4000U

/* clang-format off */
#define CYCLET_FAKE_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, CYCLES, 0x1, 0x01, SOUND, "Cycles", "") \
    EVENT(p, RETIRED, 0x2, 0x02, SOUND, "Instructions", "") \
    EVENT(p, LOAD, 0x4, FAKE_GENERAL, SOUND, "Loads", "") \
    EVENT(p, STORE, 0x8, FAKE_GENERAL, SOUND, "Stores", "") \
    EVENT(p, CACHE_ACCESS, 0x10, 0x14, SOUND, "Cache accesses", "") \
    EVENT(p, CACHE_MISS, 0x20, 0x08, SOUND, "Cache misses", "") \
    ALSO(FAKE_OTHER_MISS_CODE, 0x20, SOUND) \
    EVENT(p, BRANCH, 0x40, 0x04, SOUND, "Branches", "") \
    EVENT(p, MISPREDICT, 0x80, 0x04, SOUND, "Wrong guesses", "") \
    EVENT(p, STALL, 0x100, FAKE_GENERAL, SOUND, "Stalls", "") \
    EVENT(p, SHAKY, 0x200, FAKE_GENERAL, DOUBTFUL, "Misleads", "it counts some things twice") \
    EVENT(p, BROKEN, 0x400, FAKE_GENERAL, DEAD, "Never counts", "it is not wired") \
    PORTABLE(p, CYCLES, CYCLES) \
    PORTABLE(p, INSTRUCTIONS, RETIRED) \
    PORTABLE(p, LOADS, LOAD) \
    PORTABLE(p, STORES, STORE) \
    PORTABLE(p, L1D_ACCESSES, CACHE_ACCESS) \
    PORTABLE(p, L1D_MISSES, CACHE_MISS) \
    PORTABLE(p, BRANCHES, BRANCH) \
    PORTABLE(p, BRANCH_MISSES, MISPREDICT) \
    PORTABLE(p, MEMORY_STALLS, STALL) \
    METRIC(p, "traffic", LOAD, STORE, RETIRED, RATE, "Instructions that touch memory")

#define CYCLET_OPEN_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, ELSEWHERE, 0xff, 0x3f, SOUND, "An event that the other CPU lacks", "")
/* clang-format on */

CYCLET_DECLARE_EVENTS(FAKE, CYCLET_FAKE_TABLE, 1);
CYCLET_DECLARE_EVENTS(OPEN, CYCLET_OPEN_TABLE, 2);

extern const struct cyclet_cpu cyclet_cpu_fake, cyclet_cpu_open;

#endif
