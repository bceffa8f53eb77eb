/* The report for people: means and metrics side by side, then each event in full, then notes. */
#include "arith.h"
#include "results.h"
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
static void put_metric(struct cyclet_table *table, struct cyclet_line *text,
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
    cyclet_put_marks(text, metric.flags, &table->marked);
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

/* Calls, each event's mean, time, each metric. */
static void summary_cell(struct cyclet_table *table, struct cyclet_line *text, unsigned column,
                         const struct cyclet_region *region)
{
    const struct cyclet_plan *plan = &cyclet_session.plan;
    struct cyclet_stats stats;

    if (!column--) {
        if (region)
            cyclet_put_number(text, region->calls);
        else
            cyclet_put(text, "calls");
    } else if (column >= plan->event_count) {
        column -= plan->event_count;
        put_metric(table, text, column ? &plan->ratios[column - 1] : NULL, region);
    } else if (!region) {
        if (plan->events[column].counters)
            cyclet_put_event(text, &plan->events[column]);
    } else {
        (void)cyclet_region_get(region, column, &stats);
        cyclet_put_marks(text, stats.flags, &table->marked);
        if (stats.samples)
            put_mean(text, stats.total, stats.samples);
        else
            cyclet_put_char(text, '-');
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

static void detail_cell(struct cyclet_table *table, struct cyclet_line *text, unsigned column,
                        const struct cyclet_region *region)
{
    static const char headings[DETAILS][8] = {"samples", "total", "self", "min", "max", "last"};
    struct cyclet_stats stats;

    if (!region) {
        if (column != SAMPLES || cyclet_session.plan.pass_count > 1)
            cyclet_put(text, headings[column]);
        return;
    }
    (void)cyclet_region_get(region, table->event, &stats);

    const uint64_t figures[DETAILS] = {stats.samples, stats.total, stats.self,
                                       stats.min,     stats.max,   stats.last};
    if (column == TOTAL)
        cyclet_put_marks(text, stats.flags, &table->marked);
    bool no_whole_call = !stats.max && (stats.flags & (CYCLET_FLAG_STOPPED | CYCLET_FLAG_PARTIAL));
    if (column == SAMPLES || (stats.samples && !(column >= MIN && no_whole_call)))
        cyclet_put_number(text, figures[column]);
    else
        cyclet_put_char(text, '-');
}

static void put_heading(struct cyclet_line *out, const struct cyclet_info *info)
{
    cyclet_put(out, "cyclet on ");
    cyclet_put(out, info->cpu);
    cyclet_put(out, " (");
    cyclet_put_words(out, info->source);
    cyclet_put_words(out, "): mean of a call");
    if (info->passes > 1) {
        cyclet_line_end(out);
        cyclet_put(out, "Events take turns, in ");
        cyclet_put_number(out, info->passes);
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

static void put_notes(struct cyclet_line *out, const struct cyclet_info *info, uint32_t marked)
{
    const struct cyclet_plan *plan = &cyclet_session.plan;
    bool any = marked || info->lost || info->unbalanced;

    for (unsigned i = 0; i < plan->event_count; i++)
        any |= plan->events[i].flags != 0;
    for (unsigned i = 0; i < plan->ratio_count; i++)
        any |= plan->ratios[i].note != NULL;
    if (any)
        cyclet_line_end(out);
    cyclet_put_legend(out, marked);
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
    put_count(out, "Missing, extra or crossed ends: ", info->unbalanced);
    put_count(out, "Calls not recorded, for lack of memory or depth: ", info->lost);
}

int cyclet_print(cyclet_sink sink, void *user)
{
    const struct cyclet_plan *plan = &cyclet_session.plan;
    struct cyclet_info info;
    struct cyclet_line out;
    int error = sink ? cyclet_walk_claim() : CYCLET_ERR_ARGUMENT;

    cyclet_line_init(&out, sink, user);
    if (error == CYCLET_ERR_NOT_STARTED)
        put_note(&out, "cyclet has not started", *cyclet_error() ? cyclet_error() : NULL);
    if (error)
        return error;

    struct cyclet_table table = {&out, 2U + plan->event_count + plan->ratio_count, 0, 0,
                                 summary_cell};
    (void)cyclet_get_info(&info);
    put_heading(&out, &info);
    cyclet_table_print(&table);

    table.columns = DETAILS;
    table.cell = detail_cell;
    for (; table.event < plan->event_count; table.event++) {
        if (!plan->events[table.event].counters)
            continue;
        cyclet_line_end(&out);
        cyclet_put_event(&out, &plan->events[table.event]);
        cyclet_line_end(&out);
        cyclet_table_print(&table);
    }
    if (CYCLET_GET(cyclet_session.print_histograms))
        cyclet_session.print_histograms(&table);
    if (CYCLET_GET(cyclet_session.print_interruptions))
        cyclet_session.print_interruptions(&table);
    if (CYCLET_GET(cyclet_session.print_samples))
        cyclet_session.print_samples(&out);
    put_notes(&out, &info, table.marked);
    cyclet_walk_yield();
    return 0;
}
