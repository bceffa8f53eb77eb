/* The units of work in a call of a region: keeping them, and their place in the dump and table. */
#include "units.h"

#include <cyclet/benchmark.h>

#include "../base/arith.h"
#include "../output/table.h"
#include "../output/writer.h"

static struct cyclet_units *units_of(const void *feature, const char *region)
{
    struct cyclet_units *units = CYCLET_LOAD(((const struct cyclet_units_list *)feature)->first);

    while (units && !cyclet_string_equal(units->region, region))
        units = units->next;
    return units;
}

/* Returns the unit, or NULL if the region has none. `count` is 0 if its calls are not alike. */
static const char *read_units(const void *feature, const char *region, uint32_t *count)
{
    const struct cyclet_units *units = units_of(feature, region);

    if (!units)
        return NULL;
    uintptr_t key = cyclet_spin_lock();
    const char *unit = units->unit;
    *count = units->mixed ? 0 : units->count;
    cyclet_spin_unlock(key);
    return unit;
}

static bool region_has_calls(const char *region)
{
    struct cyclet_stats stats;

    (void)cyclet_get_nth(region, 0, &stats);
    return stats.calls != 0;
}

/* A reset may be of only some of the region's places. */
static void reset_units(struct cyclet_feature *feature, const char *region)
{
    struct cyclet_units *units = units_of(feature, region);

    if (units && CYCLET_LOAD(units->mixed) && !region_has_calls(region))
        CYCLET_STORE(units->mixed, false);
}

static void dump_units(struct cyclet_feature *feature, struct cyclet_writer *out,
                       const struct cyclet_place *place)
{
    uint32_t count;
    const char *unit = read_units(feature, place->region.name, &count);

    if (unit)
        cyclet_record(out, "units,r=p,n=U,name=s", cyclet_node_number(place->node), (unsigned)count,
                      unit);
}

static void per_unit_heading(struct cyclet_line *text, unsigned column)
{
    if (cyclet_plan.events[column].counters)
        cyclet_put_event(text, &cyclet_plan.events[column]);
}

static void per_unit_figure(struct cyclet_figure *figure, unsigned column, unsigned event,
                            const struct cyclet_region *region)
{
    const struct cyclet_units_list *list = cyclet_feature_find(&cyclet_units_hooks);
    struct cyclet_event_sum sum;
    uint32_t count = 0;

    (void)event;
    if (read_units(list, region->name, &count) != list->printing)
        return;
    (void)cyclet_sum_snapshot(&sum, column);
    figure->flags = sum.flags;

    uint64_t work = cyclet_scale(sum.samples - sum.inner, count, 1);
    if (!work)
        return;
    figure->value = cyclet_scale(sum.total, 1000, work);
    figure->decimals = 3;
    figure->shown_as = CYCLET_AS_NUMBER;
}

/* The first region in the list that has this unit, or NULL. */
static const struct cyclet_units *first_with_unit(const struct cyclet_units_list *list,
                                                  const char *unit)
{
    const struct cyclet_units *units = CYCLET_LOAD(list->first);

    while (units && !cyclet_string_equal(CYCLET_LOAD(units->unit), unit))
        units = units->next;
    return units;
}

static void print_units(struct cyclet_feature *feature, struct cyclet_printer *printer)
{
    const struct cyclet_table table = {printer, cyclet_plan.event_count, 0, per_unit_heading,
                                       per_unit_figure};
    struct cyclet_units_list *list = (struct cyclet_units_list *)feature;
    const struct cyclet_units *first = CYCLET_LOAD(list->first);
    struct cyclet_line *out = &printer->line;

    for (const struct cyclet_units *units = first; units; units = units->next) {
        list->printing = CYCLET_LOAD(units->unit);
        if (first_with_unit(list, list->printing) != units)
            continue;
        cyclet_put(out, "\nper ");
        cyclet_put_name(out, list->printing);
        cyclet_line_end(out);
        cyclet_table_print(&table);
    }
    for (const struct cyclet_units *units = first; units; units = units->next) {
        if (!CYCLET_LOAD(units->mixed))
            continue;
        cyclet_put_name(out, units->region);
        cyclet_put_words(out, " changed its units: reset it, or use a name for each size");
        cyclet_line_end(out);
    }
}

static const uint8_t units_layout[] = CYCLET_LAYOUT(UNITS);

const struct cyclet_hooks cyclet_units_hooks = {
    .layout = units_layout, .reset = reset_units, .dump_place = dump_units, .print = print_units};

static int add_units(struct cyclet_units_list *list, const char *region, uint32_t count,
                     const char *unit)
{
    struct cyclet_units *units = cyclet_pool_keep(sizeof *units);

    if (!units || !(units->region = cyclet_name_copy(region)))
        return CYCLET_ERR_MEMORY;
    units->unit = unit;
    units->count = count;

    uintptr_t key = cyclet_spin_lock();
    units->next = list->first;
    CYCLET_STORE(list->first, units);
    cyclet_spin_unlock(key);
    return 0;
}

int cyclet_set_units(const char *region, uint32_t count, const char *unit)
{
    if (!region || !count || !unit || !*unit)
        return CYCLET_ERR_ARGUMENT;
    if (!cyclet_session.started)
        return CYCLET_ERR_NOT_STARTED;

    struct cyclet_units_list *list = cyclet_feature_get(&cyclet_units_hooks, sizeof *list);
    if (!list)
        return CYCLET_ERR_MEMORY;

    struct cyclet_units *units = units_of(list, region);
    const struct cyclet_units *alike = first_with_unit(list, unit);
    const char *kept = alike ? CYCLET_LOAD(alike->unit) : cyclet_name_copy(unit);
    if (!units)
        return kept ? add_units(list, region, count, kept) : CYCLET_ERR_MEMORY;

    bool has_calls = region_has_calls(region);
    uintptr_t key = cyclet_spin_lock();
    bool changed = units->unit != kept || units->count != count;
    bool mixed = !kept || (has_calls && (changed || units->mixed));
    CYCLET_STORE(units->mixed, mixed);
    CYCLET_STORE(units->unit, kept ? kept : units->unit);
    units->count = kept ? count : 0;
    cyclet_spin_unlock(key);
    return !kept ? CYCLET_ERR_MEMORY : mixed ? CYCLET_ERR_CONFLICT : 0;
}
