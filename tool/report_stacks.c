/* Other profilers' formats: folded stacks, as flamegraph.pl takes them, and Callgrind's (source:
 * "Callgrind Format Specification" in Valgrind's manual). Both add self counts up, so they leave
 * out spans, which overlap everything else. */
#include <inttypes.h>

#include "report.h"
#include "words.h"

static const struct region *stacked(const struct view *view, unsigned row)
{
    const struct region *region = g_array_index(view->rows, struct row, row).region;

    return region->context->kind == CYCLET_CONTEXT_SPANS ? NULL : region;
}

static int nothing_to_stack(void)
{
    return complain("this format takes an event that was counted, and not a metric: see --event");
}

static void put_frame(GString *to, const struct view *view, const struct region *region,
                      const char *also)
{
    g_autoptr(GString) name = g_string_new(region->parent ? region->name : "");

    if (!region->parent)
        put_place(name, view->profile, region);
    if (name->str[0] == ' ') /* which readers would trim */
        put_shown(to, name->str, " ;");
    else
        put_shown(to, name->len ? name->str : "\"\"", also);
}

static void put_stack(GString *to, const struct view *view, const struct region *region)
{
    if (region->depth > (unsigned)context_is_plain(view->profile, region->context)) {
        put_stack(to, view, region->parent);
        g_string_append_c(to, ';');
    }
    put_frame(to, view, region, ";");
}

int report_folded(FILE *out, const struct view *view)
{
    g_autoptr(GString) text = g_string_new(NULL);
    uint32_t flags = 0;

    if (!view->key || view->key->kind != COLUMN_EVENT)
        return nothing_to_stack();
    for (unsigned i = 0; i < view->rows->len; i++) {
        const struct region *region = stacked(view, i);
        const struct figure *figure = figure_of(region, view->key);

        if (!region || !figure->samples)
            continue;
        put_stack(g_string_truncate(text, 0), view, region);
        fprintf(out, "%s %" PRIu64 "\n", text->str, figure->self);
        flags |= figure->flags;
    }
    put_flags(g_string_truncate(text, 0), flags);
    if (flags & ~CYCLET_FLAG_APPROXIMATE)
        complain("warning: folded stacks cannot show that some figures are flagged: %s", text->str);
    return STATUS_FINE;
}

/* Each name is given a number, or one that starts with "(1)" would be taken for a number. */
static void put_function(FILE *out, const char *key, GHashTable *numbers, const struct view *view,
                         const struct region *region)
{
    GString *name = g_string_new(NULL);

    put_frame(name, view, region, "");
    unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, name->str));
    if (number) {
        fprintf(out, "%s=(%u)\n", key, number);
    } else {
        number = g_hash_table_size(numbers) + 1;
        fprintf(out, "%s=(%u) %s\n", key, number, name->str);
        g_hash_table_insert(numbers, g_strdup(name->str), GUINT_TO_POINTER(number));
    }
    g_string_free(name, TRUE);
}

/* A region that has not ended costs what has ended inside it. */
static uint64_t inclusive(const struct region *region, const struct column *event)
{
    uint64_t total = figure_of(region, event)->total;

    for (const struct region *child = region->first; child && !region->calls; child = child->next)
        total = add_up(total, inclusive(child, event));
    return total;
}

static void put_costs(FILE *out, const struct region *region, const GPtrArray *events, bool self)
{
    fputc('0', out);
    for (unsigned i = 0; i < events->len; i++)
        fprintf(out, " %" PRIu64,
                self ? figure_of(region, events->pdata[i])->self
                     : inclusive(region, events->pdata[i]));
    fputc('\n', out);
}

static void put_doubts(FILE *out, const struct view *view, const struct column *event)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) shown = g_string_new(NULL);

    for (unsigned i = 0; i < view->rows->len; i++) {
        const struct region *region = stacked(view, i);

        if (!region || !figure_of(region, event)->flags)
            continue;
        g_string_printf(text, "%s of ", event->name);
        put_place(text, view->profile, region);
        put_flags(g_string_append(text, ": "), figure_of(region, event)->flags);
        put_shown(g_string_truncate(shown, 0), text->str, "");
        fprintf(out, "desc: Flags: %s\n", shown->str);
    }
}

static void put_header(FILE *out, const struct view *view, const GPtrArray *events)
{
    g_autoptr(GString) names = g_string_new(NULL);
    g_autoptr(GString) sums = g_string_new(NULL);
    g_autofree char *summary = profile_summary(view->profile);

    put_shown(names, summary, "");
    fprintf(out, "# callgrind format\nversion: 1\ncreator: cyclet %s\ncmd: %s\n", CYCLET_VERSION,
            names->str);
    g_string_truncate(names, 0);
    for (unsigned i = 0; i < events->len; i++) {
        const struct column *event = events->pdata[i];
        uint64_t sum = 0;

        for (unsigned row = 0; row < view->rows->len; row++)
            sum = add_up(sum, figure_of(stacked(view, row), event)->self);
        put_shown(g_string_append_c(names, ' '), event->name, " ");
        g_string_append_printf(sums, " %" PRIu64, sum);
        put_doubts(out, view, event);
    }
    fprintf(out, "positions: line\nevents:%s\nsummary:%s\n\nfl=???\n", names->str, sums->str);
}

int report_callgrind(FILE *out, const struct view *view)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) events = g_ptr_array_new();

    for (unsigned i = 0; i < view->events->len; i++)
        if (!(((const struct column *)view->events->pdata[i])->flags & CYCLET_FLAG_UNAVAILABLE))
            g_ptr_array_add(events, view->events->pdata[i]);
    if (!events->len)
        return nothing_to_stack();
    put_header(out, view, events);
    for (unsigned i = 0; i < view->rows->len; i++) {
        const struct region *region = stacked(view, i);

        if (!region)
            continue;
        put_function(out, "fn", numbers, view, region->parent);
        put_function(out, "cfn", numbers, view, region);
        fprintf(out, "calls=%" PRIu64 " 0\n", MAX(region->calls, 1)); /* 0 would mean "self" */
        put_costs(out, region, events, false);
        put_function(out, "fn", numbers, view, region);
        put_costs(out, region, events, true);
    }
    return STATUS_FINE;
}
