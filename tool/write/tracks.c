#include "write/tracks.h"

#include <cyclet/cyclet.h>

#include "model/profile.h"

static guint hash_track(gconstpointer key)
{
    const struct track *track = key;

    return g_direct_hash(track->place) + track->core;
}

static gboolean same_track(gconstpointer a, gconstpointer b)
{
    const struct track *one = a;
    const struct track *other = b;

    return one->place == other->place && one->core == other->core;
}

struct tracks tracks_new(void)
{
    return (struct tracks){g_ptr_array_new_with_free_func(g_free),
                           g_hash_table_new(hash_track, same_track)};
}

void tracks_clear(struct tracks *tracks)
{
    g_hash_table_unref(tracks->set);
    g_ptr_array_unref(tracks->all);
}

static struct track *add_track(struct tracks *tracks, unsigned core,
                               const struct trace_place *place)
{
    struct track *track = g_new0(struct track, 1);

    track->place = place;
    track->core = core;
    track->index = tracks->all->len;
    g_ptr_array_add(tracks->all, track);
    return track;
}

static struct track *first_row(struct tracks *tracks, unsigned core,
                               const struct trace_place *place)
{
    struct track *track =
        g_hash_table_lookup(tracks->set, &(struct track){.place = place->track, .core = core});

    if (!track)
        g_hash_table_add(tracks->set, track = add_track(tracks, core, place->track));
    return track;
}

const struct track *track_of_place(struct tracks *tracks, unsigned core,
                                   const struct trace_place *place)
{
    return first_row(tracks, core, place);
}

const struct track *track_of_slice(struct tracks *tracks, const struct slice *slice)
{
    struct track *track = first_row(tracks, slice->core, slice->place);

    if (slice->place->kind != CYCLET_CONTEXT_SPANS)
        return track;
    for (unsigned rows = 1; track->free_from > slice->begin && rows < MAX_DEPTH; rows++) {
        if (!track->next)
            track->next = add_track(tracks, slice->core, track->place);
        track = track->next;
    }
    track->free_from = slice->state & SLICE_OPEN ? UINT64_MAX : slice->end;
    return track;
}

char *track_title(const struct trace_place *place)
{
    static const char *const kinds[] = {"", "task ", "handler ", "span "};

    return g_strconcat(place->kind < G_N_ELEMENTS(kinds) ? kinds[place->kind] : "", place->name,
                       NULL);
}
