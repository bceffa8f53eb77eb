/* The quick gates: a begin of a region that has run here before, and its matching end.
 *
 * There is one body for each. It is compiled once for any pass (set 0), and once more for each set
 * of counters that the port names, where the loops over slots fold to straight lines. They work in
 * words, on counts below half a word's range. Whatever is unusual leaves, before anything has
 * changed, for the careful gate. */
#include "gate.h"

/* How far round the ring a begin looks before it falls back on the search tree. */
#define GUESSES 4
#define MAX_QUICK_WIDTH 5

#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define FOR_SPEED 1
#define QUICK_SETS(X) CYCLET_PORT_QUICK_SETS(X)

CYCLET_INLINE unsigned nth_counter(uint32_t set, unsigned slot)
{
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
#define FOR_SPEED 0
#define QUICK_SETS(X)
#define nth_counter(set, slot) 0U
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

/* With a constant set, the readings and the counts live in registers. */
#define PREPARE() \
    cyclet_reading readings[CYCLET_PORT_COUNTERS]; \
    cyclet_reading *now = set ? readings : core->now; \
    uintptr_t counts[CYCLET_PORT_COUNTERS]

#define HAND_OVER() UNROLLED(core->now[nth_counter(set, i)] = now[nth_counter(set, i)])

CYCLET_INLINE uint32_t set_of(const struct cyclet_core *core, uint32_t set)
{
    return set ? set : core->pass->set;
}

CYCLET_INLINE bool is_small(uintptr_t count)
{
    return (intptr_t)count >= 0;
}

/* The segment that has just ended, less the cost of entering this gate. It is not small if it was
 * less than that. False if it does not fit a word. */
CYCLET_INLINE bool measure(const struct cyclet_core *core, uint32_t set, const cyclet_reading *now,
                           unsigned slot, unsigned into, uintptr_t *count)
{
    unsigned counter = set ? nth_counter(set, slot) : core->slots[slot].counter;
    uint64_t raw = cyclet_port_difference(&core->port, counter, core->mark[counter], now[counter]);

    *count = (uintptr_t)raw - (uintptr_t)core->slots[slot].cost[into];
    return raw == (uintptr_t)raw;
}

/* Takes off the cost of leaving the gate before. */
CYCLET_INLINE bool after(const struct cyclet_core *core, unsigned slot, unsigned out,
                         uintptr_t *count)
{
    *count -= (uintptr_t)core->slots[slot].cost[out];
    return is_small(*count);
}

CYCLET_INLINE struct cyclet_node *guess(struct cyclet_node *parent, const char *name)
{
    struct cyclet_node *node = parent->recent;

    if (CYCLET_RARELY(!node))
        return NULL;
    if (!CYCLET_RARELY(CYCLET_GET(node->name) != name))
        return node;
    /* A miss leaves `recent` alone, since a new region goes into the ring after it. */
    for (unsigned left = GUESSES; left; left--) {
        node = node->sibling;
        if (CYCLET_GET(node->name) == name)
            return parent->recent = node;
    }
    return NULL;
}

/* The analyser cannot see that each loop over the slots has the same length. */
/* NOLINTBEGIN(clang-analyzer-core.*) */

typedef void way_out(uintptr_t key, struct cyclet_core *core);

CYCLET_INLINE void begin(const char *name, struct cyclet_core *core, uintptr_t key,
                         const char *closer, uint32_t set, way_out *leave)
{
    PREPARE();
    struct cyclet_frame *top = core->top;

    if (top->hinder != CYCLET_FRAME_IDLE) {
        uint32_t review = cyclet_port_read_first(&core->port, set_of(core, set), now);

        CYCLET_BARRIER();
        if (CYCLET_RARELY(review || top->hinder)) {
            core->review = review;
            goto unusual;
        }
        unsigned out = top->exit;
        EACH_SLOT(if (CYCLET_RARELY(!measure(core, set, now, i, CYCLET_INTO_BEGIN, &counts[i]) ||
                                    !after(core, i, out, &counts[i]))) goto unusual);
        EACH_SLOT(cyclet_add(&top->shares[i].own, counts[i]));
    }

    struct cyclet_node *node = guess(top->node, name);
    struct cyclet_frame *frame = top->inner;
    if (CYCLET_RARELY(!node || !frame)) {
        core->credited = true;
        goto careful;
    }
    frame->node = node;
    frame->closer = closer;
    core->top = frame;
    leave(key, core);
    return;

unusual:
    HAND_OVER();
careful:
    cyclet_careful_begin(name, core, key, closer);
}

/* Adds what the frame has gathered to the last segment, unless the sum is not small. */
CYCLET_INLINE bool gather(const struct cyclet_share *share, uintptr_t *count)
{
    uint64_t both = share->own | share->inner;

    *count += (uintptr_t)share->own + (uintptr_t)share->inner;
    return both <= UINTPTR_MAX / 4 && is_small(*count);
}

CYCLET_INLINE void empty(struct cyclet_share *share, struct cyclet_cell *cell)
{
    cyclet_add(&cell->inner, (uintptr_t)share->inner);
    cyclet_put_small(&share->own, 0);
    cyclet_put_small(&share->inner, 0);
}

/* Records a call whose extremes are dealt with, and leaves to the outer frame. */
CYCLET_INLINE void finish(struct cyclet_core *core, uintptr_t key, struct cyclet_frame *frame,
                          struct cyclet_tally *tally, const uintptr_t *counts, unsigned out,
                          uint32_t set, way_out *leave)
{
    EACH_SLOT(cyclet_add(&tally->cells[i].total, counts[i]);
              cyclet_put_small(&tally->cells[i].last, counts[i]));
    cyclet_add(&tally->calls, 1);
    CYCLET_PUT(tally->stamp, ++core->stamp);
    cyclet_write_end(&frame->node->sequence);

    frame = frame->outer;
    core->top = frame;
    if (frame->hinder & CYCLET_FRAME_IDLE) {
        CYCLET_UNLOCK(key);
        return;
    }
    EACH_SLOT(cyclet_add(&frame->shares[i].inner, counts[i]));
    frame->exit = (uint8_t)out;
    leave(key, core);
}

CYCLET_INLINE bool matches(const struct cyclet_frame *frame, const char *closer)
{
    return frame->closer == closer && !CYCLET_GET(frame->node->care);
}

/* The commonest end: one segment is the whole call, and it is neither the least nor the greatest.
 * It is apart from the next so that it needs few registers. A count that is not small is above
 * every maximum. */
CYCLET_INLINE void end_leaf(struct cyclet_core *core, uintptr_t key, const char *closer,
                            uint32_t set, way_out *leave, cyclet_gate *end)
{
    PREPARE();
    uint32_t review = cyclet_port_read_first(&core->port, set_of(core, set), now);

    CYCLET_BARRIER();
    struct cyclet_frame *frame = core->top;
    struct cyclet_tally *tally = cyclet_tally_at(frame->node, set ? 0 : core->pass->offset);
    if (CYCLET_RARELY(review)) {
        core->review = review;
        goto unusual;
    }
    if (!FOR_SPEED || CYCLET_RARELY(!matches(frame, closer)) || CYCLET_RARELY(frame->exit))
        goto unusual;
    EACH_SLOT(if (CYCLET_RARELY(!measure(core, set, now, i, CYCLET_INTO_END, &counts[i])) ||
                  CYCLET_RARELY(counts[i] < (uintptr_t)tally->cells[i].min) ||
                  CYCLET_RARELY(counts[i] > (uintptr_t)tally->cells[i].max)) goto unusual);
    cyclet_write_begin(&frame->node->sequence);
    finish(core, key, frame, tally, counts, CYCLET_OUT_OF_LEAF, set, leave);
    return;

unusual:
    HAND_OVER();
    end(closer, core, key, closer); /* a scope's end needs no name, and that frees a register */
}

CYCLET_INLINE void end(const char *name, struct cyclet_core *core, uintptr_t key,
                       const char *closer, uint32_t set, way_out *leave)
{
    uintptr_t counts[CYCLET_PORT_COUNTERS];
    struct cyclet_frame *frame = core->top;
    struct cyclet_tally *tally = cyclet_tally_at(frame->node, set ? 0 : core->pass->offset);

    if (CYCLET_RARELY(core->review || !matches(frame, closer)))
        goto careful;
    EACH_SLOT(if (CYCLET_RARELY(!measure(core, set, core->now, i, CYCLET_INTO_END, &counts[i]) ||
                                !after(core, i, frame->exit, &counts[i]) ||
                                !gather(&frame->shares[i], &counts[i]))) goto careful);
    cyclet_write_begin(&frame->node->sequence);
    EACH_SLOT(empty(&frame->shares[i], &tally->cells[i]);
              cyclet_cell_extremes(&tally->cells[i], counts[i]));
    frame->exit = 0;
    finish(core, key, frame, tally, counts, CYCLET_OUT_OF_END, set, leave);
    return;

careful:
    cyclet_careful_end(name, core, key, closer);
}

/* NOLINTEND(clang-analyzer-core.*) */

/* The last read is a function of its own. Inlined, it is copied into paths that save different
 * registers, and what follows it is no longer always the same. */
#define DEFINE_GATES(set) \
    CYCLET_OUT_OF_LINE static void leave_##set(uintptr_t key, struct cyclet_core *core) \
    { \
        cyclet_port_read_last(&core->port, set_of(core, set), core->mark); \
        CYCLET_UNLOCK(key); \
    } \
    static void begin_##set(const char *name, struct cyclet_core *core, uintptr_t key, \
                            const char *closer) \
    { \
        begin(name, core, key, closer, set, leave_##set); \
    } \
    CYCLET_OUT_OF_LINE static void end_##set(const char *name, struct cyclet_core *core, \
                                             uintptr_t key, const char *closer) \
    { \
        end(name, core, key, closer, set, leave_##set); \
    } \
    static void end_leaf_##set(const char *name, struct cyclet_core *core, uintptr_t key, \
                               const char *closer) \
    { \
        (void)name; \
        end_leaf(core, key, closer, set, leave_##set, end_##set); \
    }

DEFINE_GATES(0)
QUICK_SETS(DEFINE_GATES)

void cyclet_gates_open(struct cyclet_core *core)
{
    core->begin = begin_0;
    core->end = end_leaf_0;

#define CHOOSE(quick) \
    if (cyclet_session.plan.pass_count == 1 && core->pass->set == (quick) && \
        core->pass->width <= MAX_QUICK_WIDTH) { \
        core->begin = begin_##quick; \
        core->end = end_leaf_##quick; \
    }
    QUICK_SETS(CHOOSE)
}
