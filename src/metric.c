/* Ratios of events, from the passes that count all of their operands, and cycles as time. */
#include "arith.h"
#include "results.h"

#define MILLION 1000000U
#define BILLION 1000000000U

struct query {
    struct cyclet_metric part, whole;
    struct cyclet_ratio ratio; /* with no denominator it is time: cycles for each sample */
};

static bool has_operands(const struct cyclet_pass *pass, const struct cyclet_ratio *ratio)
{
    for (unsigned i = 0; i < 3; i++)
        if (ratio->operands[i] != CYCLET_NONE && cyclet_pass_find(pass, ratio->operands[i]) < 0)
            return false;
    return true;
}

static void read_ratio(const struct cyclet_node *node, void *state)
{
    struct query *query = state;
    struct cyclet_metric *part = &query->part;
    const struct cyclet_plan *plan = &cyclet_session.plan;

    cyclet_clear(part, sizeof *part);
    part->flags = cyclet_node_flags(node);
    for (const struct cyclet_pass *pass = plan->passes; pass < plan->passes + plan->pass_count;
         pass++) {
        const struct cyclet_tally *tally = cyclet_tally_of(node, pass);

        if (!tally || query->ratio.note || !has_operands(pass, &query->ratio))
            continue;
        part->samples += CYCLET_GET_WIDE(tally->calls);
        for (unsigned i = 0; i < 3; i++) {
            unsigned event = query->ratio.operands[i];
            int slot = cyclet_pass_find(pass, event);

            if (slot < 0)
                continue;
            *(i < 2 ? &part->numerator : &part->denominator) +=
                CYCLET_GET_WIDE(tally->cells[slot].total);
            part->flags |=
                cyclet_slot_flags(node, pass, (unsigned)slot) | plan->events[event].flags;
        }
    }
}

static void add_place(void *state)
{
    struct query *query = state;

    query->whole.numerator += query->part.numerator;
    query->whole.denominator += query->part.denominator;
    query->whole.samples += query->part.samples;
    query->whole.flags |= query->part.flags;
}

int cyclet_cycles_to_ns(uint64_t cycles, uint64_t *ns)
{
    uint64_t hz = cyclet_clock_hz();

    if (!ns)
        return CYCLET_ERR_ARGUMENT;
    if (!hz)
        return CYCLET_ERR_UNAVAILABLE;
    *ns = cyclet_scale(cycles, BILLION, hz);
    return 0;
}

static int finish(const struct query *query, struct cyclet_metric *out)
{
    bool available = !query->ratio.note;

    cyclet_copy(out, &query->whole, sizeof *out);
    if (available && query->ratio.operands[2] == CYCLET_NONE) {
        available = cyclet_cycles_to_ns(out->numerator, &out->numerator) == 0;
        out->denominator = out->samples;
    }
    if (available && !out->samples)
        out->flags |= CYCLET_FLAG_NOT_SAMPLED;
    else if (!available || !out->denominator)
        out->flags |= CYCLET_FLAG_UNAVAILABLE;
    if (!available || !out->denominator)
        return CYCLET_ERR_UNAVAILABLE;
    out->millionths = cyclet_scale(out->numerator, MILLION, out->denominator);
    if (query->ratio.kind == CYCLET_KIND_SHARE && out->numerator > out->denominator)
        out->flags |= CYCLET_FLAG_DOUBTFUL;
    return 0;
}

static int prepare(struct query *query, const char *metric)
{
    const struct cyclet_plan *plan = &cyclet_session.plan;

    cyclet_clear(query, sizeof *query);
    if (!metric)
        return CYCLET_ERR_ARGUMENT;
    if (!cyclet_session.started)
        return CYCLET_ERR_NOT_STARTED;

    struct cyclet_slice name = cyclet_trim(metric, cyclet_length(metric));
    for (unsigned i = 0; i < plan->ratio_count; i++) {
        if (cyclet_spells(name, plan->ratios[i].name)) {
            cyclet_copy(&query->ratio, &plan->ratios[i], sizeof query->ratio);
            return 0;
        }
    }
    if (!cyclet_spells(name, "time"))
        return CYCLET_ERR_NOT_FOUND;

    int cycles = cyclet_cycles_event();
    query->ratio.operands[0] = (uint16_t)cycles;
    query->ratio.operands[1] = query->ratio.operands[2] = CYCLET_NONE;
    return cycles < 0 ? cycles : 0;
}

static int refuse(struct cyclet_metric *out, int error)
{
    if (out) {
        cyclet_clear(out, sizeof *out);
        out->flags = CYCLET_FLAG_UNAVAILABLE;
    }
    return error;
}

int cyclet_get_metric(const char *region, const char *metric, struct cyclet_metric *out)
{
    struct query query;
    int error = region && out ? prepare(&query, metric) : CYCLET_ERR_ARGUMENT;

    if (!error)
        error = cyclet_gather(region, read_ratio, add_place, &query);
    return error ? refuse(out, error) : finish(&query, out);
}

int cyclet_region_get_metric(const struct cyclet_region *region, const char *metric,
                             struct cyclet_metric *out)
{
    struct query query;
    int error = region && out ? prepare(&query, metric) : CYCLET_ERR_ARGUMENT;

    if (error)
        return refuse(out, error);
    read_ratio(cyclet_place_of(region)->node, &query);
    add_place(&query);
    return finish(&query, out);
}
