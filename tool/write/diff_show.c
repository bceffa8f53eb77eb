#include "write/diff_show.h"

#include <math.h>

#include "model/deadline.h"
#include "model/diff.h"
#include "model/words.h"
#include "write/advice.h"
#include "write/diff_words.h"
#include "write/json.h"
#include "write/report.h"

static const char *const spreads[] = {NULL, "runs", "calls"};

static double difference(const struct change *change)
{
    return measure_value(&change->after) - measure_value(&change->before);
}

/* Infinite for a rise from 0. */
static double proportion(const struct change *change)
{
    return difference(change) == 0 ? 0 : difference(change) / measure_value(&change->before);
}

static uint32_t flags_of(const struct measure *measure)
{
    return measure->per ? measure->flags : measure->flags & ~CYCLET_FLAG_NOT_SAMPLED;
}

static enum tone tone_of(const struct diff *diff, const struct change *change)
{
    if (diff_fails(diff, change))
        return TONE_BAD;
    if (change->verdict >= VERDICT_FLAGGED || change->collapsed || change->fewer_calls ||
        flags_of(&change->before) || flags_of(&change->after))
        return TONE_DOUBT;
    if (!change->within && difference(change) * (higher_is_better(&change->subject) ? 1 : -1) > 0)
        return TONE_GOOD;
    return TONE_PLAIN;
}

static GString *next_note(GString *notes)
{
    return g_string_append(notes, notes->len ? "; " : "");
}

static void put_notes(struct page *page, const struct diff *diff, const struct change *change)
{
    GString *notes = g_string_truncate(page->cell, 0);
    uint32_t old_only = flags_of(&change->before) & ~change->after.flags;

    put_verdict(notes, diff, change);
    if (higher_is_better(&change->subject))
        g_string_append(next_note(notes), "higher is better");
    if (change->within)
        g_string_append_printf(next_note(notes), "within the spread of %s",
                               spreads[change->within]);
    if (change->collapsed || change->fewer_calls)
        g_string_append(next_note(notes), change->collapsed ? "collapsed" : "far fewer calls");
    if (flags_of(&change->after))
        put_flags(next_note(notes), flags_of(&change->after));
    if (old_only)
        put_flags(g_string_append(next_note(notes), "was "), old_only);
    page_cell(page);
}

static void put_comparison(struct page *page, const struct change *change)
{
    const struct column *column = change_column(change);
    double part = proportion(change);

    put_value(page->cell, column, measure_value(&change->before));
    page_cell(page);
    put_value(page->cell, column, measure_value(&change->after));
    page_cell(page);
    put_value(g_string_assign(page->cell, difference(change) > 0 ? "+" : ""), column,
              difference(change));
    page_cell(page);
    if (isfinite(part))
        g_string_printf(page->cell, part == 0 ? "%.0f%%" : "%+.2f%%", 100 * part);
    else
        g_string_assign(page->cell, isnan(part) ? "-" : "from 0");
    page_cell(page);
}

static void put_change(struct page *page, const struct diff *diff, const struct change *change)
{
    page_row(page, tone_of(diff, change));
    put_place(page->cell, diff->after->profile, change->region);
    page_cell(page);
    put_subject(page->cell, change);
    page_cell(page);
    if (diff_of_one_log(diff)) {
        put_value(page->cell, change_column(change), measure_value(&change->after));
        page_cell(page);
    } else {
        put_comparison(page, change);
    }
    if (change->limit)
        g_string_printf(page->cell, "%s%s", change->limit->kind == LIMIT_FALL ? "-" : "",
                        change->limit->allowed);
    page_cell(page);
    put_notes(page, diff, change);
}

/* Failures come first, since a comment on a pull request may be cut short. */
enum table {
    TABLE_FAILURES,
    TABLE_WARNINGS,
    TABLE_REST
};

static enum table table_of(const struct diff *diff, const struct change *change)
{
    if (diff_fails(diff, change))
        return TABLE_FAILURES;
    return change->verdict >= VERDICT_FLAGGED ? TABLE_WARNINGS : TABLE_REST;
}

/* Returns the number of figures that are left out. */
static unsigned put_changes(struct page *page, const struct diff *diff, enum table table)
{
    static const char *const titles[] = {"Failures", "Warnings", "Figures"};
    static const char *const two[] = {"old", "new", "change", "percent", "limit", NULL};
    static const char *const one[] = {"value", "budget", NULL};
    unsigned same = 0;

    page_column(page, "region", false);
    page_column(page, "event", false);
    for (const char *const *heading = diff_of_one_log(diff) ? one : two; *heading; heading++)
        page_column(page, *heading, true);
    page_column(page, "notes", false);
    for (unsigned i = 0; i < diff->changes->len; i++) {
        const struct change *change = &g_array_index(diff->changes, struct change, i);

        if (table_of(diff, change) != table)
            continue;
        if (difference(change) == 0 && tone_of(diff, change) == TONE_PLAIN && !change->limit)
            same++;
        else
            put_change(page, diff, change);
    }
    page_table(page, titles[table]);
    return same;
}

