#include "model/catalog.h"

#include <string.h>

#include "util/complain.h"
#include "util/spelling.h"

#define PORT(catalog) extern const struct cyclet_words *const catalog[];
#include "ports.inc"
#undef PORT

static const struct cyclet_words *const *const catalogs[] = {
#define PORT(catalog) catalog,
#include "ports.inc" /* NOLINT(readability-duplicate-include) */
};

bool catalog_at(unsigned index, struct cyclet_target *target)
{
    for (size_t port = 0; port < G_N_ELEMENTS(catalogs); port++) {
        for (const struct cyclet_words *const *words = catalogs[port]; *words; words++) {
            if (index--)
                continue;
            *target = (struct cyclet_target){.cpu = (*words)->cpu,
                                             .catalog = catalogs[port],
                                             .present = (*words)->cpu->counters};
            return true;
        }
    }
    return false;
}

const char *catalog_name_at(unsigned index)
{
    struct cyclet_target target;

    return catalog_at(index, &target) ? target.cpu->name : NULL;
}

bool catalog_find(const char *cpu, struct cyclet_target *target)
{
    for (unsigned i = 0; catalog_at(i, target); i++)
        if (same_spelling(cpu, target->cpu->name))
            return true;
    return false;
}

int complain_of_cpu(const char *cpu)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    struct cyclet_target target;

    for (unsigned i = 0; catalog_at(i, &target); i++)
        g_ptr_array_add(names, (gpointer)target.cpu->name);
    g_autofree char *hint = suggestion(cpu, names);
    return complain("unknown CPU '%s'%s `cyclet list` says which cores each name covers", cpu,
                    *hint ? hint : ":");
}

const char *catalog_event_name(const struct cyclet_target *target, unsigned id)
{
    struct cyclet_event event;

    if (id < CYCLET_PORTABLE_END_)
        return cyclet_portable_name(id);
    cyclet_event_init(&event, target->cpu, id);
    return event.portable ? cyclet_portable_name(event.portable)
                          : cyclet_own_name(cyclet_cpu_names(target), id);
}

const char *table_name(const char *cpu, const char *typed)
{
    struct cyclet_slice name = cyclet_trim(typed, strlen(typed));
    struct cyclet_target target;
    struct cyclet_event event;
    struct cyclet_fault fault;

    if (cpu && catalog_find(cpu, &target))
        return cyclet_term_parse(&event, &target, name, &fault)
                   ? NULL
                   : catalog_event_name(&target, event.id);

    unsigned id = cyclet_portable_find(name);
    return cyclet_portable_name(id ? id : cyclet_alias_find(NULL, name));
}

static gboolean same_metric(gconstpointer a, gconstpointer b)
{
    return same_spelling(((const struct cyclet_formula *)a)->name,
                         ((const struct cyclet_formula *)b)->name);
}

GPtrArray *catalog_metrics(const struct cyclet_target *target)
{
    const struct cyclet_formula *const tables[] = {cyclet_cpu_names(target)->metrics,
                                                   cyclet_portable_metrics};
    GPtrArray *metrics = g_ptr_array_new();

    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const struct cyclet_formula *formula = tables[i]; formula->name; formula++)
            if (!g_ptr_array_find_with_equal_func(metrics, formula, same_metric, NULL))
                g_ptr_array_add(metrics, (gpointer)formula);
    return metrics;
}
