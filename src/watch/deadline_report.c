/* Deadlines in a dump, and in words at the top of the table for people. */
#include <cyclet/tasks.h>

#include "../base/arith.h"
#include "../output/table.h"
#include "../output/writer.h"
#include "../results/worst.h"
#include "deadline.h"

static uint32_t limit_of_watch(const struct cyclet_watch *watch)
{
    const struct cyclet_deadline *deadline = watch ? CYCLET_LOAD(watch->deadline) : NULL;

    return deadline ? CYCLET_LOAD(deadline->microseconds) : 0;
}

struct blame {
    const char *name;
    unsigned kind; /* an enum cyclet_load_kind */
    uint64_t ns;
};

/* False if it had no part in the worst call, which ended `at`. */
static bool blame_culprit(struct blame *out, const struct cyclet_timed_place *place,
                          const struct cyclet_culprit *culprit, uint64_t at)
{
    uintptr_t key = cyclet_spin_lock();
    uint64_t count = place->worst_at == at ? culprit->worst : 0;
    uint64_t hz = place->worst_hz;
    uint32_t name_hash = culprit->name_hash;

    cyclet_spin_unlock(key);
    if (!culprit->who) {
        out->name = "cyclet";
        out->kind = CYCLET_LOAD_HIDDEN;
    } else {
        const char *name = culprit->who->name;

        out->name = cyclet_hash_text(name) == name_hash ? name : "finished tasks";
        out->kind = culprit->who->parent ? CYCLET_LOAD_HANDLER : CYCLET_LOAD_TASK;
    }
    out->ns = cyclet_ns_of(count, hz ? hz : cyclet_elapsed_hz());
    return count && out->ns != CYCLET_NS_UNKNOWN;
}

void cyclet_dump_deadlines(struct cyclet_feature *feature, struct cyclet_writer *out)
{
    (void)feature;
    for (const struct cyclet_watch *watch = cyclet_watches(); watch; watch = watch->next)
        if (limit_of_watch(watch))
            cyclet_record(out, "deadline,us=u,unchecked=U,region=s",
                          (unsigned)limit_of_watch(watch), CYCLET_LOAD(watch->unchecked),
                          watch->name);
}

void cyclet_dump_culprits(struct cyclet_feature *feature, struct cyclet_writer *out,
                          const struct cyclet_place *walked)
{
    const struct cyclet_timed_place *place = cyclet_timed_place_find(feature, walked->node);
    const struct cyclet_extra *extra = cyclet_session.snapshot->extra;
    struct blame blame;

    for (const struct cyclet_culprit *culprit = place && extra ? CYCLET_LOAD(place->culprits)
                                                               : NULL;
         culprit; culprit = culprit->next)
        if (blame_culprit(&blame, place, culprit, extra->worst.at))
            cyclet_record(out, "other,r=p,at=r,kind=u,ns=r,name=s",
                          cyclet_node_number(walked->node), &extra->worst.at, blame.kind, &blame.ns,
                          blame.name);
}

static void put_time(struct cyclet_printer *printer, const char *before, uint64_t ns,
                     uint32_t flags)
{
    struct cyclet_figure figure;

    figure.flags = flags;
    cyclet_figure_set_time(&figure, ns);
    cyclet_put_words(&printer->line, before);
    cyclet_put_figure(printer, &printer->line, &figure);
}

static void put_chief_culprit(struct cyclet_printer *printer,
                              const struct cyclet_timed_place *place, uint64_t at)
{
    struct blame blame;
    const char *name = NULL;
    unsigned kind = 0;
    uint64_t most = 0;

    for (const struct cyclet_culprit *culprit = place ? CYCLET_LOAD(place->culprits) : NULL;
         culprit; culprit = culprit->next) {
        if (blame_culprit(&blame, place, culprit, at) && blame.ns > most) {
            name = blame.name;
            kind = blame.kind;
            most = blame.ns;
        }
    }
    if (!name)
        return;
    put_time(printer, ", ", most, 0);
    cyclet_put_words(&printer->line, cyclet_skip_strings(" in task \0 in handler \0 in ", kind));
    cyclet_put_name(&printer->line, name);
}

/* "frame missed its 10.000 ms deadline in 1 of 100 calls.
 *  Call 37 took 11.400 ms: 3.200 ms its own, 8.000 ms in task radio." */
static void put_miss(struct cyclet_feature *feature, struct cyclet_printer *printer,
                     const struct cyclet_place *walked, uint32_t microseconds)
{
    struct cyclet_line *out = &printer->line;
    struct cyclet_worst_figures found;
    uint64_t hz = cyclet_elapsed_hz();

    if (!cyclet_worst_of_node(&found, cyclet_session.snapshot) || !found.misses)
        return;
    cyclet_put_name(out, walked->region.name);
    put_time(printer, " missed its ", cyclet_scale(microseconds, 1000, 1), 0);
    cyclet_put_words(out, " deadline in ");
    cyclet_put_number(out, found.misses);
    cyclet_put_words(out, " of ");
    cyclet_put_number(out, walked->region.calls);
    cyclet_put_words(out, walked->region.calls == 1 ? " call." : " calls.");
    cyclet_line_end(out);
    if (!found.worst.call || !hz)
        return;
    cyclet_put(out, "Call ");
    cyclet_put_number(out, found.worst.call);
    put_time(printer, " took ", cyclet_ns_of(found.worst.elapsed, hz), found.flags);
    if (found.worst.own < found.worst.elapsed) {
        put_time(printer, ": ", cyclet_ns_of(found.worst.own, hz), 0);
        cyclet_put_words(out, " its own");
        put_chief_culprit(printer, cyclet_timed_place_find(feature, walked->node), found.worst.at);
    }
    cyclet_put(out, ".\n");
}

void cyclet_print_misses(struct cyclet_feature *feature, struct cyclet_printer *printer)
{
    struct cyclet_place place;

    for (cyclet_walk_open(&place); cyclet_walk_next(&place);) {
        uint32_t microseconds = limit_of_watch(cyclet_watch_find(place.region.name));

        if (microseconds)
            put_miss(feature, printer, &place, microseconds);
    }
    cyclet_cursor_close();
    for (const struct cyclet_watch *watch = cyclet_watches(); watch; watch = watch->next) {
        if (limit_of_watch(watch) && CYCLET_LOAD(watch->unchecked)) {
            cyclet_put_name(&printer->line, watch->name);
            cyclet_put_words(&printer->line, " has calls that were not checked against its "
                                             "deadline: declare the clock, or give more memory.");
            cyclet_line_end(&printer->line);
        }
    }
}
