/* The timeline as Chrome's trace-event JSON, which ui.perfetto.dev opens. A core is a process, and
 * its first thread shows who had it. An X event is always a call that has ended, with its counts;
 * all else that has a length is a B and an E.
 *
 * Of events at one instant, Perfetto takes each E first, then each X, then each B. So a B and its E
 * must be apart, and cannot be trusted to go round an X: calls with no end have a thread of their
 * own. */
#include <inttypes.h>

#include "model/deadline.h"
#include "model/words.h"
#include "util/complain.h"
#include "write/json.h"
#include "write/report.h"
#include "write/tracks.h"

#define CORE_ROW 1U
#define GAP_ROW 2U
#define FIRST_ROW 3U

struct trace_writer {
    struct json json;
    const struct timeline *timeline;
    struct tracks tracks;
    GHashTable *titles;  /* of turns, by track */
    GHashTable *unended; /* the tracks that have calls with no end */
};

/* Thread numbers must differ between processes too. */
static unsigned thread_of_core(unsigned core, unsigned row)
{
    return MAX_CORES * row + core;
}

static unsigned thread_of_track(const struct track *track)
{
    return MAX_CORES * FIRST_ROW + 2 * track->index;
}

static unsigned thread_of_unended(const struct track *track)
{
    return thread_of_track(track) + 1;
}

static void open_event(struct trace_writer *w, const char *phase, const char *name, unsigned core,
                       unsigned thread, uint64_t time)
{
    put_json_line(&w->json);
    put_json_open(&w->json, NULL, '{');
    put_json_text(&w->json, "ph", phase);
    put_json_text(&w->json, "name", name);
    put_json_count(&w->json, "pid", core + 1, true);
    put_json_count(&w->json, "tid", thread, true);
    put_json_microseconds(&w->json, "ts", timeline_ns(w->timeline, core, time));
}

static void close_event(struct trace_writer *w)
{
    put_json_close(&w->json, '}');
}

/* What has a length but is no X. If it is too short for a B and an E, it is an instant. */
struct stretch {
    const char *name;
    unsigned core, thread;
    uint64_t begin, end;
};

static bool has_length(const struct trace_writer *w, const struct stretch *stretch)
{
    return timeline_ns(w->timeline, stretch->core, stretch->begin) <
           timeline_ns(w->timeline, stretch->core, stretch->end);
}

static void open_stretch_begin(struct trace_writer *w, const struct stretch *stretch)
{
    bool instant = !has_length(w, stretch);

    open_event(w, instant ? "i" : "B", stretch->name, stretch->core, stretch->thread,
               stretch->begin);
    if (instant)
        put_json_text(&w->json, "s", "t");
}

static void put_stretch_end(struct trace_writer *w, const struct stretch *stretch)
{
    if (!has_length(w, stretch))
        return;
    open_event(w, "E", stretch->name, stretch->core, stretch->thread, stretch->end);
    close_event(w);
}

static void put_counts(struct trace_writer *w, const struct slice *slice)
{
    for (unsigned i = 0; i < slice->counts; i++) {
        const struct counted *counted = timeline_counted(w->timeline, slice, i);

        if (counted)
            put_json_count(&w->json, counted->name,
                           g_array_index(w->timeline->counts, uint64_t, slice->first_count + i),
                           true);
    }
}

static void put_call(struct trace_writer *w, const struct slice *slice, unsigned thread)
{
    struct json *json = &w->json;
    uint32_t flags = slice_flags(w->timeline, slice);

    open_event(w, "X", slice->place->name, slice->core, thread, slice->begin);
    put_json_microseconds(json, "dur",
                          timeline_ns(w->timeline, slice->core, slice->end) -
                              timeline_ns(w->timeline, slice->core, slice->begin));
    put_json_open(json, "args", '{');
    if (slice->state & SLICE_RECURSIVE)
        put_json_open(json, "recursive", '{');
    put_counts(w, slice);
    if (slice->state & SLICE_RECURSIVE)
        put_json_close(json, '}');
    if (flags)
        put_json_flags(json, "flags", flags);
    if (slice->state & SLICE_NO_BEGIN)
        put_json_text(json, "note", "it began earlier; its counts are whole");
    put_json_close(json, '}');
    close_event(w);
}

