/* The ways to start. Each links only what it can need: a list brings in the parser and all the
 * names, several events the planner and rotation, and cycles alone only their own gates. */
#include <cyclet/plan.h>

#include "../base/pool.h"
#include "../gate/rotation.h"
#include "error.h"
#include "session.h"

static int finish_any_plan(int error)
{
    if (!error && cyclet_plan.pass_count > 1) {
        cyclet_rotation = &cyclet_rotation_in_turn;
        cyclet_fixed_pass = NULL;
        cyclet_duties_set(CYCLET_DUTY_ROTATE, 0);
    }
    return cyclet_start_finish(error, cyclet_gate_for_any_plan);
}

int cyclet_start(const char *events, void *memory, size_t size)
{
    if (!cyclet_start_begin(memory, size))
        return cyclet_start_refusal();
#if CYCLET_PORT_THREADS
    events = cyclet_port_list(&cyclet_this_core()->port, events);
#endif
    cyclet_session.target.catalog = cyclet_port_catalog;
    cyclet_session.find_event = cyclet_term_find;

    cyclet_planner *planner = CYCLET_PORT_FIXED ? cyclet_plan_fixed : cyclet_plan_groups;
    int error = cyclet_list_parse(&cyclet_plan, &cyclet_session.target, events, &cyclet_pool.arena,
                                  &cyclet_last_fault);
    if (!error)
        error = planner(&cyclet_plan, &cyclet_pool.arena, &cyclet_last_fault);
    if (error && error != CYCLET_ERR_MEMORY)
        (void)cyclet_fail_with(&cyclet_last_fault);
    return CYCLET_PORT_FIXED ? cyclet_start_finish(error, cyclet_gate_for_any_plan)
                             : finish_any_plan(error);
}

static int choose_events(const struct cyclet_choice *choices, size_t count)
{
    if (!choices || !count || count > CYCLET_MAX_EVENTS)
        return cyclet_fail(CYCLET_ERR_ARGUMENT, NULL);
    cyclet_plan.hint = count;
    cyclet_plan.events = cyclet_arena_take(&cyclet_pool.arena, count * sizeof *cyclet_plan.events);
    if (!cyclet_plan.events)
        return CYCLET_ERR_MEMORY;
    for (; cyclet_plan.event_count < count; choices++) {
        struct cyclet_event *event = &cyclet_plan.events[cyclet_plan.event_count++];

        cyclet_event_init(event, cyclet_unit.cpu, choices->event);
        event->name = choices->label;
        event->options = choices->options & (CYCLET_MODES | CYCLET_PINNED);
        cyclet_event_admit(event, &cyclet_session.target);
    }
    return 0;
}

int cyclet_start_events(const struct cyclet_choice *events, size_t count, void *memory, size_t size)
{
    return cyclet_start_any_(events, count, memory, size);
}

int cyclet_start_any_(const struct cyclet_choice *events, size_t count, void *memory, size_t size)
{
    if (!cyclet_start_begin(memory, size))
        return cyclet_start_refusal();

    int error = choose_events(events, count);
    if (!error)
        error = cyclet_plan_events(&cyclet_plan, &cyclet_pool.arena, &cyclet_last_fault);
    return finish_any_plan(error);
}

static int start_one(const struct cyclet_choice *event, void *memory, size_t size,
                     cyclet_gate_chooser *choose_gate)
{
    if (!cyclet_start_begin(memory, size))
        return cyclet_start_refusal();

    int error = choose_events(event, 1);
    if (!error)
        error = cyclet_plan_one(&cyclet_plan, &cyclet_pool.arena, &cyclet_last_fault);
    return cyclet_start_finish(error, choose_gate);
}

int cyclet_start_one_(const struct cyclet_choice *event, void *memory, size_t size)
{
    return start_one(event, memory, size, cyclet_gate_for_one_event);
}

int cyclet_start_cycles_(const struct cyclet_choice *event, void *memory, size_t size)
{
    return start_one(event, memory, size, cyclet_gate_for_cycles);
}

int cyclet_start_plan(const struct cyclet_constant_plan *plan, void *memory, size_t size)
{
    if (!cyclet_start_begin(memory, size))
        return cyclet_start_refusal();
    return finish_any_plan(cyclet_plan_constant(&cyclet_plan, plan, &cyclet_session.target,
                                                &cyclet_pool.arena, &cyclet_last_fault));
}
