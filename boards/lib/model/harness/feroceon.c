/* The counters of Marvell's Feroceon (Kirkwood) and Mohawk (PJ1).
 * Sources: Marvell's HAL (mvCpuCntrs.c, mvCpuL2Cntrs.c) and its profiler for PJ1 (pmu_pj1.c,
 * EventTypes_pj1.h); Linux's proc-feroceon.S and proc-mohawk.S. */
#include "arm.h"

#include <inttypes.h>

/* Miss counts include uncached accesses. */
#define ON_READ_MISSES (ON(READ_MISSES) | ON(UNCACHED_READS))
#define ON_WRITE_MISSES (ON(WRITE_MISSES) | ON(UNCACHED_WRITES))

enum {
    CORE_COUNTERS = 4,
    L2_COUNTERS = 2,
    L2_OPC1 = 6,
    CONTROLS = 12,
    COUNTS = 13,
    INTERRUPTS = 14,
    ENABLE = 1,
    LAST_AGREED_BIT = 13,
    L2_SELECTORS = 0x1DFE,
    FIRST_PJ1_L2_BIT = 29
};

/* By selector bit, then by counter. */
static const event_set agreed[LAST_AGREED_BIT + 1][CORE_COUNTERS] = {
    [1] = {ON(CYCLES), ON(CYCLES), ON(CYCLES), ON(CYCLES)},
    [2] = {ON(READ_HITS), ON(FETCH_MISSES), 0, ON_READ_MISSES},
    [3] = {ON_READ_MISSES, ON_READ_MISSES, ON_READS | ON_WRITES, ON_WRITE_MISSES},
    [4] = {ON(WRITE_HITS), ON_WRITE_MISSES, 0, 0},
    [5] = {ON_WRITE_MISSES, 0, 0, 0},
    [6] = {ON(INSTRUCTIONS), ON(INSTRUCTIONS), 0, 0},
    [8] = {0, ON(BRANCHES), ON(BRANCH_MISSES), ON(BRANCHES_TAKEN)},
    [11] = {ON(FETCH_STALLS), 0, 0, 0},
};

static const event_set kirkwood_cells[32][CORE_COUNTERS] = {
    [15][1] = ON_READS,  [16][0] = ON_WRITES,       [17][0] = ON_READS,
    [18][3] = ON_WRITES, [19][0] = ON(BRANCH_HITS),
};

static const event_set pj1_cells[32][CORE_COUNTERS] = {
    [16][1] = ON_READS,
    [18][0] = ON_WRITES,
    [19][0] = ON_READS,
    [22][3] = ON_WRITES,
    [25][0] = ON(BRANCH_HITS),
    [30] = {ON(L2_WRITE_MISSES), ON(L2_WRITE_MISSES), ON(L2_READ_MISSES), ON(L2_READ_MISSES)},
    [31][0] = ON(READ_MISSES),
};

static const event_set l2_events[32] = {
    [1] = ON_DATA_MISSES,     [2] = ON(L2_READ_MISSES) | ON(L2_WRITE_MISSES),
    [3] = ON(FETCH_MISSES),   [4] = ON(L2_FETCH_MISSES),
    [5] = ON(READ_MISSES),    [6] = ON(L2_READ_MISSES),
    [7] = ON(WRITE_MISSES),   [8] = ON(L2_WRITE_MISSES),
    [10] = ON(L2_WRITEBACKS),
};

/* The L2 unit's follow the core's. */
static struct counter {
    uint32_t control;
    uint64_t count;
} counters[CORE_COUNTERS + L2_COUNTERS];

static uint32_t interrupt_enables, overflow_flags;

static void reset(void)
{
    for (unsigned n = 0; n < LENGTH(counters); n++)
        counters[n] = (struct counter){0};
    interrupt_enables = overflow_flags = 0;
}

static event_set selected_events(unsigned n)
{
    unsigned bit = (unsigned)__builtin_ctz(counters[n].control & ~(uint32_t)ENABLE);

    if (n >= CORE_COUNTERS)
        return l2_events[bit];
    if (bit <= LAST_AGREED_BIT)
        return agreed[bit][n];
    if (machine.chip == MODEL_PJ1 || (machine.quirks & MODEL_PJ1_CELLS && bit < FIRST_PJ1_L2_BIT))
        return pj1_cells[bit][n];
    return kirkwood_cells[bit][n];
}

