/* What a start does for cyclet_use_timer. Only that call links any of this. */
#include "../base/arith.h"
#include "../base/pool.h"
#include "../gate/timer.h"
#include "error.h"
#include "session.h"

/* A start times this many ticks, and at least this many cycles, to learn the core's clock. */
#define TICKS_TIMED 16U
#define CYCLES_TIMED 16384U

/* No core reads a timer through a call more often than this in a second. */
#define READS_A_SECOND 500000000U

static struct cyclet_timer offered, in_use;

static uint32_t reads_for_a_step(void)
{
    return 1000 + (uint32_t)cyclet_scale(READS_A_SECOND, 1, in_use.hz);
}

static uint32_t await_step(void)
{
    return cyclet_timer_await_step(in_use.read, reads_for_a_step());
}

#if CYCLET_PORT_TIMER_CYCLES
static bool counts_cycles(void)
{
    uintptr_t key = cyclet_irq_save();
    bool in_step = cyclet_declared_hz ? cyclet_declared_hz == in_use.hz
                                      : cyclet_port_in_step(in_use.read, in_use.mask);

    cyclet_irq_restore(key);
    return in_step;
}
#endif

static void open_unit(struct cyclet_target *target, struct cyclet_unit *unit)
{
    if (!cyclet_session.started) { /* or this is another core, which follows the first */
        cyclet_copy(&in_use, &offered, sizeof in_use);
        cyclet_timer = &in_use;
#if CYCLET_PORT_TIMER_CYCLES
        in_use.gives_cycles = counts_cycles();
#endif
    }
#if CYCLET_PORT_TIMER_CYCLES
    if (in_use.gives_cycles) {
        cyclet_target_open(target, unit, cyclet_port_open_for_timer);
        unit->clock_hz = in_use.hz;
        target->check = cyclet_port_check_for_timer;
        return;
    }
#endif
    cyclet_unit_open(target, unit);
}

/* Adds an event after the user's. Returns its position, or an error. */
static int add_timer_event(void)
{
    struct cyclet_plan *plan = &cyclet_plan;
    size_t size = plan->event_count * sizeof *plan->events;
    struct cyclet_event *events = cyclet_arena_take(&cyclet_pool.arena, size + sizeof *events);

    if (!events)
        return CYCLET_ERR_MEMORY;
    cyclet_copy(events, plan->events, size);
    plan->events = events;

    struct cyclet_event *event = &events[plan->event_count];
    cyclet_clear(event, sizeof *event);
    event->name = "timer-ticks";
    event->counters = UINT32_MAX; /* which says that it is available */
    event->id = CYCLET_NONE;
    event->everywhere = true;
    return plan->event_count++;
}

/* Makes the passes again, with the event on the timer in slot 0 and on no counter. */
static int give_timer_a_slot(unsigned event)
{
    struct cyclet_plan *plan = &cyclet_plan;
    const struct cyclet_pass *old = plan->passes;
    int old_slot = cyclet_pass_find(old, event);

    if (!cyclet_passes_make(plan, &cyclet_pool.arena, plan->pass_count,
                            (size_t)plan->slot_count + plan->pass_count))
        return CYCLET_ERR_MEMORY;
    if (old_slot < 0 || old_slot >= plan->steady)
        plan->steady++;
    plan->slot_count = plan->width = 0;
    plan->timers = 1;
    for (struct cyclet_pass *pass = plan->passes; pass < plan->passes + plan->pass_count;
         pass++, old++) {
        cyclet_pass_add(plan, pass, event, 0);
        pass->set = 0;
        pass->slots->counter = CYCLET_NO_COUNTER;
        pass->slots->code = 0;
        pass->slots->must_move = true;
        for (const struct cyclet_slot *slot = old->slots; slot < old->slots + old->width; slot++) {
            if (slot->event == event)
                continue;
            cyclet_pass_add(plan, pass, slot->event, slot->counter);
            pass->slots[pass->width - 1].code = slot->code;
        }
    }
    return 0;
}

