/* The events that each core adds to the PMU's. Source: CMSIS 6, core_cm55.h, core_cm85.h and
 * core_cm52.h. One code can mean different things on two cores. */
#ifndef CYCLET_CORE_EVENTS_H
#define CYCLET_CORE_EVENTS_H

#include "cyclet_pmu_events.h"

/* clang-format off */

#define CYCLET_CORTEX_M55_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    CYCLET_PMU_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, M55_ECC_ERR, 0xc000, CYCLET_PMU_PAIRS, SOUND, "ECC errors", "") \
    EVENT(p, M55_ECC_ERR_FATAL, 0xc001, CYCLET_PMU_PAIRS, SOUND, "Fatal ECC errors", "") \
    EVENT(p, M55_ECC_ERR_DCACHE, 0xc010, CYCLET_PMU_PAIRS, SOUND, \
          "ECC errors in the data cache", "") \
    EVENT(p, M55_ECC_ERR_ICACHE, 0xc011, CYCLET_PMU_PAIRS, SOUND, \
          "ECC errors in the instruction cache", "") \
    EVENT(p, M55_ECC_ERR_FATAL_DCACHE, 0xc012, CYCLET_PMU_PAIRS, SOUND, \
          "Fatal ECC errors in the data cache", "") \
    EVENT(p, M55_ECC_ERR_FATAL_ICACHE, 0xc013, CYCLET_PMU_PAIRS, SOUND, \
          "Fatal ECC errors in the instruction cache", "") \
    EVENT(p, M55_ECC_ERR_DTCM, 0xc020, CYCLET_PMU_PAIRS, SOUND, "ECC errors in data TCM", "") \
    EVENT(p, M55_ECC_ERR_ITCM, 0xc021, CYCLET_PMU_PAIRS, SOUND, \
          "ECC errors in instruction TCM", "") \
    EVENT(p, M55_ECC_ERR_FATAL_DTCM, 0xc022, CYCLET_PMU_PAIRS, SOUND, \
          "Fatal ECC errors in data TCM", "") \
    EVENT(p, M55_ECC_ERR_FATAL_ITCM, 0xc023, CYCLET_PMU_PAIRS, SOUND, \
          "Fatal ECC errors in instruction TCM", "") \
    EVENT(p, M55_PF_LINEFILL, 0xc100, CYCLET_PMU_PAIRS, SOUND, \
          "Refills that the prefetcher asked for", "") \
    EVENT(p, M55_PF_CANCEL, 0xc101, CYCLET_PMU_PAIRS, SOUND, "Prefetch streams abandoned", "") \
    EVENT(p, M55_PF_DROP_LINEFILL, 0xc102, CYCLET_PMU_PAIRS, SOUND, \
          "Prefetches dropped as no buffer was free", "") \
    EVENT(p, M55_NWAMODE_ENTER, 0xc200, CYCLET_PMU_PAIRS, SOUND, \
          "Entries to no-write-allocate mode", "") \
    EVENT(p, M55_NWAMODE, 0xc201, CYCLET_PMU_PAIRS, SOUND, \
          "Stores made in no-write-allocate mode", "") \
    EVENT(p, M55_SAHB_ACCESS, 0xc300, CYCLET_PMU_PAIRS, SOUND, \
          "Accesses to TCM through the S-AHB port", "") \
    EVENT(p, M55_PAHB_ACCESS, 0xc301, CYCLET_PMU_PAIRS, SOUND, "P-AHB peripheral accesses", "") \
    EVENT(p, M55_AXI_WRITE_ACCESS, 0xc302, CYCLET_PMU_PAIRS, SOUND, "Beats written over AXI", "") \
    EVENT(p, M55_AXI_READ_ACCESS, 0xc303, CYCLET_PMU_PAIRS, SOUND, "Beats read over AXI", "") \
    EVENT(p, M55_DOSTIMEOUT_DOUBLE, 0xc400, CYCLET_PMU_PAIRS, SOUND, \
          "Denial-of-service timeouts that fired twice, draining the buffers", "") \
    EVENT(p, M55_DOSTIMEOUT_TRIPLE, 0xc401, CYCLET_PMU_PAIRS, SOUND, \
          "Denial-of-service timeouts that fired thrice, blocking memory access", "") \
    EVENT(p, M55_CDE_INST_RETIRED, 0xc402, CYCLET_PMU_PAIRS, SOUND, \
          "Custom (CDE) instructions executed", "") \
    EVENT(p, M55_CDE_CX1_INST_RETIRED, 0xc404, CYCLET_PMU_PAIRS, SOUND, \
          "CX1 custom instructions executed", "") \
    EVENT(p, M55_CDE_CX2_INST_RETIRED, 0xc406, CYCLET_PMU_PAIRS, SOUND, \
          "CX2 custom instructions executed", "") \
    EVENT(p, M55_CDE_CX3_INST_RETIRED, 0xc408, CYCLET_PMU_PAIRS, SOUND, \
          "CX3 custom instructions executed", "") \
    EVENT(p, M55_CDE_VCX1_INST_RETIRED, 0xc40a, CYCLET_PMU_PAIRS, SOUND, \
          "VCX1 custom instructions executed", "") \
    EVENT(p, M55_CDE_VCX2_INST_RETIRED, 0xc40c, CYCLET_PMU_PAIRS, SOUND, \
          "VCX2 custom instructions executed", "") \
    EVENT(p, M55_CDE_VCX3_INST_RETIRED, 0xc40e, CYCLET_PMU_PAIRS, SOUND, \
          "VCX3 custom instructions executed", "") \
    EVENT(p, M55_CDE_VCX1_VEC_INST_RETIRED, 0xc410, CYCLET_PMU_PAIRS, SOUND, \
          "VCX1 vector custom instructions executed", "") \
    EVENT(p, M55_CDE_VCX2_VEC_INST_RETIRED, 0xc412, CYCLET_PMU_PAIRS, SOUND, \
          "VCX2 vector custom instructions executed", "") \
    EVENT(p, M55_CDE_VCX3_VEC_INST_RETIRED, 0xc414, CYCLET_PMU_PAIRS, SOUND, \
          "VCX3 vector custom instructions executed", "") \
    EVENT(p, M55_CDE_PRED, 0xc416, CYCLET_PMU_PAIRS, SOUND, \
          "Cycles in which CDE ran under a predicate", "") \
    EVENT(p, M55_CDE_STALL, 0xc417, CYCLET_PMU_PAIRS, SOUND, "Cycles lost to CDE", "") \
    EVENT(p, M55_CDE_STALL_RESOURCE, 0xc418, CYCLET_PMU_PAIRS, SOUND, \
          "CDE stalls on a unit in use", "") \
    EVENT(p, M55_CDE_STALL_DEPENDENCY, 0xc419, CYCLET_PMU_PAIRS, SOUND, \
          "CDE stalls on an operand", "") \
    EVENT(p, M55_CDE_STALL_CUSTOM, 0xc41a, CYCLET_PMU_PAIRS, SOUND, \
          "CDE stalls that the custom hardware requested", "") \
    EVENT(p, M55_CDE_STALL_OTHER, 0xc41b, CYCLET_PMU_PAIRS, SOUND, \
          "CDE stalls of any other kind", "") \
    EVENT(p, M55_PF_LF_LA_1, 0xc41c, CYCLET_PMU_PAIRS, SOUND, \
          "Prefetch refills at a look-ahead of 1", "") \
    EVENT(p, M55_PF_LF_LA_2, 0xc41d, CYCLET_PMU_PAIRS, SOUND, \
          "Prefetch refills at a look-ahead of 2", "") \
    EVENT(p, M55_PF_LF_LA_3, 0xc41e, CYCLET_PMU_PAIRS, SOUND, \
          "Prefetch refills at a look-ahead of 3", "") \
    EVENT(p, M55_PF_LF_LA_4, 0xc41f, CYCLET_PMU_PAIRS, SOUND, \
          "Prefetch refills at a look-ahead of 4", "") \
    EVENT(p, M55_PF_LF_LA_5, 0xc420, CYCLET_PMU_PAIRS, SOUND, \
          "Prefetch refills at a look-ahead of 5", "") \
    EVENT(p, M55_PF_LF_LA_6, 0xc421, CYCLET_PMU_PAIRS, SOUND, \
          "Prefetch refills at a look-ahead of 6", "") \
    EVENT(p, M55_PF_BUFFER_FULL, 0xc422, CYCLET_PMU_PAIRS, SOUND, \
          "Prefetch requests that met a full buffer", "") \
    EVENT(p, M55_PF_BUFFER_MISS, 0xc423, CYCLET_PMU_PAIRS, SOUND, \
          "Refills after a miss in the prefetch buffer", "") \
    EVENT(p, M55_PF_BUFFER_HIT, 0xc424, CYCLET_PMU_PAIRS, SOUND, \
          "Hits in the prefetch buffer", "")

