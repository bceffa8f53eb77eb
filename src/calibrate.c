/* What the gates add to a count, measured by running them through real sites.
 *
 * A segment holds the tail of one gate and the head of the next, so its cost is one OUT_OF and one
 * INTO. Each trial below has just one cost that the earlier ones have not found. With those already
 * being subtracted, what is left in the open frame is that cost. The least of several runs is
 * taken, since the first are cold. */
#include "gate.h"

#define RUNS 5

#ifdef CYCLET_SITE_
#define SITE(gate, name) CYCLET_SITE_(gate, (const char *)(name))
#else
#define SITE(gate, name) gate(name)
#endif

static const char outer[] = "o";
static const char inner[] = "i";

static const uint8_t order[] = {
    CYCLET_INTO_END,    CYCLET_INTO_OTHER, CYCLET_INTO_BEGIN,         CYCLET_OUT_OF_CAREFUL_BEGIN,
    CYCLET_OUT_OF_LEAF, CYCLET_OUT_OF_END, CYCLET_OUT_OF_CAREFUL_END, CYCLET_OUT_OF_OTHER};

/* Each is a function of its own, so that the compiler cannot join their sites with jumps. */
#define TRIAL(name, sites) \
    CYCLET_OUT_OF_LINE static void name(void) \
    { \
        SITE(cyclet_gate_begin, outer); \
        sites; \
    }

TRIAL(then_end, SITE(cyclet_gate_end, outer))
TRIAL(then_pause, SITE(cyclet_gate_pause, outer))
TRIAL(then_begin, SITE(cyclet_gate_begin, inner))
TRIAL(then_child, SITE(cyclet_gate_begin, inner); SITE(cyclet_gate_end, inner);
      SITE(cyclet_gate_pause, outer))
TRIAL(then_others, SITE(cyclet_gate_poll, outer); SITE(cyclet_gate_pause, outer))

/* Sets the regions up so that the gates take the path whose cost is sought, runs one trial, and
 * lowers `least` to what it left. */
static void run_trial(struct cyclet_core *core, unsigned cost, int32_t *least)
{
    struct cyclet_frame *base = core->top;
    struct cyclet_frame *frame = base->inner;
    struct cyclet_node *node = base->node->first;
    const struct cyclet_tally *tally = cyclet_tally_at(node, core->pass->offset);

    if (cost == CYCLET_OUT_OF_CAREFUL_BEGIN)
        base->node->recent = NULL;
    node->first->care = cost == CYCLET_OUT_OF_CAREFUL_END ? CYCLET_CARE_OPEN : 0;
    node->care = 0;
    for (unsigned i = 0; i < core->pass->width; i++) {
        struct cyclet_cell *cell = &cyclet_tally_at(node->first, core->pass->offset)->cells[i];

        cell->min = cost == CYCLET_OUT_OF_LEAF ? 0 : INTPTR_MAX;
        cell->max = INTPTR_MAX;
    }

    if (cost == CYCLET_INTO_END)
        then_end();
    else if (cost == CYCLET_INTO_BEGIN)
        then_begin();
    else if (cost >= CYCLET_OUT_OF_LEAF && cost <= CYCLET_OUT_OF_CAREFUL_END)
        then_child();
    else if (cost == CYCLET_OUT_OF_OTHER)
        then_others();
    else
        then_pause();

    for (unsigned i = 0; i < core->pass->width; i++) {
        int32_t left =
            (int32_t)(cost == CYCLET_INTO_END ? tally->cells[i].last : frame->shares[i].own);

        if (left < least[i])
            least[i] = left;
    }
    /* A port may have left its counters running for the region that is now dropped. */
    (void)cyclet_read_first(core);
    for (core->top = base; frame; frame = frame->inner)
        cyclet_frame_wipe(frame);
}

/* A quick end gives up on a segment that reads less than its cost, as cycles may by chance, and the
 * trial would then find the careful end's cost. So the first cost is held back until the last. */
void cyclet_calibrate(void)
{
    int32_t into_end[CYCLET_PORT_COUNTERS];
    const struct cyclet_pass *pass = NULL;

    for (unsigned step = 0; step < sizeof order; step++) {
        int32_t least[CYCLET_PORT_COUNTERS];

        for (unsigned i = 0; i < CYCLET_PORT_COUNTERS; i++)
            least[i] = INT32_MAX;
        for (unsigned run = 0; run < RUNS; run++) {
            /* The gates are open only while masked, so that handlers still find them shut. */
            uintptr_t key = CYCLET_LOCK();
            struct cyclet_core *core = cyclet_this_core();

            pass = core->pass;
            cyclet_gates_open(core);
            run_trial(core, order[step], least);
            core->begin = core->end = NULL;
            CYCLET_UNLOCK(key);
        }
        for (unsigned i = 0; i < pass->width; i++)
            *(step ? &pass->slots[i].cost[order[step]] : &into_end[i]) = least[i];
    }
    for (unsigned i = 0; i < pass->width; i++)
        pass->slots[i].cost[CYCLET_INTO_END] = into_end[i];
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
