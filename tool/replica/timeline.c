/* The timeline. An entry stays as it is until its block is used again, so a block that has been
 * seen twice is sound. The others are left out, and a reader counts their events as lost. */
#include "trace/timeline.h"

#include "base/pool.h"
#include "replica/reader.h"

struct ring_copy {
    struct replica *replica;
    GHashTable *notes; /* their names, by the target's addresses */
    struct cyclet_ring *ring;
    struct record record;
    uint64_t entries; /* the target's address */
};

static void copy_note_names(struct replica *r, struct cyclet_timeline *timeline, GHashTable *notes,
                            uint64_t address)
{
    g_autoptr(GHashTable) seen = NULL;
    struct cyclet_note_name **link = &timeline->note_names;
    uint64_t size = extent_of(r, FIELD(note_name, next));

    for (struct record record; (record = read_listed(r, &seen, address, size, "a note")).bytes;
         address = NUMBER(record, note_name, next)) {
        struct cyclet_note_name *name = cyclet_pool_keep(sizeof *name);

        if (!expect_room(r, name))
            return;
        copy_members(r, name, record, FIELD(note_name, next));
        g_hash_table_insert(notes, GSIZE_TO_POINTER(address), name);
        *link = name;
        link = &name->next;
    }
}

/* Returns how many of the entries are whole events, of places that are known. */
static size_t copy_entries(struct ring_copy *copy, struct cyclet_trace_entry *to,
                           struct record from, size_t count)
{
    struct replica *r = copy->replica;
    size_t whole = 0;

    for (size_t i = 0; i < count; i++) {
        struct record entry = part_at(r, from, i * ENTRY(trace_entry, size));
        uint64_t head = NUMBER(entry, trace_entry, head);
        uint64_t kind = head & CYCLET_ENTRY_KIND_MASK;

        if (CYCLET_ENTRY_HAS_PLACE(kind) && head != kind) {
            void *place = found_at(kind == CYCLET_ENTRY_NOTE ? copy->notes : r->nodes, head - kind);

            if (!place) {
                expect(r, r->mid_mark || !memory_is_still(r->request.memory), entry,
                       "the timeline");
                break;
            }
            head = (uintptr_t)place + kind;
        }
        to[i].head = head;
        copy_members(r, &to[i], entry, FIELD(trace_entry, size));
        whole = kind == CYCLET_ENTRY_DATA ? whole : i + 1;
    }
    return whole;
}

/* Quick marks add entries past `used`, and move only the ring's `next`. */
static uint64_t entries_in_present_block(struct ring_copy *copy, uint64_t start, uint64_t used)
{
    struct replica *r = copy->replica;
    uint64_t caught_up = (NUMBER(copy->record, ring, caught_up) - start) / ENTRY(trace_entry, size);
    uint64_t next = (NUMBER(copy->record, ring, next) - start) / ENTRY(trace_entry, size);

    if (!copy->record.instants)
        return used;

    /* In a mark, the two may disagree, and the last entry may be half written. */
    uint64_t count = caught_up == used && next >= used ? next : MIN(used, caught_up);
    return count - (count && r->mid_mark);
}

static void copy_block(struct ring_copy *copy, unsigned index)
{
    struct replica *r = copy->replica;
    struct cyclet_ring *ring = copy->ring;
    struct cyclet_trace_block *block = &ring->blocks[index];
    struct cyclet_trace_entry *entries = cyclet_block_entries(ring, index);
    uint64_t address = ELEMENT(copy->record, ring, blocks, index, trace_block).range.address;
    struct record record = read_record(r, address, ENTRY(trace_block, size), "the timeline");
    struct record point = part_of(r, record, FIELD(trace_block, start), 0);
    uint64_t start = copy->entries + index * ring->block_size * ENTRY(trace_entry, size);
    bool present = NUMBER(copy->record, ring, block) == address;
    uint64_t used = NUMBER(record, trace_block, used);
    uint64_t count = present ? entries_in_present_block(copy, start, used) : used;

    if (!count || count > ring->block_size) {
        expect(r, !count || r->mid_mark || !record.instants, record, "the timeline");
        return;
    }

    struct record from = read_record(r, start, count * ENTRY(trace_entry, size), "the timeline");
    if (!(from.instants & record.instants))
        return;
    count = copy_entries(copy, entries, from, count);
    copy_members(r, block, record, FIELD(trace_block, size));
    copy_members(r, &block->start, point, FIELD(trace_point, entry));
    block->start.entry = NUMBER(point, trace_point, entry);
    block->used = MIN(used, count);
    if (present) {
        ring->block = block;
        ring->caught_up = entries + block->used;
        ring->next = entries + count;

        /* The target's own count of these may be ahead of its entries, or behind them. */
        for (size_t i = block->used; i < count; i++)
            ring->other_entries += !CYCLET_ENTRY_IS_EVENT(entries[i].head & CYCLET_ENTRY_KIND_MASK);
    }
}

static void copy_ring(struct ring_copy *copy)
{
    struct replica *r = copy->replica;
    uint64_t block_size = NUMBER(copy->record, ring, block_size);
    uint64_t count = MIN(block_size, UINT32_MAX) * CYCLET_TRACE_BLOCKS;
    struct range range = {NUMBER(copy->record, ring, entries), count * ENTRY(trace_entry, size)};

    /* Rings do not overlap, so together they fit in the limit of one block of memory. */
    r->ring_size += range.size;
    if (!expect(r, ENTRY(trace_entry, size) >= 8 && r->ring_size >> 20 < MOST_BLOCK_MIB,
                copy->record, "the timeline") ||
        !memory_admit(r->request.memory, range, range.size, &r->error))
        return;
    copy->entries = range.address;
    cyclet_ring_init(copy->ring, own(r, count * sizeof(struct cyclet_trace_entry)), block_size);
    copy_members(r, copy->ring, copy->record, FIELD(ring, size));
    for (unsigned i = 0; i < CYCLET_TRACE_BLOCKS; i++)
        copy_block(copy, i);
}

void copy_timeline(struct replica *r)
{
    g_autoptr(GHashTable) notes = g_hash_table_new(NULL, NULL);
    struct record record = r->features[CYCLET_LAYOUT_OF_TIMELINE];
    struct cyclet_timeline *timeline = own(r, sizeof *timeline);
    uint64_t address = record.range.address;

    if (!record.bytes)
        return;
    if (r->cores->len > CYCLET_RINGS)
        fail(&r->error, FAILURE_FINAL, "the timeline passes the limit of %d cores", CYCLET_RINGS);
    (void)cyclet_feature_add(&cyclet_timeline_hooks, &timeline->feature, 0);
    record = read_record(r, address, extent_of(r, FIELD(timeline, number)), "the timeline");
    copy_members(r, timeline, record, FIELD(timeline, number));
    copy_note_names(r, timeline, notes, NUMBER(record, timeline, note_names));
    address += ENTRY(timeline, rings);
    for (unsigned i = 0; timeline->number && i < r->cores->len && !r->error; i++) {
        struct ring_copy copy = {
            r, notes, &timeline->rings[i],
            read_record(r, address + i * ENTRY(ring, size), ENTRY(ring, size), "the timeline"), 0};

        copy_ring(&copy);
    }
}
