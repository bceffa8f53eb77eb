/* Keeping count of SysTick's roll-overs.
 *
 * A roll-over shows as VAL having risen, or as the tick having become pending (or as COUNTFLAG,
 * where that is ours to clear). So a handler that preempts the tick's own sees it too. One kind
 * shows neither way: a tick that is taken later in its period than the last read was in the one
 * before. But each poll from the tick's handler stands for one roll-over, so that one is found by
 * counting. It happened in the code that the tick interrupted, and is held as a debt until a
 * segment of that code ends. If no read can have been made inside the tick's handler, that code's
 * segment is still running: the poll is `armed`, and just adds the period. */
#include <cyclet/port.h>

/* Source: CMSIS 6, core_cm0.h. */
#define VECTACTIVE 0x1ffU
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
#define LONGEST_SKIM (UINT32_C(1) << 30)
/* Ticks that are sure to outlast the way from one register read to the next. */
#define MARGIN 256
/* Cycles from a roll-over to the last read of a prompt poll. */
#define POLL_LATENCY 64
/* Reads that outlast one tick of 32 kHz on a core of 1 GHz. */
#define PATIENCE 32768

static bool uses_countflag(const struct cyclet_systick *tick)
{
    return tick->witness == &CYCLET_SYSTICK_CTRL;
}

/* Both kinds of read will look closer next time. */
static void unsettle(struct cyclet_systick *tick)
{
    tick->calm_first = tick->calm_last = tick->armed = UINT32_MAX;
    tick->settled = false;
}

/* None of these runs inside the tick's handler. */
static bool is_below_tick(uint32_t exception)
{
    return exception == THREAD_MODE || exception == SVCALL || exception == PENDSV;
}

/* After any other read, the tick's handler may be running already, with its poll to come. */
CYCLET_INLINE void arm(struct cyclet_systick *tick, bool below_tick)
{
    tick->armed =
        below_tick && tick->settled && tick->value ? tick->load ^ tick->in_tick : UINT32_MAX;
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
    tick->witness = tick->ours || CYCLET_SYSTICK_COUNTFLAG ? &CYCLET_SYSTICK_CTRL : &CYCLET_ICSR_;
}

/* This and by_pending give the ticks that roll-overs add to the difference of two values. */
static uint32_t by_countflag(struct cyclet_systick *tick, bool flagged, bool risen)
{
    /* A whole period without a read may have been several, unless each tick polls. */
    if (flagged ? !risen && cyclet_exception() != TICK_HANDLER : risen)
        tick->doubts |= CYCLET_FLAG_WRAPPED;
    return flagged || risen ? tick->load + 1 : 0;
}

/* Whether the last read was so early in its period that only the tick's poll can have made it, and
 * this one is early too. */
static bool both_early(const struct cyclet_systick *tick, uint32_t was, uint32_t is)
{
    return (tick->control & CORE_CLOCK) && was + POLL_LATENCY > tick->load && is > tick->load / 2 &&
           is + 2 * MARGIN > tick->load;
}

static uint32_t by_pending(struct cyclet_systick *tick, bool pending, uint32_t was, uint32_t is)
{
    bool risen = is > was;
    uint32_t exception = cyclet_exception();
    bool fresh = pending && !tick->pending;
    uint32_t ticks = 0;

    if (risen || fresh) {
        ticks = tick->load + 1;
        if (tick->ahead < 2) /* one active, and one pending */
            tick->ahead++;
    }
    /* The pending bit cannot show that a tick has been held off for several periods. One that has
     * only just come is given the benefit of the doubt, as the last poll read just as early. */
    if (fresh && is < was && !both_early(tick, was, is))
        tick->doubts |= CYCLET_FLAG_WRAPPED;
    if (exception == THREAD_MODE) {
        /* A handler that does not poll may have run any number of times. */
        if (tick->ahead && !pending && (tick->control & TICKINT))
            tick->doubts |= CYCLET_FLAG_WRAPPED;
        tick->ahead = pending;
        tick->adrift = false;
    }
    /* Each of these shows that the handler which found the debt has returned. */
    if (is_below_tick(exception) || (risen && !pending)) {
        if (tick->debt >= MOST_DEBT)
            tick->doubts |= CYCLET_FLAG_WRAPPED;
        ticks += tick->debt;
        tick->debt = 0;
    }
    return ticks;
}

