/* Making accounts, and turning task accounting on. */
#include "load.h"
#include "traffic.h"

struct cyclet_account *cyclet_account_make(const char *name, unsigned kind)
{
    struct cyclet_account *account = cyclet_pool_take(
        CYCLET_BLOCK_KEPT, sizeof *account + cyclet_session.plan.steady * sizeof *account->entries);

    if (account) {
        account->name = name;
        account->kind = (uint8_t)kind;
    }
    return account;
}

void cyclet_account_publish(struct cyclet_account *account)
{
    uintptr_t key = cyclet_hold();
    struct cyclet_account *last = cyclet_session.last_account;

    if (last)
        CYCLET_PUT(last->next, account);
    else
        CYCLET_PUT(cyclet_session.accounts, account);
    cyclet_session.last_account = account;
    cyclet_release(key);
}

struct cyclet_account *cyclet_account_of(struct cyclet_node *node, unsigned kind, bool listed)
{
    if (!cyclet_node_extend(node))
        return NULL;
    if (node->extra->account)
        return node->extra->account;

    struct cyclet_account *account = cyclet_account_make(CYCLET_GET(node->name), kind);
    uintptr_t key = CYCLET_LOCK();
    bool first = account && !node->extra->account;
    if (first)
        CYCLET_PUT(node->extra->account, account);
    CYCLET_UNLOCK(key);
    if (first && listed)
        cyclet_account_publish(account);
    return node->extra->account;
}

void cyclet_account_run(struct cyclet_account *account)
{
    if (!account)
        return;
    cyclet_write_begin(&account->sequence);
    CYCLET_PUT_WIDE(account->runs, account->runs + 1);
    cyclet_write_end(&account->sequence);
}

/* A context that records no region, and says so. */
static struct cyclet_context *make_homeless(void)
{
    struct cyclet_context *context = cyclet_main_make("no memory");

    if (!context)
        return NULL;
    context->stack.account = cyclet_account_make(context->root.name, CYCLET_LOAD_TASK);
    if (!context->stack.account)
        return NULL;
    cyclet_account_publish(context->stack.account);

    struct cyclet_frame *base = context->stack.base;
    base->hinder = 0;
    base->rare.flags = CYCLET_FLAG_NO_MEMORY;
    base->rare.skipped = UINT32_MAX / 2; /* so that no number of ends unmutes it */
    cyclet_frame_mute(base);
    return context;
}

/* Counting starts now, so what main's open regions have so far is taken as settled. */
static void count_main(struct cyclet_core *core, struct cyclet_account *account)
{
    struct cyclet_traffic *traffic = core->traffic;
    struct cyclet_stack *stack = &traffic->main->stack;
    const struct cyclet_frame *top = traffic->level ? stack->top : core->top;

    cyclet_traffic_refresh(core);
    stack->account = account;
    stack->base->hinder &= ~CYCLET_FRAME_IDLE;
    for (unsigned i = 0; i < cyclet_session.plan.steady; i++) {
        traffic->odometers[i].settled = traffic->odometers[i].count;
        for (const struct cyclet_frame *frame = top; frame->outer; frame = frame->outer)
            stack->base->shares[i].own -= frame->shares[i].own + frame->shares[i].inner;
    }
}

bool cyclet_accounting_start(struct cyclet_call *call)
{
    struct cyclet_traffic *traffic = cyclet_traffic_get(call);

    if (!traffic || traffic->hidden)
        return traffic;

    cyclet_unmask(call);
    struct cyclet_account *hidden = cyclet_account_make("cyclet", CYCLET_LOAD_HIDDEN);
    struct cyclet_account *first = cyclet_account_make(traffic->main->root.name, CYCLET_LOAD_TASK);
    struct cyclet_context *homeless = hidden && first ? make_homeless() : NULL;
    cyclet_mask(call);
    if (!homeless || traffic->hidden)
        return traffic->hidden;

    first->runs = 1;
    traffic->homeless = homeless;
    traffic->hidden = hidden;
    count_main(call->core, first);
    cyclet_unmask(call);
    cyclet_account_publish(hidden);
    cyclet_account_publish(first);
    CYCLET_PUT(cyclet_session.walk_slot_load, cyclet_walk_slot_load);
    cyclet_mask(call);
    return true;
}
