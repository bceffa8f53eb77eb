/* Two profiles compared and judged by limits, or one judged by budgets. */
#ifndef TOOL_DIFF_H
#define TOOL_DIFF_H

#include "model/limit.h"
#include "model/view.h"

/* Flags that leave a figure good enough to judge. */
#define HARMLESS_FLAGS (CYCLET_FLAG_APPROXIMATE | CYCLET_FLAG_ESTIMATED)

/* From the best to the worst. */
enum verdict {
    VERDICT_OK,
    VERDICT_ADDED,
    VERDICT_REMOVED,
    /* These are warnings, and fail only a strict gate. */
    VERDICT_FLAGGED,    /* the limit holds, but of a figure that was flagged already */
    VERDICT_UNCHECKED,  /* the limit could not be applied */
    VERDICT_MORE_CALLS, /* the mean kept its limit, but the total did not */
    /* These fail. */
    VERDICT_DOUBTFUL,
    VERDICT_MISSING,
    VERDICT_FELL,
    VERDICT_OVER_LIMIT
};

enum spread {
    SPREAD_BEYOND, /* or not known */
    SPREAD_OF_RUNS,
    SPREAD_OF_CALLS
};

struct change {
    const struct region *region;                  /* the new one, if there is one */
    const struct region *old_region, *new_region; /* either may be NULL */
    struct subject subject;
    struct measure before, after;
    const struct limit *limit; /* the one that it broke, or else one that applies; may be NULL */
    enum verdict verdict;
    enum spread within;
    bool collapsed;   /* it fell to half or less */
    bool fewer_calls; /* it is a limited mean that did not, but its total did */
};

struct diff {
    const struct view *before, *after; /* the same for budgets */
    GArray *changes;
    bool strict;
    unsigned limited, warned, failed;      /* figures */
    unsigned deadlines, missed, unchecked; /* regions of the new log that have one */
    uint64_t unrecorded;                   /* calls, which no limit could reach */
};

/* Fills in the changes of the limited subjects and, unless there is only one view, the means of the
 * columns that either has. False, with a complaint, if a name means another thing on each side. */
bool diff_compare(struct diff *diff, const GPtrArray *limits);

bool diff_of_one_log(const struct diff *diff);
bool diff_fails(const struct diff *diff, const struct change *change);
bool diff_passed(const struct diff *diff);

/* Another statistic of a change's region and column, on one side. */
struct measure diff_measure(const struct diff *diff, const struct change *change, bool old,
                            enum statistic statistic);

/* The new column if there is one. For calls, a stand-in of that name. */
const struct column *change_column(const struct change *change);

#endif