#define CYCLET_CORTEX_M85_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    CYCLET_PMU_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, M85_ECC_ERR, 0xc000, CYCLET_PMU_PAIRS, SOUND, "ECC errors", "") \
    EVENT(p, M85_ECC_ERR_MBIT, 0xc001, CYCLET_PMU_PAIRS, SOUND, "Multiple-bit ECC errors", "") \
    EVENT(p, M85_ECC_ERR_DCACHE, 0xc010, CYCLET_PMU_PAIRS, SOUND, \
          "ECC errors in the data cache", "") \
    EVENT(p, M85_ECC_ERR_ICACHE, 0xc011, CYCLET_PMU_PAIRS, SOUND, \
          "ECC errors in the instruction cache", "") \
    EVENT(p, M85_ECC_ERR_MBIT_DCACHE, 0xc012, CYCLET_PMU_PAIRS, SOUND, \
          "Multiple-bit ECC errors in the data cache", "") \
    EVENT(p, M85_ECC_ERR_MBIT_ICACHE, 0xc013, CYCLET_PMU_PAIRS, SOUND, \
          "Multiple-bit ECC errors in the instruction cache", "") \
    EVENT(p, M85_ECC_ERR_DTCM, 0xc020, CYCLET_PMU_PAIRS, SOUND, "ECC errors in data TCM", "") \
    EVENT(p, M85_ECC_ERR_ITCM, 0xc021, CYCLET_PMU_PAIRS, SOUND, \
          "ECC errors in instruction TCM", "") \
    EVENT(p, M85_ECC_ERR_MBIT_DTCM, 0xc022, CYCLET_PMU_PAIRS, SOUND, \
          "Multiple-bit ECC errors in data TCM", "") \
    EVENT(p, M85_ECC_ERR_MBIT_ITCM, 0xc023, CYCLET_PMU_PAIRS, SOUND, \
          "Multiple-bit ECC errors in instruction TCM", "") \
    EVENT(p, M85_PF_LINEFILL, 0xc100, CYCLET_PMU_PAIRS, SOUND, \
          "Refills that the prefetcher asked for", "") \
    EVENT(p, M85_PF_CANCEL, 0xc101, CYCLET_PMU_PAIRS, SOUND, "Prefetch streams abandoned", "") \
    EVENT(p, M85_PF_DROP_LINEFILL, 0xc102, CYCLET_PMU_PAIRS, SOUND, \
          "Prefetches dropped as no buffer was free", "") \
    EVENT(p, M85_NWAMODE_ENTER, 0xc200, CYCLET_PMU_PAIRS, SOUND, \
          "Entries to no-write-allocate mode", "") \
    EVENT(p, M85_NWAMODE, 0xc201, CYCLET_PMU_PAIRS, SOUND, \
          "Stores made in no-write-allocate mode", "") \
    EVENT(p, M85_SAHB_ACCESS, 0xc300, CYCLET_PMU_PAIRS, SOUND, \
          "Accesses to TCM through the S-AHB port", "") \
    EVENT(p, M85_PAHB_ACCESS, 0xc301, CYCLET_PMU_PAIRS, SOUND, "P-AHB peripheral accesses", "") \
    EVENT(p, M85_AXI_WRITE_ACCESS, 0xc302, CYCLET_PMU_PAIRS, SOUND, "Beats written over AXI", "") \
    EVENT(p, M85_AXI_READ_ACCESS, 0xc303, CYCLET_PMU_PAIRS, SOUND, "Beats read over AXI", "") \
    EVENT(p, M85_DOSTIMEOUT_DOUBLE, 0xc400, CYCLET_PMU_PAIRS, SOUND, \
          "Denial-of-service timeouts that fired twice, draining the buffers", "") \
    EVENT(p, M85_DOSTIMEOUT_TRIPLE, 0xc401, CYCLET_PMU_PAIRS, SOUND, \
          "Denial-of-service timeouts that fired thrice, blocking memory access", "") \
    EVENT(p, M85_FUSED_INST_RETIRED, 0xc500, CYCLET_PMU_PAIRS, SOUND, \
          "Fused instructions executed", "") \
    EVENT(p, M85_BR_INDIRECT, 0xc501, CYCLET_PMU_PAIRS, SOUND, "Indirect branches executed", "") \
    EVENT(p, M85_BTAC_HIT, 0xc502, CYCLET_PMU_PAIRS, SOUND, "Branch target cache hits", "") \
    EVENT(p, M85_BTAC_HIT_RETURNS, 0xc503, CYCLET_PMU_PAIRS, SOUND, \
          "Branch target cache hits for returns", "") \
    EVENT(p, M85_BTAC_HIT_CALLS, 0xc504, CYCLET_PMU_PAIRS, SOUND, \
          "Branch target cache hits for calls", "") \
    EVENT(p, M85_BTAC_HIT_INDIRECT, 0xc505, CYCLET_PMU_PAIRS, SOUND, \
          "Branch target cache hits for indirect branches", "") \
    EVENT(p, M85_BTAC_NEW_ALLOC, 0xc506, CYCLET_PMU_PAIRS, SOUND, \
          "Branch target cache allocations", "") \
    EVENT(p, M85_BR_IND_MIS_PRED, 0xc507, CYCLET_PMU_PAIRS, SOUND, \
          "Mispredicted indirect branches", "") \
    EVENT(p, M85_BR_RETURN_MIS_PRED, 0xc508, CYCLET_PMU_PAIRS, SOUND, "Mispredicted returns", "") \
    EVENT(p, M85_BR_BTAC_OFFSET_OVERFLOW, 0xc509, CYCLET_PMU_PAIRS, SOUND, \
          "Branches whose offset the target cache cannot hold", "") \
    EVENT(p, M85_STB_FULL_STALL_AXI, 0xc50a, CYCLET_PMU_PAIRS, SOUND, \
          "Stalls on a store buffer full of AXI writes", "") \
    EVENT(p, M85_STB_FULL_STALL_TCM, 0xc50b, CYCLET_PMU_PAIRS, SOUND, \
          "Stalls on a store buffer full of TCM writes", "") \
    EVENT(p, M85_CPU_STALLED_AHBS, 0xc50c, CYCLET_PMU_PAIRS, SOUND, \
          "Stalls of the core behind S-AHB traffic to TCM", "") \
    EVENT(p, M85_AHBS_STALLED_CPU, 0xc50d, CYCLET_PMU_PAIRS, SOUND, \
          "Stalls of S-AHB traffic behind the core's use of TCM", "") \
    EVENT(p, M85_BR_INTERSTATING_MIS_PRED, 0xc50e, CYCLET_PMU_PAIRS, SOUND, \
          "Mispredicted branches between security states", "") \
    EVENT(p, M85_DWT_STALL, 0xc50f, CYCLET_PMU_PAIRS, SOUND, "Stalls that the DWT caused", "") \
    EVENT(p, M85_DWT_FLUSH, 0xc510, CYCLET_PMU_PAIRS, SOUND, \
          "Pipeline flushes that the DWT caused", "") \
    EVENT(p, M85_ETM_STALL, 0xc511, CYCLET_PMU_PAIRS, SOUND, "Stalls that the ETM caused", "") \
    EVENT(p, M85_ETM_FLUSH, 0xc512, CYCLET_PMU_PAIRS, SOUND, \
          "Pipeline flushes that the ETM caused", "") \
    EVENT(p, M85_ADDRESS_BANK_CONFLICT, 0xc513, CYCLET_PMU_PAIRS, SOUND, \
          "Bank conflicts between two accesses", "") \
    EVENT(p, M85_BLOCKED_DUAL_ISSUE, 0xc514, CYCLET_PMU_PAIRS, SOUND, \
          "Occasions on which dual issue was prevented", "") \
    EVENT(p, M85_FP_CONTEXT_TRIGGER, 0xc515, CYCLET_PMU_PAIRS, SOUND, \
          "Floating-point contexts created", "") \
    EVENT(p, M85_TAIL_CHAIN, 0xc516, CYCLET_PMU_PAIRS, SOUND, "Tail-chained exceptions", "") \
    EVENT(p, M85_LATE_ARRIVAL, 0xc517, CYCLET_PMU_PAIRS, SOUND, "Late-arriving exceptions", "") \
    EVENT(p, M85_INT_STALL_FAULT, 0xc518, CYCLET_PMU_PAIRS, SOUND, \
          "Interrupts delayed by a fault in progress", "") \
    EVENT(p, M85_INT_STALL_DEV, 0xc519, CYCLET_PMU_PAIRS, SOUND, \
          "Interrupts delayed by a Device access in progress", "") \
    EVENT(p, M85_PAC_STALL, 0xc51a, CYCLET_PMU_PAIRS, SOUND, \
          "Stalls on computing an authentication code", "") \
    EVENT(p, M85_PAC_RETIRED, 0xc51b, CYCLET_PMU_PAIRS, SOUND, "PAC instructions executed", "") \
    EVENT(p, M85_AUT_RETIRED, 0xc51c, CYCLET_PMU_PAIRS, SOUND, "AUT instructions executed", "") \
    EVENT(p, M85_BTI_RETIRED, 0xc51d, CYCLET_PMU_PAIRS, SOUND, "BTI instructions executed", "") \
    EVENT(p, M85_PF_NL_MODE, 0xc51e, CYCLET_PMU_PAIRS, SOUND, "Prefetches in next-line mode", "") \
    EVENT(p, M85_PF_STREAM_MODE, 0xc51f, CYCLET_PMU_PAIRS, SOUND, "Prefetches in stream mode", "") \
    EVENT(p, M85_PF_BUFF_CACHE_HIT, 0xc520, CYCLET_PMU_PAIRS, SOUND, \
          "Buffered prefetches that hit the cache", "") \
    EVENT(p, M85_PF_REQ_LFB_HIT, 0xc521, CYCLET_PMU_PAIRS, SOUND, \
          "Prefetch requests that hit a refill under way", "") \
    EVENT(p, M85_PF_BUFF_FULL, 0xc522, CYCLET_PMU_PAIRS, SOUND, \
          "Occasions on which the prefetch buffer was full", "") \
    EVENT(p, M85_PF_REQ_DCACHE_HIT, 0xc523, CYCLET_PMU_PAIRS, SOUND, \
          "Prefetch requests that hit the data cache", "")

