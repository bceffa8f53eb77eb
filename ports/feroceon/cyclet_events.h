/* The events of Marvell's Feroceon (Kirkwood) and PJ1 (Mohawk). A code is a whole control word: bit
 * 0 and one selector bit, whose meaning depends on the counter. Counters 4 and 5 are Kirkwood's L2
 * unit. Sources: Marvell's Kirkwood HAL (mvCpuCntrs, mvCpuL2Cntrs) and its PJ1 profiler. */
#ifndef CYCLET_FEROCEON_EVENTS_H
#define CYCLET_FEROCEON_EVENTS_H

#include <cyclet/cpu.h>

#define CYCLET_FEROCEON_CORE 0x0fU
#define CYCLET_FEROCEON_L2 0x30U

/* clang-format off */

/* The sources agree up to selector bit 13. The portable names and metrics serve both tables. */
#define CYCLET_FEROCEON_BOTH_(p, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, CYCLES, 0x3, 0xf, SOUND, "Core clock cycles", "") \
    EVENT(p, DCACHE_READ_HIT, 0x5, 0x1, SOUND, "Data cache read hits", "") \
    EVENT(p, DCACHE_READ_MISS, 0x9, 0x3, SOUND, "Data cache read misses", \
          "uncached reads are included") \
    ALSO(0x5, 0x8, SOUND) \
    EVENT(p, DCACHE_WRITE_HIT, 0x11, 0x1, SOUND, "Data cache write hits", "") \
    EVENT(p, DCACHE_WRITE_MISS, 0x21, 0x1, SOUND, "Data cache write misses", \
          "uncached writes are included") \
    ALSO(0x11, 0x2, SOUND) \
    ALSO(0x9, 0x8, SOUND) \
    EVENT(p, DCACHE_ACCESS, 0x9, 0x4, SOUND, "Data cache accesses", "") \
    EVENT(p, ICACHE_READ_MISS, 0x5, 0x2, SOUND, "Instruction cache misses", "") \
    EVENT(p, INSTRUCTIONS, 0x41, 0x1, SOUND, "Instructions retired", "") \
    EVENT(p, SINGLE_ISSUE, 0x41, 0x2, SOUND, "Single-issue cycles", "") \
    EVENT(p, ITLB_MISS, 0x21, 0x2, SOUND, "Instruction TLB misses", "") \
    EVENT(p, DTLB_MISS, 0x11, 0x4, SOUND, "Data TLB misses", "") \
    EVENT(p, TLB_MISS, 0x11, 0x8, SOUND, "Misses of either TLB", "") \
    EVENT(p, BRANCH_RETIRED, 0x101, 0x2, SOUND, "Branches retired", "") \
    EVENT(p, BRANCH_PREDICT_MISS, 0x101, 0x4, SOUND, "Mispredicted branches", "") \
    EVENT(p, BRANCH_TAKEN, 0x101, 0x8, SOUND, "Branches taken", \
          "Marvell's PJ1 profiler describes it as correct predictions") \
    EVENT(p, MMU_READ_LATENCY, 0x401, 0x1, SOUND, "Cycles of the MMU's bus reads", "") \
    EVENT(p, MMU_READ_BEAT, 0x401, 0x2, SOUND, "Bus beats read by the MMU", "") \
    EVENT(p, ICACHE_READ_LATENCY, 0x801, 0x1, SOUND, \
          "Cycles of the instruction cache's bus reads", "") \
    EVENT(p, ICACHE_READ_BEAT, 0x801, 0x2, SOUND, "Bus beats read by the instruction cache", \
          "Marvell's Kirkwood HAL labels this cell as latency") \
    EVENT(p, DCACHE_READ_LATENCY, 0x801, 0x4, SOUND, "Cycles of the data cache's bus reads", "") \
    EVENT(p, DCACHE_READ_BEAT, 0x801, 0x8, SOUND, "Bus beats read by the data cache", "") \
    EVENT(p, DCACHE_WRITE_LATENCY, 0x1001, 0x4, SOUND, "Cycles of the data cache's bus writes", \
          "") \
    EVENT(p, DCACHE_WRITE_BEAT, 0x1001, 0x8, SOUND, "Bus beats written by the data cache", "") \
    EVENT(p, WB_WRITE_LATENCY, 0x1001, 0x1, SOUND, "Cycles of the write buffer's bus writes", "") \
    EVENT(p, WB_WRITE_BEAT, 0x1001, 0x2, SOUND, "Bus beats written by the write buffer", "") \
    ALSO(0x201, 0x4, SOUND) \
    EVENT(p, WB_FULL_CYCLES, 0x201, 0x8, SOUND, "Cycles with the write buffer full", "") \
    EVENT(p, LDM_STM_HOLD, 0x2001, 0x1, SOUND, "Cycles that ldm and stm hold the pipeline", "") \
    PORTABLE(p, CYCLES, CYCLES) \
    PORTABLE(p, INSTRUCTIONS, INSTRUCTIONS) \
    PORTABLE(p, LOADS, DATA_READ_ACCESS) \
    PORTABLE(p, STORES, DATA_WRITE_ACCESS) \
    PORTABLE(p, BRANCHES, BRANCH_RETIRED) \
    PORTABLE(p, BRANCH_MISSES, BRANCH_PREDICT_MISS) \
    PORTABLE(p, BRANCHES_TAKEN, BRANCH_TAKEN) \
    PORTABLE(p, L1D_ACCESSES, DCACHE_ACCESS) \
    PORTABLE(p, L1I_MISSES, ICACHE_READ_MISS) \
    PORTABLE(p, DTLB_MISSES, DTLB_MISS) \
    PORTABLE(p, ITLB_MISSES, ITLB_MISS) \
    PORTABLE(p, FRONTEND_STALLS, ICACHE_READ_LATENCY) \
    PORTABLE(p, BACKEND_STALLS, IS_HOLD) \
    PORTABLE(p, MEMORY_STALLS, DCACHE_READ_LATENCY) \
    METRIC(p, "l1d-miss-rate", DCACHE_READ_MISS, DCACHE_WRITE_MISS, DCACHE_ACCESS, SHARE, \
           "Data cache accesses that missed, or were uncached") \
    METRIC(p, "write-buffer-stall-rate", WB_FULL_CYCLES, NONE_, CYCLES, SHARE, \
           "Cycles with the write buffer full") \
    METRIC(p, "tlb-stall-rate", MMU_READ_LATENCY, NONE_, CYCLES, SHARE, \
           "Cycles spent reading page tables") \
    METRIC(p, "ldm-stm-stall-rate", LDM_STM_HOLD, NONE_, CYCLES, SHARE, \
           "Cycles that ldm and stm held the pipeline")

