#include "write/html_data.h"

#include <inttypes.h>

#include "model/deadline.h"
#include "model/units.h"
#include "model/words.h"
#include "write/report_hottest.h"
#include "write/report_json.h"

#define EXACT_IN_A_DOUBLE (UINT64_C(1) << 53)

struct data_writer {
    struct json json;
    const struct view *view;
    GPtrArray *measures;  /* the events that were counted, and time */
    GPtrArray *metrics;   /* the others that have values */
    GHashTable *contexts; /* their numbers */
};

void put_exact_count(struct json *json, uint64_t count, bool known)
{
    char text[sizeof "18446744073709551615"];

    if (known && count > EXACT_IN_A_DOUBLE) {
        snprintf(text, sizeof text, "%" PRIu64, count);
        put_json_text(json, NULL, text);
    } else {
        put_json_count(json, NULL, count, known);
    }
}

static void choose_columns(struct data_writer *w, const GPtrArray *columns)
{
    for (unsigned i = 0; i < columns->len; i++) {
        struct column *column = columns->pdata[i];
        bool adds_up =
            column->kind == COLUMN_EVENT || (column->kind == COLUMN_TIME && !column->per_unit);

        if (!(column->flags & CYCLET_FLAG_UNAVAILABLE))
            g_ptr_array_add(adds_up ? w->measures : w->metrics, column);
    }
}

static void put_columns(struct data_writer *w, const char *key, const GPtrArray *columns)
{
    static const char *const kinds[] = {"event", "ratio", "rate", "rate", "time"};

    put_json_open(&w->json, key, '[');
    for (unsigned i = 0; i < columns->len; i++) {
        const struct column *column = columns->pdata[i];

        put_json_open(&w->json, NULL, '{');
        put_json_text(&w->json, "name", column->name);
        put_json_text(&w->json, "kind", kinds[column->kind]);
        put_json_bool(&w->json, "first", column == w->view->key);
        put_json_close(&w->json, '}');
    }
    put_json_close(&w->json, ']');
}

static void put_contexts(struct data_writer *w)
{
    const struct profile *profile = w->view->profile;
    g_autoptr(GString) label = g_string_new(NULL);

    put_json_open(&w->json, "contexts", '[');
    for (unsigned i = 0; i < profile->contexts->len; i++) {
        struct context *context = profile->contexts->pdata[i];

        g_hash_table_insert(w->contexts, context, GUINT_TO_POINTER(i));
        put_place(g_string_truncate(label, 0), profile, &context->root);
        put_json_open(&w->json, NULL, '{');
        put_json_text(&w->json, "label", label->str);
        put_json_text(&w->json, "kind", context_kind_name(context));
        put_json_bool(&w->json, "plain", context_is_plain(profile, context));
        put_json_close(&w->json, '}');
    }
    put_json_close(&w->json, ']');
}

/* [flags, samples, outermost calls, total, self, min, max, share, share of self] */
static void put_figure(struct data_writer *w, const struct region *region,
                       const struct column *column)
{
    const struct figure *figure = figure_of(region, column);
    struct json *json = &w->json;
    bool event = column->kind == COLUMN_EVENT;

    put_json_open(json, NULL, '[');
    put_json_flags(json, NULL, figure->flags);
    put_json_count(json, NULL, figure->samples, figure->samples || !(figure->flags & FLAG_LOST));
    put_json_count(json, NULL, figure->per, true);
    put_exact_count(json, figure->total, figure->samples);
    put_exact_count(json, figure->self, figure->samples && (event || figure->whole));
    put_exact_count(json, figure->min, figure->whole);
    put_exact_count(json, figure->max, figure->whole);
    if (event) {
        put_json_share(json, NULL, view_share(w->view, region, column));
        put_json_share(json, NULL, view_self_share(w->view, region, column));
    }
    put_json_close(json, ']');
}

