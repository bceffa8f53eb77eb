/* The timeline in a dump, and as a stream. docs/reference/dump-format.md has the records.
 *
 * Marks go on while it is written. The blocks are held until each has been sent, so a slow sink
 * costs the newest events, which are dropped and counted, and never those that it was asked for. */
#include <cyclet/trace.h>

#include "../output/writer.h"
#include "../results/worst.h"
#include "timeline.h"

/* A lost line costs its whole record, so a record has about this many entries at most. */
#define ENTRIES_IN_A_RECORD 128

/* A stream names its places when they change, and this often for a reader that came late. */
#define FLUSHES_BETWEEN_NAMES 32

/* Five bits to a character of RFC 4648's URL-safe base 64, the lowest first. The sixth bit says
 * that more follow. */
static void put_packed(struct cyclet_writer *out, uint64_t number)
{
    do {
        unsigned digit = ((unsigned)number & 31) | (number > 31 ? 32 : 0);

        cyclet_record_put(out, (char)(digit < 26    ? 'A' + digit
                                      : digit < 52  ? 'a' + digit - 26
                                      : digit < 62  ? '0' + digit - 52
                                      : digit == 62 ? '-'
                                                    : '_'));
    } while (number >>= 5);
}

/* Writes the entry at the point, and moves past it. Returns its kind. */
static unsigned put_next_entry(struct cyclet_writer *out, const struct cyclet_trace_entry *entries,
                               struct cyclet_trace_point *point)
{
    const struct cyclet_trace_entry *entry = &entries[point->entry++];
    unsigned kind = entry->head & CYCLET_ENTRY_KIND_MASK;
    uintptr_t value = entry->head >> CYCLET_ENTRY_KIND_BITS;
    uint32_t passed = entry->time - (uint32_t)point->time;

    if (kind == CYCLET_ENTRY_DATA) {
        put_packed(out, ((uint64_t)value << 32 | entry->time) << CYCLET_ENTRY_KIND_BITS | kind);
        return kind;
    }
    if (CYCLET_ENTRY_HAS_PLACE(kind) && value)
        value = cyclet_node_number((const struct cyclet_node *)(entry->head - kind));
    put_packed(out, (uint64_t)value << CYCLET_ENTRY_KIND_BITS | kind);
    put_packed(out, passed);
    point->time += (kind == CYCLET_ENTRY_WAIT ? (uint64_t)value << 32 : 0) | passed;
    point->events += CYCLET_ENTRY_IS_EVENT(kind);
    return kind;
}

static struct cyclet_trace_block *oldest_held(struct cyclet_ring *ring, unsigned *index)
{
    struct cyclet_trace_block *oldest = NULL;

    for (unsigned i = 0; i < CYCLET_TRACE_BLOCKS; i++) {
        struct cyclet_trace_block *block = &ring->blocks[i];

        if (block->held && (!oldest || (int32_t)(block->number - oldest->number) < 0)) {
            oldest = block;
            *index = i;
        }
    }
    return oldest;
}

/* Sends the oldest block that is held, and lets it go. False if there is none. */
static bool send_block(struct cyclet_writer *out, struct cyclet_ring *ring, unsigned core,
                       bool flushing)
{
    struct cyclet_trace_point point;
    uint64_t hz = cyclet_now_hz();
    unsigned index = 0;
    uintptr_t key = cyclet_spin_lock();
    struct cyclet_trace_block *block = oldest_held(ring, &index);
    size_t used = block ? block->used : 0;

    hz = block && block->hz ? block->hz : hz;
    cyclet_spin_unlock(key);
    if (!block)
        return false;

    const struct cyclet_trace_entry *entries = cyclet_block_entries(ring, index);
    cyclet_copy(&point, &block->start, sizeof point);
    while (point.entry < used) {
        size_t enough = point.entry + ENTRIES_IN_A_RECORD;

        cyclet_record(out, "events,core=U,n=r,at=r,hz=R,data=s+", core, &point.events, &point.time,
                      &hz, "");
        while (put_next_entry(out, entries, &point) == CYCLET_ENTRY_DATA ||
               (point.entry < used && point.entry < enough))
            continue;
        cyclet_record_end(out);
    }
    key = cyclet_spin_lock();
    if (flushing)
        cyclet_copy(&block->start, &point, sizeof point);
    block->held = false;
    cyclet_spin_unlock(key);
    return true;
}

