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

/* In AArch64 the cycle counter has 64 bits, and needs no overflow flag. Event counters are used as
 * 32 bits everywhere. */
#ifdef __aarch64__
#define CYCLET_ARM_NARROW CYCLET_CORTEX_A_ANY
#define CYCLET_PORT_WIDE CYCLET_CORTEX_A_CLOCK
#else
#define CYCLET_ARM_NARROW (CYCLET_CORTEX_A_ANY | CYCLET_CORTEX_A_CLOCK)
#endif

#define CYCLET_PORT_MODES 1
#define CYCLET_PORT_GUARDED UINT32_MAX
#define CYCLET_PORT_LENT CYCLET_CORTEX_A_CLOCK
#define CYCLET_PORT_STAND_INS CYCLET_CORTEX_A_ANY

struct cyclet_port {
    struct cyclet_reading readings[CYCLET_PORT_COUNTERS];
    uint32_t high[1]; /* of the cycle counter in AArch64, at the last first read */
#ifdef __aarch64__
    uint64_t cycles; /* as the last gate was left: the witness of an event counter's wraps */
#endif
    uint32_t went_back; /* for a review: the counters that are lower, and have not overflowed */
    uint8_t version;    /* of the PMU; see port.c */
};

/* Masks IRQ and FIQ. */
CYCLET_INLINE uintptr_t cyclet_port_lock(void)
{
    uintptr_t key;

#ifdef __aarch64__
    __asm__ __volatile__("mrs %0, daif\n\tmsr daifset, #3" : "=r"(key) : : "memory");
#else
    __asm__ __volatile__("mrs %0, cpsr\n\tcpsid if" : "=r"(key) : : "memory");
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

CYCLET_INLINE uint32_t cyclet_arm_read_events(unsigned counter)
{
    cyclet_arm_select(counter);
    return (uint32_t)CYCLET_ARM_READ(CYCLET_PMXEVCNTR);
}

/* It may be called with no lock, and a handler's mark may select another counter. */
CYCLET_INLINE uintptr_t cyclet_port_peek(unsigned counter)
{
    uint32_t value;

    if (!counter)
        return CYCLET_ARM_READ(CYCLET_PMCCNTR);
    do
        value = cyclet_arm_read_events(counter);
    while (CYCLET_RARELY((CYCLET_ARM_READ(CYCLET_PMSELR) & 31) != counter - 1));
    return value;
}

/* Returns the whole cycle count, if that is in the set. */
CYCLET_INLINE uintptr_t cyclet_arm_read(struct cyclet_port *port, uint32_t set, bool first)
{
    uintptr_t value = 0, cycles = 0;

#ifdef __aarch64__
#define CYCLET_READ_EVENTS_(n) \
    __asm__ __volatile__("mrs %0, pmevcntr%c1_el0" : "=r"(value) : "i"((n) - !!(n)) : "memory")
#else
#define CYCLET_READ_EVENTS_(n) value = cyclet_arm_read_events(n)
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

/* Clears the flags of these counters. Returns those that overflowed before their first read, or
 * went back. */
uint32_t cyclet_arm_take_flags(struct cyclet_port *port, uint32_t set);

/* The barrier keeps the reads from overtaking the region's last instructions. */
CYCLET_INLINE uint32_t cyclet_port_read_first(struct cyclet_port *port, uint32_t set)
{
    cyclet_synchronize();

    uint64_t cycles = cyclet_arm_read(port, set, true);
    uint32_t review =
        set & ~CYCLET_ARM_NARROW ? cyclet_note_high(port->high, 0, (uint32_t)(cycles >> 32)) : 0;
    set &= CYCLET_ARM_NARROW;

    bool lower = false;
#define CYCLET_STEP_(n) lower |= port->readings[n].first < port->readings[n].last
    CYCLET_EACH_COUNTER(set, CYCLET_STEP_);
#undef CYCLET_STEP_
    if (set && CYCLET_RARELY(lower || (CYCLET_ARM_READ(CYCLET_PMOVSR) & cyclet_arm_bits(set))))
        review |= cyclet_arm_take_flags(port, set);
    return review;
}

/* The flags are cleared after the reads, so that a flag is never older than its reading. */
CYCLET_INLINE void cyclet_port_read_last(struct cyclet_port *port, uint32_t set)
{
#ifdef __aarch64__
    if (set & CYCLET_ARM_NARROW)
        port->cycles = cyclet_port_peek(0);
#endif
    (void)cyclet_arm_read(port, set, false);
    if (set & CYCLET_ARM_NARROW)
        CYCLET_ARM_WRITE(CYCLET_PMOVSR, cyclet_arm_bits(set & CYCLET_ARM_NARROW));
    cyclet_synchronize();
}

/* Whether there was time for an event counter to count 2^32 more than this, at four in a cycle. In
 * AArch32 the cycle counter is no wider than the others, and cannot tell. */
CYCLET_INLINE bool cyclet_arm_had_time_to_lap(const struct cyclet_port *port, uint64_t count)
{
#ifdef __aarch64__
    return cyclet_port_peek(0) - port->cycles >= (count + (UINT64_C(1) << 32)) / 4;
#else
    (void)port, (void)count;
    return false;
#endif
}

/* A wrap that the difference already allows for leaves the counter below that difference. Any other
 * is a whole period, and may have been several. */
CYCLET_INLINE uint32_t cyclet_port_review(struct cyclet_port *port, unsigned counter,
                                          uint64_t *count)
{
    if (!(CYCLET_ARM_NARROW >> counter & 1))
        return 0;
    if (port->went_back >> counter & 1) {
        *count = 0;
        return CYCLET_CAUSE_WENT_BACK;
    }
    if (*count > port->readings[counter].first)
        return cyclet_arm_had_time_to_lap(port, *count) ? CYCLET_FLAG_WRAPPED : 0;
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
