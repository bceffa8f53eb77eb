#include "top/interval.h"

#include <cyclet/tasks.h>
#include <math.h>
#include <string.h>

#include "model/words.h"

const char *const interval_orders[] = {"self", "total", "calls", "mean", "name", NULL};

static double gain(uint64_t before, uint64_t now)
{
    return now > before ? (double)(now - before) : 0;
}

/* Without a reset, sums and the range only grow, and each call leaves a new stamp. */
static bool figure_was_reset(const struct figure *before, const struct figure *now)
{
    if (((before->flags | now->flags) & (FLAG_TORN | FLAG_LOST)) || !before->samples)
        return false;
    return now->samples < before->samples || now->total < before->total ||
           (before->whole && now->whole &&
            (now->max < before->max || now->min > before->min ||
             (now->samples == before->samples && now->stamp != before->stamp)));
}

static bool region_was_reset(const struct profile *before, const struct region *earlier,
                             const struct profile *now, const struct region *region)
{
    for (unsigned i = 0; earlier && i < now->columns->len; i++) {
        const struct column *column = now->columns->pdata[i];
        const struct column *same = profile_find_column(before, column);

        if (same && column->kind == COLUMN_EVENT &&
            figure_was_reset(figure_of(earlier, same), figure_of(region, column)))
            return true;
    }
    return false;
}

bool interval_has_reset(const struct profile *before, const struct profile *now)
{
    for (unsigned i = 0; i < now->regions->len; i++) {
        const struct region *region = now->regions->pdata[i];

        if (region_was_reset(before, profile_find_region(before, region), now, region))
            return true;
    }
    return false;
}

static const struct load *same_load(const struct profile *profile, const struct load *load)
{
    struct load like = *load;

    like.event = profile ? profile_find_column(profile, load->event) : NULL;
    return like.event ? g_hash_table_lookup(profile->load_set, &like) : NULL;
}

/* Only a start clears the load. Cyclet's own share is there from the first, and only grows. */
bool interval_has_restart(const struct profile *before, const struct profile *now)
{
    for (unsigned i = 0; i < before->loads->len; i++) {
        const struct load *earlier = before->loads->pdata[i];
        const struct load *load = same_load(now, earlier);

        if (earlier->kind == CYCLET_LOAD_HIDDEN &&
            (!load ||
             (load->total < earlier->total && !((load->flags | earlier->flags) & FLAG_TORN))))
            return true;
    }
    return false;
}

/* Returns the sum of all rows. */
static double add_loads(GArray *rows, const struct profile *before, const struct profile *now,
                        const struct column *event)
{
    double whole = 0;

    for (unsigned i = 0; i < now->loads->len; i++) {
        const struct load *load = now->loads->pdata[i];
        const struct load *found = same_load(before, load);
        const struct load earlier = found ? *found : (struct load){0};

        if (load->event != event)
            continue;

        struct interval_row row = {g_strdup(load->name), load_kind_name(load->kind),
                                   .flags = load->flags | (earlier.flags & FLAG_TORN)};
        row.calls = load->kind == CYCLET_LOAD_HIDDEN ? NAN : gain(earlier.runs, load->runs);
        row.self = row.total = gain(earlier.total, load->total);
        row.mean = row.calls > 0 ? row.total / row.calls : NAN;
        whole += row.total;
        g_array_append_val(rows, row);
    }
    return whole;
}

/* `earlier` has no calls if there is nothing to take off. */
static struct interval_row row_of(const struct region *region, const struct figure *figure,
                                  uint64_t earlier_calls, const struct figure *earlier)
{
    struct interval_row row = {.flags = figure->flags | (earlier->flags & FLAG_TORN)};
    double samples = gain(earlier->samples, figure->samples);
    double per = gain(earlier->per, figure->per);

    /* Where events take turns, the calls that were counted stand for the others. */
    row.calls = gain(earlier_calls, region->calls);
    row.self = samples > 0 ? gain(earlier->self, figure->self) * (row.calls / samples) : NAN;
    row.total = samples > 0 ? gain(earlier->total, figure->total) * (row.calls / samples) : NAN;
    row.mean = per > 0 ? gain(earlier->total, figure->total) / per : NAN;
    if (samples == 0)
        row.flags |= CYCLET_FLAG_NOT_SAMPLED;
    else if (samples < row.calls)
        row.flags |= CYCLET_FLAG_APPROXIMATE;
    return row;
}

/* Returns the sum of their self counts. */
static double add_regions(GArray *rows, const struct profile *before, const struct profile *now,
                          const struct column *event, enum resets resets)
{
    const struct column *same = before ? profile_find_column(before, event) : NULL;
    double whole = 0;

    for (unsigned i = 0; i < now->regions->len; i++) {
        const struct region *region = now->regions->pdata[i];
        const struct region *earlier = same ? profile_find_region(before, region) : NULL;

        if (resets == RESETS_ALWAYS || region_was_reset(before, earlier, now, region))
            earlier = NULL;

        struct interval_row row =
            row_of(region, figure_of(region, event), earlier ? earlier->calls : 0,
                   earlier ? figure_of(earlier, same) : &(struct figure){0});
        if (row.calls <= 0)
            continue;

        GString *name = g_string_new(NULL);
        put_place(name, now, region);
        row.name = g_string_free(name, FALSE);
        row.may_be_reset = resets == RESETS_SEEN && earlier && earlier->calls;
        if (!isnan(row.self) && region->context->kind != CYCLET_CONTEXT_SPANS)
            whole += row.self;
        g_array_append_val(rows, row);
    }
    return whole;
}

static double sort_key(const struct interval_row *row, enum interval_order order)
{
    const double keys[INTERVAL_ORDERS] = {row->self, row->total, row->calls, row->mean};

    return isnan(keys[order]) ? -1 : keys[order];
}

static gint compare_rows(gconstpointer a, gconstpointer b, gpointer user)
{
    double one = sort_key(a, *(const enum interval_order *)user);
    double other = sort_key(b, *(const enum interval_order *)user);

    if (one != other)
        return one < other ? 1 : -1;
    return strcmp(((const struct interval_row *)a)->name, ((const struct interval_row *)b)->name);
}

static void clear_row(gpointer row)
{
    g_free(((struct interval_row *)row)->name);
}

static void finish(GArray *rows, double whole, enum interval_order order)
{
    for (unsigned i = 0; i < rows->len; i++) {
        struct interval_row *row = &g_array_index(rows, struct interval_row, i);

        row->share = whole > 0 ? row->self / whole : NAN;
    }
    g_array_set_clear_func(rows, clear_row);
    g_array_sort_with_data(rows, compare_rows, &order);
}

struct interval interval_of(const struct profile *before, const struct profile *now,
                            const struct column *event, enum resets resets,
                            enum interval_order order)
{
    struct interval interval = {g_array_new(FALSE, FALSE, sizeof(struct interval_row)),
                                g_array_new(FALSE, FALSE, sizeof(struct interval_row))};

    /* As in a report, a region's share is of all that regions counted. A call counts when it ends,
     * so it may be longer than the interval. */
    finish(interval.loads, add_loads(interval.loads, before, now, event), order);
    finish(interval.regions, add_regions(interval.regions, before, now, event, resets), order);
    return interval;
}

void interval_clear(struct interval *interval)
{
    g_array_unref(interval->loads);
    g_array_unref(interval->regions);
}
