/* The arithmetic of figures and histograms. */
#include <math.h>

#include "base/arith.h"
#include "model/profile.h"
#include "util/spelling.h"

uint64_t add_up(uint64_t a, uint64_t b)
{
    return a + b < a ? UINT64_MAX : a + b;
}

/* Most regions have no units of work, and nothing is wrong with that. */
static const struct figure *absent(const struct column *column)
{
    static const struct figure not_sampled = {.flags = CYCLET_FLAG_NOT_SAMPLED};
    static const struct figure blank = {0};

    return column && column->per_unit ? &blank : &not_sampled;
}

const struct figure *figure_of(const struct region *region, const struct column *column)
{
    return region && column && column->index < region->figure_count
               ? &region->figures[column->index]
               : absent(column);
}

struct figure *figure_to_fill(struct profile *profile, struct region *region,
                              const struct column *column)
{
    if (column->index >= region->figure_count) {
        region->figures = g_renew(struct figure, region->figures, profile->columns->len);
        for (unsigned i = region->figure_count; i < profile->columns->len; i++)
            region->figures[i] = *absent(profile->columns->pdata[i]);
        region->figure_count = profile->columns->len;
    }
    return &region->figures[column->index];
}

void figure_add(struct figure *sum, const struct figure *part, bool later)
{
    if (part->whole) {
        if (!sum->whole || later || (int32_t)(part->stamp - sum->stamp) > 0) {
            sum->last = part->last;
            sum->stamp = part->stamp;
        }
        sum->min = sum->whole ? MIN(sum->min, part->min) : part->min;
        sum->max = MAX(sum->max, part->max);
        sum->whole = true;
    }
    if (part->runs) {
        sum->low = sum->runs ? MIN(sum->low, part->low) : part->low;
        sum->high = MAX(sum->high, part->high);
        sum->runs += part->runs;
    }
    sum->flags |= part->flags;
    if (sum->total + part->total < sum->total || sum->per + part->per < sum->per)
        sum->flags |= CYCLET_FLAG_WRAPPED;
    sum->samples = add_up(sum->samples, part->samples);
    sum->total = add_up(sum->total, part->total);
    sum->per = add_up(sum->per, part->per);
    sum->self = add_up(sum->self, part->self);
    sum->places += part->places;

    /* These two say that there is no value, which is true of the sum only if it has none. */
    if (sum->per)
        sum->flags &= ~CYCLET_FLAG_UNAVAILABLE;
    else if (sum->samples && !(sum->flags & CYCLET_FLAG_OPEN)) /* a recursion has none yet */
        sum->flags |= CYCLET_FLAG_UNAVAILABLE;
    if (sum->samples || (sum->flags & (CYCLET_FLAG_UNAVAILABLE | FLAG_LOST)))
        sum->flags &= ~CYCLET_FLAG_NOT_SAMPLED;
}

void figure_infer_outermost(struct figure *figure)
{
    const uint32_t cut = CYCLET_FLAG_STOPPED | CYCLET_FLAG_PARTIAL; /* calls outside the range */

    if (!figure->whole || !figure->per || (figure->flags & cut) || figure->min > figure->max ||
        figure->max > figure->total || figure->total / figure->per >= figure->min)
        return;

    /* One call took the max and the others at least the min, or the other way round. */
    uint64_t most = 1 + (figure->total - figure->max) / figure->min;
    uint64_t least = 2 + (figure->total - figure->min - 1) / figure->max;
    if (figure->total == figure->min)
        least = 1;
    figure->per = MIN(least, most) + (most - MIN(least, most)) / 2;
    figure->flags |= least == most ? 0 : FLAG_RECURSIVE;
}

double figure_value(const struct figure *figure)
{
    return figure->per ? (double)figure->total / (double)figure->per : NAN;
}

void figure_one_run(struct figure *figure)
{
    figure->runs = figure->per > 0;
    figure->low = figure->high = figure->runs ? figure_value(figure) : 0;
}

static uint64_t time_of(uint64_t count, uint64_t hz, uint64_t shift)
{
    uint64_t ns = cyclet_scale(count, 1000000000, hz);

    return shift >> 63 ? ns - MIN(ns, 0 - shift) : add_up(ns, shift);
}

