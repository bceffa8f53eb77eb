/* Planning is bipartite matching of events to spots. An event is placed by an augmenting path, so
 * a pass is added only when no arrangement of the present ones has room. The search is breadth
 * first, in the caller's memory, since recursion would take kilobytes of a target's stack. */
#include "grid.h"

#define UNSEEN 0xffffU
#define START 0xfffeU

static struct cyclet_spot *spot_at(const struct cyclet_grid *grid, unsigned index)
{
    return (struct cyclet_spot *)(void *)grid->arena->end - 1 - index;
}

static bool room_for(const struct cyclet_grid *grid, size_t more)
{
    return grid->spots * sizeof(struct cyclet_spot) + more <=
           (size_t)(grid->arena->end - grid->arena->next);
}

/* Moves each event on the path that ends at `index` one step along it. */
static void shift(struct cyclet_grid *grid, unsigned index, unsigned event, bool bound)
{
    struct cyclet_spot *spot = spot_at(grid, index);

    while (spot->from != START) {
        struct cyclet_spot *from = spot_at(grid, spot->from);

        spot->event = from->event;
        spot->bound = from->bound;
        spot = from;
    }
    spot->event = (uint16_t)event;
    spot->bound = bound;
}

/* The spot that an event has in the given pass, or in any; or NULL. */
static const struct cyclet_spot *find_spot(const struct cyclet_grid *grid, unsigned event,
                                           unsigned pass)
{
    for (unsigned i = 0; i < grid->spots; i++) {
        const struct cyclet_spot *spot = spot_at(grid, i);

        if (spot->event == event && (pass == CYCLET_EVERY_PASS || pass == spot->pass))
            return spot;
    }
    return NULL;
}

bool cyclet_grid_place(struct cyclet_grid *grid, unsigned event, unsigned pass)
{
    if (!grid->plan->events[event].counters || find_spot(grid, event, pass))
        return true;
    for (unsigned i = 0; i < grid->spots; i++)
        spot_at(grid, i)->from = UNSEEN;

    unsigned from = START;
    unsigned mover = event;
    unsigned within = pass;
    for (unsigned head = 0, tail = 0;; head++) {
        for (unsigned i = 0; i < grid->spots; i++) {
            struct cyclet_spot *spot = spot_at(grid, i);

            if (spot->from != UNSEEN ||
                !(grid->plan->events[mover].counters >> spot->counter & 1) ||
                (within != CYCLET_EVERY_PASS && within != spot->pass))
                continue;
            spot->from = (uint16_t)from;
            if (spot->event == CYCLET_NONE) {
                shift(grid, i, event, pass != CYCLET_EVERY_PASS);
                return true;
            }
            spot_at(grid, tail++)->queued = (uint16_t)i;
        }
        if (head == tail)
            return false;
        from = spot_at(grid, head)->queued;
        mover = spot_at(grid, from)->event;
        within = spot_at(grid, from)->bound ? spot_at(grid, from)->pass : CYCLET_EVERY_PASS;
    }
}

static int conflict(const struct cyclet_grid *grid, unsigned event)
{
    return cyclet_fault_event(grid->fault, CYCLET_ERR_CONFLICT, "pinned events take its counters",
                              &grid->plan->events[event]);
}

static int add_pass(struct cyclet_grid *grid)
{
    for (unsigned counter = 0; counter < 32; counter++) {
        if (!(grid->counters >> counter & 1))
            continue;
        if (!room_for(grid, sizeof(struct cyclet_spot)))
            return cyclet_fault_event(grid->fault, CYCLET_ERR_MEMORY, NULL, NULL);
        struct cyclet_spot *spot = spot_at(grid, grid->spots++);
        spot->event = CYCLET_NONE;
        spot->pass = (uint16_t)grid->passes;
        spot->counter = (uint8_t)counter;
    }
    for (unsigned i = 0; i < grid->plan->event_count; i++)
        if (grid->plan->events[i].everywhere && !cyclet_grid_place(grid, i, grid->passes))
            return conflict(grid, i);
    grid->passes++;
    return 0;
}

