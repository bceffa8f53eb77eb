/* The report for people: means and metrics side by side, then each event in full, then notes.
 * Some parts are kept out of line, so that their variables are not on the stack all the time. */
#include <cyclet/tasks.h>

#include "../base/arith.h"
#include "../results/results.h"
#include "../tree/feature.h"
#include "table.h"

static void set_count(struct cyclet_figure *figure, uint64_t count)
{
    figure->value = count;
    figure->shown_as = CYCLET_AS_NUMBER;
}

/* Two decimals for small means, fewer for large ones, and none where they would be zeroes. */
CYCLET_NOINLINE static void set_mean(struct cyclet_figure *figure,
                                     const struct cyclet_event_sum *sum)
{
    uint64_t rest;
    uint64_t whole = cyclet_divide(sum->total, sum->samples, &rest);
    unsigned decimals = !rest || whole >= 10000 ? 0 : whole >= 100 ? 1 : 2;

    figure->decimals = (uint8_t)decimals;
    figure->shown_as = CYCLET_AS_NUMBER;
    figure->value = cyclet_scale(sum->total, decimals > 1 ? 100 : 1 + 9 * decimals, sum->samples);
}

CYCLET_NOINLINE static uint64_t take_shift(struct cyclet_figure *figure)
{
    struct cyclet_time_shift shift;

    cyclet_clear(&shift, sizeof shift);
    cyclet_shift_add(&shift, cyclet_session.snapshot);
    figure->flags |= shift.flags;
    return shift.own;
}

CYCLET_NOINLINE static void set_time(struct cyclet_figure *figure,
                                     const struct cyclet_event_sum *sum)
{
    uint64_t shift = take_shift(figure);

    cyclet_figure_set_time(figure,
                           cyclet_scale(cyclet_time_of(sum->total, shift), 1, sum->samples));
}

static void set_ratio(struct cyclet_figure *figure, const struct cyclet_ratio *ratio)
{
    bool percent = cyclet_ratio_kind(ratio) != CYCLET_KIND_RATIO;
    struct cyclet_metric metric;

    cyclet_ratio_of_snapshot(&metric, ratio);
    figure->flags = metric.flags;
    if (!metric.denominator)
        return;
    figure->value = cyclet_scale(metric.numerator, 1000, metric.denominator);
    figure->decimals = percent ? 1 : 3;
    figure->shown_as = percent ? CYCLET_AS_PERCENT : CYCLET_AS_NUMBER;
}

/* The columns are calls, each event's mean, time, and each metric. */
static void summary_heading(struct cyclet_line *text, unsigned column)
{
    unsigned time = 1U + cyclet_plan.event_count;

    if (!column) {
        cyclet_put(text, "calls");
    } else if (column < time) {
        if (cyclet_plan.events[column - 1].counters)
            cyclet_put_event(text, &cyclet_plan.events[column - 1]);
    } else if (column == time) {
        if (cyclet_time_hz() && cyclet_time_event() >= 0)
            cyclet_put(text, "time");
    } else if (!cyclet_plan.ratios[column - time - 1].note) {
        cyclet_put_name(text, cyclet_plan.ratios[column - time - 1].name);
    }
}

static void summary_figure(struct cyclet_figure *figure, unsigned column, unsigned event,
                           const struct cyclet_region *region)
{
    unsigned time = 1U + cyclet_plan.event_count;

    if (!column) {
        set_count(figure, region->calls);
    } else if (column > time) {
        set_ratio(figure, &cyclet_plan.ratios[column - time - 1]);
    } else {
        struct cyclet_event_sum sum;

        event = column == time ? (unsigned)cyclet_time_event() : column - 1;
        (void)cyclet_sum_snapshot(&sum, event);
        figure->flags = sum.flags;
        sum.samples -= sum.inner; /* a mean is of the outermost calls */
        if (sum.samples && column == time)
            set_time(figure, &sum);
        else if (sum.samples)
            set_mean(figure, &sum);
    }
}

enum detail {
    SAMPLES,
    TOTAL,
    SELF,
    MIN,
    MAX,
    LAST,
    DETAILS
};

static void detail_heading(struct cyclet_line *text, unsigned column)
{
    if (column != SAMPLES || cyclet_plan.pass_count > 1)
        cyclet_put(text, cyclet_skip_strings("samples\0total\0self\0min\0max\0last", column));
}

static void detail_figure(struct cyclet_figure *figure, unsigned column, unsigned event,
                          const struct cyclet_region *region)
{
    static const uint8_t offsets[DETAILS] = {
        offsetof(struct cyclet_event_sum, samples), offsetof(struct cyclet_event_sum, total),
        offsetof(struct cyclet_event_sum, self),    offsetof(struct cyclet_event_sum, min),
        offsetof(struct cyclet_event_sum, max),     offsetof(struct cyclet_event_sum, last)};
    struct cyclet_event_sum sum;

    (void)region;
    (void)cyclet_sum_snapshot(&sum, event);
    if (column == TOTAL)
        figure->flags = sum.flags;
    if (column == SAMPLES || (column >= MIN ? sum.has_range : sum.samples != 0))
        set_count(figure, *(uint64_t *)(void *)((char *)&sum + offsets[column]));
}

static void interruption_heading(struct cyclet_line *text, unsigned column)
{
    if (!column || cyclet_clock_slot() >= 0)
        cyclet_put(text, cyclet_skip_strings("interrupted\0own\0elapsed", column));
}

static void interruption_figure(struct cyclet_figure *figure, unsigned column, unsigned event,
                                const struct cyclet_region *region)
{
    struct cyclet_elapsed found;

    (void)event, (void)region;
    cyclet_elapsed_of_snapshot(&found);
    if (column == 2)
        figure->flags = found.flags;
    set_count(figure, column == 2 ? found.elapsed : column ? found.own : found.interruptions);
}

