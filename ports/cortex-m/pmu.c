/* Setting up the Armv8.1-M PMU, and its overflows. Register facts: CMSIS 6, core_cm55.h. */
#include <cyclet/port.h>

CYCLET_NO_FLOATS_BEGIN

#if CYCLET_CORTEX_M_PMU

#define EVTYPER(n) CYCLET_PMU_REGISTER(0x400 + 4 * (n))
#define INTENCLR CYCLET_PMU_REGISTER(0xc60)
#define SWINC CYCLET_PMU_REGISTER(0xca0)
#define TYPE CYCLET_PMU_REGISTER(0xe00)
#define TYPE_COUNTERS 0xffU
#define CTRL CYCLET_PMU_REGISTER(0xe04)
#define CTRL_ENABLE 1U
#define CTRL_FREEZE (1U << 9) /* with it, the carry between two halves is unpredictable */
#define CYCLE_BIT (UINT32_C(1) << 31)
#define SW_INCR 0x00
#define CHAIN 0x1e

#define DFSR CYCLET_REGISTER(0xe000ed30U)
#define DFSR_PMU (1U << 5)
#define DEBUG_MONITOR 12

#define MOST_PAIRS 4U

static unsigned low_half(unsigned counter)
{
    return 2 * (counter - CYCLET_PMU_FIRST_PAIR);
}

/* Where non-invasive debug is forbidden the event counters stand still. Counter 0 is tried and put
 * back; if it is running, it is someone's and is taken on trust. */
static bool events_count(void)
{
    if (CYCLET_PMU_CNTENSET & 1)
        return true;

    uint32_t event = EVTYPER(0);
    uint32_t count = CYCLET_PMU_EVCNTR(0);

    EVTYPER(0) = SW_INCR;
    CYCLET_PMU_EVCNTR(0) = 0;
    CYCLET_PMU_CNTENSET = 1;
    cyclet_synchronize();
    SWINC = 1;
    cyclet_synchronize();
    CYCLET_PMU_CNTENCLR = 1;
    cyclet_synchronize();

    bool counted = CYCLET_PMU_EVCNTR(0);
    EVTYPER(0) = event;
    CYCLET_PMU_EVCNTR(0) = count;
    return counted;
}

/* The interrupt is optional for event counters, and its enable bit then reads 0. */
static uint32_t can_interrupt(uint32_t set)
{
    uint32_t flag = cyclet_pmu_flags(set);
    uint32_t enabled = CYCLET_PMU_INTENSET & flag;

    if (!enabled) {
        CYCLET_PMU_OVSCLR = flag;
        CYCLET_PMU_INTENSET = flag;
        enabled = CYCLET_PMU_INTENSET & flag;
        INTENCLR = flag;
    }
    return enabled ? set : 0;
}

uint32_t cyclet_pmu_open(struct cyclet_unit *unit)
{
    uint32_t pairs = (TYPE & TYPE_COUNTERS) / 2;

    unit->missing = "this chip has no PMU";
    if (!pairs)
        return 0;
    unit->missing = "the DWT's 8-bit counters are in use, and they exclude the PMU";
    if (cyclet_dwt_profiling())
        return 0;
    if ((CTRL & (CTRL_ENABLE | CTRL_FREEZE)) != CTRL_ENABLE)
        CTRL = (CTRL & ~CTRL_FREEZE) | CTRL_ENABLE;
    unit->missing = "the PMU does not count in this security state";
    if (!events_count())
        return 0;
    unit->missing = NULL;

    uint32_t present = ((1U << (pairs < MOST_PAIRS ? pairs : MOST_PAIRS)) - 1)
                       << CYCLET_PMU_FIRST_PAIR;
    unit->interrupts = CYCLET_PMU_CYCLES;
    if (can_interrupt(1U << CYCLET_PMU_FIRST_PAIR))
        unit->interrupts |= present;
    return present;
}

