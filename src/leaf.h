/* The innermost region, while nothing has happened inside it.
 *
 * Most calls are leaves, and a leaf has nothing to gather, so a quick begin gives it no frame. It
 * only notes the region in the core. Anything but the matching end first settles the leaf, after
 * which the frames tell all. */
#ifndef CYCLET_LEAF_H
#define CYCLET_LEAF_H

#include "session.h"

/* core->state is one of these, or the closer of the open leaf. In all but FRAMED, core->leaf is the
 * child of the top frame that began last, and there is a frame inside that one. In FRAMED it is
 * still some node, since a quick end looks at it before it knows. */
#define CYCLET_STATE_IDLE 0U       /* the top frame is idle, and no more than that */
#define CYCLET_STATE_AFTER_LEAF 1U /* it counts unhindered, and a leaf's end left to it */
#define CYCLET_STATE_FRAMED 2U

/* How far round the ring a quick begin looks before it falls back on the search tree. */
#define CYCLET_GUESSES 4

/* Interrupts are masked for all of these. This one returns the top frame. */
CYCLET_INLINE struct cyclet_frame *cyclet_leaf_settle_here(struct cyclet_core *core)
{
    uintptr_t state = core->state;
    struct cyclet_frame *top = core->top;

    if (state == CYCLET_STATE_FRAMED)
        return top;

    struct cyclet_node *leaf = core->leaf;
    core->state = CYCLET_STATE_FRAMED;
    core->stamp++;
    top->node->recent = leaf;
    if (state < CYCLET_STATE_FRAMED) {
        top->exit = CYCLET_OUT_OF_LEAF;
        return top;
    }
    core->top = top = top->inner;
    top->node = leaf;
    top->closer = state;
    top->exit = (uint8_t)core->rest;
    return top;
}

struct cyclet_frame *cyclet_leaf_settle_apart(struct cyclet_core *core);

CYCLET_INLINE struct cyclet_frame *cyclet_leaf_settle(struct cyclet_core *core)
{
    return CYCLET_FOR_SPEED ? cyclet_leaf_settle_here(core) : cyclet_leaf_settle_apart(core);
}

_Static_assert(CYCLET_STATE_IDLE == CYCLET_OUT_OF_BEGIN &&
                   CYCLET_STATE_AFTER_LEAF == CYCLET_OUT_OF_NESTED_BEGIN,
               "`rest` tells which begin opened the leaf");

/* Makes ready for a child of the top frame to be the leaf. */
CYCLET_INLINE void cyclet_leaf_take(struct cyclet_core *core, struct cyclet_node *node,
                                    uintptr_t rest, unsigned toll)
{
    core->expected = CYCLET_GET(node->name);
    core->leaf = node;
    core->rest = rest;
    core->toll = &core->slots->cost[toll];
}

CYCLET_INLINE void cyclet_leaf_idle(struct cyclet_core *core, struct cyclet_node *node)
{
    cyclet_leaf_take(core, node, CYCLET_STATE_IDLE, CYCLET_INTO_END);
    core->state = CYCLET_STATE_IDLE;
}

/* From FRAMED, spares an outermost begin its first read. */
CYCLET_INLINE void cyclet_leaf_expect(struct cyclet_core *core)
{
    const struct cyclet_frame *top = core->top;

    if (top->hinder == CYCLET_FRAME_IDLE && top->inner && top->node->recent)
        cyclet_leaf_idle(core, top->node->recent);
}

/* Turns to the sibling of this name, if it is near in the ring. A miss leaves the leaf alone, since
 * a new region goes into the ring after it. */
CYCLET_INLINE bool cyclet_leaf_turn(struct cyclet_core *core, const char *name)
{
    struct cyclet_node *node = core->leaf;

    CYCLET_UNROLL
    for (unsigned left = CYCLET_GUESSES; left; left--) {
        node = node->sibling;
        if (CYCLET_GET(node->name) == name) {
            core->expected = name;
            core->leaf = node;
            core->stamp++;
            return true;
        }
    }
    return false;
}

#endif
