/* A timer of the user's that runs on the core's clock: finding that it does, and holding it against
 * the cycle counter and SysTick. Either of those may be written, stopped or asleep at any time, so
 * only a difference that looks like lost laps of the timer counts against it. */
#include <cyclet/port.h>

CYCLET_NO_FLOATS_BEGIN

#define ENABLE 1U
#define TICKINT 2U
#define CORE_CLOCK 4U
#define LONGEST 0xffffffU

/* Cycles by which the way from the timer's read to another clock's may vary. */
#define JITTER 48U

/* Two clocks are in step if they differ by no more than JITTER over this many cycles: 0.15%. */
#define CYCLES_COMPARED 32768U

/* The most laps of a 32-bit timer that are looked for in SysTick's phase. */
#define LAPS_SOUGHT 4U

/* ---- At a start ---- */

/* `clock` counts up, or else down from `period` - 1. It is read far more often than it wraps. */
static bool keeps_step(uint32_t (*read)(void), uint32_t mask, const volatile uint32_t *clock,
                       uint32_t period)
{
    uint32_t tick = 0, value = 0, ticks = 0, cycles = 0;

    for (uint32_t turn = 0; turn < CYCLES_COMPARED && cycles < CYCLES_COMPARED; turn++) {
        uint32_t next_tick = read();
        uint32_t next = *clock;

        if (turn > 1) { /* the first turns are cold */
            ticks += (next_tick - tick) & mask;
            cycles += !period ? next - value : value - next + (next > value ? period : 0);
        }
        tick = next_tick;
        value = next;
    }
    return cycles >= CYCLES_COMPARED && ticks - cycles + JITTER <= 2 * JITTER;
}

bool cyclet_port_in_step(uint32_t (*read)(void), uint32_t mask)
{
#if CYCLET_CORTEX_M_DWT
    if (cyclet_dwt_open())
        return keeps_step(read, mask, &CYCLET_DWT_CYCCNT, 0);
#endif
    uint32_t control = CYCLET_SYSTICK_CTRL;
    uint32_t load = CYCLET_SYSTICK_LOAD;

    if (control & (ENABLE | TICKINT))
        return (control & CORE_CLOCK) && keeps_step(read, mask, &CYCLET_SYSTICK_VAL, load + 1);

    /* Nobody has it, so it is borrowed and put back. */
    CYCLET_SYSTICK_LOAD = LONGEST;
    CYCLET_SYSTICK_VAL = 0;
    CYCLET_SYSTICK_CTRL = ENABLE | CORE_CLOCK;

    bool in_step = keeps_step(read, mask, &CYCLET_SYSTICK_VAL, LONGEST + 1);
    CYCLET_SYSTICK_CTRL = control;
    CYCLET_SYSTICK_LOAD = load;
    return in_step;
}

const char *cyclet_port_check_for_timer(uint32_t code, unsigned options, uint32_t *counters)
{
    (void)options;
    return *counters == CYCLET_SYSTICK && code != CYCLET_CYCLES_CODE ? "SysTick is not in use"
                                                                     : NULL;
}

void cyclet_port_open_for_timer(struct cyclet_port *port, struct cyclet_unit *unit)
{
    struct cyclet_timer_witness *witness = &port->timer;

    witness->has_cycles = cyclet_open_counters(port, unit);
    witness->begun = witness->polled = witness->disturbed = false;
    witness->period = 0;
    if (!unit->present) { /* the plan puts cycles there, and the timer then takes them over */
        unit->present = unit->shared = CYCLET_SYSTICK;
        unit->source = "timer";
        unit->missing = "this chip has no counter but the timer";
    }
}

/* ---- In a gate ---- */

/* A Cortex-M0 cannot divide. */
static uint32_t modulo(uint32_t value, uint32_t period)
{
    uint32_t step = period;

    while (step <= value / 2)
        step *= 2;
    for (; step >= period; step /= 2)
        if (value >= step)
            value -= step;
    return value;
}

/* Both are below the period. */
static bool is_near(uint32_t a, uint32_t b, uint32_t period)
{
    return modulo(a + period + JITTER - b, period) <= 2 * JITTER;
}

/* SysTick has gone `phase` further than the timer, modulo its period. */
static bool is_whole_laps(uint32_t phase, uint32_t period)
{
    uint32_t lap = modulo(0 - period, period);

    for (uint32_t laps = 1; laps <= LAPS_SOUGHT; laps++)
        if (is_near(phase, modulo(laps * lap, period), period))
            return true;
    return false;
}

/* SysTick is believed once it has been seen in step over part of a period, and while it keeps its
 * reload. Its CTRL is not read. A 32-bit timer is blamed only in a program that does not poll and
 * has not been seen to set SysTick anew, as tickless idle does. */
static bool lapped_by_systick(struct cyclet_timer_witness *witness, uint32_t value, uint32_t ticks,
                              uint32_t mask)
{
    uint32_t period = CYCLET_SYSTICK_LOAD + 1;
    uint32_t fallen = witness->value - value;

    if (witness->period != period || !fallen) {
        bool in_step = ticks > 2 * JITTER && fallen - ticks + JITTER <= 2 * JITTER;

        witness->period = in_step && period > 16 * JITTER ? period : 0;
        return false;
    }

    uint32_t phase = modulo(fallen + 2 * period - modulo(ticks, period), period);
    if (is_near(phase, 0, period))
        return false;
    if (mask != UINT32_MAX)
        return true;
    witness->disturbed |=
        !is_whole_laps(phase, period) && phase > 16 * JITTER && period - phase > 16 * JITTER;
    return !witness->disturbed && is_whole_laps(phase, period);
}

uint32_t cyclet_port_witness_timer(struct cyclet_port *port, uint32_t ticks, uint32_t mask,
                                   bool is_poll)
{
    struct cyclet_timer_witness *witness = &port->timer;
    uint32_t value = CYCLET_SYSTICK_VAL;
    bool by_systick = true, lapped = false;

    if (mask == UINT32_MAX && (witness->polled |= is_poll))
        return CYCLET_VERDICT_CHECKED;
#if CYCLET_CORTEX_M_DWT
    if (witness->has_cycles && mask != UINT32_MAX) {
        value = CYCLET_DWT_CYCCNT;

        /* One that has been zeroed seems to be far ahead, but not by whole laps. */
        uint32_t ahead = value - witness->value - ticks;
        lapped = (int32_t)ahead > (int32_t)(mask / 2) &&
                 (value > witness->value || ((ahead + 8 * JITTER) & mask) <= 16 * JITTER);
        by_systick = false;
    }
#endif
    if (by_systick)
        lapped = lapped_by_systick(witness, value, ticks, mask);
    lapped &= witness->begun;
    witness->begun = true;
    witness->value = value;
    return lapped ? CYCLET_CAUSE_TIMER_LAPPED : 0;
}

/* Until the tick's handler has polled, a period may yet be found; see systick.c. A kernel that is
 * asleep will say what is missing. */
bool cyclet_port_has_lost(struct cyclet_port *port, uint64_t cycles)
{
    uint32_t period = port->tick.load + 1;
    bool in_tick = cyclet_exception() == CYCLET_SYSTICK_HANDLER;

    return !port->stand_in && cycles > period / 8 + (in_tick ? period : 0);
}

CYCLET_NO_FLOATS_END
