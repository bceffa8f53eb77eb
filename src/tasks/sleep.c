/* Tickless idle. The kernel's ticks, and how far its timer is into one, say how many cycles have
 * passed. Those that the counter has missed are added to its running total and to the idle task. */
#include <cyclet/kernel.h>

#include "../base/arith.h"
#include "../gate/review.h"
#include "../session/session.h"

static struct {
    bool open;
    bool exact; /* the port knows where in a tick it is */
    uint8_t slot;
    uint32_t period; /* of the tick, in counts of its timer */
    uint32_t rate;   /* the counter's counts for one of those, times CYCLET_RATE_ONE */
    uint32_t mask;

    /* At the begin. */
    uint32_t ticks;
    int64_t phase;
    uint64_t total;
} idle;

/* The division takes long, so it is done only when a clock has changed. */
static struct {
    uint32_t core_hz, timer_hz, rate;
} clocks;

struct beginning {
    const struct cyclet_tick *tick;
    uint32_t ticks;
};

#if CYCLET_PORT_TICKLESS
static void review_next_segment(struct cyclet_running_total *total)
{
    cyclet_total_fold(total);
    cyclet_total_due_sooner(total, CYCLET_REVIEW_AT_ONCE);
}
#endif

/* The slot that has the cycles in every pass, or cyclet_plan.steady. */
static unsigned slot_of_cycles(const struct cyclet_core *core)
{
    unsigned slot = cyclet_plan.timers;

    while (slot < cyclet_plan.steady && slot != core->witnessed &&
           core->slots[slot].event != cyclet_cycles_event())
        slot++;
    return slot;
}

/* Out of line, or GCC would widen the operands, for which the Emotion Engine has no libgcc. */
CYCLET_NOINLINE static uint64_t product(uint32_t a, uint32_t b)
{
    return (uint64_t)a * b;
}

static int64_t cycles_in(uint32_t ticks)
{
    uint64_t counts = product(ticks, idle.period);
    uint64_t high = product((uint32_t)(counts >> 32), idle.rate) << 32;

    return (int64_t)((high + product((uint32_t)counts, idle.rate)) / CYCLET_RATE_ONE);
}

static void begin_sleep(const void *argument, struct cyclet_core *core)
{
    const struct beginning *beginning = argument;
    const struct cyclet_tick *tick = beginning->tick;
    unsigned slot = slot_of_cycles(core);

    if (slot >= cyclet_plan.steady)
        return;
    idle.slot = (uint8_t)slot;
    idle.period = tick->period;
    idle.rate = clocks.rate;
    idle.mask = tick->mask;
    idle.ticks = beginning->ticks;
    idle.phase = cycles_in(1); /* at most */
    idle.total = cyclet_total_now(&core->totals[slot]);
#if CYCLET_PORT_TICKLESS
    cyclet_do_poll(NULL, core); /* which checks all that came before */
    idle.exact =
        cyclet_port_sleep_begin(&core->port, core->slots[slot].counter, idle.period, &idle.rate);
    if (idle.exact) {
        idle.phase = cyclet_port_tick_phase(&core->port);
        review_next_segment(&core->totals[slot]);
    }
#endif
    idle.open = idle.exact || !cyclet_plan.timers;
}

/* `phase` is the cycles since the last of the ticks, or fewer if that is not known. */
static void add_missed_cycles(struct cyclet_core *core, uint32_t ticks, int64_t phase)
{
    struct cyclet_running_total *total = &core->totals[idle.slot];
    int64_t passed = cycles_in((ticks - idle.ticks) & idle.mask) + phase - idle.phase;
    int64_t missed = passed - (int64_t)(cyclet_total_now(total) - idle.total);

    /* They are not a handler's, so the end will see to them. */
    if (missed <= 0 || core->context->interrupted)
        return;
#if CYCLET_PORT_TICKLESS
    if (idle.exact && !cyclet_port_has_slept(&core->port, (uint64_t)missed))
        return;
#endif

    uint32_t flags = idle.exact ? 0 : cyclet_note_verdict(total, CYCLET_CAUSE_CLOCKS_DISAGREE);
    total->count += (uint64_t)missed;
    total->changes++;
    core->timer.watching = false; /* the user's timer has had this time already */
    if (!core->context->stops)
        cyclet_clock_carry(core->context, idle.slot, (uint64_t)missed, flags);
}

static void end_sleep(const void *ticks, struct cyclet_core *core)
{
    idle.open = false;
#if CYCLET_PORT_TICKLESS
    if (idle.exact) {
        add_missed_cycles(core, *(const uint32_t *)ticks, cyclet_port_tick_phase(&core->port));
        if (cyclet_port_sleep_end(&core->port))
            review_next_segment(&core->totals[idle.slot]);
        return;
    }
#endif
    add_missed_cycles(core, *(const uint32_t *)ticks, 0);
}

/* Once the tick is back, the end would have nothing to add. */
static void update_sleep(const void *ticks, struct cyclet_core *core)
{
#if CYCLET_PORT_TICKLESS
    if (idle.exact && !core->context->interrupted && cyclet_port_tick_is_back(&core->port)) {
        end_sleep(ticks, core);
        return;
    }
#endif
    /* A timer that is yet to be restarted may then seem to have counted up to a tick. */
    add_missed_cycles(core, *(const uint32_t *)ticks, idle.exact ? -cycles_in(1) : 0);
}

void(cyclet_sleep_begin)(const struct cyclet_tick *tick, uint32_t ticks)
{
    const struct beginning beginning = {tick, ticks};

    if (CYCLET_PARALLEL || !tick->period || !tick->timer_hz)
        return;
    if (tick->core_hz != clocks.core_hz || tick->timer_hz != clocks.timer_hz) {
        clocks.core_hz = tick->core_hz;
        clocks.timer_hz = tick->timer_hz;
        clocks.rate = (uint32_t)cyclet_scale(tick->core_hz, CYCLET_RATE_ONE, tick->timer_hz);
    }
    cyclet_pass_gate(&beginning, begin_sleep);
}

void(cyclet_sleep_update)(uint32_t ticks)
{
    if (idle.open)
        cyclet_pass_gate(&ticks, update_sleep);
}

void(cyclet_sleep_end)(uint32_t ticks)
{
    if (idle.open)
        cyclet_pass_gate(&ticks, end_sleep);
    idle.open = false;
}

#if CYCLET_PORT_TICKLESS
static void expect_restart(const void *period, struct cyclet_core *core)
{
    unsigned slot = slot_of_cycles(core);

    if (slot >= cyclet_plan.steady)
        return;
    cyclet_consult_witness(core);
    cyclet_port_tick_restarts(&core->port, *(const uint32_t *)period);
    review_next_segment(&core->totals[slot]);
}
#endif

void(cyclet_tick_restarts)(uint32_t period)
{
    (void)period;
#if CYCLET_PORT_TICKLESS
    if (!CYCLET_PARALLEL)
        cyclet_pass_gate(&period, expect_restart);
#endif
}
