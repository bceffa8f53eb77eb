#include "modes.h"

#include "marks.h"

CYCLET_NO_FLOATS_BEGIN

#if CYCLET_PORT_MODES
void cyclet_modes_review(struct cyclet_core *core)
{
    struct cyclet_context *context = core->context;
    unsigned mode = cyclet_port_mode(&core->port, cyclet_lowest_counter(core->filtered));
    uint32_t flags = 0;

    if (core->operation == cyclet_do_begin || core->operation == cyclet_do_end) {
        if (context->top->outer && context->mode && context->mode != mode)
            flags = CYCLET_FLAG_APPROXIMATE;
        context->mode = (uint8_t)mode;
    }
    for (unsigned i = cyclet_plan.timers; !context->stops && i < core->pass->width; i++) {
        const struct cyclet_slot *slot = &core->slots[i];

        if (core->filtered >> slot->counter & 1)
            cyclet_clock_carry(context, i, cyclet_slot_modes(slot) & mode ? 0 : slot->cost, flags);
    }
}
#endif

CYCLET_NO_FLOATS_END
