/* What a dump holds. The figures come from the calls that give cyclet_get's, so the host has only
 * to add places up. */
#include <cyclet/dump.h>

#include "dump_writer.h"
#include "results.h"

struct dump {
    struct cyclet_writer out;
    const struct cyclet_context *context; /* of the region before */
    uint32_t contexts, regions;
    uint32_t path[CYCLET_MAX_DEPTH]; /* the numbers of the last region and of those around it */
};

static const char *build_label;
static uint32_t dumps;

void cyclet_set_label(const char *label)
{
    CYCLET_PUT(build_label, label);
}

static void put_begin(struct cyclet_writer *out)
{
    struct cyclet_info info;
    int error = cyclet_get_info(&info);

    cyclet_record(out, "begin");
    cyclet_field_text(out, "cpu", info.cpu);
    cyclet_field_text(out, "source", info.source);
    cyclet_field_text(out, "label", CYCLET_GET(build_label));
    cyclet_field_if(out, "hz", info.clock_hz);
    cyclet_field_if(out, "passes", info.passes);
    cyclet_field_if(out, "unbalanced", info.unbalanced);
    cyclet_field_if(out, "lost", info.lost);
    cyclet_field_text(out, "error", error ? cyclet_error() : NULL);
    cyclet_record_end(out);
}

static void put_event(struct cyclet_writer *out, unsigned id, const struct cyclet_event *event)
{
    struct cyclet_line made_up;

    cyclet_line_init(&made_up, NULL, NULL);
    cyclet_put_event(&made_up, event);
    cyclet_record(out, "event");
    cyclet_field(out, "e", id);
    cyclet_field_text(out, "name", event->name ? event->name : cyclet_line_text(&made_up));
    cyclet_field_text(out, "portable", cyclet_portable_name(event->portable));
    cyclet_field_if(out, "modes", event->options & CYCLET_MODES);
    cyclet_field_if(out, "flags", event->flags);
    cyclet_field_text(out, "note", event->flags ? event->note : NULL);
    cyclet_record_end(out);
}

static void put_metric(struct cyclet_writer *out, unsigned id, const struct cyclet_ratio *ratio)
{
    static const char keys[3][5] = {"of", "plus", "per"};

    cyclet_record(out, "metric");
    cyclet_field(out, "m", id);
    cyclet_field_text(out, "name", ratio->name);
    cyclet_field(out, "kind", ratio->kind);
    for (unsigned i = 0; i < 3; i++)
        if (ratio->operands[i] != CYCLET_NONE)
            cyclet_field(out, keys[i], ratio->operands[i]);
    cyclet_field_text(out, "note", ratio->note);
    cyclet_record_end(out);
}

static void put_slot(struct cyclet_writer *out, unsigned pass, const struct cyclet_slot *slot)
{
    int32_t overhead = slot->cost[CYCLET_INTO_END];

    cyclet_record(out, "slot");
    cyclet_field(out, "pass", pass);
    cyclet_field(out, "counter", slot->counter);
    cyclet_field(out, "e", slot->event);
    cyclet_field(out, "code",
                 cyclet_event_code(&cyclet_session.plan.events[slot->event], slot->counter));
    cyclet_field(out, "overhead", overhead < 0 ? 0 : (uint32_t)overhead);
    cyclet_record_end(out);
}

static void put_plan(struct cyclet_writer *out, const struct cyclet_plan *plan)
{
    for (unsigned i = 0; i < plan->event_count; i++)
        put_event(out, i, &plan->events[i]);
    for (unsigned i = 0; i < plan->ratio_count; i++)
        put_metric(out, i, &plan->ratios[i]);
    for (unsigned pass = 0; pass < plan->pass_count; pass++)
        for (unsigned i = 0; i < plan->passes[pass].width; i++)
            put_slot(out, pass, &plan->passes[pass].slots[i]);
}

/* When the event's `last` was taken. False if it was on a counter for no whole call. */
static bool stamp_of(const struct cyclet_node *node, unsigned event, uint32_t *stamp)
{
    const struct cyclet_plan *plan = &cyclet_session.plan;
    struct cyclet_range range;
    bool found = false;

    for (unsigned i = 0; i < plan->pass_count; i++) {
        const struct cyclet_tally *tally = cyclet_tally_of(node, &plan->passes[i]);
        int slot = tally ? cyclet_pass_find(&plan->passes[i], event) : -1;

        if (slot < 0 || !cyclet_range_get(node, &plan->passes[i], (unsigned)slot, &range))
            continue;
        if (!found || (int32_t)(tally->stamp - *stamp) > 0)
            *stamp = tally->stamp;
        found = true;
    }
    return found;
}

