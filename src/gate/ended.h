/* Telling features of the calls that end slowly. The core reaches this through cyclet_telling, so
 * that only a program with such a feature links it. */
#ifndef CYCLET_ENDED_H
#define CYCLET_ENDED_H

#include "marks.h"

struct cyclet_telling {
    /* For a top frame whose call has been added to its node, with this time away. */
    void (*tell_and_pop)(struct cyclet_call *call, uint64_t away);

    /* For an inner call of direct recursion, which has no frame. The node is watched. */
    void (*tell_of_repeat)(struct cyclet_node *node);
};

/* NULL until the next function has been called. */
extern const struct cyclet_telling *cyclet_telling;

/* A feature with a `measured` or an `ended` hook calls this first. */
void cyclet_tell_of_ends(void);

/* Tells the features that a call of a watched node has ended. Interrupts are on. */
void cyclet_announce(const struct cyclet_ended_call *ended);

uint64_t cyclet_count_of_call(const struct cyclet_ended_call *ended, unsigned slot);

#endif
