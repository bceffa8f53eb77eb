/* The report for people: on a terminal, in Markdown, and the words of the HTML. */
#include <cyclet/tasks.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "model/deadline.h"
#include "model/timeline.h"
#include "model/words.h"
#include "util/complain.h"
#include "write/advice.h"
#include "write/report.h"
#include "write/report_hottest.h"
#include "write/report_state.h"

#define MAX_INDENT 40
#define METRICS_ACROSS 5
#define NO_REGION "outside any region, or in one that is still open or has been reset"

char *profile_summary(const struct profile *profile)
{
    GString *text = g_string_new(profile->cpu ? profile->cpu : "an unknown CPU");

    if (profile->source && *profile->source)
        g_string_append_printf(text, " (%s)", profile->source);
    if (profile->hz)
        g_string_append_printf(text, " at %.10g MHz", (double)profile->hz / 1e6);
    if (profile->label)
        g_string_append_printf(text, ", build %s", profile->label);
    if (profile->runs > 1)
        g_string_append_printf(text, ", %u runs", profile->runs);
    return g_string_free(text, FALSE);
}

static const struct row *row_at(const struct view *view, unsigned index)
{
    return &g_array_index(view->rows, struct row, index);
}

/* Only a terminal keeps indentation, and its rows their order. Elsewhere each has its path. */
static void name_cell(struct page *page, const struct view *view, const struct row *row)
{
    if (page->medium == MEDIUM_TEXT && row->indent && row->indent <= MAX_INDENT)
        g_string_printf(page->cell, "%*s%s", 2 * (int)row->indent, "", row->region->name);
    else
        put_place(page->cell, view->profile, row->region);
    page_cell(page);
}

static void begin_row(struct page *page, const struct view *view, const struct row *row,
                      uint32_t flags)
{
    page_row(page, flags ? TONE_DOUBT : TONE_PLAIN);
    name_cell(page, view, row);
}

static void value_cell(struct page *page, const struct column *column, const struct figure *figure)
{
    put_value(page->cell, column, figure_value(figure));
    page_cell(page);
}

static void put_event(struct page *page, const struct view *view, const struct column *event)
{
    static const char *const headings[] = {"calls", "sampled", "total", "share",
                                           "self",  "mean",    "min",   "max"};
    bool rotated = false;

    page_column(page, "region", false);
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        page_column(page, headings[i], true);
    page_column(page, "flags", false);
    for (unsigned i = 0; i < view->rows->len; i++) {
        const struct region *region = row_at(view, i)->region;
        const struct figure *figure = figure_of(region, event);

        rotated |= figure->samples < region->calls && !(figure->flags & FLAG_LOST);
    }
    for (unsigned i = 0; i < view->rows->len; i++) {
        const struct region *region = row_at(view, i)->region;
        const struct figure *figure = figure_of(region, event);

        begin_row(page, view, row_at(view, i), figure->flags);
        page_number(page, region->calls, region->places);
        if (rotated && region->calls && !(figure->flags & FLAG_LOST))
            page_percent(page, (double)figure->samples / (double)region->calls);
        else
            page_text(page, "");
        page_number(page, figure->total, figure->samples);
        page_percent(page, view_share(view, region, event));
        page_number(page, figure->self, figure->samples);
        value_cell(page, event, figure);
        page_number(page, figure->min, figure->whole);
        page_number(page, figure->max, figure->whole);
        page_flags(page, figure->flags);
    }
    page_table(page, event->name);
}

/* Flags that all of the metrics share stand once; the others follow their metric's name. */
static void put_metric_flags(struct page *page, const struct region *region,
                             const struct column *const *metrics, unsigned count)
{
    uint32_t shared = UINT32_MAX;

    for (unsigned i = 0; i < count; i++)
        shared &= figure_of(region, metrics[i])->flags;
    put_flags(page->cell, shared);
    for (unsigned i = 0; i < count; i++) {
        uint32_t flags = figure_of(region, metrics[i])->flags;

        if (flags == shared)
            continue;
        g_string_append_printf(page->cell, "%s%s: ", page->cell->len ? "; " : "", metrics[i]->name);
        put_flags(page->cell, flags & ~shared);
    }
    page_cell(page);
}

