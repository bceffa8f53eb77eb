/* The marks' entries, and their quick paths. */
#include "marks.h"

#include "../base/pool.h"

CYCLET_NOINLINE static void begin_slowly(const void *name, struct cyclet_core *core)
{
    struct cyclet_call call;

    cyclet_step_out(&call, name, core);
    (void)cyclet_slow_begin(&call);
    (void)cyclet_step_in(&call);
}

CYCLET_NOINLINE static void end_slowly(const void *name, struct cyclet_core *core)
{
    struct cyclet_call call;

    cyclet_step_out(&call, name, core);
    cyclet_slow_end(&call);
    (void)cyclet_step_in(&call);
}

/* The quick paths are inlined with a constant `width`, which stands for a plan of one pass. */
#define ANY_WIDTH 0U

CYCLET_INLINE void start_slot(struct cyclet_frame_slot *slot, uint32_t clock)
{
    slot->start = clock;
    slot->inner = 0;
}

CYCLET_INLINE void quick_begin(const void *name, struct cyclet_core *core, unsigned width)
{
    struct cyclet_context *context = core->context;
    struct cyclet_frame *frame = context->top->ready;
    const struct cyclet_node *parent = context->top->node;
    struct cyclet_node *node = cyclet_find_by_address(
        cyclet_bucket(&core->table, cyclet_hash_address(parent, name)), parent, name);

    if (CYCLET_RARELY(!node || !frame) ||
        (width == ANY_WIDTH && CYCLET_RARELY(CYCLET_LOAD(node->flags) & CYCLET_NODE_DRAWS))) {
        begin_slowly(name, core);
        return;
    }
    frame->node = node;
    frame->expected_end = name;
    context->top = frame;
    if (width == ANY_WIDTH) {
        for (unsigned i = 0; i < core->pass->width; i++)
            start_slot(&frame->slots[i], context->clocks[i]);
        return;
    }
    CYCLET_UNROLL
    for (unsigned i = 0; i < width; i++)
        start_slot(&frame->slots[i], context->clocks[i]);
}

CYCLET_INLINE void end_slot(struct cyclet_cell *cell, const struct cyclet_frame_slot *slot,
                            struct cyclet_frame_slot *outer, uint32_t clock, uint32_t stamp)
{
    uint32_t total = clock - slot->start;
    uint32_t self = total - (uint32_t)slot->inner;

    /* Cycles may be fewer than were calibrated, and no figure goes below 0. */
    if (CYCLET_RARELY((int32_t)self < 0))
        self = 0;
    if (CYCLET_RARELY((int32_t)total < 0))
        total = 0;
    cyclet_sum_add(&outer->inner, total);
    cyclet_sum_add(&cell->total, total);
    cyclet_sum_add(&cell->self, self);
    CYCLET_STORE(cell->last, total);
    CYCLET_STORE(cell->stamp, stamp);
    if (CYCLET_RARELY(total < cell->min))
        CYCLET_STORE(cell->min, total);
    if (CYCLET_RARELY(total > cell->max))
        CYCLET_STORE(cell->max, total);
}

CYCLET_INLINE void quick_end(const void *name, struct cyclet_core *core, unsigned width)
{
    struct cyclet_context *context = core->context;
    struct cyclet_frame *frame = context->top;
    struct cyclet_node *node = frame->node;

    if (CYCLET_RARELY(frame->expected_end != name ||
                      CYCLET_LOAD(node->flags) >= CYCLET_NODE_SLOW_END)) {
        end_slowly(name, core);
        return;
    }

    struct cyclet_frame *outer = frame->outer;
    struct cyclet_tally *tally = cyclet_tally_at(node, width == ANY_WIDTH ? core->pass->offset : 0);
    uint32_t stamp = ++core->stamp;
    CYCLET_ASSERT(outer && !context->stops && !frame->repeats && !frame->skipped && !frame->flags);
    context->top = outer;
    cyclet_write_begin(CYCLET_SEQUENCE(node));
    cyclet_sum_add(&tally->calls, 1);
    if (width == ANY_WIDTH) {
        for (unsigned i = 0; i < core->pass->width; i++)
            end_slot(&tally->cells[i], &frame->slots[i], &outer->slots[i], context->clocks[i], stamp);
    } else {
        CYCLET_UNROLL
        for (unsigned i = 0; i < width; i++)
            end_slot(&tally->cells[i], &frame->slots[i], &outer->slots[i], context->clocks[i], stamp);
    }
    cyclet_write_end(CYCLET_SEQUENCE(node));
}

