/* The quick gates: a begin of a region that has run here before, and its matching end.
 *
 * There is one body for each. It is compiled once for any pass (set 0), and once more for each set
 * of counters that the port names, where the loops over slots fold to straight lines. They work in
 * words, on counts below half a word's range. Whatever is unusual leaves for the careful gate,
 * which goes on from there. */
#include "gate.h"

#define MAX_QUICK_WIDTH 5

#if CYCLET_FOR_SPEED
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

/* With a constant set, the readings live in registers. */
#define PREPARE() \
    cyclet_reading readings[CYCLET_PORT_COUNTERS]; \
    cyclet_reading *now = set ? readings : core->now

#define HAND_OVER() \
    do { \
        UNROLLED(core->now[nth_counter(set, i)] = now[nth_counter(set, i)]) \
    } while (0)

CYCLET_INLINE uint32_t set_of(const struct cyclet_core *core, uint32_t set)
{
    return set ? set : core->pass->set;
}

CYCLET_INLINE uint32_t read_first(struct cyclet_core *core, uint32_t set, cyclet_reading *now)
{
    return set || CYCLET_FOR_SPEED ? cyclet_port_read_first(&core->port, set_of(core, set), now)
                                   : cyclet_read_first(core);
}

#ifndef CYCLET_PORT_READS_AGAIN
#define cyclet_port_read_again cyclet_port_read_last
#endif

/* The last read of a gate that has made a first one. */
CYCLET_INLINE void read_again(struct cyclet_core *core, uintptr_t key, uint32_t set)
{
    cyclet_port_read_again(&core->port, set, core->mark);
    CYCLET_UNLOCK(key);
}

CYCLET_INLINE uint64_t segment(const struct cyclet_core *core, uint32_t set,
                               const cyclet_reading *now, unsigned slot)
{
    unsigned counter = set ? nth_counter(set, slot) : core->slots[slot].counter;

    return cyclet_port_difference(&core->port, counter, core->mark[counter], now[counter]);
}

/* False if the segment does not fit a word. If it was less than its cost, the count is above
 * INTPTR_MAX. */
CYCLET_INLINE bool less_cost(uint64_t raw, int32_t cost, uintptr_t *count)
{
    *count = (uintptr_t)raw - (uintptr_t)cost;
    return !CYCLET_RARELY(raw != (uintptr_t)raw);
}

/* The analyser cannot see that each loop over the slots has the same length. */
/* NOLINTBEGIN(clang-analyzer-core.*) */

/* Adds the segment that has just ended to the top frame, unless it is long or the counter may have
 * stopped. */
CYCLET_INLINE bool credit(struct cyclet_core *core, struct cyclet_frame *top, unsigned slot,
                          uint64_t raw, int32_t cost)
{
    cyclet_sum *own = &top->shares[slot].own;
    uintptr_t count;

    if (!less_cost(raw, cost, &count))
        goto careful;
    if (CYCLET_RARELY(count > INTPTR_MAX)) {
        /* Cycles, or a coarse timer, may well read less than the cost. */
        if ((uintptr_t)raw > INTPTR_MAX || cost < 0 || (!raw && cost >= CYCLET_SURE_TO_MOVE))
            goto careful;
        cyclet_borrow(own);
    }
    cyclet_add(own, count);
    return true;

careful:
    core->credited = (uint8_t)slot;
    return false;
}

CYCLET_INLINE bool credit_framed(struct cyclet_core *core, struct cyclet_frame *top, uint32_t set,
                                 const cyclet_reading *now, unsigned into)
{
    const struct cyclet_slot *slots = core->slots;
    unsigned out = top->exit;

    EACH_SLOT(if (!credit(core, top, i, segment(core, set, now, i),
                          slots[i].cost[into] + slots[i].cost[out])) return false);
    return true;
}

/* The same after a leaf, in fewer steps. It credits every slot or none. */
CYCLET_INLINE bool credit_after_leaf(struct cyclet_core *core, uint32_t set,
                                     const cyclet_reading *now)
{
    uintptr_t counts[CYCLET_PORT_COUNTERS];
    uintptr_t top, slots;

    CYCLET_LOAD_PAIR(top, slots, &core->top);
    EACH_SLOT(if (!less_cost(segment(core, set, now, i),
                             ((const struct cyclet_slot *)slots)[i].cost[CYCLET_BETWEEN_LEAVES],
                             &counts[i]) ||
                  CYCLET_RARELY(counts[i] > INTPTR_MAX)) return false);
    EACH_SLOT(cyclet_add(&((struct cyclet_frame *)top)->shares[i].own, counts[i]));
    return true;
}

