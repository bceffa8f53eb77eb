/* Marked handlers. Each level of nesting is a context, in which the handler is an ordinary outermost
 * region. */
#include "../gate/marks.h"
#include "account.h"

/* Makes sure that there is a level for the handler that is beginning. */
CYCLET_NOINLINE static void make_level(struct cyclet_core *core)
{
    struct cyclet_call call;

    cyclet_step_out(&call, NULL, core);

    struct cyclet_scheduler *scheduler = core->unrecorded_handlers ? NULL : cyclet_scheduler_get();
    struct cyclet_context *level = scheduler && !scheduler->next_level
                                       ? cyclet_context_make(&scheduler->handlers.node)
                                       : NULL;
    (void)cyclet_step_in(&call); /* a handler stays on its core */
    if (level && !scheduler->next_level) {
        scheduler->next_level = level;
        *(call.context->interrupted ? &call.context->next_level : &scheduler->first_level) = level;
    }
    if (scheduler && scheduler->next_level)
        return;

    /* Better an inner region of what it interrupted, which says so, than nothing. */
    core->unrecorded_handlers++;
    call.top->flags |= CYCLET_FLAG_NO_MEMORY;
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

/* `begin` is how the handler's region begins. */
CYCLET_INLINE void enter_handler(const void *name, cyclet_operation *begin,
                                 struct cyclet_core *core)
{
    if (CYCLET_RARELY(!core->scheduler || !core->scheduler->next_level)) {
        make_level(core);
        if (core->unrecorded_handlers) {
            begin(name, core);
            return;
        }
    }

    struct cyclet_scheduler *scheduler = core->scheduler;
    struct cyclet_context *level = scheduler->next_level;
    cyclet_context_leave(core, cyclet_total_now(scheduler->time));
    scheduler->next_level = level->next_level;
    level->interrupted = core->context;
    core->context = level;
    begin(name, core);

    if (scheduler->accounting) {
        const struct cyclet_extra *extra = level->top->node->extra;

        level->account =
            CYCLET_RARELY(!extra || !extra->account) ? open_handlers_account(core) : extra->account;
        cyclet_account_run(level->account);
    }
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

CYCLET_INLINE void leave_handler(const void *name, cyclet_operation *end, struct cyclet_core *core)
{
    struct cyclet_context *level = core->context;

    end(name, core);
    if (CYCLET_RARELY(core->unrecorded_handlers)) {
        core->unrecorded_handlers--;
        return;
    }
    if (CYCLET_RARELY(!level->interrupted))
        return; /* an end with no begin, as when a start came in between */
    if (CYCLET_RARELY(level->top->outer || level->pauses || level->top->skipped))
        tidy_level(core);

    struct cyclet_scheduler *scheduler = core->scheduler;
    if (CYCLET_PARALLEL && scheduler->accounting)
        cyclet_settle_core(core);
    else if (scheduler->accounting)
        cyclet_settle(scheduler, level);
    scheduler->next_level = level;
    cyclet_context_resume(core, level->interrupted, cyclet_total_now(scheduler->time));
    level->interrupted = NULL;
}

static void begin_handler(const void *name, struct cyclet_core *core)
{
    enter_handler(name, core->begin, core);
}

static void end_handler(const void *name, struct cyclet_core *core)
{
    leave_handler(name, core->end, core);
}

CYCLET_ENTRY(cyclet_gate_isr_begin, begin_handler)
CYCLET_ENTRY(cyclet_gate_isr_end, end_handler)

static void begin_plain_handler(const void *name, struct cyclet_core *core)
{
    enter_handler(name, cyclet_do_plain_begin, core);
}

static void end_plain_handler(const void *name, struct cyclet_core *core)
{
    leave_handler(name, cyclet_do_plain_end, core);
}

void cyclet_gate_plain_isr_begin(const char *name)
{
    cyclet_pass_gate(name, begin_plain_handler);
}

void cyclet_gate_plain_isr_end(const char *name)
{
    cyclet_pass_gate(name, end_plain_handler);
}