static void advance(void)
{
    for (unsigned n = 0; n < LENGTH(counters); n++) {
        struct counter *counter = &counters[n];
        if (!(counter->control & ENABLE))
            continue;
        event_set events = machine_or_unmodelled(selected_events(n));
        if (__builtin_add_overflow(counter->count, machine_fresh(events), &counter->count))
            overflow_flags |= BIT(n);
        if (interrupt_enables & BIT(n) && counter->count)
            machine_wake_after(events, -counter->count);
    }
}

bool feroceon_overflowed(void)
{
    return interrupt_enables & overflow_flags;
}

uint32_t feroceon_main_id(void)
{
    if (machine.chip == MODEL_UNKNOWN_ARM)
        return 0x41069265; /* an ARM926EJ-S */
    return machine.chip == MODEL_PJ1 ? 0x56158400 : 0x56251311;
}

/* Fails on a register that the chip lacks. Null means one of the two in c14. */
static struct counter *addressed(struct c15 reg)
{
    bool l2 = reg.opc1 == L2_OPC1;
    unsigned n = reg.crm == COUNTS ? reg.opc2 / 2 : reg.opc2;

    if (machine.chip == MODEL_UNKNOWN_ARM)
        machine_fail("c15 is used on a core that is not known to have Marvell's counters");
    if (l2 && machine.chip == MODEL_PJ1)
        machine_fail("the L2 unit is used on PJ1, which is not known to have it");
    if (reg.opc1 == 0 && reg.crm == INTERRUPTS && machine.chip != MODEL_PJ1)
        machine_fail("c14 is used on Kirkwood, which is not known to have it");
    if (reg.opc1 == 0 && reg.crm == INTERRUPTS && reg.opc2 <= 1)
        return NULL;
    if ((reg.opc1 != 0 && !l2) || (reg.crm != CONTROLS && reg.crm != COUNTS))
        machine_fail("there is no register p15,%u,c15,c%u,%u", reg.opc1, reg.crm, reg.opc2);
    if (n >= (l2 ? L2_COUNTERS : CORE_COUNTERS))
        machine_fail("%scounter %u is absent", l2 ? "L2 " : "", n);
    return &counters[l2 ? CORE_COUNTERS + n : n];
}

uint32_t feroceon_read(struct c15 reg)
{
    const struct counter *counter = addressed(reg);

    if (!counter)
        return reg.opc2 ? overflow_flags : interrupt_enables;
    if (reg.crm == CONTROLS)
        return counter->control;
    return (uint32_t)(counter->count >> (reg.opc2 % 2 * 32));
}

static uint32_t checked_control(uint32_t word, bool l2)
{
    uint32_t selector = word & ~(uint32_t)ENABLE;

    if (selector & (selector - 1))
        machine_fail("control word 0x%08" PRIx32 " has several selector bits", word);
    if (word == ENABLE)
        machine_fail("a counter is enabled with no event");
    if (l2 && selector & ~(uint32_t)L2_SELECTORS)
        machine_fail("L2 control word 0x%08" PRIx32 " selects a reserved event", word);
    return word;
}

void feroceon_write(struct c15 reg, uint32_t value)
{
    struct counter *counter = addressed(reg);

    if (!counter && reg.opc2)
        overflow_flags &= ~value;
    else if (!counter)
        interrupt_enables = value & (BIT(CORE_COUNTERS) - 1);
    else if (reg.crm == CONTROLS)
        counter->control = checked_control(value, reg.opc1 == L2_OPC1);
    else if (reg.opc2 % 2)
        counter->count = (uint64_t)value << 32 | (uint32_t)counter->count;
    else
        counter->count = counter->count >> 32 << 32 | value;
}

static uint64_t *raw_counter(uint32_t which, unsigned *bits)
{
    *bits = 64;
    if (which - MODEL_L2_COUNTER < L2_COUNTERS && machine.chip == MODEL_KIRKWOOD)
        return &counters[CORE_COUNTERS + which - MODEL_L2_COUNTER].count;
    return which < machine.counters ? &counters[which].count : NULL;
}

const struct unit feroceon_unit = {reset, advance, raw_counter};
