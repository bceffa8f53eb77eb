/* Cortex-A and Cortex-R events. Cyclet's counter 0 is the cycle counter, and n from 1 on is event
 * counter n - 1. A core's own events take raw codes. */
#ifndef CYCLET_CORTEX_A_EVENTS_H
#define CYCLET_CORTEX_A_EVENTS_H

#include <cyclet/config.h>
#include <cyclet/cpu.h>

#include "../common/arm_events.h"

/* The most event counters to use, up to 30. How many the core has is found out. */
#ifndef CYCLET_CORTEX_A_EVENT_COUNTERS
#define CYCLET_CORTEX_A_EVENT_COUNTERS 6
#endif

#define CYCLET_CORTEX_A_CLOCK 0x1U
#define CYCLET_CORTEX_A_ANY 0x7ffffffeU

/* clang-format off */

/* The common events that the M profile lacks. Source: Linux 6.1, arm64's perf_event.h. */
#define CYCLET_CORTEX_A_MMU_(p, EVENT, PORTABLE) \
    EVENT(p, L1I_TLB_REFILL, 0x02, CYCLET_CORTEX_A_ANY, SOUND, "Instruction TLB refills", "") \
    EVENT(p, L1D_TLB_REFILL, 0x05, CYCLET_CORTEX_A_ANY, SOUND, "Data TLB refills", "") \
    EVENT(p, CID_WRITE_RETIRED, 0x0b, CYCLET_CORTEX_A_ANY, SOUND, "Writes to the context ID", "") \
    PORTABLE(p, ITLB_MISSES, L1I_TLB_REFILL) \
    PORTABLE(p, DTLB_MISSES, L1D_TLB_REFILL)

/* Branches are the pair that every core since Armv7 has; the exact pair came with Armv8.1. */
#define CYCLET_CORTEX_A_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    CYCLET_ARM_EVENTS(p, EVENT, CYCLET_CORTEX_A_CLOCK, CYCLET_CORTEX_A_ANY, SOUND) \
    EVENT(p, L1D_CACHE_LMISS_RD, 0x0039, CYCLET_CORTEX_A_ANY, SOUND, \
          "Level 1 data cache read misses that took long; quicker ones are left out", "") \
    EVENT(p, OP_RETIRED, 0x003a, CYCLET_CORTEX_A_ANY, SOUND, "Operations retired", "") \
    EVENT(p, OP_SPEC, 0x003b, CYCLET_CORTEX_A_ANY, SOUND, \
          "Operations issued, even if later abandoned", "") \
    EVENT(p, STALL, 0x003c, CYCLET_CORTEX_A_ANY, SOUND, \
          "Cycles in which no operation was issued", "") \
    EVENT(p, STALL_SLOT_BACKEND, 0x003d, CYCLET_CORTEX_A_ANY, SOUND, \
          "Empty issue slots, with an operation waiting", "") \
    EVENT(p, STALL_SLOT_FRONTEND, 0x003e, CYCLET_CORTEX_A_ANY, SOUND, \
          "Empty issue slots, with no operation waiting", "") \
    EVENT(p, STALL_SLOT, 0x003f, CYCLET_CORTEX_A_ANY, SOUND, "Empty issue slots", "") \
    CYCLET_CORTEX_A_MMU_(p, EVENT, PORTABLE) \
    EVENT(p, TTBR_WRITE_RETIRED, 0x1c, CYCLET_CORTEX_A_ANY, SOUND, \
          "Writes to a translation table base", "") \
    EVENT(p, L1D_TLB, 0x25, CYCLET_CORTEX_A_ANY, SOUND, "Data TLB accesses", "") \
    EVENT(p, L1I_TLB, 0x26, CYCLET_CORTEX_A_ANY, SOUND, "Instruction TLB accesses", "") \
    EVENT(p, L2D_TLB_REFILL, 0x2d, CYCLET_CORTEX_A_ANY, SOUND, "Level 2 data TLB refills", "") \
    EVENT(p, L2I_TLB_REFILL, 0x2e, CYCLET_CORTEX_A_ANY, SOUND, \
          "Level 2 instruction TLB refills", "") \
    EVENT(p, L2D_TLB, 0x2f, CYCLET_CORTEX_A_ANY, SOUND, "Level 2 data TLB accesses", "") \
    EVENT(p, L2I_TLB, 0x30, CYCLET_CORTEX_A_ANY, SOUND, "Level 2 instruction TLB accesses", "") \
    EVENT(p, REMOTE_ACCESS, 0x31, CYCLET_CORTEX_A_ANY, SOUND, "Accesses to another socket", "") \
    EVENT(p, LL_CACHE, 0x32, CYCLET_CORTEX_A_ANY, SOUND, "Last-level cache accesses", "") \
    EVENT(p, LL_CACHE_MISS, 0x33, CYCLET_CORTEX_A_ANY, SOUND, "Last-level cache misses", "") \
    EVENT(p, DTLB_WALK, 0x34, CYCLET_CORTEX_A_ANY, SOUND, "Table walks for data", "") \
    EVENT(p, ITLB_WALK, 0x35, CYCLET_CORTEX_A_ANY, SOUND, "Table walks for instructions", "") \
    EVENT(p, REMOTE_ACCESS_RD, 0x38, CYCLET_CORTEX_A_ANY, SOUND, "Reads from another socket", "") \
    CYCLET_ARM_PORTABLE(p, PORTABLE) \
    PORTABLE(p, BRANCHES, BR_PRED) \
    PORTABLE(p, BRANCH_MISSES, BR_MIS_PRED) \
    PORTABLE(p, BRANCHES_TAKEN, PC_WRITE_RETIRED) \
    PORTABLE(p, L2_ACCESSES, L2D_CACHE) \
    PORTABLE(p, L2_MISSES, L2D_CACHE_REFILL) \
    METRIC(p, "stall-rate", STALL_FRONTEND, STALL_BACKEND, CPU_CYCLES, SHARE, \
           "Cycles that issued no operation")

