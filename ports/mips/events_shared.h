/* What the tables of the 24K, 34K and 74K have in common. The rows themselves stay apart: the codes
 * differ, and a row's place in its table is the value of its constant. */
#ifndef CYCLET_MIPS_EVENTS_SHARED_H
#define CYCLET_MIPS_EVENTS_SHARED_H

/* clang-format off */

#define CYCLET_MIPS_SHARED_(p, PORTABLE, METRIC) \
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
    METRIC(p, "itlb-miss-rate", ITLB_MISSES, NONE_, ITLB_ACCESSES, SHARE, \
           "Instruction micro-TLB accesses that missed")

/* The meaning of an event that all three have. */
#define CYCLET_MIPS_IS_(name) CYCLET_MIPS_IS_##name##_
#define CYCLET_MIPS_IS_CYCLES_ "Core clock cycles"
#define CYCLET_MIPS_IS_INSTRUCTIONS_ "Instructions retired"
#define CYCLET_MIPS_IS_JR_31_MISPREDICTIONS_ "Returns predicted wrongly"
#define CYCLET_MIPS_IS_JR_31_NO_PREDICTIONS_ "Returns that had no prediction"
#define CYCLET_MIPS_IS_ITLB_ACCESSES_ "Instruction micro-TLB accesses"
#define CYCLET_MIPS_IS_ITLB_MISSES_ "Instruction micro-TLB misses"
#define CYCLET_MIPS_IS_JTLB_INSN_MISSES_ "Joint TLB misses by fetches"
#define CYCLET_MIPS_IS_ICACHE_ACCESSES_ "Instruction cache accesses"
#define CYCLET_MIPS_IS_ICACHE_MISSES_ "Instruction cache misses"
#define CYCLET_MIPS_IS_ICACHE_MISS_STALLS_ "Stall cycles of I-cache misses"
#define CYCLET_MIPS_IS_DCACHE_ACCESSES_ "Data cache accesses"
#define CYCLET_MIPS_IS_DCACHE_WRITEBACKS_ "Data cache write-backs"
#define CYCLET_MIPS_IS_DCACHE_MISSES_ "Data cache misses"
#define CYCLET_MIPS_IS_JTLB_DATA_ACCESSES_ "Joint TLB accesses by data"
#define CYCLET_MIPS_IS_JTLB_DATA_MISSES_ "Joint TLB misses by data"
#define CYCLET_MIPS_IS_L2_CACHE_WRITEBACKS_ "L2 write-backs"
#define CYCLET_MIPS_IS_L2_CACHE_ACCESSES_ "L2 accesses"
#define CYCLET_MIPS_IS_L2_CACHE_MISSES_ "L2 misses"
#define CYCLET_MIPS_IS_L2_CACHE_MISS_CYCLES_ "Cycles with an L2 miss outstanding"
#define CYCLET_MIPS_IS_FSB_FULL_STALLS_ "Stalls: fill/store buffer full"
#define CYCLET_MIPS_IS_FSB_OVER_50_FULL_ "Cycles: fill/store buffer over 50% full"
#define CYCLET_MIPS_IS_LDQ_FULL_STALLS_ "Stalls: load queue full"
#define CYCLET_MIPS_IS_LDQ_OVER_50_FULL_ "Cycles: load queue over 50% full"
#define CYCLET_MIPS_IS_WBB_FULL_STALLS_ "Stalls: write-back buffer full"
#define CYCLET_MIPS_IS_WBB_OVER_50_FULL_ "Cycles: write-back buffer over 50% full"
#define CYCLET_MIPS_IS_JR_NON_31_INSNS_ "jr retired, returns apart"
#define CYCLET_MIPS_IS_INTEGER_INSNS_ "Integer instructions retired"
#define CYCLET_MIPS_IS_FPU_INSNS_ "FPU instructions retired"
#define CYCLET_MIPS_IS_J_JAL_INSNS_ "j and jal retired"
#define CYCLET_MIPS_IS_MIPS16_INSNS_ "MIPS16e instructions retired"
#define CYCLET_MIPS_IS_INT_MUL_DIV_INSNS_ "Integer multiplies and divides retired"
#define CYCLET_MIPS_IS_DSP_INSNS_ "DSP instructions retired"
#define CYCLET_MIPS_IS_ALU_DSP_SATURATION_INSNS_ "DSP saturations in the ALU"
#define CYCLET_MIPS_IS_MDU_DSP_SATURATION_INSNS_ "DSP saturations in the MDU"
#define CYCLET_MIPS_IS_UNCACHED_LOAD_INSNS_ "Uncached loads retired"
#define CYCLET_MIPS_IS_UNCACHED_STORE_INSNS_ "Uncached stores retired"
#define CYCLET_MIPS_IS_EJTAG_INSN_TRIGGERS_ "EJTAG instruction trigger matches"
#define CYCLET_MIPS_IS_EJTAG_DATA_TRIGGERS_ "EJTAG data trigger matches"
#define CYCLET_MIPS_IS_SC_INSNS_ "sc instructions retired"
#define CYCLET_MIPS_IS_PREFETCH_INSNS_ "Prefetches retired"
#define CYCLET_MIPS_IS_CACHE_HIT_PREFETCH_INSNS_ "Prefetches that hit the cache"
#define CYCLET_MIPS_IS_LOAD_MISS_INSNS_ "Loads that missed the data cache"
#define CYCLET_MIPS_IS_MISPREDICTION_STALLS_ "Stall cycles after a misprediction"
#define CYCLET_MIPS_IS_EXCEPTIONS_TAKEN_ "Exceptions and interrupts taken"
#define CYCLET_MIPS_IS_COREEXTEND_EVENTS_ "A CorExtend block's signal"
#define CYCLET_MIPS_IS_ISPRAM_EVENTS_ "The instruction scratchpad's signal"
#define CYCLET_MIPS_IS_DSPRAM_EVENTS_ "The data scratchpad's signal"
#define CYCLET_MIPS_IS_L2_CACHE_SINGLE_BIT_ERRORS_ "Single-bit errors in L2"
#define CYCLET_MIPS_IS_FSB_LESS_25_FULL_ "Cycles: fill/store buffer under 25% full"
#define CYCLET_MIPS_IS_FSB_25_50_FULL_ "Cycles: fill/store buffer 25-50% full"
#define CYCLET_MIPS_IS_LDQ_LESS_25_FULL_ "Cycles: load queue under 25% full"
#define CYCLET_MIPS_IS_LDQ_25_50_FULL_ "Cycles: load queue 25-50% full"
#define CYCLET_MIPS_IS_WBB_LESS_25_FULL_ "Cycles: write-back buffer under 25% full"
#define CYCLET_MIPS_IS_WBB_25_50_FULL_ "Cycles: write-back buffer 25-50% full"

/* clang-format on */

#endif
