/* What the gates add to a count, measured by running them through real sites.
 *
 * A segment holds the tail of one gate and the head of the next, so its cost is one OUT_OF and one
 * INTO. Each trial below has just one cost that the earlier ones have not found. With those already
 * being subtracted, what is left in the open frame, or in the leaf, is that cost. The least of
 * several runs is taken, since the first are cold. */
#include "gate.h"

#define RUNS 5

/* An emulator's clock may tick less often than a gate passes, and a few runs may all hold a tick.
 */
#define COARSE_RUNS 32

#ifdef CYCLET_SITE_
#define SITE(gate, name) CYCLET_SITE_(gate, (const char *)(name))
#else
#define SITE(gate, name) gate(name)
#endif

static const char outer[] = "o";
static const char inner[] = "i";

#define BEGIN(name) SITE(cyclet_gate_begin, name)
#define END(name) SITE(cyclet_gate_end, name)
#define PAUSE SITE(cyclet_gate_pause, outer)
#define POLL SITE(cyclet_gate_poll, outer)

/* Each is a function of its own, so that the compiler cannot join their sites with jumps. */
#define TRIAL(name, sites) \
    CYCLET_OUT_OF_LINE static void name(void) \
    { \
        BEGIN(outer); \
        sites; \
    }

TRIAL(then_end, END(outer))
TRIAL(then_pause, PAUSE)
TRIAL(then_begin, BEGIN(inner))
TRIAL(then_inside, BEGIN(inner); END(inner))
TRIAL(then_child, BEGIN(inner); POLL; END(inner); PAUSE) /* the poll gives it a frame */
TRIAL(then_others, POLL; PAUSE)

/* The least of a sum of two segments is too high, as a coarse timer ticks in one or the other. */
CYCLET_OUT_OF_LINE static void forget_first_segment(void)
{
    cyclet_clear(cyclet_this_core()->top->shares,
                 cyclet_session.plan.width * sizeof(struct cyclet_share));
}

TRIAL(then_leaf, BEGIN(inner); forget_first_segment(); END(inner); BEGIN(inner))
#if CYCLET_SKIMS
TRIAL(then_poll, POLL)
TRIAL(then_resume, PAUSE; SITE(cyclet_gate_resume, outer); PAUSE)
#endif

static const struct trial {
    void (*run)(void);
    uint8_t cost;
} trials[] = {
    {then_pause, CYCLET_INTO_OTHER},           {then_begin, CYCLET_INTO_BEGIN},
    {then_pause, CYCLET_OUT_OF_CAREFUL_BEGIN}, {then_leaf, CYCLET_OUT_OF_LEAF},
    {then_child, CYCLET_OUT_OF_END},           {then_child, CYCLET_OUT_OF_CAREFUL_END},
#if CYCLET_SKIMS
    {then_resume, CYCLET_OUT_OF_OTHER},        {then_poll, CYCLET_INTO_POLL},
    {then_others, CYCLET_OUT_OF_POLL},         {then_others, CYCLET_SKIM},
#else
    {then_others, CYCLET_OUT_OF_OTHER},
#endif
    {then_inside, CYCLET_OUT_OF_NESTED_BEGIN}, {then_end, CYCLET_INTO_END},
};

/* Sets the regions up so that the gates take the path whose cost is sought, runs one trial, and
 * lowers `least` to what it left. */
static void run_trial(struct cyclet_core *core, const struct trial *trial, int32_t *least)
{
    struct cyclet_frame *base = core->top;
    struct cyclet_frame *frame = base->inner;
    struct cyclet_node *node = base->node->first;
    const struct cyclet_pass *pass = core->pass;
    unsigned cost = trial->cost;

    base->node->recent = cost == CYCLET_OUT_OF_CAREFUL_BEGIN ? NULL : node;
    cyclet_leaf_expect(core);
    node->first->care = cost == CYCLET_OUT_OF_CAREFUL_END ? CYCLET_CARE_OPEN : 0;
    node->care = 0;
    if (CYCLET_SKIMS && cost != CYCLET_SKIM)
        cyclet_port_start(&core->port, 0); /* so that the next poll is not skimmed */
    trial->run();

    if (cost == CYCLET_OUT_OF_NESTED_BEGIN)
        node = node->first;
    for (unsigned i = 0; i < pass->width; i++) {
        bool ended = cost == CYCLET_INTO_END || cost == CYCLET_OUT_OF_NESTED_BEGIN;
        int32_t left = (int32_t)(ended ? cyclet_tally_at(node, pass->offset)->cells[i].last
                                       : frame->shares[i].own);

        if (left < least[i])
            least[i] = CYCLET_SKIMS && cost == CYCLET_SKIM && left < 0 ? 0 : left;
    }
    /* A port may have left its counters running for the region that is now dropped. */
    (void)cyclet_read_first(core);
    for (core->top = base; frame; frame = frame->inner)
        cyclet_frame_wipe(frame);
}

/* A leaf's end gives up on a segment that reads less than its cost, as cycles may by chance, and a
 * trial would then find another end's cost. So the two trials that read a leaf's count come last.
 */
void cyclet_calibrate(void)
{
    unsigned runs = RUNS;

    for (const struct trial *trial = trials; trial < trials + sizeof trials / sizeof *trials;
         trial++) {
        const struct cyclet_pass *pass = NULL;
        int32_t least[CYCLET_PORT_COUNTERS];

        for (unsigned i = 0; i < CYCLET_PORT_COUNTERS; i++)
            least[i] = INT32_MAX;
        for (unsigned run = 0; run < runs; run++) {
            for (volatile unsigned wait = run; wait; wait--)
                continue; /* so that the runs do not keep step with such a clock */

            /* The gates are open only while masked, so that handlers still find them shut. */
            uintptr_t key = CYCLET_LOCK();
            struct cyclet_core *core = cyclet_this_core();

            pass = core->pass;
            cyclet_gates_open(core);
            run_trial(core, trial, least);
            cyclet_gates_shut(core);
            CYCLET_UNLOCK(key);
        }
        for (unsigned i = 0; i < pass->width; i++) {
            int32_t *cost = pass->slots[i].cost;

            cost[trial->cost] = least[i];
            if (pass->slots[i].restless && cost[CYCLET_INTO_OTHER] < CYCLET_SURE_TO_MOVE)
                runs = COARSE_RUNS;
            /* The nested leaf's count held both. */
            if (trial->cost == CYCLET_INTO_END)
                cost[CYCLET_OUT_OF_NESTED_BEGIN] -= least[i];
            cyclet_slot_add_costs(&pass->slots[i]);
        }
    }
}

bool cyclet_calibration_build(struct cyclet_context *context)
{
    struct cyclet_frame *frame = context->stack.base;
    struct cyclet_node *node = &context->root;

    for (unsigned depth = 0; depth < 2; depth++, frame = frame->inner) {
        if (!cyclet_frame_deepen(frame))
            return false;
        node = cyclet_child_get(node, depth ? inner : outer, false);
        if (!node)
            return false;
    }
    return true;
}

void cyclet_calibration_remove(struct cyclet_context *context)
{
    cyclet_node_free(context->root.first->first);
    cyclet_node_free(context->root.first);
    context->root.first = context->root.recent = NULL;
}
