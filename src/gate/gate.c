#include "gate.h"

#include "housekeeping.h"
#include "quick.h"
#include "review.h"
#include "timer.h"

CYCLET_NO_FLOATS_BEGIN

/* ---- The gate ---- */

/* The number of the lowest counter in a set. It folds if the set is a constant. */
CYCLET_INLINE unsigned lowest_in_constant(uint32_t set)
{
    uint32_t bit = set & (0 - set);

    return (bit & 0xaaaaaaaa ? 1U : 0U) | (bit & 0xcccccccc ? 2U : 0U) |
           (bit & 0xf0f0f0f0 ? 4U : 0U) | (bit & 0xff00ff00 ? 8U : 0U) |
           (bit & 0xffff0000 ? 16U : 0U);
}

/* What follows is inlined with a constant `set` of up to four counters, which then have the slots
 * in rising order. ANY_SET stands for whatever the pass has. */
#define ANY_SET 0U
_Static_assert(CYCLET_WIDTH_OF(ANY_SET) == CYCLET_ANY_WIDTH, "any set has any width");

CYCLET_INLINE uint32_t set_in_use(const struct cyclet_core *core, uint32_t set)
{
    return set == ANY_SET ? core->pass->set : set;
}

CYCLET_INLINE unsigned counter_in_slot(const struct cyclet_core *core, uint32_t set, unsigned i)
{
    if (set == ANY_SET)
        return core->slots[i].counter;
    set = i > 0 ? CYCLET_REST(set) : set;
    set = i > 1 ? CYCLET_REST(set) : set;
    return lowest_in_constant(i > 2 ? CYCLET_REST(set) : set);
}

CYCLET_INLINE uint32_t count_in_slot(const struct cyclet_core *core, uint32_t set, unsigned i)
{
    const struct cyclet_reading *reading = &core->port.readings[counter_in_slot(core, set, i)];

    return reading->first - reading->last;
}

/* Whether the slot's counter has stood still or gone back, or its running total or its clock has
 * come to the limit. */
CYCLET_INLINE bool needs_review(const struct cyclet_core *core, uint32_t set, unsigned i)
{
    unsigned counter = counter_in_slot(core, set, i);
    int32_t count = (int32_t)count_in_slot(core, set, i);
    bool moves = set != ANY_SET && (CYCLET_PORT_SEEN_TO_MOVE >> counter & 1);

    if (CYCLET_RARELY(count < !moves) && (count || cyclet_must_move(core, i)))
        return true;

    uint32_t unfolded = core->port.readings[counter].first - core->totals[i].since;
    return CYCLET_RARELY((unfolded | core->context->clocks[i]) >= CYCLET_CLOCK_LIMIT);
}

CYCLET_INLINE void advance_clock(struct cyclet_core *core, uint32_t set, unsigned i)
{
    unsigned counter = counter_in_slot(core, set, i);
    uint32_t cost = CYCLET_PORT_COARSE >> counter & 1
                        ? cyclet_take_coarse_cost(&core->slots[i], &core->fractions)
                        : CYCLET_COST(core, i);

    core->context->clocks[i] += count_in_slot(core, set, i) - cost;
}

/* Adds the segment to the running context's clocks, from slot `first` on. False, with nothing
 * changed, if it needs a review. */
CYCLET_INLINE bool take_segment(struct cyclet_core *core, uint32_t set, unsigned first)
{
    bool doubt =
        (CYCLET_PORT_MODES && CYCLET_RARELY(core->filtered)) || (first && core->context->stops);

#if CYCLET_PORT_THREADS
    if (core->port.resting) { /* nothing has been read */
        if (CYCLET_RARELY(core->context->stops))
            cyclet_frame_bar_quick_marks(core->context->top);
        return true;
    }
#endif
    CYCLET_EACH_SLOT(i, core, CYCLET_WIDTH_OF(set),
                     doubt = doubt || (i + 1 > first && needs_review(core, set, i)));
    if (CYCLET_RARELY(doubt))
        return false;
    CYCLET_EACH_SLOT(i, core, CYCLET_WIDTH_OF(set),
                     i + 1 > first ? advance_clock(core, set, i) : (void)0);
    return true;
}

CYCLET_INLINE void poll_port(const void *site, struct cyclet_core *core, bool counted)
{
    (void)site;
    cyclet_port_poll(&core->port, counted);
#if CYCLET_PORT_WITNESSED
    if (CYCLET_RARELY(cyclet_port_witness_poll(&core->port, site)) && counted)
        cyclet_consult_witness(core);
#endif
}

