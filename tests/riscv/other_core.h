/* A made-up core, described as docs/cpus/riscv.md says. played.c plays its event counters. */
#define CYCLET_RISCV_CORE_NAME "other-core"
#define CYCLET_RISCV_EVENT_COUNTERS 3
#define CYCLET_RISCV_INHIBIT 0

/* clang-format off */
#define CYCLET_RISCV_CORE_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    CYCLET_RISCV_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, LOAD_RETIRED, 0x200, CYCLET_RISCV_HPM, SOUND, "Loads", "") \
    EVENT(p, STORE_RETIRED, 0x400, CYCLET_RISCV_HPM, SOUND, "Stores", "") \
    PORTABLE(p, LOADS, LOAD_RETIRED) \
    METRIC(p, "store-rate", STORE_RETIRED, NONE_, INSTRUCTIONS, RATE, "Instructions that store")
/* clang-format on */
