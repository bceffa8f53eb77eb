#include "housekeeping.h"

#include "gate.h"
#include "review.h"

CYCLET_NO_FLOATS_BEGIN

void cyclet_ask_witness(void)
{
    uintptr_t key = cyclet_irq_save();
    struct cyclet_core *core = cyclet_this_core();

    if (cyclet_core_is_measuring(core))
        cyclet_consult_witness(core);
    cyclet_irq_restore(key);
}

/* Folds the running totals, puts the clocks back and asks the witness. Returns what is left to
 * run for the operation. */
CYCLET_NOINLINE static cyclet_operation *do_housekeeping(struct cyclet_core *core,
                                                         cyclet_operation *operation)
{
    cyclet_operation *begin = CYCLET_LOAD(CYCLET_COMMON(core)->begin);
    struct cyclet_call call;

    cyclet_step_out(&call, NULL, core);

    bool barred = !CYCLET_LOAD(call.top->ready);
    for (unsigned i = cyclet_plan.width; i--;) {
        uintptr_t key = cyclet_irq_save();

        core = cyclet_this_core();
        if ((!CYCLET_PARALLEL || cyclet_core_is_measuring(core)) && i < core->pass->width) {
            /* The witness folds its own, and one that is due for a review must stay so. */
            if (!cyclet_is_witnessed(core, i) &&
                cyclet_total_unfolded(&core->totals[i]) < CYCLET_REVIEW_AT_ONCE)
                cyclet_total_fold(&core->totals[i]);
            if (cyclet_clock_now(call.context, i) >= CYCLET_CLOCK_LIMIT)
                cyclet_clock_carry(call.context, i, 0, 0);
        }
        cyclet_irq_restore(key);
    }
    if (CYCLET_PORT_WITNESSED)
        cyclet_ask_witness();
    core = cyclet_step_in(&call);

    /* The operation may be a quick one from before a feature put its own in place. */
    if (call.context->stops || begin != CYCLET_LOAD(CYCLET_COMMON(core)->begin))
        cyclet_frame_bar_quick_marks(call.top);
    if (barred)
        call.top->ready = NULL;
    return cyclet_core_is_measuring(core) ? operation : cyclet_do_nothing;
}

/* The most that a running total has counted since it was folded, to a power of two. It is
 * CYCLET_REVIEW_AT_ONCE or more if the segment needs a review. */
CYCLET_INLINE uint32_t most_unfolded(const struct cyclet_core *core)
{
    const struct cyclet_running_total *total = core->totals;
    const uint32_t *clock = core->context->clocks;
    uint32_t most = 0, clocks = 0;

    if (core->review || core->calibrating || (CYCLET_PORT_MODES && core->filtered))
        return CYCLET_REVIEW_AT_ONCE;
    for (unsigned i = 0; i < core->pass->width; i++, total++) {
        uint32_t count = total->reading->first - total->reading->last;

        if (count >= CYCLET_CLOCK_LIMIT || (!count && cyclet_must_move(core, i)))
            return CYCLET_REVIEW_AT_ONCE;
        most |= cyclet_total_unfolded(total);
        clocks |= clock[i] + count;
    }

    /* A running clock must stay below the bit that stops it. */
    return core->context->stops ? most : most | (clocks & CYCLET_CLOCK_STOPPED);
}

/* Returns what is left to run. */
CYCLET_NOINLINE static cyclet_operation *count_unusual_segment(const void *argument,
                                                               struct cyclet_core *core)
{
    struct cyclet_context *context = core->context;
    cyclet_operation *operation = core->operation;
    uint32_t most = most_unfolded(core);
    bool steps_in = operation == cyclet_do_nothing;

    if (context->stops && !steps_in)
        cyclet_frame_bar_quick_marks(context->top);
    if (most >= CYCLET_REVIEW_AT_ONCE)
        return cyclet_review(core);

    /* A call that steps in leaves housekeeping to the next gate. That may be an interrupt's, which
     * must do it before another task runs, or the witness's verdict would go to that one. */
    if (context->stops && (steps_in || most < CYCLET_CLOCK_LIMIT))
        return operation;
    for (unsigned i = context->stops ? 0 : core->pass->width; i--;) {
        const struct cyclet_reading *reading = core->totals[i].reading;

        context->clocks[i] += reading->first - reading->last - CYCLET_COST(core, i);
    }
    if (operation == cyclet_do_poll) { /* a witness may go by how soon after its tick that comes */
        cyclet_do_poll(argument, core);
        operation = cyclet_do_nothing;
    }
    return do_housekeeping(core, operation);
}

void cyclet_count_then_operate(const void *argument, struct cyclet_core *core)
{
    cyclet_operation *operation = count_unusual_segment(argument, core);

    operation(argument, CYCLET_PARALLEL ? cyclet_this_core() : core);
}

CYCLET_NO_FLOATS_END
