/* What a dump holds. The figures are those of cyclet_region_get, so the host has only to add the
 * places up. */
#include <cyclet/dump.h>

#include "../tree/feature.h"
#include "writer.h"

struct dump {
    struct cyclet_writer out;
    const struct cyclet_root *root; /* of the region before */
};

static const char *build_label;
static uint32_t dumps_written;

void cyclet_set_label(const char *label)
{
    CYCLET_PORT_RETAIN(label);
    CYCLET_STORE(build_label, label);
}

CYCLET_NOINLINE static void write_begin(struct cyclet_writer *out)
{
    struct cyclet_info info;
    int error = cyclet_get_info(&info);

    cyclet_record(out, "begin,cpu=s,source=s,label=s,hz=Q,passes=U,unbalanced=Q,lost=Q,error=s",
                  info.cpu, info.source, CYCLET_LOAD(build_label), info.clock_hz, info.passes,
                  info.unbalanced, info.lost, error ? cyclet_error() : NULL);
}

CYCLET_NOINLINE static void write_plan(struct cyclet_writer *out)
{
    char name[CYCLET_EVENT_TEXT];

    for (unsigned i = 0; i < cyclet_plan.event_count; i++) {
        const struct cyclet_event *event = &cyclet_plan.events[i];

        cyclet_record(out, "event,e=u,name=s,portable=s,modes=U,flags=U,note=s", i,
                      cyclet_event_text(name, event), cyclet_portable_name(event->portable),
                      event->options & CYCLET_MODES, event->flags,
                      event->flags ? event->note : NULL);
    }
    for (unsigned i = 0; i < cyclet_plan.ratio_count; i++) {
        const struct cyclet_ratio *ratio = &cyclet_plan.ratios[i];

        cyclet_record(out, "metric,m=u,name=s,kind=u,of=n,plus=n,per=n,note=s", i, ratio->name,
                      ratio->kind, ratio->operands[0], ratio->operands[1], ratio->operands[2],
                      ratio->note);
    }
    for (unsigned i = 0; i < cyclet_plan.pass_count; i++) {
        const struct cyclet_slot *slot = cyclet_plan.passes[i].slots;

        for (unsigned slots = cyclet_plan.passes[i].width; slots--; slot++)
            cyclet_record(out, "slot,pass=u,counter=u,e=u,code=u,overhead=u", i, slot->counter,
                          slot->event, (unsigned)slot->code, (unsigned)slot->cost);
    }
}

static int write_place(void *user, const struct cyclet_region *region)
{
    const struct cyclet_place *place = cyclet_place_of(region);
    struct dump *dump = user;
    struct cyclet_writer *out = &dump->out;
    uintptr_t number = cyclet_node_number(place->node);
    uintptr_t context = cyclet_node_number(&place->root->node);

    if (place->root != dump->root)
        cyclet_record(out, "context,c=p,kind=u,name=s", context, (unsigned)region->context_kind,
                      region->context);
    dump->root = place->root;
    cyclet_record(out, "region,r=p,c=p,in=P,calls=q,flags=U,name=s", number, context,
                  region->depth ? cyclet_node_number(place->node->parent) : 0, region->calls,
                  (unsigned)region->flags, region->name);
    for (unsigned i = 0; i < cyclet_plan.event_count; i++) {
        struct cyclet_event_sum sum;

        if (cyclet_sum_snapshot(&sum, i) == 0)
            cyclet_record(out, "count,r=p,e=u,n=q,total=q,self=q,flags=U?,min=q,max=q,last=q,at=U",
                          number, i, sum.stats.samples, sum.stats.total, sum.stats.self,
                          (unsigned)sum.stats.flags, sum.has_range, sum.stats.min, sum.stats.max,
                          sum.stats.last, (unsigned)sum.stamp);
    }
    for (unsigned i = 0; i < cyclet_plan.ratio_count; i++) {
        struct cyclet_metric metric;

        if (cyclet_plan.ratios[i].note)
            continue;
        cyclet_ratio_of_snapshot(&metric, &cyclet_plan.ratios[i]);
        cyclet_record(out, "ratio,r=p,m=u,n=q,of=q,per=q,flags=U", number, i, metric.samples,
                      metric.numerator, metric.denominator, (unsigned)metric.flags);
    }
    CYCLET_TELL_FEATURES(dump_place, out, place);
    return 0;
}

int cyclet_dump(cyclet_sink sink, void *user)
{
    int error = sink ? cyclet_walk_claim() : CYCLET_ERR_ARGUMENT;
    struct dump dump;

    if (error && error != CYCLET_ERR_NOT_STARTED)
        return error;
    cyclet_clear(&dump, sizeof dump);
    dump.out.sink = sink;
    dump.out.user = user;

    uintptr_t key = cyclet_spin_lock();
    dump.out.dump = dumps_written++;
    cyclet_spin_unlock(key);

    write_begin(&dump.out);
    if (!error) {
        write_plan(&dump.out);
        /* The load is among these, and is read before writing has added much to it. */
        CYCLET_TELL_FEATURES(dump, &dump.out);
        (void)cyclet_walk_claimed(write_place, &dump);
    }
    cyclet_record(&dump.out, "end,digest=u", (unsigned)dump.out.digest);
    if (!error)
        cyclet_walk_release();
    return error;
}
