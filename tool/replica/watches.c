/* What the target keeps for a region by its name. This comes before the trees are copied, since
 * each new watch visits every node. */
#include "base/pool.h"
#include "replica/reader.h"
#include "watch/deadline.h"

#define MOST_WATCHES 1024

static void copy_histograms(struct replica *r, struct cyclet_watch *watch, uint64_t address)
{
    g_autoptr(GHashTable) seen = NULL;
    struct cyclet_histogram **link = &watch->histograms;
    uint64_t size = extent_with(r, FIELD(histogram, bins), CYCLET_BINS, ENTRY(bin, size));

    for (struct record record; (record = read_listed(r, &seen, address, size, "a histogram")).bytes;
         address = NUMBER(record, histogram, next)) {
        struct cyclet_histogram *histogram = cyclet_pool_keep(sizeof *histogram);

        if (!expect_room(r, histogram) ||
            !expect_room(
                r, cyclet_feature_get(&cyclet_histogram_hooks, sizeof(struct cyclet_feature))))
            return;
        copy_members(r, histogram, record, FIELD(histogram, next));
        if (!expect(r, histogram->used <= CYCLET_BINS && histogram->precision <= 64, record,
                    "a histogram"))
            return;
        for (unsigned i = 0; i < histogram->used; i++)
            copy_members(r, &histogram->bins[i], ELEMENT(record, histogram, bins, i, bin),
                         FIELD(bin, size));
        if (!record.instants) /* a histogram has the flags of its region */
            g_hash_table_add(r->torn_names, (gpointer)watch->name);
        *link = histogram;
        link = &histogram->next;
    }
}

static void copy_deadline(struct replica *r, struct cyclet_watch *watch, uint64_t address)
{
    if (!address)
        return;
    watch->deadline = own(r, sizeof *watch->deadline);
    copy_members(r, watch->deadline,
                 read_record(r, address, extent_of(r, FIELD(deadline, microseconds)), "a deadline"),
                 FIELD(deadline, microseconds));
}

void copy_watches(struct replica *r)
{
    g_autoptr(GHashTable) seen = NULL;
    g_autoptr(GArray) records = g_array_new(FALSE, FALSE, sizeof(struct record));
    struct record all = r->features[CYCLET_LAYOUT_OF_WATCHES];
    uint64_t size = extent_of(r, FIELD(watch, next));

    if (!all.bytes)
        return;
    all = read_record(r, all.range.address, extent_of(r, FIELD(watches, first)), "a feature");

    uint64_t address = NUMBER(all, watches, first);
    for (struct record record; (record = read_listed(r, &seen, address, size, "a watch")).bytes;
         address = NUMBER(record, watch, next))
        g_array_append_val(records, record);
    if (records->len > MOST_WATCHES)
        fail(&r->error, FAILURE_FINAL, "the target passes the limit of %d watched regions",
             MOST_WATCHES);

    /* A new watch goes to the front of the list. */
    for (unsigned i = records->len; i-- && !r->error;) {
        struct record record = g_array_index(records, struct record, i);
        const char *name = text_at(r, NUMBER(record, watch, name));
        struct cyclet_watch *watch = NULL;

        if (!expect(r, name, record, "a watch"))
            return;
        (void)cyclet_watch_get(name, 0, &watch);
        if (!expect_room(r, watch))
            return;
        copy_members(r, watch, record, FIELD(watch, next));
        copy_histograms(r, watch, NUMBER(record, watch, histograms));
        copy_deadline(r, watch, NUMBER(record, watch, deadline));
    }
}