static int plan_timer(void)
{
    uint32_t step = await_step();
    int event = in_use.gives_cycles ? cyclet_cycles_event() : -1;

    if (step > in_use.mask / 2) /* unless an interrupt came between the two reads */
        step = await_step();
    if (!step || step > in_use.mask / 2)
        return cyclet_fail(CYCLET_ERR_UNAVAILABLE,
                           step ? "the timer does not count upward" : "the timer stands still");
    if (event >= 0)
        cyclet_unit.source =
            cyclet_plan.slot_count > 1 ? "timer, and the core's counters" : "timer";
    else
        event = add_timer_event();
    return event < 0 ? event : give_timer_a_slot((unsigned)event);
}

/* A little more than the core's clock, from the running totals of the timer and of this slot. It is
 * 0 if the cycles were flagged meanwhile. */
static uint64_t time_the_core(unsigned slot)
{
    const struct cyclet_running_total *totals = cyclet_this_core()->totals;
    uint64_t first_tick = 0, first_cycle = 0, ticks = 0, cycles = 0;
    uint32_t flagged = totals[slot].flagged;

    for (uint32_t turn = 0, limit = reads_for_a_step();
         turn < limit && (ticks <= TICKS_TIMED || cycles < CYCLES_TIMED); turn++) {
        uintptr_t key = cyclet_irq_save();

        cyclet_pass_gate(NULL, cyclet_do_nothing);
        ticks = cyclet_total_now(totals) - first_tick;
        cycles = cyclet_total_now(&totals[slot]) - first_cycle;
        cyclet_irq_restore(key);
        if (!turn) {
            first_tick = ticks;
            first_cycle = cycles;
            ticks = cycles = 0;
        }
    }
    if (ticks < 2 || flagged != totals[slot].flagged)
        return 0;
    return cyclet_scale(cycles, in_use.hz, ticks - 1);
}

/* A counter of cycles that is in every pass can show that the timer has missed some time. One that
 * rests, or that is a thread's, cannot be timed here. */
static void appoint_witness(void)
{
    int slot = cyclet_pass_find(cyclet_plan.passes, (unsigned)cyclet_cycles_event());

    if (slot < 1 || slot >= cyclet_plan.steady)
        return;

    uint64_t hz = cyclet_declared_hz ? cyclet_declared_hz : cyclet_unit.clock_hz;
    uint64_t least_hz = hz;
    if (!hz && !(CYCLET_PORT_THREADS + CYCLET_PORT_RESTS)) {
        hz = time_the_core((unsigned)slot);
        least_hz = hz - hz / (TICKS_TIMED / 2); /* it may be two ticks out */
    }
    if (!hz)
        return;

    uint64_t patience = cyclet_scale(hz, TICKS_TIMED, in_use.hz);
    in_use.core_hz = hz;
    in_use.half_lap = cyclet_scale(hz, in_use.mask / 2, in_use.hz);
    in_use.patience = patience < CYCLES_TIMED ? CYCLES_TIMED : patience;
    if (CYCLET_PORT_COARSE >> cyclet_plan.passes->slots[slot].counter & 1)
        in_use.least_rate = cyclet_timer_least_rate(&in_use, least_hz);
    CYCLET_STORE(in_use.witness, (uint8_t)slot);
}

static int finish(int error)
{
    if (!error)
        error = plan_timer();
    cyclet_plan.hint += cyclet_plan.pass_count + 1U;
    if (!error)
        cyclet_timer_time_usual_read();
    error = cyclet_start_measuring(error, cyclet_gate_for_timer);
    if (!error)
        appoint_witness();
    return error;
}

static const struct cyclet_timer_steps steps = {open_unit, finish, cyclet_timer_join};

int cyclet_use_timer(uint32_t (*read)(void), unsigned bits, uint32_t hz)
{
    if (read && (bits < 8 || bits > 32 || !hz))
        return CYCLET_ERR_ARGUMENT;
    cyclet_offered_timer = read ? &steps : NULL;
    if (read) {
        CYCLET_PORT_RETAIN((const void *)(uintptr_t)read);
        offered.read = read;
        offered.mask = UINT32_MAX >> (32 - bits);
        offered.hz = hz;
    }
    return 0;
}
