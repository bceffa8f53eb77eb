/* The report for programs. docs/reference/json.md lists the keys, which are kept for good. */
#include "write/report_json.h"

#include <cyclet/tasks.h>

#include "model/deadline.h"
#include "model/timeline.h"
#include "model/words.h"
#include "util/complain.h"
#include "write/advice.h"
#include "write/json.h"
#include "write/report.h"
#include "write/report_hottest.h"

static void put_columns(struct json *json, const char *key, const GPtrArray *columns)
{
    static const char *const kinds[] = {"event", "ratio", "rate", "rate", "time"};

    put_json_open(json, key, '{');
    for (unsigned i = 0; i < columns->len; i++) {
        const struct column *column = columns->pdata[i];

        put_json_open(json, column->name, '{');
        if (column->kind == COLUMN_EVENT) {
            put_json_text(json, "portable", column->portable);
            put_json_count(json, "overhead", column->overhead, column->calibrated);
        } else {
            put_json_text(json, "kind", kinds[column->kind]);
        }
        put_json_flags(json, "flags", column->flags);
        put_json_text(json, "note", column->note);
        put_json_close(json, '}');
    }
    put_json_close(json, '}');
}

static void put_event(struct json *json, const struct view *view, const struct region *region,
                      const struct column *event)
{
    const struct figure *figure = figure_of(region, event);

    put_json_open(json, event->name, '{');
    put_json_count(json, "samples", figure->samples,
                   figure->samples || !(figure->flags & FLAG_LOST));
    put_json_count(json, "total", figure->total, figure->samples);
    put_json_count(json, "self", figure->self, figure->samples);
    put_json_count(json, "min", figure->min, figure->whole);
    put_json_count(json, "max", figure->max, figure->whole);
    put_json_count(json, "last", figure->last, figure->whole);
    put_json_real(json, "mean", figure_value(figure));
    put_json_share(json, "share", view_share(view, region, event));
    put_json_flags(json, "flags", figure->flags);
    put_json_close(json, '}');
}

static void put_metrics(struct json *json, const struct view *view, const struct region *region)
{
    put_json_open(json, "metrics", '{');
    for (unsigned i = 0; i < view->metrics->len; i++) {
        const struct column *metric = view->metrics->pdata[i];

        put_json_real(json, metric->name, figure_value(figure_of(region, metric)));
    }
    put_json_close(json, '}');
    put_json_open(json, "metric_flags", '{');
    for (unsigned i = 0; i < view->metrics->len; i++) {
        const struct column *metric = view->metrics->pdata[i];

        put_json_flags(json, metric->name, figure_of(region, metric)->flags);
    }
    put_json_close(json, '}');
}

static void put_stalls(struct json *json, const struct view *view, const struct region *region)
{
    uint32_t flags = 0;

    put_json_open(json, "stalls", '{');
    for (unsigned i = 0; i < view->stalls->len; i++) {
        const struct stall *stall = &g_array_index(view->stalls, struct stall, i);

        put_json_share(json, stall->name, view_stall(view, region, stall, &flags));
    }
    put_json_close(json, '}');
    put_json_flags(json, "stall_flags", flags);
}

static void put_elapsed(struct json *json, const struct region *region)
{
    const struct elapsed *elapsed = &region->elapsed;

    put_json_count(json, "interruptions", elapsed->interruptions, true);
    put_json_open(json, "elapsed", '{');
    put_json_text(json, "event", elapsed->event ? elapsed->event->name : NULL);
    put_json_count(json, "total", elapsed->total, figure_of(region, elapsed->event)->samples);
    if (elapsed->timed)
        put_json_count(json, "ns", elapsed->ns, figure_of(region, elapsed->event)->samples);
    put_json_flags(json, "flags", elapsed_flags(region));
    put_json_close(json, '}');
}

static void put_ns(struct json *json, const char *key, uint64_t ns)
{
    put_json_count(json, key, ns, ns != NS_UNKNOWN);
}

void put_json_worst(struct json *json, const struct worst *worst, bool with_others)
{
    if (!worst) {
        put_json_text(json, "worst", NULL);
        return;
    }
    put_json_open(json, "worst", '{');
    put_json_count(json, "call", worst->call, worst->call);
    put_json_count(json, "elapsed", worst->total, true);
    put_ns(json, "elapsed_ns", worst->elapsed_ns);
    put_ns(json, "own_ns", worst->own_ns);
    put_ns(json, "ended_ns", worst->ended_ns);
    put_json_flags(json, "flags", worst->flags);
    if (with_others) {
        put_json_open(json, "others", '[');
        for (unsigned i = 0; worst->others && i < worst->others->len; i++) {
            const struct other *other = &g_array_index(worst->others, struct other, i);

            put_json_open(json, NULL, '{');
            put_json_text(json, "name", other->name);
            put_json_text(json, "kind", load_kind_name(other->kind));
            put_ns(json, "ns", other->ns);
            put_json_close(json, '}');
        }
        put_json_close(json, ']');
    }
    put_json_close(json, '}');
}

void put_json_deadline(struct json *json, const struct region *region)
{
    const struct deadline *deadline = &region->deadline;

    put_json_open(json, "deadline", '{');
    put_json_count(json, "limit_ns", deadline->limit_ns, !deadline->differs);
    put_json_count(json, "misses", deadline->misses,
                   deadline->misses || !region->calls || deadline_is_checked(region));
    put_json_bool(json, "unchecked", deadline->unchecked);
    put_json_worst(json, region->worst, true);
    put_json_close(json, '}');
}

