/* Ratios of events, from the passes that count all of their operands, and cycles as time. */
#include "../base/arith.h"
#include "../gate/timer.h"
#include "results.h"

#define MILLION 1000000U

struct ratio_sum {
    struct cyclet_metric metric;
    struct cyclet_time_shift shift;
    const struct cyclet_ratio *ratio; /* with no denominator it is time, of an outermost call */
};

int cyclet_time_event(void)
{
    return cyclet_plan.timers ? cyclet_plan.passes->slots->event : cyclet_cycles_event();
}

uint64_t cyclet_time_hz(void)
{
    return cyclet_plan.timers ? cyclet_timer->hz : cyclet_clock_hz();
}

void cyclet_shift_add(struct cyclet_time_shift *sum, const struct cyclet_node *node)
{
    const struct cyclet_extra *extra = CYCLET_LOAD(node->extra);
    uint32_t flags = CYCLET_LOAD(node->flags);

    if (flags & CYCLET_NODE_MISTIMED)
        sum->flags = CYCLET_FLAG_PARTIAL;
    if (extra && !(flags & CYCLET_NODE_STALE)) {
        sum->own += CYCLET_LOAD64(extra->own_shift);
        sum->away += CYCLET_LOAD64(extra->away_shift);
    }
}

/* Each place's shift is rounded, so the sum of several may come a little below 0. */
uint64_t cyclet_time_of(uint64_t count, uint64_t shift)
{
    uint64_t ns = cyclet_scale(count, CYCLET_BILLION, cyclet_time_hz());

    return (int64_t)shift < 0 && ns < 0 - shift ? 0 : ns + shift;
}

static bool has_operands(const struct cyclet_pass *pass, const struct cyclet_ratio *ratio)
{
    for (unsigned i = 0; i < 3; i++)
        if (ratio->operands[i] != CYCLET_NONE && cyclet_pass_find(pass, ratio->operands[i]) < 0)
            return false;
    return !ratio->note;
}

static void add_operands(struct cyclet_metric *sum, const struct cyclet_ratio *ratio,
                         const struct cyclet_node *node)
{
    const struct cyclet_pass *pass = cyclet_plan.passes;

    sum->flags |= CYCLET_LOAD(node->flags) & CYCLET_NODE_PUBLIC;
    for (; pass != cyclet_plan.passes + cyclet_plan.pass_count; pass++) {
        if (!has_operands(pass, ratio))
            continue;

        uint64_t calls = cyclet_calls_in_pass(node, pass);
        if (!calls)
            continue;
        sum->samples += calls;
        if (ratio->operands[2] == CYCLET_NONE)
            sum->denominator += calls - cyclet_inner_calls(node, pass);
        for (unsigned i = 0; i < 3; i++) {
            int slot = cyclet_pass_find(pass, ratio->operands[i]);

            if (slot >= 0)
                sum->flags |= cyclet_slot_total(i < 2 ? &sum->numerator : &sum->denominator, node,
                                                pass, (unsigned)slot);
        }
    }
}

static void sum_ratio(void *state, const struct cyclet_node *node)
{
    struct ratio_sum *sum = state;

    add_operands(&sum->metric, sum->ratio, node);
    cyclet_shift_add(&sum->shift, node);
}

static void flag_ratio(struct cyclet_metric *metric, const struct cyclet_ratio *ratio)
{
    if (!ratio->note && !metric->samples)
        metric->flags |= CYCLET_FLAG_NOT_SAMPLED;
    else if (!metric->denominator)
        metric->flags |= CYCLET_FLAG_UNAVAILABLE;
    else if (cyclet_ratio_kind(ratio) == CYCLET_KIND_SHARE &&
             metric->numerator > metric->denominator)
        metric->flags |= CYCLET_FLAG_DOUBTFUL;
}

void cyclet_ratio_of_snapshot(struct cyclet_metric *out, const struct cyclet_ratio *ratio)
{
    cyclet_clear(out, sizeof *out);
    add_operands(out, ratio, cyclet_session.snapshot);
    flag_ratio(out, ratio);
}

int cyclet_cycles_to_ns(uint64_t cycles, uint64_t *ns)
{
    uint64_t hz = cyclet_clock_hz();

    if (!ns)
        return CYCLET_ERR_ARGUMENT;
    if (!hz)
        return CYCLET_ERR_UNAVAILABLE;
    *ns = cyclet_scale(cycles, CYCLET_BILLION, hz);
    return 0;
}

static int finish_metric(struct cyclet_metric *metric, const struct ratio_sum *sum)
{
    const struct cyclet_ratio *ratio = sum->ratio;

    cyclet_copy(metric, &sum->metric, sizeof *metric);
    if (!ratio->note && ratio->operands[2] == CYCLET_NONE) {
        if (!cyclet_time_hz()) {
            metric->flags |= CYCLET_FLAG_UNAVAILABLE;
            return CYCLET_ERR_UNAVAILABLE;
        }
        metric->numerator = cyclet_time_of(metric->numerator, sum->shift.own);
        metric->flags |= sum->shift.flags;
    }
    flag_ratio(metric, ratio);
    if (!metric->denominator)
        return CYCLET_ERR_UNAVAILABLE;
    metric->millionths = cyclet_scale(metric->numerator, MILLION, metric->denominator);
    return 0;
}

/* Sets `*ratio` to the metric of this name. `time` is room for the one that is in no list. */
static int find_ratio(const char *metric, const struct cyclet_ratio **ratio,
                      struct cyclet_ratio *time)
{
    if (!metric)
        return CYCLET_ERR_ARGUMENT;
    if (!cyclet_session.started)
        return CYCLET_ERR_NOT_STARTED;

    struct cyclet_slice name = cyclet_trim(metric, cyclet_length(metric));
    for (unsigned i = 0; i < cyclet_plan.ratio_count; i++) {
        *ratio = &cyclet_plan.ratios[i];
        if (cyclet_name_equal(name, (*ratio)->name))
            return 0;
    }
    if (!cyclet_name_equal(name, "time"))
        return CYCLET_ERR_NOT_FOUND;

    int event = cyclet_time_event();
    cyclet_clear(time, sizeof *time);
    time->operands[0] = (uint16_t)event;
    time->operands[1] = time->operands[2] = CYCLET_NONE;
    *ratio = time;
    return event < 0 ? event : 0;
}

static int refuse_metric(struct cyclet_metric *out, int error)
{
    if (out) {
        cyclet_clear(out, sizeof *out);
        out->flags = CYCLET_FLAG_UNAVAILABLE;
    }
    return error;
}

int cyclet_get_metric(const char *region, const char *metric, struct cyclet_metric *out)
{
    struct cyclet_ratio time;
    struct ratio_sum sum;

    cyclet_clear(&sum, sizeof sum);

    int error = region && out ? find_ratio(metric, &sum.ratio, &time) : CYCLET_ERR_ARGUMENT;
    if (!error)
        error = cyclet_gather(region, sum_ratio, &sum, sizeof sum);
    if (error)
        return refuse_metric(out, error);
    return finish_metric(out, &sum);
}

int cyclet_region_get_metric(const struct cyclet_region *region, const char *metric,
                             struct cyclet_metric *out)
{
    struct cyclet_ratio time;
    struct ratio_sum sum;

    cyclet_clear(&sum, sizeof sum);

    int error = region && out ? find_ratio(metric, &sum.ratio, &time) : CYCLET_ERR_ARGUMENT;
    if (error)
        return refuse_metric(out, error);
    sum_ratio(&sum, cyclet_session.snapshot);
    return finish_metric(out, &sum);
}
