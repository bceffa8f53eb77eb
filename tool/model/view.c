#include "model/view.h"

#include <math.h>
#include <string.h>

#include "model/catalog.h"
#include "model/deadline.h"
#include "model/hottest.h"
#include "model/words.h"
#include "util/complain.h"
#include "util/spelling.h"

#define LISTED 12

const struct column *column_named(const struct profile *profile, const char *name)
{
    const struct column *alias = NULL;
    unsigned aliases = 0;
    const char *known = table_name(profile->cpu, name);

    for (unsigned i = 0; i < profile->columns->len; i++) {
        const struct column *column = profile->columns->pdata[i];

        if (same_spelling(name, column->name))
            return column;
        if (known && column->kind == COLUMN_EVENT &&
            (same_spelling(known, column->portable) || same_spelling(known, column->meaning))) {
            alias = column;
            aliases++;
        }
    }
    return aliases == 1 ? alias : NULL;
}

int complain_of_column(const struct profile *profile, const char *name)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GString) list = g_string_new(NULL);

    for (unsigned i = 0; i < profile->columns->len; i++) {
        const struct column *column = profile->columns->pdata[i];

        g_ptr_array_add(names, (gpointer)column->name);
        if (i <= LISTED)
            g_string_append_printf(list, "%s%s", i ? ", " : "", i < LISTED ? column->name : "...");
    }
    g_autofree char *hint = event_suggestion(name, names);
    return complain("the dump has no event or metric '%s'%s%s", name, *hint ? hint : "; it has ",
                    *hint ? "" : list->str);
}

static void add_column(struct view *view, const struct column *column)
{
    GPtrArray *list = column->kind == COLUMN_EVENT ? view->events : view->metrics;

    if (!g_ptr_array_find(list, column, NULL))
        g_ptr_array_add(list, (gpointer)column);
    if (!view->key && !(column->flags & CYCLET_FLAG_UNAVAILABLE))
        view->key = column;
}

/* The first sampled event that goes by this name, or NULL. */
static const char *sampled_event(const struct view *view, const char *name)
{
    for (unsigned i = 0; i < view->samples->len; i++) {
        const struct hot_samples *hot = view->samples->pdata[i];

        if (sampling_is_named(hot->sampling, name))
            return hot->sampling->event;
    }
    return NULL;
}

static bool choose_columns(struct view *view, const GPtrArray *names)
{
    const struct profile *profile = view->profile;

    if (!names || !names->len) {
        view->key = profile_portable(profile, "cycles");
        view->sampled_first = sampled_event(view, "samples");
        for (unsigned i = 0; i < profile->columns->len; i++)
            add_column(view, profile->columns->pdata[i]);
    }
    for (unsigned i = 0; names && i < names->len; i++) {
        const struct column *column = column_named(profile, names->pdata[i]);

        if (!column && sampled_event(view, names->pdata[i])) {
            if (!i)
                view->sampled_first = sampled_event(view, names->pdata[i]);
            continue;
        }
        if (!column) {
            complain_of_column(profile, names->pdata[i]);
            return false;
        }
        add_column(view, column);
    }
    return true;
}

/* What a count would be had the event been on a counter for every call. */
static double in_all_calls(uint64_t count, const struct region *region, const struct figure *figure)
{
    if (!figure->samples || figure->samples >= region->calls)
        return (double)count;
    return (double)count * (double)region->calls / (double)figure->samples;
}

struct sorting {
    const struct column *key;
    enum order order;
};

static double sort_value(const struct region *region, const struct sorting *by)
{
    const struct figure *figure = figure_of(region, by->key);

    if (by->order == ORDER_CALLS)
        return (double)region->calls;
    if (!figure->per)
        return -1;
    if (by->order == ORDER_MEAN || by->key->kind != COLUMN_EVENT)
        return figure_value(figure);
    if (by->order == ORDER_MAX)
        return (double)figure->max;
    return in_all_calls(by->order == ORDER_SELF ? figure->self : figure->total, region, figure);
}

static gint compare_regions(gconstpointer a, gconstpointer b, gpointer user)
{
    const struct region *one = *(const struct region *const *)a;
    const struct region *other = *(const struct region *const *)b;
    const struct sorting *by = user;

    if (by->order == ORDER_NAME)
        return strcmp(one->name, other->name);

    double difference = sort_value(other, by) - sort_value(one, by);
    return (difference > 0) - (difference < 0);
}

