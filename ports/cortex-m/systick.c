/* Keeping count of SysTick's roll-overs.
 *
 * A roll-over shows as VAL having risen, or as the tick having become pending (or as COUNTFLAG,
 * where that is ours to clear). So a handler that preempts the tick's own sees it too. One kind
 * shows neither way: a tick that is taken later in its period than the last read was in the one
 * before. But each poll from the tick's handler stands for one roll-over, so that one is found by
 * counting. It happened in the code that the tick interrupted, and is held as a debt until a
 * segment of that code ends. */
#include <cyclet/port.h>

/* Source: CMSIS 6, core_cm0.h. */
#define ICSR CYCLET_REGISTER(0xe000ed04U)
#define ICSR_PENDSTSET (UINT32_C(1) << 26)
#define ENABLE 1U
#define TICKINT 2U
#define CORE_CLOCK 4U
#define SETTINGS 7U
#define COUNTFLAG (UINT32_C(1) << 16)
#define LONGEST 0xffffffU

#define THREAD_MODE 0
#define SVCALL 11
#define PENDSV 14
#define TICK_HANDLER 15

#define MOST_DEBT (UINT32_C(1) << 30)
/* Ticks that are sure to outlast the way from one register read to the next. */
#define MARGIN 256
/* Reads that outlast one tick of 32 kHz on a core of 1 GHz. */
#define PATIENCE 32768

static bool uses_countflag(const struct cyclet_systick *tick)
{
    return tick->witness == &CYCLET_SYSTICK_CTRL;
}

/* Both kinds of read will look closer next time. */
static void unsettle(struct cyclet_systick *tick)
{
    tick->calm_first = tick->calm_last = UINT32_MAX;
}

/* The tick fires as VAL reaches 0, so 0 is the start of a period. */
static uint32_t left_of(uint32_t value, uint32_t load)
{
    return value ? value : load + 1;
}

static void adopt(struct cyclet_systick *tick, uint32_t control)
{
    tick->control = control & SETTINGS;
    tick->reloaded = false;
    tick->witness = tick->ours || CYCLET_SYSTICK_COUNTFLAG ? &CYCLET_SYSTICK_CTRL : &ICSR;
}

/* This and the next give the ticks that roll-overs add to the difference of two values. */
static uint32_t by_countflag(struct cyclet_systick *tick, bool flagged, bool risen)
{
    /* A whole period without a read may have been several, unless each tick polls. */
    if (flagged ? !risen && cyclet_exception() != TICK_HANDLER : risen)
        tick->doubts |= CYCLET_FLAG_WRAPPED;
    return flagged || risen ? tick->load + 1 : 0;
}

static uint32_t by_pending(struct cyclet_systick *tick, bool pending, bool risen, bool fallen)
{
    uint32_t exception = cyclet_exception();
    bool fresh = pending && !tick->pending;
    uint32_t ticks = 0;

    if (risen || fresh) {
        ticks = tick->load + 1;
        tick->ahead += tick->ahead < 2; /* one active, and one pending */
    }
    /* The pending bit cannot show that a tick has been held off for several periods. */
    if (fresh && fallen)
        tick->doubts |= CYCLET_FLAG_WRAPPED;
    if (exception == THREAD_MODE) {
        /* A handler that does not poll may have run any number of times. */
        if (tick->ahead && !pending && (tick->control & TICKINT))
            tick->doubts |= CYCLET_FLAG_WRAPPED;
        tick->ahead = pending;
        tick->adrift = false;
    }
    /* Each of these shows that the handler which found the debt has returned. */
    if (exception == THREAD_MODE || exception == SVCALL || exception == PENDSV ||
        (risen && !pending)) {
        if (tick->debt >= MOST_DEBT)
            tick->doubts |= CYCLET_FLAG_WRAPPED;
        ticks += tick->debt;
        tick->debt = 0;
    }
    return ticks;
}

