/* Setting up the standard RISC-V counters. */
#include <cyclet/port.h>

#include "../common/moves.h"

#ifndef CYCLET_RISCV_ESP32_

#define MCOUNTINHIBIT 0x320
#define MHPMEVENT(counter) (0x320 + CYCLET_RISCV_INDEX(counter))
#define MHPMEVENTH(counter) (0x720 + CYCLET_RISCV_INDEX(counter))
#define MIP 0x344
#define OVERFLOW_REQUEST (1U << 13) /* source: Linux 6.1, asm/csr.h */
#define STANDARD (CYCLET_RISCV_CYCLE | CYCLET_RISCV_INSTRET)
#define EVENT_COUNTERS (((UINT32_C(1) << CYCLET_PORT_COUNTERS) - 1) & ~STANDARD)
#define WRITABLE (CYCLET_RISCV_MODE == 'M' && !CYCLET_RISCV_VIEWS)

/* No event is taken to come more often than this. A count above that has been written. */
#define MOST_IN_A_CYCLE 4

/* Those whose event can be chosen. The others are shared, as their count is of use to anyone. */
#ifdef CYCLET_RISCV_FIXED_
#define PROGRAMMABLE 0U
#else
#define PROGRAMMABLE (WRITABLE ? EVENT_COUNTERS : 0U)
#endif

/* Those for which mcountinhibit may be touched without a look at the counter first. */
#ifdef CYCLET_RISCV_NO_INHIBIT_
#define INHIBITABLE 0U
#else
#define INHIBITABLE EVENT_COUNTERS
#endif

#ifndef CYCLET_RISCV_FP_BITS_
#define CYCLET_RISCV_FP_BITS_ 0U
#endif

static void inhibit(uint32_t set, bool stop)
{
    uintptr_t bits = (set & 1) | (set & ~1U) << 1;

    if (CYCLET_RISCV_INHIBIT && set && stop)
        CYCLET_CSR_(2, bits, MCOUNTINHIBIT, bits);
    else if (CYCLET_RISCV_INHIBIT && set)
        CYCLET_CSR_(3, bits, MCOUNTINHIBIT, bits);
}

/* Returns the event that was there. */
static uintptr_t swap_event(unsigned counter, uintptr_t code)
{
#define STEP(n) CYCLET_CSR_(1, code, MHPMEVENT(n), code)
    CYCLET_EACH_COUNTER(UINT32_C(1) << counter & PROGRAMMABLE, STEP);
#undef STEP
    return code;
}

#if __riscv_xlen == 32
static uint32_t read_high(unsigned counter)
{
    uint32_t high = 0;

#define STEP(n) CYCLET_CSR_READ(high, CYCLET_RISCV_HIGH(n))
    CYCLET_EACH_COUNTER(UINT32_C(1) << counter & CYCLET_PORT_WIDE, STEP);
#undef STEP
    return high;
}
#endif

uint64_t cyclet_port_read(struct cyclet_port *port, unsigned counter)
{
    (void)port;
#if __riscv_xlen == 32
    uint32_t high, low;

    do {
        high = read_high(counter);
        low = cyclet_port_peek(counter);
    } while (high != read_high(counter));
    return (uint64_t)high << 32 | low;
#else
    return cyclet_port_peek(counter);
#endif
}

void cyclet_port_write(struct cyclet_port *port, unsigned counter, uint64_t value)
{
    uintptr_t old;

    (void)port;
#if __riscv_xlen == 32
    /* The low half is zeroed first, so that it cannot carry into the new high one. */
#define STEP(n) \
    CYCLET_CSR_(1, old, CYCLET_RISCV_LOW(n), 0); \
    CYCLET_CSR_(1, old, CYCLET_RISCV_HIGH(n), (uint32_t)(value >> 32)); \
    CYCLET_CSR_(1, old, CYCLET_RISCV_LOW(n), (uint32_t)value)
#else
#define STEP(n) CYCLET_CSR_(1, old, CYCLET_RISCV_LOW(n), value)
#endif
    CYCLET_EACH_COUNTER(WRITABLE ? UINT32_C(1) << counter & EVENT_COUNTERS & CYCLET_PORT_WIDE : 0,
                        STEP);
#undef STEP
    (void)old;
}

/* The bits that hold a written 1. A counter that is tied to 0 has none. It stands still meanwhile,
 * as event 0 is "no event", and its count is put back afterwards. */
