/* Keeping count of SysTick's roll-overs, and saying when some may have been missed.
 *
 * The tick is raised as VAL reaches 0, and VAL rolls over to LOAD one count later. A roll-over
 * shows as VAL having risen, or else as the tick being pending, so a handler that preempts the
 * tick's own sees it too. One kind shows neither way: a tick that is taken later in its period than
 * the last read was in the one before. It is found by counting the polls from the tick's handler.
 * It happened in the code that the tick interrupted, and is deferred until a segment of that
 * code ends.
 *
 *     VAL          3  2  1  0  LOAD ...   (handler runs and polls)
 *     pending      0  0  0  1  1    1     0
 *     `unpolled`   0  0  0  0  1    1     0       at a read in each column
 *
 * Where COUNTFLAG is cyclet's to clear, it stands for both the pending bit and the poll. */
#include <cyclet/port.h>

CYCLET_NO_FLOATS_BEGIN

/* Source: CMSIS 6, core_cm0.h. */
#define ICSR CYCLET_ICSR
#define PENDSTSET CYCLET_ICSR_PENDSTSET
#define ENABLE 1U
#define TICKINT 2U
#define CORE_CLOCK 4U
#define SETTINGS 7U
#define COUNTFLAG (UINT32_C(1) << 16)
#define LONGEST 0xffffffU

/* Exceptions that never run inside the tick's handler, as bits: none, SVCall and PendSV. */
#define THREAD_MODE 0
#define BELOW_TICK (1U << THREAD_MODE | 1U << 11 | 1U << 14)

#define MOST_DEFERRED (UINT32_C(1) << 30)
/* Counts that are sure to outlast the way from one register read to the next. */
#define MARGIN 256
/* Cycles from a roll-over to the first read of a prompt poll. */
#define POLL_LATENCY 64
/* Reads that outlast one count of 32 kHz on a core of 1 GHz. */
#define READS_FOR_A_COUNT 32768

/* A tick may be this late, or 1/128 of the period if that is more, and still count as one. In a
 * period of less than the second figure, cyclet's own marks make lateness say nothing. */
#define LEAST_PATIENCE 448U
#define SHORTEST_JUDGED_PERIOD 4096U

/* One period with no poll may be the timer being set up again. After this many, there are taken to
 * be others that left no sign. */
#define TOO_MANY_MISSED 2

/* A start waits for a tick if the period is below this. A turn of its loop takes over 4 cycles. */
#define LONGEST_AWAITED (UINT32_C(1) << 19)

/* Polls that come from one place, this soon after each other, may be a loop. Each adds 4 to a
 * score, and each tick takes 1 off. Late ticks are seldom enough to stay below the mark. */
#define CLOSE_BEHIND 128U
#define MAY_BE_A_LOOP 12
#define TOP_SCORE 32

static bool uses_countflag(const struct cyclet_systick *tick)
{
    return tick->signal_mask != PENDSTSET;
}

static void adopt(struct cyclet_systick *tick, uint32_t control, bool ours)
{
    bool countflag = ours || CYCLET_SYSTICK_COUNTFLAG;

    tick->control = control & SETTINGS;
    tick->reloaded = false;
    tick->signal = countflag ? &CYCLET_SYSTICK_CTRL : &ICSR;
    tick->signal_mask = countflag ? COUNTFLAG | SETTINGS : PENDSTSET;
    tick->expected = CYCLET_SYSTICK_UNSETTLED;
}

static void add_period(struct cyclet_systick *tick)
{
    tick->base += tick->load + 1;
    tick->unpolled++;
    tick->polled_lately = false;
}

static void note_missed_period(struct cyclet_systick *tick)
{
    if (tick->missed < TOO_MANY_MISSED)
        tick->missed++;
}

/* Without COUNTFLAG, only the tick's polls show whole periods. */
static bool is_distrusted(const struct cyclet_systick *tick)
{
    return !uses_countflag(tick) && (!tick->handler_polls || tick->missed >= TOO_MANY_MISSED);
}

