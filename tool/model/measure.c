#include "model/measure.h"

#include <math.h>

const char *const statistic_names[STATISTICS] = {"mean", "total", "self", "min", "max", "calls"};

/* A region that has begun but never ended has no number of calls yet. */
static struct measure calls_of(const struct profile *profile, const struct region *region)
{
    if (!region)
        return (struct measure){.flags = CYCLET_FLAG_NOT_SAMPLED};

    bool known = region->calls || !(region->flags & CYCLET_FLAG_OPEN);
    return (struct measure){region->calls, known ? profile->runs : 0, 1, 1, region->flags, false};
}

struct measure measure_of(const struct profile *profile, const struct region *region,
                          const struct column *column, enum statistic statistic)
{
    const struct figure *figure = figure_of(region, column);
    struct measure measure = {figure->total, figure->per, 1, 1, figure->flags, false};

    if (statistic == STATISTIC_CALLS)
        return calls_of(profile, region);
    if (statistic == STATISTIC_MEAN || !figure->per)
        return measure;
    measure.flags &= ~FLAG_RECURSIVE; /* which is about the mean alone */
    if (statistic == STATISTIC_MIN || statistic == STATISTIC_MAX) {
        measure.count = statistic == STATISTIC_MIN ? figure->min : figure->max;
        measure.per = figure->whole;
        measure.misses_calls = figure->samples < region->calls;
        return measure;
    }
    measure.count = statistic == STATISTIC_SELF ? figure->self : figure->total;
    measure.per = profile->runs;
    if (figure->samples && figure->samples < region->calls) {
        measure.calls = region->calls;
        measure.samples = figure->samples;
    }
    return measure;
}

double measure_value(const struct measure *measure)
{
    if (!measure->per)
        return NAN;
    return (double)measure->count / (double)measure->per * (double)measure->calls /
           (double)measure->samples;
}

static void set_fraction(mpq_t value, uint64_t above, uint64_t below)
{
    mpz_import(mpq_numref(value), 1, 1, sizeof above, 0, 0, &above);
    mpz_import(mpq_denref(value), 1, 1, sizeof below, 0, 0, &below);
    mpq_canonicalize(value);
}

void measure_exactly(mpq_t value, const struct measure *measure)
{
    mpq_t scale;

    mpq_init(scale);
    set_fraction(value, measure->count, measure->per);
    set_fraction(scale, measure->calls, measure->samples);
    mpq_mul(value, value, scale);
    mpq_clear(scale);
}
