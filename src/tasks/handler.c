/* Marked handlers. Each level of nesting is a context, in which the handler is an ordinary
 * outermost region. */
#include "../gate/marks.h"
#include "../gate/quick.h"
#include "account.h"
#include "unended.h"

CYCLET_NO_FLOATS_BEGIN

static void choose_paths(void);

/* ---- Any handler ---- */

CYCLET_INLINE void enter_level(struct cyclet_core *core, const struct cyclet_running_total *time)
{
    struct cyclet_context *level = core->next_level;

    cyclet_context_leave(core, time);
    level->interrupted = core->context;
    core->next_level = level->next_level;
    core->context = level;
}

CYCLET_NOINLINE static struct cyclet_account *open_handlers_account(struct cyclet_core *core)
{
    struct cyclet_call call;

    cyclet_step_out(&call, NULL, core);

    struct cyclet_node *node = call.top->node;
    struct cyclet_extra *extra = node->parent ? cyclet_node_extend(node) : NULL;
    struct cyclet_account *account =
        extra ? cyclet_account_open(&extra->account, node->name, CYCLET_LOAD_HANDLER, NULL) : NULL;
    (void)cyclet_step_in(&call);
    return account ? account : core->scheduler->overflow_context->account;
}

/* NULL if the handler with this region has none yet. */
CYCLET_INLINE struct cyclet_account *account_of(const struct cyclet_node *node)
{
    return CYCLET_RARELY(!node->extra) ? NULL : node->extra->account;
}

/* The handler's region has begun on its level. */
CYCLET_NOINLINE static void start_account(struct cyclet_core *core)
{
    struct cyclet_context *level = core->context;
    struct cyclet_account *account = account_of(level->top->node);

    if (!account && !core->scheduler->accounting)
        return;
    level->account = account ? account : open_handlers_account(core);
    cyclet_account_run(level->account);
}

/* Ends what the handler left open, and its pauses, and settles its level. */
CYCLET_NOINLINE static void tidy_level(struct cyclet_core *core)
{
    struct cyclet_call call;

    cyclet_step_out(&call, NULL, core);
    cyclet_abandon_to(&call, call.context->base);

    uintptr_t key = cyclet_irq_save();
    call.top->skipped = 0;
    call.context->stops -= call.context->pauses;
    call.context->pauses = 0;
    cyclet_level_settle(core); /* a handler stays on its core */
    cyclet_irq_restore(key);
    (void)cyclet_step_in(&call);
}

/* Makes sure that there is a level for the handler that is beginning. */
CYCLET_NOINLINE static void make_level(const char *name, struct cyclet_core *core)
{
    struct cyclet_call call;

    if (cyclet_unended_check_depth(core, name))
        return;
    cyclet_step_out(&call, NULL, core);

    struct cyclet_scheduler *scheduler = core->unrecorded_handlers ? NULL : cyclet_scheduler_get();
    struct cyclet_context *level =
        scheduler && !core->next_level ? cyclet_context_make(&scheduler->handlers.node) : NULL;
    (void)cyclet_step_in(&call); /* a handler stays on its core */
    if (!CYCLET_PARALLEL) {
        CYCLET_COMMON(core)->duties_changed = choose_paths;
        choose_paths();
    }
    if (level && !core->next_level) {
        core->next_level = level;
        *(call.context->interrupted ? &call.context->next_level : &scheduler->first_level) = level;
    }
    if (scheduler && core->next_level)
        return;

    /* The handler becomes an inner region of what it interrupted, and is in all those totals. */
    core->unrecorded_handlers++;
    cyclet_frames_flag(call.top, CYCLET_FLAG_NO_MEMORY);
}

CYCLET_NOINLINE static void enter_level_and_tell(struct cyclet_core *core)
{
    enter_level(core, core->time);
    if (cyclet_duties(core) & CYCLET_DUTY_TELL) {
        CYCLET_TELL_FEATURES(switched, core);
    }
}

/* With no memory for a level, the handler stays in what it interrupted. */
CYCLET_NOINLINE static void begin_slowly(const char *name, struct cyclet_core *core,
                                         cyclet_operation *begin)
{
    if (!core->next_level)
        make_level(name, core);

    bool on_its_level = core->next_level;
    if (on_its_level)
        enter_level_and_tell(core);
    begin(name, core);
    if (on_its_level)
        start_account(core);
}

CYCLET_NOINLINE static void end_slowly(const char *name, struct cyclet_core *core,
                                       cyclet_operation *end)
{
    uint32_t steps_out = core->steps_out;

    cyclet_unended_check_end(core, name);
    end(name, core);

    const struct cyclet_context *level = core->context;
    if (core->unrecorded_handlers) {
        core->unrecorded_handlers--;
        return;
    }
    if (!level->interrupted)
        return; /* an end with no begin, as when a start came in between */

    /* After a slow end, interrupts have waited for long enough again. */
    if (level->top->outer || level->pauses || level->top->skipped || core->steps_out != steps_out)
        tidy_level(core);
    else
        cyclet_level_settle(core);
    cyclet_level_leave(core);
}

/* ---- The usual handler, with one core and one pass of one or two slots ---- */

CYCLET_INLINE const struct cyclet_running_total *time_of(const struct cyclet_core *core,
                                                         unsigned width)
{
    return width == 1 ? core->totals : core->time;
}