/* The HAL has no gaps above bit 13 where the profiler has, as if rows had been skipped. */
#define CYCLET_KIRKWOOD_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    CYCLET_FEROCEON_BOTH_(p, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, BRANCH_PREDICT_COUNT, 0x80001, 0x1, DOUBTFUL, "Correctly predicted branches", \
          "Marvell's two tables disagree on its code") \
    EVENT(p, IS_HOLD, 0x4001, 0x2, DOUBTFUL, "Cycles in which issue is on hold", \
          "Marvell's two tables disagree on its code") \
    EVENT(p, DATA_READ_ACCESS, 0x20001, 0x1, DOUBTFUL, "Data reads", \
          "Marvell's two tables disagree on its code") \
    ALSO(0x8001, 0x2, DOUBTFUL) \
    EVENT(p, DATA_WRITE_ACCESS, 0x10001, 0x1, DOUBTFUL, "Data writes", \
          "Marvell's two tables disagree on its code") \
    ALSO(0x40001, 0x8, DOUBTFUL) \
    EVENT(p, BIU_SIMULT_ACCESS, 0x8001, 0x4, DOUBTFUL, \
          "Cycles in which units compete for the bus", \
          "Marvell's two tables disagree on its code") \
    EVENT(p, BIU_ANY_ACCESS, 0x8001, 0x8, DOUBTFUL, "Cycles in which the bus is in use", \
          "Marvell's two tables disagree on its code") \
    EVENT(p, L2_DATA_REQ, 0x3, 0x30, SOUND, "L2 data accesses", \
          "the meaning is inferred from the name") \
    EVENT(p, L2_DATA_MISS_REQ, 0x5, 0x30, SOUND, "L2 data misses", \
          "the meaning is inferred from the name") \
    EVENT(p, L2_INST_REQ, 0x9, 0x30, SOUND, "L2 instruction accesses", \
          "the meaning is inferred from the name") \
    EVENT(p, L2_INST_MISS_REQ, 0x11, 0x30, SOUND, "L2 instruction misses", \
          "the meaning is inferred from the name") \
    EVENT(p, L2_DATA_READ_REQ, 0x21, 0x30, SOUND, "L2 data reads", \
          "the meaning is inferred from the name") \
    EVENT(p, L2_DATA_READ_MISS_REQ, 0x41, 0x30, SOUND, "L2 data read misses", \
          "the meaning is inferred from the name") \
    EVENT(p, L2_DATA_WRITE_REQ, 0x81, 0x30, SOUND, "L2 data writes", \
          "the meaning is inferred from the name") \
    EVENT(p, L2_DATA_WRITE_MISS_REQ, 0x101, 0x30, SOUND, "L2 data write misses", \
          "the meaning is inferred from the name") \
    EVENT(p, L2_DIRTY_EVICT_REQ, 0x401, 0x30, SOUND, "Dirty lines evicted from L2", \
          "the meaning is inferred from the name") \
    EVENT(p, L2_EVICT_BUFF_STALL, 0x801, 0x30, SOUND, "Stalls for L2's eviction buffer", \
          "the meaning is inferred from the name") \
    EVENT(p, L2_ACTIVE_CYCLES, 0x1001, 0x30, SOUND, "Cycles in which L2 is active", \
          "the meaning is inferred from the name") \
    METRIC(p, "l2-miss-rate", L2_DATA_MISS_REQ, NONE_, L2_DATA_REQ, SHARE, \
           "L2 data accesses that missed") \
    METRIC(p, "l2i-miss-rate", L2_INST_MISS_REQ, NONE_, L2_INST_REQ, SHARE, \
           "L2 instruction accesses that missed")

