/* The architectural events of the Armv8.1-M PMU. Source: CMSIS 6, armv8m_pmu.h, and the PMU chapter
 * of the Armv8-M architecture manual. Neither says which of them a given core implements. */
#ifndef CYCLET_PMU_EVENTS_H
#define CYCLET_PMU_EVENTS_H

#include "../common/arm_events.h"

/* clang-format off */

#define CYCLET_PMU_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    CYCLET_ARM_EVENTS(p, EVENT, CYCLET_CORTEX_M_CLOCKS, CYCLET_PMU_PAIRS, DOUBTFUL) \
    EVENT(p, L1D_CACHE_MISS_RD, 0x0039, CYCLET_PMU_PAIRS, SOUND, \
          "Level 1 data cache read misses", "") \
    EVENT(p, OP_COMPLETE, 0x003a, CYCLET_PMU_PAIRS, SOUND, "Operations completed", "") \
    EVENT(p, OP_SPEC, 0x003b, CYCLET_PMU_PAIRS, SOUND, \
          "Operations issued, even if later abandoned", "") \
    EVENT(p, STALL, 0x003c, CYCLET_PMU_PAIRS, SOUND, \
          "Cycles in which no operation was issued", "") \
    EVENT(p, STALL_OP_BACKEND, 0x003d, CYCLET_PMU_PAIRS, SOUND, \
          "Empty issue slots, with an operation waiting", "") \
    EVENT(p, STALL_OP_FRONTEND, 0x003e, CYCLET_PMU_PAIRS, SOUND, \
          "Empty issue slots, with no operation waiting", "") \
    EVENT(p, STALL_OP, 0x003f, CYCLET_PMU_PAIRS, SOUND, "Empty issue slots", "") \
    EVENT(p, L1D_CACHE_RD, 0x0040, CYCLET_PMU_PAIRS, SOUND, "Level 1 data cache reads", "") \
    EVENT(p, LE_RETIRED, 0x0100, CYCLET_PMU_PAIRS, SOUND, "LE instructions executed", "") \
    EVENT(p, LE_SPEC, 0x0101, CYCLET_PMU_PAIRS, SOUND, "LE instructions issued", "") \
    EVENT(p, BF_RETIRED, 0x0104, CYCLET_PMU_PAIRS, SOUND, "BF instructions executed", "") \
    EVENT(p, BF_SPEC, 0x0105, CYCLET_PMU_PAIRS, SOUND, "BF instructions issued", "") \
    EVENT(p, LE_CANCEL, 0x0108, CYCLET_PMU_PAIRS, SOUND, \
          "Low-overhead loops that lost their cached state early", "") \
    EVENT(p, BF_CANCEL, 0x0109, CYCLET_PMU_PAIRS, SOUND, "Branch futures that were cancelled", "") \
    EVENT(p, SE_CALL_S, 0x0114, CYCLET_PMU_PAIRS, SOUND, \
          "Calls from Non-secure to Secure code", "") \
    EVENT(p, SE_CALL_NS, 0x0115, CYCLET_PMU_PAIRS, SOUND, \
          "Calls from Secure to Non-secure code", "") \
    EVENT(p, DWT_CMPMATCH0, 0x0118, CYCLET_PMU_PAIRS, SOUND, "Matches of DWT comparator 0", "") \
    EVENT(p, DWT_CMPMATCH1, 0x0119, CYCLET_PMU_PAIRS, SOUND, "Matches of DWT comparator 1", "") \
    EVENT(p, DWT_CMPMATCH2, 0x011a, CYCLET_PMU_PAIRS, SOUND, "Matches of DWT comparator 2", "") \
    EVENT(p, DWT_CMPMATCH3, 0x011b, CYCLET_PMU_PAIRS, SOUND, "Matches of DWT comparator 3", "") \
    EVENT(p, DWT_CMPMATCH4, 0x011c, CYCLET_PMU_PAIRS, DOUBTFUL, \
          "Matches of DWT comparator 4", "CMSIS does not list it") \
    EVENT(p, DWT_CMPMATCH5, 0x011d, CYCLET_PMU_PAIRS, DOUBTFUL, \
          "Matches of DWT comparator 5", "CMSIS does not list it") \
    EVENT(p, DWT_CMPMATCH6, 0x011e, CYCLET_PMU_PAIRS, DOUBTFUL, \
          "Matches of DWT comparator 6", "CMSIS does not list it") \
    EVENT(p, DWT_CMPMATCH7, 0x011f, CYCLET_PMU_PAIRS, DOUBTFUL, \
          "Matches of DWT comparator 7", "CMSIS does not list it") \
    EVENT(p, PAC_RETIRED, 0x0130, CYCLET_PMU_PAIRS, DOUBTFUL, \
          "PAC instructions executed", "CMSIS does not list it") \
    EVENT(p, PAC_SPEC, 0x0131, CYCLET_PMU_PAIRS, DOUBTFUL, \
          "PAC instructions issued", "CMSIS does not list it") \
    EVENT(p, AUT_RETIRED, 0x0134, CYCLET_PMU_PAIRS, DOUBTFUL, \
          "AUT instructions executed", "CMSIS does not list it") \
    EVENT(p, AUT_SPEC, 0x0135, CYCLET_PMU_PAIRS, DOUBTFUL, \
          "AUT instructions issued", "CMSIS does not list it") \
    EVENT(p, STALL_BACKEND_PAC, 0x013c, CYCLET_PMU_PAIRS, DOUBTFUL, \
          "Cycles lost to pointer authentication", "CMSIS does not list it") \
    EVENT(p, MVE_INST_RETIRED, 0x0200, CYCLET_PMU_PAIRS, SOUND, "MVE instructions executed", "") \
    EVENT(p, MVE_INST_SPEC, 0x0201, CYCLET_PMU_PAIRS, SOUND, "MVE instructions issued", "") \
    EVENT(p, MVE_FP_RETIRED, 0x0204, CYCLET_PMU_PAIRS, SOUND, \
          "MVE floating-point instructions executed", "") \
    EVENT(p, MVE_FP_SPEC, 0x0205, CYCLET_PMU_PAIRS, SOUND, \
          "MVE floating-point instructions issued", "") \
    EVENT(p, MVE_FP_HP_RETIRED, 0x0208, CYCLET_PMU_PAIRS, SOUND, \
          "MVE half-precision instructions executed", "") \
    EVENT(p, MVE_FP_HP_SPEC, 0x0209, CYCLET_PMU_PAIRS, SOUND, \
          "MVE half-precision instructions issued", "") \
    EVENT(p, MVE_FP_SP_RETIRED, 0x020c, CYCLET_PMU_PAIRS, SOUND, \
          "MVE single-precision instructions executed", "") \
    EVENT(p, MVE_FP_SP_SPEC, 0x020d, CYCLET_PMU_PAIRS, SOUND, \
          "MVE single-precision instructions issued", "") \
    EVENT(p, MVE_FP_MAC_RETIRED, 0x0214, CYCLET_PMU_PAIRS, SOUND, \
          "MVE floating-point multiply instructions executed", "") \
    EVENT(p, MVE_FP_MAC_SPEC, 0x0215, CYCLET_PMU_PAIRS, SOUND, \
          "MVE floating-point multiply instructions issued", "") \
    EVENT(p, MVE_INT_RETIRED, 0x0224, CYCLET_PMU_PAIRS, SOUND, \
          "MVE integer instructions executed", "") \
    EVENT(p, MVE_INT_SPEC, 0x0225, CYCLET_PMU_PAIRS, SOUND, "MVE integer instructions issued", "") \
    EVENT(p, MVE_INT_MAC_RETIRED, 0x0228, CYCLET_PMU_PAIRS, SOUND, \
          "MVE integer multiply instructions executed", "") \
    EVENT(p, MVE_INT_MAC_SPEC, 0x0229, CYCLET_PMU_PAIRS, SOUND, \
          "MVE integer multiply instructions issued", "") \
    EVENT(p, MVE_LDST_RETIRED, 0x0238, CYCLET_PMU_PAIRS, SOUND, \
          "MVE loads and stores executed", "") \
    EVENT(p, MVE_LDST_SPEC, 0x0239, CYCLET_PMU_PAIRS, SOUND, "MVE loads and stores issued", "") \
    EVENT(p, MVE_LD_RETIRED, 0x023c, CYCLET_PMU_PAIRS, SOUND, "MVE loads executed", "") \
    EVENT(p, MVE_LD_SPEC, 0x023d, CYCLET_PMU_PAIRS, SOUND, "MVE loads issued", "") \
    EVENT(p, MVE_ST_RETIRED, 0x0240, CYCLET_PMU_PAIRS, SOUND, "MVE stores executed", "") \
    EVENT(p, MVE_ST_SPEC, 0x0241, CYCLET_PMU_PAIRS, SOUND, "MVE stores issued", "") \
    EVENT(p, MVE_LDST_CONTIG_RETIRED, 0x0244, CYCLET_PMU_PAIRS, SOUND, \
          "MVE contiguous loads and stores executed", "") \
    EVENT(p, MVE_LDST_CONTIG_SPEC, 0x0245, CYCLET_PMU_PAIRS, SOUND, \
          "MVE contiguous loads and stores issued", "") \
    EVENT(p, MVE_LD_CONTIG_RETIRED, 0x0248, CYCLET_PMU_PAIRS, SOUND, \
          "MVE contiguous loads executed", "") \
    EVENT(p, MVE_LD_CONTIG_SPEC, 0x0249, CYCLET_PMU_PAIRS, SOUND, \
          "MVE contiguous loads issued", "") \
    EVENT(p, MVE_ST_CONTIG_RETIRED, 0x024c, CYCLET_PMU_PAIRS, SOUND, \
          "MVE contiguous stores executed", "") \
    EVENT(p, MVE_ST_CONTIG_SPEC, 0x024d, CYCLET_PMU_PAIRS, SOUND, \
          "MVE contiguous stores issued", "") \
    EVENT(p, MVE_LDST_NONCONTIG_RETIRED, 0x0250, CYCLET_PMU_PAIRS, SOUND, \
          "MVE gather or scatter loads and stores executed", "") \
    EVENT(p, MVE_LDST_NONCONTIG_SPEC, 0x0251, CYCLET_PMU_PAIRS, SOUND, \
          "MVE gather or scatter loads and stores issued", "") \
    EVENT(p, MVE_LD_NONCONTIG_RETIRED, 0x0254, CYCLET_PMU_PAIRS, SOUND, \
          "MVE gather or scatter loads executed", "") \
    EVENT(p, MVE_LD_NONCONTIG_SPEC, 0x0255, CYCLET_PMU_PAIRS, SOUND, \
          "MVE gather or scatter loads issued", "") \
    EVENT(p, MVE_ST_NONCONTIG_RETIRED, 0x0258, CYCLET_PMU_PAIRS, SOUND, \
          "MVE gather or scatter stores executed", "") \
    EVENT(p, MVE_ST_NONCONTIG_SPEC, 0x0259, CYCLET_PMU_PAIRS, SOUND, \
          "MVE gather or scatter stores issued", "") \
    EVENT(p, MVE_LDST_MULTI_RETIRED, 0x025c, CYCLET_PMU_PAIRS, SOUND, \
          "MVE interleaving loads and stores executed", "") \
    EVENT(p, MVE_LDST_MULTI_SPEC, 0x025d, CYCLET_PMU_PAIRS, SOUND, \
          "MVE interleaving loads and stores issued", "") \
    EVENT(p, MVE_LD_MULTI_RETIRED, 0x0260, CYCLET_PMU_PAIRS, SOUND, \
          "MVE interleaving loads executed", "") \
    EVENT(p, MVE_LD_MULTI_SPEC, 0x0261, CYCLET_PMU_PAIRS, SOUND, \
          "MVE interleaving loads issued", "") \
    EVENT(p, MVE_ST_MULTI_RETIRED, 0x0264, CYCLET_PMU_PAIRS, SOUND, \
          "MVE interleaving stores executed", "CMSIS gives 0x0261, which is another event") \
    EVENT(p, MVE_ST_MULTI_SPEC, 0x0265, CYCLET_PMU_PAIRS, SOUND, \
          "MVE interleaving stores issued", "") \
    EVENT(p, MVE_LDST_UNALIGNED_RETIRED, 0x028c, CYCLET_PMU_PAIRS, SOUND, \
          "MVE unaligned loads and stores executed", "") \
    EVENT(p, MVE_LDST_UNALIGNED_SPEC, 0x028d, CYCLET_PMU_PAIRS, SOUND, \
          "MVE unaligned loads and stores issued", "") \
    EVENT(p, MVE_LD_UNALIGNED_RETIRED, 0x0290, CYCLET_PMU_PAIRS, SOUND, \
          "MVE unaligned loads executed", "") \
    EVENT(p, MVE_LD_UNALIGNED_SPEC, 0x0291, CYCLET_PMU_PAIRS, SOUND, \
          "MVE unaligned loads issued", "") \
    EVENT(p, MVE_ST_UNALIGNED_RETIRED, 0x0294, CYCLET_PMU_PAIRS, SOUND, \
          "MVE unaligned stores executed", "") \
    EVENT(p, MVE_ST_UNALIGNED_SPEC, 0x0295, CYCLET_PMU_PAIRS, SOUND, \
          "MVE unaligned stores issued", "") \
    EVENT(p, MVE_LDST_UNALIGNED_NONCONTIG_RETIRED, 0x0298, CYCLET_PMU_PAIRS, SOUND, \
          "MVE unaligned gather or scatter loads and stores executed", "") \
    EVENT(p, MVE_LDST_UNALIGNED_NONCONTIG_SPEC, 0x0299, CYCLET_PMU_PAIRS, SOUND, \
          "MVE unaligned gather or scatter loads and stores issued", "") \
    EVENT(p, MVE_VREDUCE_RETIRED, 0x02a0, CYCLET_PMU_PAIRS, SOUND, \
          "MVE reducing instructions executed", "") \
    EVENT(p, MVE_VREDUCE_SPEC, 0x02a1, CYCLET_PMU_PAIRS, SOUND, \
          "MVE reducing instructions issued", "") \
    EVENT(p, MVE_VREDUCE_FP_RETIRED, 0x02a4, CYCLET_PMU_PAIRS, SOUND, \
          "MVE reducing floating-point instructions executed", "") \
    EVENT(p, MVE_VREDUCE_FP_SPEC, 0x02a5, CYCLET_PMU_PAIRS, SOUND, \
          "MVE reducing floating-point instructions issued", "") \
    EVENT(p, MVE_VREDUCE_INT_RETIRED, 0x02a8, CYCLET_PMU_PAIRS, SOUND, \
          "MVE reducing integer instructions executed", "") \
    EVENT(p, MVE_VREDUCE_INT_SPEC, 0x02a9, CYCLET_PMU_PAIRS, SOUND, \
          "MVE reducing integer instructions issued", "") \
    EVENT(p, MVE_PRED, 0x02b8, CYCLET_PMU_PAIRS, SOUND, \
          "Cycles in which MVE ran under a predicate", "") \
    EVENT(p, MVE_STALL, 0x02cc, CYCLET_PMU_PAIRS, SOUND, "Cycles lost to MVE", "") \
    EVENT(p, MVE_STALL_RESOURCE, 0x02cd, CYCLET_PMU_PAIRS, SOUND, \
          "MVE stalls on a unit in use", "") \
    EVENT(p, MVE_STALL_RESOURCE_MEM, 0x02ce, CYCLET_PMU_PAIRS, SOUND, \
          "MVE stalls on the load and store unit", "") \
    EVENT(p, MVE_STALL_RESOURCE_FP, 0x02cf, CYCLET_PMU_PAIRS, SOUND, \
          "MVE stalls on the floating-point unit", "") \
    EVENT(p, MVE_STALL_RESOURCE_INT, 0x02d0, CYCLET_PMU_PAIRS, SOUND, \
          "MVE stalls on the integer unit", "") \
    EVENT(p, MVE_STALL_BREAK, 0x02d3, CYCLET_PMU_PAIRS, SOUND, \
          "MVE stalls from a break in beat overlap", "") \
    EVENT(p, MVE_STALL_DEPENDENCY, 0x02d4, CYCLET_PMU_PAIRS, SOUND, \
          "MVE stalls on an operand", "") \
    EVENT(p, ITCM_ACCESS, 0x4007, CYCLET_PMU_PAIRS, SOUND, "Instruction TCM accesses", "") \
    EVENT(p, DTCM_ACCESS, 0x4008, CYCLET_PMU_PAIRS, SOUND, "Data TCM accesses", "") \
    EVENT(p, TRCEXTOUT0, 0x4010, CYCLET_PMU_PAIRS, SOUND, "Events from ETM external output 0", "") \
    EVENT(p, TRCEXTOUT1, 0x4011, CYCLET_PMU_PAIRS, SOUND, "Events from ETM external output 1", "") \
    EVENT(p, TRCEXTOUT2, 0x4012, CYCLET_PMU_PAIRS, SOUND, "Events from ETM external output 2", "") \
    EVENT(p, TRCEXTOUT3, 0x4013, CYCLET_PMU_PAIRS, SOUND, "Events from ETM external output 3", "") \
    EVENT(p, CTI_TRIGOUT4, 0x4018, CYCLET_PMU_PAIRS, SOUND, \
          "Events from CTI trigger output 4", "") \
    EVENT(p, CTI_TRIGOUT5, 0x4019, CYCLET_PMU_PAIRS, SOUND, \
          "Events from CTI trigger output 5", "") \
    EVENT(p, CTI_TRIGOUT6, 0x401a, CYCLET_PMU_PAIRS, SOUND, \
          "Events from CTI trigger output 6", "") \
    EVENT(p, CTI_TRIGOUT7, 0x401b, CYCLET_PMU_PAIRS, SOUND, \
          "Events from CTI trigger output 7", "") \
    CYCLET_ARM_PORTABLE(p, PORTABLE) \
    PORTABLE(p, BRANCHES, BR_RETIRED) \
    PORTABLE(p, BRANCH_MISSES, BR_MIS_PRED_RETIRED) \
    PORTABLE(p, BRANCHES_TAKEN, PC_WRITE_RETIRED) \
    METRIC(p, "l1d-read-miss-rate", L1D_CACHE_MISS_RD, NONE_, L1D_CACHE_RD, SHARE, \
           "Data cache reads that missed") \
    METRIC(p, "stall-rate", STALL, NONE_, CPU_CYCLES, SHARE, "Cycles that issued no operation") \
    METRIC(p, "mve-stall-rate", MVE_STALL, NONE_, CPU_CYCLES, SHARE, "Cycles lost to MVE") \
    METRIC(p, "mve-rate", MVE_INST_RETIRED, NONE_, INST_RETIRED, SHARE | CYCLET_HIGHER_IS_BETTER, \
           "Instructions that were MVE")

/* clang-format on */

#endif