CYCLET_INLINE bool is_settled(const struct cyclet_systick *tick)
{
    return !(tick->debt | tick->ahead | tick->pending | tick->reloaded | tick->adrift) &&
           (tick->control & CORE_CLOCK) && !uses_countflag(tick);
}

/* Someone has set the timer anew, and how long it ran before that is lost. */
static void start_over(struct cyclet_systick *tick, uint32_t load, uint32_t seen)
{
    tick->doubts |= CYCLET_FLAG_STOPPED;
    tick->load = load;
    tick->ours = false;
    tick->reloaded = tick->adrift = true;
    if (uses_countflag(tick))
        adopt(tick, seen);
}

/* Brings the count up to date, given VAL and then the witness as they were just read. */
static void look(struct cyclet_systick *tick, uint32_t value, uint32_t seen)
{
    uint32_t load = CYCLET_SYSTICK_LOAD;
    uint32_t count = tick->base - tick->value;
    bool changed =
        load != tick->load || (uses_countflag(tick) && (seen & SETTINGS) != tick->control);

    if (CYCLET_RARELY(changed)) {
        start_over(tick, load, seen);
        seen = *tick->witness;
    }
    /* The roll-over that the witness shows may have come after VAL was read. */
    if (CYCLET_RARELY(changed || (seen & (CYCLET_PENDSTSET_ | COUNTFLAG))))
        value = CYCLET_SYSTICK_VAL;

    bool pending = seen & CYCLET_PENDSTSET_;
    uint32_t is = left_of(value, load);
    uint32_t was = tick->value;
    /* But if a usual read was the first to find 0, its roll-over is still to be dealt with. */
    if (CYCLET_RARELY(!was) && tick->zero)
        was = load + 1;
    if (CYCLET_RARELY(changed)) {
        tick->ahead = pending;
        seen &= uses_countflag(tick) ? SETTINGS : UINT32_MAX;
    } else if (uses_countflag(tick)) {
        count += was - is + by_countflag(tick, seen & COUNTFLAG, is > was);
        seen &= SETTINGS;
    } else {
        count += was - is + by_pending(tick, pending, was, is);
    }
    tick->pending = pending;
    tick->zero = !value;
    tick->value = value;
    tick->base = count + value;
    tick->calm_first = tick->calm_last = seen ^ load;
    tick->settled = is_settled(tick);
    arm(tick, is_below_tick(cyclet_exception()));
    if (CYCLET_RARELY(tick->debt)) /* Armv6-M's ICSR need not show the change of context */
        tick->calm_first = UINT32_MAX;

    /* The clock may have changed with the reload. Here the owner's handler has had its turn at
     * COUNTFLAG, and no roll-over is near, so reading CTRL takes nothing from it. */
    if (CYCLET_RARELY(tick->reloaded) && !pending && (value > MARGIN || value > load / 2) &&
        cyclet_exception() == THREAD_MODE)
        adopt(tick, CYCLET_SYSTICK_CTRL);
    if (CYCLET_RARELY(!(tick->control & CORE_CLOCK)) && tick->core_cycles) {
        tick->doubts |= CYCLET_FLAG_STOPPED;
        tick->calm_first = UINT32_MAX;
    }
}

/* Most often ICSR has changed only because another handler is running, or waiting. */
CYCLET_INLINE bool glance(struct cyclet_systick *tick, uint32_t value, uint32_t seen)
{
    if (!tick->settled || (seen & CYCLET_PENDSTSET_) || value - 1 >= tick->value ||
        CYCLET_SYSTICK_LOAD != tick->load)
        return false;
    tick->calm_first = tick->calm_last = seen ^ tick->load;
    tick->value = value;
    arm(tick, is_below_tick(cyclet_exception()));
    return true;
}

