#include "review.h"

#include "guard.h"
#include "modes.h"

CYCLET_NO_FLOATS_BEGIN

/* A witnessed counter is reviewed this often, so that few counts which have wrapped unseen can pass
 * for short ones. A coarse one is a timer, which the port follows at each read. */
#define WITNESS_INTERVAL (UINT32_C(1) << 22)

CYCLET_LINKED_BY_NAME uint32_t cyclet_causes;

CYCLET_NOINLINE uint32_t cyclet_note_verdict(struct cyclet_running_total *total, uint32_t verdict)
{
    uint32_t flags = verdict & ((UINT32_C(1) << CYCLET_CAUSE_SHIFT) - 1);

    if (flags) { /* each cause comes with one */
        CYCLET_STORE(cyclet_causes, CYCLET_LOAD(cyclet_causes) | (verdict & CYCLET_ALL_CAUSES));
        total->flags |= flags;
        total->flagged = ++total->changes;
    }
    return flags;
}

#if CYCLET_PORT_WIDE
bool cyclet_is_wide(unsigned counter)
{
    return (CYCLET_PORT_WIDE >> counter & 1) && cyclet_counter_width(&cyclet_unit, counter) > 32;
}

uint64_t cyclet_whole_reading(struct cyclet_core *core, unsigned counter, uint32_t low)
{
    uint64_t now = cyclet_port_read(&core->port, counter);

    return now - (uint32_t)((uint32_t)now - low);
}

/* Works out the segment's count from the whole value, given the running total at its start. */
static uint32_t review_wide(struct cyclet_core *core, unsigned i, uint64_t before, uint64_t *count)
{
    struct cyclet_running_total *total = &core->totals[i];
    unsigned counter = core->slots[i].counter;
    unsigned width = cyclet_counter_width(&cyclet_unit, counter);
    uint64_t largest = (uint64_t)(UINT32_MAX >> (64 - width)) << 32 | UINT32_MAX;
    uint64_t value = cyclet_whole_reading(core, counter, total->reading->first);
    uint32_t verdict = 0;

    *count = (value - total->offset - before) & largest;
    if (*count > largest / 2) {
        *count = 0;
        verdict = CYCLET_CAUSE_WENT_BACK;
    }
    if (core->review >> counter & 1)
        verdict |= cyclet_port_review(&core->port, counter, count);
    total->offset = value - before - *count;
    return verdict;
}
#endif

#if CYCLET_PORT_WITNESSED
CYCLET_NOINLINE static uint32_t ask_witness(struct cyclet_core *core, uint64_t *count)
{
    return cyclet_port_witness(&core->port, core->slots[core->witnessed].counter, count);
}

/* Acts on a verdict for the witnessed slot, whose running total has just been set. */
CYCLET_NOINLINE static void heed_witness(struct cyclet_core *core, uint32_t verdict)
{
    const struct cyclet_slot *slot = &core->slots[core->witnessed];
    uint32_t sooner = CYCLET_CLOCK_LIMIT - WITNESS_INTERVAL;

    if (CYCLET_PORT_COARSE >> slot->counter & 1) {
        struct cyclet_event *event = &cyclet_plan.events[slot->event];

        event->flags &= (uint16_t)~CYCLET_FLAG_WRAPPED;
        if (verdict & CYCLET_VERDICT_DISTRUST)
            event->flags |= CYCLET_FLAG_WRAPPED;
        sooner = 0;
    }
    cyclet_total_due_sooner(&core->totals[core->witnessed],
                            verdict & CYCLET_VERDICT_RECHECK ? CYCLET_REVIEW_AT_ONCE : sooner);
}

void cyclet_consult_witness(struct cyclet_core *core)
{
    unsigned i = core->witnessed;
    uint64_t none = 0;

    if (i == CYCLET_MAX_SLOTS)
        return;
    cyclet_total_fold(&core->totals[i]); /* and no other, which may be due for a review */

    uint32_t verdict = ask_witness(core, &none);
    uint32_t flags = cyclet_note_verdict(&core->totals[i], verdict);
    heed_witness(core, verdict);
    for (struct cyclet_context *each = core->context; flags && each; each = each->interrupted)
        if (!each->pauses)
            cyclet_clock_carry(each, i, 0, flags);
}

