/* The distribution of one event in one region, and its percentiles. */
#include <cyclet/tasks.h>

#include "../base/arith.h"
#include "../base/pool.h"
#include "../gate/call_out.h"
#include "../output/dump_worst.h"
#include "../results/worst.h"
#include "watch.h"

CYCLET_NO_FLOATS_BEGIN

/* The bits of a value that lie below its `precision` leading ones. */
static uint64_t dropped_bits(uint64_t value, unsigned precision)
{
    uint32_t high = (uint32_t)(value >> 32);

    if (precision == 64)
        return 0;

    uint32_t top = cyclet_ones_up_to(high ? high : (uint32_t)value);
    uint64_t mask = high ? (uint64_t)top << 32 | UINT32_MAX : top;
    for (; precision && mask; precision--)
        mask >>= 1;
    return mask;
}

uint64_t cyclet_bin_high(uint64_t low, unsigned precision)
{
    return low | dropped_bits(low, precision);
}

/* With one bit left there are only 65 bins to be had, so this always makes room in the end. */
static void coarsen(struct cyclet_histogram *histogram)
{
    struct cyclet_bin *bins = histogram->bins;
    unsigned kept = 0;

    do
        histogram->precision--;
    while (histogram->precision > 1 &&
           !dropped_bits(bins[CYCLET_BINS - 1].low, histogram->precision));
    for (unsigned i = 0; i < histogram->used; i++) {
        uint64_t low = bins[i].low & ~dropped_bits(bins[i].low, histogram->precision);

        if (kept && bins[kept - 1].low == low) {
            bins[kept - 1].calls += bins[i].calls;
        } else {
            bins[kept].calls = bins[i].calls;
            bins[kept++].low = low;
        }
    }
    histogram->used = (uint8_t)kept;
}

static bool try_to_add(struct cyclet_histogram *histogram, uint64_t count)
{
    volatile struct cyclet_bin *bins = histogram->bins; /* or the shift becomes a memmove */
    uint64_t low = count & ~dropped_bits(count, histogram->precision);
    unsigned at = 0;

    for (unsigned end = histogram->used; at < end;) {
        unsigned middle = (at + end) / 2;

        if (bins[middle].low < low)
            at = middle + 1;
        else
            end = middle;
    }
    if (at == histogram->used || bins[at].low != low) {
        if (histogram->used == CYCLET_BINS)
            return false;
        for (unsigned i = histogram->used++; i > at; i--) {
            bins[i].low = bins[i - 1].low;
            bins[i].calls = bins[i - 1].calls;
        }
        bins[at].low = low;
        bins[at].calls = 0;
    }
    bins[at].calls = bins[at].calls + 1;
    return true;
}

static void add_to_histogram(struct cyclet_histogram *histogram, uint64_t count)
{
    for (bool added = false; !added;) {
        uintptr_t key = cyclet_spin_lock();

        added = try_to_add(histogram, count);
        if (!added)
            coarsen(histogram);
        cyclet_spin_unlock(key);
    }
}

struct timed_call {
    struct cyclet_histogram *histogram;
    const struct cyclet_ended_call *call;
};

static void add_elapsed_time(const void *argument)
{
    const struct timed_call *timed = argument;
    uint64_t ns = cyclet_ns_of(cyclet_elapsed_of_call(timed->call), cyclet_elapsed_hz());

    if (ns != CYCLET_NS_UNKNOWN)
        add_to_histogram(timed->histogram, ns);
    else
        CYCLET_STORE(cyclet_watch_find(timed->call->node->name)->unchecked, true);
}

static void add_call(struct cyclet_histogram *histogram, const struct cyclet_ended_call *call)
{
    int slot = cyclet_pass_find(call->pass, histogram->event);

    if (histogram->event == CYCLET_OF_ELAPSED)
        cyclet_call_out(add_elapsed_time, &(const struct timed_call){histogram, call});
    else if (slot >= 0)
        add_to_histogram(histogram, call->counts[slot]);
}

/* As cyclet_event_find. An event's label comes before the word for elapsed time. */
static int find_subject(const char *event)
{
    int at = cyclet_event_find(event);
    bool unknown = at < 0 && event && cyclet_session.started;

    return unknown && cyclet_name_equal(cyclet_trim(event, cyclet_length(event)), "elapsed")
               ? (int)CYCLET_OF_ELAPSED
               : at;
}