int cyclet_grid_init(struct cyclet_grid *grid, struct cyclet_plan *plan, struct cyclet_arena *arena,
                     struct cyclet_fault *fault)
{
    uint32_t contested = 0;

    cyclet_clear(grid, sizeof *grid);
    grid->plan = plan;
    grid->arena = arena;
    grid->fault = fault;
    for (unsigned i = 0; i < plan->event_count; i++) {
        contested |= grid->counters & plan->events[i].counters;
        grid->counters |= plan->events[i].counters;
    }
    for (unsigned i = 0; i < plan->event_count; i++) {
        struct cyclet_event *event = &plan->events[i];

        event->everywhere = (event->options & CYCLET_PINNED) || !(event->counters & contested);
    }
    if (grid->counters)
        return cyclet_grid_reset(grid, 1);

    const struct cyclet_event *first = plan->event_count ? plan->events : NULL;
    return cyclet_fault_event(fault, CYCLET_ERR_UNAVAILABLE, first ? first->note : NULL, first);
}

int cyclet_grid_reset(struct cyclet_grid *grid, unsigned passes)
{
    int error = 0;

    grid->spots = grid->passes = 0;
    while (!error && grid->passes < passes)
        error = add_pass(grid);
    return error;
}

int cyclet_grid_fill(struct cyclet_grid *grid)
{
    for (unsigned i = 0; i < grid->plan->event_count; i++) {
        if (cyclet_grid_place(grid, i, CYCLET_EVERY_PASS))
            continue;
        int error = add_pass(grid);
        if (error)
            return error;
        if (!cyclet_grid_place(grid, i, CYCLET_EVERY_PASS))
            return conflict(grid, i);
    }
    return 0;
}

static bool is_steady(const struct cyclet_grid *grid, unsigned event)
{
    unsigned pass = 0;

    while (pass < grid->passes && find_spot(grid, event, pass))
        pass++;
    return pass == grid->passes;
}

/* Fills a pass with its steady events, in the order that the first pass has them; or else with
 * its other events. */
static void add_slots(const struct cyclet_grid *grid, unsigned pass, bool steady)
{
    for (unsigned i = 0; i < grid->spots; i++) {
        unsigned event = spot_at(grid, i)->event;

        if (event != CYCLET_NONE && spot_at(grid, i)->pass == (steady ? 0 : pass) &&
            is_steady(grid, event) == steady)
            cyclet_pass_add(grid->plan, &grid->plan->passes[pass], event,
                            find_spot(grid, event, pass)->counter);
    }
}

int cyclet_grid_finish(struct cyclet_grid *grid)
{
    struct cyclet_plan *plan = grid->plan;
    size_t slots = 0;

    for (unsigned i = 0; i < grid->spots; i++)
        slots += spot_at(grid, i)->event != CYCLET_NONE;
    if (slots > plan->hint)
        plan->hint = slots;
    if (!room_for(grid, cyclet_passes_size(grid->passes, slots)))
        return cyclet_fault_event(grid->fault, CYCLET_ERR_MEMORY, NULL, NULL);
    (void)cyclet_passes_make(plan, grid->arena, grid->passes, slots);
    for (unsigned pass = 0; pass < grid->passes; pass++) {
        add_slots(grid, pass, true);
        plan->steady = plan->passes[pass].width;
        add_slots(grid, pass, false);
    }
    return 0;
}

int cyclet_plan_events(struct cyclet_plan *plan, struct cyclet_arena *arena,
                       struct cyclet_fault *fault)
{
    struct cyclet_grid grid;
    int error = cyclet_grid_init(&grid, plan, arena, fault);

    if (!error)
        error = cyclet_grid_fill(&grid);
    return error ? error : cyclet_grid_finish(&grid);
}
