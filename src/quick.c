/* The quick gates: a begin of a region that has run here before, and its matching end.
 *
 * There is one body for each. It is compiled once for any pass (set 0), and once more for each set
 * of counters that the port names, where the loops over slots fold to straight lines. Whatever is
 * unusual leaves, before anything has changed, for the careful gate. */
#include "gate.h"

/* How far round the ring a begin looks before it falls back on the search tree. */
#define GUESSES 8
#define MAX_QUICK_WIDTH 5

struct run {
    struct cyclet_core *core;
    const struct cyclet_slot *slots;
    const cyclet_reading *now;
    uintptr_t *segments;
    uint32_t set;
    unsigned into; /* the cost of entering this gate */
    unsigned out;  /* the cost of leaving the last */
};

#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define QUICK_SETS(X) CYCLET_PORT_QUICK_SETS(X)

CYCLET_INLINE unsigned counter_of(const struct run *run, unsigned slot)
{
    uint32_t set = run->set;

    if (!set)
        return run->slots[slot].counter;
    set &= slot > 0 ? set - 1 : set;
    set &= slot > 1 ? set - 1 : set;
    set &= slot > 2 ? set - 1 : set;
    set &= slot > 3 ? set - 1 : set;
    return (unsigned)__builtin_ctz(set);
}

#define STEP(slot, statement) \
    if (slot < __builtin_popcount(set)) { \
        const unsigned i = slot; \
        statement; \
    }
#define UNROLLED(statement) \
    STEP(0, statement) STEP(1, statement) STEP(2, statement) STEP(3, statement) STEP(4, statement)
#else
#define QUICK_SETS(X)
#define counter_of(run, slot) ((run)->slots[slot].counter)
#define UNROLLED(statement)
#endif

/* Runs the statement with `i` as each slot of the pass. */
#define EACH_SLOT(statement) \
    do { \
        UNROLLED(statement) \
        for (unsigned i = 0, width = set ? 0 : core->pass->width; i < width; i++) { \
            statement; \
        } \
    } while (0)

/* Whether the segment that has just ended fits a word and covers its cost. */
CYCLET_INLINE bool measure(const struct run *run, unsigned slot)
{
    const int32_t *costs = run->slots[slot].cost;
    unsigned counter = counter_of(run, slot);
    uint64_t raw = cyclet_port_difference(&run->core->port, counter, run->core->mark[counter],
                                          run->now[counter]);
    uintptr_t cost = (uintptr_t)(costs[run->into] + (run->out ? costs[run->out] : 0));

    if (CYCLET_RARELY(raw != (uintptr_t)raw || (uintptr_t)raw < cost))
        return false;
    run->segments[slot] = (uintptr_t)raw - cost;
    return true;
}

#define MEASURE_OR(give_up) EACH_SLOT(if (!measure(&run, i)) give_up)

/* The working state of a gate. With a constant set it all lives in registers. */
#define PREPARE(cost) \
    cyclet_reading readings[CYCLET_PORT_COUNTERS]; \
    cyclet_reading *now = set ? readings : core->now; \
    uintptr_t segments[CYCLET_PORT_COUNTERS]; \
    struct run run = {.core = core, .now = now, .segments = segments, .set = set, .into = (cost)}

#define HAND_OVER() UNROLLED(core->now[counter_of(&run, i)] = now[counter_of(&run, i)])

CYCLET_INLINE uint32_t set_of(const struct cyclet_core *core, uint32_t set)
{
    return set ? set : core->pass->set;
}

CYCLET_INLINE struct cyclet_node *guess(struct cyclet_node *parent, const char *name)
{
    struct cyclet_node *node = parent->recent;

    if (CYCLET_RARELY(!node))
        return NULL;
    if (CYCLET_GET(node->name) == name)
        return node;
    for (unsigned left = GUESSES; left; left--) {
        node = node->sibling;
        if (CYCLET_GET(node->name) == name) {
            parent->recent = node;
            return node;
        }
    }
    return NULL;
}

CYCLET_INLINE const char *closer_of(const char *name, uintptr_t scoped)
{
    return (const char *)((uintptr_t)name & (scoped - 1));
}

typedef void way_out(struct cyclet_core *core, uintptr_t key);

