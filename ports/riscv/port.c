/* Setting up the RISC-V counters. */
#include <cyclet/port.h>

#define MCOUNTINHIBIT 0x320
#define MHPMEVENT(counter) (0x320 + CYCLET_RISCV_INDEX(counter))
#define MHPMEVENTH(counter) (0x720 + CYCLET_RISCV_INDEX(counter))
#define MIP 0x344
#define OVERFLOW_REQUEST (1U << 13) /* source: Linux 6.1, asm/csr.h */
#define FIXED (CYCLET_RISCV_CYCLE | CYCLET_RISCV_INSTRET)
#define EVENT_COUNTERS (((UINT32_C(1) << CYCLET_PORT_COUNTERS) - 1) & ~FIXED)
#define WRITABLE (CYCLET_RISCV_MODE == 'M' && !CYCLET_RISCV_VIEWS)

#if defined(CYCLET_RISCV_CORE)
#define CPU cyclet_cpu_riscv
#elif defined(CYCLET_RISCV_CV32E40P)
#define CPU cyclet_cpu_cv32e40p
#elif defined(CYCLET_RISCV_QEMU)
#define CPU cyclet_cpu_qemu_riscv
#else
#define CPU cyclet_cpu_riscv
#endif

static void inhibit(uint32_t set, bool stop)
{
    uintptr_t bits = (set & 1) | (set & ~1U) << 1;

    if (CYCLET_RISCV_INHIBIT && stop)
        CYCLET_CSR_(2, bits, MCOUNTINHIBIT, bits);
    else if (CYCLET_RISCV_INHIBIT)
        CYCLET_CSR_(3, bits, MCOUNTINHIBIT, bits);
}

/* Returns the event that was there. */
static uintptr_t swap_event(unsigned counter, uintptr_t code)
{
#define STEP(n) CYCLET_CSR_(1, code, MHPMEVENT(n), code)
    CYCLET_EACH_COUNTER(WRITABLE ? UINT32_C(1) << counter & EVENT_COUNTERS : 0, STEP);
#undef STEP
    return code;
}

#if __riscv_xlen == 32
static uint32_t read_high(unsigned counter)
{
    uint32_t high = 0;

#define STEP(n) CYCLET_CSR_READ(high, CYCLET_RISCV_HIGH(n))
    CYCLET_EACH_COUNTER(UINT32_C(1) << counter, STEP);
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
    CYCLET_EACH_COUNTER(WRITABLE ? UINT32_C(1) << counter & EVENT_COUNTERS : 0, STEP);
#undef STEP
    (void)old;
}

/* The bits that hold a written 1. A counter that is tied to 0 has none. Event 0 is "no event", so
 * the count stands still meanwhile; it is put back afterwards. */
static uint8_t measure_width(struct cyclet_port *port, unsigned counter)
{
    uintptr_t event = swap_event(counter, 0);
    uint64_t count = cyclet_port_read(port, counter);
    uint8_t width = 0;

    cyclet_port_write(port, counter, UINT64_MAX);
    for (uint64_t ones = cyclet_port_read(port, counter); ones; ones >>= 1)
        width++;
    cyclet_port_write(port, counter, count);
    (void)swap_event(counter, event);
    return width;
}

static bool moves(unsigned counter)
{
    uintptr_t first = cyclet_port_peek(counter);

    for (unsigned tries = 0; tries < 64; tries++)
        if (cyclet_port_peek(counter) != first)
            return true;
    return false;
}

static void probe(struct cyclet_port *port)
{
    inhibit(FIXED, false); /* some cores come out of reset with them stopped */
    for (unsigned counter = 0; counter < CYCLET_PORT_COUNTERS; counter++) {
        if (counter < 2)
            port->widths[counter] = moves(counter) ? 64 : 0;
        else if (WRITABLE)
            port->widths[counter] = measure_width(port, counter);
        if (!port->widths[counter])
            continue;
        port->present |= UINT32_C(1) << counter;
#if CYCLET_RISCV_EVENT_COUNTERS
        port->narrow |= (uint32_t)(port->widths[counter] < 64) << counter;
#endif
        port->masks[counter] =
            port->widths[counter] < 32 ? (UINT32_C(1) << port->widths[counter]) - 1 : UINT32_MAX;
    }
}

void cyclet_port_open(struct cyclet_port *port, struct cyclet_unit *unit)
{
    if (!port->present)
        probe(port);
    unit->cpu = &CPU;
    unit->source = CYCLET_RISCV_VIEWS ? "read-only counters" : "machine counters";
    unit->missing = WRITABLE ? "its counter is missing or tied to 0"
                             : "its counter is stopped, or only machine mode can set it";
    unit->present = port->present;
    unit->shared = FIXED;
    unit->interrupts = CYCLET_RISCV_SSCOFPMF ? port->present & EVENT_COUNTERS : 0;
    for (unsigned counter = 0; counter < CYCLET_PORT_COUNTERS; counter++)
        ((volatile uint8_t *)unit->widths)[counter] = port->widths[counter];
}

/* mhpmevent keeps only a code that the core knows, or may keep any. A counter in use is left alone.
 */
static bool takes(unsigned counter, uint32_t code)
{
    uintptr_t event = 0;

#define STEP(n) CYCLET_CSR_READ(event, MHPMEVENT(n))
    CYCLET_EACH_COUNTER(WRITABLE ? UINT32_C(1) << counter & EVENT_COUNTERS : 0, STEP);
#undef STEP
    if (event)
        return true;

    uint64_t count = cyclet_port_read(NULL, counter);
    (void)swap_event(counter, code);
    event = swap_event(counter, 0);
    cyclet_port_write(NULL, counter, count);
    return event == code;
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
    inhibit(set, false);
#if CYCLET_RISCV_EVENT_COUNTERS
    if (set & port->narrow)
        (void)cyclet_riscv_may_have_wrapped(port, 0);
#endif
}

void cyclet_port_stop(struct cyclet_port *port, uint32_t set)
{
    (void)port;
    inhibit(set, true);
    for (unsigned counter = 2; counter < CYCLET_PORT_COUNTERS; counter++)
        if (set >> counter & 1)
            (void)swap_event(counter, 0);
}

#if CYCLET_RISCV_EVENT_COUNTERS
/* Whether the counter can have counted a whole period more than this, at four events in a cycle. */
static bool had_time_to_lap(const struct cyclet_port *port, unsigned counter, uint64_t count)
{
    unsigned width = port->widths[counter];
    uint64_t period =
        width < 32 ? UINT32_C(1) << width : (uint64_t)(UINT32_C(1) << (width - 32)) << 32;

    return port->elapsed >= (period + count) / 4;
}

uint32_t cyclet_riscv_may_have_wrapped(struct cyclet_port *port, uint32_t set)
{
    uint64_t now = cyclet_port_read(port, 0);

    port->elapsed = now - port->cycles;
    port->cycles = now;
    for (unsigned counter = 2; set >> counter; counter++)
        if ((set >> counter & 1) && !had_time_to_lap(port, counter, 0))
            set &= ~(UINT32_C(1) << counter);
    return set;
}

uint32_t cyclet_port_review(struct cyclet_port *port, unsigned counter, uint64_t *count)
{
    bool narrow = port->narrow >> counter & 1;

    return narrow && had_time_to_lap(port, counter, *count) ? CYCLET_FLAG_WRAPPED : 0;
}
#endif
