#include "model/hottest.h"

#include <math.h>
#include <string.h>

#include "util/spelling.h"

static int compare_spots(const struct spot *one, const struct spot *other)
{
    int order = strcmp(one->function, other->function);

    order = order ? order : g_strcmp0(one->file, other->file);
    return order ? order : (one->line > other->line) - (one->line < other->line);
}

static gint by_spot(gconstpointer a, gconstpointer b)
{
    return compare_spots(&((const struct hot *)a)->spot, &((const struct hot *)b)->spot);
}

static gint by_count(gconstpointer a, gconstpointer b)
{
    uint64_t one = ((const struct hot *)a)->count;
    uint64_t other = ((const struct hot *)b)->count;

    return (one < other) - (one > other);
}

static gint by_samples(gconstpointer a, gconstpointer b)
{
    const struct sample *one = a;
    const struct sample *other = b;

    if (one->count != other->count)
        return one->count < other->count ? 1 : -1;
    return (one->address > other->address) - (one->address < other->address);
}

GArray *hottest_rank(GArray *list, uint64_t whole)
{
    struct hot *all = (struct hot *)(void *)list->data;
    unsigned kept = 0;

    g_array_sort(list, by_spot);
    for (unsigned i = 0; i < list->len; i++) {
        if (kept && !by_spot(&all[kept - 1], &all[i])) {
            all[kept - 1].count = add_up(all[kept - 1].count, all[i].count);
            all[kept - 1].calls = add_up(all[kept - 1].calls, all[i].calls);
            all[kept - 1].flags |= all[i].flags;
            all[kept - 1].share += all[i].share;
        } else {
            all[kept++] = all[i];
        }
    }
    for (unsigned i = 0; whole && i < kept; i++)
        all[i].share = (double)all[i].count / (double)whole;
    g_array_set_size(list, kept);
    g_array_sort(list, by_count);
    return list;
}

bool sampling_is_named(const struct sampling *sampling, const char *name)
{
    g_autofree char *title = g_strconcat("samples:", sampling->event, NULL);

    return same_spelling(name, "samples") || same_spelling(name, title) ||
           same_spelling(name, sampling->event);
}

static bool is_chosen(const struct sampling *sampling, const GPtrArray *events)
{
    for (unsigned i = 0; events && i < events->len; i++)
        if (sampling_is_named(sampling, events->pdata[i]))
            return true;
    return !events || !events->len;
}

static bool passes(const struct sample *sample, const GPtrArray *filters)
{
    if (!filters || !filters->len)
        return true;
    for (const struct region *place = sample->place; place; place = place->parent)
        if (region_matches(filters, place))
            return true;
    for (unsigned i = 0; i < filters->len; i++)
        if (g_pattern_match_simple(filters->pdata[i], sample->spot.function))
            return true;
    return false;
}

static struct hot_samples *gather(const struct sampling *sampling, const GPtrArray *filters)
{
    struct hot_samples *hot = g_new0(struct hot_samples, 1);

    hot->sampling = sampling;
    hot->title = g_strconcat("samples:", sampling->event, NULL);
    hot->samples = g_array_new(FALSE, FALSE, sizeof(struct sample));
    hot->functions = g_array_new(FALSE, FALSE, sizeof(struct hot));
    hot->lines = g_array_new(FALSE, FALSE, sizeof(struct hot));
    for (unsigned i = 0; i < sampling->samples->len; i++) {
        const struct sample *sample = &g_array_index(sampling->samples, struct sample, i);
        struct hot line = {.spot = sample->spot, .count = sample->count, .share = NAN};
        struct hot function = line;

        hot->total = add_up(hot->total, sample->count);
        if (!passes(sample, filters))
            continue;
        function.spot = (struct spot){.function = sample->spot.function};
        g_array_append_val(hot->samples, *sample);
        g_array_append_val(hot->functions, function);
        if (line.spot.file)
            g_array_append_val(hot->lines, line);
    }
    g_array_sort(hot->samples, by_samples);
    hottest_rank(hot->functions, hot->total);
    hottest_rank(hot->lines, hot->total);
    return hot;
}

static void free_samples(gpointer samples)
{
    struct hot_samples *hot = samples;

    g_array_unref(hot->samples);
    g_array_unref(hot->functions);
    g_array_unref(hot->lines);
    g_free(hot->title);
    g_free(hot);
}

GPtrArray *hottest_samples(const struct profile *profile, const struct selection *selection)
{
    GPtrArray *all = g_ptr_array_new_with_free_func(free_samples);

    for (unsigned i = 0; profile->addresses && i < profile->addresses->samplings->len; i++) {
        const struct sampling *sampling = profile->addresses->samplings->pdata[i];

        if (is_chosen(sampling, selection->events))
            g_ptr_array_add(all, gather(sampling, selection->filters));
    }
    return all;
}

GArray *hottest_functions(const struct view *view)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(struct hot));

    for (unsigned i = 0; view->key && view->key->kind == COLUMN_EVENT && i < view->rows->len; i++) {
        const struct region *region = g_array_index(view->rows, struct row, i).region;
        const struct figure *figure = figure_of(region, view->key);
        const struct spot *spot = function_of(view->profile, region);

        if (!spot || !figure->samples)
            continue;

        struct hot hot = {*spot, figure->self, region->calls, figure->flags,
                          view_self_share(view, region, view->key)};
        g_array_append_val(list, hot);
    }
    return hottest_rank(list, 0);
}

GArray *hottest_lines(const struct view *view)
{
    const struct addresses *addresses = view->profile->addresses;
    const struct column *event = profile_portable(view->profile, "instructions");
    g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);
    GArray *list = g_array_new(FALSE, FALSE, sizeof(struct hot));
    uint64_t whole = 0;

    if (!addresses || !addresses->lines->len || !g_ptr_array_find(view->events, event, NULL))
        return list;
    for (unsigned i = 0; i < view->rows->len; i++)
        g_hash_table_add(shown, (gpointer)g_array_index(view->rows, struct row, i).region->name);
    for (unsigned i = 0; i < view->profile->regions->len && !view->profile->partial; i++)
        whole = add_up(whole, figure_of(view->profile->regions->pdata[i], event)->self);
    for (unsigned i = 0; i < addresses->lines->len; i++) {
        const struct sample *line = &g_array_index(addresses->lines, struct sample, i);
        struct hot hot = {.spot = line->spot, .count = line->count, .share = NAN};

        if (g_hash_table_contains(shown, line->spot.function))
            g_array_append_val(list, hot);
    }
    return hottest_rank(list, whole);
}

void put_spot(GString *to, const struct spot *spot)
{
    const char *slash = spot->file ? strrchr(spot->file, '/') : NULL;

    if (spot->file)
        g_string_append_printf(to, "%s:%u", slash ? slash + 1 : spot->file, spot->line);
}
