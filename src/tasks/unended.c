#include "unended.h"

#include "account.h"

CYCLET_NO_FLOATS_BEGIN

/* One name may stand for many interrupts, as under Zephyr, so a handler may nest within itself. It
 * is not believed to do that on more levels than a Cortex-M with three priority bits has. */
#define MOST_LEVELS 8

/* Flags the open regions that are deeper than `depth`. */
static void flag_open_regions(const struct cyclet_context *context, unsigned depth)
{
    for (const struct cyclet_frame *frame = context->top; frame->depth > depth;
         frame = frame->outer)
        cyclet_node_unbalanced(frame->node, 0);
}

/* The task has run as part of a handler, where the ends of its open regions may have gone astray.
 * Its frames must stay if it is inside a mark, or may be running on another core. */
static void give_up_regions(const struct cyclet_core *core, struct cyclet_context *task)
{
    if (task->stops || (CYCLET_PARALLEL && task != core->context))
        flag_open_regions(task, 0);
    else
        cyclet_context_drop_regions(task);
}

static void leave_unended(struct cyclet_core *core)
{
    struct cyclet_scheduler *scheduler = core->scheduler;
    struct cyclet_context *level = core->context;

    for (unsigned i = 0; i < level->switches; i++)
        give_up_regions(core, scheduler->switched_from[i]);
    for (unsigned i = 0; scheduler->accounting && i < cyclet_plan.steady; i++)
        cyclet_doubt_load(i, CYCLET_FLAG_UNBALANCED);
    cyclet_context_drop_regions(level);
    cyclet_level_settle(core);
    cyclet_level_leave(core);
    core->unrecorded_handlers = 0;
}

static void leave_all(struct cyclet_core *core)
{
    while (core->context->interrupted)
        leave_unended(core);
}

/* The innermost level on which a handler of this name runs, or NULL. */
static const struct cyclet_context *find_level(const struct cyclet_core *core, const char *name)
{
    for (const struct cyclet_context *level = core->context; name && level->interrupted;
         level = level->interrupted)
        if (level->top->outer && cyclet_string_equal(level->base->deeper->node->name, name))
            return level;
    return NULL;
}

bool cyclet_unended_check_depth(struct cyclet_core *core, const char *name)
{
    unsigned depth = core->unrecorded_handlers;

    for (const struct cyclet_context *level = core->context; level->interrupted;
         level = level->interrupted)
        depth++;
    if (depth < MOST_LEVELS || !find_level(core, name))
        return false;
    leave_all(core);
    give_up_regions(core, core->context);
    return true;
}

void cyclet_unended_check_nested_end(struct cyclet_core *core, const char *name)
{
    const struct cyclet_context *level = core->unrecorded_handlers ? NULL : find_level(core, name);

    while (level && core->context != level) {
        leave_unended(core);
        flag_open_regions(core->context, 0);
    }
}

void cyclet_unended_check_switches(struct cyclet_core *core)
{
    /* A region that a task began inside the handler would now hold another task's work. */
    flag_open_regions(core->context, 1);
    if (core->scheduler->first_level->switches == CYCLET_MOST_SWITCHES)
        leave_all(core);
}

CYCLET_NO_FLOATS_END
