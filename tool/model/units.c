#include "model/units.h"

/* Adds a column for this unit beside each of the first `count` that has a mean. Returns them by the
 * index of that one. */
static GPtrArray *add_unit_columns(struct profile *profile, unsigned count, const char *unit)
{
    GPtrArray *added = g_ptr_array_new();

    for (unsigned i = 0; i < count; i++) {
        const struct column *whole = profile->columns->pdata[i];
        g_autofree char *name = g_strconcat(whole->name, "/", unit, NULL);
        g_autofree char *meaning =
            whole->meaning ? g_strconcat(whole->meaning, " per ", unit, NULL) : NULL;
        struct column like = {.kind = whole->kind == COLUMN_TIME ? COLUMN_TIME : COLUMN_RATIO,
                              .name = name,
                              .meaning = meaning,
                              .per_unit = true};
        struct column *column = NULL;

        if ((whole->kind == COLUMN_EVENT || whole->kind == COLUMN_TIME) &&
            !(whole->flags & CYCLET_FLAG_UNAVAILABLE)) {
            column = profile_find_column(profile, &like);
            column = column ? column : profile_add_column(profile, &like);
        }
        /* A metric of the user's may have that name already. */
        g_ptr_array_add(added, column && column->per_unit ? column : NULL);
    }
    return added;
}

static void divide_by_units(struct profile *profile, struct region *region,
                            const struct column *whole, struct column *column)
{
    struct figure *figure = figure_to_fill(profile, region, column);
    const struct figure *counted = figure_of(region, whole);

    figure->samples = counted->samples;
    figure->total = counted->total;
    figure->flags = counted->flags;
    if (!region->units || !g_uint64_checked_mul(&figure->per, counted->per, region->units)) {
        figure->per = 0;
        figure->flags |= CYCLET_FLAG_UNAVAILABLE;
    }
    if (!region->units) {
        column->flags = CYCLET_FLAG_DOUBTFUL;
        column->note = "a region changed its units; reset it, or use a name for each size";
    }
    figure_one_run(figure);
}

void profile_add_units(struct profile *profile)
{
    g_autoptr(GHashTable) by_unit =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    const unsigned count = profile->columns->len;

    for (unsigned i = 0; i < profile->regions->len && !profile->excess; i++) {
        const struct region *region = profile->regions->pdata[i];

        if (region->unit && !g_hash_table_contains(by_unit, region->unit))
            g_hash_table_insert(by_unit, (gpointer)region->unit,
                                add_unit_columns(profile, count, region->unit));
    }
    for (unsigned i = 0; i < profile->regions->len && !profile->excess; i++) {
        struct region *region = profile->regions->pdata[i];
        const GPtrArray *added = region->unit ? g_hash_table_lookup(by_unit, region->unit) : NULL;

        for (unsigned j = 0; added && j < count; j++)
            if (added->pdata[j])
                divide_by_units(profile, region, profile->columns->pdata[j], added->pdata[j]);
    }
}

bool lacks_units(const struct region *region, const struct column *column)
{
    const struct figure *figure = figure_of(region, column);

    return !region || !column || (column->per_unit && !figure->samples && !figure->flags);
}