CYCLET_NOINLINE static bool any_interrupted(void)
{
    struct cyclet_elapsed found;
    struct cyclet_place place;
    bool any = false;

    for (cyclet_walk_open(&place); !any && cyclet_walk_next(&place);) {
        cyclet_elapsed_of_snapshot(&found);
        any = found.interruptions;
    }
    cyclet_cursor_close();
    return any;
}

static void put_interruptions(struct cyclet_table *table)
{
    struct cyclet_line *out = &table->out->line;
    int slot = cyclet_clock_slot();

    cyclet_put(out, "\ninterruptions");
    if (slot >= 0) {
        cyclet_put(out, ", and total ");
        cyclet_put_event(out, &cyclet_plan.events[cyclet_plan.passes->slots[slot].event]);
    }
    cyclet_line_end(out);
    table->columns = 3;
    table->heading = interruption_heading;
    table->figure = interruption_figure;
    cyclet_table_print(table);
}

static void put_heading(struct cyclet_line *out)
{
    cyclet_put(out, "cyclet on ");
    cyclet_put(out, cyclet_unit.cpu->name);
    cyclet_put(out, " (");
    cyclet_put_words(out, cyclet_unit.source ? cyclet_unit.source : "");
    cyclet_put_words(out, "): mean of a call");
    if (cyclet_plan.pass_count > 1) {
        cyclet_put(out, "\nEvents take turns, in ");
        cyclet_put_number(out, cyclet_plan.pass_count);
        cyclet_put(out, " passes, so each saw different calls.");
    }
    cyclet_line_end(out);
}

static void begin_note(struct cyclet_printer *printer)
{
    if (!printer->in_notes)
        cyclet_line_end(&printer->line);
    printer->in_notes = true;
}

/* `detail` may be NULL. */
static void put_note(struct cyclet_printer *printer, const char *name, const char *verdict,
                     const char *detail)
{
    struct cyclet_line *out = &printer->line;

    begin_note(printer);
    cyclet_put_name(out, name);
    cyclet_put_words(out, verdict);
    if (detail) {
        cyclet_put_words(out, ": ");
        cyclet_put_words(out, detail);
    }
    cyclet_line_end(out);
}

static const char *verdict_on(const struct cyclet_event *event)
{
    if (!event->counters)
        return " is unavailable";
    return event->flags & CYCLET_FLAG_DOUBTFUL ? " is doubtful" : " is approximate";
}

/* The letters lead to the regions in the tables. */
#if CYCLET_PORT_THREADS
#define OR_IN_A_SIGNAL ", or in a signal handler that interrupted a mark (p)"
#else
#define OR_IN_A_SIGNAL ""
#endif

CYCLET_NOINLINE static void put_notes(struct cyclet_printer *printer)
{
    const struct cyclet_plan *plan = &cyclet_plan;
    struct cyclet_error_counts counts;
    char name[CYCLET_EVENT_TEXT];
    char digits[CYCLET_DIGITS];

    cyclet_error_counts_get(&counts);
    if (printer->flags_shown)
        begin_note(printer);
    cyclet_put_legend(printer);
    for (unsigned i = 0; i < plan->event_count; i++) {
        const struct cyclet_event *event = &plan->events[i];

        /* The legend has explained an event that is distrusted for now. */
        if (event->flags & ~CYCLET_FLAG_WRAPPED)
            put_note(printer, cyclet_event_text(name, event), verdict_on(event), event->note);
    }
    for (unsigned i = 0; i < plan->ratio_count; i++)
        if (plan->ratios[i].note)
            put_note(printer, plan->ratios[i].name, " is unavailable", plan->ratios[i].note);
    if (counts.unbalanced)
        put_note(printer, "", "Missing, extra or crossed ends (b)",
                 cyclet_digits(digits, counts.unbalanced, 10));
    if (counts.lost)
        put_note(printer, "",
                 "Calls not recorded, for lack of memory (m) or depth (t)" OR_IN_A_SIGNAL,
                 cyclet_digits(digits, counts.lost, 10));
}

int cyclet_print(cyclet_sink sink, void *user)
{
    struct cyclet_printer printer;
    struct cyclet_line *out = &printer.line;
    int error = sink ? cyclet_walk_claim() : CYCLET_ERR_ARGUMENT;

    cyclet_printer_init(&printer, sink, user);
    if (error == CYCLET_ERR_NOT_STARTED) {
        const char *why = cyclet_error();

        printer.in_notes = true;
        put_note(&printer, "", "cyclet has not started", *why ? why : NULL);
    }
    if (error)
        return error;

    struct cyclet_table table = {&printer, 2U + cyclet_plan.event_count + cyclet_plan.ratio_count,
                                 0, summary_heading, summary_figure};
    put_heading(out);
    CYCLET_TELL_FEATURES(print_first, &printer);
    cyclet_table_print(&table);

    table.columns = DETAILS;
    table.heading = detail_heading;
    table.figure = detail_figure;
    for (; table.event < cyclet_plan.event_count; table.event++) {
        if (!cyclet_plan.events[table.event].counters)
            continue;
        cyclet_line_end(out);
        cyclet_put_event(out, &cyclet_plan.events[table.event]);
        cyclet_line_end(out);
        cyclet_table_print(&table);
    }
    if (any_interrupted())
        put_interruptions(&table);
    CYCLET_TELL_FEATURES(print, &printer);
    put_notes(&printer);
    cyclet_walk_release();
    return 0;
}