#define DEFINE_QUICK_PATHS(suffix, width) \
    void cyclet_quick_begin_##suffix(const void *name, struct cyclet_core *core) \
    { \
        quick_begin(name, core, width); \
    } \
    void cyclet_quick_end_##suffix(const void *name, struct cyclet_core *core) \
    { \
        quick_end(name, core, width); \
    }

DEFINE_QUICK_PATHS(1, 1)
DEFINE_QUICK_PATHS(2, 2)
DEFINE_QUICK_PATHS(any, ANY_WIDTH)

void cyclet_do_begin(const void *name, struct cyclet_core *core)
{
    core->begin(name, core);
}

void cyclet_do_end(const void *name, struct cyclet_core *core)
{
    core->end(name, core);
}

CYCLET_ENTRY(cyclet_gate_begin, cyclet_do_begin)
CYCLET_ENTRY(cyclet_gate_end, cyclet_do_end)

/* ---- Plain calls ---- */

void cyclet_step_out_plain(struct cyclet_call *call, const char *name, struct cyclet_core *core)
{
    cyclet_step_out(call, name, core);
    call->keep = cyclet_name_copy;
    call->flags = CYCLET_FLAG_APPROXIMATE;
}

/* Returns the name as the node has it, or "" if the call is not recorded. */
static const char *begin_plainly(const char *name, struct cyclet_core *core)
{
    struct cyclet_call call;

    cyclet_step_out_plain(&call, name, core);

    const struct cyclet_node *node = cyclet_slow_begin(&call);
    (void)cyclet_step_in(&call);
    return node ? node->name : "";
}

void cyclet_do_plain_begin(const void *name, struct cyclet_core *core)
{
    (void)begin_plainly(name, core);
}

void cyclet_do_plain_end(const void *name, struct cyclet_core *core)
{
    struct cyclet_call call;

    cyclet_step_out_plain(&call, name, core);
    cyclet_slow_end(&call);
    (void)cyclet_step_in(&call);
}

void cyclet_begin(const char *name)
{
    cyclet_pass_gate(name, cyclet_do_plain_begin);
}

void cyclet_end(const char *name)
{
    cyclet_pass_gate(name, cyclet_do_plain_end);
}

void cyclet_do_plain_scope(const void *variable, struct cyclet_core *core)
{
    const char **name = (const char **)variable;

    *name = begin_plainly(*name, core);
}

const char *cyclet_gate_plain_scope(const char *name)
{
    cyclet_pass_gate(&name, cyclet_do_plain_scope);
    return name ? name : "";
}

/* The name is only compared by its address. It may be gone by now, or never have been set, as after
 * a jump into the scope's block. */
static void end_plain_scope(const void *kept_name, struct cyclet_core *core)
{
    struct cyclet_call call;

    cyclet_step_out_plain(&call, "(a scope that was not open)", core);

    const struct cyclet_frame *frame = call.top;
    while (frame->outer && frame->node->name != kept_name)
        frame = frame->outer;
    if (frame->outer)
        call.name = frame->node->name;
    cyclet_slow_end(&call);
    (void)cyclet_step_in(&call);
}

void cyclet_gate_plain_scope_end(const char *kept_name)
{
    cyclet_pass_gate(kept_name, end_plain_scope);
}

/* ---- Pauses ---- */

static void pause_clocks(const void *unused, struct cyclet_core *core)
{
    (void)unused;
    core->context->pauses++;
    cyclet_clocks_stop(core->context);
}

static void resume_clocks(const void *unused, struct cyclet_core *core)
{
    struct cyclet_context *context = core->context;

    (void)unused;
    /* A region that began in the pause and is still open would take those inside it along. */
    if (!context->pauses || (context->pauses == 1 && context->top->skipped)) {
        context->top->flags |= CYCLET_FLAG_UNBALANCED;
        cyclet_frame_end_slowly(context->top);
        cyclet_error_count_add(&cyclet_tree.unbalanced, 1);
    }
    if (context->pauses) {
        context->pauses--;
        cyclet_clocks_start(context);
    }
}

CYCLET_ENTRY(cyclet_gate_pause, pause_clocks)
CYCLET_ENTRY(cyclet_gate_resume, resume_clocks)
