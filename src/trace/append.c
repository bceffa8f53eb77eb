/* The usual begin and end. Whatever they cannot do is left to timeline.c. */
#include "timeline.h"

CYCLET_NO_FLOATS_BEGIN

#if !CYCLET_PARALLEL
void cyclet_append_begin(const void *node, struct cyclet_core *core)
{
    if (!cyclet_ring_add_quickly(core->ring, (uintptr_t)node | CYCLET_ENTRY_BEGIN))
        cyclet_record_quick_begin(node, core);
}

CYCLET_INLINE bool append_end(struct cyclet_ring *ring, uint32_t count)
{
    return !CYCLET_RARELY(count > CYCLET_ENTRY_MOST_VALUE) &&
           cyclet_ring_add_quickly(ring, count << CYCLET_ENTRY_KIND_BITS | CYCLET_ENTRY_END);
}

void cyclet_append_end(const void *node, struct cyclet_core *core)
{
    if (!append_end(core->ring, cyclet_tally_at(node, 0)->cells->last))
        cyclet_record_quick_end(node, core);
}

void cyclet_append_wider_end(const void *node, struct cyclet_core *core)
{
    const struct cyclet_cell *cells = cyclet_tally_at(node, 0)->cells;
    struct cyclet_ring *ring = core->ring;
    struct cyclet_trace_entry *first = ring->next;
    unsigned width = core->pass->width;

    if ((uintptr_t)ring->limit - (uintptr_t)first >= width * sizeof *first) {
        for (unsigned i = 1; i < width; i++, ring->next++) {
            ring->next->head = CYCLET_ENTRY_DATA;
            ring->next->time = cells[i].last;
        }
        if (append_end(ring, cells->last)) {
            ring->other_entries += width - 1;
            return;
        }
        ring->next = first;
    }
    cyclet_record_quick_end(node, core);
}
#endif

CYCLET_NO_FLOATS_END
