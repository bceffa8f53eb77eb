/* The events that Arm's A, R and M profiles number alike. The names are those of CMSIS 6,
 * armv8m_pmu.h, and the codes agree with Arm's pmu/common_armv8.json. */
#ifndef CYCLET_ARM_EVENTS_H
#define CYCLET_ARM_EVENTS_H

#define CYCLET_ARM_NO_SUCH_CACHE "the core may lack this cache"

/* clang-format off */

/* Those that even the Cortex-A9 has. `cycles` and `any` are the counters for cycles and others. */
#define CYCLET_ARMV7_EVENTS(p, EVENT, cycles, any) \
    EVENT(p, SW_INCR, 0x0000, any, SOUND, "Writes to the software increment register", "") \
    EVENT(p, L1I_CACHE_REFILL, 0x0001, any, SOUND, "Level 1 instruction cache refills", "") \
    EVENT(p, L1D_CACHE_REFILL, 0x0003, any, SOUND, "Level 1 data cache refills", "") \
    EVENT(p, L1D_CACHE, 0x0004, any, SOUND, "Level 1 data cache accesses", "") \
    EVENT(p, LD_RETIRED, 0x0006, any, SOUND, "Load instructions executed", "") \
    EVENT(p, ST_RETIRED, 0x0007, any, SOUND, "Store instructions executed", "") \
    EVENT(p, EXC_TAKEN, 0x0009, any, SOUND, "Exceptions taken", "") \
    EVENT(p, EXC_RETURN, 0x000a, any, SOUND, "Returns from exceptions", "") \
    EVENT(p, PC_WRITE_RETIRED, 0x000c, any, SOUND, "Changes of the PC by software", "") \
    EVENT(p, BR_IMMED_RETIRED, 0x000d, any, SOUND, \
          "Branches to a fixed address, whichever way they went", "") \
    EVENT(p, UNALIGNED_LDST_RETIRED, 0x000f, any, SOUND, \
          "Unaligned loads and stores executed", "") \
    EVENT(p, BR_MIS_PRED, 0x0010, any, SOUND, "Branches mispredicted or not predicted", "") \
    EVENT(p, CPU_CYCLES, 0x0011, cycles, SOUND, "Core clock cycles", "") \
    EVENT(p, BR_PRED, 0x0012, any, SOUND, "Predictable branches", "")

#define CYCLET_ARMV7_PORTABLE(p, PORTABLE) \
    PORTABLE(p, CYCLES, CPU_CYCLES) \
    PORTABLE(p, LOADS, LD_RETIRED) \
    PORTABLE(p, STORES, ST_RETIRED) \
    PORTABLE(p, L1D_ACCESSES, L1D_CACHE) \
    PORTABLE(p, L1D_MISSES, L1D_CACHE_REFILL) \
    PORTABLE(p, L1I_MISSES, L1I_CACHE_REFILL) \
    PORTABLE(p, EXCEPTIONS, EXC_TAKEN)

/* All up to 0x37; the profiles name the rest differently. `outer` is how far the events of levels
 * 2 and 3 are trusted. */
