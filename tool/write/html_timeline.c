/* The timeline for the HTML page, in nanoseconds. One that is too long for a browser is cut to the
 * stretch around the worst miss, or else to its end. */
#include <math.h>

#include "model/deadline.h"
#include "write/html_data.h"
#include "write/tracks.h"

/* The stretch is chosen from one event in this many. */
#define STRIDE 64U

struct timeline_writer {
    struct json *json;
    const struct timeline *timeline;
    struct tracks tracks;
    uint64_t from, to;
    unsigned written;
    GHashTable *numbers; /* of the places that have been named, from 1 */
    GPtrArray *names;
    GHashTable *worst; /* slices, and then their numbers from 1 once they are written */
};

static uint64_t ns_of(const struct timeline_writer *w, unsigned core, uint64_t time)
{
    return timeline_ns(w->timeline, core, time);
}

static gint compare_instants(gconstpointer a, gconstpointer b)
{
    uint64_t one = *(const uint64_t *)a;
    uint64_t other = *(const uint64_t *)b;

    return (one > other) - (one < other);
}

static void add_instant(GArray *instants, uint64_t ns)
{
    g_array_append_val(instants, ns);
}

static GArray *some_instants(const struct timeline_writer *w)
{
    const struct timeline *timeline = w->timeline;
    GArray *instants = g_array_new(FALSE, FALSE, sizeof(uint64_t));

    for (unsigned i = 0; i < timeline->slices->len; i += STRIDE) {
        const struct slice *slice = &g_array_index(timeline->slices, struct slice, i);

        add_instant(instants, ns_of(w, slice->core, slice->end));
    }
    for (unsigned i = 0; i < timeline->turns->len; i += STRIDE) {
        const struct turn *turn = &g_array_index(timeline->turns, struct turn, i);

        add_instant(instants, ns_of(w, turn->core, turn->end));
    }
    for (unsigned i = 0; i < timeline->notes->len; i += STRIDE) {
        const struct note *note = &g_array_index(timeline->notes, struct note, i);

        add_instant(instants, ns_of(w, note->core, note->time));
    }
    g_array_sort(instants, compare_instants);
    return instants;
}

static uint64_t time_of_worst_miss(const struct timeline_writer *w, const struct view *view)
{
    g_autoptr(GPtrArray) regions = deadlines_by_lateness(view);

    for (unsigned i = 0; i < regions->len; i++) {
        const struct region *region = regions->pdata[i];
        const struct slice *slice =
            region->deadline.misses ? timeline_worst_call(w->timeline, region) : NULL;

        if (slice)
            return ns_of(w, slice->core, slice->end);
    }
    return UINT64_MAX;
}

/* Three quarters of it lead up to the miss. */
static void choose_stretch(struct timeline_writer *w, const struct view *view)
{
    const unsigned kept = PAGE_EVENTS / STRIDE;
    g_autoptr(GArray) instants = some_instants(w);
    uint64_t miss = time_of_worst_miss(w, view);
    unsigned end = 0;

    while (end < instants->len && g_array_index(instants, uint64_t, end) < miss)
        end++;
    end = MIN(MAX(end + kept / 4, kept), instants->len);
    w->from = end > kept ? g_array_index(instants, uint64_t, end - kept) : 0;
    w->to = end < instants->len ? g_array_index(instants, uint64_t, end) : UINT64_MAX;
}

/* Opens [begin, length, ... if that touches the stretch. Any number of events may share an instant,
 * so their number is bounded too. */
static bool open_item(struct timeline_writer *w, unsigned core, uint64_t begin, uint64_t end)
{
    begin = ns_of(w, core, begin);
    end = ns_of(w, core, end);
    if (end < w->from || begin > w->to || w->written >= 2 * PAGE_EVENTS)
        return false;
    w->written++;
    put_json_line(w->json);
    put_json_open(w->json, NULL, '[');
    put_json_count(w->json, NULL, begin, true);
    put_json_count(w->json, NULL, end - begin, true);
    return true;
}

static void put_name(struct timeline_writer *w, const struct trace_place *place)
{
    unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(w->numbers, place));

    if (!number) {
        g_ptr_array_add(w->names, (gpointer)place->name);
        number = w->names->len;
        g_hash_table_insert(w->numbers, (gpointer)place, GUINT_TO_POINTER(number));
    }
    put_json_count(w->json, NULL, number - 1, true);
}

/* [begin, length, track, depth, name, state, flags, pass, count...] */
static void put_slices(struct timeline_writer *w)
{
    const struct timeline *timeline = w->timeline;
    struct json *json = w->json;

    put_json_open(json, "slices", '[');
    for (unsigned i = 0; i < timeline->slices->len; i++) {
        struct slice *slice = &g_array_index(timeline->slices, struct slice, i);

        if (!open_item(w, slice->core, slice->begin, slice->end))
            continue;
        if (g_hash_table_contains(w->worst, slice))
            g_hash_table_insert(w->worst, slice, GUINT_TO_POINTER(w->written));
        put_json_count(json, NULL, track_of_slice(&w->tracks, slice)->index, true);
        put_json_count(json, NULL, slice->depth, true);
        put_name(w, slice->place);
        put_json_count(json, NULL, slice->state, true);
        put_json_flags(json, NULL, slice_flags(timeline, slice));
        put_json_count(json, NULL, slice->pass, true);
        for (unsigned j = 0; j < slice->counts; j++)
            put_exact_count(json, g_array_index(timeline->counts, uint64_t, slice->first_count + j),
                            true);
        put_json_close(json, ']');
    }
    put_json_close(json, ']');
}

