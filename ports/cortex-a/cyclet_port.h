/* Cortex-A and Cortex-R from Armv7 on, in a privileged mode. */
#ifndef CYCLET_PORT_H
#define CYCLET_PORT_H

#include "../common/each.h"
#include "../common/readings.h"
#include "cyclet_events.h"
#include "cyclet_registers.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CYCLET_PORT_COUNTERS (1 + CYCLET_CORTEX_A_EVENT_COUNTERS)
#if CYCLET_CORTEX_A_EVENT_COUNTERS >= 3
#define CYCLET_PORT_QUICK_SETS(X) X(0x1) X(0x2) X(0x3) X(0xf)
#else
#define CYCLET_PORT_QUICK_SETS(X) X(0x1)
#endif

/* In AArch64 the cycle counter has 64 bits, and needs no overflow flag. Event counters are used as 32
 * bits everywhere. */
#ifdef __aarch64__
#define CYCLET_ARM_NARROW CYCLET_CORTEX_A_ANY
#define CYCLET_PORT_WIDE CYCLET_CORTEX_A_CLOCK
#else
#define CYCLET_ARM_NARROW (CYCLET_CORTEX_A_ANY | CYCLET_CORTEX_A_CLOCK)
#endif

#define CYCLET_PORT_LENT CYCLET_CORTEX_A_CLOCK
#define CYCLET_PORT_STAND_INS CYCLET_CORTEX_A_ANY

struct cyclet_port {
    struct cyclet_reading readings[CYCLET_PORT_COUNTERS];
    uint32_t high[1]; /* of the cycle counter in AArch64, at the last first read */
    uint8_t version;  /* of the PMU; see port.c */
};

/* Masks IRQ. An FIQ handler must not call cyclet, unless CYCLET_LOCK masks that too. */
CYCLET_INLINE uintptr_t cyclet_port_lock(void)
{
    uintptr_t key;

#ifdef __aarch64__
    __asm__ __volatile__("mrs %0, daif\n\tmsr daifset, #2" : "=r"(key) : : "memory");
#else
    __asm__ __volatile__("mrs %0, cpsr\n\tcpsid i" : "=r"(key) : : "memory");
#endif
    return key;
}

CYCLET_INLINE void cyclet_port_unlock(uintptr_t key)
{
#ifdef __aarch64__
    __asm__ __volatile__("msr daif, %0" : : "r"(key) : "memory");
#else
    __asm__ __volatile__("msr cpsr_c, %0" : : "r"(key) : "memory");
#endif
}

CYCLET_INLINE uintptr_t cyclet_port_peek(unsigned counter)
{
    if (!counter)
        return CYCLET_ARM_READ(CYCLET_PMCCNTR);
    cyclet_arm_select(counter);
    return (uint32_t)CYCLET_ARM_READ(CYCLET_PMXEVCNTR);
}

/* Returns the whole cycle count, if that is in the set. */
CYCLET_INLINE uintptr_t cyclet_arm_read(struct cyclet_port *port, uint32_t set, bool first)
{
    uintptr_t value = 0, cycles = 0;

#ifdef __aarch64__
#define CYCLET_READ_EVENTS_(n) \
    __asm__ __volatile__("mrs %0, pmevcntr%c1_el0" : "=r"(value) : "i"((n) ? (n)-1 : 0) : "memory")
#else
#define CYCLET_READ_EVENTS_(n) value = cyclet_port_peek(n)
#endif
#define CYCLET_STEP_(n) \
    if (n) \
        CYCLET_READ_EVENTS_(n); \
    else \
        value = cycles = cyclet_port_peek(0); \
    *(first ? &port->readings[n].first : &port->readings[n].last) = (uint32_t)value
    CYCLET_EACH_COUNTER(set, CYCLET_STEP_);
#undef CYCLET_STEP_
#undef CYCLET_READ_EVENTS_
    return cycles;
}

/* Clears the flags of these counters. Returns those that overflowed before their first read. */
uint32_t cyclet_arm_take_flags(const struct cyclet_port *port, uint32_t set);

/* The barrier keeps the reads from overtaking the region's last instructions. */
CYCLET_INLINE uint32_t cyclet_port_read_first(struct cyclet_port *port, uint32_t set)
{
    cyclet_synchronize();

    uint64_t cycles = cyclet_arm_read(port, set, true);
    uint32_t review =
        set & ~CYCLET_ARM_NARROW ? cyclet_note_high(port->high, 0, (uint32_t)(cycles >> 32)) : 0;
    set &= CYCLET_ARM_NARROW;
    if (set && CYCLET_RARELY(CYCLET_ARM_READ(CYCLET_PMOVSR) & cyclet_arm_bits(set)))
        review |= cyclet_arm_take_flags(port, set);
    return review;
}

/* The flags are cleared after the reads, so that a flag is never older than its reading. */
CYCLET_INLINE void cyclet_port_read_last(struct cyclet_port *port, uint32_t set)
{
    (void)cyclet_arm_read(port, set, false);
    if (set & CYCLET_ARM_NARROW)
        CYCLET_ARM_WRITE(CYCLET_PMOVSR, cyclet_arm_bits(set & CYCLET_ARM_NARROW));
    cyclet_synchronize();
}

/* A wrap that the difference already allows for leaves the counter below that difference. Any other
 * is a whole period, and may have been several. */
CYCLET_INLINE uint32_t cyclet_port_review(struct cyclet_port *port, unsigned counter,
                                          uint64_t *count)
{
    if (!(CYCLET_ARM_NARROW >> counter & 1) || *count > port->readings[counter].first)
        return 0;
    *count += UINT64_C(1) << 32;
    return CYCLET_FLAG_WRAPPED;
}

#include "../common/no_poll.h"

/* Define CYCLET_CORTEX_A_CORE() where the cores are not numbered from 0 within one cluster. With
 * MPIDR's MT bit, the lowest field numbers threads and the next one cores. */
CYCLET_INLINE unsigned cyclet_port_core(void)
{
#ifdef CYCLET_CORTEX_A_CORE
    return CYCLET_CORTEX_A_CORE();
#else
    uintptr_t mpidr = CYCLET_ARM_READ(CYCLET_MPIDR);

    return (unsigned)(mpidr >> (mpidr >> 21 & 8) & 0xff);
#endif
}

#ifdef __cplusplus
}
#endif

#endif
