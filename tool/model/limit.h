/* A limit as it is typed: EVENT[.STATISTIC][@REGION]=AMOUNT. */
#ifndef TOOL_LIMIT_H
#define TOOL_LIMIT_H

#include "model/measure.h"

/* What is compared in each region. Either column may be NULL, and for calls both are. */
struct subject {
    const struct column *before, *after;
    enum statistic statistic;
};

enum limit_kind {
    LIMIT_WORSE,  /* on a change for the worse */
    LIMIT_FALL,   /* on a fall */
    LIMIT_BUDGET, /* on the value itself */
    LIMIT_KINDS
};

/* The option that gives each kind, with its dashes. */
extern const char *const limit_options[LIMIT_KINDS];

struct limit {
    enum limit_kind kind;
    const char *text;    /* as typed */
    const char *allowed; /* the part after '=' */
    struct subject subject;
    char *region; /* a name or path; NULL for all */
    mpq_t amount; /* a fraction of the old value if `relative` */
    bool relative;
    bool none; /* it lifts wider limits, and checks nothing */
    bool used; /* the old log has a figure that it applies to */
};

/* NULL, with a complaint, if it is malformed or its event was not counted in the old profile. For
 * a budget, the two profiles are the same. */
struct limit *limit_new(enum limit_kind kind, const char *text, const struct profile *before,
                        const struct profile *after);
void limit_free(gpointer limit);

bool subjects_equal(const struct subject *one, const struct subject *other);
bool higher_is_better(const struct subject *subject);

/* Exact, so that a change of just the limit passes. Both measures have values. */
bool limit_holds(const struct limit *limit, const struct measure *before,
                 const struct measure *after);

/* For a limit on the mean: whether it would hold if the new total had taken only the old calls. */
bool limit_holds_total(const struct limit *limit, const struct measure *old_mean,
                       const struct measure *old_total, const struct measure *new_total);

#endif