/* Brings the count up to this instant. `seen` is an earlier read of the witness, or 0. */
static void look(struct cyclet_systick *tick, uint32_t seen)
{
    uint32_t load = CYCLET_SYSTICK_LOAD;
    uint32_t before = CYCLET_SYSTICK_VAL;
    uint32_t witness = *tick->witness;
    uint32_t value = CYCLET_SYSTICK_VAL;

    if (left_of(value, load) > left_of(before, load)) {
        seen |= witness;
        witness = *tick->witness;
    }

    bool countflag = uses_countflag(tick);
    bool pending = witness & ICSR_PENDSTSET;
    uint32_t was = left_of(tick->value, load);
    uint32_t is = left_of(value, load);
    uint32_t count = tick->base - tick->value;

    if (load != tick->load || (countflag && (witness & SETTINGS) != tick->control)) {
        /* Someone has set the timer anew, and how long it ran before that is lost. */
        tick->doubts |= CYCLET_FLAG_STOPPED;
        tick->load = load;
        tick->ours = false;
        tick->reloaded = tick->adrift = true;
        if (countflag)
            adopt(tick, witness);
        countflag = uses_countflag(tick);
        witness = *tick->witness;
        tick->ahead = pending = witness & ICSR_PENDSTSET;
    } else if (countflag) {
        count += was - is + by_countflag(tick, (seen | witness) & COUNTFLAG, is > was);
    } else {
        count += was - is + by_pending(tick, pending, is > was, is < was);
    }
    /* The clock may have changed with the reload. Here the owner's handler has had its turn at
     * COUNTFLAG, and no roll-over is near, so reading CTRL takes nothing from it. */
    if (tick->reloaded && !pending && (value > MARGIN || value > load / 2) &&
        cyclet_exception() == THREAD_MODE)
        adopt(tick, CYCLET_SYSTICK_CTRL);

    tick->pending = pending;
    tick->value = value;
    tick->base = count + value;
    tick->calm_first = tick->calm_last = (countflag ? witness & SETTINGS : witness) ^ load;
    if (tick->core_cycles && !(tick->control & CORE_CLOCK)) {
        tick->doubts |= CYCLET_FLAG_STOPPED;
        tick->calm_first = UINT32_MAX;
    }
}

uint32_t cyclet_systick_enter(struct cyclet_systick *tick, uint32_t value, uint32_t seen)
{
    uint32_t earliest = tick->base - tick->value;

    look(tick, seen);
    tick->verdict = tick->doubts;
    tick->doubts = 0;

    /* The look came after the read that counts. */
    uint32_t latest = tick->base - tick->value;
    uint32_t since = value - tick->value + (tick->value > value ? tick->load + 1 : 0);
    return since <= latest - earliest ? latest - since : earliest;
}

void cyclet_systick_leave(struct cyclet_systick *tick, uint32_t seen)
{
    look(tick, seen);
    tick->doubts = 0;
}

uint32_t cyclet_systick_count(struct cyclet_systick *tick)
{
    look(tick, 0);
    if (tick->doubts)
        unsettle(tick);
    return tick->base - tick->value;
}

void cyclet_systick_poll(struct cyclet_systick *tick)
{
    if (!tick->witness)
        return;
    uint32_t value = CYCLET_SYSTICK_VAL;
    uint32_t seen = *tick->witness;

    if ((seen ^ CYCLET_SYSTICK_LOAD) != tick->calm_last || value > tick->value)
        cyclet_systick_leave(tick, seen);
    if (cyclet_exception() != TICK_HANDLER || uses_countflag(tick))
        return;
    if (tick->ahead <= tick->pending && !tick->adrift && tick->debt < MOST_DEBT)
        tick->debt += tick->load + 1;
    tick->ahead = tick->pending;
    tick->adrift = false;
}

static bool moves(void)
{
    uint32_t first = CYCLET_SYSTICK_VAL;

    for (unsigned tries = 0; tries < PATIENCE; tries++)
        if (CYCLET_SYSTICK_VAL != first)
            return true;
    return false;
}

bool cyclet_systick_open(struct cyclet_systick *tick)
{
    uint32_t control = CYCLET_SYSTICK_CTRL;

    if (tick->witness)
        look(tick, control);
    /* With its interrupt enabled, a timer that stands still has an owner all the same. Ours has no
     * interrupt, as there may be no handler. */
    if (!(control & (ENABLE | TICKINT))) {
        CYCLET_SYSTICK_LOAD = LONGEST;
        CYCLET_SYSTICK_VAL = 0;
        CYCLET_SYSTICK_CTRL = ENABLE | CORE_CLOCK;
        control = CYCLET_SYSTICK_CTRL;
        tick->witness = NULL;
        tick->ours = true;
        tick->doubts |= CYCLET_FLAG_STOPPED;
    }
    if (!tick->witness) {
        tick->load = CYCLET_SYSTICK_LOAD;
        tick->value = CYCLET_SYSTICK_VAL;
        tick->adrift = true;
    }
    adopt(tick, control);
    unsettle(tick);
    return (control & ENABLE) && moves();
}
