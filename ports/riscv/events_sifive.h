/* SiFive's 3, 5 and 7 series. The low byte of a code is a class, and the rest a mask of its events.
 * Sources: Linux, tools/perf/pmu-events/arch/riscv/sifive/bullet/, for the 7 series; and the same
 * bits in Rocket's RocketCore.scala, from which the 3 and 5 series come. */
#ifndef CYCLET_RISCV_EVENTS_SIFIVE_H
#define CYCLET_RISCV_EVENTS_SIFIVE_H

#define CYCLET_SIFIVE_ARITHMETIC 0x2000U
#define CYCLET_SIFIVE_FP_ACCESSES 0x180000U

/* clang-format off */

#define CYCLET_SIFIVE_(p, EVENT, name, code, meaning) \
    EVENT(p, name, code, CYCLET_RISCV_HPM, SOUND, meaning, "")

#define CYCLET_SIFIVE_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    CYCLET_RISCV_TABLE(p, EVENT, ALSO, PORTABLE, METRIC) \
    CYCLET_SIFIVE_(p, EVENT, EXCEPTION_TAKEN, 0x100, "Exceptions taken") \
    CYCLET_SIFIVE_(p, EVENT, INTEGER_LOAD_RETIRED, 0x200, "Integer loads") \
    CYCLET_SIFIVE_(p, EVENT, INTEGER_STORE_RETIRED, 0x400, "Integer stores") \
    CYCLET_SIFIVE_(p, EVENT, ATOMIC_MEMORY_RETIRED, 0x800, "Atomic memory operations") \
    CYCLET_SIFIVE_(p, EVENT, SYSTEM_INSTRUCTION_RETIRED, 0x1000, "System instructions") \
    CYCLET_SIFIVE_(p, EVENT, INTEGER_ARITHMETIC_RETIRED, CYCLET_SIFIVE_ARITHMETIC, \
                   "Integer arithmetic, without multiplications and divisions") \
    CYCLET_SIFIVE_(p, EVENT, CONDITIONAL_BRANCH_RETIRED, 0x4000, "Conditional branches") \
    CYCLET_SIFIVE_(p, EVENT, JAL_INSTRUCTION_RETIRED, 0x8000, "Jumps to a fixed address") \
    CYCLET_SIFIVE_(p, EVENT, JALR_INSTRUCTION_RETIRED, 0x10000, "Jumps through a register") \
    CYCLET_SIFIVE_(p, EVENT, INTEGER_MULTIPLICATION_RETIRED, 0x20000, "Integer multiplications") \
    CYCLET_SIFIVE_(p, EVENT, INTEGER_DIVISION_RETIRED, 0x40000, "Integer divisions") \
    CYCLET_SIFIVE_(p, EVENT, FP_LOAD_RETIRED, 0x80000, "Floating-point loads") \
    CYCLET_SIFIVE_(p, EVENT, FP_STORE_RETIRED, 0x100000, "Floating-point stores") \
    CYCLET_SIFIVE_(p, EVENT, FP_ADDITION_RETIRED, 0x200000, "Floating-point additions") \
    CYCLET_SIFIVE_(p, EVENT, FP_MULTIPLICATION_RETIRED, 0x400000, "Floating-point multiplications") \
    CYCLET_SIFIVE_(p, EVENT, FP_FUSEDMADD_RETIRED, 0x800000, "Fused multiply-adds") \
    CYCLET_SIFIVE_(p, EVENT, FP_DIV_SQRT_RETIRED, 0x1000000, \
                   "Floating-point divisions and square roots") \
    CYCLET_SIFIVE_(p, EVENT, OTHER_FP_RETIRED, 0x2000000, "Other floating-point instructions") \
    CYCLET_SIFIVE_(p, EVENT, LOAD_RETIRED, 0x80200, "Integer and floating-point loads") \
    CYCLET_SIFIVE_(p, EVENT, STORE_RETIRED, 0x100400, "Integer and floating-point stores") \
    CYCLET_SIFIVE_(p, EVENT, LOAD_STORE_RETIRED, 0x180600, "Loads and stores of both kinds") \
    CYCLET_SIFIVE_(p, EVENT, ADDRESSGEN_INTERLOCK, 0x101, \
                   "Cycles waiting for an address; on the 3 and 5 series, for a load's result") \
    CYCLET_SIFIVE_(p, EVENT, LONGLAT_INTERLOCK, 0x201, "Cycles waiting for a slow result") \
    CYCLET_SIFIVE_(p, EVENT, CSR_READ_INTERLOCK, 0x401, "Cycles waiting for a CSR's value") \
    CYCLET_SIFIVE_(p, EVENT, ICACHE_ITIM_BUSY, 0x801, \
                   "Cycles waiting for the instruction cache or ITIM") \
    CYCLET_SIFIVE_(p, EVENT, DCACHE_DTIM_BUSY, 0x1001, "Cycles waiting for the data cache or DTIM") \
    CYCLET_SIFIVE_(p, EVENT, BRANCH_DIRECTION_MISPREDICTION, 0x2001, \
                   "Conditional branches that went the other way") \
    CYCLET_SIFIVE_(p, EVENT, BRANCH_TARGET_MISPREDICTION, 0x4001, \
                   "Branches and jumps whose target was mispredicted") \
    CYCLET_SIFIVE_(p, EVENT, PIPE_FLUSH_CSR_WRITE, 0x8001, "Pipeline flushes for a CSR write") \
    CYCLET_SIFIVE_(p, EVENT, PIPE_FLUSH_OTHER_EVENT, 0x10001, "Other pipeline flushes") \
    CYCLET_SIFIVE_(p, EVENT, INTEGER_MULTIPLICATION_INTERLOCK, 0x20001, \
                   "Cycles waiting for a multiplication") \
    CYCLET_SIFIVE_(p, EVENT, FP_INTERLOCK, 0x40001, "Cycles waiting for a floating-point result") \
    CYCLET_SIFIVE_(p, EVENT, ICACHE_MISS, 0x102, "Instruction cache misses") \
    EVENT(p, DCACHE_MISS, 0x202, CYCLET_RISCV_HPM, DOUBTFUL, "Data cache misses", \
          "also counts each access to a device") \
    CYCLET_SIFIVE_(p, EVENT, DCACHE_WRITEBACK, 0x402, "Data cache write-backs") \
    CYCLET_SIFIVE_(p, EVENT, ITLB_MISS, 0x802, "Instruction TLB misses") \
    CYCLET_SIFIVE_(p, EVENT, DTLB_MISS, 0x1002, "Data TLB misses") \
    CYCLET_SIFIVE_(p, EVENT, UTLB_MISS, 0x2002, "Level 2 TLB misses") \
    PORTABLE(p, LOADS, LOAD_RETIRED) \
    PORTABLE(p, STORES, STORE_RETIRED) \
    PORTABLE(p, MEMORY_ACCESSES, LOAD_STORE_RETIRED) \
    PORTABLE(p, BRANCHES, CONDITIONAL_BRANCH_RETIRED) \
    PORTABLE(p, BRANCH_MISSES, BRANCH_DIRECTION_MISPREDICTION) \
    PORTABLE(p, L1I_MISSES, ICACHE_MISS) \
    PORTABLE(p, L1D_MISSES, DCACHE_MISS) \
    PORTABLE(p, ITLB_MISSES, ITLB_MISS) \
    PORTABLE(p, DTLB_MISSES, DTLB_MISS) \
    PORTABLE(p, FRONTEND_STALLS, ICACHE_ITIM_BUSY) \
    PORTABLE(p, MEMORY_STALLS, DCACHE_DTIM_BUSY) \
    PORTABLE(p, EXCEPTIONS, EXCEPTION_TAKEN)

/* clang-format on */

CYCLET_DECLARE_EVENTS(SIFIVE, CYCLET_SIFIVE_TABLE, 4);

#endif
