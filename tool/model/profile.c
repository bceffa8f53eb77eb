#include "model/profile.h"

#include <string.h>

#include "model/deadline.h"
#include "model/samples.h"
#include "model/timeline.h"
#include "util/spelling.h"

const struct column elapsed_column = {.index = MAX_COLUMNS, .kind = COLUMN_TIME, .name = "elapsed"};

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

static guint hash_load(gconstpointer key)
{
    const struct load *load = key;

    return g_str_hash(load->name) + load->event->index;
}

static gboolean same_load(gconstpointer a, gconstpointer b)
{
    const struct load *one = a;
    const struct load *other = b;

    return one->event == other->event && one->kind == other->kind &&
           !strcmp(one->name, other->name) && !g_strcmp0(one->cpu, other->cpu);
}

static void free_region(gpointer region)
{
    g_free(((struct region *)region)->figures);
    worst_free(((struct region *)region)->worst);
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
    profile->loads = g_ptr_array_new_with_free_func(g_free);
    profile->deadlines = g_ptr_array_new();
    profile->load_set = g_hash_table_new(hash_load, same_load);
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
    g_hash_table_unref(profile->load_set);
    g_ptr_array_unref(profile->loads);
    g_ptr_array_unref(profile->columns);
    g_ptr_array_unref(profile->contexts);
    g_ptr_array_unref(profile->regions);
    g_ptr_array_unref(profile->histograms);
    g_ptr_array_unref(profile->deadlines);
    timeline_unref(profile->timeline);
    addresses_free(profile->addresses);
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
    column->meaning = profile_keep(profile, like->meaning);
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

void profile_add_load(struct profile *profile, const struct load *part)
{
    struct load *load = g_hash_table_lookup(profile->load_set, part);

    if (load) {
        load->runs = add_up(load->runs, part->runs);
        load->total = add_up(load->total, part->total);
        load->flags |= part->flags;
        return;
    }
    load = g_memdup2(part, sizeof *part);
    load->cpu = profile_keep(profile, part->cpu);
    load->name = profile_keep(profile, part->name);
    g_ptr_array_add(profile->loads, load);
    g_hash_table_add(profile->load_set, load);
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