/* The A9 has no INST_RETIRED, and no PMCEID to say what it does have. Source: Linux 6.1,
 * perf_event_v7.c. */
#define CYCLET_CORTEX_A9_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    CYCLET_ARMV7_EVENTS(p, EVENT, CYCLET_CORTEX_A_CLOCK, CYCLET_CORTEX_A_ANY) \
    CYCLET_CORTEX_A_MMU_(p, EVENT, PORTABLE) \
    EVENT(p, A9_STALL_ICACHE, 0x60, CYCLET_CORTEX_A_ANY, SOUND, \
          "Cycles lost waiting for the instruction cache", "") \
    EVENT(p, A9_STALL_DISPATCH, 0x66, CYCLET_CORTEX_A_ANY, SOUND, \
          "Cycles in which nothing was dispatched", "") \
    EVENT(p, A9_INST_RENAME, 0x68, CYCLET_CORTEX_A_ANY, DOUBTFUL, \
          "Instructions that passed register renaming", "includes some that are later abandoned") \
    CYCLET_ARMV7_PORTABLE(p, PORTABLE) \
    PORTABLE(p, INSTRUCTIONS, A9_INST_RENAME) \
    PORTABLE(p, BRANCHES, BR_PRED) \
    PORTABLE(p, BRANCH_MISSES, BR_MIS_PRED) \
    PORTABLE(p, FRONTEND_STALLS, A9_STALL_ICACHE) \
    PORTABLE(p, BACKEND_STALLS, A9_STALL_DISPATCH)

/* clang-format on */

CYCLET_DECLARE_EVENTS(CORTEX_A, CYCLET_CORTEX_A_TABLE, 1);
CYCLET_DECLARE_EVENTS(CORTEX_A9, CYCLET_CORTEX_A9_TABLE, 2);

/* The M profile's names for the same codes. */
#define CYCLET_CORTEX_A_L1D_CACHE_MISS_RD CYCLET_CORTEX_A_L1D_CACHE_LMISS_RD
#define CYCLET_CORTEX_A_OP_COMPLETE CYCLET_CORTEX_A_OP_RETIRED
#define CYCLET_CORTEX_A_STALL_OP_BACKEND CYCLET_CORTEX_A_STALL_SLOT_BACKEND
#define CYCLET_CORTEX_A_STALL_OP_FRONTEND CYCLET_CORTEX_A_STALL_SLOT_FRONTEND
#define CYCLET_CORTEX_A_STALL_OP CYCLET_CORTEX_A_STALL_SLOT

extern const struct cyclet_cpu cyclet_cpu_cortex_a, cyclet_cpu_cortex_a9;

#endif
