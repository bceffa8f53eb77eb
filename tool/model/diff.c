#include "model/diff.h"

#include <string.h>

#include "model/deadline.h"
#include "model/meaning.h"
#include "model/units.h"
#include "model/words.h"
#include "util/complain.h"

/* A cost that falls to a half may have been optimised away, and not down. */
#define COLLAPSE 2

bool diff_of_one_log(const struct diff *diff)
{
    return diff->before == diff->after;
}

bool diff_fails(const struct diff *diff, const struct change *change)
{
    return change->verdict >= (diff->strict ? VERDICT_FLAGGED : VERDICT_DOUBTFUL);
}

bool diff_passed(const struct diff *diff)
{
    return !diff->failed && !diff->missed &&
           !(diff->strict && (diff->unrecorded || diff->unchecked));
}

struct measure diff_measure(const struct diff *diff, const struct change *change, bool old,
                            enum statistic statistic)
{
    return old ? measure_of(diff->before->profile, change->old_region, change->subject.before,
                            statistic)
               : measure_of(diff->after->profile, change->new_region, change->subject.after,
                            statistic);
}

const struct column *change_column(const struct change *change)
{
    static const struct column calls = {.kind = COLUMN_EVENT, .name = "calls"};
    const struct subject *subject = &change->subject;

    return subject->after ? subject->after : subject->before ? subject->before : &calls;
}

/* A path is closer than a name, and a name than all regions. 0 if the limit does not apply. */
static int closeness(const struct limit *limit, const struct subject *subject,
                     const struct region *region)
{
    if (!subjects_equal(&limit->subject, subject))
        return 0;
    if (!limit->region)
        return 1;

    g_autoptr(GString) path = g_string_new(NULL);
    put_path(path, region);
    return !strcmp(limit->region, path->str) ? 3 : !strcmp(limit->region, region->name) ? 2 : 0;
}

static bool has_limit(const GPtrArray *limits, enum limit_kind kind, const struct subject *subject,
                      const struct region *region)
{
    for (unsigned i = 0; i < limits->len; i++) {
        const struct limit *limit = limits->pdata[i];

        if (limit->kind == kind && closeness(limit, subject, region))
            return true;
    }
    return false;
}

/* Whether it is a mean whose total and calls no limit of this kind speaks of. */
static bool total_is_unlimited(const struct change *change, const GPtrArray *limits,
                               enum limit_kind kind)
{
    const struct subject total = {change->subject.before, change->subject.after, STATISTIC_TOTAL};
    const struct subject calls = {.statistic = STATISTIC_CALLS};
    enum column_kind column = change_column(change)->kind;

    return change->subject.statistic == STATISTIC_MEAN &&
           (column == COLUMN_EVENT || column == COLUMN_TIME) &&
           !has_limit(limits, kind, &total, change->region) &&
           !has_limit(limits, kind, &calls, change->region);
}

/* After a reset, a region stays in the tree with no calls. */
static bool has_run(const struct region *region)
{
    return region && (region->calls || region->flags);
}

static enum verdict judge(const struct diff *diff, const struct change *change,
                          const struct limit *limit, const GPtrArray *limits)
{
    const struct measure *before = &change->before;
    const struct measure *after = &change->after;

    if (!before->per)
        return VERDICT_UNCHECKED;
    if (!after->per)
        return VERDICT_MISSING;
    if (!limit_holds(limit, before, after))
        return limit->kind == LIMIT_FALL ? VERDICT_FELL : VERDICT_OVER_LIMIT;
    if (after->flags & ~(limit->kind == LIMIT_BUDGET ? HARMLESS_FLAGS : before->flags))
        return VERDICT_DOUBTFUL;
    if (limit->kind == LIMIT_WORSE && total_is_unlimited(change, limits, LIMIT_WORSE)) {
        struct measure was = diff_measure(diff, change, true, STATISTIC_TOTAL);
        struct measure is = diff_measure(diff, change, false, STATISTIC_TOTAL);

        if (!limit_holds_total(limit, before, &was, &is))
            return VERDICT_MORE_CALLS;
    }
    if (before->misses_calls || after->misses_calls)
        return VERDICT_UNCHECKED;
    return before->flags & ~HARMLESS_FLAGS ? VERDICT_FLAGGED : VERDICT_OK;
}

/* All of the closest limits apply, so that one in percent and one absolute can be combined. */
static void apply_limits(const struct diff *diff, struct change *change, const GPtrArray *limits)
{
    /* A new region has nothing to be compared with, but one that cannot be measured must be told.
     */
    bool is_new = !has_run(change->old_region) && !change->before.per &&
                  (change->after.per || !has_run(change->new_region));
    int closest[LIMIT_KINDS] = {0};

    for (unsigned i = 0; i < limits->len; i++) {
        struct limit *limit = limits->pdata[i];
        int close = closeness(limit, &change->subject, change->region);

        limit->used |= close && (change->before.per || limit->none);
        closest[limit->kind] = MAX(closest[limit->kind], close);
    }
    for (unsigned i = 0; i < limits->len && !is_new; i++) {
        const struct limit *limit = limits->pdata[i];

        if (limit->none || !closest[limit->kind] ||
            closeness(limit, &change->subject, change->region) != closest[limit->kind])
            continue;

        enum verdict verdict = judge(diff, change, limit, limits);
        if (!change->limit || verdict > change->verdict) {
            change->verdict = verdict;
            change->limit = limit;
        }
    }
}

/* Repeated runs show how far a mean moves by itself. With one run a side, its calls must serve. */
static enum spread spread_of(const struct figure *before, const struct figure *after)
{
    double was = figure_value(before);
    double is = figure_value(after);

