#include "write/report_hottest.h"

#include <inttypes.h>
#include <math.h>

#include "model/words.h"
#include "util/escape.h"

#define SHOWN 20 /* rows of a table for people */

static const struct hot *hot_at(const GArray *list, unsigned index)
{
    return &g_array_index(list, struct hot, index);
}

/* `event` is NULL for samples. */
static void put_table(struct page *page, const GArray *list, const char *what, const char *event)
{
    g_autofree char *title = list->len > SHOWN
                                 ? g_strdup_printf("Hottest %s (%u of %u)", what, SHOWN, list->len)
                                 : g_strdup_printf("Hottest %s", what);

    page_column(page, "share", true);
    page_column(page, event ? event : "samples", true);
    page_column(page, "calls", true);
    page_column(page, "function", false);
    page_column(page, "line", false);
    page_column(page, "flags", false);
    for (unsigned i = 0; i < MIN(list->len, SHOWN); i++) {
        const struct hot *hot = hot_at(list, i);

        page_row(page, hot->flags ? TONE_DOUBT : TONE_PLAIN);
        page_percent(page, hot->share);
        page_number(page, hot->count, true);
        if (hot->calls)
            page_number(page, hot->calls, true);
        else
            page_text(page, "");
        page_text(page, hot->spot.function);
        put_spot(page->cell, &hot->spot);
        page_cell(page);
        page_flags(page, hot->flags);
    }
    page_table(page, title);
}

static void put_sampling(struct page *page, const struct view *view, const struct hot_samples *hot)
{
    const struct sampling *sampling = hot->sampling;
    g_autoptr(GString) text = g_string_new(sampling->event);

    if (view->profile->mixed && sampling->cpu)
        g_string_append_printf(text, " on %s", sampling->cpu);
    g_string_append_printf(text, ": %" PRIu64, hot->total);
    if (sampling->period)
        g_string_append_printf(text, ", one in %" PRIu64, sampling->period);
    if (sampling->flags)
        put_flags(g_string_append(text, "; "), sampling->flags);
    page_prose(page, "Samples of %s.", text->str);
    if (sampling->dropped)
        page_prose(page,
                   "The table had no room for %" PRIu64 " more, so code that ran late is "
                   "under-counted: give cyclet_sample_start more memory.",
                   sampling->dropped);
    put_table(page, hot->functions, "functions", NULL);
    put_table(page, hot->lines, "lines", NULL);
}

void hottest_page(struct page *page, const struct view *view)
{
    g_autoptr(GArray) functions = hottest_functions(view);
    g_autoptr(GArray) lines = hottest_lines(view);

    if (view->profile->addresses && view->profile->addresses->unnamed)
        page_prose(page, "To see names for these addresses, give --elf the program, unstripped.");
    for (unsigned i = 0; i < view->samples->len; i++)
        put_sampling(page, view, view->samples->pdata[i]);
    if (functions->len)
        put_table(page, functions, "functions, by self count", view->key->name);
    if (lines->len)
        put_table(page, lines, "lines, over all calls", "instructions");
}

static void put_json_spot(struct json *json, const struct spot *spot, bool line)
{
    put_json_text(json, "function", spot->function);
    if (!line)
        return;
    put_json_text(json, "file", spot->file);
    put_json_count(json, "line", spot->line, spot->file);
}

static void put_json_list(struct json *json, const char *key, const GArray *list, bool lines,
                          const char *counted)
{
    put_json_open(json, key, '[');
    for (unsigned i = 0; i < list->len; i++) {
        put_json_open(json, NULL, '{');
        put_json_spot(json, &hot_at(list, i)->spot, lines);
        put_json_count(json, counted, hot_at(list, i)->count, true);
        put_json_share(json, "share", hot_at(list, i)->share);
        put_json_close(json, '}');
    }
    put_json_close(json, ']');
}

static void put_json_sampling(struct json *json, const struct hot_samples *hot)
{
    put_json_open(json, NULL, '{');
    put_json_text(json, "event", hot->sampling->event);
    put_json_text(json, "cpu", hot->sampling->cpu);
    put_json_count(json, "period", hot->sampling->period, hot->sampling->period);
    put_json_count(json, "samples", hot->total, true);
    put_json_count(json, "dropped", hot->sampling->dropped, true);
    put_json_flags(json, "flags", hot->sampling->flags);
    put_json_list(json, "functions", hot->functions, false, "samples");
    put_json_list(json, "lines", hot->lines, true, "samples");
    put_json_open(json, "addresses", '[');
    for (unsigned i = 0; i < hot->samples->len; i++) {
        const struct sample *sample = &g_array_index(hot->samples, struct sample, i);
        g_autofree char *address = g_strdup_printf("0x%" PRIx64, sample->address);

        put_json_open(json, NULL, '{');
        put_json_text(json, "address", address);
        put_json_spot(json, &sample->spot, true);
        put_json_place(json, sample->place);
        put_json_count(json, "samples", sample->count, true);
        put_json_close(json, '}');
    }
    put_json_close(json, ']');
    put_json_close(json, '}');
}

void hottest_json(struct json *json, const struct view *view)
{
    g_autoptr(GArray) functions = hottest_functions(view);
    g_autoptr(GArray) lines = hottest_lines(view);

    if (!view->profile->addresses)
        return;
    put_json_open(json, "functions", '[');
    for (unsigned i = 0; i < functions->len; i++) {
        const struct hot *hot = hot_at(functions, i);

        put_json_open(json, NULL, '{');
        put_json_spot(json, &hot->spot, true);
        put_json_text(json, "event", view->key->name);
        put_json_count(json, "calls", hot->calls, true);
        put_json_count(json, "self", hot->count, true);
        put_json_share(json, "share", hot->share);
        put_json_flags(json, "flags", hot->flags);
        put_json_close(json, '}');
    }
    put_json_close(json, ']');
    put_json_list(json, "lines", lines, true, "instructions");
    put_json_open(json, "sampling", '[');
    for (unsigned i = 0; i < view->samples->len; i++)
        put_json_sampling(json, view->samples->pdata[i]);
    put_json_close(json, ']');
}

static void put_csv_list(FILE *out, const struct hot_samples *samples, const GArray *list,
                         const char *context)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (unsigned i = 0; i < list->len; i++) {
        const struct hot *hot = hot_at(list, i);
        g_autofree char *line = hot->spot.file ? g_strdup_printf("%s at %s:%u", hot->spot.function,
                                                                 hot->spot.file, hot->spot.line)
                                               : NULL;

        put_csv(g_string_truncate(text, 0), samples->sampling->cpu ? samples->sampling->cpu : "");
        g_string_append_printf(text, ",%s,", context);
        put_csv(text, line ? line : hot->spot.function);
        put_csv(g_string_append_c(text, ','), samples->title);
        g_string_append_printf(text, ",,%" PRIu64 ",,,,,,", hot->count);
        if (!isnan(hot->share))
            g_string_append_printf(text, "%.4f%%", 100 * hot->share);
        put_flags(g_string_append_c(text, ','), samples->sampling->flags);
        fputs(g_string_append_c(text, '\n')->str, out);
    }
}

void hottest_csv(FILE *out, const struct view *view)
{
    for (unsigned i = 0; i < view->samples->len; i++) {
        const struct hot_samples *hot = view->samples->pdata[i];

        put_csv_list(out, hot, hot->functions, "(functions)");
        put_csv_list(out, hot, hot->lines, "(lines)");
    }
}