static void put_some_metrics(struct page *page, const struct view *view,
                             const struct column *const *metrics, unsigned count)
{
    page_column(page, "region", false);
    for (unsigned i = 0; i < count; i++)
        page_column(page, metrics[i]->name, true);
    page_column(page, "flags", false);
    for (unsigned i = 0; i < view->rows->len; i++) {
        const struct region *region = row_at(view, i)->region;
        uint32_t flags = 0;

        for (unsigned j = 0; j < count; j++)
            flags |= figure_of(region, metrics[j])->flags;
        begin_row(page, view, row_at(view, i), flags);
        for (unsigned j = 0; j < count; j++)
            value_cell(page, metrics[j], figure_of(region, metrics[j]));
        put_metric_flags(page, region, metrics, count);
    }
    page_table(page, "Metrics");
}

static void put_metrics(struct page *page, const struct view *view)
{
    const struct column *metrics[METRICS_ACROSS];
    unsigned count = 0;

    for (unsigned i = 0; i < view->metrics->len; i++) {
        metrics[count] = view->metrics->pdata[i];
        count += !(metrics[count]->flags & CYCLET_FLAG_UNAVAILABLE);
        if (count == METRICS_ACROSS || (count && i + 1 == view->metrics->len)) {
            put_some_metrics(page, view, metrics, count);
            count = 0;
        }
    }
}

static void put_stalls(struct page *page, const struct view *view)
{
    g_autoptr(GString) causes = g_string_new(NULL);

    page_column(page, "region", false);
    page_column(page, "of its cycles", false);
    page_column(page, "flags", false);
    for (unsigned i = 0; view->stalls->len && i < view->rows->len; i++) {
        uint32_t flags = 0;

        g_string_truncate(causes, 0);
        for (unsigned j = 0; j < view->stalls->len; j++) {
            const struct stall *stall = &g_array_index(view->stalls, struct stall, j);
            double share = view_stall(view, row_at(view, i)->region, stall, &flags);

            if (isnan(share))
                continue;
            g_string_append_printf(causes, "%s%.0f%% %s", causes->len ? ", " : "", 100 * share,
                                   stall->words);
            if (g_str_has_suffix(causes->str, "-rate"))
                g_string_truncate(causes, causes->len - strlen("-rate"));
        }
        begin_row(page, view, row_at(view, i), flags);
        page_text(page, causes->len ? causes->str : "-");
        page_flags(page, flags);
    }
    page_table(page, "Where the cycles went");
}

static void put_interruptions(struct page *page, const struct view *view)
{
    bool any = view_has_interruptions(view);

    page_column(page, "region", false);
    page_column(page, "interrupted", true);
    page_column(page, "own", true);
    page_column(page, "elapsed", true);
    page_column(page, "in", false);
    page_column(page, "flags", false);
    for (unsigned i = 0; any && i < view->rows->len; i++) {
        const struct region *region = row_at(view, i)->region;
        const struct elapsed *elapsed = &region->elapsed;
        const struct figure *own = figure_of(region, elapsed->event);

        begin_row(page, view, row_at(view, i), elapsed_flags(region));
        page_number(page, elapsed->interruptions, elapsed->places);
        page_number(page, own->total, own->samples);
        page_number(page, elapsed->total, own->samples);
        page_text(page, elapsed->event ? elapsed->event->name : "");
        page_flags(page, elapsed_flags(region));
    }
    page_table(page, "Interruptions");
}

static void time_cell(struct page *page, uint64_t ns)
{
    if (ns != NS_UNKNOWN)
        put_time(page->cell, ns);
    else
        g_string_append_c(page->cell, '-');
    page_cell(page);
}

