/* Keeping count of SysTick's roll-overs.
 *
 * The tick is raised as VAL reaches 0, and VAL rolls over to LOAD one count later. A roll-over shows
 * as VAL having risen, or else as the tick being pending, so a handler that preempts the tick's own
 * sees it too. One kind shows neither way: a tick that is taken later in its period than the last
 * read was in the one before. But each poll from the tick's handler stands for one roll-over, so
 * that one is found by counting. It happened in the code that the tick interrupted, and is kept as
 * a debt until a segment of that code ends.
 *
 * Where COUNTFLAG is cyclet's to clear, it stands for both the pending bit and the poll. */
#include <cyclet/port.h>

CYCLET_NO_FLOATS_BEGIN

/* Source: CMSIS 6, core_cm0.h. */
#define ICSR CYCLET_REGISTER(0xe000ed04U)
#define PENDSTSET (UINT32_C(1) << 26)
#define ENABLE 1U
#define TICKINT 2U
#define CORE_CLOCK 4U
#define SETTINGS 7U
#define COUNTFLAG (UINT32_C(1) << 16)
#define LONGEST 0xffffffU

/* Exceptions that never run inside the tick's handler, as bits: none, SVCall and PendSV. */
#define THREAD_MODE 0
#define BELOW_TICK (1U << THREAD_MODE | 1U << 11 | 1U << 14)

#define MOST_DEBT (UINT32_C(1) << 30)
/* Counts that are sure to outlast the way from one register read to the next. */
#define MARGIN 256
/* Cycles from a roll-over to the first read of a prompt poll. */
#define POLL_LATENCY 64
/* Reads that outlast one count of 32 kHz on a core of 1 GHz. */
#define PATIENCE 32768

static bool uses_countflag(const struct cyclet_systick *tick)
{
    return tick->witness_mask != PENDSTSET;
}

static void adopt(struct cyclet_systick *tick, uint32_t control, bool ours)
{
    bool countflag = ours || CYCLET_SYSTICK_COUNTFLAG;

    tick->control = control & SETTINGS;
    tick->reloaded = false;
    tick->witness = countflag ? &CYCLET_SYSTICK_CTRL : &ICSR;
    tick->witness_mask = countflag ? COUNTFLAG | SETTINGS : PENDSTSET;
    tick->calm = CYCLET_SYSTICK_UNSETTLED;
}

static void add_period(struct cyclet_systick *tick)
{
    tick->base += tick->load + 1;
    tick->ahead++;
}

/* Says whether the next read may be the usual one. */
static void settle(struct cyclet_systick *tick)
{
    if ((uint32_t)tick->ahead | tick->debt | tick->flags | tick->reloaded)
        tick->calm = CYCLET_SYSTICK_UNSETTLED;
    else
        tick->calm = tick->load ^ (tick->control & tick->witness_mask);
}

/* A whole period has passed with no read, and it may have been several. One is believed where each
 * tick polls, or where the last read was so early in its period that only the tick's poll can have
 * made it, and this one is early too. */
static bool is_one_period(const struct cyclet_systick *tick, uint32_t value, uint32_t exception)
{
    if (uses_countflag(tick))
        return exception == CYCLET_SYSTICK_HANDLER;
    return tick->entered + POLL_LATENCY > tick->load && value + 2 * MARGIN > tick->load &&
           value > tick->load / 2;
}

