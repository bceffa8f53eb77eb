/* The one counter of the ESP32-C3 and C6. A code is the event's bit in mpcer. Source: the register
 * descriptions in the CPU chapter of the ESP32-C6 Technical Reference Manual, version 1.1. */
#ifndef CYCLET_RISCV_EVENTS_ESP32_H
#define CYCLET_RISCV_EVENTS_ESP32_H

#define CYCLET_ESP32_CYCLE_BIT 0x1U

/* clang-format off */

#define CYCLET_ESP32_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, CYCLE, CYCLET_ESP32_CYCLE_BIT, 0x1, SOUND, "Core clock cycles", \
          "none are counted during wfi") \
    EVENT(p, INST, 0x2, 0x1, SOUND, "Instructions retired", "") \
    EVENT(p, LD_HAZARD, 0x4, 0x1, SOUND, "Load hazards", "") \
    EVENT(p, JMP_HAZARD, 0x8, 0x1, SOUND, "Jump hazards", "") \
    EVENT(p, IDLE, 0x10, 0x1, SOUND, "Cycles in which the core was idle", "") \
    EVENT(p, LOAD, 0x20, 0x1, SOUND, "Loads", "") \
    EVENT(p, STORE, 0x40, 0x1, SOUND, "Stores", "") \
    EVENT(p, LOAD_STORE, 0x60, 0x1, SOUND, "Loads and stores", "") \
    EVENT(p, JMP_UNCOND, 0x80, 0x1, SOUND, "Unconditional jumps", "") \
    EVENT(p, BRANCH, 0x100, 0x1, SOUND, "Conditional branches", "") \
    EVENT(p, BRANCH_TAKEN, 0x200, 0x1, SOUND, "Conditional branches taken", "") \
    EVENT(p, INST_COMP, 0x400, 0x1, SOUND, "Compressed instructions retired", "") \
    PORTABLE(p, CYCLES, CYCLE) \
    PORTABLE(p, INSTRUCTIONS, INST) \
    PORTABLE(p, LOADS, LOAD) \
    PORTABLE(p, STORES, STORE) \
    PORTABLE(p, MEMORY_ACCESSES, LOAD_STORE) \
    PORTABLE(p, BRANCHES, BRANCH) \
    PORTABLE(p, BRANCHES_TAKEN, BRANCH_TAKEN)

/* clang-format on */

CYCLET_DECLARE_EVENTS(ESP32, CYCLET_ESP32_TABLE, 7);

#endif
