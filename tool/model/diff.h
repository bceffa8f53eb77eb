/* Two profiles compared, and judged by limits. */
#ifndef TOOL_DIFF_H
#define TOOL_DIFF_H

#include <gmp.h>

#include "model/view.h"

/* One event or metric on both sides. Either may be NULL. */
struct pair {
    const struct column *before, *after;
};

struct limit {
    const char *text;    /* as typed */
    const char *allowed; /* the part after '=' */
    struct pair columns;
    char *region; /* a name or path; NULL for all */
    mpq_t amount; /* a fraction of the old value if `relative` */
    bool relative;
    bool used; /* the old log has a figure that it applies to */
};

/* NULL, with a complaint, if it is malformed or its event was not counted in the old profile. */
struct limit *limit_new(const char *text, const struct profile *before,
                        const struct profile *after);
void limit_free(gpointer limit);

/* Exact, so that a change of just the limit passes. Both figures have values. */
bool limit_holds(const struct limit *limit, const struct figure *before,
                 const struct figure *after);

/* Whether a greater value is the better one. */
bool more_is_better(const struct column *column);

enum verdict {
    VERDICT_OK,
    VERDICT_ADDED,
    VERDICT_REMOVED,
    /* These fail. */
    VERDICT_OVER_LIMIT,
    VERDICT_MISSING,
    VERDICT_DOUBTFUL
};

enum spread {
    SPREAD_BEYOND, /* or not known */
    SPREAD_OF_RUNS,
    SPREAD_OF_CALLS
};

struct change {
    const struct region *region; /* the new one, if there is one */
    const struct column *column; /* the same */
    const struct figure *before, *after;
    const struct limit *limit; /* the one that it broke, or else one that applies; may be NULL */
    enum verdict verdict;
    enum spread within;
    bool collapsed;
};

struct diff {
    const struct view *before, *after;
    GArray *changes;
    unsigned limited, failed;
};

/* Fills in the changes of the columns that either view has, and of the limited ones. */
void diff_compare(struct diff *diff, const GPtrArray *limits);

#endif
