/* The Emotion Engine's events. Counters 0 and 1 are PCR0 and PCR1, and 2 is COP0 Count. Sources:
 * Sony's Linux 2.2.1 (r5900_perf_counter.h), ps2stuff and PCSX2. */
#ifndef CYCLET_EE_EVENTS_H
#define CYCLET_EE_EVENTS_H

#include <cyclet/cpu.h>

#define CYCLET_EE_PCRS 0x3U
#define CYCLET_EE_COUNT 0x4U

/* clang-format off */

#define CYCLET_EE_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, LOW_BRANCH_ISSUED, 0, 0x2, SOUND, "Branches issued from the low slot", \
          "the meaning is inferred from the name") \
    EVENT(p, CYCLES, 1, 0x3, SOUND, "Core clock cycles", "") \
    ALSO(1, CYCLET_EE_COUNT, SOUND) \
    EVENT(p, SINGLE_ISSUE, 2, 0x1, SOUND, "Single-issue cycles", "") \
    EVENT(p, DUAL_ISSUE, 2, 0x2, SOUND, "Dual-issue cycles", "") \
    EVENT(p, BRANCH_ISSUED, 3, 0x1, SOUND, "Branches issued", \
          "some that are issued never complete") \
    EVENT(p, BRANCH_MISPREDICTED, 3, 0x2, SOUND, "Mispredicted branches", "") \
    EVENT(p, BTAC_MISS, 4, 0x1, SOUND, "Branch target address cache misses", "") \
    EVENT(p, TLB_MISS, 4, 0x2, DOUBTFUL, "Main TLB misses", \
          "Sony's Linux has it count instruction TLB misses") \
    EVENT(p, ITLB_MISS, 5, 0x1, DOUBTFUL, "Instruction micro-TLB misses", \
          "Sony's Linux has it count main TLB misses") \
    EVENT(p, DTLB_MISS, 5, 0x2, SOUND, "Data micro-TLB misses", "") \
    EVENT(p, ICACHE_MISS, 6, 0x1, SOUND, "Instruction cache misses", "") \
    EVENT(p, DCACHE_MISS, 6, 0x2, SOUND, "Data cache misses", "") \
    EVENT(p, DTLB_ACCESS, 7, 0x1, SOUND, "Data micro-TLB accesses", "") \
    EVENT(p, WBB_SINGLE_UNAVAILABLE, 7, 0x2, SOUND, \
          "Single writes that the write-back buffer could not take", \
          "the meaning is inferred from the name") \
    EVENT(p, NONBLOCKING_LOAD, 8, 0x1, SOUND, "Non-blocking loads", "") \
    EVENT(p, WBB_BURST_UNAVAILABLE, 8, 0x2, SOUND, \
          "Bursts that the write-back buffer could not take", \
          "the meaning is inferred from the name") \
    EVENT(p, WBB_SINGLE_REQUEST, 9, 0x1, SOUND, "Single writes asked of the write-back buffer", \
          "the meaning is inferred from the name") \
    EVENT(p, WBB_BURST_ALMOST_FULL, 9, 0x2, SOUND, \
          "Bursts while the write-back buffer was almost full", \
          "the meaning is inferred from the name") \
    EVENT(p, WBB_BURST_REQUEST, 10, 0x1, SOUND, "Bursts asked of the write-back buffer", \
          "the meaning is inferred from the name") \
    EVENT(p, WBB_BURST_FULL, 10, 0x2, SOUND, "Bursts while the write-back buffer was full", \
          "the meaning is inferred from the name") \
    EVENT(p, ADDRESS_BUS_BUSY, 11, 0x1, SOUND, "Bus clocks in which the address bus is busy", \
          "a bus clock is two core cycles") \
    EVENT(p, DATA_BUS_BUSY, 11, 0x2, SOUND, "Bus clocks in which the data bus is busy", \
          "a bus clock is two core cycles") \
    EVENT(p, INSTRUCTIONS, 12, 0x3, SOUND, "Instructions completed", "") \
    EVENT(p, NON_DELAY_SLOT_INSTRUCTIONS, 13, 0x3, SOUND, \
          "Instructions completed, delay slots apart", "") \
    EVENT(p, COP2_INSTRUCTIONS, 14, 0x1, SOUND, "VU0 instructions completed", "") \
    EVENT(p, COP1_INSTRUCTIONS, 14, 0x2, SOUND, "FPU instructions completed", "") \
    EVENT(p, LOADS, 15, 0x1, SOUND, "Loads completed", "") \
    EVENT(p, STORES, 15, 0x2, SOUND, "Stores completed", "") \
    PORTABLE(p, CYCLES, CYCLES) \
    PORTABLE(p, INSTRUCTIONS, INSTRUCTIONS) \
    PORTABLE(p, LOADS, LOADS) \
    PORTABLE(p, STORES, STORES) \
    PORTABLE(p, BRANCHES, BRANCH_ISSUED) \
    PORTABLE(p, BRANCH_MISSES, BRANCH_MISPREDICTED) \
    PORTABLE(p, L1D_MISSES, DCACHE_MISS) \
    PORTABLE(p, L1I_MISSES, ICACHE_MISS) \
    PORTABLE(p, DTLB_MISSES, DTLB_MISS) \
    PORTABLE(p, ITLB_MISSES, ITLB_MISS) \
    METRIC(p, "dtlb-miss-rate", DTLB_MISS, NONE_, DTLB_ACCESS, SHARE, \
           "Data micro-TLB accesses that missed") \
    METRIC(p, "l1d-misses-per-load", DCACHE_MISS, NONE_, LOADS, RATIO, \
           "Data cache misses, those of stores too, for each load") \
    METRIC(p, "single-issue-rate", SINGLE_ISSUE, NONE_, CYCLES, SHARE, \
           "Cycles that issued one instruction") \
    METRIC(p, "dual-issue-rate", DUAL_ISSUE, NONE_, CYCLES, SHARE | CYCLET_HIGHER_IS_BETTER, \
           "Cycles that issued two instructions") \
    METRIC(p, "address-bus-rate", ADDRESS_BUS_BUSY, ADDRESS_BUS_BUSY, CYCLES, SHARE, \
           "Cycles with the address bus busy, at two to a bus clock") \
    METRIC(p, "data-bus-rate", DATA_BUS_BUSY, DATA_BUS_BUSY, CYCLES, SHARE, \
           "Cycles with the data bus busy, at two to a bus clock")

/* clang-format on */

CYCLET_DECLARE_EVENTS(EE, CYCLET_EE_TABLE, 1);

extern const struct cyclet_cpu cyclet_cpu_ps2_ee;

#endif
