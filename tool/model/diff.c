#include "model/diff.h"

#include <string.h>

#include "model/words.h"

/* A cost that falls to a tenth has more likely been optimised away than down. */
#define COLLAPSE 10

/* A path is closer than a name, and a name than all regions. 0 if the limit does not apply. */
static int closeness(const struct limit *limit, const struct region *region)
{
    if (!limit->region)
        return 1;

    g_autoptr(GString) path = g_string_new(NULL);
    put_path(path, region);
    return !strcmp(limit->region, path->str) ? 3 : !strcmp(limit->region, region->name) ? 2 : 0;
}

static void judge(struct change *change, struct limit *limit)
{
    enum verdict verdict = VERDICT_OK;

    limit->used = true;
    if (!change->after->per)
        verdict = VERDICT_MISSING;
    else if (!limit_holds(limit, change->before, change->after))
        verdict = VERDICT_OVER_LIMIT;
    else if (change->after->flags & ~change->before->flags)
        verdict = VERDICT_DOUBTFUL;
    if (change->verdict < VERDICT_OVER_LIMIT) {
        change->verdict = verdict;
        change->limit = limit;
    }
}

/* All of the closest limits apply, so that one in percent and one absolute can be combined. */
static void apply_limits(struct change *change, const GPtrArray *limits, const struct pair *columns)
{
    int closest = 1;

    for (unsigned i = 0; i < limits->len; i++) {
        struct limit *limit = limits->pdata[i];
        int close = limit->columns.before == columns->before ? closeness(limit, change->region) : 0;

        limit->used |= close > 0;
        closest = MAX(closest, close);
    }
    for (unsigned i = 0; i < limits->len; i++) {
        struct limit *limit = limits->pdata[i];

        if (limit->columns.before == columns->before && closeness(limit, change->region) == closest)
            judge(change, limit);
    }
}

/* Repeated runs show how far a mean moves by itself. With one run a side, its calls must serve. */
static enum spread spread_of(const struct figure *before, const struct figure *after)
{
    double was = figure_value(before);
    double is = figure_value(after);

    if (was == is)
        return SPREAD_BEYOND;
    if (before->runs > 1 || after->runs > 1)
        return before->low <= after->high && after->low <= before->high ? SPREAD_OF_RUNS
                                                                        : SPREAD_BEYOND;
    if (before->whole && after->whole && (double)before->min <= is && is <= (double)before->max &&
        (double)after->min <= was && was <= (double)after->max)
        return SPREAD_OF_CALLS;
    return SPREAD_BEYOND;
}

static void compare(struct diff *diff, const GPtrArray *limits, const struct pair *columns,
                    const struct region *before, const struct region *after)
{
    struct change change = {.region = after ? after : before,
                            .column = columns->after ? columns->after : columns->before,
                            .before = figure_of(before, columns->before),
                            .after = figure_of(after, columns->after)};

    if (!change.before->per && !change.after->per)
        return;
    if (change.before->per && change.after->per) {
        change.within = spread_of(change.before, change.after);
        change.collapsed = change.column->kind == COLUMN_EVENT && change.before->total &&
                           figure_value(change.after) * COLLAPSE <= figure_value(change.before);
    } else {
        change.verdict = change.after->per ? VERDICT_ADDED : VERDICT_REMOVED;
    }
    if (change.before->per)
        apply_limits(&change, limits, columns);
    diff->limited += change.limit != NULL;
    diff->failed += change.verdict >= VERDICT_OVER_LIMIT;
    g_array_append_val(diff->changes, change);
}

static void add_pair(GArray *pairs, struct pair pair)
{
    for (unsigned i = 0; i < pairs->len; i++) {
        const struct pair *known = &g_array_index(pairs, struct pair, i);

        if (pair.before ? known->before == pair.before : known->after == pair.after)
            return;
    }
    g_array_append_val(pairs, pair);
}

static void add_pairs(const struct diff *diff, GArray *pairs, const GPtrArray *before,
                      const GPtrArray *after)
{
    for (unsigned i = 0; i < before->len; i++)
        add_pair(pairs, (struct pair){before->pdata[i],
                                      profile_find_column(diff->after->profile, before->pdata[i])});
    for (unsigned i = 0; i < after->len; i++)
        add_pair(pairs, (struct pair){profile_find_column(diff->before->profile, after->pdata[i]),
                                      after->pdata[i]});
}

void diff_compare(struct diff *diff, const GPtrArray *limits)
{
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(struct pair));
    const GArray *befores = diff->before->rows;
    const GArray *afters = diff->after->rows;

    add_pairs(diff, pairs, diff->before->events, diff->after->events);
    add_pairs(diff, pairs, diff->before->metrics, diff->after->metrics);
    for (unsigned i = 0; i < limits->len; i++)
        add_pair(pairs, ((const struct limit *)limits->pdata[i])->columns);

    for (unsigned i = 0; i < afters->len; i++) {
        const struct region *after = g_array_index(afters, struct row, i).region;
        const struct region *before = profile_find_region(diff->before->profile, after);

        for (unsigned j = 0; j < pairs->len; j++)
            compare(diff, limits, &g_array_index(pairs, struct pair, j), before, after);
    }
    for (unsigned i = 0; i < befores->len; i++) {
        const struct region *before = g_array_index(befores, struct row, i).region;
        bool gone = !profile_find_region(diff->after->profile, before);

        for (unsigned j = 0; gone && j < pairs->len; j++)
            compare(diff, limits, &g_array_index(pairs, struct pair, j), before, NULL);
    }
}
