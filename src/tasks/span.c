/* Spans: differences of a core's running totals. A span is a node under the core's root for spans,
 * and its extra record points to a queue of the begins that await their ends. */
#include "../base/pool.h"
#include "../gate/ended.h"
#include "account.h"

struct span_begin {
    struct span_begin *next;
    uint32_t lost_before; /* begins just ahead of it in the queue, for which there was no room */
    uint32_t rate_changes;
#if CYCLET_PORT_THREADS
    uint64_t began_ns;
#endif
    struct span_slot {
        uint64_t total;
        uint32_t flagged; /* as in struct cyclet_running_total */
    } slots[];
};

/* Records are made as they are needed, up to CYCLET_MAX_DEPTH, and used again. */
struct cyclet_span {
    struct span_begin *oldest, *newest, *spare;
    uint32_t made;
    uint32_t lost_after; /* the same, behind the newest */
};

/* A span holds the marks of those that overlap it, so they should be quick. The core's root
 * remembers which node a name's address last stood for. That text is compared with interrupts
 * masked, so only short names are remembered. No span's node is ever freed. */
#define RECENT_SPANS 8
#define SHORT_NAME 32

struct span_root {
    struct cyclet_root root;
    struct cyclet_node *recent[RECENT_SPANS];
};

static struct cyclet_node **recent_entry(struct cyclet_root *root, const char *name)
{
    return &((struct span_root *)root)->recent[cyclet_hash_address(NULL, name) % RECENT_SPANS];
}

static struct cyclet_node *recent_span(const struct cyclet_core *core, const char *name)
{
    struct cyclet_root *root = name && core->scheduler ? core->scheduler->spans : NULL;
    struct cyclet_node *node = root ? CYCLET_LOAD(*recent_entry(root, name)) : NULL;

    return node && cyclet_string_equal(node->name, name) ? node : NULL;
}

static struct cyclet_root *root_of_spans(struct cyclet_scheduler *scheduler)
{
    struct cyclet_root *root = scheduler->spans ? NULL : cyclet_pool_keep(sizeof(struct span_root));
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

    if (extra && !extra->span) {
        struct cyclet_span *span = cyclet_pool_keep(sizeof(struct cyclet_span));
        uintptr_t key = cyclet_spin_lock();

        extra->span = extra->span ? extra->span : span;
        cyclet_spin_unlock(key);
    }
    if (extra && extra->span) {
        if (cyclet_length(node->name) <= SHORT_NAME)
            CYCLET_STORE(*recent_entry(root, call->name), node);
        return node;
    }
    if (node)
        cyclet_node_flag(node, CYCLET_FLAG_NO_MEMORY, 0);
    cyclet_error_count_add(&cyclet_tree.lost, 1);
    return NULL;
}

static void flag_misplaced(struct cyclet_node *node)
{
    cyclet_node_unbalanced(node, CYCLET_FLAG_OPEN);
    cyclet_error_count_add(&cyclet_tree.unbalanced, 1);
}

/* A core's spans are one tree, which a task that has moved to another core must leave alone. */
static bool is_on_this_core(const struct cyclet_node *node)
{
    const struct cyclet_scheduler *scheduler = cyclet_this_core()->scheduler;

    return scheduler && (const void *)node->parent == scheduler->spans;
}

/* Puts a record at the back of the queue. If there is none, the begin only keeps its turn, so that
 * later ends still meet their own begins. */
static struct span_begin *join_queue(struct cyclet_node *node)
{
    struct cyclet_span *span = node->extra->span;
    struct span_begin *begin = span->spare;
    bool full = span->made == CYCLET_MAX_DEPTH;

    if (span->oldest || span->lost_after)
        cyclet_node_flag(node, CYCLET_FLAG_OPEN, 0); /* the earlier one may have missed its end */
    if (begin)
        span->spare = begin->next;
    else if (!full &&
             (begin = cyclet_pool_keep(sizeof *begin + cyclet_plan.steady * sizeof *begin->slots)))
        span->made++;
    if (!begin) {
        span->lost_after++;
        cyclet_node_flag(node, full ? CYCLET_FLAG_TOO_DEEP : CYCLET_FLAG_NO_MEMORY, 0);
        cyclet_error_count_add(&cyclet_tree.lost, 1);
        return NULL;
    }
    begin->next = NULL;
    begin->rate_changes = CYCLET_LOAD(cyclet_tree.rate_changes);
#if CYCLET_PORT_THREADS
    begin->began_ns = cyclet_port_time();
#endif
    begin->lost_before = span->lost_after;
    span->lost_after = 0;
    *(span->oldest ? &span->newest->next : &span->oldest) = begin;
    return span->newest = begin;
}

