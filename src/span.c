/* Spans: differences of a core's odometers. The account of a span's node holds where they stood at
 * its begin, and `runs` says whether it is open. */
#include "traffic.h"

static struct cyclet_node *node_of(struct cyclet_call *call)
{
    struct cyclet_node *node = NULL;

    if (!cyclet_accounting_start(call)) {
        cyclet_count_mishap(&cyclet_session.lost, 1);
        return NULL;
    }

    struct cyclet_traffic *traffic = call->core->traffic;
    struct cyclet_context *spans = traffic->spans;
    cyclet_unmask(call);
    if (!spans && (spans = cyclet_pool_take(CYCLET_BLOCK_KEPT, sizeof *spans))) {
        spans->root.name = "span";
        spans->kind = CYCLET_CONTEXT_SPANS;
        cyclet_context_publish(spans);
    }
    cyclet_mask(call);
    if (!traffic->spans)
        traffic->spans = spans;

    /* A core's spans are one tree, which a task that has moved to another core must leave alone. */
    if (traffic->spans && call->core->traffic == traffic) {
        if (!CYCLET_PARALLEL)
            cyclet_unmask(call);
        node = cyclet_child_get(&traffic->spans->root, call->name, true);
        if (node && !cyclet_account_of(node, CYCLET_LOAD_HIDDEN, false)) {
            cyclet_node_flag(node, CYCLET_FLAG_NO_MEMORY, 0);
            node = NULL;
        }
        if (!CYCLET_PARALLEL)
            cyclet_mask(call);
    }
    if (!node)
        cyclet_count_mishap(&cyclet_session.lost, 1);
    return node;
}

static void misplaced(struct cyclet_node *node)
{
    cyclet_node_flag(node, CYCLET_FLAG_UNBALANCED, 0);
    cyclet_count_mishap(&cyclet_session.unbalanced, 1);
}

static void begin(struct cyclet_call *call)
{
    struct cyclet_node *node = node_of(call);

    if (!node)
        return;
    struct cyclet_account *account = node->extra->account;
    if (account->runs)
        misplaced(node);
    account->runs = 1;
    cyclet_stack_settle(call);
    cyclet_breathe(call);
    cyclet_traffic_refresh(call->core);
    for (unsigned i = 0; i < cyclet_session.plan.steady; i++) {
        account->entries[i].count = call->core->traffic->odometers[i].count;
        account->entries[i].doubts = call->core->traffic->odometers[i].wraps;
    }
}

static void end(struct cyclet_call *call)
{
    const struct cyclet_pass *pass = cyclet_session.plan.passes;
    const struct cyclet_traffic *traffic = call->core->traffic;
    unsigned width = pass->width;
    unsigned steady = cyclet_session.plan.steady;
    uint64_t counts[CYCLET_PORT_COUNTERS];

    for (unsigned i = 0; i < width; i++)
        counts[i] = traffic && i < steady ? traffic->odometers[i].count : 0;

    struct cyclet_node *node = node_of(call);
    if (!node)
        return;
    struct cyclet_account *account = node->extra->account;
    if (!account->runs || !traffic || traffic != call->core->traffic) {
        misplaced(node);
        cyclet_node_care(node, 0, CYCLET_CARE_OPEN);
        return;
    }
    account->runs = 0;

    /* Settling unmasks, and a handler may then begin the span again. */
    uint32_t wraps[CYCLET_PORT_COUNTERS];
    for (unsigned i = 0; i < width; i++) {
        wraps[i] = i < steady ? account->entries[i].doubts : 0;
        counts[i] -= i < steady ? account->entries[i].count : 0;
    }
    cyclet_stack_settle(call);
    cyclet_node_flag(node, CYCLET_FLAG_APPROXIMATE, 0);

    struct cyclet_tally *tally = cyclet_record_open(node, pass, 1);
    for (unsigned i = 0; i < width; i++) {
        if (i >= steady)
            CYCLET_PUT(node->extra->doubts[i], CYCLET_FLAG_PARTIAL);
        else if (wraps[i] != traffic->odometers[i].wraps)
            CYCLET_PUT(node->extra->doubts[i], CYCLET_FLAG_WRAPPED);
        cyclet_record_count(node, pass, i, counts[i], i < steady);
    }
    CYCLET_PUT(tally->stamp, (uint32_t)call->core->stamp++);
    cyclet_write_end(&node->sequence);
    cyclet_unmask(call);
    cyclet_announce(node, pass, counts);
    cyclet_mask(call);
}

void(cyclet_span_begin)(const char *name)
{
    cyclet_careful(cyclet_name_or_null(name), 0, begin);
}

void(cyclet_span_end)(const char *name)
{
    cyclet_careful(cyclet_name_or_null(name), 0, end);
}
