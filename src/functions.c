/* The hooks of -finstrument-functions. Each function is a region, named by its address as "0x1f2c".
 * A program that is built without the flag refers to nothing here. */
#include "gate.h"
#include "image.h"

#ifdef __GNUC__

#define UNHOOKED __attribute__((no_instrument_function))
#define NAME_SIZE (sizeof "0x" + 2 * sizeof(uintptr_t))
#define RUNS 4

struct cyclet_functions {
    /* For each depth, what tells the last call that opened a frame there from any other. Tasks
     * share it, and overwriting an entry only leaves a longjmp to be noticed later. */
    uintptr_t activations[CYCLET_MAX_DEPTH + 1];

    /* For each slot of each pass: what a hook's call costs beyond a calibrated site. */
    struct excess {
        int32_t count;
        bool known;
    } excess[];
};

UNHOOKED void __cyg_profile_func_enter(void *function, void *site);
UNHOOKED void __cyg_profile_func_exit(void *function, void *site);

static char trial_mark; /* stands for the function in a trial */

/* The least that a compiler can put around an empty function: two arguments that are at hand, and
 * a call. So a function never reads less than it ran. */
CYCLET_APART static void trial(void *function, void *site)
{
    __cyg_profile_func_enter(function, site);
    __cyg_profile_func_exit(function, site);
    CYCLET_BARRIER();
}

/* Runs the trial on a frame of its own, which its first hook unpauses and its second pauses. */
static void run_trial(struct cyclet_core *core, struct cyclet_frame *frame, int32_t *least)
{
    struct cyclet_frame *top = core->top;

    cyclet_frame_wipe(frame);
    frame->hinder = 0;
    frame->rare.paused = 1;
    core->top = frame;
    trial(&trial_mark, frame);
    (void)cyclet_read_first(core); /* a port may have left its counters running */
    core->top = top;
    for (unsigned i = 0; i < core->pass->width; i++)
        if ((int32_t)frame->shares[i].own < least[i])
            least[i] = (int32_t)frame->shares[i].own;
}

/* It waits for the first hook in each pass, since a start cannot know that there will be any. */
static void calibrate(struct cyclet_call *call, struct excess *excess)
{
    const struct cyclet_pass *pass = call->core->pass;
    struct cyclet_frame *frame = cyclet_frame_make();
    int32_t least[CYCLET_PORT_COUNTERS];
    unsigned runs = 0;

    for (unsigned i = 0; i < CYCLET_PORT_COUNTERS; i++)
        least[i] = INT32_MAX;
    for (; frame && runs < RUNS && cyclet_measuring(call->core) && call->core->pass == pass;
         runs++) {
        run_trial(call->core, frame, least);
        cyclet_breathe(call);
    }
    cyclet_pool_give(CYCLET_BLOCK_FRAME, frame);
    for (unsigned i = pass->width; runs == RUNS && i--;) {
        CYCLET_PUT(excess[i].count, least[i]);
        CYCLET_PUT(excess[i].known, true);
    }
}

/* NULL if there is no memory. */
static struct cyclet_functions *prepare(struct cyclet_call *call)
{
    struct cyclet_functions *functions = CYCLET_GET(cyclet_session.functions);

    if (functions)
        return functions;
    cyclet_unmask(call);
    CYCLET_PUT(cyclet_session.instrumented, true);
    CYCLET_PUT(cyclet_session.dump_image, cyclet_dump_image);
    functions =
        cyclet_pool_take(CYCLET_BLOCK_KEPT, sizeof *functions + cyclet_session.plan.slot_count *
                                                                    sizeof *functions->excess);
    if (functions)
        CYCLET_PUT(cyclet_session.functions, functions);
    cyclet_mask(call);
    return functions;
}

/* Corrects the segment that this hook has ended. Returns how exact that was. */
static unsigned take_excess(struct cyclet_call *call, struct cyclet_functions *functions)
{
    struct cyclet_frame *top = call->core->top;
    const struct cyclet_pass *pass = call->core->pass;

    if (!functions)
        return CYCLET_PLAIN;

    struct excess *excess = &functions->excess[pass->first];
    if (!CYCLET_GET(excess->known))
        calibrate(call, excess);
    if (!CYCLET_GET(excess->known))
        return CYCLET_PLAIN;
    /* Busy just once, by this gate, means that it has credited a segment. */
    if (top->hinder < 2 * CYCLET_FRAME_BUSY && !(top->hinder & CYCLET_FRAME_IDLE) &&
        !top->rare.paused)
        for (unsigned i = 0; i < pass->width; i++)
            top->shares[i].own -= (uint64_t)CYCLET_GET(excess[i].count);
    return CYCLET_COPY;
}

