/* Other profilers' formats: folded stacks, as flamegraph.pl takes them, and Callgrind's (source:
 * "Callgrind Format Specification" in Valgrind's manual). Both add self counts up, so they leave
 * out spans, which overlap everything else. */
#include <inttypes.h>
#include <string.h>

#include "model/hottest.h"
#include "model/words.h"
#include "util/complain.h"
#include "util/escape.h"
#include "write/report.h"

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
    if (region->parent &&
        (region->depth > 1 || !context_is_plain(view->profile, region->context))) {
        put_stack(to, view, region->parent);
        g_string_append_c(to, ';');
    }
    put_frame(to, view, region, ";");
}

/* The open regions, the function, and the line. */
static void put_sample_stack(GString *to, const struct view *view, const struct sample *sample)
{
    const struct region *place = sample->place;
    g_autoptr(GString) line = g_string_new(NULL);

    if (place->parent && !strcmp(place->name, sample->spot.function))
        place = place->parent; /* it is instrumented too */
    if (place->parent || !context_is_plain(view->profile, place->context)) {
        put_stack(to, view, place);
        g_string_append_c(to, ';');
    }
    put_shown(to, sample->spot.function, ";");
    put_spot(line, &sample->spot);
    if (line->len)
        put_shown(g_string_append_c(to, ';'), line->str, ";");
}

/* flamegraph.pl takes the 2 of "stage 2 100" for the old count of a comparison. */
static void put_folded_line(FILE *out, const char *stack, uint64_t count)
{
    const char *space = strrchr(stack, ' ');

    if (space && g_ascii_isdigit(space[1]) && !space[strspn(space, " 0123456789.")])
        fprintf(out, "%.*s\\x20%s %" PRIu64 "\n", (int)(space - stack), stack, space + 1, count);
    else
        fprintf(out, "%s %" PRIu64 "\n", stack, count);
}

static gboolean put_sample_line(gpointer stack, gpointer count, gpointer out)
{
    put_folded_line(out, stack, *(const uint64_t *)count);
    return FALSE;
}

static gint compare_stacks(gconstpointer a, gconstpointer b, gpointer unused)
{
    (void)unused;
    return strcmp(a, b);
}

static void add_stacks(GTree *stacks, const struct view *view, const GArray *samples)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (unsigned i = 0; i < samples->len; i++) {
        const struct sample *sample = &g_array_index(samples, struct sample, i);

        put_sample_stack(g_string_truncate(text, 0), view, sample);
        uint64_t *count = g_tree_lookup(stacks, text->str);
        if (!count)
            g_tree_insert(stacks, g_strdup(text->str), count = g_new0(uint64_t, 1));
        *count = add_up(*count, sample->count);
    }
}

/* Each CPU that sampled the event has samples of its own. */
static int fold_samples(FILE *out, const struct view *view)
{
    g_autoptr(GTree) stacks = g_tree_new_full(compare_stacks, NULL, g_free, g_free);
    bool doubtful = false;

    for (unsigned i = 0; i < view->samples->len; i++) {
        const struct hot_samples *hot = view->samples->pdata[i];

        if (strcmp(hot->sampling->event, view->sampled_first) != 0)
            continue;
        add_stacks(stacks, view, hot->samples);
        doubtful |= hot->sampling->flags || hot->sampling->dropped;
    }
    g_tree_foreach(stacks, put_sample_line, out);
    if (doubtful)
        complain("warning: folded stacks cannot show that samples are flagged or were dropped");
    return STATUS_FINE;
}

int report_folded(FILE *out, const struct view *view)
{
    g_autoptr(GString) text = g_string_new(NULL);
    uint32_t flags = 0;

    if (view->sampled_first)
        return fold_samples(out, view);
    if (!view->key || view->key->kind != COLUMN_EVENT)
        return nothing_to_stack();
    for (unsigned i = 0; i < view->rows->len; i++) {
        const struct region *region = stacked(view, i);
        const struct figure *figure = figure_of(region, view->key);

        if (region && (region->calls || figure->samples))
            flags |= figure->flags;
        if (!region || !figure->samples)
            continue;
        put_stack(g_string_truncate(text, 0), view, region);
        put_folded_line(out, text->str, figure->self);
    }
    put_flags(g_string_truncate(text, 0), flags);
    if (flags & ~CYCLET_FLAG_APPROXIMATE)
        complain("warning: folded stacks cannot show that some figures are flagged: %s", text->str);
    return STATUS_FINE;
}

/* Each name is given a number, or one that starts with "(1)" would be taken for a number. */
static void put_numbered(FILE *out, const char *key, GHashTable *numbers, const char *name)
{
    g_autofree char *entry = g_strconcat(g_str_has_suffix(key, "fn") ? "n" : "f", name, NULL);
    unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, entry));

    if (number) {
        fprintf(out, "%s=(%u)\n", key, number);
    } else {
        number = g_hash_table_size(numbers) + 1;
        fprintf(out, "%s=(%u) %s\n", key, number, name);
        g_hash_table_insert(numbers, g_steal_pointer(&entry), GUINT_TO_POINTER(number));
    }
}

