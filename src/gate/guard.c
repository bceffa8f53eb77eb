#include "guard.h"

#if CYCLET_PORT_GUARDED

CYCLET_NO_FLOATS_BEGIN

/* A quarter of the counter's range, and at most 2^30. A zeroed counter seldom climbs back that far
 * before the next mark or poll. */
static uint32_t floor_of(unsigned counter)
{
    unsigned width = cyclet_counter_width(&cyclet_unit, counter);

    return UINT32_C(1) << (width < 32 ? width - 2 : 30);
}

/* What other code zeroes is the bare register, which a port may add to. */
static bool is_low(struct cyclet_core *core, unsigned counter)
{
    uint64_t value = CYCLET_PORT_WIDE >> counter & 1 ? cyclet_port_read(&core->port, counter)
                                                     : cyclet_port_peek(counter);

    return value < floor_of(counter);
}

void cyclet_guard_raise(struct cyclet_core *core, unsigned counter)
{
    if (((CYCLET_PORT_GUARDED & ~cyclet_unit.shared) >> counter & 1) && is_low(core, counter))
        cyclet_port_write(&core->port, counter, floor_of(counter));
}

uint32_t cyclet_guard_verdict(struct cyclet_core *core, unsigned slot, uint32_t verdict)
{
    unsigned counter = core->slots[slot].counter;
    uint32_t bit = UINT32_C(1) << counter & CYCLET_PORT_GUARDED;

    if ((verdict & CYCLET_CAUSE_WENT_BACK) == CYCLET_CAUSE_WENT_BACK && core->context->top->outer)
        core->set_back |= bit;
    if (!(core->set_back & bit))
        return verdict;
    if (is_low(core, counter))
        cyclet_total_due_sooner(&core->totals[slot], CYCLET_REVIEW_AT_ONCE);
    else
        core->set_back &= ~bit;
    return verdict | CYCLET_CAUSE_WENT_BACK;
}

CYCLET_NO_FLOATS_END

#endif
