/* Marked handlers. Each level of nesting is a context, in which the handler is an ordinary
 * outermost region. */
#include "../gate/marks.h"
#include "../gate/quick.h"
#include "account.h"
#include "unended.h"

CYCLET_NO_FLOATS_BEGIN

/* Makes sure that there is a level for the handler that is beginning. */
CYCLET_NOINLINE static void make_level(const char *name, struct cyclet_core *core)
{
    struct cyclet_call call;

    if (cyclet_unended_check_depth(core, name))
        return;
    cyclet_step_out(&call, NULL, core);

    struct cyclet_scheduler *scheduler = core->unrecorded_handlers ? NULL : cyclet_scheduler_get();
    struct cyclet_context *level =
        scheduler && !scheduler->next_level ? cyclet_context_make(&scheduler->handlers.node) : NULL;
    (void)cyclet_step_in(&call); /* a handler stays on its core */
    if (level && !scheduler->next_level) {
        scheduler->next_level = level;
        *(call.context->interrupted ? &call.context->next_level : &scheduler->first_level) = level;
    }
    if (scheduler && scheduler->next_level)
        return;

    /* The handler becomes an inner region of what it interrupted, and is in all those totals. */
    core->unrecorded_handlers++;
    cyclet_frames_flag(call.top, CYCLET_FLAG_NO_MEMORY);
}

CYCLET_NOINLINE static struct cyclet_account *open_handlers_account(struct cyclet_core *core)
{
    struct cyclet_call call;

    cyclet_step_out(&call, NULL, core);

    struct cyclet_node *node = call.top->node;
    struct cyclet_extra *extra = node->parent ? cyclet_node_extend(node) : NULL;
    if (extra && !extra->account)
        extra->account = cyclet_account_open(node->name, CYCLET_LOAD_HANDLER, NULL);
    (void)cyclet_step_in(&call);
    return extra && extra->account ? extra->account : core->scheduler->overflow_context->account;
}

/* False if there is no memory for a level, so that the handler stays in what it interrupted. */
CYCLET_INLINE bool enter_level(const char *name, struct cyclet_core *core)
{
    if (CYCLET_RARELY(!core->scheduler || !core->scheduler->next_level)) {
        make_level(name, core);
        if (core->unrecorded_handlers)
            return false;
    }

    struct cyclet_scheduler *scheduler = core->scheduler;
    struct cyclet_context *level = scheduler->next_level;
    cyclet_context_leave(core, cyclet_total_now(core->time));
    scheduler->next_level = level->next_level;
    level->interrupted = core->context;
    core->context = level;
    cyclet_context_changed(core);
    return true;
}

/* The handler's region has begun on its level. */
CYCLET_INLINE void start_account(struct cyclet_core *core)
{
    struct cyclet_context *level = core->context;
    const struct cyclet_extra *extra = level->top->node->extra;

    if (CYCLET_RARELY(!extra || !extra->account)) {
        if (!core->scheduler->accounting)
            return;
        level->account = open_handlers_account(core);
    } else {
        level->account = extra->account;
    }
    cyclet_account_run(level->account);
}

/* Ends what the handler left open, and its pauses. */
CYCLET_NOINLINE static void tidy_level(struct cyclet_core *core)
{
    struct cyclet_call call;

    cyclet_step_out(&call, NULL, core);
    cyclet_abandon_to(&call, call.context->base);
    call.top->skipped = 0;
    call.context->stops -= call.context->pauses;
    call.context->pauses = 0;
    (void)cyclet_step_in(&call);
}

/* What follows the end of the handler's region, in any case. */
CYCLET_NOINLINE static void leave_slowly(struct cyclet_core *core)
{
    struct cyclet_context *level = core->context;

    if (core->unrecorded_handlers) {
        core->unrecorded_handlers--;
        return;
    }
    if (!level->interrupted)
        return; /* an end with no begin, as when a start came in between */
    if (level->top->outer || level->pauses || level->top->skipped)
        tidy_level(core);
    if (CYCLET_PARALLEL && core->scheduler->accounting)
        cyclet_settle_core(core);
    else
        cyclet_settle(core->scheduler, level);
    cyclet_level_leave(core, level);
}

/* cyclet_settle after a quick end, which has left the whole call's count in the base frame. */
CYCLET_INLINE void settle_quickly(struct cyclet_scheduler *scheduler, struct cyclet_context *level,
                                  unsigned i)
{
    struct cyclet_frame_slot *slot = &level->base->slots[i];
    uint32_t count = slot->self_start - slot->start;

    cyclet_sum_add(&level->account->entries[i].count, count);
    cyclet_sum_add(&scheduler->settled[i].count, count);
    slot->start = slot->self_start;
}

static void begin_handler(const void *name, struct cyclet_core *core)
{
    name = CYCLET_PORT_LASTING(name);

    bool on_its_level = enter_level(name, core);

    if (!core->one_slot || CYCLET_RARELY(!cyclet_quick_mark(name, core, 1, true)))
        cyclet_do_begin(name, core);
    if (on_its_level)
        start_account(core);
}

/* `width` is 1 for a plan of one slot, or else CYCLET_ANY_WIDTH. */
CYCLET_INLINE void end_handler_of_width(const void *name, struct cyclet_core *core, unsigned width)
{
    struct cyclet_context *level = core->context;

    if (CYCLET_RARELY(width ? !cyclet_quick_mark(name, core, width, false)
                            : !cyclet_mark_quickly(name, core, false))) {
        cyclet_unended_check_end(core, name);
        cyclet_do_end(name, core);
        leave_slowly(core);
    } else if (CYCLET_PARALLEL || CYCLET_RARELY(level->top != level->base || !level->interrupted)) {
        leave_slowly(core);
    } else {
        for (unsigned i = 0; level->account && i < (width ? width : cyclet_plan.steady); i++)
            settle_quickly(core->scheduler, level, i);
        cyclet_level_leave(core, level);
    }
}

CYCLET_NOINLINE static void end_wider_handler(const void *name, struct cyclet_core *core)
{
    end_handler_of_width(name, core, CYCLET_ANY_WIDTH);
}

static void end_handler(const void *name, struct cyclet_core *core)
{
    name = CYCLET_PORT_LASTING(name);
    if (core->one_slot)
        end_handler_of_width(name, core, 1);
    else
        end_wider_handler(name, core);
}

CYCLET_ENTRY(cyclet_gate_isr_begin, begin_handler, CYCLET_NO_QUICK_PATH)
CYCLET_ENTRY(cyclet_gate_isr_end, end_handler, CYCLET_NO_QUICK_PATH)
CYCLET_INDIRECT_ENTRY(cyclet_gate_isr_begin, begin_handler)
CYCLET_INDIRECT_ENTRY(cyclet_gate_isr_end, end_handler)

static void begin_plain_handler(const void *name, struct cyclet_core *core)
{
    bool on_its_level = enter_level(name, core);

    cyclet_do_plain_begin(name, core);
    if (on_its_level)
        start_account(core);
}

static void end_plain_handler(const void *name, struct cyclet_core *core)
{
    cyclet_unended_check_end(core, name);
    cyclet_do_plain_end(name, core);
    leave_slowly(core);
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
