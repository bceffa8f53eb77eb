/* Worst calls, who was to blame for them, and units of work. */
#include <string.h>

#include "base/pool.h"
#include "benchmark/units.h"
#include "output/dump_worst.h"
#include "replica/reader.h"
#include "watch/deadline.h"

/* The library looks through these lists once for each region. */
#define MOST_LISTED 4096

static bool is_short(struct replica *r, GHashTable *seen)
{
    return g_hash_table_size(seen) <= MOST_LISTED ||
           fail(&r->error, FAILURE_FINAL,
                "the target passes the limit of %d regions with deadlines or units", MOST_LISTED);
}

/* Returns the instants at which the target had them all. */
static uint32_t copy_culprits(struct replica *r, struct cyclet_timed_place *place, uint64_t address)
{
    g_autoptr(GHashTable) seen = NULL;
    struct cyclet_culprit **link = &place->culprits;
    uint64_t size = extent_of(r, FIELD(culprit, next));
    uint32_t instants = EVERY_INSTANT;

    for (struct record record; (record = read_listed(r, &seen, address, size, "a deadline")).bytes;
         address = NUMBER(record, culprit, next)) {
        struct cyclet_culprit *culprit = cyclet_pool_keep(sizeof *culprit);
        uint64_t who = NUMBER(record, culprit, who);

        if (!expect_room(r, culprit))
            return 0;
        copy_members(r, culprit, record, FIELD(culprit, next));
        culprit->who = found_at(r->nodes, who);
        instants &= record.instants;
        if (who && !culprit->who) /* a handler whose region has since been removed */
            continue;
        r->text_size += culprit->who ? strlen(culprit->who->name) : 0;
        *link = culprit;
        link = &culprit->next;
    }
    return instants;
}

static void copy_timed_places(struct replica *r, uint64_t feature)
{
    g_autoptr(GHashTable) seen = NULL;
    struct record list =
        read_record(r, feature, extent_of(r, FIELD(deadlines, places)), "a feature");
    struct cyclet_deadlines *all = cyclet_feature_get(&cyclet_deadline_hooks, sizeof *all);
    uint64_t size = extent_of(r, FIELD(timed_place, next));
    uint64_t address = NUMBER(list, deadlines, places);

    for (struct record record; (record = read_listed(r, &seen, address, size, "a deadline")).bytes;
         address = NUMBER(record, timed_place, next)) {
        struct cyclet_node *node = found_at(r->nodes, NUMBER(record, timed_place, node));
        struct cyclet_timed_place *place = cyclet_pool_keep(sizeof *place);

        if (!is_short(r, seen) || !expect_room(r, all) || !expect_room(r, place))
            return;
        if (!node)
            continue;
        copy_members(r, place, record, FIELD(timed_place, next));
        if (!(record.instants & copy_culprits(r, place, NUMBER(record, timed_place, culprits))))
            flag_torn(r, node);
        place->node = node;
        place->next = all->places;
        all->places = place;
    }
}

void copy_deadlines(struct replica *r)
{
    if (r->features[CYCLET_LAYOUT_OF_WORST].bytes && !cyclet_keep_worst_calls())
        expect_room(r, NULL);
    if (r->features[CYCLET_LAYOUT_OF_DEADLINES].bytes)
        copy_timed_places(r, r->features[CYCLET_LAYOUT_OF_DEADLINES].range.address);
}

void copy_units(struct replica *r)
{
    g_autoptr(GHashTable) seen = NULL;
    struct record list = r->features[CYCLET_LAYOUT_OF_UNITS];
    struct cyclet_units_list *all = own(r, sizeof *all);
    struct cyclet_units **link = &all->first;
    uint64_t size = extent_of(r, FIELD(units, next));

    if (!list.bytes)
        return;
    (void)cyclet_feature_add(&cyclet_units_hooks, &all->feature, 0);
    list = read_record(r, list.range.address, extent_of(r, FIELD(units_list, first)), "a feature");

    uint64_t address = NUMBER(list, units_list, first);
    for (struct record record; (record = read_listed(r, &seen, address, size, "a unit")).bytes;
         address = NUMBER(record, units, next)) {
        struct cyclet_units *units = own(r, sizeof *units);

        copy_members(r, units, record, FIELD(units, next));
        if (!is_short(r, seen) || !expect(r, units->region && units->unit, record, "a unit"))
            return;
        units->mixed |= !record.instants; /* it has just been changed */
        *link = units;
        link = &units->next;
    }
}