static uint8_t measure_width(struct cyclet_port *port, unsigned counter)
{
#ifdef CYCLET_RISCV_ONE_WORD_
    (void)port, (void)counter;
    return __riscv_xlen;
#else
    uint32_t wired = UINT32_C(1) << counter & ~PROGRAMMABLE & INHIBITABLE;
    uintptr_t event = swap_event(counter, 0);
    uint8_t width = 0;

    inhibit(wired, true);

    uint64_t count = cyclet_port_read(port, counter);
    cyclet_port_write(port, counter, UINT64_MAX);
    for (uint64_t ones = cyclet_port_read(port, counter); ones; ones >>= 1)
        width++;
    cyclet_port_write(port, counter, count);
    inhibit(wired, false);
    (void)swap_event(counter, event);
    return width;
#endif
}

/* Whether a counter that stands still is a register at all, and not tied to 0. */
static bool holds_a_count(unsigned counter)
{
    uintptr_t held = cyclet_port_peek(counter);

#define STEP(n) \
    CYCLET_CSR_(1, held, CYCLET_RISCV_LOW(n), 1); \
    CYCLET_CSR_(1, held, CYCLET_RISCV_LOW(n), 0)
    CYCLET_EACH_COUNTER(WRITABLE && !held ? UINT32_C(1) << counter & STANDARD : 0, STEP);
#undef STEP
    return held;
}

/* Starts mcycle or minstret if need be, and returns whether it runs. No register says whether a
 * core has mcountinhibit, but one whose counter has been stopped does. */
static bool wake(unsigned counter)
{
    if (cyclet_moves(counter))
        return true;
    if (CYCLET_RISCV_INHIBIT && (!WRITABLE || holds_a_count(counter)))
        inhibit(UINT32_C(1) << counter, false);
    return cyclet_moves(counter);
}

/* The same for an event counter that is known to exist. Its count and event are put back. */
static void wake_event_counter(struct cyclet_port *port, unsigned counter)
{
#ifdef CYCLET_RISCV_SURE_EVENT_
    uint64_t count = cyclet_port_read(port, counter);
    uintptr_t event = swap_event(counter, CYCLET_RISCV_SURE_EVENT_);

    if (!cyclet_moves(counter))
        inhibit(UINT32_C(1) << counter, false);
    (void)swap_event(counter, event);
    cyclet_port_write(port, counter, count);
#else
    (void)port, (void)counter;
#endif
}

static void probe(struct cyclet_port *port)
{
    for (unsigned counter = 0; counter < CYCLET_PORT_COUNTERS; counter++) {
        uint8_t width = counter < 2 ? (wake(counter) ? 64 : 0)
                        : WRITABLE  ? measure_width(port, counter)
                                    : 0;

        port->widths[counter] = width;
        if (!width)
            continue;
        port->present |= UINT32_C(1) << counter;
        port->masks[counter] = width < 32 ? (UINT32_C(1) << width) - 1 : UINT32_MAX;
        if (counter >= 2)
            wake_event_counter(port, counter);
#if CYCLET_RISCV_EVENT_COUNTERS
        port->narrow |= (uint32_t)(width < 64) << counter;
        if (!port->safe || port->safe > port->masks[counter] / MOST_IN_A_CYCLE)
            port->safe = port->masks[counter] / MOST_IN_A_CYCLE;
#endif
    }
}

void cyclet_port_open(struct cyclet_port *port, struct cyclet_unit *unit)
{
    if (!port->present)
        probe(port);
    unit->cpu = &CYCLET_RISCV_CPU_;
    unit->source = CYCLET_RISCV_VIEWS ? "read-only counters" : "machine counters";
    unit->missing = WRITABLE ? "its counter is missing or tied to 0"
                             : "its counter is stopped, or only machine mode can set it";
    unit->present = port->present;
    unit->shared = ~PROGRAMMABLE & port->present;
    unit->interrupts = CYCLET_RISCV_SSCOFPMF ? port->present & PROGRAMMABLE : 0;
    for (unsigned counter = 0; counter < CYCLET_PORT_COUNTERS; counter++)
        ((volatile uint8_t *)unit->widths)[counter] = port->widths[counter];
}

/* mhpmevent keeps only a code that the core knows, or may keep any. A counter in use is left alone.
 */
