/* RISC-V events. The architecture fixes only cycles and instructions; the rest are the vendor's,
 * and no register says which table applies, so the build chooses: see docs/cpus/riscv.md.
 *
 * Cyclet's counter 0 is mcycle, 1 is minstret, and n from 2 on is mhpmcounter(n + 1). */
#ifndef CYCLET_RISCV_EVENTS_H
#define CYCLET_RISCV_EVENTS_H

#include <cyclet/config.h>
#include <cyclet/cpu.h>

#define CYCLET_RISCV_CYCLE 0x1U
#define CYCLET_RISCV_INSTRET 0x2U
#define CYCLET_RISCV_HPM 0x7ffffffcU

/* clang-format off */

/* Every table starts with these. */
#define CYCLET_RISCV_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, CYCLES, 0x1, CYCLET_RISCV_CYCLE, SOUND, "Core clock cycles", "") \
    EVENT(p, INSTRUCTIONS, 0x2, CYCLET_RISCV_INSTRET, SOUND, "Instructions retired", "") \
    PORTABLE(p, CYCLES, CYCLES) \
    PORTABLE(p, INSTRUCTIONS, INSTRUCTIONS)

/* An event that is wired to mhpmcounter n. Its code only tells it from the others. */
#define CYCLET_RISCV_WIRED_(p, EVENT, name, n, meaning, caveat) \
    EVENT(p, name, n, UINT32_C(1) << ((n) - 1), SOUND, meaning, caveat)

/* Source: cv32e40p_cs_registers.sv of version 1.0.1. A code is a mask, but a counter steps once in
 * a cycle however many of its events happen, so only events that exclude each other can share. */
#define CYCLET_CV32E40P_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    CYCLET_RISCV_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, LD_STALL, 0x4, CYCLET_RISCV_HPM, SOUND, \
          "Instructions held up by the load just before them", "") \
    EVENT(p, JMP_STALL, 0x8, CYCLET_RISCV_HPM, SOUND, \
          "Register jumps held up by their operand", "") \
    EVENT(p, IMISS, 0x10, CYCLET_RISCV_HPM, SOUND, "Cycles spent waiting for a fetch", \
          "the core has no cache, so these are not cache misses") \
    EVENT(p, LD, 0x20, CYCLET_RISCV_HPM, SOUND, "Loads", "") \
    EVENT(p, ST, 0x40, CYCLET_RISCV_HPM, SOUND, "Stores", "") \
    EVENT(p, LD_ST, 0x60, CYCLET_RISCV_HPM, SOUND, "Loads and stores", "") \
    EVENT(p, JUMP, 0x80, CYCLET_RISCV_HPM, SOUND, "Unconditional jumps", "") \
    EVENT(p, BRANCH, 0x100, CYCLET_RISCV_HPM, SOUND, "Conditional branches", "") \
    EVENT(p, BRANCH_TAKEN, 0x200, CYCLET_RISCV_HPM, SOUND, "Conditional branches taken", "") \
    EVENT(p, COMP_INSTR, 0x400, CYCLET_RISCV_HPM, SOUND, "Compressed instructions retired", "") \
    EVENT(p, PIPE_STALL, 0x800, CYCLET_RISCV_HPM, DOUBTFUL, "Cycles spent waiting on the cluster", \
          "always 0 unless the core is built for a PULP cluster") \
    EVENT(p, APU_TYPE, 0x1000, CYCLET_RISCV_HPM, DOUBTFUL, "Type conflicts in the auxiliary unit", \
          "always 0 unless the core has an auxiliary unit") \
    EVENT(p, APU_CONT, 0x2000, CYCLET_RISCV_HPM, DOUBTFUL, "Contention for the auxiliary unit", \
          "always 0 unless the core has an auxiliary unit") \
    EVENT(p, APU_DEP, 0x4000, CYCLET_RISCV_HPM, DOUBTFUL, "Waits for the auxiliary unit's result", \
          "always 0 unless the core has an auxiliary unit") \
    EVENT(p, APU_WB, 0x8000, CYCLET_RISCV_HPM, DOUBTFUL, "Write-backs from the auxiliary unit", \
          "always 0 unless the core has an auxiliary unit") \
    PORTABLE(p, LOADS, LD) \
    PORTABLE(p, STORES, ST) \
    PORTABLE(p, MEMORY_ACCESSES, LD_ST) \
    PORTABLE(p, BRANCHES, BRANCH) \
    PORTABLE(p, BRANCHES_TAKEN, BRANCH_TAKEN) \
    PORTABLE(p, FRONTEND_STALLS, IMISS) \
    PORTABLE(p, MEMORY_STALLS, LD_STALL)

