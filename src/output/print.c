/* The report for people: means and metrics side by side, then each event in full, then notes. */
#include <cyclet/tasks.h>

#include "../base/arith.h"
#include "../results/results.h"
#include "../tree/feature.h"
#include "table.h"

/* Two decimals for small means, fewer for large ones, and none where they would be zeroes. */
static void put_mean(struct cyclet_line *text, uint64_t total, uint64_t samples)
{
    uint64_t rest;
    uint64_t whole = cyclet_divide(total, samples, &rest);
    unsigned decimals = !rest || whole >= 10000 ? 0 : whole >= 100 ? 1 : 2;

    cyclet_put_fixed(text, cyclet_scale(total, decimals > 1 ? 100 : 1 + 9 * decimals, samples),
                     decimals);
}

static void put_time(struct cyclet_line *text, uint64_t ns, uint64_t samples)
{
    const char *unit = "ns\0us\0ms\0s";
    uint64_t mean = cyclet_scale(ns, 1, samples);

    if (mean >= 1000)
        for (unit += 3; mean >= 1000000 && *unit != 's'; unit += 3)
            mean = cyclet_scale(mean, 1, 1000);
    cyclet_put_fixed(text, mean, *unit == 'n' ? 0 : 3);
    cyclet_put_char(text, ' ');
    cyclet_put(text, unit);
}

/* `ratio` is NULL for time. */
CYCLET_NOINLINE static void put_metric(const struct cyclet_table *table, struct cyclet_line *text,
                       const struct cyclet_ratio *ratio, const struct cyclet_region *region)
{
    const char *name = ratio ? ratio->name : "time";
    struct cyclet_metric metric;

    if (!region) {
        if (ratio ? !ratio->note : cyclet_clock_hz() && cyclet_cycles_event() >= 0)
            cyclet_put_name(text, name);
        return;
    }
    int error = cyclet_region_get_metric(region, name, &metric);
    cyclet_put_flags(table->out, text, metric.flags);
    if (error) {
        cyclet_put_char(text, '-');
    } else if (!ratio) {
        put_time(text, metric.numerator, metric.denominator);
    } else {
        bool percent = ratio->kind != CYCLET_KIND_RATIO;

        cyclet_put_fixed(text, cyclet_scale(metric.numerator, 1000, metric.denominator),
                         percent ? 1 : 3);
        cyclet_put(text, percent ? "%" : "");
    }
}

CYCLET_NOINLINE static void put_event_mean(const struct cyclet_table *table,
                                           struct cyclet_line *text, unsigned event)
{
    struct cyclet_event_sum sum;

    (void)cyclet_sum_snapshot(&sum, event);
    cyclet_put_flags(table->out, text, sum.stats.flags);
    if (sum.stats.samples)
        put_mean(text, sum.stats.total, sum.stats.samples);
    else
        cyclet_put_char(text, '-');
}

