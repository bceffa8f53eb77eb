/* Starting and stopping: from a plan to calibrated counters. */
#include "session.h"

#include <cyclet/tasks.h>

#include "../base/arith.h"
#include "../base/pool.h"
#include "../gate/calibrate.h"
#include "../gate/marks.h"
#include "../gate/review.h"
#include "../gate/rotation.h"
#include "../tree/feature.h"
#include "error.h"

CYCLET_LINKED_BY_NAME struct cyclet_session cyclet_session;
CYCLET_LINKED_BY_NAME uint64_t cyclet_declared_hz;
const struct cyclet_timer_steps *cyclet_offered_timer;
void (*cyclet_after_start)(void);

static const char *check_event(uint32_t code, unsigned options, uint32_t *counters)
{
    uintptr_t key = cyclet_irq_save();
    const char *refusal = cyclet_port_check(&cyclet_this_core()->port, code, options, counters);

    cyclet_irq_restore(key);
    return refusal;
}

void cyclet_target_open(struct cyclet_target *target, struct cyclet_unit *unit,
                        void (*open)(struct cyclet_port *, struct cyclet_unit *))
{
    cyclet_clear(unit, sizeof *unit);

    uintptr_t key = cyclet_irq_save();
    open(&cyclet_this_core()->port, unit);
    if (cyclet_core_is_out_of_range()) {
        unit->present = 0;
        unit->missing = CYCLET_OUT_OF_RANGE;
    }
    cyclet_this_core()->present = unit->present;
    cyclet_irq_restore(key);
    target->cpu = unit->cpu;
    target->present = unit->present;
    target->missing = unit->missing;
    target->check = check_event;
}

void cyclet_core_stop(void)
{
    uintptr_t key = cyclet_irq_save();
    struct cyclet_core *core = cyclet_this_core();

    if (core->running)
        cyclet_port_stop(&core->port, core->running);
    core->running = 0;
    cyclet_gate_close(core);
    /* A thread may be stopping after the features' memory has gone. */
    if (!CYCLET_PORT_THREADS) {
        CYCLET_TELL_FEATURES(stop, core);
    }
    cyclet_irq_restore(key);
}

/* cyclet_stop without its last gate, for a start, which has no use for the old figures. */
static void stop_measuring(void)
{
#if CYCLET_PORT_THREADS
    cyclet_threads_measure(false);
    cyclet_core_stop();
    cyclet_port_release(&cyclet_this_core()->port);
#else
    cyclet_core_stop();
#endif
}

#if CYCLET_CORES > 1
/* flag_calls_across_stop must find the running context too. */
static void note_stop(const void *unused, struct cyclet_core *core)
{
    (void)unused;
    core->context->last_core = core;
}
#else
#define note_stop cyclet_do_nothing
#endif

void cyclet_stop(void)
{
    if (cyclet_core_is_measuring(cyclet_this_core()))
        cyclet_pass_gate(NULL, note_stop); /* the load includes the last segment */
    stop_measuring();
}

void cyclet_unit_open(struct cyclet_target *target, struct cyclet_unit *unit)
{
    cyclet_target_open(target, unit, cyclet_port_open);
#if CYCLET_PORT_WITNESSED
    cyclet_port_await_witness(&cyclet_this_core()->port);
#endif
}

static void open_for_session(struct cyclet_target *target, struct cyclet_unit *unit)
{
    (cyclet_session.timer ? cyclet_session.timer->open : cyclet_unit_open)(target, unit);
}

bool cyclet_start_begin(void *memory, size_t size)
{
    if (cyclet_session.walking || cyclet_session.callbacks || cyclet_core_is_out_of_range())
        return false;
    stop_measuring();
    for (unsigned i = 0; CYCLET_CORES > 1 && i < CYCLET_CORES; i++)
        cyclet_gate_close(&cyclet_cores[i]);

    /* The last start's memory is the caller's again, and may hold anything. */
    cyclet_clear(&cyclet_session, sizeof cyclet_session);
    cyclet_features = NULL;
    cyclet_rotation = NULL;
    CYCLET_COMMON(cyclet_cores)->duties = 0;
    cyclet_clear(&cyclet_tree, sizeof cyclet_tree);
    cyclet_clear(&cyclet_plan, sizeof cyclet_plan);
#if CYCLET_PORT_THREADS
    memory = cyclet_port_begin(&cyclet_this_core()->port, memory, &size);
#endif
    cyclet_pool_init(memory, size);
    cyclet_session.timer = cyclet_offered_timer;
    cyclet_session.layout = cyclet_layout;
    open_for_session(&cyclet_session.target, &cyclet_unit);
    return true;
}

struct cyclet_context *cyclet_main_make(void)
{
    struct cyclet_root *root = cyclet_pool_keep(sizeof *root);
    struct cyclet_context *context = root ? cyclet_context_make(&root->node) : NULL;

    if (context)
        cyclet_root_publish(root, "main", CYCLET_CONTEXT_MAIN);
    return context;
}