static bool takes(unsigned counter, uint32_t code)
{
    uintptr_t event = 0;

#define STEP(n) CYCLET_CSR_READ(event, MHPMEVENT(n))
    CYCLET_EACH_COUNTER(UINT32_C(1) << counter & PROGRAMMABLE, STEP);
#undef STEP
    if (event || !PROGRAMMABLE)
        return true;

    uint64_t count = cyclet_port_read(NULL, counter);
    (void)swap_event(counter, code);
    event = swap_event(counter, 0);
    cyclet_port_write(NULL, counter, count);
    return event == code || (event && event == (code & ~CYCLET_RISCV_FP_BITS_));
}

const char *cyclet_port_check(struct cyclet_port *port, uint32_t code, unsigned options,
                              uint32_t *counters)
{
    (void)port, (void)options;
    if (!code)
        return "code 0 selects no event";
    for (unsigned counter = 2; counter < CYCLET_PORT_COUNTERS; counter++)
        if ((*counters >> counter & 1) && !takes(counter, code))
            *counters &= ~(UINT32_C(1) << counter);
    return *counters ? NULL : "mhpmevent does not keep its code";
}

/* The top bit of mhpmevent says that the counter has overflowed, and no more interrupts come until
 * it is cleared. On RV64 each write of the event does that. */
static void acknowledge(unsigned counter)
{
    uintptr_t old;

#define STEP(n) CYCLET_CSR_(1, old, MHPMEVENTH(n), 0)
    CYCLET_EACH_COUNTER(__riscv_xlen == 32 ? UINT32_C(1) << counter & EVENT_COUNTERS : 0, STEP);
#undef STEP
    CYCLET_CSR_(3, old, MIP, OVERFLOW_REQUEST);
    (void)old;
}

void cyclet_port_program(struct cyclet_port *port, unsigned counter, uint32_t code,
                         unsigned options)
{
    if (CYCLET_RISCV_SSCOFPMF && WRITABLE && (options & CYCLET_INTERRUPT))
        acknowledge(counter);
    port->codes[counter] = code;
}

/* A counter is stopped by taking its event away as well, as not every core has mcountinhibit, nor
 * does QEMU 7.2 heed it. */
void cyclet_port_start(struct cyclet_port *port, uint32_t set)
{
    for (unsigned counter = 2; counter < CYCLET_PORT_COUNTERS; counter++)
        if (set >> counter & 1)
            (void)swap_event(counter, port->codes[counter]);
    inhibit(set & INHIBITABLE, false);
    for (unsigned counter = 0; counter < 2; counter++)
        if (set >> counter & 1)
            (void)wake(counter);
#if CYCLET_RISCV_EVENT_COUNTERS
    if (set & EVENT_COUNTERS)
        (void)cyclet_riscv_watch(port, 0, 0);
#endif
}

void cyclet_port_stop(struct cyclet_port *port, uint32_t set)
{
    (void)port;
    inhibit(set & INHIBITABLE, true);
    for (unsigned counter = 2; counter < CYCLET_PORT_COUNTERS; counter++)
        if (set >> counter & 1)
            (void)swap_event(counter, 0);
}

#if CYCLET_RISCV_EVENT_COUNTERS
/* Whether the counter can have counted a whole period more than this. */
static bool had_time_to_lap(const struct cyclet_port *port, unsigned counter, uint64_t count)
{
    unsigned width = port->widths[counter];
    uint64_t period =
        width < 32 ? UINT32_C(1) << width : (uint64_t)(UINT32_C(1) << (width - 32)) << 32;

    return port->elapsed >= (period + count) / MOST_IN_A_CYCLE;
}

uint32_t cyclet_riscv_watch(struct cyclet_port *port, uint32_t set, uint32_t counts)
{
    uint64_t now = cyclet_port_read(port, 0);

    port->elapsed = now - port->cycles;
    port->cycles = now;
    return port->elapsed >= port->safe || counts / MOST_IN_A_CYCLE > port->elapsed ? set : 0;
}

uint32_t cyclet_port_review(struct cyclet_port *port, unsigned counter, uint64_t *count)
{
    if (counter < 2)
        return 0;
    /* An mcycle that stands still is no witness. */
    if (port->elapsed && *count / MOST_IN_A_CYCLE > port->elapsed) {
        const struct cyclet_reading *reading = &port->readings[counter];
        struct cyclet_reading bare = {reading->first & port->masks[counter],
                                      reading->last & port->masks[counter]};

        return cyclet_verdict_on_write(&bare);
    }
    return (port->narrow >> counter & 1) && had_time_to_lap(port, counter, *count)
               ? CYCLET_FLAG_WRAPPED
               : 0;
}
#endif

#endif
