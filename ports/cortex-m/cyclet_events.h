/* Cortex-M events. A chip is measured through one of three units, and each has counter numbers of
 * its own, so that a read never has to ask which unit it is:
 *
 *   0       SysTick
 *   1       DWT_CYCCNT
 *   2-6     the DWT's 8-bit counters, in the order of their addresses
 *   7       instructions, worked out from 1-6
 *   8       the PMU's cycle counter
 *   9-12    the PMU's 16-bit counters, chained in pairs: 9 is 0 and 1, 10 is 2 and 3, and so on */
#ifndef CYCLET_CORTEX_M_EVENTS_H
#define CYCLET_CORTEX_M_EVENTS_H

#include <cyclet/config.h>
#include <cyclet/cpu.h>

/* Set either to 0 to leave that unit, and its events, out of the build. Without the DWT there is
 * no PMU either. Of the M-profile cores, those with all of Thumb-2 can have a cycle counter. */
#ifndef CYCLET_CORTEX_M_DWT
#if defined(CYCLET_DESCRIBE) || __ARM_ARCH_ISA_THUMB >= 2
#define CYCLET_CORTEX_M_DWT 1
#else
#define CYCLET_CORTEX_M_DWT 0
#endif
#endif

#ifndef CYCLET_CORTEX_M_PMU
#if CYCLET_CORTEX_M_DWT && (defined(CYCLET_DESCRIBE) || __ARM_ARCH >= 8)
#define CYCLET_CORTEX_M_PMU 1
#else
#define CYCLET_CORTEX_M_PMU 0
#endif
#endif

#if CYCLET_CORTEX_M_PMU && !CYCLET_CORTEX_M_DWT
#error "CYCLET_CORTEX_M_PMU needs CYCLET_CORTEX_M_DWT"
#endif

#define CYCLET_SYSTICK 0x0001U
#define CYCLET_DWT_CYCLES 0x0002U
#define CYCLET_DWT_BYTES 0x00fcU
#define CYCLET_PMU_CYCLES 0x0100U
#define CYCLET_PMU_PAIRS 0x1e00U
#define CYCLET_CORTEX_M_CLOCKS (CYCLET_SYSTICK | CYCLET_DWT_CYCLES | CYCLET_PMU_CYCLES)

#define CYCLET_DWT_SHORT "8 bits wide: flagged unless marks or polls are under 256 cycles apart"

/* clang-format off */

/* These units have no event codes. Cycles borrow the PMU's, and the rest are register offsets. */
#define CYCLET_CORTEX_M0_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, CPU_CYCLES, 0x11, CYCLET_CORTEX_M_CLOCKS, SOUND, "Core clock cycles", "") \
    EVENT(p, SYSTICK_TICKS, 0x00, CYCLET_SYSTICK, SOUND, "Ticks of SysTick's external clock", \
          "only where SysTick stands in for a cycle counter and is not on the core's clock") \
    PORTABLE(p, CYCLES, CPU_CYCLES)

/* Source: CMSIS 6, core_cm7.h. */
#define CYCLET_CORTEX_M_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    CYCLET_CORTEX_M0_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, DWT_CPI, 0x08, 0x04, SOUND, \
          "Cycles added by multi-cycle instructions and by waits for a fetch", CYCLET_DWT_SHORT) \
    EVENT(p, DWT_EXC, 0x0c, 0x08, SOUND, "Cycles spent entering and leaving handlers", \
          CYCLET_DWT_SHORT) \
    EVENT(p, DWT_SLEEP, 0x10, 0x10, SOUND, "Cycles spent sleeping", CYCLET_DWT_SHORT) \
    EVENT(p, DWT_LSU, 0x14, 0x20, SOUND, "Cycles that loads and stores took beyond their first", \
          CYCLET_DWT_SHORT) \
    EVENT(p, DWT_FOLD, 0x18, 0x40, SOUND, "Instructions folded into another's cycle", \
          CYCLET_DWT_SHORT) \
    EVENT(p, DWT_INSTRUCTIONS, 0x1c, 0x80, SOUND, \
          "Instructions: cycles, less the four kinds of lost cycle, plus those folded", \
          CYCLET_DWT_SHORT) \
    METRIC(p, "dwt-stall-rate", DWT_CPI, DWT_LSU, CPU_CYCLES, SHARE, \
           "Cycles added by slow instructions, fetches, loads and stores") \
    METRIC(p, "dwt-sleep-rate", DWT_SLEEP, NONE_, CPU_CYCLES, SHARE | CYCLET_HIGHER_IS_BETTER, \
           "Cycles spent sleeping")

/* clang-format on */

/* The M0's table is the start of this one, and shares its constants. */
CYCLET_DECLARE_EVENTS(CORTEX_M, CYCLET_CORTEX_M_TABLE, 1);

#if CYCLET_CORTEX_M_PMU
#include "cyclet_core_events.h"
CYCLET_DECLARE_EVENTS(CORTEX_M55, CYCLET_CORTEX_M55_TABLE, 2);
CYCLET_DECLARE_EVENTS(CORTEX_M85, CYCLET_CORTEX_M85_TABLE, 3);
CYCLET_DECLARE_EVENTS(CORTEX_M52, CYCLET_CORTEX_M52_TABLE, 4);
#endif

extern const struct cyclet_cpu cyclet_cpu_cortex_m0, cyclet_cpu_cortex_m, cyclet_cpu_cortex_m55,
    cyclet_cpu_cortex_m85, cyclet_cpu_cortex_m52;

#endif