/* Calls, each event's mean, time, each metric. */
static void summary_cell(const struct cyclet_table *table, struct cyclet_line *text,
                         unsigned column, const struct cyclet_region *region)
{
    if (!column--) {
        if (region)
            cyclet_put_number(text, region->calls);
        else
            cyclet_put(text, "calls");
    } else if (column >= cyclet_plan.event_count) {
        column -= cyclet_plan.event_count;
        put_metric(table, text, column ? &cyclet_plan.ratios[column - 1] : NULL, region);
    } else if (region) {
        put_event_mean(table, text, column);
    } else if (cyclet_plan.events[column].counters) {
        cyclet_put_event(text, &cyclet_plan.events[column]);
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

static void detail_cell(const struct cyclet_table *table, struct cyclet_line *text, unsigned column,
                        const struct cyclet_region *region)
{
    static const char headings[DETAILS][8] = {"samples", "total", "self", "min", "max", "last"};
    static const uint8_t offsets[DETAILS] = {
        offsetof(struct cyclet_stats, samples), offsetof(struct cyclet_stats, total),
        offsetof(struct cyclet_stats, self),    offsetof(struct cyclet_stats, min),
        offsetof(struct cyclet_stats, max),     offsetof(struct cyclet_stats, last)};
    struct cyclet_event_sum sum;

    if (!region) {
        if (column != SAMPLES || cyclet_plan.pass_count > 1)
            cyclet_put(text, headings[column]);
        return;
    }
    (void)cyclet_sum_snapshot(&sum, table->event);
    if (column == TOTAL)
        cyclet_put_flags(table->out, text, sum.stats.flags);
    if (column == SAMPLES || (column >= MIN ? sum.has_range : sum.stats.samples != 0))
        cyclet_put_number(text, *(uint64_t *)(void *)((char *)&sum.stats + offsets[column]));
    else
        cyclet_put_char(text, '-');
}

static void interruption_cell(const struct cyclet_table *table, struct cyclet_line *text,
                              unsigned column, const struct cyclet_region *region)
{
    static const char headings[][12] = {"interrupted", "own", "elapsed"};
    struct cyclet_elapsed found;

    if (!region) {
        if (!column || cyclet_clock_slot() >= 0)
            cyclet_put(text, headings[column]);
        return;
    }
    cyclet_elapsed_of_snapshot(&found);
    if (column == 2)
        cyclet_put_flags(table->out, text, found.flags);
    cyclet_put_number(text, column == 2 ? found.elapsed : column ? found.own : found.interruptions);
}

static int was_interrupted(void *user, const struct cyclet_region *region)
{
    struct cyclet_elapsed found;

    (void)user, (void)region;
    cyclet_elapsed_of_snapshot(&found);
    return found.interruptions != 0;
}

static void put_interruptions(struct cyclet_table *table)
{
    struct cyclet_line *out = &table->out->line;
    int slot = cyclet_clock_slot();

    if (!cyclet_walk_claimed(was_interrupted, NULL))
        return;
    cyclet_line_end(out);
    cyclet_put(out, "interruptions");
    if (slot >= 0) {
        cyclet_put(out, ", and total ");
        cyclet_put_event(out, &cyclet_plan.events[cyclet_plan.passes->slots[slot].event]);
    }
    cyclet_line_end(out);
    table->columns = 3;
    table->cell = interruption_cell;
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
        cyclet_line_end(out);
        cyclet_put(out, "Events take turns, in ");
        cyclet_put_number(out, cyclet_plan.pass_count);
        cyclet_put(out, " passes, so each saw different calls.");
    }
    cyclet_line_end(out);
}

static void put_note(struct cyclet_line *out, const char *verdict, const char *note)
{
    cyclet_put_words(out, verdict);
    if (note) {
        cyclet_put_words(out, ": ");
        cyclet_put_words(out, note);
    }
    cyclet_line_end(out);
}

static void put_count(struct cyclet_line *out, const char *what, uint64_t count)
{
    if (!count)
        return;
    cyclet_put(out, what);
    cyclet_put_number(out, count);
    cyclet_line_end(out);
}

CYCLET_NOINLINE static void put_notes(struct cyclet_printer *printer)
{
    const struct cyclet_plan *plan = &cyclet_plan;
    struct cyclet_line *out = &printer->line;
    struct cyclet_info info;

    (void)cyclet_get_info(&info);

    bool any = printer->flags_shown || info.lost || info.unbalanced;
    for (unsigned i = 0; i < plan->event_count; i++)
        any |= plan->events[i].flags != 0;
    for (unsigned i = 0; i < plan->ratio_count; i++)
        any |= plan->ratios[i].note != NULL;
    if (any)
        cyclet_line_end(out);
    cyclet_put_legend(printer);
    for (const struct cyclet_event *event = plan->events; event < plan->events + plan->event_count;
         event++) {
        if (!event->flags)
            continue;
        cyclet_put_event(out, event);
        put_note(out, event->counters ? " is doubtful" : " is unavailable", event->note);
    }
    for (unsigned i = 0; i < plan->ratio_count; i++) {
        if (!plan->ratios[i].note)
            continue;
        cyclet_put_name(out, plan->ratios[i].name);
        put_note(out, " is unavailable", plan->ratios[i].note);
    }
    put_count(out, "Missing, extra or crossed ends: ", info.unbalanced);
    put_count(out, "Calls not recorded, for lack of memory or depth: ", info.lost);
}

int cyclet_print(cyclet_sink sink, void *user)
{
    struct cyclet_printer printer;
    struct cyclet_line *out = &printer.line;
    int error = sink ? cyclet_walk_claim() : CYCLET_ERR_ARGUMENT;

    cyclet_printer_init(&printer, sink, user);
    if (error == CYCLET_ERR_NOT_STARTED)
        put_note(out, "cyclet has not started", *cyclet_error() ? cyclet_error() : NULL);
    if (error)
        return error;

    struct cyclet_table table = {&printer, 2U + cyclet_plan.event_count + cyclet_plan.ratio_count, 0,
                                 summary_cell};
    put_heading(out);
    cyclet_table_print(&table);

    table.columns = DETAILS;
    table.cell = detail_cell;
    for (; table.event < cyclet_plan.event_count; table.event++) {
        if (!cyclet_plan.events[table.event].counters)
            continue;
        cyclet_line_end(out);
        cyclet_put_event(out, &cyclet_plan.events[table.event]);
        cyclet_line_end(out);
        cyclet_table_print(&table);
    }
    put_interruptions(&table);
    CYCLET_TELL_FEATURES(print, &printer);
    put_notes(&printer);
    cyclet_walk_release();
    return 0;
}
