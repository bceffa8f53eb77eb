/* One event's figures: over the passes of a place, and over the places of a region. */
#include "results.h"

_Static_assert(sizeof(struct cyclet_event_sum) <= CYCLET_LARGEST_SUM, "cyclet_gather has no room");
_Static_assert(offsetof(struct cyclet_event_sum, flags) == offsetof(struct cyclet_stats, flags),
               "a sum does not begin as the stats do");

uint64_t cyclet_inner_calls(const struct cyclet_node *node, const struct cyclet_pass *pass)
{
    const struct cyclet_extra_cell *extra = cyclet_extra_cell(node, pass, 0);

    return extra ? CYCLET_LOAD64(extra->inner_calls) : 0;
}

uint32_t cyclet_slot_total(uint64_t *total, const struct cyclet_node *node,
                           const struct cyclet_pass *pass, unsigned slot)
{
    const struct cyclet_extra_cell *extra = cyclet_extra_cell(node, pass, slot);

    *total += CYCLET_LOAD64(cyclet_tally_at(node, pass->offset)->cells[slot].total);
    return (extra ? CYCLET_LOAD(extra->flags) : 0) |
           cyclet_plan.events[pass->slots[slot].event].flags;
}

static void add_range(struct cyclet_event_sum *sum, const struct cyclet_range *range,
                      uint32_t stamp)
{
    if (!sum->has_range || range->min < sum->min)
        sum->min = range->min;
    if (range->max > sum->max)
        sum->max = range->max;
    if (!sum->has_range || (int32_t)(stamp - sum->stamp) > 0) {
        sum->last = range->last;
        sum->stamp = stamp;
    }
    sum->has_range = true;
}

static void sum_event(void *state, const struct cyclet_node *node)
{
    struct cyclet_event_sum *sum = state;
    const struct cyclet_pass *pass = cyclet_plan.passes;

    sum->flags |= CYCLET_LOAD(node->flags) & CYCLET_NODE_PUBLIC;
    for (; pass != cyclet_plan.passes + cyclet_plan.pass_count; pass++) {
        int slot = cyclet_pass_find(pass, sum->event);
        uint64_t calls = cyclet_calls_in_pass(node, pass);
        struct cyclet_range range;

        sum->calls += calls;
        if (!calls || slot < 0)
            continue;

        const struct cyclet_cell *cell = &cyclet_tally_at(node, pass->offset)->cells[slot];
        const struct cyclet_extra_cell *extra = cyclet_extra_cell(node, pass, (unsigned)slot);
        sum->samples += calls;
        sum->inner += cyclet_inner_calls(node, pass);
        sum->total += CYCLET_LOAD64(cell->total);
        sum->self += CYCLET_LOAD64(cell->self);
        if (extra)
            sum->flags |= CYCLET_LOAD(extra->flags);
        if (cyclet_range_get(cell, extra, &range))
            add_range(sum, &range, CYCLET_LOAD(cell->stamp));
    }
}

static int finish_sum(struct cyclet_event_sum *sum)
{
    if (sum->self > sum->total) /* inner calls of a recursion have ended, but not the outer */
        sum->self = sum->total;
    sum->flags |= cyclet_plan.events[sum->event].flags;
    if (sum->flags & CYCLET_FLAG_UNAVAILABLE)
        return CYCLET_ERR_UNAVAILABLE;
    if (!sum->samples)
        sum->flags |= CYCLET_FLAG_NOT_SAMPLED;
    return 0;
}

int cyclet_sum_snapshot(struct cyclet_event_sum *sum, unsigned event)
{
    cyclet_clear(sum, sizeof *sum);
    sum->event = event;
    sum_event(sum, cyclet_session.snapshot);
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

/* Gives the caller the sum. With none, it gets no figure and flags that say so. */
static int give_stats(struct cyclet_stats *out, const struct cyclet_event_sum *sum, int error)
{
    if (!out)
        return error;
    cyclet_clear(out, sizeof *out);
    out->flags = CYCLET_FLAG_NOT_SAMPLED | (error == CYCLET_ERR_MEMORY ? CYCLET_FLAG_NO_MEMORY : 0);
    if (sum) {
        cyclet_copy(out, sum, offsetof(struct cyclet_stats, reserved));
        out->outermost = sum->samples - sum->inner;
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
        error = cyclet_gather(region, sum_event, &sum, sizeof sum);
    return error ? give_stats(out, NULL, error) : give_stats(out, &sum, finish_sum(&sum));
}

int cyclet_get(const char *region, const char *event, struct cyclet_stats *out)
{
    int at = cyclet_event_find(event);

    return at < 0 ? give_stats(out, NULL, at) : cyclet_get_nth(region, (unsigned)at, out);
}

int cyclet_region_get(const struct cyclet_region *region, unsigned event, struct cyclet_stats *out)
{
    struct cyclet_event_sum sum;

    if (!region || !out)
        return give_stats(out, NULL, CYCLET_ERR_ARGUMENT);
    if (event >= cyclet_plan.event_count)
        return give_stats(out, NULL, CYCLET_ERR_NOT_FOUND);
    return give_stats(out, &sum, cyclet_sum_snapshot(&sum, event));
}