/* The core does not measure yet. */
static void prepare_core(struct cyclet_context *context, const struct cyclet_pass *pass)
{
    uintptr_t key = cyclet_irq_save();
    struct cyclet_core *core = cyclet_this_core();

    core->whole_time = false;
    core->table = cyclet_tables();
    core->scheduler = NULL;
    core->next_level = NULL;
    core->end_further = cyclet_end_slowly;
    if (!CYCLET_PARALLEL)
        cyclet_duties_set(CYCLET_DUTY_ACCOUNT, 0);
    core->unrecorded_handlers = 0;
#if CYCLET_PORT_GUARDED
    core->set_back = 0;
#endif
    core->random = CYCLET_RANDOM_SEED;
    core->context = context;
    for (unsigned i = 0; i < CYCLET_MAX_SLOTS; i++)
        core->totals[i].count = 0; /* times are from the start */
    if (cyclet_session.timer)
        cyclet_session.timer->join(core);
    cyclet_core_load_pass(core, pass, 0);
    cyclet_irq_restore(key);
}

void cyclet_core_open(struct cyclet_context *context)
{
    prepare_core(context, cyclet_plan.passes);
    cyclet_gate_open(cyclet_this_core());
}

int cyclet_start_finish(int error, cyclet_gate_chooser *choose_gate)
{
    error = cyclet_session.timer ? cyclet_session.timer->finish(error)
                                 : cyclet_start_measuring(error, choose_gate);
    if (!error && cyclet_after_start)
        cyclet_after_start();
    return error;
}

int cyclet_start_measuring(int error, cyclet_gate_chooser *choose_gate)
{
    struct cyclet_context *context = NULL;

    if (!error && cyclet_tree_init())
        cyclet_session.snapshot = cyclet_pool_keep(cyclet_tree.node_size + cyclet_tree.extra_size);
    if (cyclet_session.snapshot)
        context = cyclet_main_make();
    /* A start that could not record one region is of no use. */
    if (!error && (!context || cyclet_pool_room() < cyclet_tree.node_size + cyclet_frame_size()))
        error = CYCLET_ERR_MEMORY;
    if (!error || error == CYCLET_ERR_MEMORY)
        (void)cyclet_fail(error, NULL);
    if (error)
        return error;

    cyclet_gate_kind = choose_gate();
    cyclet_marks_set(cyclet_gate_kind->begin, cyclet_gate_kind->end);
    for (unsigned i = cyclet_plan.pass_count; i--;) {
        prepare_core(context, &cyclet_plan.passes[i]);
        cyclet_calibrate(&cyclet_plan.passes[i]);
    }
    if (CYCLET_PORT_RESTS || CYCLET_PORT_MODES) /* calibration left them running, and unfiltered */
        prepare_core(context, cyclet_plan.passes);
    cyclet_causes = 0;
    CYCLET_STORE(cyclet_session.started, true);
    cyclet_gate_open(cyclet_this_core());
#if CYCLET_PORT_THREADS
    cyclet_threads_measure(true);
#endif
    return 0;
}

/* A core that starts again after a stop has missed marks and switches, and its time begins at 0.
 * Its tasks keep their contexts, so the calls that they have open are flagged. */
static void flag_calls_across_stop(void)
{
    for (const struct cyclet_context *each = CYCLET_LOAD(cyclet_tree.last_context); each;
         each = each->made_before) {
        struct cyclet_context *context = (struct cyclet_context *)each;

#if CYCLET_CORES > 1
        if (context->last_core != cyclet_this_core())
            continue;
        context->last_core = NULL; /* so it resumes as one that has come from another core */
#else
        context->left.count = 0;
        context->left.since = context->left.reading;
#endif
        cyclet_context_flag_calls(context, CYCLET_FLAG_STOPPED);
    }
}

int cyclet_core_start(void)
{
    struct cyclet_target target;
    struct cyclet_unit unit;

    if (!CYCLET_LOAD(cyclet_session.started))
        return CYCLET_ERR_NOT_STARTED;
    if (cyclet_core_is_out_of_range())
        return cyclet_start_refusal();
    if (cyclet_core_is_measuring(cyclet_joined_core()))
        return 0;
    open_for_session(&target, &unit);
    if (unit.cpu != cyclet_unit.cpu || (cyclet_unit.present & ~unit.present))
        return CYCLET_ERR_UNAVAILABLE;

    struct cyclet_context *context = cyclet_main_make();
    if (!context)
        return CYCLET_ERR_MEMORY;
    if (!CYCLET_PORT_THREADS)
        flag_calls_across_stop();
    cyclet_core_open(context);
    if (cyclet_after_start)
        cyclet_after_start();
    return 0;
}

int cyclet_cycles_event(void)
{
    for (int i = 0; i < cyclet_plan.event_count; i++)
        if (cyclet_plan.events[i].portable == CYCLET_CYCLES && cyclet_plan.events[i].counters)
            return i;
    return CYCLET_ERR_UNAVAILABLE;
}

int cyclet_set_pass(int pass)
{
    if (!cyclet_session.started)
        return CYCLET_ERR_NOT_STARTED;
    if (pass < CYCLET_ANY_PASS || pass >= cyclet_plan.pass_count)
        return CYCLET_ERR_ARGUMENT;
    CYCLET_STORE(cyclet_fixed_pass, pass < 0 ? NULL : &cyclet_plan.passes[pass]);
    return 0;
}