CYCLET_INLINE void begin(struct cyclet_core *core, uintptr_t key, const char *name, uintptr_t how,
                         uint32_t set, way_out *leave)
{
    PREPARE(CYCLET_INTO_BEGIN);
    struct cyclet_frame *top = core->top;
    uint32_t review = 0;

    if (top->hinder != CYCLET_FRAME_IDLE) {
        review = cyclet_port_read_first(&core->port, set_of(core, set), now);
        CYCLET_BARRIER();
        run.slots = core->pass->slots;
        run.out = top->exit;
        if (CYCLET_RARELY(review || top->hinder))
            goto unusual;
        MEASURE_OR(goto unusual);
        EACH_SLOT(cyclet_add(&top->shares[i].own, segments[i]));
    }

    struct cyclet_node *node = guess(top->node, name);
    struct cyclet_frame *frame = top->inner;
    if (CYCLET_RARELY(!node || !frame)) {
        how |= CYCLET_CREDITED;
        goto careful;
    }
    frame->node = node;
    frame->closer = closer_of(name, how);
    core->top = frame;
    leave(core, key);
    return;

unusual:
    HAND_OVER();
careful:
    cyclet_careful_begin(name, how, key, review);
}

CYCLET_INLINE void end(struct cyclet_core *core, uintptr_t key, const char *name, uintptr_t how,
                       uint32_t set, way_out *leave)
{
    PREPARE(CYCLET_INTO_END);
    uint64_t counts[CYCLET_PORT_COUNTERS];
    uint32_t review = cyclet_port_read_first(&core->port, set_of(core, set), now);

    CYCLET_BARRIER();
    struct cyclet_frame *frame = core->top;
    struct cyclet_node *node = frame->node;
    if (CYCLET_RARELY(review || frame->closer != closer_of(name, how) || CYCLET_GET(node->care)))
        goto careful;

    struct cyclet_tally *tally = cyclet_tally_at(node, set ? 0 : core->pass->offset);
    run.slots = core->pass->slots;
    if (!frame->exit) { /* one segment is the whole call */
        MEASURE_OR(goto careful);
        cyclet_write_begin(&node->sequence);
        EACH_SLOT(cyclet_add(&tally->cells[i].total, segments[i]);
                  cyclet_cell_extremes(&tally->cells[i], counts[i] = segments[i]));
    } else {
        run.out = frame->exit;
        MEASURE_OR(goto careful);
        cyclet_write_begin(&node->sequence);
        EACH_SLOT(frame->shares[i].own += segments[i];
                  counts[i] = cyclet_share_settle(&frame->shares[i], &tally->cells[i], true));
        frame->exit = 0;
    }
    cyclet_add(&tally->calls, 1);
    CYCLET_PUT(tally->stamp, ++core->stamp);
    cyclet_write_end(&node->sequence);

    frame = frame->outer;
    core->top = frame;
    if (!(frame->hinder & CYCLET_FRAME_IDLE)) {
        EACH_SLOT(frame->shares[i].inner += counts[i]);
        frame->exit = CYCLET_OUT_OF_END;
        leave(core, key);
        return;
    }
    CYCLET_UNLOCK(key);
    return;

careful:
    HAND_OVER();
    cyclet_careful_end(name, how, key, review);
}

/* The last read is a function of its own. Inlined, it is copied into paths that save different
 * registers, and what follows it is no longer always the same. */
#define DEFINE_GATES(set) \
    CYCLET_OUT_OF_LINE static void leave_##set(struct cyclet_core *core, uintptr_t key) \
    { \
        cyclet_port_read_last(&core->port, set_of(core, set), core->mark); \
        CYCLET_UNLOCK(key); \
    } \
    static void begin_##set(struct cyclet_core *core, uintptr_t key, const char *name, \
                            uintptr_t how) \
    { \
        begin(core, key, name, how, set, leave_##set); \
    } \
    static void end_##set(struct cyclet_core *core, uintptr_t key, const char *name, \
                          uintptr_t how) \
    { \
        end(core, key, name, how, set, leave_##set); \
    }

DEFINE_GATES(0)
QUICK_SETS(DEFINE_GATES)

void cyclet_gates_open(struct cyclet_core *core)
{
    core->begin = begin_0;
    core->end = end_0;

#define CHOOSE(quick) \
    if (cyclet_session.plan.pass_count == 1 && core->pass->set == (quick) && \
        core->pass->width <= MAX_QUICK_WIDTH) { \
        core->begin = begin_##quick; \
        core->end = end_##quick; \
    }
    QUICK_SETS(CHOOSE)
}
