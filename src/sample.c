/* Taking samples. They go through the careful gate, so their work is charged to no region. */
#include <cyclet/sample.h>

#include "image.h"
#include "sampler.h"

#define MAX_PERIOD (UINT32_C(1) << 30)
#define MAX_HITS (UINT32_C(1) << 24)

/* A sample is dropped after this many entries, which bounds the time in the handler. */
#define PROBES 16

struct cyclet_sampler cyclet_samplers[CYCLET_CORES];

static struct cyclet_sampler *sampler_of(const struct cyclet_core *core)
{
    return &cyclet_samplers[CYCLET_CORES > 1 ? core - cyclet_cores : 0];
}

/* Marsaglia's xorshift32. */
static uint32_t stir(uint32_t bits)
{
    bits ^= bits << 13;
    bits ^= bits >> 17;
    return bits ^ bits << 5;
}

static uint32_t ones_up_to(uint32_t value)
{
    for (unsigned shift = 1; shift < 32; shift *= 2)
        value |= value >> shift;
    return value;
}

/* Evenly spread over one whole period, so that where a sample falls in work of that period says
 * nothing about the next. Drawing again saves a division. */
static uint32_t next_period(struct cyclet_sampler *sampler)
{
    uint32_t half = sampler->period / 2;
    uint32_t mask = ones_up_to(2 * half);

    do
        sampler->random = stir(sampler->random);
    while ((sampler->random & mask) > 2 * half);
    return sampler->period - half + (sampler->random & mask);
}

