#include "cyclet_events.h"

/* The host tool reads names as a start does, wherever it is linked with this port. */
#if !defined(CYCLET_DESCRIBE) || defined(CYCLET_HAS_LINUX_PORT)
#include "names.h"
#define PARSE cyclet_linux_parse
#else
#define PARSE NULL
#endif

#define ROW(id, name, code, counters, meaning) {code, counters, CYCLET_TRUST_SOUND, 0, {0}},
#define NAME(id, name, code, counters, meaning) name "\0\0"
#define MEANING(id, name, code, counters, meaning) meaning, "",
#define SERVES(portable, own) CYCLET_##portable, CYCLET_LINUX_##own
#define EIGHT_WIDE 64, 64, 64, 64, 64, 64, 64, 64

static const struct cyclet_row rows[] = {CYCLET_LINUX_EVENTS_(ROW){0, 0, 0, 0, {0}}};
static const uint8_t widths[32] = {EIGHT_WIDE, EIGHT_WIDE, EIGHT_WIDE, EIGHT_WIDE};
static const struct cyclet_formula metrics[] = {
    {"coverage",
     {CYCLET_LINUX_TIME_RUNNING, 0, CYCLET_LINUX_TIME_ENABLED},
     CYCLET_KIND_SHARE | CYCLET_HIGHER_IS_BETTER,
     CYCLET_ON_HOST_("Time that was counted, where the rest is estimated")},
    {0, {0}, 0, 0}};

/* Nothing serves as loads or stores: on Arm and AMD, L1-dcache-loads counts both. */
static const uint16_t portable[] = {SERVES(CYCLES, CYCLES),
                                    SERVES(INSTRUCTIONS, INSTRUCTIONS),
                                    SERVES(BRANCHES, BRANCHES),
                                    SERVES(BRANCH_MISSES, BRANCH_MISSES),
                                    SERVES(L1D_ACCESSES, L1_DCACHE_LOADS),
                                    SERVES(L1D_MISSES, L1_DCACHE_LOAD_MISSES),
                                    SERVES(L1I_ACCESSES, L1_ICACHE_LOADS),
                                    SERVES(L1I_MISSES, L1_ICACHE_LOAD_MISSES),
                                    SERVES(DTLB_MISSES, DTLB_LOAD_MISSES),
                                    SERVES(ITLB_MISSES, ITLB_LOAD_MISSES),
                                    SERVES(FRONTEND_STALLS, STALLED_CYCLES_FRONTEND),
                                    SERVES(BACKEND_STALLS, STALLED_CYCLES_BACKEND),
                                    0};

/* The host tool plans for a common PMU: a cycle counter and four others. A start finds the truth.
 */
#ifdef CYCLET_DESCRIBE
#define COUNTERS (CYCLET_LINUX_SOFTWARE | CYCLET_LINUX_CYCLE_COUNTER | 0xfU)
#else
#define COUNTERS UINT32_MAX
#endif

static const struct cyclet_cpu cpu = {.name = "linux",
                                      .rows = rows,
                                      .portable = portable,
                                      .first_event = CYCLET_LINUX_BEFORE_ + 1,
                                      .counters = COUNTERS,
                                      .widths = widths,
                                      .filtered = UINT32_MAX,
                                      .modes = CYCLET_USER | CYCLET_KERNEL | CYCLET_HYPERVISOR,
                                      .raw_counters = CYCLET_LINUX_GENERAL,
                                      .raw_bits = CYCLET_LINUX_CONFIG};

static const struct cyclet_words words = {
    .cpu = &cpu,
    .names = CYCLET_LINUX_EVENTS_(NAME) "",
    .metrics = metrics,
    .defaults = "cycles,instructions,cpi,branch-miss-rate",
    .parse = PARSE,
#ifdef CYCLET_DESCRIBE
    .meanings = (const char *const[]){CYCLET_LINUX_EVENTS_(MEANING) 0},
    .about = "Any CPU under Linux, through perf_event; its PMU path has run on an emulator",
#endif
};

const struct cyclet_words *const cyclet_port_catalog[] = {&words, NULL};
