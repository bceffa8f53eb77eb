#include "cyclet_events.h"

static const uint8_t widths[] = {24, 32, 8, 8, 8, 8, 8, 8, 32, 32, 32, 32, 32};

#if !CYCLET_CORTEX_M_DWT || defined(CYCLET_DESCRIBE)
CYCLET_DEFINE_CPU(cortex_m0, CORTEX_M, CYCLET_CORTEX_M0_TABLE, .name = "cortex-m0",
                  .counters = CYCLET_SYSTICK, .widths = widths);
CYCLET_DEFINE_WORDS(cortex_m0, CORTEX_M, CYCLET_CORTEX_M0_TABLE,
                    "Cortex-M0, M0+ and M23, through SysTick; run on an emulator",
                    .defaults = CYCLET_ON_HOST_(1) ? "cycles" : "cycles,systick-ticks");
#endif

#if CYCLET_CORTEX_M_DWT
CYCLET_DEFINE_CPU(cortex_m, CORTEX_M, CYCLET_CORTEX_M_TABLE, .name = "cortex-m",
                  .counters = CYCLET_DWT_CYCLES | CYCLET_DWT_BYTES, .widths = widths);
CYCLET_DEFINE_WORDS(cortex_m, CORTEX_M, CYCLET_CORTEX_M_TABLE,
                    "Cortex-M3, M4, M7 and M33: the DWT on a model, SysTick on an emulator",
                    .defaults = "cycles,systick-ticks");
#endif

#if CYCLET_CORTEX_M_PMU
#define PMU_CORE(id, p, cpu_name, about) \
    CYCLET_DEFINE_CPU(id, p, CYCLET_##p##_TABLE, .name = cpu_name, \
                      .counters = CYCLET_PMU_CYCLES | CYCLET_PMU_PAIRS, .widths = widths, \
                      .raw_counters = CYCLET_PMU_PAIRS, .raw_bits = 0xffff); \
    CYCLET_DEFINE_WORDS(id, p, CYCLET_##p##_TABLE, about, \
                        .defaults = "cycles,instructions,cpi,memory-accesses,l1d-miss-rate")

PMU_CORE(cortex_m55, CORTEX_M55, "cortex-m55", "Cortex-M55 with an 8-counter PMU; run on a model");
PMU_CORE(cortex_m85, CORTEX_M85, "cortex-m85", "Cortex-M85 with an 8-counter PMU; run on a model");
PMU_CORE(cortex_m52, CORTEX_M52, "cortex-m52", "Cortex-M52 with an 8-counter PMU; not run");
#endif

const struct cyclet_words *const cyclet_port_catalog[] = {
#if !CYCLET_CORTEX_M_DWT || defined(CYCLET_DESCRIBE)
    &cyclet_words_cortex_m0,
#endif
#if CYCLET_CORTEX_M_DWT
    &cyclet_words_cortex_m,
#endif
#if CYCLET_CORTEX_M_PMU
    &cyclet_words_cortex_m55,
    &cyclet_words_cortex_m85,
    &cyclet_words_cortex_m52,
#endif
    NULL};