/* A begin that is not outermost. marks.c does those, since they have nothing to read first. */
CYCLET_INLINE void begin(const char *name, uintptr_t key, struct cyclet_core *core, uint32_t set,
                         cyclet_way_out *leave)
{
    PREPARE();
    uint32_t review = read_first(core, set, now);
    uintptr_t expected, state;

    CYCLET_BARRIER();
    if (CYCLET_RARELY(review)) {
        core->review = review;
        goto unusual;
    }
    CYCLET_LOAD_PAIR(expected, state, &core->expected);
    if (!CYCLET_FOR_SPEED || CYCLET_RARELY(state != CYCLET_STATE_AFTER_LEAF) ||
        CYCLET_RARELY(!credit_after_leaf(core, set, now))) {
        struct cyclet_frame *top = cyclet_leaf_settle(core);

        if (CYCLET_RARELY(top->hinder || !top->inner || !top->node->recent) ||
            !credit_framed(core, top, set, now, CYCLET_INTO_BEGIN))
            goto unusual;
        cyclet_leaf_take(core, top->node->recent, CYCLET_STATE_AFTER_LEAF, CYCLET_NESTED_LEAF);
        expected = (uintptr_t)core->expected;
    }
    if (!set) /* with several passes, a name may be swapped at any time: see watch.c */
        expected = (uintptr_t)CYCLET_GET(core->leaf->name);
    if (CYCLET_RARELY(expected != (uintptr_t)name) &&
        CYCLET_RARELY(!cyclet_leaf_turn(core, name))) {
        core->credited = UINT8_MAX;
        goto careful;
    }
    core->state = core->closer;
    CYCLET_ONE_PLACE(!set);
    CYCLET_ANYTHING(name);
    leave(name, key, core);
    return;

unusual:
    HAND_OVER();
careful:
    CYCLET_ONE_PLACE(!set);
    cyclet_careful_begin(name, key, core);
}

CYCLET_INLINE void sum(const struct cyclet_core *core, struct cyclet_tally *tally,
                       const uintptr_t *counts, uint32_t set)
{
    EACH_SLOT(cyclet_add(&tally->cells[i].total, counts[i]));
    cyclet_add(&tally->calls, 1);
}

CYCLET_INLINE void pass_outward(const struct cyclet_core *core, struct cyclet_frame *top,
                                const uintptr_t *counts, uint32_t set)
{
    EACH_SLOT(cyclet_add(&top->shares[i].inner, counts[i]));
}

/* A leaf's count, with the cell's least and greatest seen to. False if it does not fit, or was less
 * than its cost: no spread reaches that far. */
CYCLET_INLINE bool measure_leaf(const struct cyclet_core *core, struct cyclet_cell *cell,
                                unsigned slot, uint64_t raw, uintptr_t *count)
{
    const int32_t *cost = (const void *)((const char *)core->toll + slot * sizeof *core->slots);
    uintptr_t min, spread;

    if (!less_cost(raw, *cost, count))
        return false;
    CYCLET_LOAD_PAIR(min, spread, &cell->min);
    if (CYCLET_RARELY(*count - min > spread)) {
        if (*count > INTPTR_MAX)
            return false;
        CYCLET_BARRIER();
        cyclet_cell_note(cell, *count);
    }
    return true;
}

/* The commonest end, in which one segment is the whole call. It is apart from the next so that it
 * needs few registers. */
CYCLET_INLINE void end_leaf(struct cyclet_core *core, uintptr_t key, uintptr_t closer, uint32_t set,
                            cyclet_end_gate *end)
{
    PREPARE();
    uint32_t review = read_first(core, set, now);
    uintptr_t counts[CYCLET_PORT_COUNTERS];
    uintptr_t state, leaf, stamp;

    CYCLET_BARRIER();
    if (CYCLET_RARELY(review)) {
        core->review = review;
        goto unusual;
    }
    CYCLET_LOAD_PAIR(state, leaf, &core->state);
    struct cyclet_node *node = (struct cyclet_node *)leaf;
    if (CYCLET_RARELY((state ^ closer) | CYCLET_GET(node->care)))
        goto unusual;

    struct cyclet_tally *tally = cyclet_tally_at(node, set ? 0 : core->pass->offset);
    cyclet_write_begin(&node->sequence);
    EACH_SLOT(if (!measure_leaf(core, &tally->cells[i], i, segment(core, set, now, i),
                                &counts[i])) goto give_up);
    sum(core, tally, counts, set);
    CYCLET_LOAD_PAIR(stamp, state, &core->stamp);
    CYCLET_PUT(tally->stamp, (uint32_t)stamp);
    EACH_SLOT(CYCLET_PUT(tally->cells[i].last, counts[i]));
    cyclet_write_end(&node->sequence);
    core->state = state;
    if (state == CYCLET_STATE_IDLE) {
        CYCLET_UNLOCK(key);
        return;
    }
    pass_outward(core, core->top, counts, set);
    CYCLET_BARRIER();
    if (set)
        read_again(core, key, set);
    else
        cyclet_read_last(core, key, core);
    return;

give_up:
    cyclet_write_end(&node->sequence);
    CYCLET_BARRIER();
    closer = core->state; /* so that it need not be held */
unusual:
    HAND_OVER();
    CYCLET_ONE_PLACE(!set);
    end(core, key, closer);
}