static struct stretch stretch_of_slice(const struct slice *slice, unsigned thread)
{
    return (struct stretch){slice->place->name, slice->core, thread, slice->begin, slice->end};
}

static void put_unended_begin(struct trace_writer *w, const struct slice *slice, unsigned thread)
{
    struct stretch stretch = stretch_of_slice(slice, thread);

    open_stretch_begin(w, &stretch);
    put_json_open(&w->json, "args", '{');
    put_json_text(&w->json, "note",
                  slice->state & SLICE_OPEN ? "it had not ended" : "its end was not recorded");
    put_json_close(&w->json, '}');
    close_event(w);
}

/* Of slices that begin at one instant, a reader takes the first for the outermost. The timeline has
 * that one last. */
static void put_slices(struct trace_writer *w)
{
    const struct slice *slices = (const struct slice *)(void *)w->timeline->slices->data;
    unsigned count = w->timeline->slices->len;
    unsigned *threads = g_new(unsigned, count);

    for (unsigned i = 0; i < count; i++) {
        const struct track *track = track_of_slice(&w->tracks, &slices[i]);
        bool unended = slices[i].state & SLICE_NO_END;

        threads[i] = unended ? thread_of_unended(track) : thread_of_track(track);
        if (unended)
            g_hash_table_add(w->unended, (gpointer)track);
    }
    for (unsigned i = count; i--;)
        (slices[i].state & SLICE_NO_END ? put_unended_begin : put_call)(w, &slices[i], threads[i]);
    for (unsigned i = 0; i < count; i++) {
        struct stretch stretch = stretch_of_slice(&slices[i], threads[i]);

        if (slices[i].state & SLICE_NO_END)
            put_stretch_end(w, &stretch);
    }
    g_free(threads);
}

static void put_turns(struct trace_writer *w)
{
    const GArray *turns = w->timeline->turns;

    for (unsigned i = 0; i < turns->len; i++) {
        const struct turn *turn = &g_array_index(turns, struct turn, i);
        char *title = g_hash_table_lookup(w->titles, turn->track);

        if (!title)
            g_hash_table_insert(w->titles, (gpointer)turn->track, title = track_title(turn->track));
        (void)track_of_place(&w->tracks, turn->core, turn->track);

        struct stretch stretch = {title, turn->core, thread_of_core(turn->core, CORE_ROW),
                                  turn->begin, turn->end};
        open_stretch_begin(w, &stretch);
        close_event(w);
        put_stretch_end(w, &stretch);
    }
}

static void put_notes(struct trace_writer *w)
{
    const GArray *notes = w->timeline->notes;

    for (unsigned i = 0; i < notes->len; i++) {
        const struct note *note = &g_array_index(notes, struct note, i);

        open_event(w, note->has_value ? "C" : "i", note->name->name, note->core,
                   thread_of_track(track_of_place(&w->tracks, note->core, note->track)),
                   note->time);
        if (note->has_value) {
            put_json_open(&w->json, "args", '{');
            put_json_real(&w->json, "value", note->value);
            put_json_close(&w->json, '}');
        } else {
            put_json_text(&w->json, "s", "t");
        }
        close_event(w);
    }
}

static void put_gaps(struct trace_writer *w)
{
    const GArray *gaps = w->timeline->gaps;

    for (unsigned i = 0; i < gaps->len; i++) {
        const struct gap *gap = &g_array_index(gaps, struct gap, i);
        g_autofree char *name = g_strdup_printf("gap: %" PRIu64 " events lost", gap->events);
        struct stretch stretch = {name, gap->core, thread_of_core(gap->core, GAP_ROW), gap->begin,
                                  gap->end};

        open_stretch_begin(w, &stretch);
        put_json_open(&w->json, "args", '{');
        put_json_count(&w->json, "lost", gap->events, true);
        put_json_close(&w->json, '}');
        close_event(w);
        put_stretch_end(w, &stretch);
    }
}

