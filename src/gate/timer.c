#include "timer.h"

#include "../base/arith.h"
#include "call_out.h"
#include "review.h"

CYCLET_NO_FLOATS_BEGIN

struct cyclet_timer *cyclet_timer;

static void read_into(const void *value)
{
    *(uint32_t *)value = cyclet_timer->read();
}

static uint32_t read_in_gate(void)
{
    uint32_t value = 0;

    cyclet_call_out(read_into, &value);
    return value;
}

uint32_t cyclet_timer_await_step(uint32_t (*read)(void), uint32_t reads)
{
    uint32_t first = read();
    uint32_t step = 0;

    while (!step && reads--)
        step = (read() - first) & cyclet_timer->mask;
    return step;
}

/* The reading that follows `before`, with the bits that the timer lacks. */
CYCLET_INLINE uint32_t reading_after(uint32_t before)
{
    return before + ((read_in_gate() - before) & cyclet_timer->mask);
}

CYCLET_ONE_COPY void cyclet_timer_read_first(struct cyclet_core *core)
{
    core->timer.reading.first = reading_after(core->timer.reading.last);
}

CYCLET_ONE_COPY void cyclet_timer_read_last(struct cyclet_core *core)
{
    core->timer.reading.last = reading_after(core->timer.reading.first);
}

void cyclet_timer_join(struct cyclet_core *core)
{
    cyclet_clear(&core->timer, sizeof core->timer);
    core->timer.reading.last = cyclet_timer->read();
    core->totals[0].reading = &core->timer.reading;
    core->totals[0].since = core->timer.reading.first = core->timer.reading.last;
}

/* Holds the timer's advance since the last gate against that of a counter of cycles. That may have
 * slept, so only more cycles than the timer accounts for mean anything. */
static uint32_t judge_by_cycles(struct cyclet_core *core, uint64_t ticks)
{
    const struct cyclet_timer *timer = cyclet_timer;
    const struct cyclet_running_total *total = &core->totals[timer->witness];
    struct cyclet_timer_state *state = &core->timer;
    uint64_t now = cyclet_total_now(total);
    uint64_t cycles = state->watching && state->flagged == total->flagged ? now - state->cycles : 0;

    state->watching = true;
    state->flagged = total->flagged;
    state->cycles = now;
    state->still_for = ticks ? 0 : state->still_for + cycles;
    state->stands &= !ticks;

    /* A coarse counter may be given whole periods late, and the core may have been made faster. So
     * the timer is watched for a step before it is blamed. */
    if (CYCLET_RARELY(state->still_for > timer->patience) && !state->stands) {
        state->stands = !cyclet_timer_await_step(read_in_gate, (uint32_t)timer->patience / 64);
        state->still_for = 0;
    }
    if (state->stands)
        return CYCLET_CAUSE_TIMER_STOOD;
    if (CYCLET_RARELY(cycles > timer->half_lap) &&
        !(CYCLET_PORT_COARSE >> core->slots[timer->witness].counter & 1) &&
        cyclet_scale(cycles, timer->hz, timer->core_hz) > ticks + timer->mask / 2)
        return CYCLET_CAUSE_TIMER_LAPPED;
    return 0;
}

void cyclet_timer_take_segment(struct cyclet_core *core, bool is_poll)
{
    const struct cyclet_timer *timer = cyclet_timer;
    const struct cyclet_reading *reading = &core->timer.reading;
    const struct cyclet_slot *slot = core->slots;
    struct cyclet_running_total *total = core->totals;
    struct cyclet_context *context = core->context;
    uint32_t count = reading->first - reading->last;
    uint64_t ticks = (uint64_t)(reading->last - total->since) + count;
    uint32_t verdict = CYCLET_LOAD(timer->verdict);

    (void)is_poll;
#if CYCLET_PORT_TIMER_CYCLES
    if (timer->gives_cycles)
        verdict |= cyclet_port_witness_timer(&core->port, (uint32_t)ticks, timer->mask, is_poll);
#endif
    if (timer->witness)
        verdict |= judge_by_cycles(core, ticks);
    if (CYCLET_RARELY(!count) && slot->must_move)
        verdict |= CYCLET_CAUSE_TIMER_STOOD;
    if (CYCLET_RARELY(cyclet_seems_to_go_back(reading)))
        verdict |= CYCLET_CAUSE_WENT_BACK;
    total->count += ticks;
    total->since = reading->first;

    uint32_t flags = CYCLET_RARELY(verdict) ? cyclet_note_verdict(total, verdict) : 0;
    uint64_t due = ((uint64_t)slot->cost << 32 | slot->cost_fraction) + core->timer.fractions;
    uint32_t cost = (uint32_t)(due >> 32);

    core->timer.fractions = (uint32_t)due;
    if (context->stops)
        context->top->ready = NULL; /* as in a review */
    else if (flags || (count | context->clocks[0]) >= CYCLET_CLOCK_LIMIT)
        cyclet_clock_carry(context, 0, (uint64_t)count - cost, flags);
    else
        context->clocks[0] += count - cost;
}

CYCLET_NO_FLOATS_END