static void hold_blocks(struct cyclet_ring *ring, bool flushing)
{
    uintptr_t key = cyclet_spin_lock();

    cyclet_ring_catch_up(ring);
    for (unsigned i = 0; i < CYCLET_TRACE_BLOCKS; i++) {
        struct cyclet_trace_block *block = &ring->blocks[i];

        block->held = cyclet_block_is_unflushed(block);
        block->kept &= !flushing;
    }
    ring->events_held = ring->events;
    cyclet_spin_unlock(key);
}

CYCLET_NOINLINE static void send_names(struct cyclet_writer *out,
                                       const struct cyclet_timeline *timeline)
{
    struct cyclet_cursor cursor;
    char text[CYCLET_EVENT_TEXT];

    for (unsigned i = 0; i < cyclet_plan.pass_count; i++) {
        for (unsigned slot = 0; slot < cyclet_plan.passes[i].width; slot++) {
            const struct cyclet_event *event =
                &cyclet_plan.events[cyclet_plan.passes[i].slots[slot].event];

            cyclet_record(out, "counted,pass=U,slot=U,flags=U,name=s", i, slot, event->flags,
                          cyclet_event_text(text, event));
        }
    }
    for (const struct cyclet_note_name *name = CYCLET_LOAD(timeline->note_names); name;
         name = name->next)
        cyclet_record(out, "named,p=p,kind=u,name=s", cyclet_node_number((const void *)name),
                      CYCLET_PLACE_OF_NOTES, name->text);
    for (const struct cyclet_root *root = CYCLET_LOAD(cyclet_tree.roots); root;
         root = CYCLET_LOAD(root->next))
        cyclet_record(out, "named,p=p,kind=u,name=s", cyclet_node_number(&root->node), root->kind,
                      root->node.name);
    for (cyclet_cursor_open(&cursor); cyclet_cursor_next(&cursor);)
        cyclet_record(out, "named,p=p,in=p,name=s", cyclet_node_number(cursor.node),
                      cyclet_node_number(cursor.node->parent), cursor.node->name);
    cyclet_cursor_close();
}

/* Whether a flush has to name the places. */
static bool names_are_due(struct cyclet_timeline *timeline)
{
    uint32_t digest = CYCLET_LOAD(cyclet_tree.changes);

    digest = digest * 31 + (uint32_t)(uintptr_t)CYCLET_LOAD(timeline->note_names);
    for (const struct cyclet_root *root = CYCLET_LOAD(cyclet_tree.roots); root;
         root = CYCLET_LOAD(root->next))
        digest = digest * 31 + cyclet_hash_text(root->node.name);

    bool due =
        timeline->flushes++ % FLUSHES_BETWEEN_NAMES == 0 || digest != timeline->names_flushed;
    timeline->names_flushed = digest;
    return due;
}

/* The names come last, so they cover all the entries that were sent. */
static void send_timeline(struct cyclet_writer *out, struct cyclet_timeline *timeline,
                          bool flushing)
{
    cyclet_record(out, "timeline,id=u,threads=U,cpu=s", (unsigned)timeline->number,
                  CYCLET_PORT_THREADS, cyclet_unit.cpu->name);
    for (unsigned i = 0; i < CYCLET_RINGS && timeline->rings[i].entries; i++) {
        while (send_block(out, &timeline->rings[i], i, flushing))
            continue;
        cyclet_record(out, "recorded,core=U,n=r", i, &timeline->rings[i].events_held);
    }
    if (!flushing || names_are_due(timeline))
        send_names(out, timeline);
}

void cyclet_timeline_hold(struct cyclet_feature *feature, struct cyclet_writer *out)
{
    (void)out;
    for (unsigned i = 0; i < CYCLET_RINGS; i++)
        hold_blocks(&((struct cyclet_timeline *)feature)->rings[i], false);
}

void cyclet_timeline_dump(struct cyclet_feature *feature, struct cyclet_writer *out)
{
    struct cyclet_timeline *timeline = (struct cyclet_timeline *)feature;

    if (timeline->number)
        send_timeline(out, timeline, false);
}

int cyclet_trace_flush(cyclet_sink sink, void *user)
{
    int error = sink ? cyclet_walk_claim() : CYCLET_ERR_ARGUMENT;
    struct cyclet_timeline *timeline = error ? NULL : cyclet_timeline();
    struct cyclet_writer out;

    if (error)
        return error;
    if (timeline && timeline->number) {
        for (unsigned i = 0; i < CYCLET_RINGS; i++)
            hold_blocks(&timeline->rings[i], true);
        cyclet_writer_open(&out, sink, user);
        send_timeline(&out, timeline, true);
        cyclet_record(&out, "end,digest=u,flush=u", (unsigned)out.digest, 1U);
    } else {
        error = CYCLET_ERR_NOT_STARTED;
    }
    cyclet_walk_release();
    return error;
}