static void put_worst_calls(struct page *page, const struct view *view)
{
    static const char *const headings[] = {"call",     "elapsed",  "own",
                                           "ended at", "deadline", "misses"};

    page_column(page, "region", false);
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        page_column(page, headings[i], true);
    page_column(page, "flags", false);
    for (unsigned i = 0; i < view->rows->len; i++) {
        const struct region *region = row_at(view, i)->region;
        const struct deadline *deadline = &region->deadline;
        const struct worst *worst = region->worst;

        if (!worst)
            continue;
        page_row(page, deadline->misses ? TONE_BAD : worst->flags ? TONE_DOUBT : TONE_PLAIN);
        name_cell(page, view,
                  &(struct row){region, region->parent->worst ? row_at(view, i)->indent : 0});
        page_number(page, worst->call, worst->call);
        if (worst->elapsed_ns == NS_UNKNOWN) {
            page_number(page, worst->total, true);
            page_text(page, "");
            page_text(page, "");
        } else {
            time_cell(page, worst->elapsed_ns);
            time_cell(page, worst->own_ns);
            time_cell(page, worst->ended_ns);
        }
        if (deadline->limit_ns) {
            time_cell(page, deadline->differs ? NS_UNKNOWN : deadline->limit_ns);
            page_number(page, deadline->misses, deadline->misses || deadline_is_checked(region));
        } else {
            page_text(page, "");
            page_text(page, "");
        }
        page_flags(page, worst->flags);
    }
    page_table(page, "Worst calls");
}

static void put_answers(struct page *page, const struct view *view)
{
    const struct timeline *timeline = view->profile->timeline;

    answers_page(page, view);
    if (!timeline || page->medium == MEDIUM_HTML)
        return;

    g_autofree char *lost = g_strdup_printf(", and lost %" PRIu64, timeline->lost);
    page_prose(page, "The timeline has %" PRIu64 " events%s. See it with --format html.",
               timeline->events, timeline->lost ? lost : "");
}

static void put_loads(struct page *page, const struct view *view)
{
    page_column(page, "name", false);
    page_column(page, "kind", false);
    page_column(page, "cpu", false);
    page_column(page, "runs", true);
    page_column(page, "total", true);
    page_column(page, "share", true);
    page_column(page, "of", false);
    page_column(page, "flags", false);
    for (unsigned i = 0; i < view->loads->len; i++) {
        const struct load_row *row = &g_array_index(view->loads, struct load_row, i);
        const struct load *load = row->load;

        page_row(page, load->flags ? TONE_DOUBT : TONE_PLAIN);
        page_text(page, load->name);
        page_text(page, load_kind_name(load->kind));
        page_text(page, view->profile->mixed && load->cpu ? load->cpu : "");
        page_number(page, load->runs, load->kind != CYCLET_LOAD_HIDDEN);
        page_number(page, load->total, true);
        page_percent(page, row->share);
        page_text(page, load->event->name);
        page_flags(page, load->flags);
    }
    page_table(page, "Tasks and handlers");
}

static void put_histograms(struct page *page, const struct view *view)
{
    static const unsigned percents[] = {50, 90, 99};
    static const char *const headings[] = {"samples", "median", "90th", "99th"};

    page_column(page, "region", false);
    page_column(page, "cpu", false);
    page_column(page, "event", false);
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        page_column(page, headings[i], true);
    page_column(page, "flags", false);
    for (unsigned i = 0; i < view->histograms->len; i++) {
        const struct histogram *histogram = view->histograms->pdata[i];
        uint32_t flags = view_histogram_flags(view, histogram);

        page_row(page, flags ? TONE_DOUBT : TONE_PLAIN);
        page_text(page, histogram->region);
        page_text(page, view->profile->mixed && histogram->cpu ? histogram->cpu : "");
        page_text(page, histogram->event->name);
        page_number(page, histogram_samples(histogram), !histogram->flags || histogram->bins->len);
        for (size_t j = 0; j < G_N_ELEMENTS(percents); j++) {
            const struct bin *bin = histogram_percentile(histogram, percents[j]);

            if (bin && histogram->event == &elapsed_column) {
                time_cell(page, bin->high);
            } else if (bin && bin->high > bin->low) {
                g_string_printf(page->cell, "%" PRIu64 " to %" PRIu64, bin->low, bin->high);
                page_cell(page);
            } else {
                page_number(page, bin ? bin->low : 0, bin);
            }
        }
        page_flags(page, flags);
    }
    page_table(page, "Percentiles");
}

static const char *verdict_on(const struct column *column)
{
    if (column->flags & CYCLET_FLAG_UNAVAILABLE)
        return "unavailable";
    if (column->flags & CYCLET_FLAG_DOUBTFUL)
        return "doubtful";
    return column->flags & CYCLET_FLAG_APPROXIMATE ? "approximate" : NULL;
}