void cyclet_pmu_program(struct cyclet_pmu *pmu, unsigned counter, uint32_t code, unsigned options)
{
    uint32_t flag = cyclet_pmu_flags(1U << counter);

    if (counter != CYCLET_PMU_CYCLE_COUNTER) {
        EVTYPER(low_half(counter)) = code;
        EVTYPER(low_half(counter) + 1) = CHAIN;
        INTENCLR = flag >> 1;
    }
    CYCLET_PMU_OVSCLR = flag;
    if (options & CYCLET_PORT_SAMPLING)
        DFSR = DFSR_PMU;
    if (options & CYCLET_INTERRUPT) {
        CYCLET_PMU_INTENSET = flag;
        pmu->quiet &= ~flag;
    } else {
        INTENCLR = flag;
        pmu->quiet |= flag;
    }
}

void cyclet_pmu_start(struct cyclet_pmu *pmu, uint32_t set)
{
    if (!(set & (CYCLET_PMU_CYCLES | CYCLET_PMU_PAIRS)))
        return;
    pmu->started |= 3 * cyclet_pmu_lows(set);
    CYCLET_PMU_CNTENSET = 3 * cyclet_pmu_lows(set) | (set & CYCLET_PMU_CYCLES ? CYCLE_BIT : 0);
    cyclet_synchronize();
}

/* Any change of the high half means a carry, as it may itself have wrapped to 0. */
uint32_t cyclet_pmu_read(unsigned counter)
{
    unsigned half = low_half(counter);
    uint32_t high, low;

    do {
        high = CYCLET_PMU_EVCNTR(half + 1);
        low = CYCLET_PMU_EVCNTR(half);
    } while (high != CYCLET_PMU_EVCNTR(half + 1));
    return high << 16 | low;
}

/* The low half is zeroed first, so that it cannot carry into the new high one. */
void cyclet_pmu_write(unsigned counter, uint32_t value)
{
    unsigned half = low_half(counter);

    CYCLET_PMU_EVCNTR(half) = 0;
    CYCLET_PMU_EVCNTR(half + 1) = value >> 16;
    CYCLET_PMU_EVCNTR(half) = value & 0xffff;
}

void cyclet_pmu_take_flags(struct cyclet_pmu *pmu, uint32_t set, uint32_t cycles)
{
    uint32_t flags = CYCLET_PMU_OVSCLR & cyclet_pmu_flags(set);

    CYCLET_PMU_OVSCLR = flags;
    /* The cycle counter runs on, so its flag may be from after the read. */
    pmu->overflowed = CYCLET_PMU_CCNTR < cycles ? flags & ~CYCLE_BIT : flags;
    pmu->cycles = cycles;
}

uint32_t cyclet_pmu_review(const struct cyclet_pmu *pmu, unsigned counter, uint64_t *count)
{
    bool cycles = counter == CYCLET_PMU_CYCLE_COUNTER;
    /* What halts the cycles in mid-run, a debugger or a cleared TRCENA, halts the events too. */
    uint32_t doubts = cyclet_dwt_review(count);

    /* A wrap that the difference already allows for leaves the counter below that difference. */
    if (!(pmu->overflowed & cyclet_pmu_flags(1U << counter)) ||
        *count > (cycles ? pmu->cycles : cyclet_pmu_pair(counter)))
        return doubts;
    *count += UINT64_C(1) << 32;
    /* It may have been several periods, unless each one raises DebugMonitor. */
    return doubts | (cyclet_exception() == DEBUG_MONITOR ? 0 : CYCLET_FLAG_WRAPPED);
}

void cyclet_pmu_poll(const struct cyclet_pmu *pmu)
{
    if (!pmu->quiet || cyclet_exception() != DEBUG_MONITOR)
        return;
    CYCLET_PMU_OVSCLR = pmu->quiet;
    DFSR = DFSR_PMU;
}

#endif

CYCLET_NO_FLOATS_END
