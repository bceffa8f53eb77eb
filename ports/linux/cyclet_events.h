/* The events that Linux names itself. Sources: include/uapi/linux/perf_event.h for the codes,
 * perf_event_open(2) for the meanings, and perf-list(1) for the names. */
#ifndef CYCLET_LINUX_EVENTS_H
#define CYCLET_LINUX_EVENTS_H

#include <cyclet/cpu.h>

/* The kernel assigns the real counters, so these are only places in a group. Two of them are
 * present where cycles or instructions have a counter to themselves. */
#define CYCLET_LINUX_GENERAL 0x00003fffU
#define CYCLET_LINUX_CYCLE_COUNTER 0x00004000U
#define CYCLET_LINUX_INSTRUCTION_COUNTER 0x00008000U
#define CYCLET_LINUX_HARDWARE 0x0000ffffU
#define CYCLET_LINUX_SOFTWARE 0xffff0000U

/* A start gives each software event a place of its own. The host tool has them from the table. */
#ifdef CYCLET_DESCRIBE
#define CYCLET_LINUX_PLACES_(config) (0x10000U << (config))
#else
#define CYCLET_LINUX_PLACES_(config) CYCLET_LINUX_SOFTWARE
#endif

/* The top four bits of a code are its kind, and the rest perf_event_attr.config. */
#define CYCLET_LINUX_CONFIG 0x0fffffffU
#define CYCLET_LINUX_KIND_RAW 0x00000000U
#define CYCLET_LINUX_KIND_HARDWARE 0x10000000U
#define CYCLET_LINUX_KIND_SOFTWARE 0x20000000U
#define CYCLET_LINUX_KIND_CACHE 0x30000000U
#define CYCLET_LINUX_KIND_NAMED 0x40000000U /* numbered as first met: it does not fit a code */

/* Two codes stand for no event, but for the times that come with every read of a group. */
#define CYCLET_LINUX_ENABLED_ 0x50000000U
#define CYCLET_LINUX_RUNNING_ 0x50000001U

/* clang-format off */

#define CYCLET_LINUX_HW_(X, id, name, config, own, meaning) \
    X(id, name, CYCLET_LINUX_KIND_HARDWARE | (config), CYCLET_LINUX_GENERAL | (own), meaning)
#define CYCLET_LINUX_SW_(X, id, name, config, meaning) \
    X(id, name, CYCLET_LINUX_KIND_SOFTWARE | (config), CYCLET_LINUX_PLACES_(config), meaning)
#define CYCLET_LINUX_PAIR_(X, all, all_name, missed, missed_name, config, what) \
    X(all, all_name, CYCLET_LINUX_KIND_CACHE | (config), CYCLET_LINUX_GENERAL, what) \
    X(missed, missed_name, CYCLET_LINUX_KIND_CACHE | 0x10000 | (config), CYCLET_LINUX_GENERAL, \
      what " that missed")
#define CYCLET_LINUX_LOADS_(X, id, name, cache, what) \
    CYCLET_LINUX_PAIR_(X, id##_LOADS, name "-loads", id##_LOAD_MISSES, name "-load-misses", \
                       cache, what " reads")
#define CYCLET_LINUX_STORES_(X, id, name, cache, what) \
    CYCLET_LINUX_PAIR_(X, id##_STORES, name "-stores", id##_STORE_MISSES, name "-store-misses", \
                       0x100 | (cache), what " writes")
#define CYCLET_LINUX_PREFETCHES_(X, id, name, cache, what) \
    CYCLET_LINUX_PAIR_(X, id##_PREFETCHES, name "-prefetches", id##_PREFETCH_MISSES, \
                       name "-prefetch-misses", 0x200 | (cache), what " prefetches")
#define CYCLET_LINUX_CACHE_(X, id, name, cache, what) \
    CYCLET_LINUX_LOADS_(X, id, name, cache, what) \
    CYCLET_LINUX_STORES_(X, id, name, cache, what) \
    CYCLET_LINUX_PREFETCHES_(X, id, name, cache, what)

/* X(constant, name, code, counters, meaning). Unlike cpu.h's tables it spells each name out, so
 * that reports have perf's own spelling. */