/* The whole call's count, never below 0. False unless it fits with room to spare. */
CYCLET_INLINE bool gather(struct cyclet_share *share, uintptr_t *count)
{
    if (CYCLET_RARELY((share->own | share->inner) > INTPTR_MAX / 2)) {
        if ((int64_t)share->own >= 0 || share->inner > INTPTR_MAX / 2)
            return false;
        share->own = 0;
    }
    *count = (uintptr_t)share->own + (uintptr_t)share->inner;
    return true;
}

CYCLET_INLINE void empty(struct cyclet_share *share, struct cyclet_cell *cell)
{
    cyclet_add(&cell->inner, (uintptr_t)share->inner);
    cyclet_zero_small(&share->own);
    cyclet_zero_small(&share->inner);
}

CYCLET_INLINE void end(struct cyclet_core *core, uintptr_t key, uintptr_t closer, uint32_t set,
                       cyclet_way_out *leave)
{
    struct cyclet_frame *frame = cyclet_leaf_settle(core);
    struct cyclet_node *node = frame->node;
    uintptr_t counts[CYCLET_PORT_COUNTERS];

    if (CYCLET_RARELY(core->review || frame->closer != closer || CYCLET_GET(node->care)) ||
        !credit_framed(core, frame, set, core->now, CYCLET_INTO_END))
        goto careful;
    EACH_SLOT(if (!gather(&frame->shares[i], &counts[i])) goto credited);

    struct cyclet_tally *tally = cyclet_tally_at(node, set ? 0 : core->pass->offset);
    cyclet_write_begin(&node->sequence);
    EACH_SLOT(empty(&frame->shares[i], &tally->cells[i]);
              cyclet_cell_note(&tally->cells[i], counts[i]));
    sum(core, tally, counts, set);
    CYCLET_PUT(tally->stamp, (uint32_t)core->stamp++);
    cyclet_write_end(&node->sequence);
    core->top = frame = frame->outer;
    if (frame->hinder & CYCLET_FRAME_IDLE) {
        if (frame->hinder == CYCLET_FRAME_IDLE)
            cyclet_leaf_idle(core, node);
        CYCLET_UNLOCK(key);
        return;
    }
    pass_outward(core, frame, counts, set);
    frame->exit = CYCLET_OUT_OF_END;
    CYCLET_ONE_PLACE(!set);
    leave(core, key, core);
    return;

credited:
    core->credited = UINT8_MAX;
careful:
    CYCLET_ONE_PLACE(!set);
    cyclet_careful_end(core, key, closer);
}

/* NOLINTEND(clang-analyzer-core.*) */

#define DEFINE_GATES(set, leave) \
    static void begin_##set(const char *name, uintptr_t key, struct cyclet_core *core) \
    { \
        begin(name, key, core, set, leave); \
    } \
    CYCLET_OUT_OF_LINE static void end_##set(struct cyclet_core *core, uintptr_t key, \
                                             uintptr_t closer) \
    { \
        end(core, key, closer, set, leave); \
    } \
    static void end_leaf_##set(struct cyclet_core *core, uintptr_t key, uintptr_t closer) \
    { \
        end_leaf(core, key, closer, set, end_##set); \
    }

/* The last read is a function of its own. Inlined where several paths meet, it is copied into
 * paths that save different registers, and what follows it is no longer always the same. */
#define DEFINE_SET(set) \
    static void leave_##set(const void *spare, uintptr_t key, struct cyclet_core *core) \
    { \
        (void)spare; \
        cyclet_port_read_last(&core->port, set, core->mark); \
        CYCLET_UNLOCK(key); \
    } \
    CYCLET_APART static void again_##set(const void *spare, uintptr_t key, \
                                         struct cyclet_core *core) \
    { \
        (void)spare; \
        read_again(core, key, set); \
    } \
    DEFINE_GATES(set, again_##set)

DEFINE_GATES(0, cyclet_read_last)
QUICK_SETS(DEFINE_SET)

void cyclet_gates_open(struct cyclet_core *core)
{
    core->leave = cyclet_read_last;
    core->begin = begin_0;
    core->end = end_leaf_0;

#define CHOOSE(quick) \
    if (cyclet_session.plan.pass_count == 1 && core->pass->set == (quick) && \
        core->pass->width <= MAX_QUICK_WIDTH) { \
        core->begin = begin_##quick; \
        core->end = end_leaf_##quick; \
        core->leave = leave_##quick; \
    }
    QUICK_SETS(CHOOSE)
    if (CYCLET_SKIMS)
        core->skim_cost = (uint32_t)core->slots->cost[CYCLET_SKIM];
}