static const char *spell(char name[NAME_SIZE], const char *function)
{
    char *at = name + NAME_SIZE - 1;

    *at = '\0';
    for (uintptr_t rest = (uintptr_t)function; rest; rest >>= 4)
        *--at = "0123456789abcdef"[rest & 15];
    *--at = 'x';
    *--at = '0';
    return at;
}

/* Recursion deepens the stack, and a call that was inlined has a hook of its own. So the same hook
 * at the same height is a new call of an open function that something has jumped out of. */
static uintptr_t activation_of(const struct cyclet_call *call)
{
    const unsigned half = 4 * sizeof(uintptr_t);
    uintptr_t height = (uintptr_t)call;

    return call->how ^ (height << half | height >> half);
}

static void enter(struct cyclet_call *call)
{
    if (call->name == &trial_mark) {
        call->core->top->rare.paused = 0;
        return;
    }

    struct cyclet_functions *functions = prepare(call);
    uintptr_t activation = activation_of(call);
    char name[NAME_SIZE];

    call->how = take_excess(call, functions);
    const struct cyclet_frame *left = call->core->top;
    cyclet_unmask(call);
    call->name = spell(name, call->name);
    while (functions && left->outer &&
           !(CYCLET_GET(functions->activations[left->depth]) == activation &&
             cyclet_same(left->node->name, call->name)))
        left = left->outer;
    cyclet_mask(call);
    if (functions && left->outer)
        cyclet_abandon_to(call, left->outer);

    const struct cyclet_frame *caller = call->core->top;
    cyclet_region_begin(call);
    if (functions && call->core->top != caller)
        CYCLET_PUT(functions->activations[call->core->top->depth], activation);
}

static void leave(struct cyclet_call *call)
{
    if (call->name == &trial_mark) {
        call->core->top->rare.paused = 1;
        return;
    }

    char name[NAME_SIZE];

    call->how = take_excess(call, prepare(call));
    struct cyclet_frame *top = call->core->top;
    cyclet_unmask(call);
    call->name = spell(name, call->name);
    /* The function that called cyclet_start, and its callers, end without having begun. */
    bool begun = top->rare.skipped || cyclet_frame_find(top, call->name);
    cyclet_mask(call);
    if (begun)
        cyclet_region_end(call);
}

/* GCC has no way to exempt a whole file from the flag. If the library was compiled with it, hooks
 * are called from the middle of the gates, and must do nothing. A probe finds that out before any
 * other library code has run for them. */
static enum {
    UNTRIED,
    CLEAN,
    HOOKED
} library;

CYCLET_APART static void probe(void)
{
    CYCLET_BARRIER();
}

UNHOOKED CYCLET_OUT_OF_LINE static void first_or_idle(void *function, uintptr_t hook,
                                                      cyclet_operation *operation)
{
    static const char notice[] = "no functions: compile cyclet without -finstrument-functions";

    if ((uintptr_t)function == (uintptr_t)probe)
        CYCLET_PUT(library, HOOKED);
    if (CYCLET_GET(library) == UNTRIED)
        probe();
    if (CYCLET_GET(library) != HOOKED) {
        CYCLET_PUT(library, CLEAN);
        cyclet_careful(function, hook, operation);
    } else if ((uintptr_t)function == (uintptr_t)cyclet_start_finish && operation == leave) {
        cyclet_begin(notice); /* so that every report says why */
        cyclet_end(notice);
    }
}

#define HOOK(name, operation) \
    UNHOOKED CYCLET_ENTRY void name(void *function, void *site) \
    { \
        uintptr_t hook = (uintptr_t)__builtin_return_address(0); \
\
        (void)site; \
        if (CYCLET_RARELY(CYCLET_GET(library) != CLEAN)) \
            first_or_idle(function, hook, operation); \
        else \
            cyclet_careful(function, hook, operation); \
    }

HOOK(__cyg_profile_func_enter, enter)
HOOK(__cyg_profile_func_exit, leave)

#endif