/* [begin, length, track] */
static void put_turns(struct timeline_writer *w)
{
    put_json_open(w->json, "turns", '[');
    for (unsigned i = 0; i < w->timeline->turns->len; i++) {
        const struct turn *turn = &g_array_index(w->timeline->turns, struct turn, i);

        if (!open_item(w, turn->core, turn->begin, turn->end))
            continue;
        put_json_count(w->json, NULL, track_of_place(&w->tracks, turn->core, turn->track)->index,
                       true);
        put_json_close(w->json, ']');
    }
    put_json_close(w->json, ']');
}

/* [time, 0, track, name, value or null] */
static void put_notes(struct timeline_writer *w)
{
    put_json_open(w->json, "notes", '[');
    for (unsigned i = 0; i < w->timeline->notes->len; i++) {
        const struct note *note = &g_array_index(w->timeline->notes, struct note, i);

        if (!open_item(w, note->core, note->time, note->time))
            continue;
        put_json_count(w->json, NULL, track_of_place(&w->tracks, note->core, note->track)->index,
                       true);
        put_name(w, note->name);
        put_json_real(w->json, NULL, note->has_value ? (double)note->value : NAN);
        put_json_close(w->json, ']');
    }
    put_json_close(w->json, ']');
}

/* [begin, length, core, events] */
static void put_gaps(struct timeline_writer *w)
{
    put_json_open(w->json, "gaps", '[');
    for (unsigned i = 0; i < w->timeline->gaps->len; i++) {
        const struct gap *gap = &g_array_index(w->timeline->gaps, struct gap, i);

        if (!open_item(w, gap->core, gap->begin, gap->end))
            continue;
        put_json_count(w->json, NULL, gap->core, true);
        put_exact_count(w->json, gap->events, true);
        put_json_close(w->json, ']');
    }
    put_json_close(w->json, ']');
}

static void put_tracks(struct timeline_writer *w)
{
    put_json_open(w->json, "tracks", '[');
    for (unsigned i = 0; i < w->tracks.all->len; i++) {
        const struct track *track = w->tracks.all->pdata[i];
        g_autofree char *title = track_title(track->place);

        put_json_open(w->json, NULL, '{');
        put_json_text(w->json, "title", title);
        put_json_text(w->json, "name", track->place->name);
        put_json_count(w->json, "core", track->core, true);
        put_json_count(w->json, "kind", track->place->kind, true);
        put_json_close(w->json, '}');
    }
    put_json_close(w->json, ']');
}

/* The events' names, by "pass.slot". */
static void put_counted(struct timeline_writer *w)
{
    GHashTableIter each;
    gpointer key, value;

    put_json_open(w->json, "counted", '{');
    g_hash_table_iter_init(&each, w->timeline->counted);
    while (g_hash_table_iter_next(&each, &key, &value)) {
        g_autofree char *slot = g_strdup_printf("%u.%u", GPOINTER_TO_UINT(key) / MAX_SLOTS,
                                                GPOINTER_TO_UINT(key) % MAX_SLOTS);

        put_json_text(w->json, slot, ((const struct counted *)value)->name);
    }
    put_json_close(w->json, '}');
}

/* The slices come first of all items, so that an item's number is also the slice's. "worst" has
 * [region, slice] for each worst call that is among them. */
static void put_slices_and_worst_calls(struct timeline_writer *w, const struct view *view)
{
    g_autoptr(GPtrArray) calls = g_ptr_array_new();

    for (unsigned i = 0; i < MIN(view->rows->len, PAGE_REGIONS); i++) {
        const struct region *region = g_array_index(view->rows, struct row, i).region;

        g_ptr_array_add(calls, (gpointer)timeline_worst_call(w->timeline, region));
        g_hash_table_insert(w->worst, calls->pdata[i], NULL);
    }
    put_slices(w);
    put_json_open(w->json, "worst", '[');
    for (unsigned i = 0; i < calls->len; i++) {
        unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(w->worst, calls->pdata[i]));

        if (!number)
            continue;
        put_json_open(w->json, NULL, '[');
        put_json_count(w->json, NULL, i, true);
        put_json_count(w->json, NULL, number - 1, true);
        put_json_close(w->json, ']');
    }
    put_json_close(w->json, ']');
}

void html_timeline(struct json *json, const struct view *view)
{
    const struct timeline *timeline = view->profile->timeline;
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) worst = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    struct timeline_writer w = {json, timeline, tracks_new(), 0,    UINT64_MAX,
                                0,    numbers,  names,        worst};
    uint64_t items = (uint64_t)timeline->slices->len + timeline->turns->len + timeline->notes->len +
                     timeline->gaps->len;

    if (items > PAGE_EVENTS)
        choose_stretch(&w, view);
    put_json_open(json, "timeline", '{');
    put_json_bool(json, "timed", timeline->timed);
    put_json_bool(json, "threads", timeline->threads);
    put_json_count(json, "events", timeline->events, true);
    put_json_count(json, "lost", timeline->lost, true);
    put_slices_and_worst_calls(&w, view);
    put_gaps(&w);
    put_turns(&w);
    put_notes(&w);
    put_json_bool(json, "cut", w.written < items);
    put_json_count(json, "from", w.from, true);
    put_json_count(json, "to", w.to, true);
    put_tracks(&w);
    put_counted(&w);
    put_json_texts(json, "names", names);
    put_json_close(json, '}');
    tracks_clear(&w.tracks);
}
