/* OpenHW's CVA6, once called Ariane. Source: core/perf_counters.sv, of version 4.2, where each
 * counter has one event, and of commit 17e73bf, where mhpmevent chooses. */
#ifndef CYCLET_RISCV_EVENTS_CVA6_H
#define CYCLET_RISCV_EVENTS_CVA6_H

#define CYCLET_CVA6_PAIRS_ "two that retire in one cycle count as one"
#define CYCLET_CVA6_REQUESTS_ "counts each cycle of a request, also while it waits"

/* clang-format off */

/* The events of both. ROW is given version 4's counter and the later code. PAIR is for those of
 * which two can retire in a cycle. */
#define CYCLET_CVA6_ROWS_(p, ROW, PAIR, EVENT, ALSO, PORTABLE, METRIC) \
    CYCLET_RISCV_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    ROW(p, EVENT, ICACHE_MISS, 3, 1, "Instruction cache misses") \
    ROW(p, EVENT, DCACHE_MISS, 4, 2, "Data cache misses; in the write-through cache, of loads") \
    ROW(p, EVENT, ITLB_MISS, 5, 3, "Instruction TLB misses") \
    ROW(p, EVENT, DTLB_MISS, 6, 4, "Data TLB misses") \
    PAIR(p, EVENT, LOAD, 7, 5, "Loads") \
    ROW(p, EVENT, STORE, 8, 6, "Stores and atomic operations") \
    ROW(p, EVENT, EXCEPTION, 9, 7, "Exceptions and interrupts taken") \
    ROW(p, EVENT, EXCEPTION_RET, 10, 8, "Returns from exceptions") \
    PAIR(p, EVENT, BRANCH_JUMP, 11, 9, "Branches and jumps") \
    PAIR(p, EVENT, CALL, 12, 12, "Jumps that link in ra or t0") \
    PAIR(p, EVENT, RET, 13, 13, "Jumps through a register that do not link, as returns are") \
    ROW(p, EVENT, MIS_PREDICT, 14, 10, "Branches and jumps that were mispredicted") \
    ROW(p, EVENT, SB_FULL, 15, 14, "Cycles in which the scoreboard was full") \
    ROW(p, EVENT, IF_EMPTY, 16, 15, "Cycles in which fetch had no instruction ready") \
    PORTABLE(p, LOADS, LOAD) \
    PORTABLE(p, STORES, STORE) \
    PORTABLE(p, BRANCHES, BRANCH_JUMP) \
    PORTABLE(p, BRANCH_MISSES, MIS_PREDICT) \
    PORTABLE(p, L1I_MISSES, ICACHE_MISS) \
    PORTABLE(p, L1D_MISSES, DCACHE_MISS) \
    PORTABLE(p, ITLB_MISSES, ITLB_MISS) \
    PORTABLE(p, DTLB_MISSES, DTLB_MISS) \
    PORTABLE(p, FRONTEND_STALLS, IF_EMPTY) \
    PORTABLE(p, EXCEPTIONS, EXCEPTION) \
    METRIC(p, "l1d-miss-rate", DCACHE_MISS, NONE_, LOAD, RATE, "Data cache misses, for each load")

#define CYCLET_CVA6_V4_ROW_(p, EVENT, name, counter, code, meaning) \
    CYCLET_RISCV_WIRED_(p, EVENT, name, counter, meaning, "")
#define CYCLET_CVA6_V4_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    CYCLET_CVA6_ROWS_(p, CYCLET_CVA6_V4_ROW_, CYCLET_CVA6_V4_ROW_, EVENT, ALSO, PORTABLE, METRIC)

#define CYCLET_CVA6_ROW_(p, EVENT, name, counter, code, meaning) \
    EVENT(p, name, code, CYCLET_RISCV_HPM, SOUND, meaning, "")
#define CYCLET_CVA6_PAIR_(p, EVENT, name, counter, code, meaning) \
    EVENT(p, name, code, CYCLET_RISCV_HPM, DOUBTFUL, meaning, CYCLET_CVA6_PAIRS_)
#define CYCLET_CVA6_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    CYCLET_CVA6_ROWS_(p, CYCLET_CVA6_ROW_, CYCLET_CVA6_PAIR_, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, BRANCH_EXCEPTION, 11, CYCLET_RISCV_HPM, SOUND, "Exceptions that a branch raised", "") \
    EVENT(p, ICACHE_ACCESS, 16, CYCLET_RISCV_HPM, DOUBTFUL, "Instruction cache accesses", \
          CYCLET_CVA6_REQUESTS_) \
    EVENT(p, DCACHE_ACCESS, 17, CYCLET_RISCV_HPM, DOUBTFUL, "Data cache accesses", \
          CYCLET_CVA6_REQUESTS_) \
    EVENT(p, DCACHE_EVICTION, 18, CYCLET_RISCV_HPM, DOUBTFUL, "Data cache lines evicted", \
          "always 0 unless the cache has eight ways") \
    EVENT(p, ITLB_FLUSH, 19, CYCLET_RISCV_HPM, SOUND, "Instruction TLB flushes", "") \
    EVENT(p, INTEGER_INSTR, 20, CYCLET_RISCV_HPM, DOUBTFUL, "Integer arithmetic instructions", \
          CYCLET_CVA6_PAIRS_) \
    EVENT(p, FP_INSTR, 21, CYCLET_RISCV_HPM, DOUBTFUL, "Floating-point instructions", \
          CYCLET_CVA6_PAIRS_) \
    EVENT(p, PIPELINE_STALL, 22, CYCLET_RISCV_HPM, SOUND, "Cycles spent waiting for an operand", "") \
    PORTABLE(p, BACKEND_STALLS, PIPELINE_STALL)

/* clang-format on */

/* Version 4's events are the first of these, so one set of constants serves both. */
CYCLET_DECLARE_EVENTS(CVA6, CYCLET_CVA6_TABLE, 6);

#endif