static void poll_uncounted(const void *site, struct cyclet_core *core)
{
    poll_port(site, core, false);
}

/* What a mark does on a core that is not measuring. A tick's handler does not wait for a start, and
 * counters.h may be using the counters. */
CYCLET_NOINLINE static void closed_gate(const void *argument, struct cyclet_core *core,
                                        cyclet_operation *operation)
{
    if (operation == cyclet_do_poll) {
        uintptr_t key = cyclet_irq_save();

        poll_uncounted(argument, CYCLET_PARALLEL ? cyclet_this_core() : core);
        cyclet_irq_restore(key);
    }
#if CYCLET_PORT_THREADS
    cyclet_thread_turned_away(argument, operation);
#endif
}

CYCLET_INLINE void read_last(struct cyclet_core *core, uint32_t set)
{
#if CYCLET_PORT_RESTS
    core->port.resting = !core->whole_time && !core->context->top->outer;
#endif
    cyclet_port_read_last(&core->port, set_in_use(core, set));
}

/* With the user's timer a pass may have no counter at all. */
CYCLET_ONE_COPY static void read_last_timed(struct cyclet_core *core)
{
    cyclet_timer_read_last(core);
    if (core->pass->set)
        read_last(core, ANY_SET);
}

/* Counts a segment of the counters, and then of the timer. Returns what to run for the operation.
 */
CYCLET_INLINE cyclet_operation *take_timed_segment(struct cyclet_core *core,
                                                   cyclet_operation *operation)
{
    uint32_t set = core->pass->set;
    uint32_t review = set ? cyclet_port_read_first(&core->port, set) : 0;

    cyclet_timer_read_first(core);
    bool is_poll = operation == cyclet_do_poll;
    if (set && (CYCLET_RARELY(review) || CYCLET_RARELY(!take_segment(core, ANY_SET, 1)))) {
        core->review = review;
        core->operation = operation;
        operation = cyclet_review(core);
    }
    if (!cyclet_timer_take_quickly(core))
        cyclet_timer_take_segment(core, is_poll);
    return !set && is_poll ? poll_uncounted : operation;
}

CYCLET_INLINE void pass_through(const void *argument, struct cyclet_core *core,
                                cyclet_operation *operation, uint32_t set, bool timed)
{
    uintptr_t key = cyclet_irq_save();
#if CYCLET_PORT_THREADS
    if (CYCLET_RARELY(key)) { /* a signal's handler has interrupted the library */
        cyclet_thread_turned_away(argument, operation);
        return;
    }
#endif
    if (CYCLET_PARALLEL)
        core = cyclet_joined_core();
    if (CYCLET_PARALLEL && CYCLET_RARELY(!cyclet_core_is_measuring(core))) {
        cyclet_irq_restore(key);
        closed_gate(argument, core, operation);
        return;
    }
    if (timed) {
        operation = take_timed_segment(core, operation);
    } else {
        uint32_t review = cyclet_port_read_first(&core->port, set_in_use(core, set));

        if (CYCLET_RARELY(review) || CYCLET_RARELY(!take_segment(core, set, 0))) {
            core->review = review;
            core->operation = operation;
            operation = cyclet_count_then_operate;
        }
    }
    core->key = key;
    operation(argument, core);
    if (CYCLET_PARALLEL)
        core = cyclet_this_core(); /* the task may have moved */
    if (timed)
        read_last_timed(core);
    else
        read_last(core, set);
    cyclet_irq_restore(key);
}

#define DEFINE_KIND(id, set) \
    CYCLET_ONE_COPY static void gate_##id(const void *argument, struct cyclet_core *core, \
                                          cyclet_operation *operation) \
    { \
        pass_through(argument, core, operation, set, false); \
    } \
    static void read_last_##id(struct cyclet_core *core) \
    { \
        read_last(core, set); \
    } \
    static const struct cyclet_gate_kind kind_##id = { \
        gate_##id, read_last_##id, CYCLET_OF_WIDTH(begin, CYCLET_WIDTH_OF(set)), \
        CYCLET_OF_WIDTH(end, CYCLET_WIDTH_OF(set))};

