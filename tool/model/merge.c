/* Adding profiles up: run upon run, and a region's places into one. */
#include <string.h>

#include "model/deadline.h"
#include "model/samples.h"
#include "model/timeline.h"

#define MAX_JOINED 8

struct merge {
    struct profile *sum;
    const struct profile *run;
    const struct column *columns[MAX_COLUMNS]; /* the sum's, for each of the run's */
    bool flat;
    GHashTable *names; /* new ones, or NULL */
};

const char *renamed(GHashTable *names, const char *name)
{
    const char *other = names ? g_hash_table_lookup(names, name) : NULL;

    return other ? other : name;
}

/* "a" and "b" give "a+b", and so do "a+b" and "b". After a few, "+..." stands for the rest. */
static const char *join(struct profile *sum, const char *all, const char *one)
{
    if (!all || !one)
        return all ? all : profile_keep(sum, one);
    if (g_str_has_suffix(all, "+..."))
        return all;

    unsigned parts = 1;
    for (const char *plus = all; (plus = strchr(plus, '+')); plus++)
        parts++;

    g_autofree char *known = g_strconcat("+", all, "+", NULL);
    g_autofree char *wanted = g_strconcat("+", one, "+", NULL);
    g_autofree char *joined = g_strconcat(all, "+", parts < MAX_JOINED ? one : "...", NULL);
    return strstr(known, wanted) ? all : profile_keep(sum, joined);
}

static void add_heading(struct profile *sum, const struct profile *run)
{
    sum->mixed |= sum->runs && g_strcmp0(sum->cpu, run->cpu);
    sum->cpu = join(sum, sum->cpu, run->cpu);
    sum->source = join(sum, sum->source, run->source);
    sum->label = join(sum, sum->label, run->label);
    sum->hz = !sum->runs || sum->hz == run->hz ? run->hz : 0;
    sum->passes = MAX(sum->passes, run->passes);
    sum->unbalanced = add_up(sum->unbalanced, run->unbalanced);
    sum->lost = add_up(sum->lost, run->lost);
    sum->causes |= run->causes;
    sum->unexplained |= run->unexplained;
    sum->partial |= run->partial;
    sum->runs += run->runs;
}

static bool add_columns(struct merge *m)
{
    for (unsigned i = 0; i < m->run->columns->len; i++) {
        struct column like = *(const struct column *)m->run->columns->pdata[i];
        struct column *column = m->flat || m->names ? NULL : profile_find_column(m->sum, &like);

        like.of = like.of ? m->columns[like.of->index] : NULL;
        like.plus = like.plus ? m->columns[like.plus->index] : NULL;
        like.per = like.per ? m->columns[like.per->index] : NULL;
        if (!column)
            column = profile_add_column(m->sum, &like);
        if (!column)
            return false;
        if (column->flags & ~like.flags & CYCLET_FLAG_UNAVAILABLE) {
            column->flags = like.flags;
            column->note = profile_keep(m->sum, like.note);
        }
        column->calibrated &= like.calibrated && column->overhead == like.overhead;
        m->columns[i] = column;
    }
    return true;
}

static void add_region(struct merge *m, struct region *sum, const struct region *part)
{
    sum->places += part->places;
    sum->calls = add_up(sum->calls, part->calls);
    sum->flags |= part->flags;
    sum->open = add_up(sum->open, part->open);
    sum->running |= part->running;

    struct elapsed elapsed = part->elapsed;
    elapsed.event = elapsed.event ? m->columns[elapsed.event->index] : NULL;
    elapsed_add(&sum->elapsed, &elapsed);
    deadline_merge(m->sum, sum, part);
    sum->deadline.shared &= !m->flat;
    for (unsigned i = 0; i < part->figure_count; i++)
        figure_add(figure_to_fill(m->sum, sum, m->columns[i]), &part->figures[i], !m->flat);
}

static bool add_children(struct merge *m, struct region *parent, const struct region *from)
{
    for (const struct region *child = from->first; child; child = child->next) {
        struct region *region = profile_region(m->sum, parent, renamed(m->names, child->name));

        if (!region)
            return false;
        add_region(m, region, child);
        if (!add_children(m, m->flat ? parent : region, child))
            return false;
    }
    return true;
}

static bool add_run(struct merge *m)
{
    if (!add_columns(m))
        return false;
    add_heading(m->sum, m->run);
    for (unsigned i = 0; i < m->run->contexts->len; i++) {
        const struct context *from = m->run->contexts->pdata[i];
        bool pooled = m->flat && from->kind != CYCLET_CONTEXT_SPANS;
        struct context *to =
            profile_context(m->sum, from->cpu, pooled ? CYCLET_CONTEXT_MAIN : from->kind,
                            pooled ? "all" : from->root.name);

        if (!add_children(m, &to->root, &from->root))
            return false;
    }
    for (unsigned i = 0; i < m->run->histograms->len; i++) {
        const struct histogram *from = m->run->histograms->pdata[i];
        struct histogram *to = profile_histogram(
            m->sum, from->cpu, renamed(m->names, from->region),
            from->event == &elapsed_column ? from->event : m->columns[from->event->index]);

        histogram_add(to, from->bins);
        to->flags |= from->flags;
    }
    for (unsigned i = 0; i < m->run->loads->len; i++) {
        struct load load = *(const struct load *)m->run->loads->pdata[i];

        load.event = m->columns[load.event->index];
        profile_add_load(m->sum, &load);
    }
    for (unsigned i = 0; i < m->run->deadlines->len; i++)
        g_ptr_array_add(
            m->sum->deadlines,
            (char *)profile_keep(m->sum, renamed(m->names, m->run->deadlines->pdata[i])));
    timeline_unref(m->sum->timeline);
    m->sum->timeline = m->sum->runs == 1 ? timeline_ref(m->run->timeline) : NULL;
    if (m->sum->timeline && m->names)
        timeline_rename(m->sum->timeline, m->names);
    addresses_merge(m->sum, m->run, m->names);
    return !m->sum->excess;
}

bool profile_merge(struct profile *sum, const struct profile *run)
{
    return add_run(&(struct merge){.sum = sum, .run = run});
}

struct profile *profile_rename(const struct profile *run, GHashTable *names)
{
    struct profile *named = profile_new();

    (void)add_run(&(struct merge){.sum = named, .run = run, .names = names}); /* it is no larger */
    return named;
}

struct profile *profile_flatten(const struct profile *run)
{
    struct profile *flat = profile_new();

    (void)add_run(&(struct merge){.sum = flat, .run = run, .flat = true}); /* it is no larger */
    for (unsigned i = 0; i < flat->regions->len; i++) {
        struct region *region = flat->regions->pdata[i];

        for (unsigned j = 0; j < region->figure_count; j++)
            figure_one_run(&region->figures[j]);
    }
    return flat;
}
