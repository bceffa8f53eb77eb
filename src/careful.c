/* The careful gate. It credits the segment that has ended, in 64 bits and with every doubt, marks
 * the top frame busy so that nothing more is charged to it, and runs an operation. */
#include "gate.h"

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
    if (!count && slot->restless && cost >= CYCLET_SURE_TO_MOVE && !(CYCLET_PORT_THREADS && doubts))
        doubts |= CYCLET_FLAG_STOPPED;
    if (CYCLET_PORT_THREADS && doubts && !cyclet_session.started) {
        struct cyclet_event *event = &cyclet_session.plan.events[slot->event];

        event->flags |= CYCLET_FLAG_DOUBTFUL;
        event->note = "the kernel took its counter away during calibration";
    }
    if (doubts) {
        share->doubts |= doubts;
        cyclet_frame_soil(core->top);
    }
}

CYCLET_OUT_OF_LINE struct cyclet_frame *cyclet_leaf_settle_apart(struct cyclet_core *core)
{
    return cyclet_leaf_settle_here(core);
}

/* Credits the segment, as far as no quick gate has, and makes the top frame busy. */
static void credit(struct cyclet_core *core, unsigned into)
{
    struct cyclet_frame *top = cyclet_leaf_settle(core);

    if (cyclet_frame_counts(top) && !top->rare.paused) {
        for (unsigned i = core->credited; i < core->pass->width; i++) {
            const struct cyclet_slot *slot = &core->slots[i];
            uint64_t count = cyclet_port_difference(
                &core->port, slot->counter, core->mark[slot->counter], core->now[slot->counter]);
            int32_t cost = slot->cost[into] + slot->cost[top->exit];

            top->shares[i].own += count - (uint64_t)cost;
            if (CYCLET_RARELY(core->review || !count))
                doubt(core, i, cost, count);
        }
    }
    core->credited = 0;
    core->review = 0;
    top->hinder += CYCLET_FRAME_BUSY;
}

/* These three are not inlined, nor do they branch on the operation, so that every passage runs the
 * same instructions outside its reads. */
CYCLET_OUT_OF_LINE uint32_t cyclet_read_first(struct cyclet_core *core)
{
    return cyclet_port_read_first(&core->port, core->pass->set, core->now);
}

CYCLET_OUT_OF_LINE void cyclet_read_last(const void *spare, uintptr_t key, struct cyclet_core *core)
{
    (void)spare;
    cyclet_port_read_last(&core->port, core->pass->set, core->mark);
    CYCLET_UNLOCK(key);
}

CYCLET_OUT_OF_LINE static void leave(struct cyclet_call *call, unsigned out)
{
    cyclet_breathe(call);

    struct cyclet_core *core = call->core;
    struct cyclet_frame *top = core->top;

    top->hinder -= CYCLET_FRAME_BUSY;
    top->exit = (uint8_t)out;
    core->state = CYCLET_STATE_FRAMED;
    if (cyclet_measuring(core))
        cyclet_leaf_expect(core);
    CYCLET_BARRIER();
    if (cyclet_measuring(core) && cyclet_frame_counts(top))
        cyclet_read_last(call, call->key, core);
    else
        CYCLET_UNLOCK(call->key);
}

CYCLET_ENTRY void cyclet_careful(const char *name, uintptr_t how, cyclet_operation *operation)
{
    uintptr_t key = CYCLET_LOCK();
    struct cyclet_call call = {name, how, key,
                               CYCLET_JOINED_CORE(operation == cyclet_region_begin ? name : NULL)};

    if (CYCLET_RARELY(!cyclet_measuring(call.core))) {
        if (operation == cyclet_poll_port)
            operation(&call);
        CYCLET_UNLOCK(key);
        return;
    }
    call.core->review = cyclet_read_first(call.core);
    CYCLET_BARRIER();

    bool own_entry = CYCLET_SKIMS && operation == cyclet_poll_port;
    credit(call.core, own_entry ? CYCLET_INTO_POLL : CYCLET_INTO_OTHER);
    cyclet_breathe(&call); /* a handler that gets in leaves later readings, which serve as well */
    if (call.core->traffic)
        CYCLET_GET(cyclet_session.counters_read)(call.core, 0);
    operation(&call);
    leave(&call, own_entry ? CYCLET_OUT_OF_POLL : CYCLET_OUT_OF_OTHER);
}

CYCLET_OUT_OF_LINE void cyclet_careful_begin(const char *name, uintptr_t key,
                                             struct cyclet_core *core)
{
    struct cyclet_call call = {name, core->closer == CYCLET_SCOPE_CLOSER ? CYCLET_SCOPED : 0, key,
                               core};

    credit(core, CYCLET_INTO_BEGIN);
    cyclet_region_begin(&call);
    leave(&call, CYCLET_OUT_OF_CAREFUL_BEGIN);
}

/* A scope's end has no name, and does not look at it. */
CYCLET_OUT_OF_LINE void cyclet_careful_end(struct cyclet_core *core, uintptr_t key,
                                           uintptr_t closer)
{
    struct cyclet_call call = {(const char *)closer,
                               closer == CYCLET_SCOPE_CLOSER ? CYCLET_SCOPED : 0, key, core};

    credit(core, CYCLET_INTO_END);
    cyclet_region_end(&call);
    leave(&call, CYCLET_OUT_OF_CAREFUL_END);
}