/* A flag across the core's tracks, at the end of each region's worst miss. */
static void put_misses(struct trace_writer *w, const struct view *view)
{
    g_autoptr(GPtrArray) regions = view_deadlines(view);

    for (unsigned i = 0; i < regions->len; i++) {
        const struct region *region = regions->pdata[i];
        const struct slice *slice =
            region->deadline.misses ? timeline_worst_call(w->timeline, region) : NULL;
        g_autoptr(GString) answer = g_string_new(NULL);

        if (!slice)
            continue;
        put_deadline_answer(answer, view->profile, region);
        open_event(w, "i", answer->str, slice->core, thread_of_core(slice->core, CORE_ROW),
                   slice->end);
        put_json_text(&w->json, "s", "p");
        close_event(w);
    }
}

static void put_title(struct trace_writer *w, const char *of, unsigned core, unsigned thread,
                      const char *title)
{
    open_event(w, "M", of, core, thread, 0);
    put_json_open(&w->json, "args", '{');
    put_json_text(&w->json, "name", title);
    put_json_close(&w->json, '}');
    close_event(w);
}

static void put_titles(struct trace_writer *w)
{
    const struct timeline *timeline = w->timeline;

    for (unsigned core = 0; core < timeline->cores; core++) {
        g_autofree char *number = g_strdup_printf("core %u", core);
        g_autofree char *title = g_strconcat(
            timeline->cpu, timeline->threads ? "" : ", ", timeline->threads ? "" : number,
            timeline->timed ? "" : " (no clock rate: a count is shown as 1 ns)", NULL);

        put_title(w, "process_name", core, thread_of_core(core, CORE_ROW), title);
        if (!timeline->threads)
            put_title(w, "thread_name", core, thread_of_core(core, CORE_ROW), number);
        if (timeline->gaps->len)
            put_title(w, "thread_name", core, thread_of_core(core, GAP_ROW), "gaps");
    }
    for (unsigned i = 0; i < w->tracks.all->len; i++) {
        const struct track *track = w->tracks.all->pdata[i];
        g_autofree char *title = track_title(track->place);
        g_autofree char *unended = g_strconcat(title, ", calls with no end", NULL);

        put_title(w, "thread_name", track->core, thread_of_track(track), title);
        if (g_hash_table_contains(w->unended, track))
            put_title(w, "thread_name", track->core, thread_of_unended(track), unended);
    }
}

int report_perfetto(FILE *out, const struct view *view)
{
    const struct timeline *timeline = view->profile->timeline;

    if (view->profile->runs > 1)
        return complain("timelines cannot be merged: choose one dump");
    if (!timeline)
        return complain("the dump has no timeline. Call cyclet_trace_start after cyclet_start");

    struct trace_writer w = {{.out = out},
                             timeline,
                             tracks_new(),
                             g_hash_table_new_full(NULL, NULL, NULL, g_free),
                             g_hash_table_new(NULL, NULL)};
    put_json_open(&w.json, NULL, '{');
    put_json_text(&w.json, "displayTimeUnit", "ns");
    put_json_open(&w.json, "traceEvents", '[');
    put_turns(&w);
    put_slices(&w);
    put_notes(&w);
    put_gaps(&w);
    put_misses(&w, view);
    put_titles(&w);
    put_json_close(&w.json, ']');
    put_json_close(&w.json, '}');
    tracks_clear(&w.tracks);
    g_hash_table_unref(w.titles);
    g_hash_table_unref(w.unended);
    if (!timeline->timed)
        (void)complain("the clock's rate is not known, so a count is shown as a nanosecond. Call "
                       "cyclet_set_clock or cyclet_use_timer");
    return STATUS_FINE;
}
