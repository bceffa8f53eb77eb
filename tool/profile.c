#include "profile.h"

#include <math.h>
#include <string.h>

#include "words.h"

uint64_t add_up(uint64_t a, uint64_t b)
{
    return a + b < a ? UINT64_MAX : a + b;
}

static guint hash_region(gconstpointer key)
{
    const struct region *region = key;

    return g_str_hash(region->name) + 2654435761U * g_direct_hash(region->parent);
}

static gboolean same_region(gconstpointer a, gconstpointer b)
{
    const struct region *one = a;
    const struct region *other = b;

    return one->parent == other->parent && !strcmp(one->name, other->name);
}

static gboolean same_context(gconstpointer a, gconstpointer b)
{
    const struct context *one = a;
    const struct context *other = b;

    return same_region(a, b) && one->kind == other->kind && !g_strcmp0(one->cpu, other->cpu);
}

static guint hash_histogram(gconstpointer key)
{
    const struct histogram *histogram = key;

    return g_str_hash(histogram->region) + histogram->event->index;
}

static gboolean same_histogram(gconstpointer a, gconstpointer b)
{
    const struct histogram *one = a;
    const struct histogram *other = b;

    return one->event == other->event && !strcmp(one->region, other->region) &&
           !g_strcmp0(one->cpu, other->cpu);
}

static void free_region(gpointer region)
{
    g_free(((struct region *)region)->figures);
    g_free(region);
}

static void free_histogram(gpointer histogram)
{
    g_array_unref(((struct histogram *)histogram)->bins);
    g_free(histogram);
}

struct profile *profile_new(void)
{
    struct profile *profile = g_new0(struct profile, 1);

    profile->columns = g_ptr_array_new_with_free_func(g_free);
    profile->contexts = g_ptr_array_new_with_free_func(g_free);
    profile->regions = g_ptr_array_new_with_free_func(free_region);
    profile->histograms = g_ptr_array_new_with_free_func(free_histogram);
    profile->region_set = g_hash_table_new(hash_region, same_region);
    profile->context_set = g_hash_table_new(hash_region, same_context);
    profile->histogram_set = g_hash_table_new(hash_histogram, same_histogram);
    profile->text = g_string_chunk_new(4096);
    return profile;
}

void profile_free(struct profile *profile)
{
    if (!profile)
        return;
    g_hash_table_unref(profile->region_set);
    g_hash_table_unref(profile->context_set);
    g_hash_table_unref(profile->histogram_set);
    g_ptr_array_unref(profile->columns);
    g_ptr_array_unref(profile->contexts);
    g_ptr_array_unref(profile->regions);
    g_ptr_array_unref(profile->histograms);
    g_string_chunk_free(profile->text);
    g_free(profile);
}

const char *profile_keep(struct profile *profile, const char *text)
{
    return text ? g_string_chunk_insert(profile->text, text) : NULL;
}

static bool has_room(struct profile *profile, uint64_t regions, uint64_t columns)
{
    regions += profile->regions->len;
    columns += profile->columns->len;
    if (regions > MAX_REGIONS)
        profile->excess = G_STRINGIFY(MAX_REGIONS) " regions";
    else if (columns > MAX_COLUMNS)
        profile->excess = G_STRINGIFY(MAX_COLUMNS) " events and metrics";
    else if (regions * columns > MAX_FIGURES)
        profile->excess = G_STRINGIFY(MAX_FIGURES) " figures (regions times events and metrics)";
    return !profile->excess;
}

struct column *profile_find_column(const struct profile *profile, const struct column *like)
{
    struct column *alias = NULL;

    for (unsigned i = 0; i < profile->columns->len; i++) {
        struct column *column = profile->columns->pdata[i];

        if (column->kind != like->kind)
            continue;
        if (same_spelling(column->name, like->name))
            return column;
        if (like->portable && !g_strcmp0(column->portable, like->portable) &&
            column->modes == like->modes)
            alias = column;
    }
    return alias;
}

struct column *profile_add_column(struct profile *profile, const struct column *like)
{
    if (!has_room(profile, 0, 1))
        return NULL;

    struct column *column = g_memdup2(like, sizeof *like);
    column->index = profile->columns->len;
    column->name = profile_keep(profile, like->name);
    column->portable = profile_keep(profile, like->portable);
    column->note = profile_keep(profile, like->note);
    g_ptr_array_add(profile->columns, column);
    return column;
}

const struct column *profile_portable(const struct profile *profile, const char *portable)
{
    for (unsigned i = 0; i < profile->columns->len; i++) {
        const struct column *column = profile->columns->pdata[i];

        if (!g_strcmp0(column->portable, portable) && !(column->flags & CYCLET_FLAG_UNAVAILABLE))
            return column;
    }
    return NULL;
}

struct context *profile_context(struct profile *profile, const char *cpu, uint64_t kind,
                                const char *name)
{
    struct context like = {.root.name = name, .cpu = cpu, .kind = kind};
    struct context *context = g_hash_table_lookup(profile->context_set, &like);

    if (context)
        return context;
    context = g_memdup2(&like, sizeof like);
    context->root.name = profile_keep(profile, name);
    context->root.context = context;
    context->cpu = profile_keep(profile, cpu);
    g_ptr_array_add(profile->contexts, context);
    g_hash_table_add(profile->context_set, context);
    return context;
}

struct region *profile_region(struct profile *profile, struct region *parent, const char *name)
{
    struct region like = {.name = name, .parent = parent};
    struct region *region = g_hash_table_lookup(profile->region_set, &like);

