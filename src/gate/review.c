#include "review.h"

#include "guard.h"
#include "modes.h"

CYCLET_NO_FLOATS_BEGIN

/* A witnessed counter is reviewed this often, so that few counts which have wrapped unseen can pass
 * for short ones. */
#define WITNESS_INTERVAL (UINT32_C(1) << 22)

CYCLET_LINKED_BY_NAME uint32_t cyclet_causes;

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

/* Corrects the count of the segment, which comes in as the difference of the two readings. */
static uint32_t judge_segment(struct cyclet_core *core, unsigned i, uint64_t before,
                              uint64_t *count)
{
    const struct cyclet_reading *reading = core->totals[i].reading;
    unsigned counter = core->slots[i].counter;
    bool named = core->review >> counter & 1;
    uint32_t verdict = 0;

    (void)before;
#if CYCLET_PORT_WIDE
    if (cyclet_is_wide(counter))
        return review_wide(core, i, before, count);
#endif
    if (named)
        verdict = cyclet_port_review(&core->port, counter, count);
#if CYCLET_PORT_WITNESSED
    if (CYCLET_PORT_WITNESSED >> counter & 1)
        verdict |= cyclet_port_witness(&core->port, counter, count);
#endif
    if (!named && !(verdict & CYCLET_VERDICT_CHECKED) && cyclet_seems_to_go_back(reading))
        verdict |= CYCLET_CAUSE_WENT_BACK;
    return verdict;
}

/* Acts on a verdict for a slot whose running total has just been folded. Returns its flags. */
static uint32_t take_verdict(struct cyclet_core *core, unsigned i, uint32_t verdict)
{
    struct cyclet_running_total *total = &core->totals[i];
    uint32_t flags = cyclet_note_verdict(total, verdict);

    if (CYCLET_PORT_WITNESSED >> core->slots[i].counter & 1) {
        struct cyclet_event *event = &cyclet_plan.events[core->slots[i].event];
        uint32_t early =
            CYCLET_CLOCK_LIMIT - (verdict & CYCLET_VERDICT_RECHECK ? 0 : WITNESS_INTERVAL);

        cyclet_review_sooner(total, early);
        event->flags &= (uint16_t)~CYCLET_FLAG_WRAPPED;
        if (verdict & CYCLET_VERDICT_DISTRUST)
            event->flags |= CYCLET_FLAG_WRAPPED;
    }
    return flags;
}

CYCLET_NOINLINE static uint32_t review_slot(struct cyclet_core *core, unsigned i)
{
    struct cyclet_running_total *total = &core->totals[i];
    const struct cyclet_reading *reading = total->reading;
    struct cyclet_context *context = core->context;
    uint64_t before = total->count + (reading->last - total->since);
    uint64_t count = reading->first - reading->last;
    uint32_t verdict = judge_segment(core, i, before, &count);

    /* A kernel that shares counters out gives its own reason for a count of 0. */
    if (!count && cyclet_must_move(core, i) && !(CYCLET_PORT_THREADS && verdict) &&
        !(verdict & CYCLET_VERDICT_CHECKED))
        verdict |= CYCLET_FLAG_STOPPED;
    total->count = before + count;
    total->since = reading->first;
#if CYCLET_PORT_GUARDED
    verdict = cyclet_guard_verdict(core, i, verdict);
#endif

    uint32_t flags = take_verdict(core, i, verdict);
    if (context->stops) {
        /* What a witness finds may be from before the call stepped out. */
        if (CYCLET_PORT_WITNESSED && flags && (verdict & CYCLET_VERDICT_RECHECK) &&
            !context->pauses)
            cyclet_clock_carry(context, i, 0, flags);
    } else if (flags || (count | context->clocks[i]) >= CYCLET_CLOCK_LIMIT) {
        cyclet_clock_carry(context, i, count - core->slots[i].cost, flags);
    } else {
        context->clocks[i] += (uint32_t)count - core->slots[i].cost;
    }
    return verdict;
}

/* If the operation is a task switch, the next task will get this one's deferred counts. */
CYCLET_NOINLINE static void operate_with_deferred_counts(const void *argument,
                                                         struct cyclet_core *core)
{
    struct cyclet_context *task = cyclet_task_on(core);

    core->operation(argument, core);
    for (unsigned i = cyclet_plan.timers; cyclet_task_on(core) != task && i < core->pass->width;
         i++) {
        uint32_t flags = cyclet_note_verdict(&core->totals[i], CYCLET_CAUSE_LATE_TICK);

        cyclet_clock_carry(task, i, 0, flags);
        cyclet_clock_carry(cyclet_task_on(core), i, 0, flags);
    }
}

cyclet_operation *cyclet_review(struct cyclet_core *core)
{
#if CYCLET_PORT_MODES
    if (core->filtered)
        cyclet_modes_review(core);
#endif
    bool stopped = core->context->stops;
    uint32_t verdicts = 0;

    if (stopped)
        core->context->top->ready = NULL; /* a begin must see to the stopped clocks */
    for (unsigned i = cyclet_plan.timers; i < core->pass->width; i++)
        if (!stopped || core->review || cyclet_needs_review(core, i, core->totals[i].reading, 0))
            verdicts |= review_slot(core, i);
    return CYCLET_PORT_WITNESSED && (verdicts & CYCLET_VERDICT_DEFERRED)
               ? operate_with_deferred_counts
               : core->operation;
}

void cyclet_review_then_operate(const void *argument, struct cyclet_core *core)
{
    cyclet_review(core)(argument, core);
}

#if CYCLET_PORT_WITNESSED
void cyclet_consult_witness(struct cyclet_core *core)
{
    for (unsigned i = cyclet_plan.timers; i < core->pass->width; i++) {
        unsigned counter = core->slots[i].counter;
        uint64_t none = 0;

        if (!(CYCLET_PORT_WITNESSED >> counter & 1))
            continue;
        cyclet_total_fold(&core->totals[i]); /* and no other, which may be due for a review */

        uint32_t flags = take_verdict(core, i, cyclet_port_witness(&core->port, counter, &none));
        for (struct cyclet_context *each = core->context; flags && each; each = each->interrupted)
            if (!each->pauses)
                cyclet_clock_carry(each, i, 0, flags);
    }
}
#endif

CYCLET_NO_FLOATS_END
