/* lowRISC's Ibex. Sources: its doc/03_reference/performance_counters.rst, and
 * ibex_cs_registers.sv. */
#ifndef CYCLET_RISCV_EVENTS_IBEX_H
#define CYCLET_RISCV_EVENTS_IBEX_H

/* clang-format off */

#define CYCLET_IBEX_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    CYCLET_RISCV_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    CYCLET_RISCV_WIRED_(p, EVENT, CYCLES_LSU, 3, "Cycles spent waiting for data memory", "") \
    CYCLET_RISCV_WIRED_(p, EVENT, CYCLES_IF, 4, "Cycles spent waiting for a fetch", "") \
    CYCLET_RISCV_WIRED_(p, EVENT, LOAD, 5, "Loads", "a misaligned one counts twice") \
    CYCLET_RISCV_WIRED_(p, EVENT, STORE, 6, "Stores", "a misaligned one counts twice") \
    CYCLET_RISCV_WIRED_(p, EVENT, JUMP, 7, "Unconditional jumps", "") \
    CYCLET_RISCV_WIRED_(p, EVENT, BRANCH, 8, "Conditional branches", "") \
    CYCLET_RISCV_WIRED_(p, EVENT, BRANCH_TAKEN, 9, "Conditional branches taken", "") \
    CYCLET_RISCV_WIRED_(p, EVENT, INSTR_RET_C, 10, "Compressed instructions retired", "") \
    CYCLET_RISCV_WIRED_(p, EVENT, CYCLES_MUL_WAIT, 11, "Cycles waiting for a multiplication", "") \
    CYCLET_RISCV_WIRED_(p, EVENT, CYCLES_DIV_WAIT, 12, "Cycles waiting for a division", "") \
    PORTABLE(p, LOADS, LOAD) \
    PORTABLE(p, STORES, STORE) \
    PORTABLE(p, BRANCHES, BRANCH) \
    PORTABLE(p, BRANCHES_TAKEN, BRANCH_TAKEN) \
    PORTABLE(p, FRONTEND_STALLS, CYCLES_IF) \
    PORTABLE(p, MEMORY_STALLS, CYCLES_LSU)

/* clang-format on */

CYCLET_DECLARE_EVENTS(IBEX, CYCLET_IBEX_TABLE, 5);

#endif
