/* The part of a profile that a report shows, in its order, and what is derived from it. */
#ifndef TOOL_VIEW_H
#define TOOL_VIEW_H

#include "model/profile.h"

enum order {
    ORDER_RUN,
    ORDER_NAME,
    ORDER_CALLS,
    ORDER_TOTAL,
    ORDER_SELF,
    ORDER_MEAN,
    ORDER_MAX
};

struct selection {
    GPtrArray *events;  /* names; NULL or none means all */
    GPtrArray *filters; /* patterns; the same */
    enum order order;
};

struct row {
    const struct region *region;
    unsigned indent; /* 0 if the region around it is not shown */
};

struct load_row {
    const struct load *load;
    double share; /* or NAN */
};

struct view {
    const struct profile *profile;
    GPtrArray *events, *metrics; /* columns */
    const struct column *key;    /* to sort by: the first that was asked for, or cycles */
    GArray *rows;                /* parents first */
    GPtrArray *histograms;
    GPtrArray *samples;        /* of struct hot_samples */
    const char *sampled_first; /* if not NULL, a format that shows one event shows its samples */
    GArray *loads;             /* of struct load_row: by event, the greatest first */
    GHashTable *wholes;        /* for each CPU, each event's sum over all regions */
    GArray *stalls;            /* the causes that this profile's events can tell */
};

/* NULL, with a complaint, if the profile has no such event or region. */
struct view *view_new(const struct profile *profile, const struct selection *selection);
void view_free(struct view *view);

/* By its name in the dump, or by any name that a list takes for it. May be NULL. */
const struct column *column_named(const struct profile *profile, const char *name);

/* Complains that the profile has no such column, and offers the nearest. */
int complain_of_column(const struct profile *profile, const char *name);

/* The region's part of all that regions counted on its CPU, or NAN. */
double view_share(const struct view *view, const struct region *region, const struct column *event);

/* The same for its self count. */
double view_self_share(const struct view *view, const struct region *region,
                       const struct column *event);

/* Whether a --filter has its name or path. */
bool region_matches(const GPtrArray *filters, const struct region *region);

/* The regions that it shows and that have a deadline. To be freed. */
GPtrArray *view_deadlines(const struct view *view);

/* Whether any region that it shows was interrupted. */
bool view_has_interruptions(const struct view *view);

/* Those of a region's interruptions and elapsed time. */
uint32_t elapsed_flags(const struct region *region);

/* The flags of the figures that the histogram is of, and its own. */
uint32_t view_histogram_flags(const struct view *view, const struct histogram *histogram);

/* ---- stalls.c ---- */

struct stall {
    const char *name, *words;
    const struct column *event, *metric; /* one may be NULL */
};

/* Fills view->stalls. */
void view_find_stalls(struct view *view);

/* The part of the region's cycles that went on this cause, or NAN. Adds to `flags`. */
double view_stall(const struct view *view, const struct region *region, const struct stall *stall,
                  uint32_t *flags);

#endif
