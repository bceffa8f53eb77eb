/* Writing a call into a region's record, for the careful gate. */
#include "gate.h"

struct cyclet_tally *cyclet_record_open(struct cyclet_node *node, const struct cyclet_pass *pass,
                                        uint32_t calls)
{
    struct cyclet_tally *tally = cyclet_tally_at(node, pass->offset);

    cyclet_write_begin(&node->sequence);
    if (CYCLET_RARELY(CYCLET_GET(node->care) & CYCLET_CARE_STALE)) {
        cyclet_node_care(node, 0, CYCLET_CARE_STALE | CYCLET_CARE_WIDE);
        cyclet_node_clear(node);
    }
    cyclet_add(&tally->calls, calls);
    return tally;
}

void cyclet_record_count(struct cyclet_node *node, const struct cyclet_pass *pass, unsigned slot,
                         uint64_t count, bool whole)
{
    struct cyclet_cell *cell = &cyclet_tally_at(node, pass->offset)->cells[slot];

    CYCLET_PUT_WIDE(cell->total, cell->total + count);
    if (!whole)
        return;
    if (CYCLET_RARELY(count > INTPTR_MAX || (CYCLET_GET(node->care) & CYCLET_CARE_WIDE))) {
        cyclet_node_care(node, CYCLET_CARE_WIDE, 0);
        cyclet_range_add(node, pass, slot, count);
        return;
    }
    cyclet_cell_note(cell, (uintptr_t)count);
}

void cyclet_announce(struct cyclet_node *node, const struct cyclet_pass *pass,
                     const uint64_t *counts)
{
    if (counts)
        cyclet_node_care(node, 0, CYCLET_CARE_OPEN);
    for (struct cyclet_node *up = node; up->parent; up = up->parent)
        cyclet_node_care(up, 0, CYCLET_CARE_HIDDEN);
    if (CYCLET_GET(node->care) & CYCLET_CARE_WATCHED)
        cyclet_session.region_ended(CYCLET_GET(node->name), pass, counts);
}
