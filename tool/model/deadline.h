/* Worst calls, deadlines, and the sentences that say why a call was late. */
#ifndef TOOL_DEADLINE_H
#define TOOL_DEADLINE_H

#include "model/view.h"

#define NS_UNKNOWN UINT64_MAX

/* A task, a handler or cyclet itself, which ran while the worst call was interrupted. */
struct other {
    const char *name;
    uint64_t kind; /* enum cyclet_load_kind */
    uint64_t ns;
};

/* A region's call with the greatest elapsed time. */
struct worst {
    uint64_t call;  /* from 1; 0 if that is not known, and with it `at` and the own time */
    uint64_t total; /* its elapsed time, in counts */
    uint64_t at;    /* its end, as a time of the timeline */
    uint64_t elapsed_ns, own_ns, ended_ns;
    uint32_t flags;
    GArray *others; /* the greatest first, or NULL */
};

/* Takes a copy of `part` if it is worse than what the region has. */
void region_offer_worst(struct profile *profile, struct region *region, const struct worst *part);

/* worst_sort_others comes after the last, and adds up those of one name. */
void worst_add_other(struct worst *worst, const struct other *other);
void worst_sort_others(struct worst *worst);

void worst_free(struct worst *worst);

/* Adds a region's deadline and worst call to another's. */
void deadline_merge(struct profile *profile, struct region *sum, const struct region *part);

/* Whether every call of a region with a deadline is known to have been held against it. */
bool deadline_is_checked(const struct region *region);

/* The names that have a deadline and no region. To be freed. */
GPtrArray *deadlines_unused(const struct profile *profile);

/* A time for people, as "11.4 ms". */
void put_time(GString *to, uint64_t ns);

/* For a region that has a deadline: "frame missed its 10 ms deadline in 1 of 100 calls. Call 37
 * took 11.4 ms: 3.2 ms its own, 8.0 ms in task radio." */
void put_deadline_answer(GString *to, const struct profile *profile, const struct region *region);

/* The view's regions with a deadline: those that missed it, and then the others, each with the
 * latest first. To be freed. */
GPtrArray *deadlines_by_lateness(const struct view *view);

/* The answer for each of those, and then for the deadlines whose regions never ran. */
GPtrArray *deadline_answers(const struct view *view);

#endif
