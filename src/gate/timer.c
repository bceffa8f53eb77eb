#include "timer.h"

#include "../base/arith.h"
#include "review.h"

CYCLET_NO_FLOATS_BEGIN

CYCLET_LINKED_BY_NAME struct cyclet_timer *cyclet_timer;

static uint32_t read_in_gate(void)
{
    bool saved;

    return cyclet_call_out_to_read(cyclet_timer->read, &saved);
}

uint32_t cyclet_timer_await_step(uint32_t (*read)(void), uint32_t reads)
{
    uint32_t first = read();
    uint32_t step = 0;

    while (!step && reads--)
        step = (read() - first) & cyclet_timer->mask;
    return step;
}

uint32_t cyclet_timer_least_rate(const struct cyclet_timer *timer, uint64_t core_hz)
{
    uint64_t rate = cyclet_scale(core_hz, CYCLET_RATE_ONE / 16 * 15, timer->hz);

    return rate >> 32 ? UINT32_MAX : (uint32_t)rate;
}

/* The fewest ticks between two reads in a row. The first tries are cold. */
static int32_t time_a_read(void)
{
    uint32_t least = INT32_MAX;

    for (unsigned tries = 0; tries < 4; tries++) {
        uint32_t first = read_in_gate();
        uint32_t gap = (read_in_gate() - first) & cyclet_timer->mask;

        least = gap < least ? gap : least;
    }
    return (int32_t)least;
}

void cyclet_timer_time_usual_read(void)
{
    (void)cyclet_call_out_to_read(cyclet_timer->read, &cyclet_timer->usually_saves);
    if (CYCLET_SPARES_FLOATS_)
        cyclet_timer->usual_gap = time_a_read();
}

/* A segment holds the restoring of registers after one read, and their saving before the next. Each
 * is about half of what they add between two reads in a row. */
static int32_t cost_of_unusual_reads(const struct cyclet_timer_state *state)
{
    struct cyclet_timer *timer = cyclet_timer;
    bool first = state->saved_first != timer->usually_saves;

    if (first && !timer->unusual_timed) {
        timer->unusual_gap = time_a_read() - timer->usual_gap;
        timer->unusual_timed = true;
    }
    return timer->unusual_gap * (first + (state->saved_last != timer->usually_saves)) / 2;
}

void cyclet_timer_join(struct cyclet_core *core)
{
    cyclet_clear(&core->timer, sizeof core->timer);
    core->timer.reading.last = cyclet_timer->read();
    core->timer.saved_last = cyclet_timer->usually_saves;
    core->totals[0].reading = &core->timer.reading;
    core->timer.reading.first = core->timer.reading.last;
    cyclet_total_set(core->totals, 0);
}

#if CYCLET_PORT_TIMER_CYCLES
/* The other way round: a counter that runs in sleep must keep up with the timer. */
static void check_cycles(struct cyclet_core *core, uint64_t ticks, uint64_t cycles)
{
    unsigned slot = cyclet_timer->witness;
    uint32_t sure = ticks >> 32 ? UINT32_MAX : (uint32_t)ticks - !!ticks;
    uint64_t least = (uint64_t)sure * cyclet_timer->least_rate / CYCLET_RATE_ONE;

    if (least <= cycles || !cyclet_port_has_lost(&core->port, least - cycles))
        return;

    uint32_t flags = cyclet_note_verdict(&core->totals[slot], CYCLET_CAUSE_BEHIND_TIMER);
    if (!core->context->stops)
        cyclet_clock_carry(core->context, slot, 0, flags);
}
#endif

/* Holds the timer's advance since the last gate against that of a counter of cycles. That may have
 * slept, so only more cycles than the timer accounts for mean anything. */
static uint32_t judge_by_cycles(struct cyclet_core *core, uint64_t ticks)
{
    const struct cyclet_timer *timer = cyclet_timer;
    const struct cyclet_running_total *total = &core->totals[timer->witness];
    struct cyclet_timer_state *state = &core->timer;
    uint64_t now = cyclet_total_now(total);
    bool comparable = state->watching && state->flagged == total->flagged;
    uint64_t cycles = comparable ? now - state->cycles : 0;

#if CYCLET_PORT_TIMER_CYCLES
    if (comparable && timer->least_rate)
        check_cycles(core, ticks, cycles);
#endif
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
    core->timer.trusted = !timer->gives_cycles || (verdict & CYCLET_VERDICT_CHECKED);
    if (timer->witness)
        verdict |= judge_by_cycles(core, ticks);
    if (CYCLET_RARELY(!count) && slot->must_move)
        verdict |= CYCLET_CAUSE_TIMER_STOOD;
    if (CYCLET_RARELY(cyclet_seems_to_go_back(reading) ||
                      (int32_t)(reading->last - total->since) < 0))
        verdict |= CYCLET_CAUSE_WENT_BACK;
    cyclet_total_set(total, total->count + ticks);

    uint32_t flags = CYCLET_RARELY(verdict) ? cyclet_note_verdict(total, verdict) : 0;
    int32_t cost = (int32_t)cyclet_timer_take_cost(core);

    if (CYCLET_SPARES_FLOATS_)
        cost += cost_of_unusual_reads(&core->timer);
    if (context->stops)
        cyclet_frame_bar_quick_marks(context->top);
    else if (flags || (count | context->clocks[0]) >= CYCLET_CLOCK_LIMIT)
        cyclet_clock_carry(context, 0, (uint64_t)((int64_t)count - cost), flags);
    else
        context->clocks[0] += count - (uint32_t)cost;
}

CYCLET_NO_FLOATS_END
