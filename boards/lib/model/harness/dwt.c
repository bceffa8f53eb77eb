/* The DWT's counters, which together with the PMU make up a Cortex-M's counter unit.
 * Sources: CMSIS; the Armv8-M Architecture Reference Manual. */
#include "cortex_m.h"

#include <inttypes.h>

#define UNLOCK_KEY 0xC5ACCE55u
#define CTRL_WRITABLE 0x007F1FFFu
#define CTRL_8_BIT 0x007E0000u /* the five counters, and the cycle event that shares their rule */
#define CTRL_CYCCNTENA BIT(0)
#define CTRL_NOPRFCNT BIT(24)

enum {
    CTRL = 0x00,
    CYCCNT = 0x04,
    FIRST_8_BIT = 0x08,
    LAR = 0xFB0,
    LSR = 0xFB4,
    FIRST_8_BIT_ENABLE = 17
};

/* CPICNT, EXCCNT, SLEEPCNT, LSUCNT and FOLDCNT. Each cycle is an instruction's or is in one of the
 * first four, so the instruction formula holds. */
static const event_set small_events[] = {
    ON(FETCH_STALLS) | ON(BRANCH_STALLS) | ON(OTHER_STALLS),
    ON(EXCEPTION_CYCLES),
    ON(SLEEP_CYCLES),
    ON(DATA_STALLS),
    ON(FOLDED),
};

uint64_t dwt_cycle_count;

static uint64_t small[LENGTH(small_events)];
static uint32_t ctrl;
static bool locked;

static bool has_8_bit(void)
{
    return !(machine.quirks & MODEL_DWT_NO_8_BIT);
}

static bool responds(void)
{
    return system_trace_enabled() && !(machine.quirks & MODEL_DWT_DEAD);
}

bool dwt_8_bit_enabled(void)
{
    return ctrl & CTRL_8_BIT;
}

static void reset(void)
{
    ctrl = 0;
    dwt_cycle_count = 0;
    for (unsigned n = 0; n < LENGTH(small); n++)
        small[n] = 0;
    locked = machine.chip == MODEL_M7 && !(machine.quirks & MODEL_DWT_UNLOCKED);
    pmu_reset();
}

static void advance(void)
{
    if (!system_trace_enabled())
        return;
    if (ctrl & CTRL_CYCCNTENA || pmu_counts_cycles())
        dwt_cycle_count += machine_fresh(ON(CYCLES));
    bool wrapped = dwt_cycle_count > UINT32_MAX;
    dwt_cycle_count &= UINT32_MAX;
    for (unsigned n = 0; n < LENGTH(small); n++)
        if (ctrl & BIT(FIRST_8_BIT_ENABLE + n))
            small[n] = (uint8_t)(small[n] + machine_fresh(small_events[n]));
    pmu_advance(wrapped);
}

/* Null for the other registers that are modelled. */
static uint64_t *small_counter(uint32_t offset)
{
    uint32_t n = (offset - FIRST_8_BIT) / 4;

    if (offset == CTRL || offset == CYCCNT || offset == LAR || offset == LSR)
        return NULL;
    if (n >= LENGTH(small))
        machine_fail("DWT register 0x%03" PRIx32 " is not modelled", offset);
    if (!has_8_bit())
        machine_fail("the DWT's 8-bit counters are absent");
    return &small[n];
}

uint32_t dwt_read(uint32_t offset)
{
    const uint64_t *counter = small_counter(offset);

    if (!responds())
        return 0;
    if (counter)
        return (uint32_t)*counter;
    if (offset == CTRL)
        return ctrl | (has_8_bit() ? 0 : CTRL_NOPRFCNT);
    if (offset == LSR && machine.chip == MODEL_M7)
        return BIT(0) | (locked ? BIT(1) : 0);
    return offset == CYCCNT ? (uint32_t)dwt_cycle_count : 0;
}

static void write_control(uint32_t value)
{
    value &= has_8_bit() ? CTRL_WRITABLE : CTRL_WRITABLE & ~CTRL_8_BIT;
    for (unsigned n = 0; n < LENGTH(small); n++)
        if (value & ~ctrl & BIT(FIRST_8_BIT_ENABLE + n))
            small[n] = 0;
    ctrl = value;
}

void dwt_write(uint32_t offset, uint32_t value)
{
    uint64_t *counter = small_counter(offset);

    machine.total[MODEL_UNIT_WRITES]++;
    if (!responds() || (locked && offset != LAR))
        return;
    if (counter)
        *counter = (uint8_t)value;
    else if (offset == CTRL)
        write_control(value);
    else if (offset == CYCCNT)
        dwt_cycle_count = value;
    else if (offset == LAR)
        locked = machine.chip == MODEL_M7 && value != UNLOCK_KEY;
    if (pmu_enabled() && (counter || dwt_8_bit_enabled()))
        machine_fail("the DWT's 8-bit counters are used together with the PMU");
}

static uint64_t *raw_counter(uint32_t which, unsigned *bits)
{
    if (which == MODEL_CYCCNT) {
        *bits = 32;
        return &dwt_cycle_count;
    }
    if (which - MODEL_DWT_8_BIT < LENGTH(small) && has_8_bit()) {
        *bits = 8;
        return &small[which - MODEL_DWT_8_BIT];
    }
    *bits = 16;
    return pmu_counter(which);
}

const struct unit cortex_m_unit = {reset, advance, raw_counter};
