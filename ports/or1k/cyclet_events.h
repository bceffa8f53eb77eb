/* OpenRISC 1000 events. Counters 0 to 7 are the performance counter unit's, and 8 is the tick
 * timer. A code is the event's bit in PCMR, so codes can be summed on one counter.
 *
 * Sources: OpenRISC 1000 Architecture Manual 1.4; Linux's spr_defs.h; for mor1kx, mor1kx_pcu.v and
 * mor1kx_ctrl_cappuccino.v of release 5.2, and runs of that RTL. */
#ifndef CYCLET_OR1K_EVENTS_H
#define CYCLET_OR1K_EVENTS_H

#include <cyclet/cpu.h>

#define CYCLET_OR1K_PCU 0x0ffU
#define CYCLET_OR1K_TIMER 0x100U

/* clang-format off */

/* ON(a, b) is `a` for the architecture and `b` for mor1kx. */
#define CYCLET_OR1K_ROWS_(p, ON, EVENT, PORTABLE, METRIC) \
    EVENT(p, CYCLES, 0x0, CYCLET_OR1K_TIMER, SOUND, "Core clock cycles, from the tick timer", "") \
    EVENT(p, LOAD, 0x10, CYCLET_OR1K_PCU, SOUND, "Load instructions", \
          ON("", "one that restarts after a TLB miss counts twice")) \
    EVENT(p, STORE, 0x20, CYCLET_OR1K_PCU, SOUND, "Store instructions", "") \
    EVENT(p, LOAD_STORE, 0x30, CYCLET_OR1K_PCU, SOUND, "Loads and stores on one counter", "") \
    EVENT(p, IFETCH, 0x40, CYCLET_OR1K_PCU, ON(SOUND, DOUBTFUL), "Fetches of an instruction", \
          ON("a fetched instruction need not retire", \
             "counts each cycle in which fetch has an instruction ready, stalled or not")) \
    EVENT(p, DCACHE_MISS, 0x80, CYCLET_OR1K_PCU, ON(SOUND, DOUBTFUL), "Data cache misses", \
          ON("", "judges each access by the one before, so may read far too high or 0")) \
    EVENT(p, ICACHE_MISS, 0x100, CYCLET_OR1K_PCU, ON(SOUND, DOUBTFUL), \
          "Instruction cache misses", ON("", "counts the cycles of each refill, not the misses")) \
    EVENT(p, IFETCH_STALL, 0x200, CYCLET_OR1K_PCU, ON(SOUND, DOUBTFUL), "Stalls of the fetch stage", \
          ON("", "counts cycles in which later stages block fetch, and no cache refill")) \
    EVENT(p, LSU_STALL, 0x400, CYCLET_OR1K_PCU, SOUND, "Cycles spent waiting for a load or store", \
          "") \
    CYCLET_OR1K_UNWIRED_(p, ON, EVENT, BRANCH_STALL, 0x800, "Stalls that a branch caused") \
    CYCLET_OR1K_UNWIRED_(p, ON, EVENT, DTLB_MISS, 0x1000, "Data TLB misses") \
    CYCLET_OR1K_UNWIRED_(p, ON, EVENT, ITLB_MISS, 0x2000, "Instruction TLB misses") \
    CYCLET_OR1K_UNWIRED_(p, ON, EVENT, DATA_DEPENDENCY_STALL, 0x4000, \
                         "Stalls for an operand that is not ready") \
    CYCLET_OR1K_WATCH_(p, ON, EVENT, 0, 0x8000) \
    CYCLET_OR1K_WATCH_(p, ON, EVENT, 1, 0x10000) \
    CYCLET_OR1K_WATCH_(p, ON, EVENT, 2, 0x20000) \
    CYCLET_OR1K_WATCH_(p, ON, EVENT, 3, 0x40000) \
    CYCLET_OR1K_WATCH_(p, ON, EVENT, 4, 0x80000) \
    CYCLET_OR1K_WATCH_(p, ON, EVENT, 5, 0x100000) \
    CYCLET_OR1K_WATCH_(p, ON, EVENT, 6, 0x200000) \
    CYCLET_OR1K_WATCH_(p, ON, EVENT, 7, 0x400000) \
    CYCLET_OR1K_WATCH_(p, ON, EVENT, 8, 0x800000) \
    CYCLET_OR1K_WATCH_(p, ON, EVENT, 9, 0x1000000) \
    CYCLET_OR1K_WATCH_(p, ON, EVENT, 10, 0x2000000) \
    PORTABLE(p, CYCLES, CYCLES) \
    PORTABLE(p, LOADS, LOAD) \
    PORTABLE(p, STORES, STORE) \
    PORTABLE(p, MEMORY_ACCESSES, LOAD_STORE) \
    PORTABLE(p, L1D_MISSES, DCACHE_MISS) \
    PORTABLE(p, L1I_ACCESSES, IFETCH) \
    PORTABLE(p, L1I_MISSES, ICACHE_MISS) \
    PORTABLE(p, DTLB_MISSES, DTLB_MISS) \
    PORTABLE(p, ITLB_MISSES, ITLB_MISS) \
    PORTABLE(p, FRONTEND_STALLS, IFETCH_STALL) \
    PORTABLE(p, MEMORY_STALLS, LSU_STALL) \
    METRIC(p, "l1d-miss-rate", DCACHE_MISS, NONE_, LOAD_STORE, SHARE, \
           "Loads and stores that missed the data cache")

#define CYCLET_OR1K_UNWIRED_(p, ON, EVENT, name, code, meaning) \
    EVENT(p, name, code, CYCLET_OR1K_PCU, ON(SOUND, DEAD), meaning, \
          ON("", "mor1kx drops this event before it reaches a counter"))
#define CYCLET_OR1K_WATCH_(p, ON, EVENT, n, code) \
    EVENT(p, WATCHPOINT##n, code, CYCLET_OR1K_PCU, ON(DOUBTFUL, DEAD), \
          "Hits of the debug unit's watchpoint " #n, \
          ON("the order of the watchpoint bits is assumed", "mor1kx has no watchpoint events"))

#define CYCLET_OR1K_FIRST_(a, b) a
#define CYCLET_OR1K_SECOND_(a, b) b
#define CYCLET_OR1K_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    CYCLET_OR1K_ROWS_(p, CYCLET_OR1K_FIRST_, EVENT, PORTABLE, METRIC)
#define CYCLET_MOR1KX_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    CYCLET_OR1K_ROWS_(p, CYCLET_OR1K_SECOND_, EVENT, PORTABLE, METRIC)

/* clang-format on */

/* The CPU is told at run time, so one set of constants serves both. */
CYCLET_DECLARE_EVENTS(OR1K, CYCLET_OR1K_TABLE, 1);

/* For the self-test: events with no portable name, and what is sure to cause them. */
#define CYCLET_PORT_KINDRED(X) \
    X(CYCLET_OR1K_BRANCH_STALL, CYCLET_BRANCH_MISSES) \
    X(CYCLET_OR1K_DATA_DEPENDENCY_STALL, CYCLET_BACKEND_STALLS)

extern const struct cyclet_cpu cyclet_cpu_or1k, cyclet_cpu_mor1kx;

#endif