static bool count_hit(struct cyclet_sampler *sampler, uintptr_t address,
                      const struct cyclet_node *node)
{
    uint32_t hash = stir(stir((uint32_t)address) + (uint32_t)(uintptr_t)node);
    uint32_t at = (hash ^ hash >> 16) & ones_up_to(sampler->capacity - 1);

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

static void halt(struct cyclet_core *core)
{
    sampler_of(core)->running = false;
    cyclet_trigger_release(core, &sampler_of(core)->trigger);
}

static void take(struct cyclet_call *call)
{
    struct cyclet_core *core = call->core;
    struct cyclet_sampler *sampler = sampler_of(core);
    struct cyclet_trigger *trigger = &sampler->trigger;
    uint32_t *next = (uint32_t *)call->how;

    /* Another core may have started a new session under this one's sampling. */
    if (!sampler->running || !CYCLET_GET(cyclet_session.dump_samples) || !sampler->hits)
        return;
    *next = next_period(sampler);

    /* The counters of regions may share the interrupt, so the period may not be over. */
    uint32_t left = trigger->set ? cyclet_trigger_left(core, trigger) : 0;
    uintptr_t key = cyclet_hold();
    if (!left && !core->top->rare.paused &&
        !count_hit(sampler, (uintptr_t)call->name, core->top->node))
        sampler->dropped++;
    cyclet_release(key);
    if (trigger->set) {
        cyclet_poll_port(call);
        cyclet_trigger_arm(core, trigger, left ? left : *next);
    }
}

/* An interrupt that comes when sampling is off must still not come again at once. */
CYCLET_OUT_OF_LINE static void acknowledge(void)
{
    uintptr_t key = CYCLET_LOCK();
    bool overflow = sampler_of(cyclet_this_core())->event.counters;

    halt(cyclet_this_core());
    CYCLET_UNLOCK(key);
    if (overflow)
        cyclet_gate_poll("");
}

uint32_t cyclet_sample(uintptr_t address)
{
    uint32_t next = 0;

    cyclet_careful((const char *)address, (uintptr_t)&next, take);
    if (CYCLET_RARELY(!next))
        acknowledge();
    return next;
}

static void stop(struct cyclet_call *call)
{
    halt(call->core);
}

void cyclet_sample_stop(void)
{
    cyclet_careful(NULL, 0, stop);
}

static void nothing(struct cyclet_call *call)
{
    (void)call;
}

/* What the counter counts in the least passage through a gate. The end of each sample is part of
 * the next period, and a period that is no longer would never let the program run. */
static uint64_t own_cost(struct cyclet_core *core, const struct cyclet_trigger *planned)
{
    struct cyclet_trigger trigger;
    uint64_t least = UINT64_MAX;

    cyclet_copy(&trigger, planned, sizeof trigger);
    cyclet_trigger_arm(core, &trigger, MAX_PERIOD);
    for (unsigned run = 0; run < 2; run++) {
        uint64_t before = cyclet_port_read(&core->port, trigger.counter);

        cyclet_careful(NULL, 0, nothing);
        uint64_t cost = cyclet_port_read(&core->port, trigger.counter) - before;
        least = cost < least ? cost : least;
    }
    cyclet_trigger_release(core, &trigger);
    return least;
}

struct request {
    struct cyclet_sampler sampler;
    struct cyclet_fault fault;
    const char *event;
};

static void refuse(struct request *request, int error, const char *reason)
{
    (void)cyclet_fault_event(&request->fault, error, reason, NULL);
}

/* Samples point to regions, so from the first on no region's memory is used again. */
static void join_session(void)
{
    uintptr_t key = cyclet_hold();

    if (!cyclet_session.dump_samples) {
        cyclet_session.readers++;
        for (unsigned i = 0; i < CYCLET_CORES; i++)
            cyclet_samplers[i].hits = NULL;
        CYCLET_PUT(cyclet_session.stop_sampling, halt);
        CYCLET_PUT(cyclet_session.print_samples, cyclet_print_samples);
        CYCLET_PUT(cyclet_session.dump_samples, cyclet_dump_samples);
        CYCLET_PUT(cyclet_session.dump_image, cyclet_dump_image);
    }
    cyclet_release(key);
}

static void start(struct cyclet_call *call)
{
    struct request *request = (struct request *)call->how;
    struct cyclet_sampler *wanted = &request->sampler;

    refuse(request, 0, NULL);
    if (CYCLET_GET(cyclet_session.walking)) {
        refuse(request, CYCLET_ERR_BUSY, "a report is being written");
        return;
    }
    halt(call->core);
    if (request->event) {
        cyclet_unmask(call);
        int error = cyclet_trigger_plan(&wanted->trigger, &wanted->event, request->event,
                                        wanted->period, &request->fault);
        cyclet_mask(call);
        if (error)
            return;
        if (wanted->period < 2 * own_cost(call->core, &wanted->trigger)) {
            refuse(request, CYCLET_ERR_ARGUMENT, "the period is too short to leave the handler");
            return;
        }
    }
    cyclet_unmask(call);
    join_session();
    cyclet_clear(wanted->hits, wanted->capacity * sizeof *wanted->hits);
    cyclet_mask(call);

    struct cyclet_sampler *sampler = sampler_of(call->core);
    uintptr_t key = cyclet_hold();
    cyclet_copy(sampler, wanted, sizeof *sampler);
    cyclet_release(key);
    if (request->event)
        cyclet_trigger_arm(call->core, &sampler->trigger, next_period(sampler));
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
    sampler->random = 0x9e3779b9; /* any seed but 0, and the same in every run */
    sampler->running = true;
    /* Bit by bit, as some targets cannot divide. */
    for (uint32_t bit = MAX_HITS; bit; bit /= 2)
        if ((sampler->capacity + bit) * sizeof *sampler->hits <= (size_t)(arena.end - arena.next))
            sampler->capacity += bit;

    if (!period || period > MAX_PERIOD) {
        refuse(&request, CYCLET_ERR_ARGUMENT, "the period must be from 1 to 2^30");
    } else if (!sampler->capacity) {
        refuse(&request, CYCLET_ERR_ARGUMENT, "the memory has no room for a sample");
    } else {
        refuse(&request, CYCLET_ERR_NOT_STARTED, "sampling comes after cyclet_start");
        cyclet_careful(NULL, (uintptr_t)&request, start);
    }
    return cyclet_fail(&request.fault);
}