/* [flags, value] for each metric and then each stall, or null where it does not apply. */
static void put_ratios(struct data_writer *w, const struct region *region)
{
    const GArray *stalls = w->view->stalls;
    struct json *json = &w->json;

    put_json_open(json, NULL, '[');
    for (unsigned i = 0; i < w->metrics->len; i++) {
        const struct figure *figure = figure_of(region, w->metrics->pdata[i]);

        if (lacks_units(region, w->metrics->pdata[i])) {
            put_json_text(json, NULL, NULL);
            continue;
        }
        put_json_open(json, NULL, '[');
        put_json_flags(json, NULL, figure->flags);
        put_json_real(json, NULL, figure_value(figure));
        put_json_close(json, ']');
    }
    for (unsigned i = 0; i < stalls->len; i++) {
        uint32_t flags = 0;
        double share = view_stall(w->view, region, &g_array_index(stalls, struct stall, i), &flags);

        put_json_open(json, NULL, '[');
        put_json_flags(json, NULL, flags);
        put_json_share(json, NULL, share);
        put_json_close(json, ']');
    }
    put_json_close(json, ']');
}

static void put_elapsed(struct json *json, const struct region *region)
{
    const struct elapsed *elapsed = &region->elapsed;
    bool known = figure_of(region, elapsed->event)->samples;

    put_json_open(json, "elapsed", '{');
    put_json_count(json, "interruptions", elapsed->interruptions, true);
    put_json_text(json, "event", elapsed->event ? elapsed->event->name : NULL);
    put_json_count(json, "total", elapsed->total, known);
    put_json_count(json, "ns", elapsed->ns, known && elapsed->timed);
    put_json_flags(json, "flags", elapsed_flags(region));
    put_json_close(json, '}');
}

/* [name, indent, context, calls, figures, ratios, {the rest}]. A parent comes before its
 * children. Where it is not shown, "path" has the names above. */
static void put_region(struct data_writer *w, const struct row *row)
{
    const struct region *region = row->region;
    struct json *json = &w->json;

    put_json_line(json);
    put_json_open(json, NULL, '[');
    put_json_text(json, NULL, region->name);
    put_json_count(json, NULL, row->indent, true);
    put_json_count(json, NULL, GPOINTER_TO_UINT(g_hash_table_lookup(w->contexts, region->context)),
                   true);
    put_exact_count(json, region->calls, region->places);
    put_json_open(json, NULL, '[');
    for (unsigned i = 0; i < w->measures->len; i++)
        put_figure(w, region, w->measures->pdata[i]);
    put_json_close(json, ']');
    put_ratios(w, region);
    put_json_open(json, NULL, '{');
    if (!row->indent && region->depth > 1)
        put_json_place(json, region);
    if (region->elapsed.places)
        put_elapsed(json, region);
    if (region->deadline.limit_ns)
        put_json_deadline(json, region);
    else if (region->worst)
        put_json_worst(json, region->worst, false);
    put_json_close(json, '}');
    put_json_close(json, ']');
}

static void put_regions(struct data_writer *w)
{
    const struct view *view = w->view;

    put_json_open(&w->json, "stalls", '[');
    for (unsigned i = 0; i < view->stalls->len; i++)
        put_json_text(&w->json, NULL, g_array_index(view->stalls, struct stall, i).words);
    put_json_close(&w->json, ']');
    put_json_count(&w->json, "all_regions", view->rows->len, true);
    put_json_open(&w->json, "regions", '[');
    for (unsigned i = 0; i < MIN(view->rows->len, PAGE_REGIONS); i++)
        put_region(w, &g_array_index(view->rows, struct row, i));
    put_json_close(&w->json, ']');
}

void html_data(FILE *out, const struct view *view, bool with_timeline)
{
    g_autoptr(GPtrArray) measures = g_ptr_array_new();
    g_autoptr(GPtrArray) metrics = g_ptr_array_new();
    g_autoptr(GHashTable) contexts = g_hash_table_new(NULL, NULL);
    struct data_writer w = {{.out = out}, view, measures, metrics, contexts};

    choose_columns(&w, view->events);
    choose_columns(&w, view->metrics);
    put_json_open(&w.json, NULL, '{');
    put_json_text(&w.json, "cpu", view->profile->cpu);
    put_json_bool(&w.json, "mixed", view->profile->mixed);
    put_columns(&w, "measures", measures);
    put_columns(&w, "metrics", metrics);
    put_contexts(&w);
    put_regions(&w);
    put_json_loads(&w.json, view);
    put_json_histograms(&w.json, view);
    hottest_json(&w.json, view);
    if (with_timeline && view->profile->timeline)
        html_timeline(&w.json, view);
    put_json_close(&w.json, '}');
}
