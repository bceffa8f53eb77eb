/* The 74K's events. A code above 1 means one thing on the even counters (0x5) and another on the
 * odd ones (0xa). Sources: "Programming the MIPS32 74K Core Family" 02.14, libpfm4 4.13, oprofile,
 * Linux 6.1 and FreeBSD's hwpmc. */
#ifndef CYCLET_MIPS_EVENTS_74K_H
#define CYCLET_MIPS_EVENTS_74K_H

#include "events_shared.h"

/* clang-format off */

#define CYCLET_MIPS74K_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, CYCLES, 0, 0xf, SOUND, CYCLET_MIPS_IS_(CYCLES), "") \
    ALSO(0, CYCLET_MIPS_COUNT, SOUND) \
    EVENT(p, INSTRUCTIONS, 1, 0xf, SOUND, CYCLET_MIPS_IS_(INSTRUCTIONS), "") \
    EVENT(p, PREDICTED_JR_31, 2, 0x5, SOUND, "Returns given a predicted target", \
          "speculative ones are included") \
    EVENT(p, JR_31_MISPREDICTIONS, 2, 0xa, SOUND, CYCLET_MIPS_IS_(JR_31_MISPREDICTIONS), "") \
    EVENT(p, REDIRECT_STALLS, 3, 0x5, SOUND, \
          "Cycles in which fetch has no address to go to, as after an indirect jump", "") \
    EVENT(p, JR_31_NO_PREDICTIONS, 3, 0xa, SOUND, CYCLET_MIPS_IS_(JR_31_NO_PREDICTIONS), "") \
    EVENT(p, ITLB_ACCESSES, 4, 0x5, SOUND, CYCLET_MIPS_IS_(ITLB_ACCESSES), "") \
    EVENT(p, ITLB_MISSES, 4, 0xa, SOUND, CYCLET_MIPS_IS_(ITLB_MISSES), "") \
    EVENT(p, JTLB_INSN_MISSES, 5, 0xa, SOUND, CYCLET_MIPS_IS_(JTLB_INSN_MISSES), "") \
    EVENT(p, ICACHE_ACCESSES, 6, 0x5, SOUND, CYCLET_MIPS_IS_(ICACHE_ACCESSES), \
          "each fetches as many as four instructions") \
    EVENT(p, ICACHE_MISSES, 6, 0xa, SOUND, CYCLET_MIPS_IS_(ICACHE_MISSES), \
          "speculative ones are included") \
    EVENT(p, ICACHE_MISS_STALLS, 7, 0x5, SOUND, CYCLET_MIPS_IS_(ICACHE_MISS_STALLS), "") \
    EVENT(p, UNCACHED_IFETCH_STALLS, 8, 0x5, SOUND, "Stall cycles of uncached fetches", "") \
    EVENT(p, PDTRACE_BACK_STALLS, 8, 0xa, SOUND, "Stalls that PDtrace causes", "") \
    EVENT(p, IFU_REPLAYS, 9, 0x5, SOUND, "Fetches replayed for a full buffer", "") \
    EVENT(p, KILLED_FETCH_SLOTS, 9, 0xa, SOUND, "Fetch slots discarded by a redirect", "") \
    EVENT(p, IFU_IDU_MISS_PRED_UPSTREAM_CYCLES, 11, 0x5, DOUBTFUL, \
          "Cycles that decode starves after a misprediction", \
          "the 74K guide calls this code reserved") \
    EVENT(p, IFU_IDU_NO_FETCH_CYCLES, 11, 0xa, DOUBTFUL, \
          "Cycles that decode is ready and fetch is empty", \
          "the 74K guide calls this code reserved") \
    EVENT(p, IFU_IDU_CLOGGED_DOWNSTREAM_CYCLES, 12, 0x5, DOUBTFUL, \
          "Cycles that later stages keep decode from taking more", \
          "the 74K guide calls this code reserved") \
    EVENT(p, DDQ0_FULL_DR_STALLS, 13, 0x5, SOUND, "Stalls: ALU dispatch queue full", "") \
    EVENT(p, DDQ1_FULL_DR_STALLS, 13, 0xa, SOUND, "Stalls: AGEN dispatch queue full", "") \
    EVENT(p, ALCB_FULL_DR_STALLS, 14, 0x5, SOUND, "Stalls: ALU completion buffers full", "") \
    EVENT(p, AGCB_FULL_DR_STALLS, 14, 0xa, SOUND, "Stalls: AGEN completion buffers full", "") \
    EVENT(p, CLDQ_FULL_DR_STALLS, 15, 0x5, SOUND, "Stalls: FPU's data queue full", "") \
    EVENT(p, IODQ_FULL_DR_STALLS, 15, 0xa, SOUND, "Stalls: in-order coprocessor queue full", "") \
    EVENT(p, ALU_EMPTY_CYCLES, 16, 0x5, SOUND, "Cycles with an empty ALU queue", "") \
    EVENT(p, AGEN_EMPTY_CYCLES, 16, 0xa, SOUND, "Cycles with an empty AGEN queue", "") \
    EVENT(p, ALU_OPERANDS_NOT_READY_CYCLES, 17, 0x5, SOUND, \
          "Cycles that the ALU queue lacks operands", "") \
    EVENT(p, AGEN_OPERANDS_NOT_READY_CYCLES, 17, 0xa, SOUND, \
          "Cycles that the AGEN queue lacks operands", "") \
    EVENT(p, ALU_NO_ISSUES_CYCLES, 18, 0x5, SOUND, \
          "Cycles that the ALU queue has work and issues none", "") \
    EVENT(p, AGEN_NO_ISSUES_CYCLES, 18, 0xa, SOUND, \
          "Cycles that the AGEN queue has work and issues none", "") \
    EVENT(p, ALU_BUBBLE_CYCLES, 19, 0x5, SOUND, "Bubbles put in the ALU pipeline", "") \
    EVENT(p, AGEN_BUBBLE_CYCLES, 19, 0xa, DOUBTFUL, "Bubbles put in the AGEN pipeline", \
          "the 74K guide calls this code reserved") \
    EVENT(p, SINGLE_ISSUE_CYCLES, 20, 0x5, SOUND, "Single-issue cycles", "") \
    EVENT(p, DUAL_ISSUE_CYCLES, 20, 0xa, SOUND, "Dual-issue cycles", "") \
    EVENT(p, OOO_ALU_ISSUE_CYCLES, 21, 0x5, SOUND, "Out-of-order ALU issues", "") \
    EVENT(p, OOO_AGEN_ISSUE_CYCLES, 21, 0xa, SOUND, "Out-of-order AGEN issues", "") \
    EVENT(p, JALR_JALR_HB_INSNS, 22, 0x5, SOUND, "jalr and jalr.hb retired", "") \
    EVENT(p, DCACHE_LINE_REFILL_REQUESTS, 22, 0xa, SOUND, "Data cache line refills", "") \
    EVENT(p, DCACHE_LOAD_ACCESSES, 23, 0x5, SOUND, "Data cache accesses by loads", "") \
    EVENT(p, DCACHE_ACCESSES, 23, 0xa, SOUND, CYCLET_MIPS_IS_(DCACHE_ACCESSES), \
          "speculative ones are included") \
    EVENT(p, DCACHE_WRITEBACKS, 24, 0x5, SOUND, CYCLET_MIPS_IS_(DCACHE_WRITEBACKS), "") \
    EVENT(p, DCACHE_MISSES, 24, 0xa, SOUND, CYCLET_MIPS_IS_(DCACHE_MISSES), \
          "only instructions that retire are counted") \
    EVENT(p, JTLB_DATA_ACCESSES, 25, 0x5, SOUND, CYCLET_MIPS_IS_(JTLB_DATA_ACCESSES), "") \
    EVENT(p, JTLB_DATA_MISSES, 25, 0xa, SOUND, CYCLET_MIPS_IS_(JTLB_DATA_MISSES), "") \
    EVENT(p, LOAD_STORE_REPLAYS, 26, 0x5, SOUND, \
          "Loads and stores replayed for coming soon after a cache instruction", "") \
    EVENT(p, DCACHE_VTAG_MISMATCH, 26, 0xa, SOUND, "Data cache misses owed only to a virtual tag", \
          "") \
    EVENT(p, LOAD_STORE_BLOCKED_CYCLES, 27, 0x5, DOUBTFUL, \
          "Cycles that a load or store is kept from retiring", \
          "the 74K guide calls this code reserved") \
    EVENT(p, LOAD_STORE_NO_FILL_REQUESTS, 27, 0xa, DOUBTFUL, "Misses served without a new refill", \
          "the 74K guide calls this code reserved") \
    EVENT(p, L2_CACHE_WRITEBACKS, 28, 0x5, SOUND, CYCLET_MIPS_IS_(L2_CACHE_WRITEBACKS), "") \
    EVENT(p, L2_CACHE_ACCESSES, 28, 0xa, SOUND, CYCLET_MIPS_IS_(L2_CACHE_ACCESSES), "") \
    EVENT(p, L2_CACHE_MISSES, 29, 0x5, SOUND, CYCLET_MIPS_IS_(L2_CACHE_MISSES), "") \
    EVENT(p, L2_CACHE_MISS_CYCLES, 29, 0xa, DOUBTFUL, CYCLET_MIPS_IS_(L2_CACHE_MISS_CYCLES), \
          "the 74K guide has it count misses; L2_CACHE_MISSES is certain") \
    EVENT(p, FSB_FULL_STALLS, 30, 0x5, SOUND, CYCLET_MIPS_IS_(FSB_FULL_STALLS), "") \
    EVENT(p, FSB_OVER_50_FULL, 30, 0xa, SOUND, CYCLET_MIPS_IS_(FSB_OVER_50_FULL), "") \
    EVENT(p, LDQ_FULL_STALLS, 31, 0x5, SOUND, CYCLET_MIPS_IS_(LDQ_FULL_STALLS), "") \
    EVENT(p, LDQ_OVER_50_FULL, 31, 0xa, SOUND, CYCLET_MIPS_IS_(LDQ_OVER_50_FULL), "") \
    EVENT(p, WBB_FULL_STALLS, 32, 0x5, SOUND, CYCLET_MIPS_IS_(WBB_FULL_STALLS), "") \
    EVENT(p, WBB_OVER_50_FULL, 32, 0xa, SOUND, CYCLET_MIPS_IS_(WBB_OVER_50_FULL), "") \
    EVENT(p, LOAD_MISS_CONSUMER_REPLAYS, 35, 0x5, SOUND, \
          "Replays of instructions that use a load which missed", "") \
    EVENT(p, CP1_CP2_LOAD_INSNS, 35, 0xa, SOUND, "Coprocessor loads retired", "") \
    EVENT(p, JR_NON_31_INSNS, 36, 0x5, SOUND, CYCLET_MIPS_IS_(JR_NON_31_INSNS), "") \
    EVENT(p, MISPREDICTED_JR_31_INSNS, 36, 0xa, SOUND, "Mispredicted returns retired", "") \
    EVENT(p, BRANCH_INSNS, 37, 0x5, SOUND, "Integer branches retired", \
          "a miss rate divides by COND_BRANCH_INSNS, not by this") \
    EVENT(p, CP1_CP2_COND_BRANCH_INSNS, 37, 0xa, SOUND, \
          "Branches on a coprocessor's condition retired", "") \
    EVENT(p, BRANCH_LIKELY_INSNS, 38, 0x5, SOUND, "Branch-likely instructions retired", "") \
    EVENT(p, MISPREDICTED_BRANCH_LIKELY_INSNS, 38, 0xa, SOUND, \
          "Mispredicted branch-likely instructions retired", "") \
    EVENT(p, COND_BRANCH_INSNS, 39, 0x5, SOUND, "Conditional branches retired", "") \
    EVENT(p, MISPREDICTED_BRANCH_INSNS, 39, 0xa, SOUND, \
          "Mispredicted conditional branches retired", "") \
    EVENT(p, INTEGER_INSNS, 40, 0x5, SOUND, CYCLET_MIPS_IS_(INTEGER_INSNS), "") \
    EVENT(p, FPU_INSNS, 40, 0xa, SOUND, CYCLET_MIPS_IS_(FPU_INSNS), \
          "its loads and stores are left out") \
    EVENT(p, LOAD_INSNS, 41, 0x5, SOUND, "Loads retired, to a coprocessor too", "") \
    EVENT(p, STORE_INSNS, 41, 0xa, SOUND, "Stores retired, from a coprocessor too", "") \
    EVENT(p, J_JAL_INSNS, 42, 0x5, SOUND, CYCLET_MIPS_IS_(J_JAL_INSNS), "") \
    EVENT(p, MIPS16_INSNS, 42, 0xa, SOUND, CYCLET_MIPS_IS_(MIPS16_INSNS), "") \
    EVENT(p, NOP_INSNS, 43, 0x5, SOUND, "nop, ssnop and ehb retired", "") \
    EVENT(p, INT_MUL_DIV_INSNS, 43, 0xa, SOUND, CYCLET_MIPS_IS_(INT_MUL_DIV_INSNS), "") \
    EVENT(p, DSP_INSNS, 44, 0x5, SOUND, CYCLET_MIPS_IS_(DSP_INSNS), "") \
    EVENT(p, ALU_DSP_SATURATION_INSNS, 44, 0xa, SOUND, \
          CYCLET_MIPS_IS_(ALU_DSP_SATURATION_INSNS), "") \
    EVENT(p, DSP_BRANCH_INSNS, 45, 0x5, SOUND, "DSP branches retired", "") \
    EVENT(p, MDU_DSP_SATURATION_INSNS, 45, 0xa, SOUND, \
          CYCLET_MIPS_IS_(MDU_DSP_SATURATION_INSNS), "") \
    EVENT(p, UNCACHED_LOAD_INSNS, 46, 0x5, SOUND, CYCLET_MIPS_IS_(UNCACHED_LOAD_INSNS), "") \
    EVENT(p, UNCACHED_STORE_INSNS, 46, 0xa, SOUND, CYCLET_MIPS_IS_(UNCACHED_STORE_INSNS), "") \
    EVENT(p, EJTAG_INSN_TRIGGERS, 49, 0x5, SOUND, CYCLET_MIPS_IS_(EJTAG_INSN_TRIGGERS), "") \
    EVENT(p, EJTAG_DATA_TRIGGERS, 49, 0xa, SOUND, CYCLET_MIPS_IS_(EJTAG_DATA_TRIGGERS), \
          "only libpfm4 lists it") \
    EVENT(p, CP1_BRANCH_MISPREDICTIONS, 50, 0x5, SOUND, "Mispredicted FPU branches", "") \
    EVENT(p, SC_INSNS, 51, 0x5, SOUND, CYCLET_MIPS_IS_(SC_INSNS), "") \
    EVENT(p, FAILED_SC_INSNS, 51, 0xa, SOUND, "sc instructions that failed", "") \
    EVENT(p, PREFETCH_INSNS, 52, 0x5, SOUND, CYCLET_MIPS_IS_(PREFETCH_INSNS), "") \
    EVENT(p, CACHE_HIT_PREFETCH_INSNS, 52, 0xa, SOUND, \
          CYCLET_MIPS_IS_(CACHE_HIT_PREFETCH_INSNS), "") \
    EVENT(p, NO_INSN_CYCLES, 53, 0x5, SOUND, "Cycles with no instruction retired", "") \
    EVENT(p, LOAD_MISS_INSNS, 53, 0xa, SOUND, CYCLET_MIPS_IS_(LOAD_MISS_INSNS), "") \
    EVENT(p, ONE_INSN_CYCLES, 54, 0x5, SOUND, "Cycles with one instruction retired", "") \
    EVENT(p, TWO_INSNS_CYCLES, 54, 0xa, SOUND, "Cycles with two instructions retired", "") \
    EVENT(p, GFIFO_BLOCKED_CYCLES, 55, 0x5, SOUND, "Cycles that the graduation FIFO is blocked", \
          "") \
    EVENT(p, CP1_CP2_STORE_INSNS, 55, 0xa, SOUND, "Coprocessor stores retired", "") \
    EVENT(p, MISPREDICTION_STALLS, 56, 0x5, DOUBTFUL, CYCLET_MIPS_IS_(MISPREDICTION_STALLS), \
          "libpfm4 has it count retirement blocked by TLB and cache operations") \
    EVENT(p, NO_INSTRUCTIONS_FROM_REPLAY_CYCLES, 56, 0xa, SOUND, \
          "Cycles with nothing retired after a replay", "only libpfm4 lists it") \
    EVENT(p, MISPREDICTED_BRANCH_INSNS_CYCLES, 57, 0x5, SOUND, \
          "Cycles in which a mispredicted branch retires ahead of its delay slot", "") \
    EVENT(p, MISPREDICTION_BRANCH_DELAY_WAIT_CYCLES, 57, 0xa, SOUND, \
          "Cycles that a mispredicted branch waits for its delay slot", \
          "only libpfm4 lists it, and calls it both odd and even") \
    EVENT(p, EXCEPTIONS_TAKEN, 58, 0x5, SOUND, CYCLET_MIPS_IS_(EXCEPTIONS_TAKEN), "") \
    EVENT(p, GRADUATION_REPLAYS, 58, 0xa, SOUND, "Replays that graduation asks for", "") \
    EVENT(p, COREEXTEND_EVENTS, 59, 0x5, SOUND, CYCLET_MIPS_IS_(COREEXTEND_EVENTS), \
          "the chip decides what it means") \
    EVENT(p, ISPRAM_EVENTS, 62, 0x5, SOUND, CYCLET_MIPS_IS_(ISPRAM_EVENTS), \
          "the chip decides what it means") \
    EVENT(p, DSPRAM_EVENTS, 62, 0xa, SOUND, CYCLET_MIPS_IS_(DSPRAM_EVENTS), \
          "the chip decides what it means") \
    EVENT(p, L2_CACHE_SINGLE_BIT_ERRORS, 63, 0x5, SOUND, \
          CYCLET_MIPS_IS_(L2_CACHE_SINGLE_BIT_ERRORS), "") \
    EVENT(p, SYSTEM_EVENT_0, 64, 0x5, SOUND, "System input 0", "the chip decides what it means") \
    EVENT(p, SYSTEM_EVENT_1, 64, 0xa, SOUND, "System input 1", "the chip decides what it means") \
    EVENT(p, SYSTEM_EVENT_2, 65, 0x5, SOUND, "System input 2", "the chip decides what it means") \
    EVENT(p, SYSTEM_EVENT_3, 65, 0xa, SOUND, "System input 3", "the chip decides what it means") \
    EVENT(p, SYSTEM_EVENT_4, 66, 0x5, SOUND, "System input 4", "the chip decides what it means") \
    EVENT(p, SYSTEM_EVENT_5, 66, 0xa, SOUND, "System input 5", "the chip decides what it means") \
    EVENT(p, SYSTEM_EVENT_6, 67, 0x5, SOUND, "System input 6", "the chip decides what it means") \
    EVENT(p, SYSTEM_EVENT_7, 67, 0xa, SOUND, "System input 7", "the chip decides what it means") \
    EVENT(p, OCP_ALL_REQUESTS, 68, 0x5, SOUND, "OCP requests accepted", "") \
    EVENT(p, OCP_ALL_CACHEABLE_REQUESTS, 68, 0xa, SOUND, "Cacheable OCP requests accepted", "") \
    EVENT(p, OCP_READ_REQUESTS, 69, 0x5, SOUND, "OCP reads accepted", "") \
    EVENT(p, OCP_READ_CACHEABLE_REQUESTS, 69, 0xa, SOUND, "Cacheable OCP reads accepted", "") \
    EVENT(p, OCP_WRITE_REQUESTS, 70, 0x5, SOUND, "OCP writes accepted", "") \
    EVENT(p, OCP_WRITE_CACHEABLE_REQUESTS, 70, 0xa, SOUND, "Cacheable OCP writes accepted", "") \
    EVENT(p, OCP_WRITE_DATA_SENT, 71, 0xa, SOUND, "OCP data transfers sent", \
          "only libpfm4 lists it") \
    EVENT(p, OCP_READ_DATA_RECEIVED, 72, 0xa, SOUND, "OCP data transfers received", \
          "only libpfm4 lists it") \
    EVENT(p, FSB_LESS_25_FULL, 74, 0x5, SOUND, CYCLET_MIPS_IS_(FSB_LESS_25_FULL), "") \
    EVENT(p, FSB_25_50_FULL, 74, 0xa, SOUND, CYCLET_MIPS_IS_(FSB_25_50_FULL), "") \
    EVENT(p, LDQ_LESS_25_FULL, 75, 0x5, SOUND, CYCLET_MIPS_IS_(LDQ_LESS_25_FULL), "") \
    EVENT(p, LDQ_25_50_FULL, 75, 0xa, SOUND, CYCLET_MIPS_IS_(LDQ_25_50_FULL), "") \
    EVENT(p, WBB_LESS_25_FULL, 76, 0x5, SOUND, CYCLET_MIPS_IS_(WBB_LESS_25_FULL), "") \
    EVENT(p, WBB_25_50_FULL, 76, 0xa, SOUND, CYCLET_MIPS_IS_(WBB_25_50_FULL), "") \
    CYCLET_MIPS_SHARED_(p, PORTABLE, METRIC) \
    PORTABLE(p, BRANCHES, COND_BRANCH_INSNS) \
    PORTABLE(p, DTLB_MISSES, JTLB_DATA_MISSES) \
    PORTABLE(p, FRONTEND_STALLS, ICACHE_MISS_STALLS) \
    METRIC(p, "dtlb-miss-rate", JTLB_DATA_MISSES, NONE_, JTLB_DATA_ACCESSES, SHARE, \
           "Joint TLB accesses by data that missed") \
    METRIC(p, "stall-rate", NO_INSN_CYCLES, NONE_, CYCLES, SHARE, \
           "Cycles with no instruction retired") \
    METRIC(p, "redirect-stall-rate", REDIRECT_STALLS, NONE_, CYCLES, SHARE, \
           "Cycles in which fetch had no address to go to") \
    METRIC(p, "operand-stall-rate", ALU_OPERANDS_NOT_READY_CYCLES, NONE_, CYCLES, SHARE, \
           "Cycles that the ALU queue lacked operands") \
    METRIC(p, "load-queue-stall-rate", LDQ_FULL_STALLS, NONE_, CYCLES, SHARE, \
           "Cycles lost to a full load queue") \
    METRIC(p, "fill-buffer-stall-rate", FSB_FULL_STALLS, NONE_, CYCLES, SHARE, \
           "Cycles lost to a full fill/store buffer") \
    METRIC(p, "write-buffer-stall-rate", WBB_FULL_STALLS, NONE_, CYCLES, SHARE, \
           "Cycles lost to a full write-back buffer")

/* clang-format on */

#endif
