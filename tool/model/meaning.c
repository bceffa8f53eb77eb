#include "model/meaning.h"

#include <string.h>

#include "model/catalog.h"
#include "util/spelling.h"

/* NULL if it is not known. A code may mean another event on each counter, and an event may have
 * another code on each. A code that is not raw is the port's own, and holds on any counter. */
static char *event_meaning(const struct cyclet_target *target, const struct column *event)
{
    const struct cyclet_cpu *cpu = target->cpu;

    if (event->portable || !event->calibrated || event->counter >= 32)
        return g_strdup(event->portable);
    if (cpu) {
        bool raw = !(event->code & ~(uint64_t)cpu->raw_bits);
        unsigned id = cpu->first_event - 1U;
        const char *anywhere = NULL;

        for (const struct cyclet_row *row = cpu->rows; row->counters; row++) {
            id += !row->again;
            if (row->code == event->code && (row->counters >> event->counter & 1))
                return g_strdup(catalog_event_name(target, id));
            if (row->code == event->code)
                anywhere = catalog_event_name(target, id);
        }
        if (!raw)
            return g_strdup(anywhere);
    }
    return g_strdup_printf("r%" G_GINT64_MODIFIER "x", event->code);
}

/* NULL unless the first and the last are known. */
static char *quotient(const char *of, const char *plus, const char *per)
{
    if (!of || !per)
        return NULL;
    return plus ? g_strdup_printf("(%s+%s)/%s", of, plus, per) : g_strdup_printf("%s/%s", of, per);
}

static const char *meaning_of(const struct column *column)
{
    return column ? column->meaning : NULL;
}

/* "a:u/b:uk" as "a/b". */
static char *without_modes(const char *text)
{
    char *plain = g_strdup(text);

    for (char *colon = plain; colon && (colon = strchr(colon, ':'));) {
        const char *rest = colon + 1 + strspn(colon + 1, "ukh");

        memmove(colon, rest, strlen(rest) + 1);
    }
    return plain;
}

/* Dumps of release 0.1.0 do not say which way is better, nor does a ratio of the user's own. */
static bool table_says_higher(const struct cyclet_target *target,
                              const struct cyclet_formula *formula, const struct column *metric)
{
    for (; formula->name; formula++) {
        if (!(formula->kind & CYCLET_HIGHER_IS_BETTER))
            continue;

        const uint16_t *ids = formula->operands;
        g_autofree char *name = without_modes(metric->name);
        g_autofree char *meaning = without_modes(metric->meaning);
        g_autofree char *tabled =
            quotient(catalog_event_name(target, ids[0]), catalog_event_name(target, ids[1]),
                     catalog_event_name(target, ids[2]));
        if (meaning ? !strcmp(meaning, tabled) : same_spelling(name, formula->name))
            return true;
    }
    return false;
}

/* Events come before the metrics that are made of them. */
void profile_add_meanings(struct profile *profile)
{
    struct cyclet_target target;

    if (!profile->cpu || !catalog_find(profile->cpu, &target))
        target.cpu = NULL;
    for (unsigned i = 0; i < profile->columns->len; i++) {
        struct column *column = profile->columns->pdata[i];
        g_autofree char *meaning = NULL;
        char modes[CYCLET_MODES_TEXT];

        if (column->kind == COLUMN_EVENT) {
            g_autofree char *event = event_meaning(&target, column);

            meaning = g_strconcat(event, cyclet_modes_text(modes, column->modes), NULL);
            column->meaning = profile_keep(profile, meaning);
            continue;
        }
        meaning =
            quotient(meaning_of(column->of), meaning_of(column->plus), meaning_of(column->per));
        column->meaning = profile_keep(profile, meaning);
        column->higher_is_better |=
            strstr(column->name, "hit-rate") ||
            table_says_higher(&target, cyclet_portable_metrics, column) ||
            (target.cpu && table_says_higher(&target, cyclet_cpu_names(&target)->metrics, column));
    }
}

bool meanings_differ(const struct column *one, const struct column *other)
{
    return meaning_of(one) && meaning_of(other) && strcmp(one->meaning, other->meaning) != 0;
}
