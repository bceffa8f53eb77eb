/* The counters of the 74K, 24K and 34K.
 * Sources: "Programming the MIPS32 74K Core Family"; Linux's perf_event_mipsxx.c; the event lists
 * of oprofile and libpfm4. */
#include "mips.h"

#include <inttypes.h>

#define CONTROL_IE BIT(4)
#define CONTROL_WRITABLE 0x00008FFFu
#define CONTROL_WIDE_EVENT 0x00007000u
#define CONTROL_THREAD_FILTER 0x3FFF0000u
#define CONTROL_READ_ONLY 0xC0000000u
#define CONTROL_MORE BIT(31)
#define REQUEST BIT(31)

#define ON_L2_ACCESSES (ON_DATA_MISSES | ON(FETCH_MISSES))
#define ON_L2_MISSES (ON(L2_FETCH_MISSES) | ON(L2_READ_MISSES) | ON(L2_WRITE_MISSES))

/* By event number: on an even counter, then on an odd one. */
static const event_set events_74k[128][2] = {
    [0] = {ON(CYCLES), ON(CYCLES)},
    [1] = {ON(INSTRUCTIONS), ON(INSTRUCTIONS)},
    [2] = {ON(RETURNS), 0},
    [6] = {ON_FETCHES, ON(FETCH_MISSES)},
    [7] = {ON(FETCH_STALLS), 0},
    [22] = {ON(REGISTER_CALLS), ON_DATA_MISSES},
    [23] = {ON_CACHE_READS, ON_CACHE_READS | ON_CACHE_WRITES},
    [24] = {ON(WRITEBACKS), ON_DATA_MISSES},
    [28] = {ON(L2_WRITEBACKS), ON_L2_ACCESSES},
    [29] = {ON_L2_MISSES, 0},
    [36] = {ON(REGISTER_JUMPS), 0},
    [37] = {ON(RELATIVE_BRANCHES), 0},
    [39] = {ON_CONDITIONAL, ON(BRANCH_MISSES)},
    [41] = {ON(LOADS), ON(STORES)},
    [42] = {ON(JUMPS), 0},
    [43] = {ON(NOPS), 0},
    [46] = {ON(UNCACHED_READS), ON(UNCACHED_WRITES)},
    [53] = {0, ON(READ_MISSES)},
    [58] = {ON(EXCEPTIONS), 0},
};

static const event_set events_24k[128][2] = {
    [0] = {ON(CYCLES), ON(CYCLES)},
    [1] = {ON(INSTRUCTIONS), ON(INSTRUCTIONS)},
    [2] = {ON(RELATIVE_BRANCHES), ON(BRANCH_MISSES)},
    [3] = {ON(RETURNS), 0},
    [4] = {ON(REGISTER_JUMPS), 0},
    [9] = {ON_FETCHES, ON(FETCH_MISSES)},
    [10] = {ON_CACHE_READS | ON_CACHE_WRITES, ON(WRITEBACKS)},
    [11] = {ON_DATA_MISSES, ON_DATA_MISSES},
    [13] = {ON(WRITE_MISSES), ON(READ_MISSES)},
    [15] = {ON(LOADS), ON(STORES)},
    [16] = {ON(JUMPS), 0},
    [17] = {ON(NOPS), 0},
    [21] = {ON(L2_WRITEBACKS), ON_L2_ACCESSES},
    [22] = {ON_L2_MISSES, 0},
    [23] = {ON(EXCEPTIONS), 0},
    [33] = {ON(UNCACHED_READS), ON(UNCACHED_WRITES)},
    [37] = {ON(FETCH_STALLS), ON(DATA_STALLS)},
    [46] = {0, ON(BRANCH_STALLS)},
};

static struct counter {
    uint32_t control;
    uint64_t count;
} counters[4];

static void reset(void)
{
    for (unsigned n = 0; n < LENGTH(counters); n++)
        counters[n] = (struct counter){0};
}

static void advance(void)
{
    enum mips_mode mode = cp0_mode();

    for (unsigned n = 0; n < machine.counters; n++) {
        struct counter *counter = &counters[n];
        if (mode == MIPS_ERL || !(counter->control & BIT(mode)))
            continue;
        unsigned number = counter->control >> 5 & 127;
        event_set events = (machine.chip == MODEL_74K ? events_74k : events_24k)[number][n % 2];
        events = machine_or_unmodelled(events);
        counter->count = (uint32_t)(counter->count + machine_fresh(events));
        if (counter->control & CONTROL_IE && counter->count < REQUEST)
            machine_wake_after(events, REQUEST - counter->count);
    }
}

bool mips74k_overflowed(void)
{
    for (unsigned n = 0; n < machine.counters; n++)
        if (counters[n].control & CONTROL_IE && counters[n].count & REQUEST)
            return true;
    return false;
}

static struct counter *selected(unsigned select)
{
    if (select / 2 >= machine.counters)
        machine_fail("counter %u is absent: the chip has %" PRIu32, select / 2, machine.counters);
    return &counters[select / 2];
}

uint32_t mips74k_read(unsigned select)
{
    const struct counter *counter = selected(select);

    if (select % 2)
        return (uint32_t)counter->count;
    return counter->control | (select / 2 + 1 < machine.counters ? CONTROL_MORE : 0);
}

void mips74k_write(unsigned select, uint32_t value)
{
    struct counter *counter = selected(select);
    uint32_t writable = CONTROL_WRITABLE | (machine.chip == MODEL_34K ? CONTROL_THREAD_FILTER : 0);

    if (select % 2)
        counter->count = value;
    else if (value & CONTROL_WIDE_EVENT)
        machine_fail("event %" PRIu32 " is above 127", value >> 5 & 1023);
    else if (value & ~(writable | CONTROL_READ_ONLY))
        machine_fail("control word 0x%08" PRIx32 " sets reserved bits", value);
    else
        counter->control = value & writable;
}

static uint64_t *raw_counter(uint32_t which, unsigned *bits)
{
    *bits = 32;
    return which < machine.counters ? &counters[which].count : NULL;
}

const struct unit mips74k_unit = {reset, advance, raw_counter};