#define CYCLET_ARM_EVENTS(p, EVENT, cycles, any, outer) \
    CYCLET_ARMV7_EVENTS(p, EVENT, cycles, any) \
    EVENT(p, INST_RETIRED, 0x0008, any, SOUND, \
          "Instructions executed, whether or not their condition held", "") \
    EVENT(p, BR_RETURN_RETIRED, 0x000e, any, SOUND, "Function returns executed", "") \
    EVENT(p, MEM_ACCESS, 0x0013, any, SOUND, \
          "Data accesses, including those that bypass the cache", "") \
    EVENT(p, L1I_CACHE, 0x0014, any, SOUND, "Level 1 instruction cache accesses", "") \
    EVENT(p, L1D_CACHE_WB, 0x0015, any, SOUND, "Level 1 data cache write-backs", "") \
    EVENT(p, L2D_CACHE, 0x0016, any, outer, \
          "Level 2 data cache accesses", CYCLET_ARM_NO_SUCH_CACHE) \
    EVENT(p, L2D_CACHE_REFILL, 0x0017, any, outer, \
          "Level 2 data cache refills", CYCLET_ARM_NO_SUCH_CACHE) \
    EVENT(p, L2D_CACHE_WB, 0x0018, any, outer, \
          "Level 2 data cache write-backs", CYCLET_ARM_NO_SUCH_CACHE) \
    EVENT(p, BUS_ACCESS, 0x0019, any, SOUND, \
          "Bus accesses; tightly coupled memory is left out", "") \
    EVENT(p, MEMORY_ERROR, 0x001a, any, SOUND, \
          "Errors that parity or ECC found in local memory", "") \
    EVENT(p, INST_SPEC, 0x001b, any, SOUND, "Instructions issued, even if later abandoned", "") \
    EVENT(p, BUS_CYCLES, 0x001d, any, SOUND, "Bus clock cycles", "") \
    EVENT(p, CHAIN, 0x001e, any, DEAD, \
          "Carries out of the counter below", "it only joins two counters into one") \
    EVENT(p, L1D_CACHE_ALLOCATE, 0x001f, any, SOUND, \
          "Level 1 data cache allocations that needed no refill", "") \
    EVENT(p, L2D_CACHE_ALLOCATE, 0x0020, any, outer, \
          "Level 2 data cache allocations that needed no refill", CYCLET_ARM_NO_SUCH_CACHE) \
    EVENT(p, BR_RETIRED, 0x0021, any, SOUND, "Branches executed, whichever way they went", "") \
    EVENT(p, BR_MIS_PRED_RETIRED, 0x0022, any, SOUND, \
          "Executed branches that were mispredicted", "") \
    EVENT(p, STALL_FRONTEND, 0x0023, any, SOUND, "Cycles lost waiting for an instruction", "") \
    EVENT(p, STALL_BACKEND, 0x0024, any, SOUND, \
          "Cycles lost because an instruction could not go ahead", "") \
    EVENT(p, L2I_CACHE, 0x0027, any, outer, \
          "Level 2 instruction cache accesses", CYCLET_ARM_NO_SUCH_CACHE) \
    EVENT(p, L2I_CACHE_REFILL, 0x0028, any, outer, \
          "Level 2 instruction cache refills", CYCLET_ARM_NO_SUCH_CACHE) \
    EVENT(p, L3D_CACHE_ALLOCATE, 0x0029, any, outer, \
          "Level 3 data cache allocations that needed no refill", CYCLET_ARM_NO_SUCH_CACHE) \
    EVENT(p, L3D_CACHE_REFILL, 0x002a, any, outer, \
          "Level 3 data cache refills", CYCLET_ARM_NO_SUCH_CACHE) \
    EVENT(p, L3D_CACHE, 0x002b, any, outer, \
          "Level 3 data cache accesses", CYCLET_ARM_NO_SUCH_CACHE) \
    EVENT(p, L3D_CACHE_WB, 0x002c, any, outer, \
          "Level 3 data cache write-backs", CYCLET_ARM_NO_SUCH_CACHE) \
    EVENT(p, LL_CACHE_RD, 0x0036, any, SOUND, "Last-level cache reads", "") \
    EVENT(p, LL_CACHE_MISS_RD, 0x0037, any, SOUND, "Last-level cache read misses", "")

#define CYCLET_ARM_PORTABLE(p, PORTABLE) \
    CYCLET_ARMV7_PORTABLE(p, PORTABLE) \
    PORTABLE(p, INSTRUCTIONS, INST_RETIRED) \
    PORTABLE(p, MEMORY_ACCESSES, MEM_ACCESS) \
    PORTABLE(p, L1I_ACCESSES, L1I_CACHE) \
    PORTABLE(p, FRONTEND_STALLS, STALL_FRONTEND) \
    PORTABLE(p, BACKEND_STALLS, STALL_BACKEND)

/* clang-format on */

#endif
