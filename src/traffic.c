#include "traffic.h"

#include "load.h"

static void counters_read(struct cyclet_core *core, uint32_t restarted)
{
    struct cyclet_odometer *odometer = core->traffic->odometers;

    for (unsigned i = 0; i < cyclet_session.plan.steady; i++, odometer++) {
        unsigned counter = core->pass->slots[i].counter;

        if (!(restarted >> counter & 1))
            odometer->count +=
                cyclet_port_difference(&core->port, counter, odometer->seen, core->now[counter]);
        odometer->seen = core->now[counter];
    }
}

void cyclet_traffic_refresh(struct cyclet_core *core)
{
    (void)cyclet_read_first(core);
    counters_read(core, 0);
}

struct cyclet_traffic *cyclet_traffic_get(struct cyclet_call *call)
{
    if (call->core->traffic)
        return call->core->traffic;

    cyclet_unmask(call);
    struct cyclet_traffic *traffic =
        cyclet_pool_take(CYCLET_BLOCK_KEPT,
                         sizeof *traffic + cyclet_session.plan.steady * sizeof *traffic->odometers);
    if (traffic) {
        traffic->handlers.root.name = "interrupt";
        traffic->handlers.kind = CYCLET_CONTEXT_HANDLERS;
        traffic->clock = cyclet_clock_slot();
        cyclet_context_publish(&traffic->handlers);
        CYCLET_PUT(cyclet_session.counters_read, counters_read);
        CYCLET_PUT(cyclet_session.region_elapsed, cyclet_region_elapsed);
        CYCLET_PUT(cyclet_session.print_interruptions, cyclet_print_interruptions);
    }
    cyclet_mask(call);

    struct cyclet_core *core = call->core;
    if (traffic && !core->traffic) { /* or a handler got there first */
        traffic->main = core->context;
        core->traffic = traffic;
        (void)cyclet_read_first(core);
        counters_read(core, UINT32_MAX);
    }
    return core->traffic;
}

struct cyclet_stack *cyclet_running_stack(const struct cyclet_core *core)
{
    return core->traffic->level ? &core->traffic->level->stack : &core->context->stack;
}

/* The open frames hold all that the stack has counted. What is settled is taken off the base, which
 * no region reads, so the sum over the frames is always what is still to be settled. Only the top
 * and the base can change during an operation, so those between are summed with interrupts on. */
void cyclet_stack_settle(struct cyclet_call *call)
{
    struct cyclet_stack *stack = cyclet_running_stack(call->core);
    struct cyclet_account *account = stack->account;
    const struct cyclet_frame *top = call->core->top;

    if (!call->core->traffic->hidden || !account)
        return;
    for (unsigned i = 0; i < cyclet_session.plan.steady; i++) {
        struct cyclet_share *base = &stack->base->shares[i];
        struct cyclet_entry *entry = &account->entries[i];
        uint32_t doubts = 0;
        uint64_t count = 0;

        cyclet_unmask(call);
        for (const struct cyclet_frame *frame = top->outer; frame && frame->outer;
             frame = frame->outer) {
            count += frame->shares[i].own + frame->shares[i].inner;
            doubts |= frame->shares[i].doubts;
        }
        cyclet_mask(call);
        count += base->own + base->inner;
        doubts |= base->doubts | top->shares[i].doubts;
        if (top->outer)
            count += top->shares[i].own + top->shares[i].inner;
        if ((int64_t)count < 0)
            count = 0;
        base->own -= count;
        base->doubts = 0;

        struct cyclet_odometer *odometer = &call->core->traffic->odometers[i];
        struct cyclet_account *hidden = call->core->traffic->hidden;
        uint64_t passed = odometer->count - odometer->settled;
        odometer->settled = odometer->count;
        /* Quick gates read the counter without moving the odometer, so they can be the witness. */
        if ((doubts & CYCLET_FLAG_WRAPPED) || count > passed)
            odometer->wraps++;
        cyclet_write_begin(&account->sequence);
        cyclet_write_begin(&hidden->sequence);
        CYCLET_PUT(entry->doubts, entry->doubts | doubts);
        CYCLET_PUT_WIDE(entry->count, entry->count + count);
        CYCLET_PUT_WIDE(hidden->entries[i].count, hidden->entries[i].count + passed - count);
        cyclet_write_end(&hidden->sequence);
        cyclet_write_end(&account->sequence);
    }
}

void cyclet_stack_park(struct cyclet_core *core)
{
    struct cyclet_traffic *traffic = core->traffic;
    struct cyclet_stack *stack = cyclet_running_stack(core);

    stack->top = core->top;
    stack->pass = core->pass;
    stack->left = traffic;
    if (traffic->clock >= 0)
        stack->left_at = traffic->odometers[traffic->clock].count;
}

void cyclet_stack_resume(struct cyclet_core *core)
{
    struct cyclet_traffic *traffic = core->traffic;
    struct cyclet_stack *stack = cyclet_running_stack(core);
    struct cyclet_frame *top = stack->top;

    cyclet_top_move(core, top);
    if (!top->outer)
        return;
    if (stack->pass != core->pass)
        cyclet_session.rotation->change(core, stack->pass);
    if (top->rare.paused)
        return;
    cyclet_frame_soil(top);
    top->rare.interruptions++;
    if (stack->left == traffic && traffic->clock >= 0)
        top->rare.away += traffic->odometers[traffic->clock].count - stack->left_at;
    else /* another core's counters say nothing about this one's */
        top->rare.flags |= CYCLET_NODE_UNTIMED;
}
