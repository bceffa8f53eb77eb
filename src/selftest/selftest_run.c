/* Runs the self-test's code under one counter. It drives the port directly, since the planner would
 * refuse an event that the table calls dead. */
#include <cyclet/detail/kernels.h>

#include "selftest.h"

#define RUNS 3
#define TURNS 200
#define STRIDE 32 /* bytes: a cache line, or half of one */

typedef void code(const struct cyclet_probe *probe);

#ifdef CYCLET_KERNEL_
/* All end alike, since a MIPS assembler moves the last instruction into the return's delay slot. */
#define DEFINE_KERNEL(name, statement) \
    static void name(const struct cyclet_probe *probe) \
    { \
        (void)probe; \
        statement; \
        CYCLET_KERNEL_(1, 0, 0); \
    }
DEFINE_KERNEL(nothing, CYCLET_KERNEL_(0, 0, 0))
DEFINE_KERNEL(nops, CYCLET_KERNEL_(100, 0, 0))
DEFINE_KERNEL(loads, CYCLET_KERNEL_(0, 100, 0))
DEFINE_KERNEL(stores, CYCLET_KERNEL_(0, 1, 100))
DEFINE_KERNEL(loop, CYCLET_KERNEL_LOOP_(100))
#endif

/* The low bit of a shift register's sequence defeats a predictor. A volatile store on one side only
 * keeps the compiler from doing without the branch. */
static void mispredict(const struct cyclet_probe *probe)
{
    volatile uint32_t taps;
    uint32_t bits = 0xace1 + probe->counter;

    for (unsigned turn = 0; turn < TURNS; turn++) {
        if (bits & 1) {
            taps = 0x16800;
            bits ^= taps;
        }
        bits >>= 1;
    }
}

/* Each load and each product is needed by the very next instruction. */
static void depend(const struct cyclet_probe *probe)
{
    void *volatile link = (void *)&link;
    volatile uint32_t power = probe->counter | 3;

    for (unsigned turn = 0; turn < TURNS; turn++) {
        uint32_t factor = power;

        link = *(void *volatile *)*(void *volatile *)link;
        power = factor * factor * factor;
    }
}

static void miss_reads(const struct cyclet_probe *probe)
{
    for (size_t i = 0; i < probe->size; i += STRIDE)
        (void)probe->scratch[i];
}

/* A store misses only if its line has not just been read, so the values are fetched in batches that
 * all fall in few sets, and evict each other. */
static void miss_writes(const struct cyclet_probe *probe)
{
    unsigned char values[64];
    size_t step = 4096;
    size_t count = probe->size / step < sizeof values ? probe->size / step : sizeof values;

    for (size_t i = 0; i < count; i++)
        values[i] = probe->scratch[i * step];
    for (size_t i = 0; i < count; i++)
        probe->scratch[i * step] = values[i];
}

static void run_workload(const struct cyclet_probe *probe)
{
    if (probe->workload)
        probe->workload();
}

/* Not inlined, so that the same instructions surround every kernel. */
CYCLET_NOINLINE static uint64_t measure(const struct cyclet_probe *probe, code *volatile run,
                                        uint32_t *doubts)
{
    uintptr_t key = cyclet_irq_save();
    struct cyclet_core *core = cyclet_this_core();
    struct cyclet_port *port = &core->port;
    unsigned counter = probe->counter;
    uint32_t set = UINT32_C(1) << counter;

    /* All under the one lock, so that the task may change cores between runs. */
    cyclet_port_stop(port, probe->shared ? 0 : set);
    cyclet_port_program(port, counter, probe->code, 0);
    cyclet_port_start(port, set);
    cyclet_port_read_last(port, set);
    run(probe);
    uint32_t review = cyclet_port_read_first(port, set);
    uint64_t count = port->readings[counter].first - port->readings[counter].last;

    if (review & set)
        *doubts |= cyclet_port_review(port, counter, &count);
    cyclet_port_stop(port, probe->shared ? 0 : set);
    core->taken |= probe->shared ? 0 : set;
    cyclet_irq_restore(key);
    return count;
}

#ifdef CYCLET_KERNEL_
static int32_t least_of(const struct cyclet_probe *probe, code *kernel,
                        struct cyclet_findings *found)
{
    uint64_t least = INT32_MAX;

    for (unsigned run = 0; run < RUNS; run++) {
        uint32_t doubts = 0;
        uint64_t count = measure(probe, kernel, &doubts);

        found->moved |= count != 0;
        if (!doubts && count < least)
            least = count;
    }
    found->sure &= least < INT32_MAX;
    return (int32_t)least;
}
#endif

void cyclet_probe_run(const struct cyclet_probe *probe, struct cyclet_findings *found)
{
    static code *const stresses[] = {mispredict, depend, miss_reads, miss_writes, run_workload};
    uint32_t doubts = 0; /* a count that wrapped has moved all the same */

    cyclet_clear(found, sizeof *found);
#ifdef CYCLET_KERNEL_
    static code *const kernels[CYCLET_KERNELS] = {nops, loads, stores, loop};

    found->sure = true;
    int32_t empty = least_of(probe, nothing, found);
    for (unsigned i = 0; i < CYCLET_KERNELS; i++)
        found->kernels[i] = least_of(probe, kernels[i], found) - empty;
#endif
    for (unsigned i = 0; i < sizeof stresses / sizeof *stresses; i++)
        found->stress += measure(probe, stresses[i], &doubts);
    found->moved |= found->stress != 0;
}
