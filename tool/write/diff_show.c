#include "write/diff_show.h"

#include <math.h>

#include "model/diff.h"
#include "model/words.h"
#include "write/advice.h"
#include "write/json.h"
#include "write/report.h"

static const struct {
    const char *key, *words;
} verdicts[] = {
    [VERDICT_OK] = {"ok", ""},
    [VERDICT_ADDED] = {"added", "new"},
    [VERDICT_REMOVED] = {"removed", "gone"},
    [VERDICT_OVER_LIMIT] = {"over-limit", "FAIL: over the limit"},
    [VERDICT_MISSING] = {"missing", "FAIL: missing"},
    [VERDICT_DOUBTFUL] = {"doubtful", "FAIL: now doubtful"},
};

static const char *const spreads[] = {NULL, "runs", "calls"};

static double difference(const struct change *change)
{
    return figure_value(change->after) - figure_value(change->before);
}

/* Infinite for a rise from 0. */
static double proportion(const struct change *change)
{
    return difference(change) == 0 ? 0 : difference(change) / figure_value(change->before);
}

static uint32_t flags_of(const struct figure *figure)
{
    return figure->per ? figure->flags : figure->flags & ~CYCLET_FLAG_NOT_SAMPLED;
}

static enum tone tone_of(const struct change *change)
{
    if (change->verdict >= VERDICT_OVER_LIMIT)
        return TONE_BAD;
    if (change->collapsed || flags_of(change->before) || flags_of(change->after))
        return TONE_DOUBT;
    if (!change->within && difference(change) * (more_is_better(change->column) ? 1 : -1) > 0)
        return TONE_GOOD;
    return TONE_PLAIN;
}

static GString *next_note(GString *notes)
{
    return g_string_append(notes, notes->len ? "; " : "");
}

static void put_notes(struct page *page, const struct change *change)
{
    GString *notes = g_string_assign(page->cell, verdicts[change->verdict].words);
    uint32_t old_only = flags_of(change->before) & ~change->after->flags;

    if (change->within)
        g_string_append_printf(next_note(notes), "within the spread of %s",
                               spreads[change->within]);
    if (change->collapsed)
        g_string_append(next_note(notes), "collapsed");
    if (flags_of(change->after))
        put_flags(next_note(notes), flags_of(change->after));
    if (old_only)
        put_flags(g_string_append(next_note(notes), "was "), old_only);
    page_cell(page);
}

static void put_change(struct page *page, const struct diff *diff, const struct change *change)
{
    const double values[] = {figure_value(change->before), figure_value(change->after)};
    double part = proportion(change);

    page_row(page, tone_of(change));
    put_place(page->cell, diff->after->profile, change->region);
    page_cell(page);
    page_text(page, change->column->name);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        put_value(page->cell, change->column, values[i]);
        page_cell(page);
    }
    put_value(g_string_assign(page->cell, difference(change) > 0 ? "+" : ""), change->column,
              difference(change));
    page_cell(page);
    if (isfinite(part))
        g_string_printf(page->cell, part == 0 ? "%.0f%%" : "%+.2f%%", 100 * part);
    else
        g_string_assign(page->cell, isnan(part) ? "-" : "from 0");
    page_cell(page);
    page_text(page, change->limit ? change->limit->allowed : "");
    put_notes(page, change);
}

/* Failures come first, since a comment on a pull request may be cut short. */
static unsigned put_changes(struct page *page, const struct diff *diff, bool failures)
{
    static const char *const headings[] = {"old", "new", "change", "percent", "limit"};
    unsigned same = 0;

    page_column(page, "region", false);
    page_column(page, "event", false);
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        page_column(page, headings[i], true);
    page_column(page, "notes", false);
    for (unsigned i = 0; i < diff->changes->len; i++) {
        const struct change *change = &g_array_index(diff->changes, struct change, i);

        if ((change->verdict >= VERDICT_OVER_LIMIT) != failures)
            continue;
        if (difference(change) == 0 && tone_of(change) == TONE_PLAIN && !change->limit)
            same++;
        else
            put_change(page, diff, change);
    }
    page_table(page, failures ? "Failures, as the mean of a call" : "Means of a call");
    return same;
}

