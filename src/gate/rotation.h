/* More events than counters: each call of an outermost region takes one pass. The core reaches
 * this through cyclet_rotation, so that only a start which can give several passes links it. */
#ifndef CYCLET_ROTATION_H
#define CYCLET_ROTATION_H

#include "gate.h"

struct cyclet_rotation {
    /* The pass for a call of `node` that is about to begin, or NULL if it takes none of its own.
     * Interrupts are on for this one, and masked for the others. */
    const struct cyclet_pass *(*draw)(const struct cyclet_call *call,
                                      const struct cyclet_node *node);

    /* For the frame that has just been pushed for that call. */
    void (*begin)(const struct cyclet_call *call, const struct cyclet_pass *pass);

    /* For a frame with an `outer_pass` that is about to be popped. */
    void (*end)(const struct cyclet_call *call);

    /* Puts another pass on the counters. */
    void (*change)(struct cyclet_core *core, const struct cyclet_pass *pass);
};

extern const struct cyclet_rotation cyclet_rotation_in_turn;

/* NULL unless the plan has several passes. */
extern const struct cyclet_rotation *cyclet_rotation;

/* The pass that every call is to take, or NULL. */
extern const struct cyclet_pass *cyclet_fixed_pass;

#endif