/* Source: QEMU 7.2, target/riscv/cpu.h. */
#define CYCLET_QEMU_RISCV_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    EVENT(p, CYCLES, 0x1, CYCLET_RISCV_CYCLE, SOUND, "Ticks of QEMU's virtual clock", \
          "under -icount shift=0 each instruction is one, so CPI says nothing") \
    EVENT(p, INSTRUCTIONS, 0x2, CYCLET_RISCV_INSTRET, SOUND, "Instructions retired", \
          "exact only under -icount shift=0") \
    EVENT(p, DTLB_READ_MISS, 0x10019, CYCLET_RISCV_HPM, DOUBTFUL, "Loads that missed the TLB", \
          "counts QEMU's software TLB, which no hardware has") \
    EVENT(p, DTLB_WRITE_MISS, 0x1001b, CYCLET_RISCV_HPM, DOUBTFUL, "Stores that missed the TLB", \
          "counts QEMU's software TLB, which no hardware has") \
    EVENT(p, ITLB_MISS, 0x10021, CYCLET_RISCV_HPM, DOUBTFUL, "Fetches that missed the TLB", \
          "counts QEMU's software TLB, which no hardware has") \
    PORTABLE(p, CYCLES, CYCLES) \
    PORTABLE(p, INSTRUCTIONS, INSTRUCTIONS) \
    PORTABLE(p, ITLB_MISSES, ITLB_MISS)

/* clang-format on */

#if defined(CYCLET_RISCV_CORE)
#include CYCLET_RISCV_CORE
CYCLET_DECLARE_EVENTS(RISCV, CYCLET_RISCV_CORE_TABLE, 1);
#else
#define CYCLET_RISCV_CORE_NAME "riscv"
#define CYCLET_RISCV_CORE_TABLE CYCLET_RISCV_TABLE
CYCLET_DECLARE_EVENTS(RISCV, CYCLET_RISCV_TABLE, 1);
#endif
CYCLET_DECLARE_EVENTS(CV32E40P, CYCLET_CV32E40P_TABLE, 2);
CYCLET_DECLARE_EVENTS(QEMU_RISCV, CYCLET_QEMU_RISCV_TABLE, 3);

#include "events_cva6.h"
#include "events_esp32.h"
#include "events_ibex.h"
#include "events_sifive.h"

/* These chips trap on mcycle, so their SDKs' own settings choose them. The C2 and H2 have the same
 * counter. */
#ifdef ESP_PLATFORM
#include <sdkconfig.h>
#endif
#if defined(CONFIG_IDF_TARGET_ESP32C3) || defined(CONFIG_IDF_TARGET_ESP32C2) || \
    defined(CONFIG_SOC_SERIES_ESP32C3) || defined(CONFIG_SOC_SERIES_ESP32C2) || \
    defined(CONFIG_SOC_ESP32C3)
#define CYCLET_RISCV_ESP32C3 1
#elif defined(CONFIG_IDF_TARGET_ESP32C6) || defined(CONFIG_IDF_TARGET_ESP32H2) || \
    defined(CONFIG_SOC_SERIES_ESP32C6) || defined(CONFIG_SOC_SERIES_ESP32H2)
