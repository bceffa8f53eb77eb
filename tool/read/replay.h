/* One core's entries, turned into slices, turns, notes and gaps. */
#ifndef TOOL_REPLAY_H
#define TOOL_REPLAY_H

#include "model/timeline.h"

/* An `events` record. */
struct batch {
    uint64_t first; /* the number of its first event */
    uint64_t time, hz;
    const char *data;
    unsigned core;
};

struct replay *replay_new(struct timeline *timeline, unsigned core);

/* Batches come in order. Events that have been replayed already are passed over. */
void replay_batch(struct replay *replay, const struct batch *batch);

/* `events` is how many the core has had. Frees the replay. */
void replay_finish(struct replay *replay, uint64_t events);

#endif