static void put_answers(struct json *json, const struct view *view)
{
    g_autoptr(GPtrArray) answers = deadline_answers(view);
    const struct timeline *timeline = view->profile->timeline;

    put_json_texts(json, "deadlines", answers);
    if (!timeline)
        return;
    put_json_open(json, "timeline", '{');
    put_json_count(json, "events", timeline->events, true);
    put_json_count(json, "lost", timeline->lost, true);
    put_json_count(json, "gaps", timeline->gaps->len, true);
    put_json_close(json, '}');
}

static void put_load(struct json *json, const struct view *view, const struct load_row *row)
{
    const struct load *load = row->load;

    put_json_open(json, NULL, '{');
    put_json_text(json, "name", load->name);
    put_json_text(json, "kind", load_kind_name(load->kind));
    put_json_text(json, "event", load->event->name);
    if (view->profile->mixed)
        put_json_text(json, "cpu", load->cpu);
    put_json_count(json, "runs", load->runs, load->kind != CYCLET_LOAD_HIDDEN);
    put_json_count(json, "total", load->total, true);
    put_json_share(json, "share", row->share);
    put_json_flags(json, "flags", load->flags);
    put_json_close(json, '}');
}

void put_json_loads(struct json *json, const struct view *view)
{
    put_json_open(json, "load", '[');
    for (unsigned i = 0; i < view->loads->len; i++)
        put_load(json, view, &g_array_index(view->loads, struct load_row, i));
    put_json_close(json, ']');
}

static void put_region(struct json *json, const struct view *view, const struct region *region)
{
    put_json_open(json, NULL, '{');
    put_json_place(json, region);
    if (view->profile->mixed)
        put_json_text(json, "cpu", region->context->cpu);
    put_json_count(json, "calls", region->calls, region->places);
    put_json_flags(json, "flags", region->flags);
    put_json_open(json, "events", '{');
    for (unsigned i = 0; i < view->events->len; i++)
        put_event(json, view, region, view->events->pdata[i]);
    put_json_close(json, '}');
    put_metrics(json, view, region);
    if (view->stalls->len)
        put_stalls(json, view, region);
    if (region->open) {
        put_json_open(json, "open", '{');
        put_json_count(json, "calls", region->open, true);
        put_json_bool(json, "running", region->running);
        put_json_close(json, '}');
    }
    if (region->elapsed.places)
        put_elapsed(json, region);
    if (region->worst)
        put_json_worst(json, region->worst, false);
    if (region->deadline.limit_ns)
        put_json_deadline(json, region);
    put_json_close(json, '}');
}

static void put_bin(struct json *json, const char *key, const struct bin *bin)
{
    if (!bin) {
        put_json_text(json, key, NULL);
        return;
    }
    put_json_open(json, key, '{');
    put_json_count(json, "low", bin->low, true);
    put_json_count(json, "high", bin->high, true);
    if (!key)
        put_json_count(json, "calls", bin->calls, true);
    put_json_close(json, '}');
}

static void put_histogram(struct json *json, const struct view *view,
                          const struct histogram *histogram)
{
    put_json_open(json, NULL, '{');
    put_json_text(json, "region", histogram->region);
    put_json_text(json, "event", histogram->event->name);
    if (view->profile->mixed)
        put_json_text(json, "cpu", histogram->cpu);
    put_json_flags(json, "flags", view_histogram_flags(view, histogram));
    put_bin(json, "p50", histogram_percentile(histogram, 50));
    put_bin(json, "p90", histogram_percentile(histogram, 90));
    put_bin(json, "p99", histogram_percentile(histogram, 99));
    put_json_open(json, "bins", '[');
    for (unsigned i = 0; i < histogram->bins->len; i++)
        put_bin(json, NULL, &g_array_index(histogram->bins, struct bin, i));
    put_json_close(json, ']');
    put_json_close(json, '}');
}

void put_json_histograms(struct json *json, const struct view *view)
{
    put_json_open(json, "histograms", '[');
    for (unsigned i = 0; i < view->histograms->len; i++)
        put_histogram(json, view, view->histograms->pdata[i]);
    put_json_close(json, ']');
}

static void put_doubts(struct json *json, const struct view *view)
{
    struct places unbalanced = places_unbalanced(view->profile);
    struct places unrecorded = places_unrecorded(view->profile);
    struct doubts doubts = doubts_of_view(view, true);

    put_json_places(json, "unbalanced_in", &unbalanced);
    put_json_places(json, "unrecorded_in", &unrecorded);
    advice_json(json, &doubts);
    places_clear(&unbalanced);
    places_clear(&unrecorded);
    doubts_clear(&doubts);
}

int report_json(FILE *out, const struct view *view)
{
    const struct profile *profile = view->profile;
    struct json *json = &(struct json){.out = out};

    put_json_open(json, NULL, '{');
    put_json_count(json, "format", JSON_FORMAT, true);
    put_answers(json, view);
    put_json_text(json, "cpu", profile->cpu);
    put_json_text(json, "source", profile->source);
    put_json_text(json, "label", profile->label);
    put_json_count(json, "clock_hz", profile->hz, profile->hz);
    put_json_count(json, "runs", profile->runs, true);
    put_json_count(json, "passes", profile->passes, profile->cpu);
    put_json_count(json, "unbalanced", profile->unbalanced, profile->cpu);
    put_json_count(json, "unrecorded", profile->lost, profile->cpu);
    put_json_bool(json, "partial", profile->partial);
    put_doubts(json, view);
    put_columns(json, "events", view->events);
    put_columns(json, "metrics", view->metrics);
    put_json_open(json, "regions", '[');
    for (unsigned i = 0; i < view->rows->len; i++)
        put_region(json, view, g_array_index(view->rows, struct row, i).region);
    put_json_close(json, ']');
    put_json_loads(json, view);
    hottest_json(json, view);
    put_json_histograms(json, view);
    put_json_close(json, '}');
    return STATUS_FINE;
}