bool region_matches(const GPtrArray *filters, const struct region *region)
{
    g_autoptr(GString) path = g_string_new(NULL);

    put_path(path, region);
    for (unsigned i = 0; i < filters->len; i++)
        if (g_pattern_match_simple(filters->pdata[i], region->name) ||
            g_pattern_match_simple(filters->pdata[i], path->str))
            return true;
    return false;
}

/* `indent` is that of the children if their parent is shown, else -1. */
static void add_rows(struct view *view, const struct selection *selection,
                     const struct region *parent, int indent)
{
    if (!parent->first)
        return;

    g_autoptr(GPtrArray) children = g_ptr_array_new();
    for (struct region *child = parent->first; child; child = child->next)
        g_ptr_array_add(children, child);
    if (selection->order != ORDER_RUN)
        g_ptr_array_sort_with_data(children, compare_regions,
                                   &(struct sorting){view->key, selection->order});
    for (unsigned i = 0; i < children->len; i++) {
        struct row row = {children->pdata[i], (unsigned)MAX(indent, 0)};
        bool shown = indent >= 0 || region_matches(selection->filters, row.region);

        if (shown)
            g_array_append_val(view->rows, row);
        add_rows(view, selection, row.region, shown ? (int)row.indent + 1 : -1);
    }
}

static bool choose_rows(struct view *view, const struct selection *selection)
{
    const struct profile *profile = view->profile;
    const GPtrArray *filters = selection->filters;
    bool all = !filters || !filters->len;
    g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);

    for (unsigned i = 0; i < profile->contexts->len; i++) {
        const struct context *context = profile->contexts->pdata[i];

        add_rows(view, selection, &context->root,
                 all || region_matches(filters, &context->root) ? 0 : -1);
    }
    for (unsigned i = 0; !all && i < view->rows->len; i++)
        g_hash_table_add(shown, (gpointer)g_array_index(view->rows, struct row, i).region->name);
    for (unsigned i = 0; i < profile->histograms->len; i++) {
        struct histogram *histogram = profile->histograms->pdata[i];

        if ((histogram->event == &elapsed_column ||
             g_ptr_array_find(view->events, histogram->event, NULL)) &&
            (all || g_hash_table_contains(shown, histogram->region)))
            g_ptr_array_add(view->histograms, histogram);
    }
    for (unsigned i = 0; i < view->samples->len; i++)
        if (((const struct hot_samples *)view->samples->pdata[i])->samples->len)
            return true;
    if (all || view->rows->len)
        return true;
    complain("no region or context matches '%s'; * and ? are wildcards", (char *)filters->pdata[0]);
    return false;
}

static const char *cpu_of(const struct region *region)
{
    return region->context->cpu ? region->context->cpu : "";
}

/* The sum of self counts is the outermost regions' total, and serves even if they never end. Spans
 * overlap the other contexts, so they are left out. */
static void add_wholes(struct view *view)
{
    const struct profile *profile = view->profile;

    for (unsigned i = 0; i < profile->regions->len; i++) {
        const struct region *region = profile->regions->pdata[i];
        double *wholes = g_hash_table_lookup(view->wholes, cpu_of(region));

        if (!wholes) {
            wholes = g_new0(double, profile->columns->len + 1);
            g_hash_table_insert(view->wholes, (gpointer)cpu_of(region), wholes);
        }
        if (region->context->kind == CYCLET_CONTEXT_SPANS)
            continue;
        for (unsigned j = 0; j < region->figure_count; j++)
            wholes[j] += in_all_calls(region->figures[j].self, region, &region->figures[j]);
    }
}

static double share_of(const struct view *view, const struct region *region,
                       const struct column *event, uint64_t count)
{
    const struct figure *figure = figure_of(region, event);
    double whole = ((double *)g_hash_table_lookup(view->wholes, cpu_of(region)))[event->index];

    if (!figure->samples || whole == 0 || region->context->kind == CYCLET_CONTEXT_SPANS ||
        view->profile->partial)
        return NAN;
    return in_all_calls(count, region, figure) / whole;
}

double view_share(const struct view *view, const struct region *region, const struct column *event)
{
    return share_of(view, region, event, figure_of(region, event)->total);
}

