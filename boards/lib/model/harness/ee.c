/* The Emotion Engine's two counters.
 * Sources: Sony's Linux 2.2.1 for the PS2 (r5900_perf_counter.h); ps2autotests; PCSX2. */
#include "mips.h"

#include <inttypes.h>

#define PCCR_WRITABLE 0x800FFBFEu
#define PCCR_CTE BIT(31)
#define OVERFLOW BIT(31)

enum {
    NO_EVENT = 16
};

/* By event number: on counter 0, then on counter 1. The model issues one instruction a cycle. */
static const event_set events[NO_EVENT][2] = {
    [1] = {ON(CYCLES), ON(CYCLES)},
    [2] = {ON(INSTRUCTIONS), 0},
    [3] = {ON(BRANCHES), ON(BRANCH_MISSES)},
    [6] = {ON(FETCH_MISSES), ON_DATA_MISSES},
    [12] = {ON(INSTRUCTIONS), ON(INSTRUCTIONS)},
    [13] = {ON(OUTSIDE_DELAY_SLOTS), ON(OUTSIDE_DELAY_SLOTS)},
    [15] = {ON(LOADS), ON(STORES)},
};

static uint32_t pccr;
static uint64_t pcr[2];

static void reset(void)
{
    pccr = 0;
    pcr[0] = pcr[1] = 0;
}

/* Four mode bits, then five of event. */
static uint32_t field(uint32_t control, unsigned n)
{
    return control >> (1 + 10 * n) & 0x1FF;
}

static void advance(void)
{
    enum mips_mode mode = cp0_mode();

    if (!(pccr & PCCR_CTE) || mode == MIPS_ERL)
        return;
    for (unsigned n = 0; n < LENGTH(pcr); n++) {
        unsigned number = field(pccr, n) >> 4;
        if (number == NO_EVENT || !(field(pccr, n) & BIT(mode)))
            continue;
        event_set counted = machine_or_unmodelled(events[number][n]);
        pcr[n] = (uint32_t)(pcr[n] + machine_fresh(counted));
        if (pcr[n] < OVERFLOW)
            machine_wake_after(counted, OVERFLOW - pcr[n]);
    }
}

bool ee_overflowed(void)
{
    return pccr & PCCR_CTE && (pcr[0] | pcr[1]) & OVERFLOW;
}

/* Bit 0 of the select picks a counter, and the bits above it are the register's number. */
uint32_t ee_read(unsigned select)
{
    return select & 1 ? (uint32_t)pcr[select >> 1 & 1] : pccr;
}

void ee_write(unsigned select, uint32_t value)
{
    if (select & 1) {
        pcr[select >> 1 & 1] = value;
        return;
    }
    if (select)
        return;
    if (value & ~PCCR_WRITABLE)
        machine_fail("PCCR value 0x%08" PRIx32 " has bits outside the writable mask", value);
    for (unsigned n = 0; n < LENGTH(pcr); n++)
        if (field(value, n) >> 4 > NO_EVENT)
            machine_fail("event %" PRIu32 " of counter %u is reserved", field(value, n) >> 4, n);
    pccr = value;
}

static uint64_t *raw_counter(uint32_t which, unsigned *bits)
{
    *bits = 32;
    return which < LENGTH(pcr) ? &pcr[which] : NULL;
}

const struct unit ee_unit = {reset, advance, raw_counter};
