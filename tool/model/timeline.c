#include "model/timeline.h"

#include <math.h>
#include <string.h>

#include "model/deadline.h"

struct timeline *timeline_new(void)
{
    struct timeline *timeline = g_rc_box_new0(struct timeline);

    timeline->timed = true;
    timeline->slices = g_array_new(FALSE, FALSE, sizeof(struct slice));
    timeline->turns = g_array_new(FALSE, FALSE, sizeof(struct turn));
    timeline->notes = g_array_new(FALSE, FALSE, sizeof(struct note));
    timeline->gaps = g_array_new(FALSE, FALSE, sizeof(struct gap));
    timeline->counts = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    timeline->places = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    timeline->counted = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    timeline->text = g_string_chunk_new(1024);
    return timeline;
}

struct timeline *timeline_ref(struct timeline *timeline)
{
    return timeline ? g_rc_box_acquire(timeline) : NULL;
}

static void clear_timeline(gpointer box)
{
    struct timeline *timeline = box;

    g_array_unref(timeline->slices);
    g_array_unref(timeline->turns);
    g_array_unref(timeline->notes);
    g_array_unref(timeline->gaps);
    g_array_unref(timeline->counts);
    for (unsigned i = 0; i < MAX_CORES; i++)
        g_clear_pointer(&timeline->rates[i], g_array_unref);
    g_hash_table_unref(timeline->places);
    g_hash_table_unref(timeline->counted);
    g_string_chunk_free(timeline->text);
}

void timeline_unref(struct timeline *timeline)
{
    if (timeline)
        g_rc_box_release_full(timeline, clear_timeline);
}

void timeline_rename(struct timeline *timeline, GHashTable *names)
{
    GHashTableIter each;
    gpointer value;

    g_hash_table_iter_init(&each, timeline->places);
    while (g_hash_table_iter_next(&each, NULL, &value)) {
        struct trace_place *place = value;

        if (place->parent)
            place->name = g_string_chunk_insert_const(timeline->text, renamed(names, place->name));
    }
}

uint64_t timeline_ns(const struct timeline *timeline, unsigned core, uint64_t time)
{
    const GArray *rates = timeline->rates[core];
    unsigned low = 0;

    if (!timeline->timed || !rates)
        return time;
    for (unsigned high = rates->len; high - low > 1;) {
        unsigned middle = low + (high - low) / 2;

        if (g_array_index(rates, struct rate, middle).count <= time)
            low = middle;
        else
            high = middle;
    }

    const struct rate *rate = &g_array_index(rates, struct rate, low);
    double ns = round(rate->ns + (double)(time - rate->count) * 1e9 / (double)rate->hz);
    return ns < 0x1p64 ? (uint64_t)ns : UINT64_MAX;
}

const struct counted *timeline_counted(const struct timeline *timeline, const struct slice *slice,
                                       unsigned slot)
{
    return g_hash_table_lookup(timeline->counted, GUINT_TO_POINTER(slice->pass * MAX_SLOTS + slot));
}

uint32_t slice_flags(const struct timeline *timeline, const struct slice *slice)
{
    uint32_t flags = slice->flags;

    for (unsigned i = 0; i < slice->counts; i++) {
        const struct counted *counted = timeline_counted(timeline, slice, i);

        flags |= counted ? counted->flags : FLAG_LOST;
    }
    return flags;
}

/* The first slice that is of this core and ends at `time` or later, or is of a later core. */
static unsigned first_from(const GArray *slices, unsigned core, uint64_t time)
{
    unsigned low = 0;

    for (unsigned high = slices->len; low < high;) {
        unsigned middle = low + (high - low) / 2;
        const struct slice *slice = &g_array_index(slices, struct slice, middle);

        if (slice->core < core || (slice->core == core && slice->end < time))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A short call that ended near the worst must not stand in for it when that is lost. */
static bool may_be_worst(const struct slice *slice, const struct region *region)
{
    return slice->counts && !strcmp(slice->place->name, region->name) &&
           ((slice->state & SLICE_NO_BEGIN) ||
            slice->end - slice->begin >= region->worst->total / 2);
}

const struct slice *timeline_worst_call(const struct timeline *timeline,
                                        const struct region *region)
{
    const struct worst *worst = region->worst;
    const struct slice *nearest = NULL;

    if (!worst || !worst->call)
        return NULL;

    /* The library reads a thread's clock once for the worst call and once for the timeline. */
    uint64_t least = timeline->threads ? worst->total / 2 : 0;
    for (unsigned core = 0; core < timeline->cores; core++) {
        unsigned i = first_from(timeline->slices, core, worst->at - MIN(least, worst->at));

        for (; i < timeline->slices->len; i++) {
            const struct slice *slice = &g_array_index(timeline->slices, struct slice, i);
            uint64_t apart = MAX(slice->end, worst->at) - MIN(slice->end, worst->at);

            if (slice->core != core || apart > least)
                break;
            if (may_be_worst(slice, region)) {
                least = apart;
                nearest = slice;
            }
        }
    }
    return nearest;
}