/* Finishes what cyclet_systick_read_first began at a prompt tick. */
static void take_up_roll_over(struct cyclet_systick *tick)
{
    if (tick->expected == CYCLET_SYSTICK_ROLLED) {
        tick->unpolled = 1;
        tick->polled_lately = false;
    }
}

/* Says whether the next read may be the usual one, and whether the core has news to hear. */
static bool settle(struct cyclet_systick *tick)
{
    bool news = tick->verdict || tick->deferred || is_distrusted(tick) != tick->distrust_told;

    if ((uint32_t)tick->unpolled | news | tick->reloaded)
        tick->expected = CYCLET_SYSTICK_UNSETTLED;
    else
        tick->expected = tick->load ^ (tick->control & tick->signal_mask);
    tick->prompt =
        tick->loop_score || tick->loop_gap || !tick->handler_polls || uses_countflag(tick)
            ? UINT32_MAX
            : tick->load - tick->usual_latency - tick->load / 128 - MARGIN / 4;
    return news;
}

/* Whether a tick that has waited for so many counts may stand for several. */
static bool is_late(const struct cyclet_systick *tick, uint32_t counts)
{
    return (int32_t)counts > (int32_t)LEAST_PATIENCE && counts > tick->load / 128 &&
           tick->load >= SHORTEST_JUDGED_PERIOD;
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

/* Someone has set the timer anew, and how long it ran before that is lost. */
static void start_over(struct cyclet_systick *tick, uint32_t value, uint32_t seen,
                       uint32_t exception)
{
    tick->verdict |= CYCLET_CAUSE_NEW_RELOAD;
    tick->load = CYCLET_SYSTICK_LOAD;
    tick->base += value - tick->left;
    tick->reloaded = true;
    tick->waiting = false;
    if (uses_countflag(tick))
        adopt(tick, seen, false);

    /* A tick that has been raised since VAL was read is counted when VAL is seen to rise. */
    bool pending = ICSR & tick->signal_mask & PENDSTSET;
    pending &= !value || CYCLET_SYSTICK_VAL - 1 < value;
    tick->unpolled =
        pending - !value + (exception == CYCLET_SYSTICK_HANDLER && !uses_countflag(tick));
}

static void count_roll_overs(struct cyclet_systick *tick, uint32_t value, uint32_t seen,
                             uint32_t exception)
{
    uint32_t later = CYCLET_SYSTICK_VAL;
    int32_t pending = !!(seen & PENDSTSET);
    bool has_tick = tick->control & TICKINT;
    uint32_t cause = has_tick ? CYCLET_CAUSE_LATE_TICK : CYCLET_CAUSE_UNPOLLED_PERIOD;

    /* With no tick, polls that have come in every period so far are trusted to go on. */
    bool watched = !has_tick && tick->polled_lately && tick->missed < TOO_MANY_MISSED;

    /* How much of this segment has passed since a tick was due. */
    uint32_t overdue = tick->unpolled > 0 && !uses_countflag(tick) ? tick->left - value : 0;

    tick->unpolled -= !!(seen & COUNTFLAG);
    if (value > tick->left) {
        add_period(tick);
        overdue = tick->load - value;
    }

    /* A tick may have been raised whose roll-over came after VAL was read, or has yet to come. */
    bool racing = later > value || !later;
    tick->waiting = pending && !racing;
    if (tick->unpolled < pending - racing) {
        add_period(tick);
        overdue = tick->load - value;
        tick->verdict |= is_one_period(tick, value, exception) ? 0 : cause;
        if (uses_countflag(tick))
            note_missed_period(tick);
    }

    /* A handler that does not poll, or another reader of COUNTFLAG, may have hidden any number. */
    if (tick->unpolled > pending && (exception == THREAD_MODE || uses_countflag(tick))) {
        tick->unpolled = pending;
        if (has_tick && !pending && !tick->polled_lately && !uses_countflag(tick)) {
            note_missed_period(tick);
            cause = CYCLET_CAUSE_UNPOLLED_TICK;
        }
        tick->verdict |= cause;
    }
    if (!watched && is_late(tick, overdue - (pending ? 0 : tick->usual_latency)))
        tick->verdict |= cause;
}

static bool look(struct cyclet_systick *tick, struct cyclet_reading *reading, uint32_t value,
                 uint32_t seen)
{
    uint32_t exception = cyclet_exception();
    bool pending = seen & PENDSTSET;

    take_up_roll_over(tick);
    if (tick->left > tick->entered) {
        bool polled = tick->polled_lately;

        add_period(tick);
        reading->last += tick->load + 1;
        tick->polled_lately = polled && uses_countflag(tick);
    }
    if (CYCLET_SYSTICK_LOAD != tick->load ||
        ((seen ^ tick->control) & tick->signal_mask & SETTINGS))
        start_over(tick, value, seen, exception);
    else
        count_roll_overs(tick, value, seen, exception);

    /* Each of these shows that the handler which deferred the counts has returned. */
    if (tick->deferred && ((exception < CYCLET_SYSTICK_HANDLER && (BELOW_TICK >> exception & 1)) ||
                           (value > tick->left && !pending))) {
        tick->verdict |= tick->deferred < MOST_DEFERRED ? 0 : CYCLET_CAUSE_LATE_TICK;
        tick->base += tick->deferred;
        tick->deferred = 0;
    }
    if (tick->deferred && exception != CYCLET_SYSTICK_HANDLER)
        tick->verdict |= CYCLET_CAUSE_LATE_TICK; /* a span might end here, a period short */
    if (tick->missed && !tick->handler_polls && !uses_countflag(tick))
        tick->verdict |= CYCLET_CAUSE_UNPOLLED_TICK; /* which a later poll must not undo */

    /* The clock may have changed with the reload. Here the owner's handler has had its turn at
     * COUNTFLAG, and no roll-over is near, so reading CTRL takes nothing from it. */
    if (tick->reloaded && !pending && (value > MARGIN || value > tick->load / 2) &&
        exception == THREAD_MODE)
        adopt(tick, CYCLET_SYSTICK_CTRL, false);
    if (tick->core_cycles && !(tick->control & CORE_CLOCK))
        tick->verdict |= CYCLET_CAUSE_NEW_RELOAD;
    return settle(tick);
}

/* A prompt tick's handler may have marks before its poll, and they have nothing to look at. */
bool cyclet_systick_look(struct cyclet_systick *tick, struct cyclet_reading *reading,
                         uint32_t value, uint32_t seen)
{
    if (tick->expected == CYCLET_SYSTICK_ROLLED && (seen ^ CYCLET_SYSTICK_LOAD) == tick->load &&
        value <= tick->left && tick->left <= tick->entered &&
        cyclet_exception() == CYCLET_SYSTICK_HANDLER)
        return false;
    return look(tick, reading, value, seen);
}

/* The poll that comes first in each tick has come again, and VAL has not risen. It is either the
 * next tick, a little later than the last, or a loop. A loop is believed only if the start saw it.
 */
static void judge_repeated_poll(struct cyclet_systick *tick)
{
    uint32_t gap = tick->polled_at - tick->entered;
    uint32_t latency = tick->entered ? tick->load - tick->entered - tick->usual_latency : 0;

    /* On a slow clock the gap is 0 for every tick. */
    if (gap && !tick->waiting) {
        if (tick->awaited && gap > tick->loop_gap && !is_late(tick, gap))
            tick->loop_gap = gap + CLOSE_BEHIND;
        if (gap <= tick->loop_gap)
            return;
        if (gap < CLOSE_BEHIND && tick->loop_score < TOP_SCORE)
            tick->loop_score = (uint8_t)(tick->loop_score + 4);
    }
    if (tick->deferred < MOST_DEFERRED)
        tick->deferred += tick->load + 1;
    if (tick->loop_gap || tick->loop_score >= MAY_BE_A_LOOP ||
        is_late(tick, tick->waiting ? tick->load : latency))
        tick->verdict |= CYCLET_CAUSE_LATE_TICK;
}

bool cyclet_systick_count_poll(struct cyclet_systick *tick, const void *site)
{
    bool from_tick = cyclet_exception() == CYCLET_SYSTICK_HANDLER;
    bool rolled = tick->expected == CYCLET_SYSTICK_ROLLED;

    take_up_roll_over(tick);
    tick->polled_lately |= from_tick || uses_countflag(tick);
    if (!from_tick)
        return rolled && settle(tick);

    /* The first tick runs from cold caches, and its latency would let later ones hide more. */
    if (tick->load - tick->entered < (tick->handler_polls ? tick->usual_latency : tick->load / 4))
        tick->usual_latency = tick->load - tick->entered;
    if (!tick->handler_polls)
        tick->missed = 0; /* those segments have been flagged for good */
    tick->handler_polls = true;
    if (uses_countflag(tick))
        return false;

    /* On a slow clock the handler may run while VAL is still 0, ahead of the roll-over. */
    if (tick->unpolled > tick->waiting - !tick->entered) {
        tick->unpolled--;
        tick->first_site = site;
        if (tick->loop_score)
            tick->loop_score--;
    } else if (site == tick->first_site || !tick->first_site) {
        judge_repeated_poll(tick);
    }
    tick->polled_at = CYCLET_SYSTICK_VAL;
    return settle(tick);
}

uint32_t cyclet_systick_verdict(struct cyclet_systick *tick)
{
    uint32_t verdict = tick->verdict;

    if (CYCLET_SYSTICK_VAL != tick->entered) /* it moves, whatever the count */
        verdict |= CYCLET_VERDICT_CHECKED;
    if (tick->deferred)
        verdict |= CYCLET_VERDICT_DEFERRED;
    tick->verdict = 0;
    tick->distrust_told = is_distrusted(tick);
    if (tick->distrust_told)
        verdict |= CYCLET_VERDICT_DISTRUST;
    return verdict;
}

uint32_t cyclet_systick_count(struct cyclet_systick *tick, struct cyclet_reading *reading)
{
    uint32_t value = CYCLET_SYSTICK_VAL;

    (void)look(tick, reading, value, *tick->signal & tick->signal_mask);
    tick->left = tick->entered = value;
    return tick->base - value;
}

bool cyclet_systick_open(struct cyclet_systick *tick, struct cyclet_reading *reading)
{
    bool ours = false;

    if (tick->signal) {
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
        tick->signal = NULL;
    }
    if (!tick->signal)
        tick->load = UINT32_MAX; /* so that the look below starts over */
    if (!(control & TICKINT))
        tick->handler_polls = false;
    adopt(tick, control, ours);
    (void)cyclet_systick_count(tick, reading);
    adopt(tick, control, ours);

    for (unsigned tries = control & ENABLE ? READS_FOR_A_COUNT : 0; tries; tries--)
        if (CYCLET_SYSTICK_VAL != tick->entered)
            return true;
    return false;
}

void cyclet_systick_await_tick(volatile struct cyclet_systick *tick)
{
    bool polled_before = tick->handler_polls;
    uint32_t value = CYCLET_SYSTICK_VAL;

    tick->missed = !(tick->control & TICKINT) && tick->signal_mask == PENDSTSET;
    tick->polled_lately = false;
    tick->loop_gap = tick->loop_score = 0;
    if (!(tick->control & TICKINT) || tick->load >= LONGEST_AWAITED || (ICSR & PENDSTSET))
        return;
    tick->prompt = UINT32_MAX;
    tick->usual_latency = 0;
    tick->handler_polls = false;
    tick->awaited = true;
    for (uint32_t turns = LONGEST_AWAITED / 4; turns && !tick->handler_polls; turns--) {
        uint32_t before = value;

        value = CYCLET_SYSTICK_VAL;
        if (before && value > before) /* it is also 0 just after it has been set up */
            break;
    }
    cyclet_synchronize();
    tick->awaited = false;
    if (ICSR & PENDSTSET) /* it is masked, so nothing has been learnt */
        tick->handler_polls = polled_before;
    else
        tick->missed = !tick->handler_polls;
}

CYCLET_NO_FLOATS_END
