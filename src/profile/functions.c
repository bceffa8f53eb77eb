/* The hooks of -finstrument-functions. Each function is a region, named by its address as "0x1f2c".
 * A program that is built without the flag refers to nothing here. */
#include "../gate/calibrate.h"
#include "../gate/marks.h"
#include "../results/results.h"
#include "../tree/feature.h"
#include "image.h"

#ifdef __GNUC__

#define UNHOOKED __attribute__((no_instrument_function))
#define NAME_SIZE (sizeof "0x" + 2 * sizeof(uintptr_t))
#define RUNS 4 /* trials of the hooks; the least counts, as the first are cold */

struct functions {
    struct cyclet_feature feature;

    /* For each depth, what tells the last call that opened a frame there from any other. Tasks
     * share it, and overwriting an entry only leaves a longjmp to be noticed later. */
    uintptr_t activations[CYCLET_MAX_DEPTH + 1];

    /* For each slot of each pass: the least that the hooks have been seen to add to a segment. */
    struct hook_cost {
        uint32_t count;
        uint32_t runs;
    } costs[];
};

struct hook_call {
    const void *function;
    const void *caller; /* where the hook returns to */
};

static const struct cyclet_hooks function_hooks;

UNHOOKED void __cyg_profile_func_enter(void *function, void *site);
UNHOOKED void __cyg_profile_func_exit(void *function, void *site);

static char trial_mark; /* stands for the function in a trial */

/* The least that a compiler can put around an empty function: two arguments that are at hand, and
 * a call. So a function never reads less than it ran. The result keeps the second from being a tail
 * call. */
CYCLET_ONE_COPY static bool run_empty_function(void *function, void *site)
{
    __cyg_profile_func_enter(function, site);
    __cyg_profile_func_exit(function, site);
    return true;
}

static void note_trial(const struct cyclet_core *core)
{
    struct functions *functions = cyclet_feature_find(&function_hooks);
    struct hook_cost *cost = &functions->costs[core->pass->first];
    uintptr_t key = cyclet_spin_lock();

    for (unsigned i = 0; i < core->pass->width; i++, cost++) {
        uint32_t count = cyclet_raw_segment(core, i);

        if (!cost->runs || count < cost->count)
            CYCLET_STORE(cost->count, count);
        CYCLET_STORE(cost->runs, cost->runs + 1);
    }
    cyclet_spin_unlock(key);
}

/* A hook costs more than the site that the gate has allowed for. That is calibrated at the first
 * hook in each pass, since a start cannot know that there will be any. False if it cannot be. */
static bool take_off_hooks(struct cyclet_context *context, const struct functions *functions)
{
    for (;;) {
        uintptr_t key = cyclet_irq_save();
        struct cyclet_core *core = cyclet_this_core();
        const struct hook_cost *cost = &functions->costs[core->pass->first];
        bool measuring = cyclet_core_is_measuring(core);
        bool known = CYCLET_LOAD(cost[core->pass->width - 1].runs) >= RUNS;

        if (measuring && !known) {
            bool whole_time = core->whole_time;

            core->whole_time = core->calibrating = true; /* there may be no open region */
            if (CYCLET_PORT_THREADS) /* under the lock, it would pass for a signal's handler */
                cyclet_irq_restore(key);
            (void)run_empty_function(&trial_mark, &trial_mark);
            if (CYCLET_PORT_THREADS)
                key = cyclet_irq_save();
            core->whole_time = whole_time;
            core->calibrating = false;
        }
        /* Stopped just once, by this call, means that the gate has counted the segment. */
        for (unsigned i = 0; known && context->stops == 1 && i < core->pass->width; i++)
            context->clocks[i] += core->slots[i].cost - CYCLET_LOAD(cost[i].count);
        cyclet_irq_restore(key);
        if (known || !measuring)
            return known;
    }
}

static const char *spell_address(char name[NAME_SIZE], const void *function)
{
    char *at = name + NAME_SIZE - 1;

    *at = '\0';
    for (uintptr_t rest = (uintptr_t)function; rest; rest >>= 4)
        *--at = cyclet_digit(rest & 15);
    *--at = 'x';
    *--at = '0';
    return at;
}

/* Steps out for a hook. Returns the feature's state, or NULL if there is no memory. */
static struct functions *step_out_of_hook(struct cyclet_call *call, char name[NAME_SIZE],
                                          const void *function, struct cyclet_core *core)
{
    cyclet_step_out_plain(call, NULL, core);
    call->name = spell_address(name, function);

    struct functions *functions = cyclet_feature_find(&function_hooks);
    if (!functions) {
        cyclet_image_join(true);
        functions = cyclet_feature_get(
            &function_hooks, sizeof *functions + cyclet_plan.slot_count * sizeof *functions->costs);
    }
    if (functions && take_off_hooks(call->context, functions))
        call->flags = 0;
    return functions;
}

/* Recursion deepens the stack, and a call that was inlined has a hook of its own. So the same hook
 * at the same height is a new call of an open function that something has jumped out of. */
static uintptr_t activation_of(const void *hook, const void *on_stack)
{
    const unsigned half = 4 * sizeof(uintptr_t);
    uintptr_t height = (uintptr_t)on_stack;

    return (uintptr_t)hook ^ (height << half | height >> half);
}