void cyclet_systick_look(struct cyclet_systick *tick, struct cyclet_reading *reading,
                         uint32_t value, uint32_t seen)
{
    uint32_t exception = cyclet_exception();
    uint32_t later = CYCLET_SYSTICK_VAL;
    int32_t pending = !!(seen & PENDSTSET);

    /* The fewest that `ahead` can be. A tick may have been raised whose roll-over came after VAL was
     * read, or has yet to come. */
    int32_t least = pending - (later > value || !later);

    if (tick->left > tick->entered) {
        add_period(tick);
        reading->last += tick->load + 1;
    }
    if (CYCLET_SYSTICK_LOAD != tick->load || ((seen ^ tick->control) & tick->witness_mask & SETTINGS)) {
        /* Someone has set the timer anew, and how long it ran before that is lost. */
        tick->flags |= CYCLET_FLAG_STOPPED;
        tick->load = CYCLET_SYSTICK_LOAD;
        tick->base += value - tick->left;
        tick->reloaded = true;
        if (uses_countflag(tick))
            adopt(tick, seen, false);
        tick->ahead = !!(ICSR & tick->witness_mask & PENDSTSET) - !value +
                      (exception == CYCLET_SYSTICK_HANDLER && !uses_countflag(tick));
    } else {
        tick->ahead -= !!(seen & COUNTFLAG);
        if (value > tick->left) {
            add_period(tick);
        }
        if (tick->ahead < least) {
            add_period(tick);
            tick->flags |= is_one_period(tick, value, exception) ? 0 : CYCLET_FLAG_WRAPPED;
        }
        /* A handler that does not poll, or another reader of COUNTFLAG, may have hidden any number. */
        if (tick->ahead > pending && (exception == THREAD_MODE || uses_countflag(tick))) {
            tick->flags |= (tick->control & TICKINT) || uses_countflag(tick) ? CYCLET_FLAG_WRAPPED : 0;
            tick->ahead = pending;
        }
    }

    /* Each of these shows that the handler which found the debt has returned. */
    if ((exception < CYCLET_SYSTICK_HANDLER && (BELOW_TICK >> exception & 1)) || (value > tick->left && !pending)) {
        tick->flags |= tick->debt < MOST_DEBT ? 0 : CYCLET_FLAG_WRAPPED;
        tick->base += tick->debt;
        tick->debt = 0;
    }

    /* The clock may have changed with the reload. Here the owner's handler has had its turn at
     * COUNTFLAG, and no roll-over is near, so reading CTRL takes nothing from it. */
    if (tick->reloaded && !pending && (value > MARGIN || value > tick->load / 2) &&
        exception == THREAD_MODE)
        adopt(tick, CYCLET_SYSTICK_CTRL, false);
    if (tick->core_cycles && !(tick->control & CORE_CLOCK))
        tick->flags |= CYCLET_FLAG_STOPPED;
    settle(tick);
}

void cyclet_systick_count_tick(struct cyclet_systick *tick)
{
    if (uses_countflag(tick))
        return;
    /* On a slow clock the handler may run while VAL is still 0, ahead of the roll-over. */
    if (tick->ahead > -!tick->entered)
        tick->ahead--;
    else if (tick->debt < MOST_DEBT)
        tick->debt += tick->load + 1;
    settle(tick);
}

uint32_t cyclet_systick_count(struct cyclet_systick *tick, struct cyclet_reading *reading)
{
    uint32_t value = CYCLET_SYSTICK_VAL;

    cyclet_systick_look(tick, reading, value, *tick->witness & tick->witness_mask);
    tick->entered = tick->left = value;
    return tick->base - value;
}

bool cyclet_systick_open(struct cyclet_systick *tick, struct cyclet_reading *reading)
{
    bool ours = false;

    if (tick->witness) {
        (void)cyclet_systick_count(tick, reading); /* before COUNTFLAG is lost */
        ours = uses_countflag(tick);
    }

    uint32_t control = CYCLET_SYSTICK_CTRL;
    /* With its interrupt enabled, a timer that stands still has an owner all the same. Ours has no
     * interrupt, as there may be no handler. */
    if (!(control & (ENABLE | TICKINT))) {
        CYCLET_SYSTICK_LOAD = LONGEST;
        CYCLET_SYSTICK_VAL = 0;
        CYCLET_SYSTICK_CTRL = ENABLE | CORE_CLOCK;
        control = CYCLET_SYSTICK_CTRL;
        ours = true;
        tick->witness = NULL;
    }
    if (!tick->witness)
        tick->load = UINT32_MAX; /* so that the look below starts over */
    adopt(tick, control, ours);
    (void)cyclet_systick_count(tick, reading);
    adopt(tick, control, ours);

    for (unsigned tries = control & ENABLE ? PATIENCE : 0; tries; tries--)
        if (CYCLET_SYSTICK_VAL != tick->entered)
            return true;
    return false;
}

CYCLET_NO_FLOATS_END
