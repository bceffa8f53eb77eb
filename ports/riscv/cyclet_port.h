/* RISC-V, 32 and 64 bit. Register facts are from the privileged specification, version 1.12. */
#ifndef CYCLET_PORT_H
#define CYCLET_PORT_H

#include "../common/each.h"
#include "../common/readings.h"
#include "cyclet_events.h"

/* The mode that the code runs in: 'M', 'S' or 'U'. Below machine mode the counters are read through
 * their read-only views, and firmware must have enabled them. User mode cannot mask interrupts:
 * give it a CYCLET_LOCK, unless no handler or other task calls cyclet. */
#ifndef CYCLET_RISCV_MODE
#define CYCLET_RISCV_MODE 'M'
#endif

/* 0 for a core that has no mcountinhibit, and traps on it. */
#ifndef CYCLET_RISCV_INHIBIT
#define CYCLET_RISCV_INHIBIT (CYCLET_RISCV_MODE == 'M')
#endif

/* 1 for a core whose counters can be read only through the views, even in machine mode. */
#ifndef CYCLET_RISCV_VIEWS
#define CYCLET_RISCV_VIEWS (CYCLET_RISCV_MODE != 'M')
#endif

/* 1 for a core with Sscofpmf, whose event counters can interrupt. */
#ifndef CYCLET_RISCV_SSCOFPMF
#define CYCLET_RISCV_SSCOFPMF 0
#endif

/* mcycle and minstret cannot. Only of QEMU is it known which codes count the same. */
#ifdef CYCLET_RISCV_QEMU
#define CYCLET_PORT_STAND_INS CYCLET_RISCV_HPM
#endif

#define CYCLET_PORT_COUNTERS (2 + CYCLET_RISCV_EVENT_COUNTERS)
#define CYCLET_PORT_QUICK_SETS(X) X(0x1) X(0x2) X(0x3)
#define CYCLET_PORT_WIDE UINT32_MAX
#ifndef CYCLET_RISCV_CORE /* whose table may put cycles elsewhere */
#define CYCLET_PORT_CYCLE_COUNTERS CYCLET_RISCV_CYCLE
#endif

/* The hardware's number for a counter: 1 is the real-time clock, which is passed over. */
#define CYCLET_RISCV_INDEX(counter) ((counter) ? (counter) + 1 : 0)
#define CYCLET_RISCV_LOW(counter) \
    ((CYCLET_RISCV_VIEWS ? 0xc00 : 0xb00) + CYCLET_RISCV_INDEX(counter))
#define CYCLET_RISCV_HIGH(counter) (CYCLET_RISCV_LOW(counter) + 0x80)

/* Spelt with .insn, so that it assembles whether or not -march names Zicsr. The immediate is
 * signed. */
#define CYCLET_CSR_(operation, to, csr, from) \
    __asm__ __volatile__(".insn i 0x73, " #operation ", %0, %z2, %1" \
                         : "=r"(to) \
                         : "i"(((csr) ^ 0x800) - 0x800), "rJ"(from) \
                         : "memory")
#define CYCLET_CSR_READ(to, csr) \
    __asm__ __volatile__(".insn i 0x73, 2, %0, x0, %1" : "=r"(to) : "i"(((csr) ^ 0x800) - 0x800))

struct cyclet_port {
    struct cyclet_reading readings[CYCLET_PORT_COUNTERS];
    uint32_t highs[CYCLET_PORT_COUNTERS]; /* at the last first read */
    uint32_t masks[CYCLET_PORT_COUNTERS]; /* the bits of its low half that an event counter has */
    uint32_t present;                     /* 0 until it is known */
    uint8_t widths[CYCLET_PORT_COUNTERS];
    uint32_t codes[CYCLET_PORT_COUNTERS];
#if CYCLET_RISCV_EVENT_COUNTERS
    /* An event counter keeps no record of a wrap, so mcycle is the witness. */
    uint32_t narrow;  /* the event counters of fewer than 64 bits */
    uint64_t cycles;  /* at the last first read */
    uint64_t elapsed; /* up to it, from the one before */
#endif
};

/* MIE is bit 3 of mstatus, and SIE bit 1 of sstatus. */
#define CYCLET_RISCV_STATUS (CYCLET_RISCV_MODE == 'M' ? 0x300 : 0x100)
#define CYCLET_RISCV_ENABLE (CYCLET_RISCV_MODE == 'M' ? 8 : 2)

