/* What a dump holds. The figures are those of cyclet_region_get, so the host has only to add the
 * places up. */
#include <cyclet/dump.h>

#include "../gate/review.h"
#include "../gate/timer.h"
#include "../tree/feature.h"
#include "writer.h"

CYCLET_LINKED_BY_NAME const char *cyclet_label;

void cyclet_set_label(const char *label)
{
    CYCLET_PORT_RETAIN(label);
    CYCLET_STORE(cyclet_label, label);
}

/* The parts are kept out of line, so that the stack holds the variables of only one at a time. */
CYCLET_NOINLINE static void write_begin(struct cyclet_writer *out, bool started)
{
    uint64_t hz = cyclet_clock_hz();
    struct cyclet_error_counts counts; /* every start zeroes them */

    cyclet_error_counts_get(&counts);
    cyclet_record(
        out, "begin,cpu=s,source=s,label=s,hz=R,passes=U,unbalanced=R,lost=R,causes=U,error=s",
        cyclet_unit.cpu ? cyclet_unit.cpu->name : "", cyclet_unit.source ? cyclet_unit.source : "",
        CYCLET_LOAD(cyclet_label), &hz, started ? cyclet_plan.pass_count : 0, &counts.unbalanced,
        &counts.lost, (unsigned)(CYCLET_LOAD(cyclet_causes) >> CYCLET_CAUSE_SHIFT),
        started ? NULL : cyclet_error());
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
    if (cyclet_plan.timers)
        cyclet_record(out, "timer,e=u,hz=u", cyclet_plan.passes->slots->event,
                      (unsigned)cyclet_timer->hz);
    for (unsigned i = 0; i < cyclet_plan.ratio_count; i++) {
        const struct cyclet_ratio *ratio = &cyclet_plan.ratios[i];

        cyclet_record(out, "metric,m=u,name=s,kind=u,higher=U,of=n,plus=n,per=n,note=s", i,
                      ratio->name, cyclet_ratio_kind(ratio),
                      (unsigned)(ratio->kind / CYCLET_HIGHER_IS_BETTER), ratio->operands[0],
                      ratio->operands[1], ratio->operands[2], ratio->note);
    }
    for (unsigned i = 0; i < cyclet_plan.pass_count; i++) {
        const struct cyclet_slot *slot = cyclet_plan.passes[i].slots;

        for (unsigned slots = cyclet_plan.passes[i].width; slots--; slot++)
            cyclet_record(out, "slot,pass=u,counter=u,e=u,code=u,overhead=u", i, slot->counter,
                          slot->event, (unsigned)slot->code, (unsigned)slot->cost);
    }
}

CYCLET_NOINLINE static void write_region(struct cyclet_writer *out, uintptr_t number,
                                         const struct cyclet_place *place)
{
    const struct cyclet_region *region = &place->region;
    uintptr_t context = cyclet_node_number(&place->cursor.root->node);

    if (place->first_of_context)
        cyclet_record(out, "context,c=p,kind=u,name=s", context, (unsigned)region->context_kind,
                      region->context);
    cyclet_record(out, "region,r=p,c=p,in=P,calls=r,flags=U,name=s", number, context,
                  region->depth ? cyclet_node_number(place->node->parent) : 0, &region->calls,
                  (unsigned)region->flags, region->name);
}

CYCLET_NOINLINE static void write_event_count(struct cyclet_writer *out, uintptr_t region,
                                              unsigned event)
{
    struct cyclet_event_sum sum;

    if (cyclet_sum_snapshot(&sum, event) == 0)
        cyclet_record(
            out, "count,r=p,e=u,n=r,inner=R,total=r,self=r,flags=U?,min=r,max=r,last=r,at=U",
            region, event, &sum.samples, &sum.inner, &sum.total, &sum.self, (unsigned)sum.flags,
            sum.has_range, &sum.min, &sum.max, &sum.last, (unsigned)sum.stamp);
}

CYCLET_NOINLINE static void write_ratio(struct cyclet_writer *out, uintptr_t region, unsigned ratio)
{
    struct cyclet_metric metric;

    if (cyclet_plan.ratios[ratio].note)
        return;
    cyclet_ratio_of_snapshot(&metric, &cyclet_plan.ratios[ratio]);
    cyclet_record(out, "ratio,r=p,m=u,n=r,of=r,per=r,flags=U", region, ratio, &metric.samples,
                  &metric.numerator, &metric.denominator, (unsigned)metric.flags);
}

CYCLET_NOINLINE static void write_shift(struct cyclet_writer *out, uintptr_t region)
{
    struct cyclet_time_shift shift;

    cyclet_clear(&shift, sizeof shift);
    cyclet_shift_add(&shift, cyclet_session.snapshot);
    if (CYCLET_LOAD(cyclet_tree.rate_changes))
        cyclet_record(out, "shift,r=p,own=R,away=R,flags=U", region, &shift.own, &shift.away,
                      (unsigned)shift.flags);
}

CYCLET_NOINLINE static void write_places(struct cyclet_writer *out)
{
    struct cyclet_place place;

    for (cyclet_walk_open(&place); cyclet_walk_next(&place);) {
        uintptr_t number = cyclet_node_number(place.node);

        write_region(out, number, &place);
        for (unsigned i = 0; i < cyclet_plan.event_count; i++)
            write_event_count(out, number, i);
        for (unsigned i = 0; i < cyclet_plan.ratio_count; i++)
            write_ratio(out, number, i);
        write_shift(out, number);
        CYCLET_TELL_FEATURES(dump_place, out, &place);
    }
    cyclet_cursor_close();
}

int cyclet_dump(cyclet_sink sink, void *user)
{
    int error = sink ? cyclet_walk_claim() : CYCLET_ERR_ARGUMENT;
    struct cyclet_writer out;

    if (error && error != CYCLET_ERR_NOT_STARTED)
        return error;
    cyclet_writer_open(&out, sink, user);
    write_begin(&out, !error);
    if (!error) {
        write_plan(&out);
        /* The load is among these, and is read before writing has added much to it. */
        CYCLET_TELL_FEATURES(dump, &out);
        write_places(&out);
        CYCLET_TELL_FEATURES(dump_last, &out);
    }
    cyclet_record(&out, "end,digest=u", (unsigned)out.digest);
    if (!error)
        cyclet_walk_release();
    return error;
}
