/* A plan that the host has made. Nothing is decided here: the chip is only asked whether it can do
 * what the plan says. */
#include <cyclet/plan.h>

#include "plan.h"

static void take_event(struct cyclet_event *event, const struct cyclet_planned_event *planned)
{
    cyclet_clear(event, sizeof *event);
    event->name = planned->name;
    event->note = planned->note;
    event->code = planned->code;
    event->counters = planned->counters;
    event->portable = planned->portable;
    event->options = planned->options;
    event->flags = planned->flags;
}

static void take_metric(struct cyclet_ratio *ratio, const struct cyclet_planned_metric *planned)
{
    ratio->name = planned->name;
    ratio->note = planned->note;
    ratio->kind = planned->kind;
    ratio->operands[0] = planned->operands[0];
    ratio->operands[1] = planned->operands[1];
    ratio->operands[2] = planned->operands[2];
}

static int take_slot(struct cyclet_plan *plan, const struct cyclet_planned_slot *planned,
                     const struct cyclet_target *target, struct cyclet_fault *fault)
{
    struct cyclet_event *event = &plan->events[planned->event];
    struct cyclet_pass *pass = &plan->passes[planned->pass];
    uint32_t counter = UINT32_C(1) << planned->counter;

    cyclet_event_admit(event, target);
    if (!event->counters && (target->present & counter))
        return cyclet_fault_event(fault, CYCLET_ERR_UNAVAILABLE, event->note, event);
    if (!(event->counters & counter))
        return cyclet_fault_event(fault, CYCLET_ERR_CONFLICT,
                                  "this chip lacks the planned one: see cyclet plan --counters",
                                  event);
    cyclet_pass_add(plan, pass, planned->event, planned->counter);
    pass->slots[pass->width - 1].code = planned->code; /* it may differ from counter to counter */
    return 0;
}

int cyclet_plan_constant(struct cyclet_plan *plan, const struct cyclet_constant_plan *planned,
                         const struct cyclet_target *target, struct cyclet_arena *arena,
                         struct cyclet_fault *fault)
{
    const char *cpu = target->cpu->name;
    int error = 0;

    if (!planned || !planned->slot_count)
        return cyclet_fault_event(fault, CYCLET_ERR_ARGUMENT, NULL, NULL);
    if (!cyclet_string_equal(planned->cpu, cpu))
        return cyclet_fault(fault, CYCLET_ERR_UNAVAILABLE,
                            "the chip is this CPU, but the plan is for another",
                            (struct cyclet_slice){cpu, cyclet_length(cpu)});

    plan->hint = (size_t)planned->event_count + planned->metric_count;
    if (plan->hint < planned->slot_count)
        plan->hint = planned->slot_count;
    plan->events = cyclet_arena_take(arena, planned->event_count * sizeof *plan->events);
    plan->ratios = cyclet_arena_take(arena, planned->metric_count * sizeof *plan->ratios);
    if (!plan->events || !plan->ratios ||
        !cyclet_passes_make(plan, arena, planned->pass_count, planned->slot_count))
        return CYCLET_ERR_MEMORY;

    for (unsigned i = 0; i < planned->event_count; i++)
        take_event(&plan->events[plan->event_count++], &planned->events[i]);
    for (unsigned i = 0; i < planned->metric_count; i++)
        take_metric(&plan->ratios[plan->ratio_count++], &planned->metrics[i]);
    for (unsigned i = 0; !error && i < planned->slot_count; i++)
        error = take_slot(plan, &planned->slots[i], target, fault);
    plan->steady = planned->in_every_pass;
    return error;
}