/* If the operation is a task switch, the next task will get this one's deferred counts. */
static void operate_with_deferred_counts(const void *argument, struct cyclet_core *core)
{
    struct cyclet_context *last = cyclet_task_on(core);

    core->operation(argument, core);

    struct cyclet_context *next = cyclet_task_on(core);
    unsigned i = core->witnessed;
    if (next == last || i == CYCLET_MAX_SLOTS)
        return;

    uint32_t flags = cyclet_note_verdict(&core->totals[i], CYCLET_CAUSE_LATE_TICK);
    cyclet_clock_carry(last, i, 0, flags);
    cyclet_clock_carry(next, i, 0, flags);
}
#endif

/* Corrects the count of the segment, which comes in as the difference of the two readings. `before`
 * is the running total at its start. */
static uint32_t judge_segment(struct cyclet_core *core, unsigned i, uint64_t before,
                              uint64_t *count)
{
    unsigned counter = core->slots[i].counter;
    bool named = core->review >> counter & 1;
    uint32_t verdict =
        named || !cyclet_seems_to_go_back(core->totals[i].reading) ? 0 : CYCLET_CAUSE_WENT_BACK;

    (void)before;
#if CYCLET_PORT_WIDE
    if (cyclet_is_wide(counter))
        return review_wide(core, i, before, count);
#endif
    if (named)
        verdict = cyclet_port_review(&core->port, counter, count);
#if CYCLET_PORT_WITNESSED
    if (cyclet_is_witnessed(core, i)) {
        uint32_t second = ask_witness(core, count);

        verdict = second | (!named && (second & CYCLET_VERDICT_CHECKED) ? 0 : verdict);
    }
#endif
    return verdict;
}

CYCLET_NOINLINE static uint32_t review_slot(struct cyclet_core *core, unsigned i)
{
    struct cyclet_running_total *total = &core->totals[i];
    struct cyclet_context *context = core->context;
    uint64_t count = total->reading->first - total->reading->last;

    total->count += total->reading->last - total->since;

    uint32_t verdict = judge_segment(core, i, total->count, &count);
    /* A kernel that shares counters out gives its own reason for a count of 0. */
    if (!count && cyclet_must_move(core, i) && !(CYCLET_PORT_THREADS && verdict) &&
        !(verdict & CYCLET_VERDICT_CHECKED))
        verdict |= CYCLET_FLAG_STOPPED;
    cyclet_total_set(total, total->count + count);
#if CYCLET_PORT_GUARDED
    verdict = cyclet_guard_verdict(core, i, verdict);
#endif
#if CYCLET_PORT_WITNESSED
    if (cyclet_is_witnessed(core, i))
        heed_witness(core, verdict);
#endif

    uint32_t flags = cyclet_note_verdict(total, verdict);
    uint32_t cost = CYCLET_COST(core, i);
    if (context->stops) {
        /* What a witness finds may be from before the call stepped out. */
        if (CYCLET_PORT_WITNESSED && flags && (verdict & CYCLET_VERDICT_RECHECK) &&
            !context->pauses)
            cyclet_clock_carry(context, i, 0, flags);
    } else if (flags || (count | context->clocks[i]) >= CYCLET_CLOCK_LIMIT) {
        cyclet_clock_carry(context, i, count - cost, flags);
    } else {
        context->clocks[i] += (uint32_t)count - cost;
    }
    return verdict;
}

cyclet_operation *cyclet_review(struct cyclet_core *core)
{
    uint32_t verdicts = 0;

#if CYCLET_PORT_MODES
    if (core->filtered)
        cyclet_modes_review(core);
#endif
    for (unsigned i = cyclet_plan.timers; i < core->pass->width; i++)
        verdicts |= review_slot(core, i);
#if CYCLET_PORT_WITNESSED
    if (verdicts & CYCLET_VERDICT_DEFERRED)
        return operate_with_deferred_counts;
#endif
    (void)verdicts;
    return core->operation;
}

CYCLET_NO_FLOATS_END
