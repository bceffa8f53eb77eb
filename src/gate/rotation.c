#include "rotation.h"

#include "../base/arith.h"

CYCLET_NO_FLOATS_BEGIN

const struct cyclet_rotation *cyclet_rotation;
const struct cyclet_pass *cyclet_fixed_pass;

/* The counters on which both passes have the same event. */
static uint32_t counters_in_common(const struct cyclet_pass *a, const struct cyclet_pass *b)
{
    uint32_t set = 0;

    for (unsigned i = cyclet_plan.timers; i < a->width; i++) {
        int at = cyclet_pass_find(b, a->slots[i].event);

        if (at >= 0 && b->slots[at].counter == a->slots[i].counter)
            set |= UINT32_C(1) << a->slots[i].counter;
    }
    return set;
}

static void change_pass(struct cyclet_core *core, const struct cyclet_pass *pass)
{
    if (pass == core->pass || !cyclet_core_is_measuring(core))
        return; /* the second: it was stopped while this task had stepped out */
    cyclet_core_fold_totals(core);
    cyclet_core_load_pass(core, pass, counters_in_common(core->pass, pass));
}

/* Drawing at random from the passes that the region has had least is the same as dealing from a
 * deck that is shuffled again when it runs out, and needs no deck. In a fixed order, work that
 * peaks every so many calls would always land on the same events. */
static const struct cyclet_pass *draw_pass(const struct cyclet_call *call,
                                           const struct cyclet_node *node)
{
    uint32_t *random = &cyclet_this_core()->random;
    const struct cyclet_pass *drawn = CYCLET_LOAD(cyclet_fixed_pass);
    bool stale = CYCLET_LOAD(node->flags) & CYCLET_NODE_STALE;
    uint64_t least = UINT64_MAX;
    uint32_t best = 0;

    if (call->top->outer && !(CYCLET_LOAD(node->flags) & CYCLET_NODE_DRAWS))
        return NULL;
    if (drawn)
        return drawn;
    for (unsigned i = 0; i < cyclet_plan.pass_count; i++) {
        const struct cyclet_pass *pass = &cyclet_plan.passes[i];
        uint64_t calls = stale ? 0 : cyclet_tally_at(node, pass->offset)->calls;
        uint32_t lot = *random = cyclet_xorshift(*random);

        if (calls < least || (calls == least && lot > best)) {
            least = calls;
            best = lot;
            drawn = pass;
        }
    }
    return drawn;
}

static void begin_in_a_pass(const struct cyclet_call *call, const struct cyclet_pass *pass)
{
    struct cyclet_frame *frame = call->top;

    if (frame->depth > 1 && pass != call->context->pass) {
        frame->outer_pass = call->context->pass;
        cyclet_frame_end_slowly(frame);
    }
    call->context->pass = pass;
    change_pass(cyclet_this_core(), pass);
}

/* Only the events that are in every pass mean the same to the outer call. It has missed the rest.
 */
static void end_in_a_pass(const struct cyclet_call *call)
{
    struct cyclet_frame *frame = call->top;

    for (unsigned i = cyclet_plan.steady; i < cyclet_plan.width; i++) {
        frame->slots[i].carried -=
            (uint64_t)cyclet_frame_total(&frame->slots[i], cyclet_clock_now(call->context, i));
        frame->slots[i].flags = CYCLET_FLAG_PARTIAL;
    }
    call->context->pass = frame->outer_pass;
    change_pass(cyclet_this_core(), frame->outer_pass);
}

const struct cyclet_rotation cyclet_rotation_in_turn = {draw_pass, begin_in_a_pass, end_in_a_pass,
                                                        change_pass};

CYCLET_NO_FLOATS_END
