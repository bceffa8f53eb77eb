/* How often regions were interrupted, and their elapsed time beside their own. */
#include "load.h"
#include "table.h"

int cyclet_clock_slot(void)
{
    const struct cyclet_plan *plan = &cyclet_session.plan;
    int slot = cyclet_pass_find(plan->passes, (unsigned)cyclet_cycles_event());

    if (slot >= 0 && slot < plan->steady)
        return slot;
    return plan->steady ? 0 : -1;
}

struct query {
    struct cyclet_elapsed part, whole;
};

static void read_elapsed(const struct cyclet_node *node, void *state)
{
    struct cyclet_elapsed *part = &((struct query *)state)->part;
    const struct cyclet_plan *plan = &cyclet_session.plan;
    const struct cyclet_extra *extra = CYCLET_GET(node->extra);
    int slot = cyclet_clock_slot();

    cyclet_clear(part, sizeof *part);
    part->flags = cyclet_node_flags(node) | (slot < 0 ? CYCLET_FLAG_UNAVAILABLE : 0);
    if (CYCLET_GET(node->care) & CYCLET_CARE_STALE)
        return;
    if (CYCLET_GET(node->flags) & CYCLET_NODE_UNTIMED)
        part->flags |= CYCLET_FLAG_PARTIAL;
    for (unsigned i = 0; slot >= 0 && i < plan->pass_count; i++) {
        const struct cyclet_pass *pass = &plan->passes[i];

        part->own += CYCLET_GET_WIDE(cyclet_tally_at(node, pass->offset)->cells[slot].total);
        part->flags |= cyclet_slot_flags(node, pass, (unsigned)slot) |
                       plan->events[pass->slots[slot].event].flags;
    }
    part->interruptions = extra ? CYCLET_GET_WIDE(extra->interruptions) : 0;
    part->elapsed = part->own + (extra ? CYCLET_GET_WIDE(extra->away) : 0);
}

static void add_place(void *state)
{
    struct query *query = state;

    query->whole.interruptions += query->part.interruptions;
    query->whole.own += query->part.own;
    query->whole.elapsed += query->part.elapsed;
    query->whole.flags |= query->part.flags;
}

int cyclet_get_elapsed(const char *region, struct cyclet_elapsed *out)
{
    struct query query;

    if (!region || !out)
        return CYCLET_ERR_ARGUMENT;
    cyclet_clear(&query, sizeof query);

    int error = cyclet_session.started ? cyclet_gather(region, read_elapsed, add_place, &query)
                                       : CYCLET_ERR_NOT_STARTED;
    cyclet_copy(out, &query.whole, sizeof *out);
    out->flags |= error ? CYCLET_FLAG_NOT_SAMPLED : 0;
    return error;
}

void cyclet_region_elapsed(const struct cyclet_region *region, struct cyclet_elapsed *out)
{
    struct query query;

    read_elapsed(cyclet_place_of(region)->node, &query);
    cyclet_copy(out, &query.part, sizeof *out);
}

static void cell(struct cyclet_table *table, struct cyclet_line *text, unsigned column,
                 const struct cyclet_region *region)
{
    static const char headings[][12] = {"interrupted", "own", "elapsed"};
    struct cyclet_elapsed found;

    if (!region) {
        if (!column || cyclet_clock_slot() >= 0)
            cyclet_put(text, headings[column]);
        return;
    }
    cyclet_region_elapsed(region, &found);
    if (column == 2)
        cyclet_put_marks(text, found.flags, &table->marked);
    cyclet_put_number(text, column == 2 ? found.elapsed : column ? found.own : found.interruptions);
}

static int interrupted(void *user, const struct cyclet_region *region)
{
    struct cyclet_elapsed found;

    (void)user;
    cyclet_region_elapsed(region, &found);
    return found.interruptions != 0;
}

void cyclet_print_interruptions(struct cyclet_table *table)
{
    const struct cyclet_plan *plan = &cyclet_session.plan;
    int slot = cyclet_clock_slot();

    if (!cyclet_walk_claimed(interrupted, NULL))
        return;
    cyclet_line_end(table->out);
    cyclet_put(table->out, "interruptions");
    if (slot >= 0) {
        cyclet_put(table->out, ", and total ");
        cyclet_put_event(table->out, &plan->events[plan->passes->slots[slot].event]);
    }
    cyclet_line_end(table->out);
    table->columns = 3;
    table->cell = cell;
    cyclet_table_print(table);
}
