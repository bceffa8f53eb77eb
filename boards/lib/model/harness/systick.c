/* Sources: CMSIS; QEMU's armv7m_systick.c for what clears COUNTFLAG. */
#include "control.h"
#include "cortex_m.h"

enum {
    CTRL = 0x0,
    LOAD = 0x4,
    VAL = 0x8,

    ENABLE = BIT(0),
    TICKINT = BIT(1),
    CORE_CLOCK = BIT(2),
    COUNTFLAG = BIT(16),

    WIDTH = 24,
    EXTERNAL_CYCLES = 8
};

static uint32_t ctrl, load;
static uint64_t value, spare_cycles;

static uint32_t control_bits(void)
{
    return machine.quirks & MODEL_SYSTICK_EXTERNAL ? ctrl & ~(uint32_t)CORE_CLOCK : ctrl;
}

/* The step from 1 to 0 is the event. The reload takes the tick after it. */
static uint64_t ticks_to_zero(void)
{
    return value ? value : load + 1;
}

static void count_down(uint64_t ticks)
{
    if (!ticks || (!value && !load))
        return;
    if (ticks < ticks_to_zero()) {
        value = ticks_to_zero() - ticks;
        return;
    }
    ticks = (ticks - ticks_to_zero()) % (load + 1);
    value = ticks ? load + 1 - ticks : 0;
    ctrl |= COUNTFLAG;
    if (ctrl & TICKINT)
        control.pending |= VECTOR_BIT(MODEL_SYSTICK);
}

void systick_advance(void)
{
    if (!(ctrl & ENABLE))
        return;
    uint64_t divisor = control_bits() & CORE_CLOCK ? 1 : EXTERNAL_CYCLES;
    uint64_t cycles = spare_cycles % divisor + machine_timer_cycles();

    spare_cycles = cycles % divisor;
    count_down(cycles / divisor);
    if (ctrl & TICKINT && (value || load) && !(control.pending & VECTOR_BIT(MODEL_SYSTICK)))
        machine_wake_timer_after(ticks_to_zero() * divisor - spare_cycles);
}

uint32_t systick_read(uint32_t offset)
{
    uint32_t bits = control_bits();

    switch (offset) {
    case CTRL:
        ctrl &= ~(uint32_t)COUNTFLAG;
        return bits;
    case LOAD:
        return load;
    case VAL:
        return (uint32_t)value;
    default: /* CALIB: there is an external clock, of unknown rate */
        return BIT(30);
    }
}

void systick_write(uint32_t offset, uint32_t written)
{
    machine.total[MODEL_TIMER_WRITES]++;
    if (offset == CTRL) {
        ctrl = (ctrl & COUNTFLAG) | (written & (ENABLE | TICKINT | CORE_CLOCK));
    } else if (offset == LOAD) {
        load = written % BIT(WIDTH);
    } else if (offset == VAL) {
        value = 0;
        ctrl &= ~(uint32_t)COUNTFLAG;
    }
}

uint64_t *systick_value(unsigned *bits)
{
    *bits = WIDTH;
    return &value;
}