static void put_column_notes(struct page *page, const GPtrArray *columns)
{
    for (unsigned i = 0; i < columns->len; i++) {
        const struct column *column = columns->pdata[i];
        const char *verdict = verdict_on(column);

        if (verdict)
            page_prose(page, "Note: %s is %s%s%s.", column->name, verdict, column->note ? ": " : "",
                       column->note ? column->note : "");
    }
}

/* `unknown` is for when no region is flagged. It frees the places. */
static void put_error_count(struct page *page, const char *what, uint64_t count,
                            struct places places, const char *near, const char *unknown)
{
    g_autoptr(GString) where = g_string_new(places.named ? near : unknown);

    put_places(where, &places);
    page_prose(page, "%s: %" PRIu64 ", %s.", what, count, where->str);
    places_clear(&places);
}

static void put_notes(struct page *page, const struct view *view)
{
    const struct profile *profile = view->profile;

    if (profile->partial)
        page_prose(page, "The dump is partial: this is what survived of it.");
    if (profile->timeline && !profile->columns->len)
        page_prose(page, "The log has flushes but no dump. Call cyclet_dump for the figures.");
    else if (!profile->regions->len && !profile->partial && !view->samples->len)
        page_prose(page, "No region has run. Mark code with CYCLET_BEGIN and CYCLET_END.");
    if (profile->passes > 1)
        page_prose(page,
                   "Events took turns, in %" PRIu64 " passes. Figures cover the sampled calls, and "
                   "shares are estimates.",
                   profile->passes);
    if (profile->unbalanced)
        put_error_count(page, "Missing, extra or crossed ends", profile->unbalanced,
                        places_unbalanced(profile), "in ", NO_REGION);
    if (profile->lost)
        put_error_count(page, "Calls not recorded", profile->lost, places_unrecorded(profile),
                        "of or inside ",
                        NO_REGION ". Give cyclet_start more memory. On Linux, a signal handler "
                                  "that interrupts a mark loses its calls too");
    put_column_notes(page, view->events);
    put_column_notes(page, view->metrics);
}

static int report_page(FILE *out, const struct view *view, enum medium medium)
{
    g_autofree char *summary = profile_summary(view->profile);
    struct doubts doubts = doubts_of_view(view, false);
    struct page page;

    page_open(&page, out, medium);
    page_title(&page, "cyclet on %s", summary);
    put_answers(&page, view);
    put_notes(&page, view);
    state_page(&page, view);
    hottest_page(&page, view);
    for (unsigned i = 0; i < view->events->len; i++) {
        const struct column *event = view->events->pdata[i];

        if (!(event->flags & CYCLET_FLAG_UNAVAILABLE))
            put_event(&page, view, event);
    }
    put_metrics(&page, view);
    put_stalls(&page, view);
    put_interruptions(&page, view);
    put_worst_calls(&page, view);
    put_loads(&page, view);
    put_histograms(&page, view);
    advice_page(&page, "Flags", &doubts);
    doubts_clear(&doubts);
    page_close(&page);
    return STATUS_FINE;
}

int report_table(FILE *out, const struct view *view)
{
    return report_page(out, view, MEDIUM_TEXT);
}

int report_markdown(FILE *out, const struct view *view)
{
    return report_page(out, view, MEDIUM_MARKDOWN);
}

int report_html(FILE *out, const struct view *view)
{
    g_autofree char *summary = profile_summary(view->profile);
    struct doubts doubts = doubts_of_view(view, false);
    struct page page;

    html_begin(out, "cyclet report");
    page_open(&page, out, MEDIUM_HTML);
    page_title(&page, "cyclet on %s", summary);
    put_answers(&page, view);
    put_notes(&page, view);
    fputs("</section>\n<section id=doubts>", out);
    advice_page(&page, "Doubts", &doubts);
    fputs("</section>\n<section id=hottest>", out);
    hottest_page(&page, view);
    doubts_clear(&doubts);
    page_close(&page);
    html_end(out, view, NULL);
    return STATUS_FINE;
}
