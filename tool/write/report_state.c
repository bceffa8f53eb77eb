#include "write/report_state.h"

#include <inttypes.h>

#include "model/deadline.h"
#include "model/timeline.h"
#include "model/words.h"

#define LAST_EVENTS 12

struct last_event {
    uint64_t ns;
    unsigned core;
    const struct trace_place *track, *subject;
    const char *what;
    const struct note *note;
};

static void put_open_regions(struct page *page, const struct view *view)
{
    page_column(page, "region", false);
    page_column(page, "calls", true);
    page_column(page, "state", false);
    for (unsigned i = 0; i < view->rows->len; i++) {
        const struct region *region = g_array_index(view->rows, struct row, i).region;

        if (!region->open)
            continue;
        page_row(page, TONE_PLAIN);
        put_place(page->cell, view->profile, region);
        page_cell(page);
        page_number(page, region->open, true);
        page_text(page, region->running ? "running" : "waiting");
    }
    page_table(page, "Open when the target was read");
}

/* Keeps the latest, in order. It comes after others of the same time. */
static void consider(GArray *last, const struct timeline *timeline, uint64_t time,
                     struct last_event event)
{
    unsigned at = last->len;

    event.ns = timeline_ns(timeline, event.core, time);
    while (at && g_array_index(last, struct last_event, at - 1).ns > event.ns)
        at--;
    g_array_insert_val(last, at, event);
    if (last->len > LAST_EVENTS)
        g_array_remove_index(last, 0);
}

static GArray *last_events_of(const struct timeline *timeline)
{
    GArray *last = g_array_new(FALSE, FALSE, sizeof(struct last_event));
    const GArray *slices = timeline->slices;

    /* Slices are in the order of their ends, so the outer of two begins comes later. */
    for (unsigned i = slices->len; i--;) {
        const struct slice *slice = &g_array_index(slices, struct slice, i);

        if (!(slice->state & SLICE_NO_BEGIN))
            consider(last, timeline, slice->begin,
                     (struct last_event){0, slice->core, slice->place->track, slice->place, "begin",
                                         NULL});
    }
    for (unsigned i = 0; i < timeline->notes->len; i++) {
        const struct note *note = &g_array_index(timeline->notes, struct note, i);

        consider(last, timeline, note->time,
                 (struct last_event){0, note->core, note->track, note->name, "note", note});
    }
    for (unsigned i = 0; i < slices->len; i++) {
        const struct slice *slice = &g_array_index(slices, struct slice, i);

        if (!(slice->state & SLICE_NO_END))
            consider(last, timeline, slice->end,
                     (struct last_event){0, slice->core, slice->place->track, slice->place, "end",
                                         NULL});
    }
    return last;
}

static void put_last_events(struct page *page, const struct timeline *timeline)
{
    g_autoptr(GArray) last = last_events_of(timeline);

    page_column(page, timeline->timed ? "before the last" : "counts before the last", true);
    page_column(page, "core", true);
    page_column(page, "in", false);
    page_column(page, "event", false);
    for (unsigned i = 0; i < last->len; i++) {
        const struct last_event *event = &g_array_index(last, struct last_event, i);
        uint64_t before = g_array_index(last, struct last_event, last->len - 1).ns - event->ns;

        page_row(page, TONE_PLAIN);
        if (timeline->timed)
            put_time(page->cell, before);
        else
            g_string_printf(page->cell, "%" PRIu64, before);
        page_cell(page);
        if (timeline->cores > 1)
            g_string_printf(page->cell, "%u", event->core);
        page_cell(page);
        page_text(page, event->track ? event->track->name : "-");
        g_string_printf(page->cell, "%s %s", event->what, event->subject->name);
        if (event->note && event->note->has_value)
            g_string_append_printf(page->cell, " = %" PRId32, event->note->value);
        page_cell(page);
    }
    page_table(page, "The last events");
}

void state_page(struct page *page, const struct view *view)
{
    put_open_regions(page, view);
    if (view->profile->probed && view->profile->timeline)
        put_last_events(page, view->profile->timeline);
}
