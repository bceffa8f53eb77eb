#include "ring.h"

#include "../base/arena.h"

CYCLET_NO_FLOATS_BEGIN

void cyclet_ring_init(struct cyclet_ring *ring, struct cyclet_trace_entry *entries,
                      size_t block_size)
{
    cyclet_clear(ring, sizeof *ring);
    ring->entries = entries;
    ring->block_size = block_size;
    ring->blocks_begun = CYCLET_TRACE_BLOCKS; /* so that the empty blocks are old */
}

void cyclet_ring_catch_up(struct cyclet_ring *ring)
{
    if (ring->next != ring->caught_up) {
        size_t added = (size_t)(ring->next - ring->caught_up);

        ring->time += ring->next[-1].time - (uint32_t)ring->time;
        ring->events += added - ring->other_entries;
        ring->other_entries = 0;
        ring->block->used += added;
    }
    ring->caught_up = ring->limit = ring->next;
}

static void begin_block(struct cyclet_ring *ring, uint64_t now)
{
    struct cyclet_trace_block *oldest = NULL;

    for (unsigned i = 0; i < CYCLET_TRACE_BLOCKS; i++) {
        struct cyclet_trace_block *block = &ring->blocks[i];

        if ((block->kept && cyclet_block_is_unflushed(block)) || block->held ||
            (oldest && cyclet_block_age(ring, block) <= cyclet_block_age(ring, oldest)))
            continue;
        oldest = block;
        ring->next = ring->caught_up = ring->limit = cyclet_block_entries(ring, i);
    }
    ring->block = oldest;
    ring->context = NULL;
    if (!oldest)
        return;
    cyclet_clear(oldest, sizeof *oldest);
    oldest->start.time = ring->time = now;
    oldest->start.events = ring->events;
    oldest->number = ++ring->blocks_begun;
}

static void put_entry(struct cyclet_ring *ring, uintptr_t head, uint32_t time)
{
    CYCLET_ASSERT(ring->block->used < ring->block_size);
    ring->next->head = head;
    ring->next->time = time;
    ring->caught_up = ring->limit = ++ring->next;
    ring->block->used++;
}

void cyclet_ring_add(struct cyclet_ring *ring, uintptr_t head)
{
    ring->events += CYCLET_ENTRY_IS_EVENT(head & CYCLET_ENTRY_KIND_MASK);
    put_entry(ring, head, (uint32_t)ring->time);
}

void cyclet_ring_add_data(struct cyclet_ring *ring, uint64_t number)
{
    put_entry(ring, (uint32_t)(number >> 32) << CYCLET_ENTRY_KIND_BITS | CYCLET_ENTRY_DATA,
              (uint32_t)number);
}

bool cyclet_ring_reserve(struct cyclet_ring *ring, unsigned entries, uint64_t now)
{
    cyclet_ring_catch_up(ring);
    now = now > ring->time ? now : ring->time;

    uint32_t laps = (uint32_t)((now - ring->time) >> 32);
    if (!ring->block || ring->block_size - ring->block->used < entries + (laps != 0)) {
        begin_block(ring, now);
        return ring->block;
    }
    ring->time = now;
    if (laps)
        cyclet_ring_add(ring, laps << CYCLET_ENTRY_KIND_BITS | CYCLET_ENTRY_WAIT);
    return true;
}

void cyclet_ring_admit_quick_marks(struct cyclet_ring *ring,
                                   const struct cyclet_running_total *clock)
{
    ring->limit = ring->next + (ring->block_size - ring->block->used);
    ring->clock = clock;
    ring->era = cyclet_era_of(clock);
}

void cyclet_ring_keep_latest(struct cyclet_ring *ring)
{
    for (unsigned i = 0; i < CYCLET_TRACE_BLOCKS; i++)
        ring->blocks[i].kept = cyclet_block_age(ring, &ring->blocks[i]) < CYCLET_TRACE_BLOCKS / 2;
}

void cyclet_ring_end_rate(struct cyclet_ring *ring, uint64_t hz)
{
    cyclet_ring_catch_up(ring);
    for (unsigned i = 0; i < CYCLET_TRACE_BLOCKS; i++)
        if (!ring->blocks[i].hz)
            ring->blocks[i].hz = hz;
    ring->block = NULL;
}

CYCLET_NO_FLOATS_END
