/* Planning with groups, whose members share a pass. That is bin packing, so groups are dealt to
 * passes by backtracking, and each deal is tried by matching. */
#include "grid.h"

/* Deals tried for one number of passes, beyond those of a first fit. Past that another pass is
 * taken, so a list with very many groups may get more passes than it strictly needs. */
#define EXTRA_TRIES 300

static bool place_group(struct cyclet_grid *grid, const struct cyclet_group *group)
{
    for (unsigned i = 0; i < group->count; i++)
        if (!cyclet_grid_place(grid, grid->plan->members[group->first + i], group->pass))
            return false;
    return true;
}

/* Whether everything fits with the first `dealt` groups in their passes. The later groups' members
 * are placed singly, which rules out hopeless deals early. */
static bool fits(struct cyclet_grid *grid, unsigned dealt)
{
    const struct cyclet_plan *plan = grid->plan;

    (void)cyclet_grid_reset(grid, grid->passes);
    for (unsigned i = 0; i < dealt; i++)
        if (!place_group(grid, &plan->groups[i]))
            return false;
    for (unsigned i = 0; i < plan->event_count; i++)
        if (!cyclet_grid_place(grid, i, CYCLET_EVERY_PASS))
            return false;
    return true;
}

/* Empty passes are alike, so a group need try only the first of them. */
static bool next_pass(const struct cyclet_grid *grid, unsigned index)
{
    struct cyclet_group *groups = grid->plan->groups;
    unsigned used = 0;

    for (unsigned i = 0; i < index; i++)
        if (groups[i].pass >= used)
            used = groups[i].pass + 1U;
    return ++groups[index].pass <= used && groups[index].pass < grid->passes;
}

static bool deal(struct cyclet_grid *grid)
{
    struct cyclet_group *groups = grid->plan->groups;
    unsigned count = grid->plan->group_count;
    unsigned index = 0;

    groups[0].pass = 0;
    for (unsigned tries = count * count + EXTRA_TRIES; tries; tries--) {
        if (fits(grid, index + 1)) {
            if (++index == count)
                return true;
            groups[index].pass = 0;
            continue;
        }
        while (!next_pass(grid, index))
            if (!index--)
                return false;
    }
    return false;
}

/* A group that no pass can hold is an error. A metric is only unavailable, as one list is to serve
 * every CPU. */
static int drop_impossible(struct cyclet_grid *grid)
{
    struct cyclet_plan *plan = grid->plan;
    uint16_t kept = 0;

    for (unsigned i = 0; i < plan->group_count; i++) {
        struct cyclet_group *group = &plan->groups[i];

        group->pass = 0;
        if (!place_group(grid, group)) {
            if (group->ratio == CYCLET_NONE)
                return cyclet_fault_event(grid->fault, CYCLET_ERR_CONFLICT,
                                          "its group does not fit the counters at once",
                                          &plan->events[plan->members[group->first]]);
            plan->ratios[group->ratio].note = "its events cannot be counted at once";
        } else if (group->count) {
            cyclet_copy(&plan->groups[kept++], group, sizeof *group);
        }
        (void)cyclet_grid_reset(grid, 1);
    }
    plan->group_count = kept;
    return 0;
}

int cyclet_plan_groups(struct cyclet_plan *plan, struct cyclet_arena *arena,
                       struct cyclet_fault *fault)
{
    struct cyclet_grid grid;
    int error = cyclet_grid_init(&grid, plan, arena, fault);

    if (!error)
        error = drop_impossible(&grid);
    if (!error)
        error = cyclet_grid_fill(&grid); /* no fewer passes than this can do */
    while (!error && plan->group_count && grid.passes > 1 && !deal(&grid))
        error = cyclet_grid_reset(&grid, grid.passes + 1);
    return error ? error : cyclet_grid_finish(&grid);
}
