/* The events of the 24K and the 34K, which have two counters. Sources: oprofile, which the tables
 * follow, Linux 6.1 and FreeBSD's hwpmc. */
#ifndef CYCLET_MIPS_EVENTS_24K_H
#define CYCLET_MIPS_EVENTS_24K_H

#include "events_shared.h"

/* clang-format off */

#define CYCLET_MIPS_24K_34K_(p, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, CYCLES, 0, 0x3, SOUND, CYCLET_MIPS_IS_(CYCLES), "") \
    ALSO(0, CYCLET_MIPS_COUNT, SOUND) \
    EVENT(p, INSTRUCTIONS, 1, 0x3, SOUND, CYCLET_MIPS_IS_(INSTRUCTIONS), "") \
    EVENT(p, BRANCH_INSNS, 2, 0x1, SOUND, "Branches retired", "") \
    EVENT(p, MISPREDICTED_BRANCH_INSNS, 2, 0x2, SOUND, "Mispredicted branches", "") \
    EVENT(p, JR_31_INSNS, 3, 0x1, SOUND, "Returns retired", "") \
    EVENT(p, JR_31_MISPREDICTIONS, 3, 0x2, SOUND, CYCLET_MIPS_IS_(JR_31_MISPREDICTIONS), "") \
    EVENT(p, JR_NON_31_INSNS, 4, 0x1, SOUND, CYCLET_MIPS_IS_(JR_NON_31_INSNS), "") \
    EVENT(p, JR_31_NO_PREDICTIONS, 4, 0x2, SOUND, CYCLET_MIPS_IS_(JR_31_NO_PREDICTIONS), "") \
    EVENT(p, ITLB_ACCESSES, 5, 0x1, SOUND, CYCLET_MIPS_IS_(ITLB_ACCESSES), "") \
    EVENT(p, ITLB_MISSES, 5, 0x2, SOUND, CYCLET_MIPS_IS_(ITLB_MISSES), "") \
    EVENT(p, DTLB_ACCESSES, 6, 0x1, SOUND, "Data micro-TLB accesses", "") \
    EVENT(p, DTLB_MISSES, 6, 0x2, SOUND, "Data micro-TLB misses", "") \
    EVENT(p, JTLB_INSN_ACCESSES, 7, 0x1, SOUND, "Joint TLB accesses by fetches", "") \
    EVENT(p, JTLB_INSN_MISSES, 7, 0x2, SOUND, CYCLET_MIPS_IS_(JTLB_INSN_MISSES), "") \
    EVENT(p, JTLB_DATA_ACCESSES, 8, 0x1, SOUND, CYCLET_MIPS_IS_(JTLB_DATA_ACCESSES), "") \
    EVENT(p, JTLB_DATA_MISSES, 8, 0x2, SOUND, CYCLET_MIPS_IS_(JTLB_DATA_MISSES), "") \
    EVENT(p, ICACHE_ACCESSES, 9, 0x1, SOUND, CYCLET_MIPS_IS_(ICACHE_ACCESSES), "") \
    EVENT(p, ICACHE_MISSES, 9, 0x2, SOUND, CYCLET_MIPS_IS_(ICACHE_MISSES), "") \
    EVENT(p, DCACHE_ACCESSES, 10, 0x1, SOUND, CYCLET_MIPS_IS_(DCACHE_ACCESSES), "") \
    EVENT(p, DCACHE_WRITEBACKS, 10, 0x2, SOUND, CYCLET_MIPS_IS_(DCACHE_WRITEBACKS), "") \
    EVENT(p, DCACHE_MISSES, 11, 0x3, SOUND, CYCLET_MIPS_IS_(DCACHE_MISSES), "") \
    EVENT(p, STORE_MISS_INSNS, 13, 0x1, SOUND, "Stores that missed the data cache", "") \
    EVENT(p, LOAD_MISS_INSNS, 13, 0x2, SOUND, CYCLET_MIPS_IS_(LOAD_MISS_INSNS), "") \
    EVENT(p, INTEGER_INSNS, 14, 0x1, SOUND, CYCLET_MIPS_IS_(INTEGER_INSNS), "") \
    EVENT(p, FPU_INSNS, 14, 0x2, SOUND, CYCLET_MIPS_IS_(FPU_INSNS), "") \
    EVENT(p, LOAD_INSNS, 15, 0x1, SOUND, "Loads retired", "") \
    EVENT(p, STORE_INSNS, 15, 0x2, SOUND, "Stores retired", "") \
    EVENT(p, J_JAL_INSNS, 16, 0x1, DOUBTFUL, CYCLET_MIPS_IS_(J_JAL_INSNS), \
          "FreeBSD gives this code to completed barriers") \
    EVENT(p, MIPS16_INSNS, 16, 0x2, SOUND, CYCLET_MIPS_IS_(MIPS16_INSNS), "") \
    EVENT(p, NO_OPS_INSNS, 17, 0x1, SOUND, "nop instructions retired", "") \
    EVENT(p, INT_MUL_DIV_INSNS, 17, 0x2, SOUND, CYCLET_MIPS_IS_(INT_MUL_DIV_INSNS), "") \
    EVENT(p, ALL_STALLS, 18, 0x1, SOUND, "Stall cycles, whatever the cause", "") \
    EVENT(p, REPLAYED_INSNS, 18, 0x2, SOUND, "Instructions replayed", "") \
    EVENT(p, SC_INSNS, 19, 0x1, SOUND, CYCLET_MIPS_IS_(SC_INSNS), "") \
    EVENT(p, SC_INSNS_FAILED, 19, 0x2, SOUND, "sc instructions that failed", "") \
    EVENT(p, PREFETCH_INSNS, 20, 0x1, DOUBTFUL, CYCLET_MIPS_IS_(PREFETCH_INSNS), \
          "FreeBSD gives this code to instruction cache requests") \
    EVENT(p, CACHE_HIT_PREFETCH_INSNS, 20, 0x2, DOUBTFUL, \
          CYCLET_MIPS_IS_(CACHE_HIT_PREFETCH_INSNS), \
          "FreeBSD gives this code to instruction cache hits") \
    EVENT(p, L2_CACHE_WRITEBACKS, 21, 0x1, SOUND, CYCLET_MIPS_IS_(L2_CACHE_WRITEBACKS), "") \
    EVENT(p, L2_CACHE_ACCESSES, 21, 0x2, SOUND, CYCLET_MIPS_IS_(L2_CACHE_ACCESSES), "") \
    EVENT(p, L2_CACHE_MISSES, 22, 0x1, SOUND, CYCLET_MIPS_IS_(L2_CACHE_MISSES), "") \
    EVENT(p, L2_CACHE_SINGLE_BIT_ERRORS, 22, 0x2, SOUND, \
          CYCLET_MIPS_IS_(L2_CACHE_SINGLE_BIT_ERRORS), "") \
    EVENT(p, EXCEPTIONS_TAKEN, 23, 0x1, SOUND, CYCLET_MIPS_IS_(EXCEPTIONS_TAKEN), "") \
    EVENT(p, CACHE_FIXUP_CYCLES, 24, 0x1, DOUBTFUL, "Cycles that the cache spends on fix-ups", \
          "FreeBSD gives this code to register file stalls") \
    EVENT(p, IFU_STALLS, 25, 0x1, SOUND, "Stall cycles of the fetch unit", "") \
    EVENT(p, ALU_STALLS, 25, 0x2, SOUND, "Stall cycles of the ALU", "") \
    EVENT(p, DSP_INSNS, 26, 0x1, SOUND, CYCLET_MIPS_IS_(DSP_INSNS), "") \
    EVENT(p, ALU_DSP_SATURATION_INSNS, 26, 0x2, SOUND, \
          CYCLET_MIPS_IS_(ALU_DSP_SATURATION_INSNS), "") \
    EVENT(p, MDU_DSP_SATURATION_INSNS, 27, 0x2, SOUND, \
          CYCLET_MIPS_IS_(MDU_DSP_SATURATION_INSNS), "") \
    EVENT(p, CP2_EVENTS, 28, 0x2, SOUND, "Coprocessor 2's signal", \
          "the chip decides what it means") \
    EVENT(p, ISPRAM_EVENTS, 29, 0x1, SOUND, CYCLET_MIPS_IS_(ISPRAM_EVENTS), \
          "the chip decides what it means") \
    EVENT(p, DSPRAM_EVENTS, 29, 0x2, SOUND, CYCLET_MIPS_IS_(DSPRAM_EVENTS), \
          "the chip decides what it means") \
    EVENT(p, COREEXTEND_EVENTS, 30, 0x1, SOUND, CYCLET_MIPS_IS_(COREEXTEND_EVENTS), \
          "the chip decides what it means") \
    EVENT(p, UNCACHED_LOAD_INSNS, 33, 0x1, SOUND, CYCLET_MIPS_IS_(UNCACHED_LOAD_INSNS), "") \
    EVENT(p, UNCACHED_STORE_INSNS, 33, 0x2, SOUND, CYCLET_MIPS_IS_(UNCACHED_STORE_INSNS), "") \
    EVENT(p, CP2_ARITH_INSNS, 35, 0x1, SOUND, "Coprocessor 2 operations retired", "") \
    EVENT(p, CP2_TO_FROM_INSNS, 35, 0x2, SOUND, "Coprocessor 2 moves retired", "") \
    EVENT(p, ICACHE_MISS_STALLS, 37, 0x1, SOUND, CYCLET_MIPS_IS_(ICACHE_MISS_STALLS), "") \
    EVENT(p, DCACHE_MISS_STALLS, 37, 0x2, SOUND, "Stall cycles of D-cache misses", "") \
    EVENT(p, DCACHE_MISS_CYCLES, 39, 0x1, SOUND, "Cycles with a data cache miss outstanding", "") \
    EVENT(p, L2_CACHE_MISS_CYCLES, 39, 0x2, SOUND, CYCLET_MIPS_IS_(L2_CACHE_MISS_CYCLES), "") \
    EVENT(p, UNCACHED_STALLS, 40, 0x1, SOUND, "Stall cycles of uncached accesses", "") \
    EVENT(p, MDU_STALLS, 41, 0x1, SOUND, "Stall cycles of the MDU", "") \
    EVENT(p, FPU_STALLS, 41, 0x2, SOUND, "Stall cycles of the FPU", "") \
    EVENT(p, CP2_STALLS, 42, 0x1, SOUND, "Stall cycles of coprocessor 2", "") \
    EVENT(p, COREEXTEND_STALLS, 42, 0x2, SOUND, "Stall cycles of a CorExtend block", "") \
    EVENT(p, ISPRAM_STALLS, 43, 0x1, SOUND, "Stall cycles of the instruction scratchpad", "") \
    EVENT(p, DSPRAM_STALLS, 43, 0x2, SOUND, "Stall cycles of the data scratchpad", "") \
    EVENT(p, CACHE_INSN_STALLS, 44, 0x1, SOUND, "Stall cycles of cache instructions", "") \
    EVENT(p, LOAD_USE_STALLS, 45, 0x1, SOUND, "Stall cycles from a load to its use", "") \
    EVENT(p, ALU_TO_AGEN_STALLS, 45, 0x2, SOUND, \
          "Stall cycles from an ALU result to its use as an address", "") \
    EVENT(p, INTERLOCK_STALLS, 46, 0x1, SOUND, "Stall cycles after reading CP0", "") \
    EVENT(p, MISPREDICTION_STALLS, 46, 0x2, SOUND, CYCLET_MIPS_IS_(MISPREDICTION_STALLS), "") \
    EVENT(p, IFU_FB_FULL_REFETCHES, 48, 0x1, SOUND, "Refetches for want of a fill buffer", "") \
    EVENT(p, FB_ENTRY_ALLOCATED_CYCLES, 48, 0x2, SOUND, "Cycles that fetch holds a fill buffer", \
          "") \
    EVENT(p, EJTAG_INSN_TRIGGERS, 49, 0x1, SOUND, CYCLET_MIPS_IS_(EJTAG_INSN_TRIGGERS), "") \
    EVENT(p, EJTAG_DATA_TRIGGERS, 49, 0x2, SOUND, CYCLET_MIPS_IS_(EJTAG_DATA_TRIGGERS), "") \
    EVENT(p, FSB_LESS_25_FULL, 50, 0x1, SOUND, CYCLET_MIPS_IS_(FSB_LESS_25_FULL), "") \
    EVENT(p, FSB_25_50_FULL, 50, 0x2, SOUND, CYCLET_MIPS_IS_(FSB_25_50_FULL), "") \
    EVENT(p, FSB_OVER_50_FULL, 51, 0x1, SOUND, CYCLET_MIPS_IS_(FSB_OVER_50_FULL), "") \
    EVENT(p, FSB_FULL_STALLS, 51, 0x2, SOUND, CYCLET_MIPS_IS_(FSB_FULL_STALLS), "") \
    EVENT(p, LDQ_LESS_25_FULL, 52, 0x1, SOUND, CYCLET_MIPS_IS_(LDQ_LESS_25_FULL), "") \
    EVENT(p, LDQ_25_50_FULL, 52, 0x2, SOUND, CYCLET_MIPS_IS_(LDQ_25_50_FULL), "") \
    EVENT(p, LDQ_OVER_50_FULL, 53, 0x1, SOUND, CYCLET_MIPS_IS_(LDQ_OVER_50_FULL), "") \
    EVENT(p, LDQ_FULL_STALLS, 53, 0x2, SOUND, CYCLET_MIPS_IS_(LDQ_FULL_STALLS), "") \
    EVENT(p, WBB_LESS_25_FULL, 54, 0x1, SOUND, CYCLET_MIPS_IS_(WBB_LESS_25_FULL), "") \
    EVENT(p, WBB_25_50_FULL, 54, 0x2, SOUND, CYCLET_MIPS_IS_(WBB_25_50_FULL), "") \
    EVENT(p, WBB_OVER_50_FULL, 55, 0x1, SOUND, CYCLET_MIPS_IS_(WBB_OVER_50_FULL), "") \
    EVENT(p, WBB_FULL_STALLS, 55, 0x2, SOUND, CYCLET_MIPS_IS_(WBB_FULL_STALLS), "") \
    CYCLET_MIPS_SHARED_(p, PORTABLE, METRIC) \
    PORTABLE(p, BRANCHES, BRANCH_INSNS) \
    PORTABLE(p, DTLB_MISSES, DTLB_MISSES) \
    PORTABLE(p, FRONTEND_STALLS, IFU_STALLS) \
    PORTABLE(p, BACKEND_STALLS, ALU_STALLS) \
    PORTABLE(p, MEMORY_STALLS, DCACHE_MISS_STALLS) \
    METRIC(p, "dtlb-miss-rate", DTLB_MISSES, NONE_, DTLB_ACCESSES, SHARE, \
           "Data micro-TLB accesses that missed") \
    METRIC(p, "stall-rate", ALL_STALLS, NONE_, CYCLES, SHARE, \
           "Cycles stalled, whatever the cause") \
    METRIC(p, "branch-stall-rate", MISPREDICTION_STALLS, NONE_, CYCLES, SHARE, \
           "Cycles lost to mispredictions") \
    METRIC(p, "load-use-stall-rate", LOAD_USE_STALLS, NONE_, CYCLES, SHARE, \
           "Cycles lost between a load and its use") \
    METRIC(p, "uncached-stall-rate", UNCACHED_STALLS, NONE_, CYCLES, SHARE, \
           "Cycles lost to uncached accesses") \
    METRIC(p, "multiply-stall-rate", MDU_STALLS, NONE_, CYCLES, SHARE, \
           "Cycles lost to multiplies and divides") \
    METRIC(p, "fpu-stall-rate", FPU_STALLS, NONE_, CYCLES, SHARE, "Cycles lost to the FPU")

