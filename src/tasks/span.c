/* Spans: differences of a core's running totals. A span is a node under the core's root for spans,
 * and its extra record points to where the totals stood at its begin. */
#include "../base/pool.h"
#include "../gate/marks.h"
#include "account.h"

struct span {
    bool open;
    struct span_slot {
        uint64_t total;
        uint32_t flagged; /* as in struct cyclet_running_total */
    } slots[];
};

static struct cyclet_root *root_of_spans(struct cyclet_scheduler *scheduler)
{
    struct cyclet_root *root = scheduler->spans ? NULL : cyclet_pool_keep(sizeof *root);
    uintptr_t key = cyclet_spin_lock();
    bool first = root && !scheduler->spans;

    if (first)
        scheduler->spans = root;
    cyclet_spin_unlock(key);
    if (first)
        cyclet_root_publish(root, "span", CYCLET_CONTEXT_SPANS);
    return scheduler->spans;
}

/* For a call that has stepped out. NULL if there is no memory, and the call is then lost. */
static struct cyclet_node *node_of_span(const struct cyclet_call *call)
{
    struct cyclet_scheduler *scheduler = cyclet_accounting_start();
    struct cyclet_root *root = scheduler ? root_of_spans(scheduler) : NULL;
    struct cyclet_node *node =
        root ? cyclet_child_get(&root->node, call->name, cyclet_name_copy) : NULL;
    struct cyclet_extra *extra = node ? cyclet_node_extend(node) : NULL;

    if (extra && !extra->account) {
        void *span =
            cyclet_pool_keep(sizeof(struct span) + cyclet_plan.steady * sizeof(struct span_slot));
        uintptr_t key = cyclet_spin_lock();

        extra->account = extra->account ? extra->account : span;
        cyclet_spin_unlock(key);
    }
    if (extra && extra->account)
        return node;
    if (node)
        cyclet_node_flag(node, CYCLET_FLAG_NO_MEMORY, 0);
    cyclet_error_count_add(&cyclet_tree.lost, 1);
    return NULL;
}

static void flag_misplaced(struct cyclet_node *node)
{
    cyclet_node_flag(node, CYCLET_FLAG_UNBALANCED, CYCLET_FLAG_OPEN);
    cyclet_error_count_add(&cyclet_tree.unbalanced, 1);
}

/* A core's spans are one tree, which a task that has moved to another core must leave alone. */
static bool is_on_this_core(const struct cyclet_node *node)
{
    const struct cyclet_scheduler *scheduler = cyclet_this_core()->scheduler;

    return scheduler && (const void *)node->parent == scheduler->spans;
}

static void begin_span(const void *name, struct cyclet_core *core)
{
    struct cyclet_call call;

    cyclet_step_out(&call, name, core);

    struct cyclet_node *node = node_of_span(&call);
    core = cyclet_step_in(&call);
    if (!node)
        return;

    struct span *span = node->extra->account;
    if (span->open || !is_on_this_core(node))
        flag_misplaced(node);
    if (!is_on_this_core(node))
        return;
    span->open = true;
    for (unsigned i = 0; i < cyclet_plan.steady; i++) {
        span->slots[i].total = cyclet_total_now(&core->totals[i]);
        span->slots[i].flagged = core->totals[i].flagged;
    }
}

/* `counts` come in as the running totals at the end, and go out as the span's. False if it was not
 * open. */
static bool record_span(struct cyclet_node *node, const struct cyclet_core *ended_on,
                        uint64_t *counts)
{
    const struct cyclet_pass *pass = cyclet_plan.passes;
    struct cyclet_tally *tally = cyclet_tally_at(node, pass->offset);
    struct span *span = node->extra->account;
    uint32_t node_flags = CYCLET_FLAG_APPROXIMATE;
    uintptr_t key = cyclet_node_lock(node);
    struct cyclet_core *core = cyclet_this_core();
    bool open = core == ended_on && is_on_this_core(node) && span->open;

    for (unsigned i = 0; open && i < pass->width; i++) {
        struct cyclet_cell *cell = &tally->cells[i];
        uint32_t flags = CYCLET_FLAG_PARTIAL;

        if (i < cyclet_plan.steady) {
            /* A handler may have begun it again since its end was read. */
            counts[i] = counts[i] < span->slots[i].total ? 0 : counts[i] - span->slots[i].total;
            flags = span->slots[i].flagged == core->totals[i].flagged ? 0 : core->totals[i].flags;
        }
        CYCLET_STORE64(cell->self, cell->self + counts[i]);
        CYCLET_STORE(cell->stamp, ++core->stamp);
        node_flags |= cyclet_cell_add(cell, cyclet_extra_cell(node, pass, i), counts[i], flags);
    }
    if (open) {
        span->open = false;
        cyclet_sum_add(&tally->calls, 1);
        cyclet_node_flag(node, node_flags, CYCLET_FLAG_OPEN);
    }
    cyclet_node_unlock(node, key);
    return open;
}

static void end_span(const void *name, struct cyclet_core *core)
{
    uint64_t counts[CYCLET_PORT_COUNTERS];
    struct cyclet_call call;

    for (unsigned i = 0; i < CYCLET_PORT_COUNTERS; i++)
        ((volatile uint64_t *)counts)[i] =
            i < cyclet_plan.steady ? cyclet_total_now(&core->totals[i]) : 0;
    cyclet_step_out(&call, name, core);

    struct cyclet_node *node = node_of_span(&call);
    if (node && !record_span(node, core, counts))
        flag_misplaced(node);
    else if (node && (CYCLET_LOAD(node->flags) & CYCLET_NODE_WATCHED))
        cyclet_announce(node, cyclet_plan.passes, counts);
    (void)cyclet_step_in(&call);
}

void(cyclet_span_begin)(const char *name)
{
    cyclet_pass_gate(name, begin_span);
}

void(cyclet_span_end)(const char *name)
{
    cyclet_pass_gate(name, end_span);
}
