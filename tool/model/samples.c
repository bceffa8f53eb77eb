#include "model/samples.h"

#include <string.h>

static void free_sampling(gpointer sampling)
{
    g_array_unref(((struct sampling *)sampling)->samples);
    g_free(sampling);
}

struct addresses *addresses_of(struct profile *profile)
{
    if (!profile->addresses) {
        profile->addresses = g_new0(struct addresses, 1);
        profile->addresses->samplings = g_ptr_array_new_with_free_func(free_sampling);
        profile->addresses->places = profile_new();
        profile->addresses->lines = g_array_new(FALSE, FALSE, sizeof(struct sample));
        profile->addresses->functions =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    }
    return profile->addresses;
}

void addresses_free(struct addresses *addresses)
{
    if (!addresses)
        return;
    g_ptr_array_unref(addresses->samplings);
    profile_free(addresses->places);
    g_array_unref(addresses->lines);
    g_hash_table_unref(addresses->functions);
    g_free(addresses);
}

const struct spot *function_of(const struct profile *profile, const struct region *region)
{
    return profile->addresses && region->parent
               ? g_hash_table_lookup(profile->addresses->functions, region->name)
               : NULL;
}

struct sampling *profile_sampling(struct profile *profile, const struct sampling *like)
{
    GPtrArray *all = addresses_of(profile)->samplings;
    struct sampling *sampling = NULL;

    for (unsigned i = 0; i < all->len && !sampling; i++) {
        struct sampling *known = all->pdata[i];

        if (!strcmp(known->event, like->event) && !g_strcmp0(known->cpu, like->cpu))
            sampling = known;
    }
    if (!sampling && all->len == MAX_COLUMNS) {
        profile->excess = G_STRINGIFY(MAX_COLUMNS) " sampled events";
        return all->pdata[0];
    }
    if (!sampling) {
        sampling = g_new0(struct sampling, 1);
        sampling->cpu = profile_keep(profile, like->cpu);
        sampling->event = profile_keep(profile, like->event);
        sampling->period = like->period;
        sampling->samples = g_array_new(FALSE, FALSE, sizeof(struct sample));
        g_ptr_array_add(all, sampling);
    }
    if (sampling->period != like->period)
        sampling->period = 0;
    sampling->dropped = add_up(sampling->dropped, like->dropped);
    sampling->flags |= like->flags;
    return sampling;
}

/* Where the places pass a limit, a sample goes to the last one that fits. */
static struct region *copy_place(struct profile *places, const struct region *from,
                                 GHashTable *names)
{
    const struct context *context = from->context;

    if (!from->parent)
        return &profile_context(places, context->cpu, context->kind, from->name)->root;

    struct region *parent = copy_place(places, from->parent, names);
    struct region *place = profile_region(places, parent, renamed(names, from->name));
    return place ? place : parent;
}

static struct spot copy_spot(struct profile *profile, struct spot spot)
{
    spot.function = g_string_chunk_insert_const(profile->text, spot.function);
    spot.file = spot.file ? g_string_chunk_insert_const(profile->text, spot.file) : NULL;
    return spot;
}

const struct spot *profile_add_function(struct profile *profile, struct spot spot)
{
    GHashTable *functions = addresses_of(profile)->functions;

    spot = copy_spot(profile, spot);
    if (!g_hash_table_contains(functions, spot.function))
        g_hash_table_insert(functions, (gpointer)spot.function, g_memdup2(&spot, sizeof spot));
    return g_hash_table_lookup(functions, spot.function);
}

void profile_add_line(struct profile *profile, struct spot spot, uint64_t instructions)
{
    struct sample line = {.count = instructions, .spot = copy_spot(profile, spot)};

    g_array_append_val(addresses_of(profile)->lines, line);
}

void addresses_merge(struct profile *sum, const struct profile *run, GHashTable *names)
{
    if (!run->addresses)
        return;

    struct addresses *to = addresses_of(sum);
    GHashTableIter each;
    gpointer function;

    to->unnamed |= run->addresses->unnamed;
    g_hash_table_iter_init(&each, run->addresses->functions);
    while (g_hash_table_iter_next(&each, NULL, &function))
        profile_add_function(sum, *(const struct spot *)function);
    for (unsigned i = 0; i < run->addresses->lines->len; i++) {
        const struct sample *line = &g_array_index(run->addresses->lines, struct sample, i);

        profile_add_line(sum, line->spot, line->count);
    }
    for (unsigned i = 0; i < run->addresses->samplings->len; i++) {
        const struct sampling *from = run->addresses->samplings->pdata[i];
        GArray *samples = profile_sampling(sum, from)->samples;

        for (unsigned j = 0; j < from->samples->len; j++) {
            struct sample sample = g_array_index(from->samples, struct sample, j);

            sample.place = copy_place(to->places, sample.place, names);
            sample.spot = copy_spot(sum, sample.spot);
            g_array_append_val(samples, sample);
        }
    }
}