CYCLET_INLINE uintptr_t cyclet_port_lock(void)
{
    uintptr_t status = 0;

#if CYCLET_RISCV_MODE != 'U'
    __asm__ __volatile__(".insn i 0x73, 7, %0, x%2, %1"
                         : "=r"(status)
                         : "i"(CYCLET_RISCV_STATUS), "i"(CYCLET_RISCV_ENABLE)
                         : "memory");
#endif
    return status; /* its other bits are still set when they are set again */
}

CYCLET_INLINE void cyclet_port_unlock(uintptr_t key)
{
#if CYCLET_RISCV_MODE != 'U'
    CYCLET_CSR_(2, key, CYCLET_RISCV_STATUS, key);
#endif
    (void)key;
}

/* mcycle and minstret have 64 bits. An event counter may have any number. */
CYCLET_INLINE uint32_t cyclet_riscv_reading(const struct cyclet_port *port, unsigned counter,
                                            uint32_t before, uintptr_t value)
{
    return counter < 2 ? (uint32_t)value
                       : cyclet_widen(before, (uint32_t)value, port->masks[counter]);
}

#if CYCLET_RISCV_EVENT_COUNTERS
/* Those of the set that have had time to wrap since the last call. */
uint32_t cyclet_riscv_may_have_wrapped(struct cyclet_port *port, uint32_t set);
uint32_t cyclet_port_review(struct cyclet_port *port, unsigned counter, uint64_t *count);
#else
#include "../common/no_review.h"
#endif

CYCLET_INLINE uint32_t cyclet_port_read_first(struct cyclet_port *port, uint32_t set)
{
    uint32_t review = 0;
    uintptr_t value;

#if __riscv_xlen == 32
#define CYCLET_STEP_(n) \
    CYCLET_CSR_READ(value, CYCLET_RISCV_LOW(n)); \
    port->readings[n].first = cyclet_riscv_reading(port, n, port->readings[n].last, value)
    CYCLET_EACH_COUNTER(set, CYCLET_STEP_);
#undef CYCLET_STEP_
#define CYCLET_STEP_(n) \
    CYCLET_CSR_READ(value, CYCLET_RISCV_HIGH(n)); \
    review |= cyclet_note_high(port->highs, n, value)
#else
    uintptr_t values[CYCLET_PORT_COUNTERS];

#define CYCLET_STEP_(n) CYCLET_CSR_READ(values[n], CYCLET_RISCV_LOW(n))
    CYCLET_EACH_COUNTER(set, CYCLET_STEP_);
#undef CYCLET_STEP_
#define CYCLET_STEP_(n) \
    value = values[n]; \
    port->readings[n].first = cyclet_riscv_reading(port, n, port->readings[n].last, value); \
    review |= cyclet_note_high(port->highs, n, (uint32_t)(value >> 32))
#endif
    CYCLET_EACH_COUNTER(set, CYCLET_STEP_);
#undef CYCLET_STEP_
#if CYCLET_RISCV_EVENT_COUNTERS
    if (set & CYCLET_RISCV_HPM & port->narrow)
        review |= cyclet_riscv_may_have_wrapped(port, set & port->narrow);
#endif
    return review;
}

CYCLET_INLINE void cyclet_port_read_last(struct cyclet_port *port, uint32_t set)
{
    uintptr_t value;

#define CYCLET_STEP_(n) \
    CYCLET_CSR_READ(value, CYCLET_RISCV_LOW(n)); \
    port->readings[n].last = cyclet_riscv_reading(port, n, port->readings[n].first, value)
    CYCLET_EACH_COUNTER(set, CYCLET_STEP_);
#undef CYCLET_STEP_
}

#include "../common/no_poll.h"

CYCLET_INLINE uintptr_t cyclet_port_peek(unsigned counter)
{
    uintptr_t value = 0;

#define CYCLET_STEP_(n) CYCLET_CSR_READ(value, CYCLET_RISCV_LOW(n))
    CYCLET_EACH_COUNTER(UINT32_C(1) << counter, CYCLET_STEP_);
#undef CYCLET_STEP_
    return value;
}

/* Define CYCLET_RISCV_CORE_NUMBER() where mhartid cannot be read, or does not count from 0. */
CYCLET_INLINE unsigned cyclet_port_core(void)
{
#ifdef CYCLET_RISCV_CORE_NUMBER
    return CYCLET_RISCV_CORE_NUMBER();
#else
    uintptr_t hart;

    CYCLET_CSR_READ(hart, 0xf14);
    return (unsigned)hart;
#endif
}

#endif
