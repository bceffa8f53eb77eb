/* `cyclet diff`: two logs compared, against limits. */
#include <string.h>

#include "cli/command.h"
#include "cli/gate.h"
#include "read/input.h"
#include "util/complain.h"

static struct {
    struct gate gate;
    GPtrArray *events, *elves;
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
    struct view *one = view_side(before, after, given.events);
    struct view *other = one ? view_side(after, before, given.events) : NULL;
    int status = other ? gate_judge(&given.gate, one, other) : STATUS_UNUSABLE;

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
    {"limit", "LIMIT", "fail if a figure gets worse by more than this; may be repeated",
     .list = &given.gate.limits[LIMIT_WORSE]},
    {"limit-fall", "LIMIT", "fail if a figure falls by more than this; may be repeated",
     .list = &given.gate.limits[LIMIT_FALL]},
    {"strict", NULL,
     "also fail if a limit could not be applied to some region, or if a total broke the mean's "
     "limit through more calls",
     .on = &given.gate.strict},
    {"format", "FORMAT", "what to write", .choice = &given.gate.format, .choices = gate_formats},
    {"event", "LIST", "show only these events and metrics, and limited ones", .read = read_events},
    {"flat", NULL, "sum each region over every place in which it ran", .on = &given.flat},
    {"elf", "FILE", "the program, to name instrumented functions; twice, for OLD and NEW",
     .list = &given.elves},
    {"merge", NULL, "take every dump in a log as one of repeated runs", .on = &given.merge},
    {0},
};

const struct command command_diff = {
    .name = "diff",
    .operands = "OLD NEW",
    .least = 2,
    .most = 2,
    .summary = "the change in cost between two logs, against limits",
    .about = "Compares the last dumps of two logs, by region and event.\n"
             "A LIMIT is FIGURE=5% or FIGURE=200 for every region. FIGURE@REGION=5% replaces that "
             "for one name or path, and FIGURE@REGION=none lifts it. FIGURE is calls, a metric, an "
             "event for the mean of a call, or EVENT.total, .self, .min or .max.\n"
             "The exit status is 1 if a limit is broken, or a limited figure has gone missing or "
             "become doubtful. It is 2 for a partial dump, logs that cannot be compared, or a "
             "limit that applies to nothing.",
    .examples = "cyclet diff --strict --limit instructions=2% main.log branch.log\n"
                "cyclet diff --limit calls=0 --limit cycles.max@isr=5% main.log branch.log\n",
    .options = options,
    .run = run_diff,
};