#define CYCLET_CORTEX_M52_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    CYCLET_PMU_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, M52_ECC_ERR, 0xc000, CYCLET_PMU_PAIRS, SOUND, "ECC errors", "") \
    EVENT(p, M52_ECC_ERR_MBIT, 0xc001, CYCLET_PMU_PAIRS, SOUND, "Multiple-bit ECC errors", "") \
    EVENT(p, M52_ECC_ERR_DCACHE, 0xc010, CYCLET_PMU_PAIRS, SOUND, \
          "ECC errors in the data cache", "") \
    EVENT(p, M52_ECC_ERR_ICACHE, 0xc011, CYCLET_PMU_PAIRS, SOUND, \
          "ECC errors in the instruction cache", "") \
    EVENT(p, M52_ECC_ERR_MBIT_DCACHE, 0xc012, CYCLET_PMU_PAIRS, SOUND, \
          "Multiple-bit ECC errors in the data cache", "") \
    EVENT(p, M52_ECC_ERR_MBIT_ICACHE, 0xc013, CYCLET_PMU_PAIRS, SOUND, \
          "Multiple-bit ECC errors in the instruction cache", "") \
    EVENT(p, M52_ECC_ERR_DTCM, 0xc020, CYCLET_PMU_PAIRS, SOUND, "ECC errors in data TCM", "") \
    EVENT(p, M52_ECC_ERR_ITCM, 0xc021, CYCLET_PMU_PAIRS, SOUND, \
          "ECC errors in instruction TCM", "") \
    EVENT(p, M52_ECC_ERR_MBIT_DTCM, 0xc022, CYCLET_PMU_PAIRS, SOUND, \
          "Multiple-bit ECC errors in data TCM", "") \
    EVENT(p, M52_ECC_ERR_MBIT_ITCM, 0xc023, CYCLET_PMU_PAIRS, SOUND, \
          "Multiple-bit ECC errors in instruction TCM", "") \
    EVENT(p, M52_NWAMODE_ENTER, 0xc200, CYCLET_PMU_PAIRS, SOUND, \
          "Entries to no-write-allocate mode", "") \
    EVENT(p, M52_NWAMODE, 0xc201, CYCLET_PMU_PAIRS, SOUND, \
          "Stores made in no-write-allocate mode", "") \
    EVENT(p, M52_SAHB_ACCESS, 0xc300, CYCLET_PMU_PAIRS, SOUND, \
          "Accesses to TCM through the S-AHB port", "") \
    EVENT(p, M52_PAHB_ACCESS, 0xc301, CYCLET_PMU_PAIRS, SOUND, "P-AHB peripheral accesses", "") \
    EVENT(p, M52_AXI_SAHB_WRITE_ACCESS, 0xc302, CYCLET_PMU_PAIRS, SOUND, \
          "Beats written over the main AXI or AHB port", "") \
    EVENT(p, M52_AXI_SAHB_READ_ACCESS, 0xc303, CYCLET_PMU_PAIRS, SOUND, \
          "Beats read over the main AXI or AHB port", "") \
    EVENT(p, M52_DOSTIMEOUT_DOUBLE, 0xc400, CYCLET_PMU_PAIRS, SOUND, \
          "Denial-of-service timeouts that fired twice, draining the buffers", "") \
    EVENT(p, M52_DOSTIMEOUT_TRIPLE, 0xc401, CYCLET_PMU_PAIRS, SOUND, \
          "Denial-of-service timeouts that fired thrice, blocking memory access", "") \
    EVENT(p, M52_CDE_INST_RETIRED, 0xc402, CYCLET_PMU_PAIRS, SOUND, \
          "Custom (CDE) instructions executed", "") \
    EVENT(p, M52_CDE_CX1_INST_RETIRED, 0xc404, CYCLET_PMU_PAIRS, SOUND, \
          "CX1 custom instructions executed", "") \
    EVENT(p, M52_CDE_CX2_INST_RETIRED, 0xc406, CYCLET_PMU_PAIRS, SOUND, \
          "CX2 custom instructions executed", "") \
    EVENT(p, M52_CDE_CX3_INST_RETIRED, 0xc408, CYCLET_PMU_PAIRS, SOUND, \
          "CX3 custom instructions executed", "") \
    EVENT(p, M52_CDE_VCX1_INST_RETIRED, 0xc40a, CYCLET_PMU_PAIRS, SOUND, \
          "VCX1 custom instructions executed", "") \
    EVENT(p, M52_CDE_VCX2_INST_RETIRED, 0xc40c, CYCLET_PMU_PAIRS, SOUND, \
          "VCX2 custom instructions executed", "") \
    EVENT(p, M52_CDE_VCX3_INST_RETIRED, 0xc40e, CYCLET_PMU_PAIRS, SOUND, \
          "VCX3 custom instructions executed", "") \
    EVENT(p, M52_CDE_VCX1_VEC_INST_RETIRED, 0xc410, CYCLET_PMU_PAIRS, SOUND, \
          "VCX1 vector custom instructions executed", "") \
    EVENT(p, M52_CDE_VCX2_VEC_INST_RETIRED, 0xc412, CYCLET_PMU_PAIRS, SOUND, \
          "VCX2 vector custom instructions executed", "") \
    EVENT(p, M52_CDE_VCX3_VEC_INST_RETIRED, 0xc414, CYCLET_PMU_PAIRS, SOUND, \
          "VCX3 vector custom instructions executed", "") \
    EVENT(p, M52_CDE_PRED, 0xc416, CYCLET_PMU_PAIRS, SOUND, \
          "Cycles in which CDE ran under a predicate", "") \
    EVENT(p, M52_CDE_STALL, 0xc417, CYCLET_PMU_PAIRS, SOUND, "Cycles lost to CDE", "") \
    EVENT(p, M52_CDE_STALL_RESOURCE, 0xc418, CYCLET_PMU_PAIRS, SOUND, \
          "CDE stalls on a unit in use", "") \
    EVENT(p, M52_CDE_STALL_DEPENDENCY, 0xc419, CYCLET_PMU_PAIRS, SOUND, \
          "CDE stalls on an operand", "") \
    EVENT(p, M52_CDE_STALL_CUSTOM, 0xc41a, CYCLET_PMU_PAIRS, SOUND, \
          "CDE stalls that the custom hardware requested", "") \
    EVENT(p, M52_CDE_STALL_OTHER, 0xc41b, CYCLET_PMU_PAIRS, SOUND, \
          "CDE stalls of any other kind", "") \
    EVENT(p, M52_CAHB_WRITE_ACCESS, 0xc420, CYCLET_PMU_PAIRS, SOUND, \
          "Beats written over the code AHB port", "") \
    EVENT(p, M52_CAHB_READ_ACCESS, 0xc421, CYCLET_PMU_PAIRS, SOUND, \
          "Beats read over the code AHB port", "")

/* clang-format on */

#endif