static void put_count(struct dump *dump, const struct cyclet_region *region, unsigned event)
{
    struct cyclet_writer *out = &dump->out;
    struct cyclet_stats stats;
    uint32_t stamp = 0;

    if (cyclet_region_get(region, event, &stats))
        return;
    cyclet_record(out, "count");
    cyclet_field(out, "r", dump->regions);
    cyclet_field(out, "e", event);
    cyclet_field(out, "n", stats.samples);
    cyclet_field(out, "total", stats.total);
    cyclet_field(out, "self", stats.self);
    if (stamp_of(cyclet_place_of(region)->node, event, &stamp)) {
        cyclet_field(out, "min", stats.min);
        cyclet_field(out, "max", stats.max);
        cyclet_field(out, "last", stats.last);
        cyclet_field_if(out, "at", stamp);
    }
    cyclet_field_if(out, "flags", stats.flags);
    cyclet_record_end(out);
}

static void put_ratio(struct dump *dump, const struct cyclet_region *region, unsigned id)
{
    const struct cyclet_ratio *ratio = &cyclet_session.plan.ratios[id];
    struct cyclet_writer *out = &dump->out;
    struct cyclet_metric metric;

    if (ratio->note)
        return;
    (void)cyclet_region_get_metric(region, ratio->name, &metric);
    cyclet_record(out, "ratio");
    cyclet_field(out, "r", dump->regions);
    cyclet_field(out, "m", id);
    cyclet_field(out, "n", metric.samples);
    cyclet_field(out, "of", metric.numerator);
    cyclet_field(out, "per", metric.denominator);
    cyclet_field_if(out, "flags", metric.flags);
    cyclet_record_end(out);
}

static int put_region(void *user, const struct cyclet_region *region)
{
    const struct cyclet_place *place = cyclet_place_of(region);
    struct dump *dump = user;
    struct cyclet_writer *out = &dump->out;

    if (place->context != dump->context) {
        dump->context = place->context;
        cyclet_record(out, "context");
        cyclet_field(out, "c", dump->contexts++);
        cyclet_field(out, "kind", region->context_kind);
        cyclet_field_text(out, "name", region->context);
        cyclet_record_end(out);
    }
    cyclet_record(out, "region");
    cyclet_field(out, "r", dump->regions);
    cyclet_field(out, "c", dump->contexts - 1);
    if (region->depth)
        cyclet_field(out, "in", dump->path[region->depth - 1]);
    dump->path[region->depth] = dump->regions;
    cyclet_field(out, "calls", region->calls);
    cyclet_field_if(out, "flags", region->flags);
    cyclet_field_text(out, "name", region->name);
    cyclet_record_end(out);
    for (unsigned i = 0; i < cyclet_session.plan.event_count; i++)
        put_count(dump, region, i);
    for (unsigned i = 0; i < cyclet_session.plan.ratio_count; i++)
        put_ratio(dump, region, i);
    cyclet_dump_elapsed(out, region, dump->regions++);
    return 0;
}

int cyclet_dump(cyclet_sink sink, void *user)
{
    int error = sink ? cyclet_walk_claim() : CYCLET_ERR_ARGUMENT;
    struct dump dump;

    if (error && error != CYCLET_ERR_NOT_STARTED)
        return error;
    uintptr_t key = cyclet_hold();
    cyclet_writer_init(&dump.out, sink, user, dumps++);
    cyclet_release(key);
    dump.context = NULL;
    dump.contexts = dump.regions = 0;

    put_begin(&dump.out);
    if (!error) {
        put_plan(&dump.out, &cyclet_session.plan);
        cyclet_dump_load(&dump.out); /* early, before writing has added much to it */
        (void)cyclet_walk_claimed(put_region, &dump);
        cyclet_dump_histograms(&dump.out);
        if (CYCLET_GET(cyclet_session.dump_image))
            cyclet_session.dump_image(&dump.out);
    }
    cyclet_writer_finish(&dump.out);
    if (!error)
        cyclet_walk_yield();
    return error;
}
