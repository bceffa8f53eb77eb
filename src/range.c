/* A cell's least, greatest and last count. They are words, as nearly all calls fit one. On a 32-bit
 * CPU the high halves go in the node's extra record, which a longer call brings into being. */
#include "session.h"

static uint32_t *highs_of(const struct cyclet_node *node, unsigned index)
{
    struct cyclet_extra *extra = CYCLET_GET(node->extra);

    if (!CYCLET_HIGH_HALVES || !extra)
        return NULL;
    return (uint32_t *)((uintptr_t)extra + cyclet_session.extra_size) -
           (size_t)CYCLET_HIGH_HALVES * (index + 1);
}

bool cyclet_range_get(const struct cyclet_node *node, const struct cyclet_pass *pass, unsigned slot,
                      struct cyclet_range *range)
{
    const struct cyclet_cell *cell = &cyclet_tally_at(node, pass->offset)->cells[slot];
    const uint32_t *highs = highs_of(node, pass->first + slot);

    range->min = CYCLET_GET(cell->min);
    range->max = CYCLET_GET(cell->spread);
    range->last = CYCLET_GET(cell->last);
    if (highs) {
        range->min |= (uint64_t)highs[0] << 32;
        range->max |= (uint64_t)highs[1] << 32;
        range->last |= (uint64_t)highs[2] << 32;
    }
    range->max += range->min;
    return range->last >= range->min;
}

void cyclet_range_add(struct cyclet_node *node, const struct cyclet_pass *pass, unsigned slot,
                      uint64_t count)
{
    struct cyclet_cell *cell = &cyclet_tally_at(node, pass->offset)->cells[slot];
    uint32_t *highs = highs_of(node, pass->first + slot);
    struct cyclet_range range;

    if (!highs && count != (uintptr_t)count)
        count = UINTPTR_MAX;
    if (!cyclet_range_get(node, pass, slot, &range))
        range.min = range.max = count;
    if (count < range.min)
        range.min = count;

    uint64_t spread = (count > range.max ? count : range.max) - range.min;
    CYCLET_PUT(cell->min, (uintptr_t)range.min);
    CYCLET_PUT(cell->spread, (uintptr_t)spread);
    CYCLET_PUT(cell->last, (uintptr_t)count);
    if (highs) {
        highs[0] = (uint32_t)(range.min >> 32);
        highs[1] = (uint32_t)(spread >> 32);
        highs[2] = (uint32_t)(count >> 32);
    }
}
