/* One event's figures: over the passes of a place, and over the places of a region. */
#include "results.h"

_Static_assert(sizeof(struct cyclet_event_sum) <= CYCLET_LARGEST_SUM, "cyclet_gather has no room");

uint64_t cyclet_calls_in_pass(const struct cyclet_node *node, const struct cyclet_pass *pass)
{
    if (CYCLET_LOAD(node->flags) & CYCLET_NODE_STALE)
        return 0;
    return CYCLET_LOAD64(cyclet_tally_at(node, pass->offset)->calls);
}

uint32_t cyclet_slot_flags(const struct cyclet_node *node, const struct cyclet_pass *pass,
                           unsigned slot)
{
    const struct cyclet_extra_cell *extra = cyclet_extra_cell(node, pass, slot);

    return (CYCLET_LOAD(node->flags) & CYCLET_NODE_PUBLIC) |
           (extra ? CYCLET_LOAD(extra->flags) : 0) |
           cyclet_plan.events[pass->slots[slot].event].flags;
}

static void add_range(struct cyclet_event_sum *sum, const struct cyclet_range *range,
                      uint32_t stamp)
{
    struct cyclet_stats *stats = &sum->stats;

    if (!sum->has_range || range->min < stats->min)
        stats->min = range->min;
    if (range->max > stats->max)
        stats->max = range->max;
    if (!sum->has_range || (int32_t)(stamp - sum->stamp) > 0) {
        stats->last = range->last;
        sum->stamp = stamp;
    }
    sum->has_range = true;
}

static void add_event(void *state, const struct cyclet_node *node)
{
    struct cyclet_event_sum *sum = state;
    struct cyclet_stats *stats = &sum->stats;
    const struct cyclet_pass *pass = cyclet_plan.passes;

    stats->flags |= CYCLET_LOAD(node->flags) & CYCLET_NODE_PUBLIC;
    for (unsigned passes = cyclet_plan.pass_count; passes--; pass++) {
        uint64_t calls = cyclet_calls_in_pass(node, pass);
        int slot = cyclet_pass_find(pass, sum->event);
        struct cyclet_range range;

        stats->calls += calls;
        if (!calls || slot < 0)
            continue;

        const struct cyclet_cell *cell = &cyclet_tally_at(node, pass->offset)->cells[slot];
        const struct cyclet_extra_cell *extra = cyclet_extra_cell(node, pass, (unsigned)slot);
        stats->samples += calls;
        stats->total += CYCLET_LOAD64(cell->total);
        stats->self += CYCLET_LOAD64(cell->self);
        stats->flags |= extra ? CYCLET_LOAD(extra->flags) : 0;
        if (cyclet_range_get(cell, extra, &range))
            add_range(sum, &range, CYCLET_LOAD(cell->stamp));
    }
}

static int finish_sum(struct cyclet_event_sum *sum)
{
    struct cyclet_stats *stats = &sum->stats;

    if (stats->self > stats->total) /* inner calls of a recursion have ended, but not the outer */
        stats->self = stats->total;
    stats->flags |= cyclet_plan.events[sum->event].flags;
    if (stats->flags & CYCLET_FLAG_UNAVAILABLE)
        return CYCLET_ERR_UNAVAILABLE;
    stats->flags |= stats->samples ? 0 : CYCLET_FLAG_NOT_SAMPLED;
    return 0;
}

int cyclet_sum_snapshot(struct cyclet_event_sum *sum, unsigned event)
{
    cyclet_clear(sum, sizeof *sum);
    sum->event = event;
    add_event(sum, cyclet_session.snapshot);
    return finish_sum(sum);
}

static void add_at_one_instant(cyclet_adder *add, void *sum, size_t size,
                               const struct cyclet_node *node)
{
#if CYCLET_PARALLEL
    uint64_t before[CYCLET_LARGEST_SUM / sizeof(uint64_t)];

    cyclet_copy(before, sum, size);
#endif
    for (;;) {
        uintptr_t key = cyclet_read_begin(CYCLET_SEQUENCE(node));

        add(sum, node);
        if (!cyclet_read_again(CYCLET_SEQUENCE(node), key))
            return;
#if CYCLET_PARALLEL
        cyclet_copy(sum, before, size);
#endif
        (void)size;
    }
}

int cyclet_gather(const char *region, cyclet_adder *add, void *sum, size_t size)
{
    struct cyclet_cursor cursor;
    int error = CYCLET_LOAD(cyclet_tree.last_lost) ? CYCLET_ERR_MEMORY : CYCLET_ERR_NOT_FOUND;

    cyclet_cursor_open(&cursor);
    while (cyclet_cursor_next(&cursor)) {
        if (!(CYCLET_LOAD(cursor.node->flags) & CYCLET_NODE_REMOVED) &&
            cyclet_string_equal(cursor.node->name, region)) {
            add_at_one_instant(add, sum, size, cursor.node);
            error = 0;
        }
    }
    cyclet_cursor_close();
    return error;
}

/* Gives the caller no figure, and flags that say so. */
static int refuse_stats(struct cyclet_stats *out, int error)
{
    if (out) {
        cyclet_clear(out, sizeof *out);
        out->flags = CYCLET_FLAG_NOT_SAMPLED;
        out->flags |= error == CYCLET_ERR_MEMORY ? CYCLET_FLAG_NO_MEMORY : 0;
    }
    return error;
}

int cyclet_get_nth(const char *region, unsigned event, struct cyclet_stats *out)
{
    struct cyclet_event_sum sum;
    int error;

    cyclet_clear(&sum, sizeof sum);
    sum.event = event;
    if (!region || !out)
        error = CYCLET_ERR_ARGUMENT;
    else if (!cyclet_session.started)
        error = CYCLET_ERR_NOT_STARTED;
    else if (event >= cyclet_plan.event_count)
        error = CYCLET_ERR_NOT_FOUND;
    else
        error = cyclet_gather(region, add_event, &sum, sizeof sum);
    if (error)
        return refuse_stats(out, error);
    error = finish_sum(&sum);
    cyclet_copy(out, &sum.stats, sizeof *out);
    return error;
}

int cyclet_get(const char *region, const char *event, struct cyclet_stats *out)
{
    int at = cyclet_event_find(event);

    return at < 0 ? refuse_stats(out, at) : cyclet_get_nth(region, (unsigned)at, out);
}

int cyclet_region_get(const struct cyclet_region *region, unsigned event, struct cyclet_stats *out)
{
    struct cyclet_event_sum sum;

    if (!region || !out)
        return refuse_stats(out, CYCLET_ERR_ARGUMENT);
    if (event >= cyclet_plan.event_count)
        return refuse_stats(out, CYCLET_ERR_NOT_FOUND);

    int error = cyclet_sum_snapshot(&sum, event);
    cyclet_copy(out, &sum.stats, sizeof *out);
    return error;
}
