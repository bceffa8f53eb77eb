/* Starting and stopping: from a plan to calibrated counters. */
#include "gate.h"

struct cyclet_session cyclet_session;

static const char *check(uint32_t code, unsigned options, uint32_t *counters)
{
    uintptr_t key = CYCLET_LOCK();
    const char *refusal = cyclet_port_check(&cyclet_this_core()->port, code, options, counters);

    CYCLET_UNLOCK(key);
    return refusal;
}

void cyclet_target_open(struct cyclet_target *target, struct cyclet_unit *unit)
{
    uintptr_t key = CYCLET_LOCK();

    cyclet_clear(unit, sizeof *unit);
    cyclet_port_open(&cyclet_this_core()->port, unit);
    CYCLET_UNLOCK(key);
    target->cpu = unit->cpu;
    target->present = unit->present;
    target->missing = unit->missing;
    target->check = check;
}

/* Without threads this is cyclet_stop itself. */
void cyclet_core_stop(void)
{
    uintptr_t key = CYCLET_LOCK();
    struct cyclet_core *core = cyclet_this_core();

    if (core->running)
        cyclet_port_stop(&core->port, core->running);
    core->running = 0;
    cyclet_gates_shut(core);
    if (CYCLET_GET(cyclet_session.stop_sampling))
        cyclet_session.stop_sampling(core);
    CYCLET_UNLOCK(key);
}

#if CYCLET_PORT_THREADS
void cyclet_stop(void)
{
    cyclet_threads_measure(false);
    cyclet_core_stop();
    cyclet_port_release(&cyclet_this_core()->port);
}
#endif

/* The last start's memory is the caller's again, and may hold anything. */
bool cyclet_start_begin(void *memory, size_t size)
{
    if (cyclet_session.walking || cyclet_session.calling)
        return false;
    cyclet_stop();
    for (unsigned i = 0; i < CYCLET_CORES; i++)
        cyclet_gates_shut(&cyclet_cores[i]);
    cyclet_session.started = false;
    CYCLET_BARRIER();
    cyclet_clear(&cyclet_session, sizeof cyclet_session);
#if CYCLET_PORT_THREADS
    /* The caller's memory may be main's stack, which is gone by the time of a dump at exit. */
    memory = cyclet_pool_renew(cyclet_port_begin(&cyclet_this_core()->port) ? NULL : memory, &size);
#endif
    cyclet_arena_init(&cyclet_session.pool.arena, memory, size);
    cyclet_session.pool.start = cyclet_session.pool.arena.next;
    cyclet_target_open(&cyclet_session.target, &cyclet_session.unit);
    return true;
}

static void lay_out(struct cyclet_session *session)
{
    struct cyclet_plan *plan = &session->plan;
    size_t offset = 0;

    for (struct cyclet_pass *pass = plan->passes; pass < plan->passes + plan->pass_count; pass++) {
        pass->offset = offset;
        offset += sizeof(struct cyclet_tally) + pass->width * sizeof(struct cyclet_cell);
        for (unsigned i = 0; i < pass->width; i++) {
            const struct cyclet_event *event = &plan->events[pass->slots[i].event];

            pass->slots[i].restless =
                !(event->options & CYCLET_MODES) &&
                (event->portable == CYCLET_CYCLES || event->portable == CYCLET_INSTRUCTIONS);
        }
    }
    session->node_size = cyclet_round_up(sizeof(struct cyclet_node) + offset);
    session->extra_size = cyclet_round_up(
        offsetof(struct cyclet_extra, doubts) +
        plan->slot_count * (sizeof(uint16_t) + CYCLET_HIGH_HALVES * sizeof(uint32_t)));
    session->frame_size = sizeof(struct cyclet_frame) + plan->width * sizeof(struct cyclet_share);
}

struct cyclet_context *cyclet_main_make(const char *name)
{
    struct cyclet_context *context = cyclet_pool_take(CYCLET_BLOCK_KEPT, sizeof *context);

    return context && cyclet_context_init(context, name, CYCLET_CONTEXT_MAIN) ? context : NULL;
}

void cyclet_pass_load(struct cyclet_core *core, const struct cyclet_pass *pass, uint32_t kept)
{
    uint32_t ours = pass->set & ~cyclet_session.unit.shared;

    cyclet_port_stop(&core->port, (core->running | ours) & ~kept);
    for (unsigned i = 0; i < pass->width; i++) {
        const struct cyclet_event *event = &cyclet_session.plan.events[pass->slots[i].event];
        unsigned counter = pass->slots[i].counter;

        if (!(kept >> counter & 1))
            cyclet_port_program(&core->port, counter, cyclet_event_code(event, counter),
                                event->options & CYCLET_MODES);
    }
    cyclet_port_start(&core->port, pass->set & ~kept);
    core->pass = pass;
    core->slots = pass->slots;
    core->running = ours;
    core->taken |= ours;
}

void cyclet_core_prepare(struct cyclet_context *context, const struct cyclet_pass *pass)
{
    uintptr_t key = CYCLET_LOCK();
    struct cyclet_core *core = cyclet_this_core();

    core->context = context;
    core->top = context->stack.base;
    core->state = CYCLET_STATE_FRAMED;
    core->leaf = &context->root;
    core->traffic = NULL;
    core->improvised = 0;
    core->random = 0x9e3779b9; /* any seed but 0, and the same in every run */
    cyclet_pass_load(core, pass, 0);
    CYCLET_UNLOCK(key);
}

void cyclet_core_open(void)
{
    uintptr_t key = CYCLET_LOCK();

    cyclet_gates_open(cyclet_this_core());
    CYCLET_UNLOCK(key);
}

static bool calibrate_passes(struct cyclet_context *context)
{
    const struct cyclet_plan *plan = &cyclet_session.plan;
    uint32_t hinder = context->stack.base->hinder;

    if (!cyclet_calibration_build(context))
        return false;
    context->stack.base->hinder = CYCLET_FRAME_IDLE;
    for (unsigned i = plan->pass_count; i--;) {
        cyclet_core_prepare(context, &plan->passes[i]);
        cyclet_calibrate();
        if (i)
            cyclet_core_stop();
    }
    context->stack.base->hinder = hinder;
    cyclet_calibration_remove(context);
    return true;
}

int cyclet_start_finish(int error, struct cyclet_fault *fault)
{
    struct cyclet_session *session = &cyclet_session;
    struct cyclet_context *context = NULL;

    if (!error) {
        lay_out(session);
        session->snapshot =
            cyclet_pool_take(CYCLET_BLOCK_KEPT, session->node_size + session->extra_size);
        context = cyclet_main_make("main");
        if (!session->snapshot || !context || !calibrate_passes(context))
            error = CYCLET_ERR_MEMORY;
    }
    cyclet_memory_needed =
        error == CYCLET_ERR_MEMORY ? CYCLET_MEMORY_SIZE(2, session->plan.hint) : 0;
    if (error == CYCLET_ERR_MEMORY || !error)
        (void)cyclet_fault_event(fault, error, NULL, NULL);
    if (!error) {
        cyclet_context_publish(context);
        session->unbalanced = 0;
        CYCLET_PUT(session->started, true);
        cyclet_core_open();
#if CYCLET_PORT_THREADS
        cyclet_threads_measure(true);
#endif
    }
    return cyclet_fail(fault);
}
