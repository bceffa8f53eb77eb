/* The careful gate. It credits the segment that has ended, in 64 bits and with every doubt, marks
 * the top frame busy so that nothing more is charged to it, and runs an operation. */
#include "gate.h"

/* A restless counter that adds nothing where the gates alone add this much has been stopped. Below
 * it, a coarse timer may just not have ticked. */
#define SURE_TO_MOVE 2

static void credit(struct cyclet_core *core, unsigned into, uint32_t review)
{
    struct cyclet_frame *top = core->top;
    const struct cyclet_pass *pass = core->pass;

    if (!cyclet_frame_counts(top) || top->rare.paused)
        return;
    for (unsigned i = 0; i < pass->width; i++) {
        const struct cyclet_slot *slot = &pass->slots[i];
        unsigned counter = slot->counter;
        uint64_t count =
            cyclet_port_difference(&core->port, counter, core->mark[counter], core->now[counter]);
        int32_t cost = slot->cost[into] + slot->cost[top->exit];
        uint32_t doubts = 0;

        if (CYCLET_RARELY(review >> counter & 1))
            doubts = cyclet_port_review(&core->port, counter, &count);
        if (CYCLET_RARELY(!count) && slot->restless && cost >= SURE_TO_MOVE &&
            !(CYCLET_PORT_THREADS && doubts))
            doubts |= CYCLET_FLAG_STOPPED;
        top->shares[i].own += count - (uint64_t)cost;
        if (CYCLET_RARELY(doubts)) {
            top->shares[i].doubts |= doubts;
            cyclet_frame_soil(top);
        }
    }
}

/* These two are not inlined, nor do they branch on the operation, so that every passage runs the
 * same instructions outside its reads. */
CYCLET_OUT_OF_LINE uint32_t cyclet_read_first(struct cyclet_core *core)
{
    return cyclet_port_read_first(&core->port, core->pass->set, core->now);
}

CYCLET_OUT_OF_LINE static void leave(const struct cyclet_call *call, unsigned out)
{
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
    credit(call.core, CYCLET_INTO_OTHER, cyclet_read_first(call.core));
    if (call.core->traffic)
        CYCLET_GET(cyclet_session.counters_read)(call.core, 0);
    call.core->top->hinder += CYCLET_FRAME_BUSY;
    operation(&call);
    leave(&call, CYCLET_OUT_OF_OTHER);
}

CYCLET_OUT_OF_LINE void cyclet_careful_begin(const char *name, uintptr_t how, uintptr_t key,
                                             uint32_t review)
{
    struct cyclet_call call = {name, how, key, cyclet_this_core()};

    if (!(how & CYCLET_CREDITED))
        credit(call.core, CYCLET_INTO_BEGIN, review);
    call.core->top->hinder += CYCLET_FRAME_BUSY;
    cyclet_region_begin(&call);
    leave(&call, CYCLET_OUT_OF_CAREFUL_BEGIN);
}

CYCLET_OUT_OF_LINE void cyclet_careful_end(const char *name, uintptr_t how, uintptr_t key,
                                           uint32_t review)
{
    struct cyclet_call call = {name, how, key, cyclet_this_core()};

    credit(call.core, CYCLET_INTO_END, review);
    call.core->top->hinder += CYCLET_FRAME_BUSY;
    cyclet_region_end(&call);
    leave(&call, CYCLET_OUT_OF_CAREFUL_END);
}
