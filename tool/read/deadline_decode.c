#include "read/deadline_decode.h"

#include "base/arith.h"
#include "model/deadline.h"

static uint64_t ns_of(uint64_t count, uint64_t hz)
{
    return hz ? cyclet_scale(count, 1000000000, hz) : NS_UNKNOWN;
}

void decode_worst(struct profile *profile, struct region *region, struct record *record)
{
    uint64_t hz = record_number_if(record, "hz");
    uint64_t at_hz = record_has(record, "at_hz") ? record_number(record, "at_hz") : hz;
    uint64_t misses = record_number_if(record, "misses");
    struct worst worst = {.total = record_number(record, "total")};

    worst.call = record_number_if(record, "call");
    worst.at = record_number_if(record, "at");
    worst.flags = record_word_if(record, "flags");
    worst.elapsed_ns = ns_of(worst.total, hz);
    worst.own_ns = ns_of(record_number_if(record, "own"), record_has(record, "own") ? hz : 0);
    worst.ended_ns = ns_of(worst.at, worst.call ? at_hz : 0);
    if (record->malformed)
        return;
    region->deadline.misses = add_up(region->deadline.misses, misses);
    region_offer_worst(profile, region, &worst);
}

void decode_other(struct profile *profile, struct region *region, struct record *record)
{
    struct other other = {.kind = record_number(record, "kind")};
    uint64_t at = record_number(record, "at");

    other.ns = record_number(record, "ns");
    other.name = profile_keep(profile, record_text(record, "name"));

    /* Another place with the same path may have had a worse call. */
    if (!record->malformed && region->worst && region->worst->at == at)
        worst_add_other(region->worst, &other);
}

void decode_deadline(struct profile *profile, GHashTable *deadlines, struct record *record)
{
    struct deadline deadline = {.limit_ns = 1000 * (uint64_t)record_word_if(record, "us")};
    char *name = (char *)profile_keep(profile, record_text(record, "region"));

    deadline.unchecked = record_number_if(record, "unchecked");
    record->malformed |= !deadline.limit_ns;
    if (!record->malformed &&
        g_hash_table_insert(deadlines, name, g_memdup2(&deadline, sizeof deadline)))
        g_ptr_array_add(profile->deadlines, name);
}

void settle_deadlines(struct profile *profile, GHashTable *deadlines, bool one_rate)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    for (unsigned i = 0; g_hash_table_size(deadlines) && i < profile->regions->len; i++) {
        const struct region *region = profile->regions->pdata[i];
        struct deadline *deadline = g_hash_table_lookup(deadlines, region->name);

        if (deadline && !g_hash_table_add(seen, deadline))
            deadline->shared = true;
    }
    for (unsigned i = 0; i < profile->regions->len; i++) {
        struct region *region = profile->regions->pdata[i];
        const struct deadline *deadline = g_hash_table_lookup(deadlines, region->name);
        uint64_t misses = region->deadline.misses;

        if (deadline) {
            region->deadline = *deadline;
            region->deadline.misses = misses;
        }
        if (region->worst)
            worst_sort_others(region->worst);
        if (region->worst && !one_rate)
            region->worst->ended_ns = NS_UNKNOWN;
    }
}
