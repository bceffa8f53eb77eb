/* The counter that interrupts: it is set to a period below its limit, and set again when it has
 * passed that. Programming a counter is what acknowledges its overflow. */
#include "sampler.h"

#ifndef CYCLET_PORT_LENT
#define CYCLET_PORT_LENT 0U
#endif
#ifndef CYCLET_PORT_STAND_INS
#define CYCLET_PORT_STAND_INS 0U
#endif
#ifndef CYCLET_PORT_INTERRUPT_BIT
#define CYCLET_PORT_INTERRUPT_BIT 0U
#endif

/* A shared counter may be lent while regions read it, as long as no pass programs it again. It must
 * have 64 bits, since a gate takes a narrower one's overflow for a wrap of its own. */
static uint32_t busy_counters(const struct cyclet_event *event)
{
    const struct cyclet_plan *plan = &cyclet_plan;
    uint32_t busy = cyclet_unit.shared & ~CYCLET_PORT_LENT;

    for (const struct cyclet_pass *pass = plan->passes; pass < plan->passes + plan->pass_count;
         pass++) {
        for (unsigned i = plan->timers; i < pass->width; i++) {
            uint32_t set = UINT32_C(1) << pass->slots[i].counter;
            unsigned options = plan->events[pass->slots[i].event].options;

            if (!(set & CYCLET_PORT_LENT) || cyclet_unit.widths[pass->slots[i].counter] != 64 ||
                (plan->pass_count > 1 && i >= plan->steady) ||
                ((options ^ event->options) & CYCLET_MODES))
                busy |= set;
        }
    }
    return busy;
}

static int parse(struct cyclet_event *event, const char *text, struct cyclet_slice *term,
                 struct cyclet_fault *fault)
{
    struct cyclet_target target;

    cyclet_copy(&target, &cyclet_session.target, sizeof target);
    target.catalog = cyclet_port_catalog;
    *term = cyclet_trim(text, cyclet_length(text));

    unsigned modes = cyclet_term_options(term) & CYCLET_MODES;
    int error = cyclet_term_parse(event, &target, *term, fault);
    if (error)
        return error;
    event->options = (uint8_t)modes;
    cyclet_event_admit(event, &target);
    return event->counters ? 0 : cyclet_fault(fault, CYCLET_ERR_UNAVAILABLE, event->note, *term);
}

static unsigned highest(uint32_t set)
{
    unsigned counter = 0;

    while (set >>= 1)
        counter++;
    return counter;
}

int cyclet_trigger_plan(struct cyclet_trigger *trigger, struct cyclet_event *event,
                        const char *text, uint32_t period, struct cyclet_fault *fault)
{
    const struct cyclet_unit *unit = &cyclet_unit;
    struct cyclet_slice term;
    int error = parse(event, text, &term, fault);

    if (error)
        return error;

    uint32_t own = event->counters & unit->interrupts & (~unit->shared | CYCLET_PORT_LENT);
    uint32_t others = event->counters & unit->shared ? CYCLET_PORT_STAND_INS & unit->interrupts : 0;
    uint32_t idle = ~busy_counters(event);
    if (!(own | others))
        return cyclet_fault(fault, CYCLET_ERR_UNAVAILABLE,
                            "none of its counters can interrupt, so sample from a timer", term);
    if (!((own | others) & idle))
        return cyclet_fault(fault, CYCLET_ERR_CONFLICT,
                            "regions use all that could sample it, so give them fewer events",
                            term);

    unsigned counter = highest(own & idle ? own & idle : others & idle);
    trigger->counter = (uint8_t)counter;
    trigger->set = UINT32_C(1) << counter;
    trigger->code = cyclet_event_code(event, own & idle ? counter : highest(event->counters));
    trigger->options = event->options;
    trigger->lent = trigger->set & unit->shared;

    unsigned bits = cyclet_counter_width(unit, counter);
    trigger->limit = 1;
    for (bits = CYCLET_PORT_INTERRUPT_BIT ? CYCLET_PORT_INTERRUPT_BIT : bits; bits; bits--)
        trigger->limit += trigger->limit;
    if (trigger->limit && period > trigger->limit / 2)
        return cyclet_fault(fault, CYCLET_ERR_ARGUMENT, "the period is too long for its counter",
                            term);
    return 0;
}

/* Regions take their next reading as the gate is left, so they never see the jump. The running
 * totals are brought up to date before it, and go on after it. */
static void jump(struct cyclet_core *core, struct cyclet_trigger *trigger, uint64_t value)
{
    bool in_regions = trigger->lent && cyclet_core_is_measuring(core);

    if (in_regions)
        cyclet_core_fold_totals(core);
    if (trigger->lent)
        trigger->offset += cyclet_port_read(&core->port, trigger->counter) - value;
    cyclet_port_write(&core->port, trigger->counter, value);
    if (in_regions)
        cyclet_core_rebase(core, trigger->set);
}

static void acknowledge_overflow(struct cyclet_core *core, const struct cyclet_trigger *trigger)
{
    if (!trigger->lent)
        cyclet_port_stop(&core->port, trigger->set);
    cyclet_port_program(&core->port, trigger->counter, trigger->code,
                        trigger->options | CYCLET_INTERRUPT | CYCLET_PORT_SAMPLING);
}

/* It is written last: QEMU times an overflow from the write, and only if the counter runs. */
void cyclet_trigger_arm(struct cyclet_core *core, struct cyclet_trigger *trigger, uint32_t counts)
{
    acknowledge_overflow(core, trigger);
    cyclet_port_start(&core->port, trigger->set);
    jump(core, trigger, trigger->limit - counts);
    trigger->armed = counts;
    core->sampling = trigger->set;
    core->taken |= trigger->set;
}

uint32_t cyclet_trigger_left(struct cyclet_core *core, const struct cyclet_trigger *trigger)
{
    uint64_t left = trigger->limit - cyclet_port_read(&core->port, trigger->counter);

    return left > trigger->armed ? 0 : (uint32_t)left;
}

/* A lent counter goes on from where it would have been. */
void cyclet_trigger_release(struct cyclet_core *core, struct cyclet_trigger *trigger)
{
    if (!trigger->set)
        return;
    acknowledge_overflow(core, trigger);
    jump(core, trigger,
         trigger->lent ? cyclet_port_read(&core->port, trigger->counter) + trigger->offset : 0);
    cyclet_port_program(&core->port, trigger->counter, trigger->code, trigger->options);
    core->sampling = trigger->set = 0;
}
