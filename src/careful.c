/* The careful gate. It credits the segment that has ended, in 64 bits and with every doubt, marks
 * the top frame busy so that nothing more is charged to it, and runs an operation. */
#include "gate.h"

/* A restless counter that adds nothing where the gates alone add this much has been stopped. Below
 * it, a coarse timer may just not have ticked. */
#define SURE_TO_MOVE 4

CYCLET_OUT_OF_LINE static void doubt(struct cyclet_core *core, unsigned i, int32_t cost,
                                     uint64_t count)
{
    const struct cyclet_slot *slot = &core->slots[i];
    struct cyclet_share *share = &core->top->shares[i];
    uint32_t doubts = 0;

    share->own -= count;
    if (core->review >> slot->counter & 1)
        doubts = cyclet_port_review(&core->port, slot->counter, &count);
    share->own += count;
    /* A kernel that shares counters out gives its own reason for a count of 0. */
    if (!count && slot->restless && cost >= SURE_TO_MOVE && !(CYCLET_PORT_THREADS && doubts))
        doubts |= CYCLET_FLAG_STOPPED;
    if (doubts) {
        share->doubts |= doubts;
        cyclet_frame_soil(core->top);
    }
}

/* Credits the segment, unless a quick gate has, and makes the top frame busy. */
static void credit(struct cyclet_core *core, unsigned into)
{
    struct cyclet_frame *top = core->top;

    if (!core->credited && cyclet_frame_counts(top) && !top->rare.paused) {
        for (unsigned i = core->pass->width; i--;) {
            const struct cyclet_slot *slot = &core->slots[i];
            uint64_t count = cyclet_port_difference(
                &core->port, slot->counter, core->mark[slot->counter], core->now[slot->counter]);
            int32_t cost = slot->cost[into] + slot->cost[top->exit];

            top->shares[i].own += count - (uint64_t)cost;
            if (CYCLET_RARELY(core->review || !count))
                doubt(core, i, cost, count);
        }
    }
    core->credited = false;
    core->review = 0;
    top->hinder += CYCLET_FRAME_BUSY;
}

/* These two are not inlined, nor do they branch on the operation, so that every passage runs the
 * same instructions outside its reads. */
CYCLET_OUT_OF_LINE uint32_t cyclet_read_first(struct cyclet_core *core)
{
    return cyclet_port_read_first(&core->port, core->pass->set, core->now);
}

CYCLET_OUT_OF_LINE static void leave(struct cyclet_call *call, unsigned out)
{
    cyclet_breathe(call);

    struct cyclet_core *core = call->core;
    struct cyclet_frame *top = core->top;

    top->hinder -= CYCLET_FRAME_BUSY;
    top->exit = (uint8_t)out;
    CYCLET_BARRIER();
    if (core->begin && cyclet_frame_counts(top))
        cyclet_port_read_last(&core->port, core->pass->set, core->mark);
    CYCLET_UNLOCK(call->key);
}

void cyclet_poll_port(struct cyclet_call *call)
{
    cyclet_port_poll(&call->core->port);
}

CYCLET_ENTRY void cyclet_careful(const char *name, uintptr_t how, cyclet_operation *operation)
{
    uintptr_t key = CYCLET_LOCK();
    struct cyclet_call call = {name, how, key,
                               CYCLET_JOINED_CORE(operation == cyclet_region_begin ? name : NULL)};

    if (CYCLET_RARELY(!call.core->begin)) {
        if (operation == cyclet_poll_port)
            operation(&call);
        CYCLET_UNLOCK(key);
        return;
    }
    call.core->review = cyclet_read_first(call.core);
    credit(call.core, CYCLET_INTO_OTHER);
    cyclet_breathe(&call); /* a handler that gets in leaves later readings, which serve as well */
    if (call.core->traffic)
        CYCLET_GET(cyclet_session.counters_read)(call.core, 0);
    operation(&call);
    leave(&call, CYCLET_OUT_OF_OTHER);
}

CYCLET_OUT_OF_LINE void cyclet_careful_begin(const char *name, struct cyclet_core *core,
                                             uintptr_t key, const char *closer)
{
    struct cyclet_call call = {name, closer ? 0 : CYCLET_SCOPED, key, core};

    credit(core, CYCLET_INTO_BEGIN);
    cyclet_region_begin(&call);
    leave(&call, CYCLET_OUT_OF_CAREFUL_BEGIN);
}

CYCLET_OUT_OF_LINE void cyclet_careful_end(const char *name, struct cyclet_core *core,
                                           uintptr_t key, const char *closer)
{
    struct cyclet_call call = {name, closer ? 0 : CYCLET_SCOPED, key, core};

    credit(core, CYCLET_INTO_END);
    cyclet_region_end(&call);
    leave(&call, CYCLET_OUT_OF_CAREFUL_END);
}