    if (region)
        return region;
    if (parent->depth == MAX_DEPTH)
        profile->excess = G_STRINGIFY(MAX_DEPTH) " levels of nesting";
    if (!has_room(profile, 1, 0))
        return NULL;
    region = g_memdup2(&like, sizeof like);
    region->name = profile_keep(profile, name);
    region->context = parent->context;
    region->depth = parent->depth + 1;
    *(parent->last ? &parent->last->next : &parent->first) = region;
    parent->last = region;
    g_ptr_array_add(profile->regions, region);
    g_hash_table_add(profile->region_set, region);
    return region;
}

struct region *profile_find_region(const struct profile *profile, const struct region *like)
{
    if (!like->parent)
        return g_hash_table_lookup(profile->context_set, like->context);

    struct region key = {.name = like->name, .parent = profile_find_region(profile, like->parent)};
    return key.parent ? g_hash_table_lookup(profile->region_set, &key) : NULL;
}

static const struct figure absent = {.flags = CYCLET_FLAG_NOT_SAMPLED};

const struct figure *figure_of(const struct region *region, const struct column *column)
{
    return region && column && column->index < region->figure_count
               ? &region->figures[column->index]
               : &absent;
}

struct figure *figure_to_fill(struct profile *profile, struct region *region,
                              const struct column *column)
{
    if (column->index >= region->figure_count) {
        region->figures = g_renew(struct figure, region->figures, profile->columns->len);
        while (region->figure_count < profile->columns->len)
            region->figures[region->figure_count++] = absent;
    }
    return &region->figures[column->index];
}

void figure_add(struct figure *sum, const struct figure *part, bool later)
{
    if (part->whole) {
        if (!sum->whole || later || (int32_t)(part->stamp - sum->stamp) > 0) {
            sum->last = part->last;
            sum->stamp = part->stamp;
        }
        sum->min = sum->whole ? MIN(sum->min, part->min) : part->min;
        sum->max = MAX(sum->max, part->max);
        sum->whole = true;
    }
    if (part->runs) {
        sum->low = sum->runs ? MIN(sum->low, part->low) : part->low;
        sum->high = MAX(sum->high, part->high);
        sum->runs += part->runs;
    }
    sum->flags |= part->flags;
    if (sum->total + part->total < sum->total || sum->per + part->per < sum->per)
        sum->flags |= CYCLET_FLAG_WRAPPED;
    sum->samples = add_up(sum->samples, part->samples);
    sum->total = add_up(sum->total, part->total);
    sum->per = add_up(sum->per, part->per);
    sum->self = add_up(sum->self, part->self);
    sum->places += part->places;

    /* These two say that there is no value, which is true of the sum only if it has none. */
    if (sum->per)
        sum->flags &= ~CYCLET_FLAG_UNAVAILABLE;
    else if (sum->samples)
        sum->flags |= CYCLET_FLAG_UNAVAILABLE;
    if (sum->samples || (sum->flags & (CYCLET_FLAG_UNAVAILABLE | FLAG_LOST)))
        sum->flags &= ~CYCLET_FLAG_NOT_SAMPLED;
}

double figure_value(const struct figure *figure)
{
    return figure->per ? (double)figure->total / (double)figure->per : NAN;
}

void figure_one_run(struct figure *figure)
{
    figure->runs = figure->per > 0;
    figure->low = figure->high = figure->runs ? figure_value(figure) : 0;
}

struct histogram *profile_histogram(struct profile *profile, const char *cpu, const char *region,
                                    const struct column *event)
{
    struct histogram like = {.cpu = cpu, .region = region, .event = event};
    struct histogram *histogram = g_hash_table_lookup(profile->histogram_set, &like);

    if (histogram)
        return histogram;
    histogram = g_memdup2(&like, sizeof like);
    histogram->cpu = profile_keep(profile, cpu);
    histogram->region = profile_keep(profile, region);
    histogram->bins = g_array_new(FALSE, FALSE, sizeof(struct bin));
    g_ptr_array_add(profile->histograms, histogram);
    g_hash_table_add(profile->histogram_set, histogram);
    return histogram;
}

static gint compare_bins(gconstpointer a, gconstpointer b)
{
    uint64_t one = ((const struct bin *)a)->low;
    uint64_t other = ((const struct bin *)b)->low;

    return (one > other) - (one < other);
}

void histogram_add(struct histogram *histogram, const GArray *bins)
{
    GArray *all = g_array_append_vals(histogram->bins, bins->data, bins->len);
    unsigned kept = 0;

    g_array_sort(all, compare_bins);
    for (unsigned i = 0; i < all->len; i++) {
        const struct bin *bin = &g_array_index(all, struct bin, i);
        struct bin *before = kept ? &g_array_index(all, struct bin, kept - 1) : NULL;

        if (before && bin->low <= before->high) {
            before->high = MAX(before->high, bin->high);
            before->calls = add_up(before->calls, bin->calls);
        } else {
            g_array_index(all, struct bin, kept++) = *bin;
        }
    }
    g_array_set_size(all, kept);
}

uint64_t histogram_samples(const struct histogram *histogram)
{
    uint64_t samples = 0;

    for (unsigned i = 0; i < histogram->bins->len; i++)
        samples = add_up(samples, g_array_index(histogram->bins, struct bin, i).calls);
    return samples;
}

const struct bin *histogram_percentile(const struct histogram *histogram, unsigned percent)
{
    uint64_t samples = histogram_samples(histogram);
    uint64_t rank = samples / 100 * percent + (samples % 100 * percent + 99) / 100;

    for (unsigned i = 0; samples && i < histogram->bins->len; i++) {
        const struct bin *bin = &g_array_index(histogram->bins, struct bin, i);

        if (rank <= bin->calls)
            return bin;
        rank -= bin->calls;
    }
    return NULL;
}