double view_self_share(const struct view *view, const struct region *region,
                       const struct column *event)
{
    return share_of(view, region, event, figure_of(region, event)->self);
}

uint32_t view_histogram_flags(const struct view *view, const struct histogram *histogram)
{
    uint32_t flags = 0;

    for (unsigned i = 0; i < view->profile->regions->len; i++) {
        const struct region *region = view->profile->regions->pdata[i];

        if (!strcmp(region->name, histogram->region) &&
            !g_strcmp0(region->context->cpu, histogram->cpu))
            flags |= ~CYCLET_FLAG_NOT_SAMPLED & (histogram->event != &elapsed_column
                                                     ? figure_of(region, histogram->event)->flags
                                                 : region->worst ? region->worst->flags
                                                                 : region->flags);
    }
    flags |= histogram->flags;
    return flags | (histogram->bins->len || (flags & FLAG_LOST) ? 0 : CYCLET_FLAG_NOT_SAMPLED);
}

GPtrArray *view_deadlines(const struct view *view)
{
    GPtrArray *regions = g_ptr_array_new();

    for (unsigned i = 0; i < view->rows->len; i++) {
        const struct region *region = g_array_index(view->rows, struct row, i).region;

        if (region->deadline.limit_ns)
            g_ptr_array_add(regions, (gpointer)region);
    }
    return regions;
}

bool view_has_interruptions(const struct view *view)
{
    for (unsigned i = 0; i < view->rows->len; i++)
        if (g_array_index(view->rows, struct row, i).region->elapsed.interruptions)
            return true;
    return false;
}

uint32_t elapsed_flags(const struct region *region)
{
    return region->elapsed.flags |
           (region->elapsed.places < region->places ? CYCLET_FLAG_PARTIAL : 0);
}

static int compare_tables(const struct load *one, const struct load *other)
{
    int by_cpu = g_strcmp0(one->cpu, other->cpu);

    return by_cpu ? by_cpu : (int)one->event->index - (int)other->event->index;
}

static gint compare_loads(gconstpointer a, gconstpointer b)
{
    const struct load *one = ((const struct load_row *)a)->load;
    const struct load *other = ((const struct load_row *)b)->load;
    int by_table = compare_tables(one, other);

    return by_table ? by_table : (one->total < other->total) - (one->total > other->total);
}

static void add_loads(struct view *view)
{
    for (unsigned i = 0; i < view->profile->loads->len; i++) {
        struct load_row row = {view->profile->loads->pdata[i], NAN};

        if (g_ptr_array_find(view->events, row.load->event, NULL))
            g_array_append_val(view->loads, row);
    }
    g_array_sort(view->loads, compare_loads);

    struct load_row *rows = (void *)view->loads->data;
    for (unsigned at = 0, end = 0; at < view->loads->len && !view->profile->partial;) {
        double whole = 0;

        while (end < view->loads->len && !compare_tables(rows[at].load, rows[end].load))
            whole += (double)rows[end++].load->total;
        for (; at < end; at++)
            rows[at].share = whole > 0 ? (double)rows[at].load->total / whole : NAN;
    }
}

struct view *view_new(const struct profile *profile, const struct selection *selection)
{
    struct view *view = g_new0(struct view, 1);

    view->profile = profile;
    view->events = g_ptr_array_new();
    view->metrics = g_ptr_array_new();
    view->histograms = g_ptr_array_new();
    view->samples = hottest_samples(profile, selection);
    view->rows = g_array_new(FALSE, FALSE, sizeof(struct row));
    view->loads = g_array_new(FALSE, FALSE, sizeof(struct load_row));
    view->stalls = g_array_new(FALSE, FALSE, sizeof(struct stall));
    view->wholes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    if (!choose_columns(view, selection->events) || !choose_rows(view, selection)) {
        view_free(view);
        return NULL;
    }
    add_wholes(view);
    add_loads(view);
    view_find_stalls(view);
    return view;
}

void view_free(struct view *view)
{
    if (!view)
        return;
    g_ptr_array_unref(view->events);
    g_ptr_array_unref(view->metrics);
    g_ptr_array_unref(view->histograms);
    g_ptr_array_unref(view->samples);
    g_array_unref(view->rows);
    g_array_unref(view->loads);
    g_array_unref(view->stalls);
    g_hash_table_unref(view->wholes);
    g_free(view);
}
