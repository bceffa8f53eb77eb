#include "model/words.h"

#include <math.h>
#include <string.h>

#define FLAG_ENTRY(constant, letter, name, what, remedy, more) \
    {CYCLET_FLAG_##constant, name, what, remedy, more},
#define FLAG_BIT(constant, ...) | CYCLET_FLAG_##constant
#define CAUSE_ENTRY(constant, bit, flag, what, remedy) \
    {1U << (bit), CYCLET_FLAG_##flag, #constant, what, remedy},

const struct flag_words flag_words[FLAG_KINDS + 1] = {
    CYCLET_FLAG_WORDS(FLAG_ENTRY) /* and the tool's own: */
    {FLAG_LOST, "lost", "its line in the log is damaged or missing", "capture the dump again",
     "Other output may have landed inside the line."},
    {FLAG_RECURSIVE, "recursive", "an old library did not count a recursion's outermost calls",
     "update the library", "The mean is an estimate between the min and the max."},
    {FLAG_HALTED, "halted", "it may count a pause of the probe's",
     "use a server that does not halt",
     "It was open while the target was halted for an earlier read, and the counters may have run "
     "on."},
    {FLAG_TORN, "torn", "it changed as it was read", "read again, or halt the target",
     "A call may be in one of its figures and not yet in another. The target was running, or had "
     "stopped in the middle of a mark."},
    {~(FLAG_HALTED | FLAG_TORN | FLAG_LOST | FLAG_RECURSIVE CYCLET_FLAG_WORDS(FLAG_BIT)), "unknown",
     "flagged by a library newer than this tool", "update the tool", "The figure may be wrong."},
    {0},
};

const struct cause_words cause_words[] = {
    CYCLET_CAUSES(CAUSE_ENTRY) /* and the tool's own: */
    {CAUSE_RUN_ENDED, CYCLET_FLAG_OPEN, "RUN_ENDED",
     "the run ended during a call, which is counted up to there",
     "let the call return before the program ends"},
    {CAUSE_RUN_GUESSED, CYCLET_FLAG_UNBALANCED, "RUN_GUESSED",
     "cyclet run had to guess which call or task a jump led to",
     "use self counts with --flat, which stay exact if the program has symbols"},
    {CAUSE_RUN_TOO_LARGE, CYCLET_FLAG_TOO_DEEP, "RUN_TOO_LARGE",
     "the call tree passed the limits of cyclet run", "run less of the program"},
    {CAUSE_CLOCK_CHANGED, CYCLET_FLAG_PARTIAL, "CLOCK_CHANGED",
     "the clock's rate changed, so cycles do not give a call's time or show which was the longest",
     "use cyclet_use_timer"},
    {0},
};

uint32_t flags_of_causes(uint32_t causes)
{
    uint32_t flags = 0;

    for (const struct cause_words *cause = cause_words; cause->bit; cause++)
        flags |= causes & cause->bit ? cause->flag : 0;
    return flags;
}

void put_flags(GString *to, uint32_t flags)
{
    const char *gap = "";

    for (const struct flag_words *words = flag_words; flags && words->flag; words++) {
        if (flags & words->flag) {
            g_string_append(g_string_append(to, gap), words->name);
            gap = " ";
        }
    }
}

static void put_real(GString *to, double value, int decimals, const char *unit)
{
    g_string_append_printf(to, "%.*f%s", decimals, value, unit);
}

void put_value(GString *to, const struct column *column, double value)
{
    static const char *const units[] = {" ns", " us", " ms", " s"};
    double size = fabs(value);
    unsigned unit = 0;

    if (isnan(value)) {
        g_string_append_c(to, '-');
    } else if (column->kind == COLUMN_EVENT) {
        /* A rare event must not read as 0. */
        put_real(to, value, size == floor(size) ? 0 : size < 0.01 ? 1 - (int)log10(size) : 2, "");
    } else if (column->kind == COLUMN_RATIO) {
        put_real(to, value, 3, "");
    } else if (column->kind == COLUMN_TIME) {
        for (; fabs(value) >= 1000 && unit + 1 < G_N_ELEMENTS(units); unit++)
            value /= 1000;
        put_real(to, value, unit ? 3 : 1, units[unit]);
    } else {
        put_real(to, 100 * value, 2, "%");
    }
}

void put_path(GString *to, const struct region *region)
{
    if (region->depth > 1) {
        put_path(to, region->parent);
        g_string_append_c(to, '/');
    }
    g_string_append(to, region->name);
}

bool context_is_plain(const struct profile *profile, const struct context *context)
{
    return !profile->mixed && context->kind == CYCLET_CONTEXT_MAIN &&
           (!strcmp(context->root.name, "main") || !strcmp(context->root.name, "all"));
}

const char *context_kind_name(const struct context *context)
{
    static const char *const names[] = {"main", "task", "handlers", "spans"};

    return context->kind < G_N_ELEMENTS(names) ? names[context->kind] : "unknown";
}

const char *load_kind_name(uint64_t kind)
{
    static const char *const names[] = {"task", "handler", "hidden"};

    return kind < G_N_ELEMENTS(names) ? names[kind] : "unknown";
}

void put_place(GString *to, const struct profile *profile, const struct region *region)
{
    const struct context *context = region->context;

    if (!region->parent || !context_is_plain(profile, context)) {
        g_string_append_c(to, '[');
        if (profile->mixed)
            g_string_append_printf(to, "%s: ", context->cpu ? context->cpu : "?");
        g_string_append(g_string_append(to, context->root.name), region->parent ? "] " : "]");
    }
    if (region->parent)
        put_path(to, region);
}
