/* The Armv8.1-M performance monitoring unit.
 * Sources: CMSIS (core_cm55.h, armv8m_pmu.h); the Armv8-M Architecture Reference Manual. */
#include "cortex_m.h"

#include <inttypes.h>

enum {
    EVCNTR = 0x000,
    CCNTR = 0x07C,
    EVTYPER = 0x400,
    CCFILTR = 0x47C,
    CNTENSET = 0xC00,
    CNTENCLR = 0xC20,
    INTENSET = 0xC40,
    INTENCLR = 0xC60,
    OVSCLR = 0xC80,
    SWINC = 0xCA0,
    OVSSET = 0xCC0,
    TYPE = 0xE00,
    CTRL = 0xE04,

    CTRL_ENABLE = BIT(0),
    CTRL_ZERO_EVENTS = BIT(1),
    CTRL_ZERO_CYCLES = BIT(2),
    CTRL_DP = BIT(5),
    TYPE_SIZE = 31 << 8,
    TYPE_CYCLE_COUNTER = BIT(14),

    SOFTWARE_INCREMENT = 0x00,
    CHAIN = 0x1E,
    RANGE = 0x10000
};

#define CYCLE_BIT BIT(31)
#define ON_STALLS (ON(FETCH_STALLS) | ON(BRANCH_STALLS) | ON(DATA_STALLS) | ON(OTHER_STALLS))

static const event_set events[] = {
    [0x01] = ON(FETCH_MISSES),
    [0x03] = ON_DATA_MISSES,
    [0x04] = ON_CACHE_READS | ON_CACHE_WRITES,
    [0x06] = ON(LOADS),
    [0x07] = ON(STORES),
    [0x08] = ON(INSTRUCTIONS),
    [0x09] = ON(EXCEPTIONS),
    [0x0A] = ON(EXCEPTION_RETURNS),
    [0x0C] = ON(BRANCHES_TAKEN),
    [0x0D] = ON(RELATIVE_BRANCHES),
    [0x0E] = ON(RETURNS),
    [0x10] = ON(BRANCH_MISSES),
    [0x11] = ON(CYCLES),
    [0x12] = ON_CONDITIONAL,
    [0x13] = ON_READS | ON_WRITES,
    [0x14] = ON_FETCHES,
    [0x15] = ON(WRITEBACKS),
    [0x21] = ON(BRANCHES),
    [0x22] = ON(BRANCH_MISSES),
    [0x23] = ON(FETCH_STALLS) | ON(BRANCH_STALLS),
    [0x24] = ON(DATA_STALLS) | ON(OTHER_STALLS),
    [0x36] = ON_CACHE_READS,
    [0x37] = ON(READ_MISSES),
    [0x39] = ON(READ_MISSES),
    [0x3C] = ON_STALLS,
    [0x40] = ON_CACHE_READS,
};

static struct pmu {
    uint64_t count[8];
    uint32_t type[8];
    uint32_t ctrl, running, interrupting, overflowed;
} pmu;

void pmu_reset(void)
{
    pmu = (struct pmu){0};
}

bool pmu_enabled(void)
{
    return pmu.ctrl & CTRL_ENABLE;
}

static bool runs(uint32_t bit)
{
    return pmu_enabled() && pmu.running & bit;
}

/* The model is in Secure state, where DP stops the cycle counter. */
bool pmu_counts_cycles(void)
{
    return runs(CYCLE_BIT) && !(pmu.ctrl & CTRL_DP);
}

static void overflow(uint32_t bits)
{
    pmu.overflowed |= bits;
    if (pmu_enabled() && pmu.interrupting & bits)
        system_pmu_overflow();
}

static bool carries_up(unsigned n)
{
    return n % 2 == 0 && runs(BIT(n + 1)) && pmu.type[n + 1] == CHAIN;
}

/* Gives the number of wraps. */
static uint64_t add_to_half(unsigned n, uint64_t amount)
{
    uint64_t sum = pmu.count[n] + amount;

    pmu.count[n] = sum % RANGE;
    if (sum >= RANGE)
        overflow(BIT(n));
    return sum / RANGE;
}

static void add(unsigned n, uint64_t amount)
{
    uint64_t wraps = add_to_half(n, amount);

    if (carries_up(n))
        add_to_half(n + 1, wraps);
}

void pmu_advance(bool cycles_wrapped)
{
    if (pmu_counts_cycles() && cycles_wrapped)
        overflow(CYCLE_BIT);
    if (pmu_counts_cycles() && pmu.interrupting & CYCLE_BIT)
        machine_wake_after(ON(CYCLES), (UINT64_C(1) << 32) - dwt_cycle_count);
    for (unsigned n = 0; n < machine.counters; n++) {
        uint32_t type = pmu.type[n];
        if (!runs(BIT(n)) || type == SOFTWARE_INCREMENT || type == CHAIN)
            continue;
        event_set counted = machine_or_unmodelled(type < LENGTH(events) ? events[type] : 0);
        add(n, machine_fresh(counted));
        if (pmu.interrupting & BIT(n))
            machine_wake_after(counted, RANGE - pmu.count[n]);
        else if (carries_up(n) && pmu.interrupting & BIT(n + 1))
            machine_wake_after(counted, (RANGE - pmu.count[n + 1]) * RANGE - pmu.count[n]);
    }
}