static void enter_function(const void *argument, struct cyclet_core *core)
{
    const struct hook_call *hook = argument;
    const void *function = hook->function;
    struct cyclet_call call;
    char name[NAME_SIZE];

    if (function == &trial_mark)
        return;

    struct functions *functions = step_out_of_hook(&call, name, function, core);
    uintptr_t activation = activation_of(hook->caller, &call);
    const struct cyclet_frame *left = call.top;
    while (functions && left->outer &&
           !(CYCLET_LOAD(functions->activations[left->depth]) == activation &&
             cyclet_string_equal(left->node->name, call.name)))
        left = left->outer;
    if (functions && left->outer)
        cyclet_abandon_to(&call, left->outer);

    const struct cyclet_frame *caller = call.top;
    (void)cyclet_slow_begin(&call);
    if (functions && call.top != caller)
        CYCLET_STORE(functions->activations[call.top->depth], activation);
    (void)cyclet_step_in(&call);
}

/* The slot of the pass in which the hooks cost most, and so show best. */
static unsigned dearest_slot(const struct hook_cost *costs, unsigned width)
{
    unsigned slot = 0;

    for (unsigned i = 1; i < width; i++)
        if (CYCLET_LOAD(costs[i].count) > CYCLET_LOAD(costs[slot].count))
            slot = i;
    return slot;
}

/* Whether count < calls * each, with no 64-bit multiplication. */
static bool is_below(uint64_t count, uint64_t calls, uint32_t each)
{
    for (; calls > UINT16_MAX; calls >>= 1)
        count >>= 1;
    for (; each > UINT16_MAX; each >>= 1)
        count >>= 1;
    each *= (uint32_t)calls;
    return count < each;
}

/* What calibration cannot take out is the code that a compiler adds around a pair of hooks, in the
 * function and in its caller, and all that it no longer optimises. That is some ten instructions
 * for a call, and a pair of hooks is ten times as many. So a function's own count is in doubt if it
 * is below the cost of the hooks in it. It is flagged while that count, and the totals of the
 * flagged functions that it calls, are an eighth of its total or more. */
static void judge_inflation(struct cyclet_node *node, const struct cyclet_pass *pass,
                            const struct functions *functions)
{
    const struct hook_cost *costs = &functions->costs[pass->first];
    unsigned slot = dearest_slot(costs, pass->width);
    uint32_t cost = CYCLET_LOAD(costs[slot].count);
    const struct cyclet_cell *cell = &cyclet_tally_at(node, pass->offset)->cells[slot];
    const struct cyclet_node *child = node->last_child;
    uint64_t calls = cyclet_calls_in_pass(node, pass);
    uint64_t in_doubt = 0;

    if (!cost || !calls)
        return;
    for (; child; child = child->sibling == node->last_child ? NULL : child->sibling) {
        uint64_t child_calls = cyclet_calls_in_pass(child, pass);

        calls += child_calls;
        if (child_calls && (CYCLET_LOAD(child->flags) & CYCLET_FLAG_INFLATED))
            (void)cyclet_slot_total(&in_doubt, child, pass, slot);
    }
    if (is_below(cell->self >> 1, calls, cost))
        in_doubt += cell->self;

    uint32_t flag = in_doubt << 3 >= cell->total ? CYCLET_FLAG_INFLATED : 0;
    if (flag != (CYCLET_LOAD(node->flags) & CYCLET_FLAG_INFLATED))
        cyclet_node_flag(node, flag, flag ^ CYCLET_FLAG_INFLATED);
}

static void leave_function(const void *argument, struct cyclet_core *core)
{
    const void *function = ((const struct hook_call *)argument)->function;
    struct cyclet_call call;
    char name[NAME_SIZE];

    if (function == &trial_mark) {
        note_trial(core);
        return;
    }

    const struct functions *functions = step_out_of_hook(&call, name, function, core);
    const struct cyclet_frame *frame = cyclet_frame_find(call.top, call.name);
    const struct cyclet_pass *pass = call.context->pass;
    struct cyclet_node *node = frame ? frame->node : NULL;

    /* The function that called cyclet_start, and its callers, end without having begun. */
    if (call.top->skipped || frame)
        cyclet_slow_end(&call);
    if (functions && node)
        judge_inflation(node, pass, functions);
    (void)cyclet_step_in(&call);
}

/* GCC has no way to exempt a whole file from the flag. If the library was compiled with it, hooks
 * are called from the middle of the gates, and must do nothing. A probe finds that out before any
 * other library code has run for them. */
static enum {
    UNTRIED,
    CLEAN,
    HOOKED
} library;

CYCLET_ONE_COPY static void hook_probe(void)
{
    (void)*(volatile char *)&trial_mark;
}

UNHOOKED CYCLET_NOINLINE static void first_or_idle(const struct hook_call *hook,
                                                   cyclet_operation *operation)
{
    static const char notice[] = "no functions: compile cyclet without -finstrument-functions";

    if ((uintptr_t)hook->function == (uintptr_t)hook_probe)
        CYCLET_STORE(library, HOOKED);
    if (CYCLET_LOAD(library) == UNTRIED)
        hook_probe();
    if (CYCLET_LOAD(library) != HOOKED) {
        CYCLET_STORE(library, CLEAN);
        cyclet_pass_gate(hook, operation);
    } else if ((uintptr_t)hook->function == (uintptr_t)cyclet_start_finish &&
               operation == leave_function) {
        cyclet_begin(notice); /* so that every report says why */
        cyclet_end(notice);
    }
}

#define HOOK(name, operation) \
    UNHOOKED CYCLET_ONE_COPY CYCLET_LINKED_BY_NAME void name(void *function, void *site) \
    { \
        const struct hook_call hook = {function, __builtin_return_address(0)}; \
\
        (void)site; \
        if (CYCLET_RARELY(CYCLET_LOAD(library) != CLEAN)) \
            first_or_idle(&hook, operation); \
        else \
            cyclet_pass_gate(&hook, operation); \
    }

HOOK(__cyg_profile_func_enter, enter_function)
HOOK(__cyg_profile_func_exit, leave_function)

#endif