#define CYCLET_RISCV_ESP32C6 1
#endif

/* What the chosen core has:
 *
 *   CPU_         its description
 *   COUNTERS_    how many mhpmcounters may be touched. One that is missing can trap, so this cannot
 *                be probed; one that reads 0 is found out
 *   FIXED_       each has one event, and mhpmevent is not to be touched
 *   ONE_WORD_    they have the width of a register, and no high half
 *   NO_INHIBIT_  it may trap on mcountinhibit
 *   SURE_EVENT_  a code that counts in any loop, and so shows an inhibited counter
 *   FP_BITS_     those of a code that a core with no floating point does not keep */
#if defined(CYCLET_RISCV_CORE)
#define CYCLET_RISCV_CPU_ cyclet_cpu_riscv
#elif defined(CYCLET_RISCV_ESP32C3)
#define CYCLET_RISCV_CPU_ cyclet_cpu_esp32c3
#define CYCLET_RISCV_ESP32_ 1
#elif defined(CYCLET_RISCV_ESP32C6)
#define CYCLET_RISCV_CPU_ cyclet_cpu_esp32c6
#define CYCLET_RISCV_ESP32_ 1
#elif defined(CYCLET_RISCV_SIFIVE)
#define CYCLET_RISCV_CPU_ cyclet_cpu_sifive
#define CYCLET_RISCV_COUNTERS_ 2
#define CYCLET_RISCV_NO_INHIBIT_ 1
#define CYCLET_RISCV_SURE_EVENT_ CYCLET_SIFIVE_ARITHMETIC
#define CYCLET_RISCV_FP_BITS_ CYCLET_SIFIVE_FP_ACCESSES
#elif defined(CYCLET_RISCV_IBEX)
#define CYCLET_RISCV_CPU_ cyclet_cpu_ibex
#define CYCLET_RISCV_COUNTERS_ 10
#define CYCLET_RISCV_FIXED_ 1
#elif defined(CYCLET_RISCV_CVA6)
#define CYCLET_RISCV_CPU_ cyclet_cpu_cva6
#define CYCLET_RISCV_COUNTERS_ 6
#elif defined(CYCLET_RISCV_CVA6_V4)
#define CYCLET_RISCV_CPU_ cyclet_cpu_cva6_v4
#define CYCLET_RISCV_COUNTERS_ 14
#define CYCLET_RISCV_FIXED_ 1
#define CYCLET_RISCV_ONE_WORD_ 1
#define CYCLET_RISCV_NO_INHIBIT_ 1
#elif defined(CYCLET_RISCV_CV32E40P)
#define CYCLET_RISCV_CPU_ cyclet_cpu_cv32e40p
#define CYCLET_RISCV_COUNTERS_ 16
#elif defined(CYCLET_RISCV_QEMU)
#define CYCLET_RISCV_CPU_ cyclet_cpu_qemu_riscv
#define CYCLET_RISCV_COUNTERS_ 4
#else
#define CYCLET_RISCV_CPU_ cyclet_cpu_riscv
#endif

#ifndef CYCLET_RISCV_EVENT_COUNTERS
#if defined(CYCLET_DESCRIBE)
#define CYCLET_RISCV_EVENT_COUNTERS 16
#elif defined(CYCLET_RISCV_COUNTERS_)
#define CYCLET_RISCV_EVENT_COUNTERS CYCLET_RISCV_COUNTERS_
#else
#define CYCLET_RISCV_EVENT_COUNTERS 0
#endif
#endif

extern const struct cyclet_cpu cyclet_cpu_riscv, cyclet_cpu_cv32e40p, cyclet_cpu_qemu_riscv,
    cyclet_cpu_sifive, cyclet_cpu_ibex, cyclet_cpu_cva6, cyclet_cpu_cva6_v4, cyclet_cpu_esp32c3,
    cyclet_cpu_esp32c6;

#endif