/* Of the old figures or the new. A region's changes follow each other. */
static struct doubts doubts_of_side(const struct diff *diff, bool old)
{
    const struct change *changes = (void *)diff->changes->data;
    struct doubts doubts = {.profile = (old ? diff->before : diff->after)->profile};
    uint32_t flags = 0;

    for (unsigned i = 0; i < diff->changes->len; i++) {
        flags |= flags_of(old ? &changes[i].before : &changes[i].after);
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

    advice_page(page,
                diff_of_one_log(diff) ? "Flags"
                : old                 ? "Flags in the old log"
                                      : "Flags in the new log",
                &doubts);
    doubts_clear(&doubts);
}

static const char *command_of(const struct diff *diff)
{
    return diff_of_one_log(diff) ? "cyclet check" : "cyclet diff";
}

static void put_title(struct page *page, const struct diff *diff)
{
    const char *command = command_of(diff);

    if (diff->failed)
        page_title(page, "%s: %u of %u limited figures failed", command, diff->failed,
                   diff->limited);
    else if (diff->missed)
        page_title(page, "%s: failed, as a deadline was missed", command);
    else if (!diff_passed(diff))
        page_title(page, "%s: failed, as %s", command,
                   diff->unrecorded ? "calls were not recorded"
                                    : "a deadline could not be checked");
    else if (diff->warned || diff->unrecorded || diff->unchecked)
        page_title(page, "%s: passed with warnings", command);
    else
        page_title(page, "%s: %s", command,
                   diff->limited || diff->deadlines ? "within the limits" : "no limits set");
}

static void diff_page(FILE *out, const struct diff *diff, enum medium medium)
{
    g_autofree char *before = profile_summary(diff->before->profile);
    g_autofree char *after = profile_summary(diff->after->profile);
    bool alone = diff_of_one_log(diff);
    struct page page;

    page_open(&page, out, medium);
    put_title(&page, diff);
    answers_page(&page, diff->after);
    if (!alone)
        page_prose(&page, "Old: %s", before);
    page_prose(&page, "%s: %s", alone ? "Log" : "New", after);
    page_prose(&page, "An event's name alone stands for the mean of a call.");
    if (diff->unrecorded)
        page_prose(&page, UNRECORDED_WORDS ".", diff->unrecorded);
    put_changes(&page, diff, TABLE_FAILURES);
    put_changes(&page, diff, TABLE_WARNINGS);

    unsigned same = put_changes(&page, diff, TABLE_REST);
    if (same)
        page_prose(&page, "Figures with no limit and no change, not shown: %u.", same);
    put_advice(&page, diff, false);
    if (!alone)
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
    html_begin(out, command_of(diff));
    diff_page(out, diff, MEDIUM_HTML);
    html_end(out, diff->after, diff_of_one_log(diff) ? NULL : diff->before);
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
    g_autoptr(GPtrArray) answers = deadline_answers(diff->after);
    bool alone = diff_of_one_log(diff);

    put_json_open(json, NULL, '{');
    put_json_count(json, "format", JSON_FORMAT, true);
    put_json_text(json, "cpu", diff->after->profile->cpu);
    if (!alone)
        put_side(json, diff, true);
    put_side(json, diff, false);
    put_json_bool(json, "passed", diff_passed(diff));
    put_json_count(json, "unrecorded", diff->unrecorded, true);
    put_json_texts(json, "deadlines", answers);
    put_json_count(json, "missed_deadlines", diff->missed, true);
    put_json_open(json, "changes", '[');
    for (unsigned i = 0; i < diff->changes->len; i++) {
        const struct change *change = &g_array_index(diff->changes, struct change, i);

        put_json_open(json, NULL, '{');
        put_json_place(json, change->region);
        put_json_text(json, "event", change_column(change)->name);
        put_json_text(json, "statistic", statistic_names[change->subject.statistic]);
        put_json_text(json, "better", higher_is_better(&change->subject) ? "higher" : "lower");
        put_json_real(json, "old", alone ? NAN : measure_value(&change->before));
        put_json_real(json, "new", measure_value(&change->after));
        put_json_real(json, "change", alone ? NAN : proportion(change));
        put_json_text(json, "limit", change->limit ? change->limit->allowed : NULL);
        put_json_text(json, "verdict", verdict_key(change));
        put_json_text(json, "within_spread", spreads[change->within]);
        put_json_bool(json, "collapsed", change->collapsed || change->fewer_calls);
        put_json_flags(json, "old_flags", alone ? 0 : change->before.flags);
        put_json_flags(json, "new_flags", change->after.flags);
        put_json_close(json, '}');
    }
    put_json_close(json, ']');
    put_json_close(json, '}');
}