#define CYCLET_LINUX_EVENTS_(X) \
    CYCLET_LINUX_HW_(X, CYCLES, "cycles", 0, CYCLET_LINUX_CYCLE_COUNTER, "Core clock cycles") \
    CYCLET_LINUX_HW_(X, INSTRUCTIONS, "instructions", 1, CYCLET_LINUX_INSTRUCTION_COUNTER, \
                     "Instructions retired") \
    CYCLET_LINUX_HW_(X, CACHE_REFERENCES, "cache-references", 2, 0, \
                     "Accesses to a cache of the kernel's choosing, often the last level") \
    CYCLET_LINUX_HW_(X, CACHE_MISSES, "cache-misses", 3, 0, "Misses in that cache") \
    CYCLET_LINUX_HW_(X, BRANCHES, "branches", 4, 0, "Branches retired") \
    CYCLET_LINUX_HW_(X, BRANCH_MISSES, "branch-misses", 5, 0, "Branches that were mispredicted") \
    CYCLET_LINUX_HW_(X, BUS_CYCLES, "bus-cycles", 6, 0, "Cycles of the bus clock") \
    CYCLET_LINUX_HW_(X, STALLED_CYCLES_FRONTEND, "stalled-cycles-frontend", 7, 0, \
                     "Cycles spent waiting for an instruction") \
    CYCLET_LINUX_HW_(X, STALLED_CYCLES_BACKEND, "stalled-cycles-backend", 8, 0, \
                     "Cycles in which an instruction could not go ahead") \
    CYCLET_LINUX_HW_(X, REF_CYCLES, "ref-cycles", 9, 0, \
                     "Cycles of a clock that frequency scaling leaves alone") \
    CYCLET_LINUX_CACHE_(X, L1_DCACHE, "L1-dcache", 0, "Level 1 data cache") \
    CYCLET_LINUX_LOADS_(X, L1_ICACHE, "L1-icache", 1, "Level 1 instruction cache") \
    CYCLET_LINUX_PREFETCHES_(X, L1_ICACHE, "L1-icache", 1, "Level 1 instruction cache") \
    CYCLET_LINUX_CACHE_(X, LLC, "LLC", 2, "Last level cache") \
    CYCLET_LINUX_CACHE_(X, DTLB, "dTLB", 3, "Data TLB") \
    CYCLET_LINUX_LOADS_(X, ITLB, "iTLB", 4, "Instruction TLB") \
    CYCLET_LINUX_LOADS_(X, BRANCH, "branch", 5, "Branch predictor") \
    CYCLET_LINUX_CACHE_(X, NODE, "node", 6, "Local memory") \
    CYCLET_LINUX_SW_(X, CPU_CLOCK, "cpu-clock", 0, \
                     "Nanoseconds on a CPU, by that CPU's timer, the kernel's share included") \
    CYCLET_LINUX_SW_(X, TASK_CLOCK, "task-clock", 1, \
                     "Nanoseconds for which the thread ran, the kernel's share included") \
    CYCLET_LINUX_SW_(X, PAGE_FAULTS, "page-faults", 2, "Page faults") \
    CYCLET_LINUX_SW_(X, CONTEXT_SWITCHES, "context-switches", 3, \
                     "Times that the thread left its CPU; needs the right to count the kernel") \
    CYCLET_LINUX_SW_(X, CPU_MIGRATIONS, "cpu-migrations", 4, \
                     "Moves to another CPU; needs the right to count the kernel") \
    CYCLET_LINUX_SW_(X, MINOR_FAULTS, "minor-faults", 5, "Page faults that needed no disk") \
    CYCLET_LINUX_SW_(X, MAJOR_FAULTS, "major-faults", 6, "Page faults that waited for a disk") \
    CYCLET_LINUX_SW_(X, ALIGNMENT_FAULTS, "alignment-faults", 7, \
                     "Unaligned accesses that the kernel carried out") \
    CYCLET_LINUX_SW_(X, EMULATION_FAULTS, "emulation-faults", 8, \
                     "Instructions that the kernel emulated") \
    X(TIME_ENABLED, "time-enabled", CYCLET_LINUX_ENABLED_, CYCLET_LINUX_PLACES_(9), \
      "Nanoseconds for which the thread's events asked for counters") \
    X(TIME_RUNNING, "time-running", CYCLET_LINUX_RUNNING_, CYCLET_LINUX_PLACES_(10), \
      "Nanoseconds for which they had them")

/* Declares CYCLET_LINUX_PAGE_FAULTS and so on, for cyclet_start_events. */
#define CYCLET_LINUX_ID_(id, name, code, counters, meaning) CYCLET_LINUX_##id,
enum {
    CYCLET_LINUX_BEFORE_ = 1023,
    CYCLET_LINUX_EVENTS_(CYCLET_LINUX_ID_)
    CYCLET_LINUX_AFTER_
};

/* clang-format on */

#endif
