/* RISC-V, 32 and 64 bit. Register facts are from the privileged specification, version 1.12. */
#ifndef CYCLET_PORT_H
#define CYCLET_PORT_H

#include "../common/each.h"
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
#define CYCLET_CSR_READ(to, csr) CYCLET_CSR_(2, to, csr, 0)

#define CYCLET_PORT_COPY_OR_SET(to, from, constant) \
    __asm__ __volatile__(".if %2\nli %0, %2\n.else\nmv %0, %1\n.endif" \
                         : "=&r"(to) \
                         : "r"(from), "i"(constant))

#if __riscv_xlen == 32
typedef struct {
    uint32_t low, high;
} cyclet_reading;
#else
typedef uint64_t cyclet_reading;
#endif

struct cyclet_port {
    uint32_t present; /* 0 until it is known */
    bool narrow;      /* an event counter has under 64 bits */
    uint8_t widths[CYCLET_PORT_COUNTERS];
    uint32_t codes[CYCLET_PORT_COUNTERS];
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

#if __riscv_xlen == 32

/* The first read of each low half is the one that counts. If a later one is smaller, the counter
 * has carried since, and the high half that went with the first is one less than it is now. */
CYCLET_INLINE uint32_t cyclet_port_read_first(struct cyclet_port *port, uint32_t set,
                                              cyclet_reading now[])
{
    uint32_t later;

    (void)port;
#define CYCLET_STEP_(n) CYCLET_CSR_READ(now[n].low, CYCLET_RISCV_LOW(n))
    CYCLET_EACH_COUNTER(set, CYCLET_STEP_);
#undef CYCLET_STEP_
#define CYCLET_STEP_(n) \
    CYCLET_CSR_READ(now[n].high, CYCLET_RISCV_HIGH(n)); \
    CYCLET_CSR_READ(later, CYCLET_RISCV_LOW(n)); \
    if (CYCLET_RARELY(later < now[n].low)) { \
        CYCLET_CSR_READ(now[n].high, CYCLET_RISCV_HIGH(n)); \
        now[n].high--; \
    }
    CYCLET_EACH_COUNTER(set, CYCLET_STEP_);
#undef CYCLET_STEP_
    return 0;
}

/* A carry between the halves starts all the reads again, so the ones that count are always followed
 * by the same instructions. */
CYCLET_INLINE void cyclet_port_read_last(struct cyclet_port *port, uint32_t set,
                                         cyclet_reading mark[])
{
    uint32_t earlier, low, high;

    (void)port;
again:
#define CYCLET_STEP_(n) \
    CYCLET_CSR_READ(earlier, CYCLET_RISCV_LOW(n)); \
    CYCLET_CSR_READ(high, CYCLET_RISCV_HIGH(n)); \
    CYCLET_CSR_READ(low, CYCLET_RISCV_LOW(n)); \
    if (CYCLET_RARELY(low < earlier)) \
        goto again; \
    mark[n].high = high; \
    mark[n].low = low
    CYCLET_EACH_COUNTER(set, CYCLET_STEP_);
#undef CYCLET_STEP_
}

CYCLET_INLINE uint64_t cyclet_riscv_subtract(cyclet_reading to, cyclet_reading from)
{
    if (CYCLET_RARELY(to.high != from.high))
        return ((uint64_t)to.high << 32 | to.low) - ((uint64_t)from.high << 32 | from.low);
    return to.low - from.low;
}

#else

CYCLET_INLINE void cyclet_port_read_last(struct cyclet_port *port, uint32_t set,
                                         cyclet_reading mark[])
{
    (void)port;
#define CYCLET_STEP_(n) CYCLET_CSR_READ(mark[n], CYCLET_RISCV_LOW(n))
    CYCLET_EACH_COUNTER(set, CYCLET_STEP_);
#undef CYCLET_STEP_
}

CYCLET_INLINE uint32_t cyclet_port_read_first(struct cyclet_port *port, uint32_t set,
                                              cyclet_reading now[])
{
    cyclet_port_read_last(port, set, now);
    return 0;
}

#define cyclet_riscv_subtract(to, from) ((to) - (from))

#endif

/* Cuts a difference to the width of an event counter. */
uint64_t cyclet_riscv_narrow(const struct cyclet_port *port, unsigned counter, uint64_t count);

CYCLET_INLINE uint64_t cyclet_port_difference(const struct cyclet_port *port, unsigned counter,
                                              cyclet_reading from, cyclet_reading to)
{
    uint64_t count = cyclet_riscv_subtract(to, from);

    if (counter >= 2 && CYCLET_RARELY(port->narrow))
        return cyclet_riscv_narrow(port, counter, count);
    return count;
}

#include "../common/no_poll.h"
#include "../common/no_review.h"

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
