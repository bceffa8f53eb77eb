/* One event's figures: over the passes of a place, and over the places of a region. */
#include "results.h"

const struct cyclet_tally *cyclet_tally_of(const struct cyclet_node *node,
                                           const struct cyclet_pass *pass)
{
    const struct cyclet_tally *tally = cyclet_tally_at(node, pass->offset);

    if (CYCLET_GET(node->care) & CYCLET_CARE_STALE)
        return NULL;
    return CYCLET_GET_WIDE(tally->calls) ? tally : NULL;
}

uint32_t cyclet_node_flags(const struct cyclet_node *node)
{
    return (CYCLET_GET(node->flags) & ~CYCLET_NODE_PRIVATE) |
           (CYCLET_GET(node->care) & CYCLET_CARE_OPEN ? CYCLET_FLAG_OPEN : 0);
}

uint32_t cyclet_slot_flags(const struct cyclet_node *node, const struct cyclet_pass *pass,
                           unsigned slot)
{
    const struct cyclet_extra *extra = CYCLET_GET(node->extra);

    return extra ? CYCLET_GET(extra->doubts[pass->first + slot]) : 0;
}

/* While it is being added up, `min` is UINT64_MAX if there is none and `self` holds the inner sum.
 */
struct sum {
    struct cyclet_stats stats;
    uint32_t stamp;
};

struct query {
    struct sum part, whole;
    unsigned event;
};

static void sum_clear(struct sum *sum)
{
    cyclet_clear(sum, sizeof *sum);
    sum->stats.min = UINT64_MAX;
}

static void sum_add(struct sum *sum, const struct cyclet_stats *part, uint32_t stamp)
{
    struct cyclet_stats *stats = &sum->stats;

    if (part->min <= part->max && (stats->min > stats->max || (int32_t)(stamp - sum->stamp) > 0)) {
        stats->last = part->last;
        sum->stamp = stamp;
    }
    stats->calls += part->calls;
    stats->samples += part->samples;
    stats->total += part->total;
    stats->self += part->self;
    stats->flags |= part->flags;
    if (part->min < stats->min)
        stats->min = part->min;
    if (part->max > stats->max)
        stats->max = part->max;
}

static void read_event(const struct cyclet_node *node, void *state)
{
    struct query *query = state;
    const struct cyclet_plan *plan = &cyclet_session.plan;

    sum_clear(&query->part);
    query->part.stats.flags = cyclet_node_flags(node);
    for (const struct cyclet_pass *pass = plan->passes; pass < plan->passes + plan->pass_count;
         pass++) {
        const struct cyclet_tally *tally = cyclet_tally_of(node, pass);
        int slot = tally ? cyclet_pass_find(pass, query->event) : -1;
        struct cyclet_stats part;
        struct cyclet_range range;

        if (slot < 0) {
            query->part.stats.calls += tally ? CYCLET_GET_WIDE(tally->calls) : 0;
            continue;
        }
        const struct cyclet_cell *cell = &tally->cells[slot];
        part.calls = part.samples = CYCLET_GET_WIDE(tally->calls);
        part.total = CYCLET_GET_WIDE(cell->total);
        part.self = CYCLET_GET_WIDE(cell->inner);
        bool whole = cyclet_range_get(node, pass, (unsigned)slot, &range);
        part.min = whole ? range.min : UINT64_MAX;
        part.max = whole ? range.max : 0;
        part.last = range.last;
        part.flags = cyclet_slot_flags(node, pass, (unsigned)slot);
        sum_add(&query->part, &part, CYCLET_GET(tally->stamp));
    }
}

static void add_place(void *state)
{
    struct query *query = state;

    sum_add(&query->whole, &query->part.stats, query->part.stamp);
}

static int refuse(struct cyclet_stats *out, int error)
{
    if (out) {
        cyclet_clear(out, sizeof *out);
        out->flags = CYCLET_FLAG_NOT_SAMPLED;
        out->flags |= error == CYCLET_ERR_MEMORY ? CYCLET_FLAG_NO_MEMORY : 0;
    }
    return error;
}

static int finish(const struct sum *sum, unsigned event, struct cyclet_stats *out)
{
    cyclet_copy(out, &sum->stats, sizeof *out);
    out->self = out->total - out->self;
    if (out->self > out->total) /* inner calls of a recursion have ended, and the outer has not */
        out->self = out->total;
    if (out->min > out->max)
        out->min = 0;
    out->flags |= cyclet_session.plan.events[event].flags;
    if (out->flags & CYCLET_FLAG_UNAVAILABLE)
        return CYCLET_ERR_UNAVAILABLE;
    out->flags |= out->samples ? 0 : CYCLET_FLAG_NOT_SAMPLED;
    return 0;
}

int cyclet_gather(const char *region, cyclet_reader *read, void (*add)(void *part), void *part)
{
    struct cyclet_cursor cursor;
    bool found = false;

    cyclet_cursor_open(&cursor);
    while (cyclet_cursor_next(&cursor)) {
        const struct cyclet_node *node = cursor.node;
        uintptr_t key;

        if ((CYCLET_GET(node->care) & CYCLET_CARE_HIDDEN) ||
            !cyclet_same(CYCLET_GET(node->name), region))
            continue;
        do {
            key = cyclet_read_begin(&node->sequence);
            read(node, part);
        } while (cyclet_read_again(&node->sequence, key));
        add(part);
        found = true;
    }
    cyclet_cursor_close();
    if (found)
        return 0;
    return CYCLET_GET(cyclet_session.last_lost) ? CYCLET_ERR_MEMORY : CYCLET_ERR_NOT_FOUND;
}

int cyclet_get_nth(const char *region, unsigned event, struct cyclet_stats *out)
{
    struct query query;

    if (!region || !out)
        return refuse(out, CYCLET_ERR_ARGUMENT);
    if (!cyclet_session.started)
        return refuse(out, CYCLET_ERR_NOT_STARTED);
    if (event >= cyclet_session.plan.event_count)
        return refuse(out, CYCLET_ERR_NOT_FOUND);
    query.event = event;
    sum_clear(&query.whole);

    int error = cyclet_gather(region, read_event, add_place, &query);
    return error ? refuse(out, error) : finish(&query.whole, event, out);
}

int cyclet_get(const char *region, const char *event, struct cyclet_stats *out)
{
    int at = cyclet_event_find(event);

    return at < 0 ? refuse(out, at) : cyclet_get_nth(region, (unsigned)at, out);
}

int cyclet_region_get(const struct cyclet_region *region, unsigned event, struct cyclet_stats *out)
{
    struct query query;

    if (!region || !out)
        return refuse(out, CYCLET_ERR_ARGUMENT);
    if (event >= cyclet_session.plan.event_count)
        return refuse(out, CYCLET_ERR_NOT_FOUND);
    query.event = event;
    read_event(cyclet_place_of(region)->node, &query);
    return finish(&query.part, event, out);
}
