#include "model/words.h"

#include <math.h>
#include <string.h>

#include "util/digits.h"

const struct flag_words flag_words[] = {
    {CYCLET_FLAG_NOT_SAMPLED, "not-sampled", "the event was on a counter for no whole call"},
    {CYCLET_FLAG_UNAVAILABLE, "unavailable", "this CPU cannot count it, or its divisor was 0"},
    {CYCLET_FLAG_DOUBTFUL, "doubtful", "the event misleads on this CPU, or a rate is over 100%"},
    {CYCLET_FLAG_WRAPPED, "wrapped",
     "a counter may have wrapped unseen, so the figure may be too low; poll more often"},
    {CYCLET_FLAG_STOPPED, "stopped", "a counter stood still, or something else changed it"},
    {CYCLET_FLAG_PARTIAL, "partial", "the event was off its counter for part of a call"},
    {CYCLET_FLAG_UNBALANCED, "unbalanced", "an end was missing, extra or crossed"},
    {CYCLET_FLAG_OPEN, "open", "a first or recursive call had not ended"},
    {CYCLET_FLAG_NO_MEMORY, "no-memory",
     "calls of it, or inside it, were not recorded; give cyclet_start more memory"},
    {CYCLET_FLAG_TOO_DEEP, "too-deep",
     "calls of it, or inside it, were not recorded; raise CYCLET_MAX_DEPTH"},
    {CYCLET_FLAG_APPROXIMATE, "approximate", "marked by a plain call, so a few instructions out"},
    {CYCLET_FLAG_ESTIMATED, "estimated", "the counter was shared, and its count was scaled up"},
    {FLAG_LOST, "lost", "its line in the log is damaged or missing"},
    {FLAG_LOST - 2 * CYCLET_FLAG_ESTIMATED, "unknown", "flagged by a library newer than this tool"},
    {0, NULL, NULL},
};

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
    char text[DIGITS_SIZE];

    g_string_append(to, fixed_point(text, value, (unsigned)decimals));
    if (*unit)
        g_string_append(to, unit);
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

const char *load_kind_name(const struct load *load)
{
    static const char *const names[] = {"task", "handler", "hidden"};

    return load->kind < G_N_ELEMENTS(names) ? names[load->kind] : "unknown";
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
