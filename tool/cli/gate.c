#include "cli/gate.h"

#include <inttypes.h>
#include <string.h>

#include "model/words.h"
#include "util/complain.h"
#include "util/spelling.h"
#include "write/diff_show.h"
#include "write/diff_words.h"

#define MAX_WARNINGS 10

const char *const gate_formats[] = {"table", "json", "markdown", "html", NULL};
static void (*const writers[])(FILE *, const struct diff *) = {diff_table, diff_json, diff_markdown,
                                                               diff_html};

/* A limit that checks nothing would pass for ever. */
static int complain_of_unused(const struct diff *diff, const struct limit *limit)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const GPtrArray *regions = diff->before->profile->regions;
    const struct column *column = limit->subject.before;
    const char *option = limit_options[limit->kind];
    const char *log = diff_of_one_log(diff) ? "the log" : "the old log";

    if (column && (column->flags & CYCLET_FLAG_UNAVAILABLE))
        return complain("%s %s: %s is unavailable in %s%s%s", option, limit->text, column->name,
                        log, column->note ? ": " : "", column->note ? column->note : "");
    for (unsigned i = 0; i < diff->changes->len; i++) {
        const struct change *change = &g_array_index(diff->changes, struct change, i);
        g_autoptr(GString) warning = g_string_new(NULL);

        if (change->limit == limit && put_warning(warning, diff, change))
            return complain("%s %s applies to no figure in %s: %s", option, limit->text, log,
                            warning->str);
    }
    for (unsigned i = 0; limit->region && i < regions->len; i++) {
        const char *name = ((const struct region *)regions->pdata[i])->name;

        if (strcmp(name, limit->region) != 0)
            g_ptr_array_add(names, (gpointer)name);
    }
    g_autofree char *hint = suggestion(limit->region ? limit->region : "", names);
    return complain("%s %s applies to no figure in %s%s", option, limit->text, log, hint);
}

static void warn(const struct diff *diff)
{
    g_autoptr(GString) text = g_string_new(NULL);
    unsigned warnings = 0;

    for (unsigned i = 0; i < diff->changes->len; i++) {
        const struct change *change = &g_array_index(diff->changes, struct change, i);

        if ((change->limit || !diff->limited) &&
            put_warning(g_string_truncate(text, 0), diff, change) && ++warnings <= MAX_WARNINGS)
            complain("warning: %s", text->str);
    }
    if (warnings > MAX_WARNINGS)
        complain("warning: and %u more, which the output lists", warnings - MAX_WARNINGS);
    if (diff->unrecorded)
        complain("warning: " UNRECORDED_WORDS, diff->unrecorded);
    if (diff->unchecked)
        complain("warning: %u of the deadlines could not be checked", diff->unchecked);
    if (!diff->strict && (diff->warned || diff->unrecorded || diff->unchecked))
        complain("with --strict, this would fail");
}

int gate_judge(const struct gate *gate, const struct view *before, const struct view *after)
{
    g_autoptr(GPtrArray) limits = g_ptr_array_new_with_free_func(limit_free);
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(struct change));
    struct diff diff = {before, after, changes, .strict = gate->strict};

    for (unsigned kind = 0; kind < LIMIT_KINDS; kind++) {
        for (unsigned i = 0; gate->limits[kind] && i < gate->limits[kind]->len; i++) {
            struct limit *limit = limit_new((enum limit_kind)kind, gate->limits[kind]->pdata[i],
                                            before->profile, after->profile);

            if (!limit)
                return STATUS_UNUSABLE;
            g_ptr_array_add(limits, limit);
        }
    }
    if (!diff_compare(&diff, limits))
        return STATUS_UNUSABLE;
    for (unsigned i = 0; i < limits->len; i++)
        if (!((const struct limit *)limits->pdata[i])->used)
            return complain_of_unused(&diff, limits->pdata[i]);
    if (!diff.limited && !diff.deadlines && (diff_of_one_log(&diff) || gate->strict))
        return complain("there is nothing to check: give a %s",
                        limit_options[diff_of_one_log(&diff) ? LIMIT_BUDGET : LIMIT_WORSE]);
    writers[gate->format](stdout, &diff);
    fflush(stdout);
    warn(&diff);
    return diff_passed(&diff) ? STATUS_FINE : STATUS_BROKEN;
}
