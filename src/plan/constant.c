/* A plan that the host has made, fitted to the chip that it runs on. */
#include <cyclet/plan.h>

#include "plan.h"

static void take_event(struct cyclet_event *event, const struct cyclet_planned_event *planned,
                       const struct cyclet_target *target)
{
    cyclet_event_init(event, target->cpu, planned->event);
    if (planned->counters) {
        event->code = planned->code;
        event->counters = planned->counters;
        event->note = NULL;
    }
    event->name = planned->name;
    event->options = (uint8_t)planned->options;
    cyclet_event_admit(event, target);
}

static void take_metric(struct cyclet_ratio *ratio, const struct cyclet_planned_metric *planned,
                        const struct cyclet_event *events)
{
    ratio->name = planned->name;
    ratio->note = planned->note;
    ratio->kind = planned->kind;
    ratio->operands[0] = planned->of;
    ratio->operands[1] = planned->plus;
    ratio->operands[2] = planned->per;
    for (unsigned i = 0; i < 3 && !ratio->note; i++)
        if (ratio->operands[i] != CYCLET_NONE && !events[ratio->operands[i]].counters)
            ratio->note = events[ratio->operands[i]].note;
}

/* Fills one pass from its planned slots, leaving out the events that this chip lacks. */
static int take_pass(struct cyclet_plan *plan, struct cyclet_pass *pass,
                     const struct cyclet_planned_slot *first, const struct cyclet_planned_slot *end,
                     struct cyclet_fault *fault)
{
    uint32_t promised = 0;

    for (const struct cyclet_planned_slot *slot = first; slot != end; slot++)
        promised |= plan->events[slot->event].counters & UINT32_C(1) << slot->counter;
    for (const struct cyclet_planned_slot *slot = first; slot != end; slot++) {
        const struct cyclet_event *event = &plan->events[slot->event];
        uint32_t usable = event->counters & UINT32_C(1) << slot->counter;

        if (!event->counters)
            continue;
        if (!usable)
            usable = event->counters & ~(promised | pass->set);
        if (!usable)
            return cyclet_fault_event(fault, CYCLET_ERR_CONFLICT,
                                      "this chip has fewer counters than the plan", event);
        cyclet_pass_add(plan, pass, slot->event, cyclet_lowest_counter(usable));
    }
    return 0;
}

int cyclet_plan_constant(struct cyclet_plan *plan, const struct cyclet_constant_plan *planned,
                         const struct cyclet_target *target, struct cyclet_arena *arena,
                         struct cyclet_fault *fault)
{
    if (!planned || !planned->slot_count)
        return cyclet_fault_event(fault, CYCLET_ERR_ARGUMENT, NULL, NULL);
    plan->hint = (size_t)planned->event_count + planned->metric_count + planned->slot_count;
    plan->events = cyclet_arena_take(arena, planned->event_count * sizeof *plan->events);
    plan->ratios = cyclet_arena_take(arena, planned->metric_count * sizeof *plan->ratios);
    if (!plan->events || !plan->ratios ||
        !cyclet_passes_make(plan, arena, planned->pass_count, planned->slot_count))
        return CYCLET_ERR_MEMORY;
    for (unsigned i = 0; i < planned->event_count; i++)
        take_event(&plan->events[plan->event_count++], &planned->events[i], target);
    for (unsigned i = 0; i < planned->metric_count; i++)
        take_metric(&plan->ratios[plan->ratio_count++], &planned->metrics[i], plan->events);
    for (unsigned i = 0; i < planned->in_every_pass; i++)
        if (plan->events[planned->slots[i].event].counters)
            plan->steady++;

    /* A pass that is left with no event of its own is dropped. */
    const struct cyclet_planned_slot *last = planned->slots + planned->slot_count;
    struct cyclet_pass *pass = plan->passes;
    for (const struct cyclet_planned_slot *first = planned->slots, *end; first != last;
         first = end) {
        unsigned available = 0;

        for (end = first; end != last && end->pass == first->pass; end++)
            available += plan->events[end->event].counters != 0;
        if (available > plan->steady || (available && end == last && pass == plan->passes)) {
            int error = take_pass(plan, pass++, first, end, fault);

            if (error)
                return error;
        }
    }
    plan->pass_count = (uint16_t)(pass - plan->passes);
    if (plan->pass_count == 1)
        plan->steady = plan->width;
    return plan->pass_count
               ? 0
               : cyclet_fault_event(fault, CYCLET_ERR_UNAVAILABLE, plan->events->note, plan->events);
}