static void put_file(FILE *out, const char *key, GHashTable *numbers, const struct spot *spot)
{
    g_autoptr(GString) name = g_string_new(NULL);

    put_shown(name, spot && spot->file ? spot->file : "???", "");
    put_numbered(out, key, numbers, name->str);
}

/* Returns its line, or 0. */
static unsigned put_function(FILE *out, const char *key, GHashTable *numbers,
                             const struct view *view, const struct region *region)
{
    const struct spot *spot = function_of(view->profile, region);
    g_autoptr(GString) name = g_string_new(NULL);

    if (view->profile->addresses)
        put_file(out, *key == 'c' ? "cfl" : "fl", numbers, spot);
    put_frame(name, view, region, "");
    put_numbered(out, key, numbers, name->str);
    return spot ? spot->line : 0;
}

/* Each event that is sampled has a column after the counted ones. */
static void put_sampled(FILE *out, GHashTable *numbers, const struct hot_samples *hot,
                        unsigned column)
{
    g_autoptr(GString) name = g_string_new(NULL);

    for (unsigned i = 0; i < hot->samples->len; i++) {
        const struct sample *sample = &g_array_index(hot->samples, struct sample, i);

        put_file(out, "fl", numbers, &sample->spot);
        put_shown(g_string_truncate(name, 0), sample->spot.function, "");
        put_numbered(out, "fn", numbers, name->str);
        fprintf(out, "%u", sample->spot.line);
        for (unsigned j = 0; j < column; j++)
            fputs(" 0", out);
        fprintf(out, " %" PRIu64 "\n", sample->count);
    }
}

/* A region that has not ended costs what has ended inside it. */
static uint64_t inclusive(const struct region *region, const struct column *event)
{
    uint64_t total = figure_of(region, event)->total;

    for (const struct region *child = region->first; child && !region->calls; child = child->next)
        total = add_up(total, inclusive(child, event));
    return total;
}

static void put_costs(FILE *out, unsigned line, const struct region *region,
                      const GPtrArray *events, bool self)
{
    fprintf(out, "%u", line);
    for (unsigned i = 0; i < events->len; i++)
        fprintf(out, " %" PRIu64,
                self ? figure_of(region, events->pdata[i])->self
                     : inclusive(region, events->pdata[i]));
    fputc('\n', out);
}

/* Writes the lines that `cyclet run` counted. Returns, by name, how much of each function's self
 * count they account for. They are of all its places, so a report of only some has none. */
static GHashTable *put_lines(FILE *out, GHashTable *numbers, const struct view *view,
                             const GPtrArray *events)
{
    GHashTable *covered = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GArray) lines = hottest_lines(view);

    if (events->len != 1 || view->rows->len != view->profile->regions->len)
        return covered;
    for (unsigned i = 0; i < lines->len; i++) {
        const struct hot *line = &g_array_index(lines, struct hot, i);
        uint64_t *count = g_hash_table_lookup(covered, line->spot.function);
        struct region function = {line->spot.function, .parent = &function};

        if (!count)
            g_hash_table_insert(covered, (gpointer)function.name, count = g_new0(uint64_t, 1));
        *count = add_up(*count, line->count);
        put_function(out, "fn", numbers, view, &function);
        put_file(out, "fi", numbers, &line->spot);
        fprintf(out, "%u %" PRIu64 "\n", line->spot.line, line->count);
    }
    return covered;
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
    for (unsigned i = 0; i < view->samples->len; i++) {
        const struct hot_samples *hot = view->samples->pdata[i];

        put_shown(g_string_append_c(names, ' '), hot->title, " ");
        if (view->profile->mixed && hot->sampling->cpu)
            put_shown(g_string_append_c(names, ':'), hot->sampling->cpu, " ");
        g_string_append_printf(sums, " %" PRIu64, hot->total);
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
    if (!events->len && !view->samples->len)
        return nothing_to_stack();
    put_header(out, view, events);

    g_autoptr(GHashTable) covered = put_lines(out, numbers, view, events);
    for (unsigned i = 0; i < view->rows->len; i++) {
        const struct region *region = stacked(view, i);

        if (!region || !events->len)
            continue;
        unsigned from = put_function(out, "fn", numbers, view, region->parent);
        unsigned to = put_function(out, "cfn", numbers, view, region);
        fprintf(out, "calls=%" PRIu64 " %u\n", MAX(region->calls, 1), to); /* 0 calls mean "self" */
        put_costs(out, from, region, events, false);
        put_function(out, "fn", numbers, view, region);

        uint64_t *left = g_hash_table_lookup(covered, region->name);
        if (left) {
            uint64_t self = figure_of(region, events->pdata[0])->self;

            fprintf(out, "%u %" PRIu64 "\n", to, self - MIN(self, *left));
            *left -= MIN(self, *left);
        } else {
            put_costs(out, to, region, events, true);
        }
    }
    for (unsigned i = 0; i < view->samples->len; i++)
        put_sampled(out, numbers, view->samples->pdata[i], events->len + i);
    return STATUS_FINE;
}
