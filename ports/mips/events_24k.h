/* The events of the 24K and the 34K, which have two counters. Sources: oprofile, which the tables
 * follow, Linux 6.1 and FreeBSD's hwpmc. */
#ifndef CYCLET_MIPS_EVENTS_24K_H
#define CYCLET_MIPS_EVENTS_24K_H

/* clang-format off */

#define CYCLET_MIPS_24K_34K_(p, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, CYCLES, 0, 0x3, SOUND, "Core clock cycles", "") \
    ALSO(0, CYCLET_MIPS_COUNT, SOUND) \
    EVENT(p, INSTRUCTIONS, 1, 0x3, SOUND, "Instructions retired", "") \
    EVENT(p, BRANCH_INSNS, 2, 0x1, SOUND, "Branches retired", "") \
    EVENT(p, MISPREDICTED_BRANCH_INSNS, 2, 0x2, SOUND, "Mispredicted branches", "") \
    EVENT(p, JR_31_INSNS, 3, 0x1, SOUND, "Returns retired", "") \
    EVENT(p, JR_31_MISPREDICTIONS, 3, 0x2, SOUND, "Returns predicted wrongly", "") \
    EVENT(p, JR_NON_31_INSNS, 4, 0x1, SOUND, "jr retired, returns apart", "") \
    EVENT(p, JR_31_NO_PREDICTIONS, 4, 0x2, SOUND, "Returns that had no prediction", "") \
    EVENT(p, ITLB_ACCESSES, 5, 0x1, SOUND, "Instruction micro-TLB accesses", "") \
    EVENT(p, ITLB_MISSES, 5, 0x2, SOUND, "Instruction micro-TLB misses", "") \
    EVENT(p, DTLB_ACCESSES, 6, 0x1, SOUND, "Data micro-TLB accesses", "") \
    EVENT(p, DTLB_MISSES, 6, 0x2, SOUND, "Data micro-TLB misses", "") \
    EVENT(p, JTLB_INSN_ACCESSES, 7, 0x1, SOUND, "Joint TLB accesses by fetches", "") \
    EVENT(p, JTLB_INSN_MISSES, 7, 0x2, SOUND, "Joint TLB misses by fetches", "") \
    EVENT(p, JTLB_DATA_ACCESSES, 8, 0x1, SOUND, "Joint TLB accesses by data", "") \
    EVENT(p, JTLB_DATA_MISSES, 8, 0x2, SOUND, "Joint TLB misses by data", "") \
    EVENT(p, ICACHE_ACCESSES, 9, 0x1, SOUND, "Instruction cache accesses", "") \
    EVENT(p, ICACHE_MISSES, 9, 0x2, SOUND, "Instruction cache misses", "") \
    EVENT(p, DCACHE_ACCESSES, 10, 0x1, SOUND, "Data cache accesses", "") \
    EVENT(p, DCACHE_WRITEBACKS, 10, 0x2, SOUND, "Data cache write-backs", "") \
    EVENT(p, DCACHE_MISSES, 11, 0x3, SOUND, "Data cache misses", "") \
    EVENT(p, STORE_MISS_INSNS, 13, 0x1, SOUND, "Stores that missed the data cache", "") \
    EVENT(p, LOAD_MISS_INSNS, 13, 0x2, SOUND, "Loads that missed the data cache", "") \
    EVENT(p, INTEGER_INSNS, 14, 0x1, SOUND, "Integer instructions retired", "") \
    EVENT(p, FPU_INSNS, 14, 0x2, SOUND, "FPU instructions retired", "") \
    EVENT(p, LOAD_INSNS, 15, 0x1, SOUND, "Loads retired", "") \
    EVENT(p, STORE_INSNS, 15, 0x2, SOUND, "Stores retired", "") \
    EVENT(p, J_JAL_INSNS, 16, 0x1, DOUBTFUL, "j and jal retired", \
          "FreeBSD gives this code to completed barriers") \
    EVENT(p, MIPS16_INSNS, 16, 0x2, SOUND, "MIPS16e instructions retired", "") \
    EVENT(p, NO_OPS_INSNS, 17, 0x1, SOUND, "nop instructions retired", "") \
    EVENT(p, INT_MUL_DIV_INSNS, 17, 0x2, SOUND, "Integer multiplies and divides retired", "") \
    EVENT(p, ALL_STALLS, 18, 0x1, SOUND, "Stall cycles, whatever the cause", "") \
    EVENT(p, REPLAYED_INSNS, 18, 0x2, SOUND, "Instructions replayed", "") \
    EVENT(p, SC_INSNS, 19, 0x1, SOUND, "sc instructions retired", "") \
    EVENT(p, SC_INSNS_FAILED, 19, 0x2, SOUND, "sc instructions that failed", "") \
    EVENT(p, PREFETCH_INSNS, 20, 0x1, DOUBTFUL, "Prefetches retired", \
          "FreeBSD gives this code to instruction cache requests") \
    EVENT(p, CACHE_HIT_PREFETCH_INSNS, 20, 0x2, DOUBTFUL, "Prefetches that hit the cache", \
          "FreeBSD gives this code to instruction cache hits") \
    EVENT(p, L2_CACHE_WRITEBACKS, 21, 0x1, SOUND, "L2 write-backs", "") \
    EVENT(p, L2_CACHE_ACCESSES, 21, 0x2, SOUND, "L2 accesses", "") \
    EVENT(p, L2_CACHE_MISSES, 22, 0x1, SOUND, "L2 misses", "") \
    EVENT(p, L2_CACHE_SINGLE_BIT_ERRORS, 22, 0x2, SOUND, "Single-bit errors in L2", "") \
    EVENT(p, EXCEPTIONS_TAKEN, 23, 0x1, SOUND, "Exceptions and interrupts taken", "") \
    EVENT(p, CACHE_FIXUP_CYCLES, 24, 0x1, DOUBTFUL, "Cycles that the cache spends on fix-ups", \
          "FreeBSD gives this code to register file stalls") \
    EVENT(p, IFU_STALLS, 25, 0x1, SOUND, "Stall cycles of the fetch unit", "") \
    EVENT(p, ALU_STALLS, 25, 0x2, SOUND, "Stall cycles of the ALU", "") \
    EVENT(p, DSP_INSNS, 26, 0x1, SOUND, "DSP instructions retired", "") \
    EVENT(p, ALU_DSP_SATURATION_INSNS, 26, 0x2, SOUND, "DSP saturations in the ALU", "") \
    EVENT(p, MDU_DSP_SATURATION_INSNS, 27, 0x2, SOUND, "DSP saturations in the MDU", "") \
    EVENT(p, CP2_EVENTS, 28, 0x2, SOUND, "Coprocessor 2's signal", \
          "the chip decides what it means") \
    EVENT(p, ISPRAM_EVENTS, 29, 0x1, SOUND, "The instruction scratchpad's signal", \
          "the chip decides what it means") \
    EVENT(p, DSPRAM_EVENTS, 29, 0x2, SOUND, "The data scratchpad's signal", \
          "the chip decides what it means") \
    EVENT(p, COREEXTEND_EVENTS, 30, 0x1, SOUND, "A CorExtend block's signal", \
          "the chip decides what it means") \
    EVENT(p, UNCACHED_LOAD_INSNS, 33, 0x1, SOUND, "Uncached loads retired", "") \
    EVENT(p, UNCACHED_STORE_INSNS, 33, 0x2, SOUND, "Uncached stores retired", "") \
    EVENT(p, CP2_ARITH_INSNS, 35, 0x1, SOUND, "Coprocessor 2 operations retired", "") \
    EVENT(p, CP2_TO_FROM_INSNS, 35, 0x2, SOUND, "Coprocessor 2 moves retired", "") \
    EVENT(p, ICACHE_MISS_STALLS, 37, 0x1, SOUND, "Stall cycles of I-cache misses", "") \
    EVENT(p, DCACHE_MISS_STALLS, 37, 0x2, SOUND, "Stall cycles of D-cache misses", "") \
    EVENT(p, DCACHE_MISS_CYCLES, 39, 0x1, SOUND, "Cycles with a data cache miss outstanding", "") \
    EVENT(p, L2_CACHE_MISS_CYCLES, 39, 0x2, SOUND, "Cycles with an L2 miss outstanding", "") \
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
    EVENT(p, MISPREDICTION_STALLS, 46, 0x2, SOUND, "Stall cycles after a misprediction", "") \
    EVENT(p, IFU_FB_FULL_REFETCHES, 48, 0x1, SOUND, "Refetches for want of a fill buffer", "") \
    EVENT(p, FB_ENTRY_ALLOCATED_CYCLES, 48, 0x2, SOUND, "Cycles that fetch holds a fill buffer", \
          "") \
    EVENT(p, EJTAG_INSN_TRIGGERS, 49, 0x1, SOUND, "EJTAG instruction trigger matches", "") \
    EVENT(p, EJTAG_DATA_TRIGGERS, 49, 0x2, SOUND, "EJTAG data trigger matches", "") \
    EVENT(p, FSB_LESS_25_FULL, 50, 0x1, SOUND, "Cycles: fill/store buffer under 25% full", "") \
    EVENT(p, FSB_25_50_FULL, 50, 0x2, SOUND, "Cycles: fill/store buffer 25-50% full", "") \
    EVENT(p, FSB_OVER_50_FULL, 51, 0x1, SOUND, "Cycles: fill/store buffer over 50% full", "") \
    EVENT(p, FSB_FULL_STALLS, 51, 0x2, SOUND, "Stalls: fill/store buffer full", "") \
    EVENT(p, LDQ_LESS_25_FULL, 52, 0x1, SOUND, "Cycles: load queue under 25% full", "") \
    EVENT(p, LDQ_25_50_FULL, 52, 0x2, SOUND, "Cycles: load queue 25-50% full", "") \
    EVENT(p, LDQ_OVER_50_FULL, 53, 0x1, SOUND, "Cycles: load queue over 50% full", "") \
    EVENT(p, LDQ_FULL_STALLS, 53, 0x2, SOUND, "Stalls: load queue full", "") \
    EVENT(p, WBB_LESS_25_FULL, 54, 0x1, SOUND, "Cycles: write-back buffer under 25% full", "") \
    EVENT(p, WBB_25_50_FULL, 54, 0x2, SOUND, "Cycles: write-back buffer 25-50% full", "") \
    EVENT(p, WBB_OVER_50_FULL, 55, 0x1, SOUND, "Cycles: write-back buffer over 50% full", "") \
    EVENT(p, WBB_FULL_STALLS, 55, 0x2, SOUND, "Stalls: write-back buffer full", "") \
    PORTABLE(p, CYCLES, CYCLES) \
    PORTABLE(p, INSTRUCTIONS, INSTRUCTIONS) \
    PORTABLE(p, LOADS, LOAD_INSNS) \
    PORTABLE(p, STORES, STORE_INSNS) \
    PORTABLE(p, BRANCH_MISSES, MISPREDICTED_BRANCH_INSNS) \
    PORTABLE(p, L1D_ACCESSES, DCACHE_ACCESSES) \
    PORTABLE(p, L1D_MISSES, DCACHE_MISSES) \
    PORTABLE(p, L1I_ACCESSES, ICACHE_ACCESSES) \
    PORTABLE(p, L1I_MISSES, ICACHE_MISSES) \
    PORTABLE(p, L2_ACCESSES, L2_CACHE_ACCESSES) \
    PORTABLE(p, L2_MISSES, L2_CACHE_MISSES) \
    PORTABLE(p, ITLB_MISSES, ITLB_MISSES) \
    PORTABLE(p, EXCEPTIONS, EXCEPTIONS_TAKEN) \
    PORTABLE(p, BRANCHES, BRANCH_INSNS) \
    PORTABLE(p, DTLB_MISSES, DTLB_MISSES) \
    PORTABLE(p, FRONTEND_STALLS, IFU_STALLS) \
    PORTABLE(p, BACKEND_STALLS, ALU_STALLS) \
    PORTABLE(p, MEMORY_STALLS, DCACHE_MISS_STALLS) \
    METRIC(p, "itlb-miss-rate", ITLB_MISSES, NONE_, ITLB_ACCESSES, SHARE, \
           "Instruction micro-TLB accesses that missed") \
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
