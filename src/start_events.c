/* Starting from constants. cyclet.h sends a single event to cyclet_start_one_, so that its image
 * has neither the planner nor rotation. */
#include "session.h"

static int plan_choices(const struct cyclet_choice *choices, size_t count, cyclet_planner *planner)
{
    struct cyclet_plan *plan = &cyclet_session.plan;
    struct cyclet_arena *arena = &cyclet_session.pool.arena;
    struct cyclet_fault fault;

    if (!choices || !count || count > CYCLET_MAX_EVENTS)
        return cyclet_start_finish(cyclet_fault_event(&fault, CYCLET_ERR_ARGUMENT, NULL, NULL),
                                   &fault);
    plan->hint = count;
    plan->events = cyclet_arena_take(arena, count * sizeof *plan->events);
    if (!plan->events)
        return cyclet_start_finish(CYCLET_ERR_MEMORY, &fault);
    for (; plan->event_count < count; choices++) {
        struct cyclet_event *event = &plan->events[plan->event_count++];

        cyclet_event_init(event, cyclet_session.target.cpu, choices->event);
        event->name = choices->label;
        event->labelled = choices->label;
        event->options = choices->options & (CYCLET_MODES | CYCLET_PINNED);
        cyclet_event_admit(event, &cyclet_session.target);
    }
    return cyclet_start_finish(planner(plan, arena, &fault), &fault);
}

int cyclet_start_events(const struct cyclet_choice *events, size_t count, void *memory, size_t size)
{
    return cyclet_start_any_(events, count, memory, size);
}

int cyclet_start_any_(const struct cyclet_choice *events, size_t count, void *memory, size_t size)
{
    if (!cyclet_start_begin(memory, size))
        return CYCLET_ERR_BUSY;
    cyclet_session.rotation = &cyclet_rotation;
    return plan_choices(events, count, cyclet_plan_events);
}

int cyclet_start_one_(const struct cyclet_choice *event, void *memory, size_t size)
{
    return cyclet_start_begin(memory, size) ? plan_choices(event, 1, cyclet_plan_one)
                                            : CYCLET_ERR_BUSY;
}