CYCLET_INLINE void begin_quickly(const void *name, struct cyclet_core *core, unsigned width)
{
    struct cyclet_context *level = core->next_level;
    const struct cyclet_node *node =
        CYCLET_RARELY(!level) ? NULL : cyclet_quick_begin(name, core, level, width);

    if (CYCLET_RARELY(!node)) {
        begin_slowly(name, core, cyclet_do_slow_begin);
        return;
    }
    enter_level(core, time_of(core, width));

    struct cyclet_account *account = account_of(node);
    if (CYCLET_RARELY(!account)) {
        start_account(core);
        return;
    }
    level->account = account;
    cyclet_account_run(account);
}

CYCLET_INLINE void settle_slot(struct cyclet_scheduler *scheduler, struct cyclet_account *account,
                               unsigned i, uint32_t count)
{
    cyclet_sum_add(&account->entries[i].count, count);
    cyclet_sum_add(&scheduler->settled[i].count, count);
}

/* The call's count goes straight to the account, and so the level's clock gives it up. */
CYCLET_INLINE void end_quickly(const void *name, struct cyclet_core *core, unsigned width)
{
    struct cyclet_context *level = core->context;
    struct cyclet_context *interrupted = level->interrupted;
    struct cyclet_frame *frame = level->top;
    struct cyclet_frame *outer = frame->outer;
    struct cyclet_ending ending;

    if (CYCLET_RARELY(frame->expected_end != name) || CYCLET_RARELY(!interrupted) ||
        CYCLET_RARELY(outer->outer) || !cyclet_ending_is_usual(&ending, core, width)) {
        end_slowly(name, core, cyclet_do_slow_end);
        return;
    }
    CYCLET_EACH_SLOT(i, core, width, level->clocks[i] -= ending.counts[i].total);
    level->top = outer;
    cyclet_level_release(core, level);

    uint32_t stamp = ++core->stamp;
    CYCLET_EACH_SLOT(i, core, width, cyclet_slot_end(&ending, stamp, width, i));
    cyclet_sum_add(&ending.tally->calls, 1);

    struct cyclet_account *account = level->account;
    struct cyclet_scheduler *scheduler = core->scheduler;
    if (account)
        CYCLET_EACH_SLOT(i, core, width,
                         settle_slot(scheduler, account, i, ending.counts[i].total));
    cyclet_context_resume_quickly(core, interrupted, time_of(core, width));
}

#define DEFINE_QUICK_HANDLER(width) \
    static void begin_handler_##width(const void *name, struct cyclet_core *core) \
    { \
        begin_quickly(name, core, width); \
    } \
    static void end_handler_##width(const void *name, struct cyclet_core *core) \
    { \
        end_quickly(name, core, width); \
    }
DEFINE_QUICK_HANDLER(1)
DEFINE_QUICK_HANDLER(2)

/* ---- The entries ---- */

static void begin_any_handler(const void *name, struct cyclet_core *core)
{
    begin_slowly(CYCLET_PORT_LASTING(name), core, cyclet_do_begin);
}

static void end_any_handler(const void *name, struct cyclet_core *core)
{
    end_slowly(CYCLET_PORT_LASTING(name), core, cyclet_do_end);
}

static cyclet_operation *chosen_begin = begin_any_handler, *chosen_end = end_any_handler;

static void begin_handler(const void *name, struct cyclet_core *core)
{
    chosen_begin(name, core);
}

static void end_handler(const void *name, struct cyclet_core *core)
{
    chosen_end(name, core);
}

CYCLET_ENTRY(cyclet_gate_isr_begin, begin_handler)
CYCLET_ENTRY(cyclet_gate_isr_end, end_handler)
CYCLET_INDIRECT_ENTRY(cyclet_gate_isr_begin, begin_handler)
CYCLET_INDIRECT_ENTRY(cyclet_gate_isr_end, end_handler)

/* A width has its own code only if the port has a gate for it. */
#define WIDTH_BIT(set) | 1U << CYCLET_WIDTH_OF(set##U)
#define HAS_GATE(width) ((0U CYCLET_PORT_QUICK_SETS(WIDTH_BIT)) >> (width)&1)

static void choose_paths(void)
{
    unsigned width = cyclet_duties(cyclet_cores) & (CYCLET_DUTY_TELL | CYCLET_DUTY_ROTATE)
                         ? 0
                         : cyclet_plan.width;

    chosen_begin = begin_any_handler;
    chosen_end = end_any_handler;
    if (HAS_GATE(1) && width == 1) {
        chosen_begin = begin_handler_1;
        chosen_end = end_handler_1;
    } else if (HAS_GATE(2) && width == 2) {
        chosen_begin = begin_handler_2;
        chosen_end = end_handler_2;
    }
    CYCLET_ENTRY_SHORTCUT(cyclet_gate_isr_begin, chosen_begin);
    CYCLET_ENTRY_SHORTCUT(cyclet_gate_isr_end, chosen_end);
}

static void begin_plain_handler(const void *name, struct cyclet_core *core)
{
    begin_slowly(name, core, cyclet_do_plain_begin);
}

static void end_plain_handler(const void *name, struct cyclet_core *core)
{
    end_slowly(name, core, cyclet_do_plain_end);
}

void cyclet_gate_plain_isr_begin(const char *name)
{
    cyclet_pass_gate(name, begin_plain_handler);
}

void cyclet_gate_plain_isr_end(const char *name)
{
    cyclet_pass_gate(name, end_plain_handler);
}

CYCLET_NO_FLOATS_END
