/* Setting up the Emotion Engine's counters, and keeping them below bit 31. */
#include <cyclet/port.h>

#include "../common/mips_mode.h"
#include "../common/moves.h"
#include "cyclet_ee.h"

#define CLOCK_HZ 294912000

/* Counter 0's field of PCCR. Counter 1's is the same, FIELD_BITS higher. */
#define IN_EXCEPTION 0x02U
#define IN_KERNEL 0x04U
#define IN_SUPERVISOR 0x08U
#define IN_USER 0x10U
#define EVERYWHERE 0x1eU
#define EVENT_SHIFT 5
#define FIELD 0x3feU
#define FIELD_BITS 10
#define ENABLE (UINT32_C(1) << 31)

#define CYCLES 1U
#define CAUSE_LEVEL_2(cause) ((cause) >> 16 & 7)
#define FOR_A_COUNTER 2U
#define STATUS_ERL 0x4U
#define OVERFLOW (UINT32_C(1) << 31)

/* Cycles that may pass between a gate's read of Count and its review. */
#define TIMER_SLACK 4096U

/* For the exception's handler, which is given nothing. The Emotion Engine has one core. */
static struct cyclet_port *opened;

static uint32_t fields_of(uint32_t set)
{
    return (set & 1 ? FIELD : 0) | (set & 2 ? FIELD << FIELD_BITS : 0);
}

static uint32_t enabled(uint32_t fields)
{
    return fields ? fields | ENABLE : 0;
}

static uint32_t read_control(void)
{
    uint32_t control;

    __asm__ __volatile__("mfps %0, 0" : "=r"(control) : : "memory");
    return control;
}

static void write_control(uint32_t control)
{
    CYCLET_EE_WRITE_("mtps", 0, control);
}

static uint32_t running_fields(void)
{
    uint32_t control = read_control();

    return control & ENABLE ? control & ~ENABLE : 0;
}

static bool runs(unsigned counter)
{
    return running_fields() >> FIELD_BITS * counter & EVERYWHERE;
}

/* Stops the set alone, and returns PCCR as it was. */
static uint32_t suspend(uint32_t set)
{
    uint32_t control = read_control();

    write_control(enabled(running_fields() & ~fields_of(set)));
    return control;
}

static uint32_t read_count(unsigned counter)
{
    return (uint32_t)cyclet_port_peek(counter);
}

static void write_count(unsigned counter, uint32_t count)
{
    if (counter)
        CYCLET_EE_WRITE_("mtpc", 1, count);
    else
        CYCLET_EE_WRITE_("mtpc", 0, count);
}

/* A stopped counter is tried on cycles and put back. One that runs is someone's, and is believed.
 * A stopped one may hold bit 31 only while PCCR is not enabled, so both start from 0. */
static bool counts(unsigned counter)
{
    if (counter >= CYCLET_EE_PCR_COUNTERS)
        return cyclet_moves(counter);
    if (runs(counter))
        return true;

    uint32_t control = suspend(CYCLET_EE_PCRS);
    uint32_t first = read_count(0);
    uint32_t second = read_count(1);

    write_count(0, 0);
    write_count(1, 0);
    write_control(enabled((CYCLES << EVENT_SHIFT | EVERYWHERE) << FIELD_BITS * counter));
    bool moved = cyclet_moves(counter);
    write_control(0);
    write_count(0, first);
    write_count(1, second);
    write_control(control);
    return moved;
}

void cyclet_port_open(struct cyclet_port *port, struct cyclet_unit *unit)
{
    if (!opened)
        CYCLET_COP0_READ_(port->error_pc, 30);
    opened = port;
    for (unsigned counter = 0; counter < CYCLET_PORT_COUNTERS; counter++)
        if (!(port->moving >> counter & 1) && counts(counter))
            port->moving |= UINT32_C(1) << counter;
    unit->cpu = &cyclet_cpu_ps2_ee;
    unit->source = port->moving & CYCLET_EE_PCRS ? "performance counters" : "Count";
    unit->missing = "its counter does not count";
    unit->present = port->moving;
    unit->shared = CYCLET_EE_COUNT;
    unit->clock_hz = CLOCK_HZ;
}

const char *cyclet_port_check(struct cyclet_port *port, uint32_t code, unsigned options,
                              uint32_t *counters)
{
    uint32_t preferred = CYCLET_EE_CYCLES_FROM_COUNT ? CYCLET_EE_COUNT : CYCLET_EE_PCRS;

    (void)port, (void)options;
    if (*counters & preferred)
        *counters &= preferred;
    if (!code)
        *counters &= ~UINT32_C(1);
    return *counters ? NULL : "counter 0 has no event 0";
}

unsigned cyclet_port_mode(struct cyclet_port *port, unsigned counter)
{
    (void)port, (void)counter;
    return cyclet_mips_mode();
}

void cyclet_port_program(struct cyclet_port *port, unsigned counter, uint32_t code,
                         unsigned options)
{
    uint32_t modes = (options & CYCLET_USER ? IN_USER : 0) |
                     (options & CYCLET_KERNEL ? IN_KERNEL | IN_EXCEPTION : 0) |
                     (options & CYCLET_HYPERVISOR ? IN_SUPERVISOR : 0);
    uint32_t field = code << EVENT_SHIFT | (modes ? modes : EVERYWHERE);

    if (counter < CYCLET_EE_PCR_COUNTERS)
        port->fields = (port->fields & ~fields_of(1U << counter)) | field << FIELD_BITS * counter;
}

