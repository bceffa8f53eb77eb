#include "calibrate.h"

#include "../base/arith.h"

CYCLET_NO_FLOATS_BEGIN

/* The cost is the least of several runs, since the first are cold. A coarse counter moves by one
 * more than that in some segments, and needs enough runs to meet its ticks at every phase.
 *
 * Their number is also the denominator of the cost's fraction, so it is prime. With a fraction such
 * as 1/4, the same one of a loop's four segments would always pay the extra count. */
#define RUNS 8
#define COARSE_RUNS 67
#define ONE_RUN (UINT32_MAX / COARSE_RUNS)

/* A counter of cycles or instructions that adds nothing where the gates alone add this much has
 * been stopped. Below it, a coarse timer may just not have ticked. */
#define SURE_TO_MOVE 4

#ifdef CYCLET_SITE_
#define SITE(name) CYCLET_SITE_(cyclet_gate_calibrate, name)
#else
#define SITE(name) cyclet_gate_calibrate(name)
#endif

/* A run is two sites with these names. */
static const char first_site[] = "1", second_site[] = "2";

static void note_segment(const void *name, struct cyclet_core *core)
{
    static uint8_t runs_at_cost[CYCLET_MAX_SLOTS];

    for (unsigned i = 0; name == second_site && i < core->pass->width; i++) {
        struct cyclet_slot *slot = &core->pass->slots[i];
        uint32_t count = cyclet_raw_segment(core, i);

        if (count < slot->cost) {
            slot->cost_fraction = count + 1 == slot->cost ? runs_at_cost[i] * ONE_RUN : 0;
            slot->cost = count;
            runs_at_cost[i] = 0;
            slot->must_move &= count >= SURE_TO_MOVE;
        }
        if (count == slot->cost)
            runs_at_cost[i]++;
        if (count == slot->cost + 1)
            slot->cost_fraction += ONE_RUN;
    }
}

CYCLET_DECLARE_ENTRY_(cyclet_gate_calibrate);
CYCLET_ENTRY(cyclet_gate_calibrate, note_segment)

/* It is a function of its own, so that the compiler cannot put a jump between the sites. */
CYCLET_NOINLINE static void run_two_sites(void)
{
    SITE(first_site);
    SITE(second_site);
}

/* Scatters the runs over a coarse counter's step. The turns of one loop alone might fit the step
 * exactly, so a second has a load more in each. */
static void wait_at_random(uint32_t bits)
{
    volatile uint32_t turns;

    for (turns = bits % 32; turns; turns--)
        continue;
    for (turns = bits / 32 % 32; turns; turns--)
        (void)turns;
}

void cyclet_calibrate(const struct cyclet_pass *pass)
{
#if CYCLET_PORT_THREADS
    cyclet_port_block_signals();
#endif
    bool coarse = (pass->set & CYCLET_PORT_COARSE) | cyclet_plan.timers;
    uint32_t random = CYCLET_RANDOM_SEED;

    for (unsigned runs = coarse ? COARSE_RUNS : RUNS; runs; runs--) {
        random = cyclet_xorshift(random);
        wait_at_random(random);

        uintptr_t key = cyclet_irq_save();
        struct cyclet_core *core = cyclet_this_core();

        core->whole_time = core->calibrating = true;
        cyclet_gate_open(core);
#if CYCLET_PORT_THREADS
        cyclet_irq_restore(key); /* or the gate would take these marks for a signal handler's */
#endif
        run_two_sites();
        cyclet_gate_close(core);
        core->whole_time = core->calibrating = false;
        cyclet_irq_restore(key);
    }
#if CYCLET_PORT_THREADS
    struct cyclet_frame *base = cyclet_this_core()->context->base;

    for (unsigned i = 0; i < pass->width; i++) {
        struct cyclet_event *event = &cyclet_plan.events[pass->slots[i].event];

        if (base->slots[i].flags & ~CYCLET_FLAG_STOPPED) {
            event->flags |= CYCLET_FLAG_DOUBTFUL;
            event->note = "the kernel took its counter away during calibration";
        }
        base->slots[i].flags = 0;
    }
    cyclet_port_unblock_signals();
#endif
}

CYCLET_NO_FLOATS_END
