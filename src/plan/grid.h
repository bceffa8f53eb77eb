/* The planner's board: one spot for each counter of each pass. */
#ifndef CYCLET_GRID_H
#define CYCLET_GRID_H

#include "plan.h"

#define CYCLET_EVERY_PASS CYCLET_NONE

struct cyclet_spot {
    uint16_t event; /* or CYCLET_NONE */
    uint16_t pass;
    uint16_t from, queued; /* the search's */
    uint8_t counter;
    bool bound; /* its event may move only within this pass */
};

struct cyclet_grid {
    struct cyclet_plan *plan;
    struct cyclet_arena *arena; /* the spots lie at its top, growing down, and are not kept */
    struct cyclet_fault *fault;
    uint32_t counters; /* that some event can use */
    unsigned spots, passes;
};

/* Starts with one pass. Fails if no event can be counted, or pinned events do not fit. */
int cyclet_grid_init(struct cyclet_grid *grid, struct cyclet_plan *plan, struct cyclet_arena *arena,
                     struct cyclet_fault *fault);

/* Empties the grid, and gives it `passes` passes that hold the events which are in every one. */
int cyclet_grid_reset(struct cyclet_grid *grid, unsigned passes);

/* Makes sure that an event is in the given pass, or in any, moving others if that helps. */
bool cyclet_grid_place(struct cyclet_grid *grid, unsigned event, unsigned pass);

/* Places every event that is not placed, adding as few passes as will do. */
int cyclet_grid_fill(struct cyclet_grid *grid);

/* Turns the grid into the plan's passes. */
int cyclet_grid_finish(struct cyclet_grid *grid);

#endif