static void note_started(struct cyclet_port *port, uint32_t started)
{
    port->started = started;
    for (uint32_t set = 0; set <= CYCLET_EE_PCRS; set++)
        port->without[set] = enabled(port->fields & fields_of(started & ~set));
}

/* The other counter stays as it is: a gate may have left it stopped, although it was started. If it
 * is idle it is emptied too, as a bit 31 left in it would strike once PCCR is enabled. */
void cyclet_port_start(struct cyclet_port *port, uint32_t set)
{
    uint32_t idle = (runs(0) ? 0 : 1U) | (runs(1) ? 0 : 2U);

    note_started(port, port->started | set);
    for (unsigned counter = 0; counter < CYCLET_EE_PCR_COUNTERS; counter++)
        port->overflows[counter] = set >> counter & 1 ? 0 : port->overflows[counter];
    (void)suspend(set);
    cyclet_ee_fold(port, set | idle);
    write_control(enabled(running_fields() | (port->fields & fields_of(set))));
}

void cyclet_port_stop(struct cyclet_port *port, uint32_t set)
{
    (void)suspend(set);
    note_started(port, port->started & ~set);
}

/* The exception may move bit 31 into the total between the two reads. */
uint64_t cyclet_port_read(struct cyclet_port *port, unsigned counter)
{
    uint64_t total;
    uint32_t count;

    if (counter >= CYCLET_EE_PCR_COUNTERS)
        return read_count(counter);
    do {
        total = port->totals[counter];
        count = read_count(counter);
    } while (total != *(volatile uint64_t *)&port->totals[counter]);
    return total + count;
}

/* The value is kept in software, where it cannot come near the exception. */
void cyclet_port_write(struct cyclet_port *port, unsigned counter, uint64_t value)
{
    uint32_t control = suspend(1U << counter);

    write_count(counter, 0);
    port->totals[counter] = value;
    write_control(control);
}

/* The gate looks after the regions' counters. This is for those started through counters.h. */
void cyclet_port_poll(struct cyclet_port *port, bool measuring)
{
    uint32_t set = port->started & ((runs(0) ? 1U : 0) | (runs(1) ? 2U : 0));

    (void)measuring;
    if (!set)
        return;
    uint32_t control = suspend(set);
    cyclet_ee_fold(port, set);
    write_control(control);
}

/* ErrorEPC is cleared afterwards, so that the next exception shows even at the same address. */
uint32_t cyclet_ee_note_others(struct cyclet_port *port, uint32_t set, uint32_t control)
{
    uint32_t error_pc, cause, status;

    set &= port->resting ? 0 : CYCLET_EE_PCRS;
    for (uint32_t counter = 1; counter & CYCLET_EE_PCRS; counter <<= 1)
        if ((control ^ port->control) & (fields_of(counter) | ENABLE))
            port->changed |= set & counter;
    CYCLET_COP0_READ_(error_pc, 30);
    CYCLET_COP0_READ_(cause, 13);
    CYCLET_COP0_READ_(status, 12);
    if (error_pc != port->error_pc && CAUSE_LEVEL_2(cause) == FOR_A_COUNTER &&
        !(status & STATUS_ERL)) {
        port->missed = set;
        error_pc = 0;
        __asm__ __volatile__("mtc0 $0, $30\nsync.p" : : : "memory");
    }
    port->error_pc = error_pc;
    return port->changed | port->missed;
}

uint32_t cyclet_port_review(struct cyclet_port *port, unsigned counter, uint64_t *count)
{
    uint32_t compare;

    if (counter < CYCLET_EE_PCR_COUNTERS) {
        /* The gate started it from 0, and has now stopped it. */
        *count = port->overflows[counter] + read_count(counter);
        port->overflows[counter] = 0;
        port->overflowed &= ~(1U << counter);

        uint32_t verdict = port->missed >> counter & 1 ? CYCLET_FLAG_WRAPPED : 0;
        verdict |= port->changed >> counter & 1 ? CYCLET_FLAG_STOPPED : 0;
        port->missed &= ~(1U << counter);
        port->changed &= ~(1U << counter);
        return verdict;
    }
    /* If the timer fired although Compare lies outside the cycles seen, Count has gone right round.
     */
    CYCLET_COP0_READ_(compare, 11);
    return read_count(counter) - compare > *count + TIMER_SLACK ? CYCLET_FLAG_WRAPPED : 0;
}

/* Nothing counts while Status.ERL is set, so the counters need not be stopped. */
void cyclet_ee_overflow(void)
{
    if (opened)
        CYCLET_COP0_READ_(opened->error_pc, 30);
    for (unsigned counter = 0; counter < CYCLET_EE_PCR_COUNTERS; counter++) {
        uint32_t count = read_count(counter);

        if (!(count & OVERFLOW))
            continue;
        write_count(counter, count - OVERFLOW);
        if (opened) {
            opened->totals[counter] += OVERFLOW;
            opened->overflows[counter] += OVERFLOW;
            opened->overflowed |= 1U << counter;
        }
    }
}