void cyclet_systick_enter(struct cyclet_systick *tick)
{
    uint32_t value = tick->found;
    uint32_t earliest = tick->base - tick->value;

    tick->verdict = 0;
    if (glance(tick, value, tick->seen)) {
        tick->found = tick->base - value;
        return;
    }
    look(tick, value, tick->seen);
    tick->verdict = tick->doubts;
    tick->doubts = 0;

    /* The look came after the read that counts. */
    uint32_t latest = tick->base - tick->value;
    uint32_t since = value - tick->value + (tick->value > value ? tick->load + 1 : 0);
    tick->found = since <= latest - earliest ? latest - since : earliest;
}

static void catch_up(struct cyclet_systick *tick, uint32_t value, uint32_t seen)
{
    if (!glance(tick, value, seen))
        look(tick, value, seen);
    tick->doubts = 0;
}

void cyclet_systick_leave(struct cyclet_systick *tick)
{
    catch_up(tick, tick->found, tick->seen);
}

uint32_t cyclet_systick_count(struct cyclet_systick *tick)
{
    uint32_t value = CYCLET_SYSTICK_VAL;

    look(tick, value, *tick->witness);
    if (tick->doubts)
        unsettle(tick);
    return tick->base - tick->value;
}

/* Returns whether the poll is the tick's, and so stands for a roll-over. */
static bool count_tick(struct cyclet_systick *tick)
{
    if (cyclet_exception() != TICK_HANDLER || uses_countflag(tick))
        return false;
    if (tick->ahead <= tick->pending && !tick->adrift && tick->debt < MOST_DEBT) {
        tick->debt += tick->load + 1;
        tick->calm_first = UINT32_MAX;
    }
    tick->ahead = tick->pending;
    tick->adrift = false;
    tick->settled = is_settled(tick);
    return true;
}

void cyclet_systick_poll(struct cyclet_systick *tick)
{
    if (!tick->witness)
        return;
    uint32_t value = CYCLET_SYSTICK_VAL;
    uint32_t seen = *tick->witness;

    if ((seen ^ CYCLET_SYSTICK_LOAD) != tick->calm_last || value - 1 >= tick->value)
        catch_up(tick, value, seen);
    (void)count_tick(tick);
    tick->due = tick->base + LONGEST_SKIM;
}

/* A skimmed poll that is not the usual one. The segment goes on, and so do its doubts. */
void cyclet_systick_pass(struct cyclet_systick *tick)
{
    uint32_t state = CYCLET_ICSR_;
    uint32_t load = CYCLET_SYSTICK_LOAD;

    /* ICSR also tells of other handlers. On Armv6-M it need not tell which one is running. */
    if ((state & (CYCLET_PENDSTSET_ | VECTACTIVE)) == TICK_HANDLER) {
        bool armed = (load ^ tick->in_tick) == tick->armed;

        tick->in_tick = state;
        tick->armed = UINT32_MAX;
        if (armed && tick->found) {
            tick->base += load + 1;
            tick->value = tick->found;
            tick->found = tick->base - tick->value;
            arm(tick, true);
            return;
        }
    }
    tick->seen = *tick->witness;
    cyclet_systick_enter(tick);
    tick->doubts = tick->verdict;
    if (count_tick(tick)) {
        if (tick->zero)
            (void)cyclet_systick_count(tick); /* VAL may have moved on by now */
        arm(tick, true);
        tick->calm_first = tick->calm_last = UINT32_MAX; /* so that any other read disarms */
    }
    if (tick->doubts)
        unsettle(tick);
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
    if (tick->witness)
        (void)cyclet_systick_count(tick);

    uint32_t control = CYCLET_SYSTICK_CTRL;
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
        tick->zero = !tick->value;
        tick->adrift = true;
    }
    tick->in_tick = TICK_HANDLER;
    adopt(tick, control);
    unsettle(tick);
    return (control & ENABLE) && moves();
}
