/* At each change of context, every open call that has a deadline shares out the time since the last
 * change: to whoever ran, what its clock has counted, and the rest to cyclet. The call's time away
 * is worked out from the same instants, so the shares add up to that. */
#include "../base/pool.h"
#include "../gate/gate.h"
#include "deadline.h"

CYCLET_NO_FLOATS_BEGIN

static struct cyclet_timed_place *first_place(const struct cyclet_feature *feature)
{
    return CYCLET_LOAD(((const struct cyclet_deadlines *)feature)->places);
}

struct cyclet_timed_place *cyclet_timed_place_find(const struct cyclet_feature *feature,
                                                   const struct cyclet_node *node)
{
    struct cyclet_timed_place *place = first_place(feature);

    while (place && CYCLET_LOAD(place->node) != node)
        place = place->next;
    return place;
}

/* With no memory for a place, its culprits stay unknown. */
void cyclet_culprits_made(struct cyclet_feature *feature, struct cyclet_node *node)
{
    struct cyclet_deadlines *all = (struct cyclet_deadlines *)feature;
    const struct cyclet_watch *watch = cyclet_watch_find(node->name);
    bool wanted = watch && CYCLET_LOAD(watch->deadline);

    /* A node that was freed may have had this address. */
    uintptr_t key = cyclet_spin_lock();
    struct cyclet_timed_place *place = cyclet_timed_place_find(feature, node);
    place = place || !wanted ? place : cyclet_timed_place_find(feature, NULL);
    if (place) {
        CYCLET_STORE(place->node, wanted ? node : NULL);
        CYCLET_STORE(place->context, NULL);
    }
    cyclet_spin_unlock(key);
    if (place || !wanted || !(place = cyclet_pool_keep(sizeof *place)))
        return;
    place->node = node;
    key = cyclet_spin_lock();
    place->next = all->places;
    CYCLET_STORE(all->places, place);
    cyclet_spin_unlock(key);
}

static void place_began(struct cyclet_feature *feature, struct cyclet_node *node)
{
    const struct cyclet_core *core = cyclet_this_core();
    const struct cyclet_frame *frame = core->context->top;
    struct cyclet_timed_place *place = frame->node == node && !(frame->flags & CYCLET_FRAME_FOLDED)
                                           ? cyclet_timed_place_find(feature, node)
                                           : NULL;

    if (!place)
        return;
    for (struct cyclet_culprit *culprit = place->culprits; culprit; culprit = culprit->next)
        culprit->open = 0;
    place->running = core->context;
    CYCLET_STORE(place->core, core);
    CYCLET_STORE(place->context, core->context);
}

static uint64_t own_time(const struct cyclet_core *core, const struct cyclet_context *context)
{
    return context->time_carried + cyclet_clock_now(context, (unsigned)(core->time - core->totals));
}

static void charge_culprit(struct cyclet_timed_place *place, const struct cyclet_node *who,
                           uint64_t time)
{
    struct cyclet_culprit *culprit = place->culprits;

    while (culprit && culprit->who != who)
        culprit = culprit->next;
    if (!culprit && (culprit = cyclet_pool_keep(sizeof *culprit))) {
        culprit->who = who;
        culprit->next = place->culprits;
        CYCLET_STORE(place->culprits, culprit);
    }
    if (culprit)
        culprit->open += time;
}

static void share_out(struct cyclet_timed_place *place, const struct cyclet_core *core,
                      uint64_t time)
{
    const struct cyclet_frame *base = place->running->base;
    const struct cyclet_node *who = base->node;
    uint64_t own = own_time(core, place->running) - place->own_since;

    /* A handler's frame still has its region when it has ended. */
    if (((const struct cyclet_root *)who)->kind == CYCLET_CONTEXT_HANDLERS)
        who = base->deeper ? base->deeper->node : NULL;
    own = (int64_t)own < 0 ? 0 : own > time ? time : own; /* cycles may be fewer than calibrated */
    charge_culprit(place, who, own);
    charge_culprit(place, NULL, time - own);
}

/* False in a pause, and once the call is in its node's figures. */
static bool counts_time_away(const struct cyclet_timed_place *place,
                             const struct cyclet_context *context)
{
    const struct cyclet_frame *top = context->top;

    return !context->pauses &&
           !(top->node == place->node &&
             (top->flags & (CYCLET_FRAME_COUNTED | CYCLET_FRAME_FOLDED)) == CYCLET_FRAME_COUNTED);
}

static void context_switched(struct cyclet_feature *feature, struct cyclet_core *core)
{
    uint64_t now = cyclet_total_now(core->time);

    for (struct cyclet_timed_place *place = first_place(feature); place; place = place->next) {
        const struct cyclet_context *context = CYCLET_LOAD(place->context);
        bool here = CYCLET_LOAD(place->core) == core;

        if (!context || !(here || context == core->context))
            continue;
        if (here && place->running != context && counts_time_away(place, context))
            share_out(place, core, now - place->since);
        CYCLET_STORE(place->core, core);
        place->running = core->context;
        place->since = now;
        place->own_since = own_time(core, core->context);
    }
}

static void call_measured(struct cyclet_feature *feature, const struct cyclet_ended_call *call)
{
    const struct cyclet_extra *extra = call->node->extra;
    struct cyclet_timed_place *place =
        call->recursive ? NULL : cyclet_timed_place_find(feature, call->node);

    if (!place || !place->context)
        return;
    CYCLET_STORE(place->context, NULL);
    if (!extra || extra->worst.call != cyclet_node_calls(call->node))
        return;

    uintptr_t key = cyclet_spin_lock();
    place->worst_at = extra->worst.at;
    place->worst_hz = 0;
    for (struct cyclet_culprit *culprit = place->culprits; culprit; culprit = culprit->next) {
        culprit->worst = culprit->open;
        if (culprit->worst && culprit->who)
            culprit->name_hash = cyclet_hash_text(culprit->who->name);
    }
    cyclet_spin_unlock(key);
}

static void keep_old_rate(struct cyclet_feature *feature, uint64_t old_hz)
{
    for (struct cyclet_timed_place *place = first_place(feature); place; place = place->next) {
        uintptr_t key = cyclet_spin_lock();

        place->worst_hz = place->worst_hz ? place->worst_hz : old_hz;
        cyclet_spin_unlock(key);
    }
}

static const uint8_t deadlines_layout[] = CYCLET_LAYOUT(DEADLINES);

const struct cyclet_hooks cyclet_deadline_hooks = {.layout = deadlines_layout,
                                                   .made = cyclet_culprits_made,
                                                   .began = place_began,
                                                   .switched = context_switched,
                                                   .measured = call_measured,
                                                   .new_rate = keep_old_rate,
                                                   .dump = cyclet_dump_deadlines,
                                                   .dump_place = cyclet_dump_culprits,
                                                   .print_first = cyclet_print_misses};

CYCLET_NO_FLOATS_END
