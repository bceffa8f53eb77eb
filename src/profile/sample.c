/* Taking samples. They go through the gate, so their work is charged to no region. */
#include <cyclet/sample.h>

#include "../base/arith.h"
#include "../session/error.h"
#include "image.h"
#include "sampler.h"

#define MAX_PERIOD (UINT32_C(1) << 30)
#define MAX_HITS (UINT32_C(1) << 24)

/* A sample is dropped after this many entries, which bounds the time in the handler. */
#define PROBES 16

CYCLET_LINKED_BY_NAME struct cyclet_sampler cyclet_samplers[CYCLET_CORE_RECORDS];

static struct cyclet_sampler *sampler_of(const struct cyclet_core *core)
{
    return &cyclet_samplers[CYCLET_CORES > 1 ? core - cyclet_cores : 0];
}

/* Evenly spread over one whole period, so that where a sample falls in work of that period says
 * nothing about the next. Drawing again saves a division. */
static uint32_t next_period(struct cyclet_sampler *sampler)
{
    uint32_t half = sampler->period / 2;
    uint32_t mask = cyclet_ones_up_to(2 * half);

    do
        sampler->random = cyclet_xorshift(sampler->random);
    while ((sampler->random & mask) > 2 * half);
    return sampler->period - half + (sampler->random & mask);
}

static bool count_hit(struct cyclet_sampler *sampler, uintptr_t address,
                      const struct cyclet_node *node)
{
    uint32_t hash = cyclet_xorshift(cyclet_xorshift((uint32_t)address) + (uint32_t)(uintptr_t)node);
    uint32_t at = (hash ^ hash >> 16) & cyclet_ones_up_to(sampler->capacity - 1);

    for (unsigned left = PROBES; left; left--, at++) {
        if (at >= sampler->capacity)
            at -= sampler->capacity;

        struct cyclet_hit *hit = &sampler->hits[at];
        if (!hit->count) {
            hit->address = address;
            hit->node = node;
        }
        if (hit->address == address && hit->node == node && hit->count < UINT32_MAX) {
            hit->count++;
            return true;
        }
    }
    return false;
}

static void halt_sampling(struct cyclet_feature *feature, struct cyclet_core *core)
{
    (void)feature;
    sampler_of(core)->running = false;
    cyclet_trigger_release(core, &sampler_of(core)->trigger);
}

static const uint8_t samples_layout[] = CYCLET_LAYOUT(SAMPLES);

static const struct cyclet_hooks sampling_hooks = {.layout = samples_layout,
                                                   .stop = halt_sampling,
                                                   .dump = cyclet_dump_samples,
                                                   .print = cyclet_print_samples};

struct sample {
    uintptr_t address;
    uint32_t next; /* the time to the next one */
};

static void take_sample(const void *argument, struct cyclet_core *core)
{
    struct cyclet_sampler *sampler = sampler_of(core);
    struct cyclet_trigger *trigger = &sampler->trigger;
    const struct cyclet_context *context = core->context;
    struct sample *sample = (struct sample *)argument;

    /* Another core may have started a new session under this one's sampling. */
    if (!sampler->running || !cyclet_feature_find(&sampling_hooks) || !sampler->hits)
        return;
    sample->next = next_period(sampler);

    /* The counters of regions may share the interrupt, so the period may not be over. */
    uint32_t left = trigger->set ? cyclet_trigger_left(core, trigger) : 0;
    uintptr_t key = cyclet_spin_lock();
    if (!left && !context->pauses && !count_hit(sampler, sample->address, context->top->node))
        sampler->dropped++;
    cyclet_spin_unlock(key);
    if (trigger->set) {
        cyclet_do_poll(NULL, core);
        cyclet_trigger_arm(core, trigger, left ? left : sample->next);
    }
}

static void stop_sampling(const void *unused, struct cyclet_core *core)
{
    (void)unused;
    halt_sampling(NULL, core);
}

void cyclet_sample_stop(void)
{
    cyclet_pass_gate(NULL, stop_sampling);
}

/* An interrupt that comes when sampling is off must still not come again at once. */
CYCLET_NOINLINE static void acknowledge_trigger(void)
{
    uintptr_t key = cyclet_irq_save();
    struct cyclet_core *core = cyclet_this_core();
    bool overflow = sampler_of(core)->event.counters;

    if (cyclet_core_is_measuring(core))
        cyclet_sample_stop();
    else
        halt_sampling(NULL, core);
    cyclet_irq_restore(key);
    if (overflow)
        (cyclet_poll)();
}

uint32_t cyclet_sample(uintptr_t address)
{
    struct sample sample = {address, 0};

    cyclet_pass_gate(&sample, take_sample);
    if (CYCLET_RARELY(!sample.next))
        acknowledge_trigger();
    return sample.next;
}