#define DEFINE_QUICK_KIND(set) \
    _Static_assert(CYCLET_WIDTH_OF(CYCLET_REST(set##U)) < CYCLET_WIDEST_KNOWN, \
                   "too many counters"); \
    DEFINE_KIND(set, set##U)

DEFINE_KIND(any, ANY_SET)
CYCLET_PORT_QUICK_SETS(DEFINE_QUICK_KIND)

CYCLET_ONE_COPY static void gate_timed(const void *argument, struct cyclet_core *core,
                                       cyclet_operation *operation)
{
    pass_through(argument, core, operation, ANY_SET, true);
}

const struct cyclet_gate_kind *cyclet_gate_for_timer(void)
{
    static const struct cyclet_gate_kind kinds[] = {
        {gate_timed, read_last_timed, cyclet_begin_any, cyclet_end_any},
        {gate_timed, read_last_timed, cyclet_begin_1, cyclet_end_1}};

    return &kinds[cyclet_plan.slot_count == 1];
}

/* Calls from asm statements read it, which link-time optimisation cannot see. */
CYCLET_LINKED_BY_NAME cyclet_gate *cyclet_current_gate = closed_gate;
const struct cyclet_gate_kind *cyclet_gate_kind;

/* The kind for a plan that can use only the `possible` counters, and only one of them if `alone`.
 * Both are constants, so the kinds that cannot be chosen are not linked. */
CYCLET_INLINE const struct cyclet_gate_kind *choose_kind(uint32_t possible, bool alone)
{
    uint32_t chosen = cyclet_plan.pass_count == 1 ? cyclet_plan.passes->set : 0;
    uint32_t covered = 0;

#define TRY_KIND(set) \
    if (!(set##U & ~possible) && !(alone && CYCLET_REST(set##U))) { \
        covered |= set##U; \
        if (chosen == set##U || (alone && covered == possible)) \
            return &kind_##set; \
    }
    CYCLET_PORT_QUICK_SETS(TRY_KIND)
    (void)chosen, (void)covered, (void)possible, (void)alone;
    return &kind_any;
}

const struct cyclet_gate_kind *cyclet_gate_for_any_plan(void)
{
    const struct cyclet_pass *pass = cyclet_plan.passes;

    for (unsigned i = 1; i < pass->width; i++)
        if (pass->slots[i].counter < pass->slots[i - 1].counter)
            return &kind_any;
    return choose_kind(UINT32_MAX, false);
}

const struct cyclet_gate_kind *cyclet_gate_for_one_event(void)
{
    return choose_kind(UINT32_MAX, true);
}

const struct cyclet_gate_kind *cyclet_gate_for_cycles(void)
{
    return choose_kind(CYCLET_PORT_CYCLE_COUNTERS, true);
}

void cyclet_gate_open(struct cyclet_core *core)
{
    cyclet_core_copy_costs(core);
    core->measuring = true;
    CYCLET_STORE(cyclet_current_gate, cyclet_gate_kind->gate);
}

void cyclet_gate_close(struct cyclet_core *core)
{
    core->measuring = false;
    if (!CYCLET_PARALLEL)
        cyclet_current_gate = closed_gate;
}

CYCLET_NOINLINE void cyclet_pass_gate(const void *argument, cyclet_operation *operation)
{
    cyclet_enter_gate(argument, operation);
}

/* ---- Operations ---- */

void cyclet_do_nothing(const void *unused, struct cyclet_core *core)
{
    (void)unused, (void)core;
}

void cyclet_do_poll(const void *site, struct cyclet_core *core)
{
    poll_port(site, core, true);
}

CYCLET_ENTRY(cyclet_gate_poll, cyclet_do_poll)

void(cyclet_poll)(void)
{
    cyclet_gate_poll("");
}

void cyclet_step_out(struct cyclet_call *call, const char *name, struct cyclet_core *core)
{
    call->context = core->context;
    call->top = core->context->top;
    core->steps_out++;
    cyclet_clocks_stop(call->context);
    cyclet_gate_kind->read_last(core);
    cyclet_irq_restore(core->key);
    call->name = name ? name : "(null)";
    call->keep = NULL;
    call->flags = 0;
}

struct cyclet_core *cyclet_step_in(const struct cyclet_call *call)
{
    /* The port and the running totals must see the time that has passed. */
    cyclet_pass_gate(NULL, cyclet_do_nothing);

    uintptr_t key = cyclet_irq_save();
    struct cyclet_core *core = cyclet_this_core();
    core->key = key;
#if CYCLET_PORT_THREADS
    core->table = cyclet_tables();
#else
    if (cyclet_core_is_measuring(core)) /* a probe goes by this to see that a mark is running */
        core->totals->reading->last = core->totals->reading->first - 1;
#endif
    cyclet_clocks_start(call->context);
    cyclet_frame_admit_quick_marks(call->context->top);
    return core;
}

CYCLET_NO_FLOATS_END
