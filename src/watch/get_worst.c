/* A region's worst call, over all of its places. */
#include <cyclet/trace.h>

#include "../results/worst.h"
#include "watch.h"

struct worst_sum {
    struct cyclet_worst_figures figures;
    bool found;
};

_Static_assert(sizeof(struct worst_sum) <= CYCLET_LARGEST_SUM, "cyclet_gather has no room");

static void add_worst(void *state, const struct cyclet_node *node)
{
    struct worst_sum *sum = state;
    struct cyclet_worst_figures place;

    if (!cyclet_worst_of_node(&place, node))
        return;
    if (!sum->found || place.worst.elapsed > sum->figures.worst.elapsed)
        cyclet_copy(&sum->figures.worst, &place.worst, sizeof place.worst);
    sum->figures.misses += place.misses;
    sum->figures.flags |= place.flags;
    sum->found = true;
}

int cyclet_get_worst(const char *region, struct cyclet_worst *out)
{
    struct worst_sum sum;

    if (!region || !out)
        return CYCLET_ERR_ARGUMENT;
    cyclet_clear(&sum, sizeof sum);
    cyclet_clear(out, sizeof *out);
    out->elapsed_ns = out->own_ns = out->ended_ns = CYCLET_NS_UNKNOWN;
    out->flags = CYCLET_FLAG_NOT_SAMPLED;

    int error = cyclet_session.started ? cyclet_gather(region, add_worst, &sum, sizeof sum)
                                       : CYCLET_ERR_NOT_STARTED;
    if (error || !sum.found)
        return error ? error : CYCLET_ERR_UNAVAILABLE;

    const struct cyclet_worst_call *worst = &sum.figures.worst;
    const struct cyclet_watch *watch = cyclet_watch_find(region);
    uint64_t hz = cyclet_elapsed_hz();
    out->call = worst->call;
    out->elapsed_ns = cyclet_ns_of(worst->elapsed, hz);
    if (worst->call)
        out->own_ns = cyclet_ns_of(worst->own, hz);
    if (worst->call && !(CYCLET_LOAD(cyclet_tree.rate_changes) && !cyclet_plan.timers))
        out->ended_ns = cyclet_ns_of(worst->at, cyclet_now_hz());
    out->misses = sum.figures.misses;
    out->flags = sum.figures.flags | (hz ? 0 : CYCLET_FLAG_UNAVAILABLE) |
                 (watch && CYCLET_LOAD(watch->unchecked) ? CYCLET_FLAG_PARTIAL : 0);
    return hz ? 0 : CYCLET_ERR_UNAVAILABLE;
}