static void begin_span(const void *name, struct cyclet_core *core)
{
    struct cyclet_node *node = recent_span(core, name);
    struct cyclet_call call;

    if (!node) {
        cyclet_step_out(&call, name, core);
        node = node_of_span(&call);
        core = cyclet_step_in(&call);
    }
    if (!node)
        return;
    if (!is_on_this_core(node)) {
        flag_misplaced(node);
        return;
    }

    struct span_begin *begin = join_queue(node);
    for (unsigned i = 0; begin && i < cyclet_plan.steady; i++) {
        begin->slots[i].total = cyclet_total_now(&core->totals[i]);
        begin->slots[i].flagged = core->totals[i].flagged;
    }
    if (begin) {
        CYCLET_TELL_FEATURES(began, node);
    }
}

struct span_end {
    struct cyclet_ended_call call;
    uint64_t counts[CYCLET_MAX_SLOTS]; /* the running totals at the end, and then the span's */
};

static void record_span(struct cyclet_node *node, const struct span_begin *begin,
                        struct span_end *end)
{
    const struct cyclet_pass *pass = cyclet_plan.passes;
    uint64_t *counts = end->counts;
    struct cyclet_tally *tally = cyclet_tally_at(node, pass->offset);
    struct cyclet_core *core = cyclet_this_core();
    uint32_t node_flags = CYCLET_FLAG_APPROXIMATE;

    for (unsigned i = 0; i < pass->width; i++) {
        struct cyclet_cell *cell = &tally->cells[i];
        uint32_t flags = CYCLET_FLAG_PARTIAL;

        if (i < cyclet_plan.steady) {
            counts[i] -= begin->slots[i].total;
            flags = begin->slots[i].flagged == core->totals[i].flagged ? 0 : core->totals[i].flags;
            end->call.flags |= flags;
        }
        CYCLET_STORE64(cell->self, cell->self + counts[i]);
        CYCLET_STORE(cell->stamp, ++core->stamp);
        node_flags |= cyclet_cell_add(cell, cyclet_extra_cell(node, pass, i), counts[i], flags);
    }
    if (begin->rate_changes != CYCLET_LOAD(cyclet_tree.rate_changes) && !cyclet_plan.timers)
        node_flags |= CYCLET_NODE_MISTIMED;
    cyclet_sum_add(&tally->calls, 1);
    cyclet_node_flag(node, node_flags, 0);
    end->call.node = node;
    end->call.pass = pass;
    end->call.counts = counts;
    end->call.flags |= node_flags & CYCLET_NODE_OF_FIGURES;
#if CYCLET_PORT_THREADS
    end->call.wall_ns = cyclet_port_time() - begin->began_ns;
#endif
    CYCLET_TELL_FEATURES(measured, &end->call);
}

/* A handler may have made the begin since the end's totals were read. */
static bool began_before(const struct span_begin *begin, const uint64_t *totals)
{
    for (unsigned i = 0; i < cyclet_plan.steady; i++)
        if (begin->slots[i].total > totals[i])
            return false;
    return true;
}

/* Gives the end to the begin at the front of the queue. True if that made a call. */
static bool leave_queue(struct cyclet_node *node, const struct cyclet_core *ended_on,
                        struct span_end *end)
{
    struct cyclet_span *span = node->extra->span;
    uintptr_t key = cyclet_node_lock(node);
    bool here = cyclet_this_core() == ended_on && is_on_this_core(node);
    struct span_begin *begin = here ? span->oldest : NULL;
    uint32_t *lost = begin ? &begin->lost_before : &span->lost_after;
    bool recorded = begin && !*lost && began_before(begin, end->counts);

    if (recorded) {
        record_span(node, begin, end);
        span->oldest = begin->next;
        begin->next = span->spare;
        span->spare = begin;
    } else if (here && *lost) {
        --*lost;
    } else {
        flag_misplaced(node);
    }
    if (here && !span->oldest && !span->lost_after)
        cyclet_node_flag(node, 0, CYCLET_FLAG_OPEN);
    cyclet_node_unlock(node, key);
    return recorded;
}

static void end_span(const void *name, struct cyclet_core *core)
{
    struct span_end end;
    struct cyclet_call call;

    cyclet_clear(&end.call, sizeof end.call);
    for (unsigned i = 0; i < CYCLET_MAX_SLOTS; i++)
        ((volatile uint64_t *)end.counts)[i] =
            i < cyclet_plan.steady ? cyclet_total_now(&core->totals[i]) : 0;

    struct cyclet_node *node = recent_span(core, name);
    if (node && CYCLET_LOAD(node->flags) < CYCLET_NODE_SLOW_END) {
        (void)leave_queue(node, core, &end);
        return;
    }
    cyclet_step_out(&call, name, core);
    node = node_of_span(&call);
    if (node && leave_queue(node, core, &end) && (CYCLET_LOAD(node->flags) & CYCLET_NODE_WATCHED))
        cyclet_announce(&end.call);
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
