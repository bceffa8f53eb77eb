/* The PMU's registers in either instruction set. Source: Linux 6.1, perf_event_v7.c and arm64's
 * sysreg.h. A name stands for its AArch64 spelling and its CP15 operands. */
#ifndef CYCLET_REGISTERS_H
#define CYCLET_REGISTERS_H

#define CYCLET_PMCR "pmcr_el0", "c9, c12, 0"
#define CYCLET_PMCNTENSET "pmcntenset_el0", "c9, c12, 1"
#define CYCLET_PMCNTENCLR "pmcntenclr_el0", "c9, c12, 2"
#define CYCLET_PMOVSR "pmovsclr_el0", "c9, c12, 3"
#define CYCLET_PMSWINC "pmswinc_el0", "c9, c12, 4"
#define CYCLET_PMSELR "pmselr_el0", "c9, c12, 5"
#define CYCLET_PMCEID0 "pmceid0_el0", "c9, c12, 6"
#define CYCLET_PMCEID1 "pmceid1_el0", "c9, c12, 7"
#define CYCLET_PMCCNTR "pmccntr_el0", "c9, c13, 0"
#define CYCLET_PMXEVTYPER "pmxevtyper_el0", "c9, c13, 1"
#define CYCLET_PMXEVCNTR "pmxevcntr_el0", "c9, c13, 2"
#define CYCLET_PMINTENSET "pmintenset_el1", "c9, c14, 1"
#define CYCLET_PMINTENCLR "pmintenclr_el1", "c9, c14, 2"
#define CYCLET_MIDR "midr_el1", "c0, c0, 0"
#define CYCLET_MPIDR "mpidr_el1", "c0, c0, 5"
#define CYCLET_DFR0 "id_aa64dfr0_el1", "c0, c1, 2"

#ifdef __aarch64__
#define CYCLET_GET_(wide, narrow) "mrs %0, " wide
#define CYCLET_SET_(wide, narrow) "msr " wide ", %0"
#else
#define CYCLET_GET_(wide, narrow) "mrc p15, 0, %0, " narrow
#define CYCLET_SET_(wide, narrow) "mcr p15, 0, %0, " narrow
#endif

#define CYCLET_ARM_READ(name) \
    __extension__({ \
        uintptr_t cyclet_value_; \
        __asm__ __volatile__(CYCLET_GET_(name) : "=r"(cyclet_value_) : : "memory"); \
        cyclet_value_; \
    })
#define CYCLET_ARM_WRITE(name, value) \
    __asm__ __volatile__(CYCLET_SET_(name) : : "r"((uintptr_t)(value)) : "memory")

CYCLET_INLINE void cyclet_synchronize(void)
{
    __asm__ __volatile__("isb" : : : "memory");
}

/* Points PMXEVTYPER and PMXEVCNTR at one of cyclet's counters. 31 is the cycle counter's filter. */
CYCLET_INLINE void cyclet_arm_select(unsigned counter)
{
    CYCLET_ARM_WRITE(CYCLET_PMSELR, (counter - 1) & 31);
    cyclet_synchronize();
}

/* A set as the hardware's masks have it, where the cycle counter is bit 31. */
CYCLET_INLINE uint32_t cyclet_arm_bits(uint32_t set)
{
    return set >> 1 | set << 31;
}

#endif
