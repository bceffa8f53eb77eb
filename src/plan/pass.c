/* A plan's passes, once it is known which counter gets which event. */
#include "plan.h"

CYCLET_NO_FLOATS_BEGIN

unsigned cyclet_lowest_counter(uint32_t set)
{
    unsigned counter = 0;

    while (!(set >> counter & 1))
        counter++;
    return counter;
}

size_t cyclet_passes_size(size_t passes, size_t slots)
{
    return cyclet_round_up(passes * sizeof(struct cyclet_pass) +
                           slots * sizeof(struct cyclet_slot));
}

bool cyclet_passes_make(struct cyclet_plan *plan, struct cyclet_arena *arena, size_t passes,
                        size_t slots)
{
    size_t size = cyclet_passes_size(passes, slots);

    plan->passes = cyclet_arena_take(arena, size);
    if (!plan->passes)
        return false;
    cyclet_clear(plan->passes, size);
    plan->pass_count = (uint16_t)passes;
    return true;
}

void cyclet_pass_add(struct cyclet_plan *plan, struct cyclet_pass *pass, unsigned event,
                     unsigned counter)
{
    struct cyclet_slot *slot =
        (struct cyclet_slot *)(void *)(plan->passes + plan->pass_count) + plan->slot_count;
    struct cyclet_event *listed = &plan->events[event];
    const struct cyclet_row *row = cyclet_event_row(listed, counter);

    if (!pass->width) {
        pass->slots = slot;
        pass->first = plan->slot_count;
    }
    slot->event = (uint16_t)event;
    slot->counter = (uint8_t)counter;
    slot->code = row ? row->code : listed->code;
    slot->cost = CYCLET_UNCALIBRATED;
    slot->must_move =
        !(listed->options & CYCLET_MODES) &&
        (listed->portable == CYCLET_CYCLES || listed->portable == CYCLET_INSTRUCTIONS);
    plan->slot_count++;
    pass->set |= UINT32_C(1) << counter;
    if (++pass->width > plan->width)
        plan->width = pass->width;
    if (row && row->trust == CYCLET_TRUST_DOUBTFUL)
        listed->flags |= CYCLET_FLAG_DOUBTFUL;
}

int cyclet_pass_find(const struct cyclet_pass *pass, unsigned event)
{
    for (int i = 0; i < pass->width; i++)
        if (pass->slots[i].event == event)
            return i;
    return -1;
}

int cyclet_plan_one(struct cyclet_plan *plan, struct cyclet_arena *arena,
                    struct cyclet_fault *fault)
{
    const struct cyclet_event *event = plan->events;

    if (!event->counters)
        return cyclet_fault_event(fault, CYCLET_ERR_UNAVAILABLE, event->note, event);
    if (!cyclet_passes_make(plan, arena, 1, 1))
        return CYCLET_ERR_MEMORY;
    cyclet_pass_add(plan, plan->passes, 0, cyclet_lowest_counter(event->counters));
    plan->steady = 1;
    return 0;
}

int cyclet_plan_fixed(struct cyclet_plan *plan, struct cyclet_arena *arena,
                      struct cyclet_fault *fault)
{
    const struct cyclet_event *first = plan->event_count ? plan->events : NULL;

    if (!cyclet_passes_make(plan, arena, 1, plan->event_count))
        return cyclet_fault_event(fault, CYCLET_ERR_MEMORY, NULL, NULL);
    for (unsigned counter = 0; counter < 32; counter++) {
        for (unsigned i = 0; i < plan->event_count; i++) {
            const struct cyclet_event *event = &plan->events[i];

            if (!event->counters || cyclet_lowest_counter(event->counters) != counter)
                continue;
            if (plan->passes->set >> counter)
                return cyclet_fault_event(fault, CYCLET_ERR_CONFLICT, NULL, event);
            cyclet_pass_add(plan, plan->passes, i, counter);
        }
    }
    plan->steady = plan->width;
    if (plan->width)
        return 0;
    return cyclet_fault_event(fault, CYCLET_ERR_UNAVAILABLE, first ? first->note : NULL, first);
}

CYCLET_NO_FLOATS_END