#define CYCLET_MIPS24K_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    CYCLET_MIPS_24K_34K_(p, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, SYNC_STALLS, 38, 0x1, DOUBTFUL, "Stall cycles of sync", \
          "FreeBSD gives this code to stalls of fetches that miss L2") \
    EVENT(p, FSB_INDEX_CONFLICT_STALLS, 38, 0x2, DOUBTFUL, \
          "Stalls: fill/store buffer index conflict", \
          "FreeBSD gives this code to stalls of data that miss L2")

#define CYCLET_MIPS34K_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    CYCLET_MIPS_24K_34K_(p, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, SINGLE_THREADED_CYCLES, 23, 0x2, SOUND, "Cycles when only one thread can run", "") \
    EVENT(p, REFETCHED_INSNS, 24, 0x2, SOUND, "Instructions refetched", "") \
    EVENT(p, POLICY_EVENTS, 28, 0x1, SOUND, "The thread policy manager's signal", \
          "the chip decides what it means") \
    EVENT(p, YIELD_EVENTS, 31, 0x1, SOUND, "The yield manager's signal", \
          "the chip decides what it means") \
    EVENT(p, ITC_EVENT, 31, 0x2, SOUND, "The inter-thread storage's signal", \
          "the chip decides what it means") \
    EVENT(p, ITC_LOADS, 32, 0x1, SOUND, "Inter-thread storage loads", "") \
    EVENT(p, FORK_INSNS, 34, 0x1, SOUND, "fork instructions retired", "") \
    EVENT(p, ITC_STALLS, 40, 0x2, SOUND, "Stall cycles of inter-thread storage", "") \
    EVENT(p, RELAX_STALLS, 47, 0x1, SOUND, "Cycles that the policy manager leaves idle", "") \
    EVENT(p, READ_RESPONSE_LATENCY, 62, 0x1, DOUBTFUL, "Total latency of bus reads", \
          "FreeBSD has it at code 61") \
    EVENT(p, READ_RESPONSE_COUNT, 62, 0x2, DOUBTFUL, "Bus reads in READ_RESPONSE_LATENCY", \
          "FreeBSD has it at code 61")

/* clang-format on */

#endif