/* Of the old figures or the new. A region's changes follow each other. */
static struct doubts doubts_of_side(const struct diff *diff, bool old)
{
    const struct change *changes = (void *)diff->changes->data;
    struct doubts doubts = {.profile = (old ? diff->before : diff->after)->profile};
    uint32_t flags = 0;

    for (unsigned i = 0; i < diff->changes->len; i++) {
        flags |= flags_of(old ? changes[i].before : changes[i].after);
        if (i + 1 == diff->changes->len || changes[i + 1].region != changes[i].region) {
            doubts_add_region(&doubts, changes[i].region, flags);
            flags = 0;
        }
    }
    return doubts;
}

static void put_advice(struct page *page, const struct diff *diff, bool old)
{
    struct doubts doubts = doubts_of_side(diff, old);

    advice_page(page, old ? "Flags in the old log" : "Flags in the new log", &doubts);
    doubts_clear(&doubts);
}

static void diff_page(FILE *out, const struct diff *diff, enum medium medium)
{
    g_autofree char *before = profile_summary(diff->before->profile);
    g_autofree char *after = profile_summary(diff->after->profile);
    struct page page;

    page_open(&page, out, medium);
    if (diff->failed)
        page_title(&page, "cyclet diff: %u of %u limited figures failed", diff->failed,
                   diff->limited);
    else
        page_title(&page, "cyclet diff: %s", diff->limited ? "within the limits" : "no limits set");
    page_prose(&page, "Old: %s", before);
    page_prose(&page, "New: %s", after);
    put_changes(&page, diff, true);

    unsigned same = put_changes(&page, diff, false);
    if (same)
        page_prose(&page, "Figures with no limit and no change, not shown: %u.", same);
    put_advice(&page, diff, false);
    put_advice(&page, diff, true);
    page_close(&page);
}

void diff_table(FILE *out, const struct diff *diff)
{
    diff_page(out, diff, MEDIUM_TEXT);
}

void diff_markdown(FILE *out, const struct diff *diff)
{
    diff_page(out, diff, MEDIUM_MARKDOWN);
}

void diff_html(FILE *out, const struct diff *diff)
{
    html_begin(out, "cyclet diff");
    diff_page(out, diff, MEDIUM_HTML);
    html_end(out, diff->after, diff->before);
}

static void put_side(struct json *json, const struct diff *diff, bool old)
{
    struct doubts doubts = doubts_of_side(diff, old);
    const struct profile *profile = doubts.profile;

    put_json_open(json, old ? "old" : "new", '{');
    put_json_text(json, "label", profile->label);
    put_json_count(json, "runs", profile->runs, true);
    advice_json(json, &doubts);
    doubts_clear(&doubts);
    put_json_close(json, '}');
}

void diff_json(FILE *out, const struct diff *diff)
{
    struct json *json = &(struct json){.out = out};

    put_json_open(json, NULL, '{');
    put_json_count(json, "format", JSON_FORMAT, true);
    put_json_text(json, "cpu", diff->after->profile->cpu);
    put_side(json, diff, true);
    put_side(json, diff, false);
    put_json_bool(json, "passed", !diff->failed);
    put_json_open(json, "changes", '[');
    for (unsigned i = 0; i < diff->changes->len; i++) {
        const struct change *change = &g_array_index(diff->changes, struct change, i);

        put_json_open(json, NULL, '{');
        put_json_place(json, change->region);
        put_json_text(json, "event", change->column->name);
        put_json_real(json, "old", figure_value(change->before));
        put_json_real(json, "new", figure_value(change->after));
        put_json_real(json, "change", proportion(change));
        put_json_text(json, "limit", change->limit ? change->limit->allowed : NULL);
        put_json_text(json, "verdict", verdicts[change->verdict].key);
        put_json_text(json, "within_spread", spreads[change->within]);
        put_json_bool(json, "collapsed", change->collapsed);
        put_json_flags(json, "old_flags", change->before->flags);
        put_json_flags(json, "new_flags", change->after->flags);
        put_json_close(json, '}');
    }
    put_json_close(json, ']');
    put_json_close(json, '}');
}
