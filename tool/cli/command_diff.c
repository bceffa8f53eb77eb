#include <string.h>

#include "cli/command.h"
#include "model/words.h"
#include "read/input.h"
#include "util/complain.h"
#include "util/spelling.h"
#include "write/diff_show.h"

#define MAX_WARNINGS 10

static const char *const formats[] = {"table", "json", "markdown", "html", NULL};
static void (*const writers[])(FILE *, const struct diff *) = {diff_table, diff_json, diff_markdown,
                                                               diff_html};

static struct {
    unsigned format;
    GPtrArray *limits, *events, *elves;
    bool flat, merge;
} given;

static bool read_events(const char *text)
{
    add_names(&given.events, text);
    return true;
}

static int check_alike(const struct profile *before, const struct profile *after)
{
    if (before->mixed || after->mixed)
        return complain("a log has dumps of different CPUs: %s",
                        before->mixed ? before->cpu : after->cpu);
    if (strcmp(before->cpu, after->cpu) != 0)
        return complain("the logs are from different CPUs: %s and %s", before->cpu, after->cpu);
    if (before->source && after->source && strcmp(before->source, after->source) != 0)
        complain("warning: the counts are from different sources: %s and %s", before->source,
                 after->source);
    return STATUS_FINE;
}

/* A limit that checks nothing would pass for ever. */
static int complain_of_unused(const struct limit *limit, const struct profile *before)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const struct column *column = limit->columns.before;

    if (column->flags & CYCLET_FLAG_UNAVAILABLE)
        return complain("--limit %s: %s is unavailable in the old log%s%s", limit->text,
                        column->name, column->note ? ": " : "", column->note ? column->note : "");
    for (unsigned i = 0; limit->region && i < before->regions->len; i++) {
        const char *name = ((const struct region *)before->regions->pdata[i])->name;

        if (strcmp(name, limit->region) != 0)
            g_ptr_array_add(names, (gpointer)name);
    }
    g_autofree char *hint = suggestion(limit->region ? limit->region : "", names);
    return complain("--limit %s applies to no figure in the old log%s", limit->text, hint);
}

static void warn(const struct diff *diff)
{
    const uint32_t harmless = CYCLET_FLAG_APPROXIMATE | CYCLET_FLAG_ESTIMATED;
    g_autoptr(GString) text = g_string_new(NULL);
    unsigned warnings = 0;

    for (unsigned i = 0; i < diff->changes->len && warnings < MAX_WARNINGS; i++) {
        const struct change *change = &g_array_index(diff->changes, struct change, i);
        uint32_t doubts = change->limit ? change->before->flags & ~harmless : 0;
        bool collapsed = change->collapsed && (change->limit || !diff->limited);

        if (!collapsed && !doubts)
            continue;
        put_place(g_string_assign(text, "'"), diff->after->profile, change->region);
        if (collapsed) {
            put_value(g_string_append(text, "' collapsed from "), change->column,
                      figure_value(change->before));
            put_value(g_string_append(text, " to "), change->column, figure_value(change->after));
            g_string_append(text, ": is the work still done? See CYCLET_KEEP");
        } else {
            put_flags(g_string_append(text, "' is limited by an old figure that is flagged: "),
                      doubts);
        }
        complain("warning: %s of %s", change->column->name, text->str);
        warnings++;
    }
}

static int judge(struct diff *diff)
{
    g_autoptr(GPtrArray) limits = g_ptr_array_new_with_free_func(limit_free);

    for (unsigned i = 0; given.limits && i < given.limits->len; i++) {
        struct limit *limit =
            limit_new(given.limits->pdata[i], diff->before->profile, diff->after->profile);

        if (!limit)
            return STATUS_UNUSABLE;
        g_ptr_array_add(limits, limit);
    }
    diff_compare(diff, limits);
    for (unsigned i = 0; i < limits->len; i++)
        if (!((const struct limit *)limits->pdata[i])->used)
            return complain_of_unused(limits->pdata[i], diff->before->profile);
    writers[given.format](stdout, diff);
    fflush(stdout);
    warn(diff);
    return diff->failed ? STATUS_BROKEN : STATUS_FINE;
}

/* An event that only the other log has is no mistake: it is one of the changes. */
static struct view *view_side(const struct profile *side, const struct profile *other,
                              const GPtrArray *events)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (unsigned i = 0; events && i < events->len; i++)
        if (column_named(side, events->pdata[i]) || !column_named(other, events->pdata[i]))
            g_ptr_array_add(names, events->pdata[i]);

    struct view *view = view_new(side, &(struct selection){.events = names});
    if (view && events && !names->len) {
        g_ptr_array_set_size(view->events, 0);
        g_ptr_array_set_size(view->metrics, 0);
    }
    return view;
}

static int compare(const struct profile *before, const struct profile *after)
{
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(struct change));
    struct view *one = view_side(before, after, given.events);
    struct view *other = one ? view_side(after, before, given.events) : NULL;
    int status = other ? judge(&(struct diff){one, other, changes, 0, 0}) : STATUS_UNUSABLE;

    view_free(one);
    view_free(other);
    return status;
}

static int run_diff(int count, char **logs)
{
    struct profile *before = NULL;
    struct profile *after = NULL;

    if (!strcmp(logs[0], "-") && !strcmp(logs[1], "-"))
        return complain("only one of the logs can be standard input");
    if (given.elves && given.elves->len > (unsigned)count)
        return complain("--elf is given too often: diff takes one, or one for each log");

    struct choice first = {.dump = given.merge ? 0 : -1, .flat = given.flat};
    struct choice second = first;
    if (given.elves) {
        first.elf = given.elves->pdata[0];
        second.elf = given.elves->pdata[given.elves->len - 1];
    }

    int status = input_read(logs[0], &first, &before);
    status |= input_read(logs[1], &second, &after);
    if (!status)
        status = check_alike(before, after);
    if (!status)
        status = compare(before, after);
    profile_free(before);
    profile_free(after);
    return status;
}

static const struct command_option options[] = {
    {"limit", "LIMIT",
     "EVENT=5% or EVENT=200: fail if a region's mean rises by more than this; EVENT@REGION=5% is "
     "for one region, by name or path",
     .list = &given.limits},
    {"format", "FORMAT", "what to write", .choice = &given.format, .choices = formats},
    {"event", "LIST", "show only these events and metrics, and limited ones", .read = read_events},
    {"flat", NULL, "sum each region over every place in which it ran", .on = &given.flat},
    {"elf", "FILE", "the program, to name instrumented functions; twice, for OLD and NEW",
     .list = &given.elves},
    {"merge", NULL, "take every dump in a log as one of repeated runs", .on = &given.merge},
    {NULL},
};

const struct command command_diff = {
    .name = "diff",
    .operands = "OLD NEW",
    .least = 2,
    .most = 2,
    .summary = "the change in mean cost per call, against limits",
    .about = "Compares the mean cost of a call, by region and event, in two logs' last dumps.\n"
             "The exit status is 1 if a limit is broken, or a limited figure has gone missing or "
             "become doubtful. It is 2 for a partial dump, or logs from different CPUs.",
    .examples = "cyclet diff --limit instructions=2% main.log branch.log\n"
                "cyclet diff --limit cycles@frame/fft=100 --format markdown main.log branch.log\n",
    .options = options,
    .run = run_diff,
};