static uint32_t present(void)
{
    return (BIT(machine.counters) - 1) | CYCLE_BIT;
}

/* Fails on an access that the chip forbids. False means that the unit has no power. */
static bool accessible(uint32_t offset)
{
    if (machine.chip == MODEL_M7)
        machine_fail("the PMU is accessed on a core older than Armv8.1-M");
    if (!machine.counters && offset != TYPE)
        machine_fail("the PMU is absent, as its TYPE register says");
    if (offset < CNTENSET && offset != CCNTR && offset != CCFILTR &&
        (offset & ~(uint32_t)EVTYPER) / 4 >= machine.counters)
        machine_fail("counter %" PRIu32 " is absent: the chip has %" PRIu32,
                     (offset & ~(uint32_t)EVTYPER) / 4, machine.counters);
    return machine.counters && system_trace_enabled();
}

static _Noreturn void no_register(uint32_t offset)
{
    machine_fail("PMU register 0x%03" PRIx32 " is not modelled for this access", offset);
}

uint32_t pmu_read(uint32_t offset)
{
    if (!accessible(offset))
        return 0;
    switch (offset) {
    case EVCNTR ... CCNTR - 1:
        return (uint32_t)pmu.count[offset / 4];
    case CCNTR:
        return (uint32_t)dwt_cycle_count;
    case EVTYPER ... CCFILTR - 1:
        return pmu.type[(offset - EVTYPER) / 4];
    case CCFILTR:
        return 0;
    case CNTENSET:
    case CNTENCLR:
        return pmu.running;
    case INTENSET:
    case INTENCLR:
        return pmu.interrupting;
    case OVSSET:
    case OVSCLR:
        return pmu.overflowed;
    case TYPE:
        return machine.counters | TYPE_SIZE | TYPE_CYCLE_COUNTER;
    case CTRL:
        return pmu.ctrl;
    default:
        no_register(offset);
    }
}

static void write_control(uint32_t value)
{
    if (value & ~(uint32_t)(CTRL_ENABLE | CTRL_ZERO_EVENTS | CTRL_ZERO_CYCLES | CTRL_DP))
        machine_fail("PMU CTRL value 0x%08" PRIx32 " asks for what TYPE does not offer", value);
    if (value & CTRL_ENABLE && dwt_8_bit_enabled())
        machine_fail("the PMU is used together with the DWT's 8-bit counters");
    for (unsigned n = 0; n < machine.counters && value & CTRL_ZERO_EVENTS; n++)
        pmu.count[n] = 0;
    if (value & CTRL_ZERO_CYCLES)
        dwt_cycle_count = 0;
    pmu.ctrl = value & (CTRL_ENABLE | CTRL_DP);
}

void pmu_write(uint32_t offset, uint32_t value)
{
    machine.total[MODEL_UNIT_WRITES]++;
    if (!accessible(offset))
        return;
    switch (offset) {
    case EVCNTR ... CCNTR - 1:
        pmu.count[offset / 4] = value % RANGE;
        break;
    case CCNTR:
        dwt_cycle_count = value;
        break;
    case EVTYPER ... CCFILTR - 1:
        if (value >= RANGE)
            machine_fail("EVTYPER value 0x%08" PRIx32 " sets reserved bits", value);
        pmu.type[(offset - EVTYPER) / 4] = value;
        break;
    case CNTENSET:
        if (value & ~present())
            machine_fail("CNTENSET value 0x%08" PRIx32 " starts a counter that is absent", value);
        pmu.running |= value;
        break;
    case CNTENCLR:
        pmu.running &= ~value;
        break;
    case INTENSET:
        pmu.interrupting |=
            value & (machine.quirks & MODEL_NO_OVERFLOW_IRQ ? CYCLE_BIT : present());
        break;
    case INTENCLR:
        pmu.interrupting &= ~value;
        break;
    case OVSSET:
        overflow(value & present());
        break;
    case OVSCLR:
        pmu.overflowed &= ~value;
        break;
    case SWINC:
        for (unsigned n = 0; n < machine.counters; n++)
            if (runs(value & BIT(n)) && pmu.type[n] == SOFTWARE_INCREMENT)
                add(n, 1);
        break;
    case CTRL:
        write_control(value);
        break;
    default:
        no_register(offset);
    }
}

uint64_t *pmu_counter(uint32_t which)
{
    return which < machine.counters ? &pmu.count[which] : NULL;
}