#define CYCLET_PJ1_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    CYCLET_FEROCEON_BOTH_(p, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, BRANCH_PREDICT_COUNT, 0x2000001, 0x1, SOUND, "Correctly predicted branches", "") \
    EVENT(p, IS_HOLD, 0x8001, 0x2, SOUND, "Cycles in which issue is on hold", "") \
    EVENT(p, DATA_READ_ACCESS, 0x80001, 0x1, SOUND, "Data reads", "") \
    ALSO(0x10001, 0x2, SOUND) \
    EVENT(p, DATA_WRITE_ACCESS, 0x40001, 0x1, SOUND, "Data writes", "") \
    ALSO(0x400001, 0x8, SOUND) \
    EVENT(p, BIU_SIMULT_ACCESS, 0x10001, 0x4, SOUND, "Cycles in which units compete for the bus", \
          "") \
    EVENT(p, BIU_ANY_ACCESS, 0x10001, 0x8, SOUND, "Cycles in which the bus is in use", "") \
    EVENT(p, ROB_FULL, 0x201, 0x2, SOUND, "Cycles with the reorder buffer full", "") \
    EVENT(p, A1_STALL, 0x401, 0x4, SOUND, "Stall cycles of the A1 unit", "") \
    EVENT(p, SIMD_CYCLES, 0x1000001, 0x1, SOUND, "Cycles that the SIMD unit works", "") \
    EVENT(p, SIMD_INSTRUCTIONS, 0x1000001, 0x2, SOUND, "SIMD instructions retired", "") \
    EVENT(p, SIMD_ISSUE_HOLD, 0x1000001, 0x4, SOUND, "Cycles with SIMD issue on hold", "") \
    EVENT(p, SIMD_WRITEBACK_HOLD, 0x1000001, 0x8, SOUND, "Cycles with SIMD write-back on hold", \
          "") \
    EVENT(p, SIMD_STORE_FIFO_FULL, 0x2000001, 0x2, SOUND, "Cycles with the SIMD store FIFO full", \
          "") \
    EVENT(p, SIMD_INSN_BUFFER_FULL, 0x2000001, 0x4, SOUND, \
          "Cycles with the SIMD instruction buffer full", "") \
    EVENT(p, SIMD_RETIRE_FIFO_FULL, 0x2000001, 0x8, SOUND, \
          "Cycles with the SIMD retire FIFO full", "") \
    EVENT(p, L2C_WRITE_HIT, 0x20000001, 0x3, SOUND, "L2 write hits", "") \
    EVENT(p, L2C_WRITE_MISS, 0x40000001, 0x3, SOUND, "L2 write misses", "") \
    EVENT(p, L2C_READ_HIT, 0x20000001, 0xc, SOUND, "L2 read hits", "") \
    EVENT(p, L2C_READ_MISS, 0x40000001, 0xc, SOUND, "L2 read misses", "") \
    EVENT(p, L2C_READ_COUNT, 0x80000001, 0x1, SOUND, "Bus reads made by L2", "") \
    EVENT(p, L2C_LATENCY, 0x80000001, 0x2, DOUBTFUL, "Latency of L2's last bus read", \
          "it is no total, so only cyclet_counter_read makes sense of it") \
    METRIC(p, "reorder-stall-rate", ROB_FULL, NONE_, CYCLES, SHARE, \
           "Cycles with the reorder buffer full")

/* clang-format on */

CYCLET_DECLARE_EVENTS(KIRKWOOD, CYCLET_KIRKWOOD_TABLE, 1);
CYCLET_DECLARE_EVENTS(PJ1, CYCLET_PJ1_TABLE, 2);

extern const struct cyclet_cpu cyclet_cpu_feroceon, cyclet_cpu_pj1;

#endif