/* What the counter counts in the least passage through a gate. The end of each sample is part of
 * the next period, and a period that is no longer would never let the program run. */
static uint64_t cost_of_a_sample(const struct cyclet_trigger *planned)
{
    uintptr_t key = cyclet_irq_save();
    struct cyclet_core *core = cyclet_this_core();
    struct cyclet_trigger trigger;
    uint64_t least = UINT64_MAX;

    cyclet_copy(&trigger, planned, sizeof trigger);
    cyclet_pass_gate(NULL, cyclet_do_nothing);
    cyclet_trigger_arm(core, &trigger, MAX_PERIOD);
    for (unsigned run = 0; run < 2; run++) {
        uint64_t before = cyclet_port_read(&core->port, trigger.counter);

        cyclet_pass_gate(NULL, cyclet_do_nothing);
        uint64_t cost = cyclet_port_read(&core->port, trigger.counter) - before;
        least = cost < least ? cost : least;
    }
    cyclet_trigger_release(core, &trigger);
    cyclet_irq_restore(key);
    return least;
}

struct request {
    struct cyclet_sampler sampler;
    struct cyclet_fault fault;
    const char *event;
};

static void set_outcome(struct request *request, int error, const char *reason)
{
    (void)cyclet_fault_event(&request->fault, error, reason, NULL);
}

/* Samples point to regions, so from the first on no region's memory is used again. */
static void join_session(void)
{
    static struct cyclet_feature sampling;

    cyclet_image_join(false);

    uintptr_t key = cyclet_spin_lock();
    if (!cyclet_feature_find(&sampling_hooks)) {
        cyclet_tree.readers++;
        for (unsigned i = 0; i < CYCLET_CORES; i++)
            cyclet_samplers[i].hits = NULL;
    }
    cyclet_spin_unlock(key);
    (void)cyclet_feature_add(&sampling_hooks, &sampling, sizeof sampling);
}

/* With interrupts on. False if the request is refused. */
static bool prepare_sampler(struct request *request)
{
    struct cyclet_sampler *wanted = &request->sampler;

    if (request->event) {
        if (cyclet_trigger_plan(&wanted->trigger, &wanted->event, request->event, wanted->period,
                                &request->fault))
            return false;
        if (wanted->period < 2 * cost_of_a_sample(&wanted->trigger)) {
            set_outcome(request, CYCLET_ERR_ARGUMENT,
                        "the period is too short to leave the handler");
            return false;
        }
    }
    join_session();
    cyclet_clear(wanted->hits, wanted->capacity * sizeof *wanted->hits);
    return true;
}

static void start_sampling(const void *wish, struct cyclet_core *core)
{
    struct request *request = (struct request *)wish;
    struct cyclet_call call;

    if (CYCLET_LOAD(cyclet_session.walking)) {
        set_outcome(request, CYCLET_ERR_BUSY, "a report is being written");
        return;
    }
    set_outcome(request, 0, NULL);
    halt_sampling(NULL, core);
    cyclet_step_out(&call, NULL, core);

    bool prepared = prepare_sampler(request);
    core = cyclet_step_in(&call);
    if (!prepared)
        return;

    struct cyclet_sampler *sampler = sampler_of(core);
    uintptr_t key = cyclet_spin_lock();
    cyclet_copy(sampler, &request->sampler, sizeof *sampler);
    cyclet_spin_unlock(key);
    if (request->event)
        cyclet_trigger_arm(core, &sampler->trigger, next_period(sampler));
}

int cyclet_sample_start(const char *event, uint32_t period, void *memory, size_t size)
{
    struct request request;
    struct cyclet_sampler *sampler = &request.sampler;
    struct cyclet_arena arena;

    cyclet_clear(&request, sizeof request);
    cyclet_arena_init(&arena, memory, size);
    request.event = event;
    sampler->hits = (struct cyclet_hit *)(void *)arena.next;
    sampler->period = period;
    sampler->random = CYCLET_RANDOM_SEED;
    sampler->running = true;
    /* Bit by bit, as some targets cannot divide. */
    for (uint32_t bit = MAX_HITS; bit; bit /= 2)
        if ((sampler->capacity + bit) * sizeof *sampler->hits <= (size_t)(arena.end - arena.next))
            sampler->capacity += bit;

    if (!period || period > MAX_PERIOD) {
        set_outcome(&request, CYCLET_ERR_ARGUMENT, "the period must be from 1 to 2^30");
    } else if (!sampler->capacity) {
        set_outcome(&request, CYCLET_ERR_ARGUMENT, "the memory has no room for a sample");
    } else {
        set_outcome(&request, CYCLET_ERR_NOT_STARTED, "sampling comes after cyclet_start");
        cyclet_pass_gate(&request, start_sampling);
    }
    return cyclet_fail_with(&request.fault);
}