    if (was == is)
        return SPREAD_BEYOND;
    if (before->runs > 1 || after->runs > 1)
        return before->low <= after->high && after->low <= before->high ? SPREAD_OF_RUNS
                                                                        : SPREAD_BEYOND;
    if (before->whole && after->whole && (double)before->min <= is && is <= (double)before->max &&
        (double)after->min <= was && was <= (double)after->max)
        return SPREAD_OF_CALLS;
    return SPREAD_BEYOND;
}

static bool halved(const struct measure *before, const struct measure *after)
{
    return before->count && measure_value(after) * COLLAPSE <= measure_value(before);
}

/* A limit on falls says how much is expected, and then none is a surprise. */
static void note_collapse(const struct diff *diff, struct change *change, const GPtrArray *limits)
{
    if (higher_is_better(&change->subject) ||
        (!change->limit && change_column(change)->kind != COLUMN_EVENT))
        return;
    change->collapsed = halved(&change->before, &change->after) &&
                        !has_limit(limits, LIMIT_FALL, &change->subject, change->region);
    if (change->limit && !halved(&change->before, &change->after) &&
        total_is_unlimited(change, limits, LIMIT_FALL)) {
        struct measure was = diff_measure(diff, change, true, STATISTIC_TOTAL);
        struct measure is = diff_measure(diff, change, false, STATISTIC_TOTAL);

        change->fewer_calls = halved(&was, &is);
    }
}

static void compare(struct diff *diff, const GPtrArray *limits, const struct subject *subject,
                    const struct region *before, const struct region *after)
{
    struct change change = {after ? after : before, before, after, .subject = *subject};

    if (change_column(&change)->per_unit && lacks_units(before, subject->before) &&
        lacks_units(after, subject->after))
        return;
    change.before = diff_measure(diff, &change, true, subject->statistic);
    change.after = diff_measure(diff, &change, false, subject->statistic);
    if (!change.before.per != !change.after.per)
        change.verdict = change.after.per ? VERDICT_ADDED : VERDICT_REMOVED;
    apply_limits(diff, &change, limits);

    bool valued = change.before.per || change.after.per;
    bool open = change.region->flags & CYCLET_FLAG_OPEN;
    if (!change.limit && (diff_of_one_log(diff) || !(valued || open)))
        return;
    if (change.before.per && change.after.per) {
        if (subject->statistic == STATISTIC_MEAN)
            change.within =
                spread_of(figure_of(before, subject->before), figure_of(after, subject->after));
        note_collapse(diff, &change, limits);
    }
    diff->limited += change.limit != NULL;
    diff->failed += diff_fails(diff, &change);
    diff->warned += change.verdict >= VERDICT_FLAGGED && !diff_fails(diff, &change);
    g_array_append_val(diff->changes, change);
}

static void add_subject(GArray *subjects, struct subject subject)
{
    for (unsigned i = 0; i < subjects->len; i++)
        if (subjects_equal(&g_array_index(subjects, struct subject, i), &subject))
            return;
    g_array_append_val(subjects, subject);
}

static void add_means(const struct diff *diff, GArray *subjects, const GPtrArray *before,
                      const GPtrArray *after)
{
    for (unsigned i = 0; i < before->len; i++)
        add_subject(subjects,
                    (struct subject){before->pdata[i],
                                     profile_find_column(diff->after->profile, before->pdata[i]),
                                     STATISTIC_MEAN});
    for (unsigned i = 0; i < after->len; i++)
        add_subject(subjects,
                    (struct subject){profile_find_column(diff->before->profile, after->pdata[i]),
                                     after->pdata[i], STATISTIC_MEAN});
}

/* A deadline is a budget that the firmware has set itself. */
static void judge_deadlines(struct diff *diff)
{
    g_autoptr(GPtrArray) regions = view_deadlines(diff->after);
    g_autoptr(GPtrArray) unused = deadlines_unused(diff->after->profile);

    diff->deadlines = regions->len + unused->len;
    diff->unchecked = unused->len;
    for (unsigned i = 0; i < regions->len; i++) {
        const struct region *region = regions->pdata[i];

        diff->missed += region->deadline.misses > 0;
        diff->unchecked +=
            !deadline_is_checked(region) || (region->worst->flags & ~(uint32_t)HARMLESS_FLAGS);
    }
}

bool diff_compare(struct diff *diff, const GPtrArray *limits)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(struct subject));
    const GArray *befores = diff->before->rows;
    const GArray *afters = diff->after->rows;

    add_means(diff, all, diff->before->events, diff->after->events);
    add_means(diff, all, diff->before->metrics, diff->after->metrics);
    for (unsigned i = 0; i < limits->len; i++)
        add_subject(all, ((const struct limit *)limits->pdata[i])->subject);

    const struct subject *subjects = (void *)all->data;
    for (unsigned i = 0; i < all->len; i++)
        if (meanings_differ(subjects[i].before, subjects[i].after))
            return !complain("'%s' counts %s in the old log, but %s in the new one",
                             subjects[i].before->name, subjects[i].before->meaning,
                             subjects[i].after->meaning);
    judge_deadlines(diff);
    if (limits->len)
        diff->unrecorded = MAX(diff->before->profile->lost, diff->after->profile->lost);
    for (unsigned i = 0; i < afters->len; i++) {
        const struct region *after = g_array_index(afters, struct row, i).region;
        const struct region *before = profile_find_region(diff->before->profile, after);

        for (unsigned j = 0; j < all->len; j++)
            compare(diff, limits, &subjects[j], before, after);
    }
    for (unsigned i = 0; i < befores->len; i++) {
        const struct region *before = g_array_index(befores, struct row, i).region;
        bool gone = !profile_find_region(diff->after->profile, before);

        for (unsigned j = 0; gone && j < all->len; j++)
            compare(diff, limits, &subjects[j], before, NULL);
    }
    return true;
}
