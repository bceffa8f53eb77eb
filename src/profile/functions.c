/* The hooks of -finstrument-functions. Each function is a region, named by its address as "0x1f2c".
 * A program that is built without the flag refers to nothing here. */
#include "../gate/calibrate.h"
#include "../gate/marks.h"
#include "../tree/feature.h"
#include "image.h"

#ifdef __GNUC__

#define UNHOOKED __attribute__((no_instrument_function))
#define NAME_SIZE (sizeof "0x" + 2 * sizeof(uintptr_t))
#define RUNS 4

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

            core->whole_time = true; /* there may be no open region */
            if (CYCLET_PORT_THREADS) /* under the lock, it would pass for a signal's handler */
                cyclet_irq_restore(key);
            (void)run_empty_function(&trial_mark, &trial_mark);
            if (CYCLET_PORT_THREADS)
                key = cyclet_irq_save();
            core->whole_time = whole_time;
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

static void leave_function(const void *argument, struct cyclet_core *core)
{
    const void *function = ((const struct hook_call *)argument)->function;
    struct cyclet_call call;
    char name[NAME_SIZE];

    if (function == &trial_mark) {
        note_trial(core);
        return;
    }
    (void)step_out_of_hook(&call, name, function, core);
    /* The function that called cyclet_start, and its callers, end without having begun. */
    if (call.top->skipped || cyclet_frame_find(call.top, call.name))
        cyclet_slow_end(&call);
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

CYCLET_ONE_COPY static void probe(void)
{
    (void)*(volatile char *)&trial_mark;
}

UNHOOKED CYCLET_NOINLINE static void first_or_idle(const struct hook_call *hook,
                                                   cyclet_operation *operation)
{
    static const char notice[] = "no functions: compile cyclet without -finstrument-functions";

    if ((uintptr_t)hook->function == (uintptr_t)probe)
        CYCLET_STORE(library, HOOKED);
    if (CYCLET_LOAD(library) == UNTRIED)
        probe();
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
