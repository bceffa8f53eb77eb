/* Deadlines, and who ran while a call with a deadline was interrupted. */
#ifndef CYCLET_DEADLINE_H
#define CYCLET_DEADLINE_H

#include "watch.h"

struct cyclet_deadline {
    uint32_t microseconds; /* 0 if it has been withdrawn */
    uint64_t limit, hz;    /* the same in counts, at the rate that was last seen */
    struct cyclet_notice on_miss;
};

/* A task or a handler that has run in the place of a region. */
struct cyclet_culprit {
    struct cyclet_culprit *next;
    const struct cyclet_node *who; /* a task's root, a handler's region, or NULL for cyclet */
    uint64_t open;                 /* its time in the open call */
    uint64_t worst;                /* and in the worst */
    uint32_t name_hash;            /* as of the worst call, since a root may go to another task */
};

/* One place of a region that has a deadline. */
struct cyclet_timed_place {
    struct cyclet_timed_place *next;
    const struct cyclet_node *node; /* NULL once that has been freed */
    struct cyclet_culprit *culprits;
    uint64_t worst_at; /* the end of the call that their `worst` are of */
    uint64_t worst_hz; /* the rate then, if it has changed since; else 0 */

    /* While a call is open: its context, and what has run on which core since when. */
    const struct cyclet_context *context, *running;
    const struct cyclet_core *core;
    uint64_t since, own_since; /* by the core's time, and by the clock of what has run */
};

struct cyclet_deadlines {
    struct cyclet_feature feature;
    struct cyclet_timed_place *places;
};

/* ---- culprits.c: the feature's hooks ---- */

struct cyclet_timed_place *cyclet_timed_place_find(const struct cyclet_feature *feature,
                                                   const struct cyclet_node *node);
void cyclet_culprits_made(struct cyclet_feature *feature, struct cyclet_node *node);

extern const struct cyclet_hooks cyclet_deadline_hooks;

/* ---- deadline_report.c: those that only a report runs ---- */

void cyclet_dump_deadlines(struct cyclet_feature *feature, struct cyclet_writer *out);
void cyclet_dump_culprits(struct cyclet_feature *feature, struct cyclet_writer *out,
                          const struct cyclet_place *walked);
void cyclet_print_misses(struct cyclet_feature *feature, struct cyclet_printer *printer);

#endif