static uint32_t flags_of_subject(const struct cyclet_watch *watch, unsigned event)
{
    struct cyclet_stats stats;
    struct cyclet_elapsed elapsed;

    if (event == CYCLET_OF_ELAPSED) {
        (void)cyclet_get_elapsed(watch->name, &elapsed);
        return elapsed.flags | (CYCLET_LOAD(watch->unchecked) ? CYCLET_FLAG_PARTIAL : 0);
    }
    (void)cyclet_get_nth(watch->name, event, &stats);
    return stats.flags;
}

static struct cyclet_histogram *find_histogram(const struct cyclet_watch *watch, int event)
{
    struct cyclet_histogram *histogram = watch ? CYCLET_LOAD(watch->histograms) : NULL;

    while (histogram && histogram->event != event)
        histogram = histogram->next;
    return histogram;
}

/* The nearest rank: samples * percent / 100, rounded up. */
static uint64_t rank_of(uint64_t samples, unsigned percent)
{
    uint64_t rest;
    uint64_t hundreds = cyclet_divide(samples, 100, &rest);

    return cyclet_scale(hundreds, percent, 1) +
           cyclet_divide((uint32_t)rest * percent + 99, 100, &rest);
}

int cyclet_percentile_of(const struct cyclet_watch *watch, const struct cyclet_histogram *histogram,
                         unsigned percent, struct cyclet_percentile *out)
{
    uint32_t flags = flags_of_subject(watch, histogram->event);
    const struct cyclet_bin *bin = histogram->bins;
    uintptr_t key = cyclet_spin_lock();

    out->samples = 0;
    out->flags = flags | CYCLET_FLAG_NOT_SAMPLED;
    for (unsigned i = 0; i < histogram->used; i++)
        out->samples += bin[i].calls;
    if (out->samples) {
        for (uint64_t rank = rank_of(out->samples, percent); rank > bin->calls; bin++)
            rank -= bin->calls;
        out->low = bin->low;
        out->high = cyclet_bin_high(bin->low, histogram->precision);
        out->flags = flags;
    }
    cyclet_spin_unlock(key);
    return out->samples ? 0 : CYCLET_ERR_UNAVAILABLE;
}

int cyclet_get_percentile(const char *region, const char *event, unsigned percent,
                          struct cyclet_percentile *out)
{
    if (!out)
        return CYCLET_ERR_ARGUMENT;
    cyclet_clear(out, sizeof *out);
    out->flags = CYCLET_FLAG_NOT_SAMPLED;

    int at = region && percent && percent <= 100 ? find_subject(event) : CYCLET_ERR_ARGUMENT;
    if (at < 0)
        return at;

    const struct cyclet_watch *watch = cyclet_watch_find(region);
    const struct cyclet_histogram *histogram = find_histogram(watch, at);
    return histogram ? cyclet_percentile_of(watch, histogram, percent, out) : CYCLET_ERR_NOT_FOUND;
}

int cyclet_keep_histogram(const char *region, const char *event)
{
    struct cyclet_watch *watch;
    int at = find_subject(event);
    bool timed = at == CYCLET_OF_ELAPSED;

    if (at < 0)
        return at;
    if (timed ? !cyclet_elapsed_hz() : !cyclet_plan.events[at].counters)
        return CYCLET_ERR_UNAVAILABLE;
    if (timed && !cyclet_keep_worst_calls()) /* which brings the flags of elapsed time to a dump */
        return CYCLET_ERR_MEMORY;
    int error =
        cyclet_watch_get(region, CYCLET_NODE_WATCHED | (timed ? CYCLET_NODE_TIMED : 0), &watch);
    if (error || find_histogram(watch, at))
        return error;

    struct cyclet_histogram *histogram = cyclet_pool_keep(sizeof *histogram);
    if (!histogram || !cyclet_feature_get(&cyclet_histogram_hooks, sizeof(struct cyclet_feature)))
        return CYCLET_ERR_MEMORY;
    histogram->event = (uint16_t)at;
    histogram->precision = 64;

    uintptr_t key = cyclet_spin_lock();
    if (!watch->add)
        watch->add = add_call;
    histogram->next = watch->histograms;
    CYCLET_STORE(watch->histograms, histogram);
    cyclet_spin_unlock(key);
    return 0;
}

CYCLET_NO_FLOATS_END
