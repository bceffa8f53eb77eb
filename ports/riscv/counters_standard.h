/* The counters of the privileged specification: mcycle, minstret and the mhpmcounters. */
#ifndef CYCLET_RISCV_COUNTERS_STANDARD_H
#define CYCLET_RISCV_COUNTERS_STANDARD_H

#include "../common/each.h"
#include "../common/readings.h"

/* 0 never touches mcountinhibit, on which some cores trap. With 1 it is touched for event counters,
 * unless the chosen core may lack it, and for a counter that is seen to be inhibited. */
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
#if defined(CYCLET_RISCV_ONE_WORD_) && __riscv_xlen == 32
#define CYCLET_PORT_WIDE (CYCLET_RISCV_CYCLE | CYCLET_RISCV_INSTRET)
#else
#define CYCLET_PORT_WIDE UINT32_MAX
#endif
#ifdef CYCLET_RISCV_FIXED_
#define CYCLET_PORT_FIXED 1
#endif
#define CYCLET_PORT_GUARDED UINT32_MAX
#ifndef CYCLET_RISCV_CORE /* whose table may put cycles elsewhere */
#define CYCLET_PORT_CYCLE_COUNTERS CYCLET_RISCV_CYCLE
#endif

/* The hardware's number for a counter: 1 is the real-time clock, which is passed over. */
#define CYCLET_RISCV_INDEX(counter) ((counter) ? (counter) + 1 : 0)
#define CYCLET_RISCV_LOW(counter) \
    ((CYCLET_RISCV_VIEWS ? 0xc00 : 0xb00) + CYCLET_RISCV_INDEX(counter))
#define CYCLET_RISCV_HIGH(counter) (CYCLET_RISCV_LOW(counter) + 0x80)

#include "../common/counts.h"

struct cyclet_port {
    struct cyclet_reading readings[CYCLET_PORT_COUNTERS];
    uint32_t highs[CYCLET_PORT_COUNTERS]; /* at the last first read */
    uint32_t masks[CYCLET_PORT_COUNTERS]; /* the bits of its low half that an event counter has */
    uint32_t present;                     /* 0 until it is known */
    uint8_t widths[CYCLET_PORT_COUNTERS];
    uint32_t codes[CYCLET_PORT_COUNTERS];
#if CYCLET_RISCV_EVENT_COUNTERS
    /* An event counter keeps no record of a wrap or a write, so mcycle is the witness. */
    uint32_t narrow;  /* the event counters of fewer than 64 bits */
    uint32_t safe;    /* none of them can wrap in fewer cycles */
    uint64_t cycles;  /* at the last first read */
    uint64_t elapsed; /* up to it, from the one before */
#endif
};

/* mcycle and minstret have 64 bits. An event counter may have any number. */
CYCLET_INLINE uint32_t cyclet_riscv_reading(const struct cyclet_port *port, unsigned counter,
                                            uint32_t before, uintptr_t value)
{
    return counter < 2 ? (uint32_t)value
                       : cyclet_widen(before, (uint32_t)value, port->masks[counter]);
}

#if CYCLET_RISCV_EVENT_COUNTERS
/* Notes the time. Returns the set if there was time for a wrap since the last call, or too little
 * for a count as great as `counts`; and else 0. */
uint32_t cyclet_riscv_watch(struct cyclet_port *port, uint32_t set, uint32_t counts);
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
    CYCLET_EACH_COUNTER(set & CYCLET_PORT_WIDE, CYCLET_STEP_);
#undef CYCLET_STEP_
#if CYCLET_RISCV_EVENT_COUNTERS
    if (set & CYCLET_RISCV_HPM)
        review |= cyclet_riscv_watch(port, set & CYCLET_RISCV_HPM,
                                     cyclet_counts_ored(port->readings, set & CYCLET_RISCV_HPM));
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

CYCLET_INLINE uintptr_t cyclet_port_peek(unsigned counter)
{
    uintptr_t value = 0;

#define CYCLET_STEP_(n) CYCLET_CSR_READ(value, CYCLET_RISCV_LOW(n))
    CYCLET_EACH_COUNTER(UINT32_C(1) << counter, CYCLET_STEP_);
#undef CYCLET_STEP_
    return value;
}

#endif
