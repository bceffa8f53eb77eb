#include "model/doubts.h"

#include "model/deadline.h"
#include "model/hottest.h"

void places_clear(struct places *places)
{
    while (places->named)
        g_free(places->names[--places->named]);
}

void doubts_clear(struct doubts *doubts)
{
    for (unsigned i = 0; i < FLAG_KINDS; i++)
        places_clear(&doubts->of[i]);
}

static void add_name(struct places *places, const char *name)
{
    if (places->named < PLACES_NAMED)
        places->names[places->named++] = g_strdup(name);
    else
        places->more++;
}

static void add_region(struct places *places, const struct profile *profile,
                       const struct region *region)
{
    if (places->named == PLACES_NAMED) {
        places->more++; /* without the cost of spelling its path */
        return;
    }

    g_autoptr(GString) name = g_string_new(NULL);
    put_place(name, profile, region);
    add_name(places, name->str);
}

void doubts_add_region(struct doubts *doubts, const struct region *region, uint32_t flags)
{
    for (unsigned i = 0; flags && i < FLAG_KINDS; i++)
        if (flags & flag_words[i].flag)
            add_region(&doubts->of[i], doubts->profile, region);
}

/* A row that is not a region's, as "load of idle". `cpu` may be NULL. */
static char *row_name(const struct profile *profile, const char *table, const char *name,
                      const char *cpu)
{
    bool apart = profile->mixed && cpu;

    return g_strconcat(table, " of ", name, apart ? " on " : NULL, cpu, NULL);
}

/* A name may have a row for each event. `added` has the flags that each is already listed under. */
static void add_row(struct doubts *doubts, GHashTable *added, char *name, uint32_t flags)
{
    uint32_t known = GPOINTER_TO_UINT(g_hash_table_lookup(added, name));

    for (unsigned i = 0; i < FLAG_KINDS; i++)
        if ((flags & flag_words[i].flag) && !(known & flag_words[i].flag))
            add_name(&doubts->of[i], name);
    g_hash_table_insert(added, name, GUINT_TO_POINTER(known | flags));
}

static uint32_t column_flags(const struct region *region, const GPtrArray *columns, bool everything)
{
    uint32_t flags = 0;

    for (unsigned i = 0; i < columns->len; i++) {
        const struct column *column = columns->pdata[i];

        if (everything || !(column->flags & CYCLET_FLAG_UNAVAILABLE))
            flags |= figure_of(region, column)->flags;
    }
    return flags;
}

static void add_regions(struct doubts *doubts, const struct view *view, bool everything)
{
    bool interrupted = view_has_interruptions(view);

    for (unsigned i = 0; i < view->rows->len; i++) {
        const struct region *region = g_array_index(view->rows, struct row, i).region;
        uint32_t flags = column_flags(region, view->events, everything) |
                         column_flags(region, view->metrics, everything);

        for (unsigned j = 0; j < view->stalls->len; j++)
            (void)view_stall(view, region, &g_array_index(view->stalls, struct stall, j), &flags);
        if (everything ? region->elapsed.places > 0 : interrupted)
            flags |= elapsed_flags(region);
        doubts_add_region(doubts, region, flags | (region->worst ? region->worst->flags : 0));
    }
}

struct doubts doubts_of_view(const struct view *view, bool everything)
{
    g_autoptr(GHashTable) added = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const struct profile *profile = view->profile;
    struct doubts doubts = {.profile = profile};

    add_regions(&doubts, view, everything);
    for (unsigned i = 0; i < view->loads->len; i++) {
        const struct load *load = g_array_index(view->loads, struct load_row, i).load;

        add_row(&doubts, added, row_name(profile, "load", load->name, load->cpu), load->flags);
    }
    for (unsigned i = 0; i < view->histograms->len; i++) {
        const struct histogram *histogram = view->histograms->pdata[i];

        add_row(&doubts, added, row_name(profile, "percentiles", histogram->region, histogram->cpu),
                view_histogram_flags(view, histogram));
    }
    for (unsigned i = 0; i < view->samples->len; i++) {
        const struct hot_samples *hot = view->samples->pdata[i];

        add_row(&doubts, added,
                row_name(profile, "samples", hot->sampling->event, hot->sampling->cpu),
                hot->sampling->flags);
    }
    return doubts;
}

static struct places regions_flagged(const struct profile *profile, uint32_t flags)
{
    struct places places = {0};

    for (unsigned i = 0; i < profile->regions->len; i++) {
        const struct region *region = profile->regions->pdata[i];

        if (region->flags & flags)
            add_region(&places, profile, region);
    }
    return places;
}

struct places places_unbalanced(const struct profile *profile)
{
    return regions_flagged(profile, profile->unbalanced ? CYCLET_FLAG_UNBALANCED : 0);
}

/* A region itself, and not just one of its figures, is partial if a signal handler's call of it was
 * skipped. */
struct places places_unrecorded(const struct profile *profile)
{
    const uint32_t signs = CYCLET_FLAG_NO_MEMORY | CYCLET_FLAG_TOO_DEEP | CYCLET_FLAG_PARTIAL;

    return regions_flagged(profile, profile->lost ? signs : 0);
}

bool cause_explains(const struct profile *profile, const struct cause_words *cause, uint32_t flag)
{
    return cause->flag == flag && (profile->causes & cause->bit);
}

bool lacks_cause(const struct profile *profile, uint32_t flag)
{
    return flag & (profile->unexplained | ~flags_of_causes(profile->causes));
}
