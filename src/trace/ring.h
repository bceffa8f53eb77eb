/* One core's entries.
 *
 * The memory is cut into a few blocks. When one is full the ring goes on in the oldest, and forgets
 * what that had. It passes over blocks that are held by a report, and those that are kept for a
 * missed deadline and have not been flushed. A block says when it began and how many events came
 * before, so each can be read by itself.
 *
 * All of this is called under the spin lock. */
#ifndef CYCLET_RING_H
#define CYCLET_RING_H

#include <cyclet/detail/entries.h>

#include "../gate/core.h"

#define CYCLET_TRACE_BLOCKS 8

/* `head` is a kind in the low bits, and above them a number or the rest of an address. */
struct cyclet_trace_entry {
    uintptr_t head;
    uint32_t time; /* the low bits */
};

/* A point in a block, between two events. */
struct cyclet_trace_point {
    uint64_t time;   /* of the entry before */
    uint64_t events; /* that came before, in all blocks, those that were dropped included */
    size_t entry;
};

struct cyclet_trace_block {
    struct cyclet_trace_point start; /* of what has not been flushed */
    uint64_t hz;                     /* 0 for the present rate */
    size_t used;
    uint32_t number; /* counts up, modulo 2^32 */
    bool kept, held;
};

struct cyclet_ring {
    /* A quick mark may add an event at `next` if that is before `limit`, and if the clock is still
     * in this era. It changes nothing else, and cyclet_ring_catch_up takes its events in. */
    struct cyclet_trace_entry *next, *limit;
    const struct cyclet_running_total *clock;
    uint32_t era;
    uint32_t other_entries; /* that quick marks have added beside their events */

    struct cyclet_trace_entry *entries, *caught_up;
    size_t block_size;                /* in entries */
    struct cyclet_trace_block *block; /* that is being written, or NULL */
    uint32_t blocks_begun;
    uint64_t time, events;                /* as of `caught_up` */
    uint64_t events_held;                 /* as of the report that holds blocks */
    const struct cyclet_context *context; /* that this block's entries say is running, or NULL */
    const struct cyclet_context *task;    /* of the last switch */
    struct cyclet_trace_block blocks[CYCLET_TRACE_BLOCKS];
};

void cyclet_ring_init(struct cyclet_ring *ring, struct cyclet_trace_entry *entries,
                      size_t block_size);

CYCLET_INLINE struct cyclet_trace_entry *cyclet_block_entries(const struct cyclet_ring *ring,
                                                              unsigned block)
{
    return ring->entries + block * ring->block_size;
}

/* It changes whenever a running total has counted 2^30, or at the review that follows. So two times
 * in one era are less than 2^32 apart. */
CYCLET_INLINE uint32_t cyclet_era_of(const struct cyclet_running_total *clock)
{
    return (uint32_t)(clock->count >> 30);
}

/* How many blocks have been begun after this one. */
CYCLET_INLINE uint32_t cyclet_block_age(const struct cyclet_ring *ring,
                                        const struct cyclet_trace_block *block)
{
    return ring->blocks_begun - block->number;
}

/* Whether it has entries that have not been flushed. */
CYCLET_INLINE bool cyclet_block_is_unflushed(const struct cyclet_trace_block *block)
{
    return block->start.entry < block->used;
}

/* Brings the ring up to date, and keeps quick marks out until they are admitted again. */
void cyclet_ring_catch_up(struct cyclet_ring *ring);

/* Makes room for `entries` more, at time `now`. False if there is none. */
bool cyclet_ring_reserve(struct cyclet_ring *ring, unsigned entries, uint64_t now);

/* After a reserve. The second adds a DATA entry. */
void cyclet_ring_add(struct cyclet_ring *ring, uintptr_t head);
void cyclet_ring_add_data(struct cyclet_ring *ring, uint64_t number);

/* Adds an entry for a quick mark, with only interrupts masked, unless it needs a reserve. */
CYCLET_INLINE bool cyclet_ring_add_quickly(struct cyclet_ring *ring, uintptr_t head)
{
    struct cyclet_trace_entry *entry = ring->next;

    if (CYCLET_RARELY(entry == ring->limit))
        return false;
    if (CYCLET_RARELY(cyclet_era_of(ring->clock) != ring->era))
        return false;
    entry->time = (uint32_t)cyclet_total_now(ring->clock);
    entry->head = head;
    ring->next = entry + 1;
    return true;
}

/* After an add. Quick marks take their time from this clock. */
void cyclet_ring_admit_quick_marks(struct cyclet_ring *ring,
                                   const struct cyclet_running_total *clock);

/* Keeps the latest half of the blocks, in place of those that were kept. */
void cyclet_ring_keep_latest(struct cyclet_ring *ring);

/* The entries so far were at this rate, and the next begins a block. */
void cyclet_ring_end_rate(struct cyclet_ring *ring, uint64_t hz);

#endif