void profile_add_time(struct profile *profile, const struct column *timer, uint64_t hz)
{
    const struct column *clock = timer ? timer : profile_portable(profile, "cycles");
    const struct column *time = NULL;
    bool name_taken = false;

    hz = timer ? hz : profile->hz;
    if (!clock || !hz)
        return;
    for (unsigned i = 0; i < profile->columns->len; i++)
        name_taken |=
            same_spelling("time", ((const struct column *)profile->columns->pdata[i])->name);
    if (!name_taken)
        time = profile_add_column(profile, &(struct column){.kind = COLUMN_TIME, .name = "time"});
    for (unsigned i = 0; i < profile->regions->len; i++) {
        struct region *region = profile->regions->pdata[i];
        const struct time_shift *shift = &region->shift;

        if (region->elapsed.event == clock) {
            region->elapsed.ns = time_of(region->elapsed.total, hz, shift->own + shift->away);
            region->elapsed.flags |= shift->flags;
            region->elapsed.timed = true;
        }
        if (!time)
            continue;

        struct figure *figure = figure_to_fill(profile, region, time);
        const struct figure *counted = figure_of(region, clock);
        figure->total = time_of(counted->total, hz, shift->own);
        figure->per = counted->per;
        figure->samples = counted->samples;
        figure->flags = counted->flags | shift->flags;
        if (!shift->own) { /* else it is not known at which rate each part ran */
            figure->self = time_of(counted->self, hz, 0);
            figure->min = time_of(counted->min, hz, 0);
            figure->max = time_of(counted->max, hz, 0);
            figure->whole = counted->whole;
        }
        figure_one_run(figure);
    }
}

void elapsed_add(struct elapsed *sum, const struct elapsed *part)
{
    if (!part->places)
        return;
    sum->event = !sum->places || sum->event == part->event ? part->event : NULL;
    sum->timed = part->timed && (!sum->places || sum->timed);
    sum->ns = add_up(sum->ns, part->ns);
    sum->interruptions = add_up(sum->interruptions, part->interruptions);
    sum->total = add_up(sum->total, part->total);
    sum->flags |= part->flags | (sum->event ? 0 : CYCLET_FLAG_UNAVAILABLE);
    sum->places += part->places;
}

static gint compare_bins(gconstpointer a, gconstpointer b)
{
    uint64_t one = ((const struct bin *)a)->low;
    uint64_t other = ((const struct bin *)b)->low;

    return (one > other) - (one < other);
}

void histogram_add(struct histogram *histogram, const GArray *bins)
{
    GArray *all = g_array_append_vals(histogram->bins, bins->data, bins->len);
    unsigned kept = 0;

    g_array_sort(all, compare_bins);
    for (unsigned i = 0; i < all->len; i++) {
        const struct bin *bin = &g_array_index(all, struct bin, i);
        struct bin *before = kept ? &g_array_index(all, struct bin, kept - 1) : NULL;

        if (before && bin->low <= before->high) {
            before->high = MAX(before->high, bin->high);
            before->calls = add_up(before->calls, bin->calls);
        } else {
            g_array_index(all, struct bin, kept++) = *bin;
        }
    }
    g_array_set_size(all, kept);
}

uint64_t histogram_samples(const struct histogram *histogram)
{
    uint64_t samples = 0;

    for (unsigned i = 0; i < histogram->bins->len; i++)
        samples = add_up(samples, g_array_index(histogram->bins, struct bin, i).calls);
    return samples;
}

const struct bin *histogram_percentile(const struct histogram *histogram, unsigned percent)
{
    uint64_t samples = histogram_samples(histogram);
    uint64_t rank = samples / 100 * percent + (samples % 100 * percent + 99) / 100;

    for (unsigned i = 0; samples && i < histogram->bins->len; i++) {
        const struct bin *bin = &g_array_index(histogram->bins, struct bin, i);

        if (rank <= bin->calls)
            return bin;
        rank -= bin->calls;
    }
    return NULL;
}
