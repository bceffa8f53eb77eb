#include "account.h"

#include "../base/pool.h"
#include "../gate/quick.h"

CYCLET_NO_FLOATS_BEGIN

struct cyclet_account *cyclet_accounts(void)
{
    const struct cyclet_schedulers *all = cyclet_feature_find(&cyclet_scheduler_hooks);

    return all ? CYCLET_LOAD(all->accounts) : NULL;
}

struct cyclet_account *cyclet_account_open(struct cyclet_account **place, const char *name,
                                           unsigned kind, struct cyclet_context *context)
{
    struct cyclet_schedulers *all = cyclet_feature_find(&cyclet_scheduler_hooks);
    struct cyclet_account *account =
        *place ? NULL
               : cyclet_pool_keep(sizeof *account + cyclet_plan.steady * sizeof *account->entries);

    CYCLET_ASSERT(all);
    if (!account)
        return *place;
    account->name = name;
    account->kind = (uint8_t)kind;
    account->context = context;

    uintptr_t key = cyclet_spin_lock();
    if (!*place) { /* or a handler has got there first */
        *place = account;
        CYCLET_STORE(*(all->accounts ? &all->last_account->next : &all->accounts), account);
        all->last_account = account;
    }
    cyclet_spin_unlock(key);
    return *place;
}

struct cyclet_account *cyclet_account_of_task(struct cyclet_context *context, const char *name)
{
    return cyclet_account_open(&context->account, name, CYCLET_LOAD_TASK, context);
}

void cyclet_doubt_load(unsigned slot, uint32_t flags)
{
    struct cyclet_schedulers *all = cyclet_feature_find(&cyclet_scheduler_hooks);
    uintptr_t key = cyclet_spin_lock();

    all->flags[slot].since_start |= flags;
    all->flags[slot].since_last |= flags;
    cyclet_spin_unlock(key);
}

void cyclet_settle(struct cyclet_scheduler *scheduler, struct cyclet_context *context)
{
    struct cyclet_account *account = context->account;

    for (unsigned i = cyclet_plan.steady; i--;) {
        struct cyclet_frame_slot *slot = &context->base->slots[i];
        uint32_t clock = cyclet_clock_now(context, i);
        int64_t count = cyclet_frame_total(slot, clock);

        slot->self_start = slot->start;
        if (count < 0 && account)
            continue; /* cycles were fewer than calibrated: later ones make up for it */
        cyclet_slot_begin(slot, clock);
        slot->carried = 0;
        if (!account)
            continue;
        cyclet_write_begin(CYCLET_SEQUENCE(account));
        CYCLET_STORE64(account->entries[i].count, account->entries[i].count + (uint64_t)count);
        cyclet_write_end(CYCLET_SEQUENCE(account));
        scheduler->settled[i].count += (uint64_t)count;
    }
}

/* A handler's quick end would give its account the whole call. */
static void settle_running(struct cyclet_scheduler *scheduler, struct cyclet_context *context)
{
    if (context->interrupted && context->top->outer)
        cyclet_frame_end_slowly(context->base->deeper);
    cyclet_settle(scheduler, context);
}

void cyclet_settle_core(struct cyclet_core *core)
{
    struct cyclet_scheduler *scheduler = core->scheduler;
    struct cyclet_account *hidden = scheduler->hidden;

    for (struct cyclet_context *context = core->context; context; context = context->interrupted)
        settle_running(scheduler, context);
    for (unsigned i = 0; i < cyclet_plan.steady; i++) {
        if (scheduler->settled[i].flagged != core->totals[i].flagged)
            cyclet_doubt_load(i, core->totals[i].flags);
        scheduler->settled[i].flagged = core->totals[i].flagged;
    }
    cyclet_write_begin(CYCLET_SEQUENCE(hidden));
    for (unsigned i = 0; i < cyclet_plan.steady; i++) {
        uint64_t total = cyclet_total_now(&core->totals[i]);

        CYCLET_STORE64(hidden->entries[i].count,
                       hidden->entries[i].count + (total - scheduler->settled[i].count));
        scheduler->settled[i].count = total;
    }
    cyclet_write_end(CYCLET_SEQUENCE(hidden));
}

/* They start as of the latest gate, where the caller's clocks stopped. */
static void start_accounts(struct cyclet_core *core)
{
    struct cyclet_scheduler *scheduler = core->scheduler;

    if (scheduler->accounting)
        return;
    scheduler->accounting = core->whole_time = true;
    if (!CYCLET_PARALLEL)
        cyclet_duties_set(0, CYCLET_DUTY_ACCOUNT);

    /* What has been counted so far is dropped. The rest of a handler that is running is hidden. */
    for (struct cyclet_context *context = core->context; context; context = context->interrupted) {
        struct cyclet_account *account =
            context->interrupted ? scheduler->hidden : context->account;

        context->account = NULL;
        settle_running(scheduler, context);
        context->account = account;
    }
    for (unsigned i = 0; i < cyclet_plan.steady; i++) {
        scheduler->settled[i].count = cyclet_total_now(&core->totals[i]);
        scheduler->settled[i].flagged = core->totals[i].flagged;
    }
    cyclet_account_run(scheduler->main->account);
}

static struct cyclet_context *overflow_context(struct cyclet_scheduler *scheduler)
{
    struct cyclet_context *made =
        scheduler->overflow_context ? NULL : cyclet_context_make(scheduler->main->base->node);

    if (made) {
        made->base->flags = CYCLET_FLAG_NO_MEMORY;
        made->base->skipped = UINT32_MAX / 2; /* so that no number of ends brings it to 0 */
    }

    uintptr_t key = cyclet_irq_save();
    if (!scheduler->overflow_context) /* or a handler has got there first */
        scheduler->overflow_context = made;
    cyclet_irq_restore(key);
    return scheduler->overflow_context;
}

struct cyclet_scheduler *cyclet_accounting_start(void)
{
    struct cyclet_scheduler *scheduler = cyclet_scheduler_get();

    if (!scheduler || scheduler->accounting)
        return scheduler;
    if (cyclet_account_open(&scheduler->hidden, "cyclet", CYCLET_LOAD_HIDDEN, NULL) &&
        cyclet_account_of_task(scheduler->main, scheduler->main->base->node->name) &&
        overflow_context(scheduler) &&
        cyclet_account_of_task(scheduler->overflow_context, "no memory")) {
        cyclet_pass_gate(NULL, cyclet_do_nothing); /* the load counts from this reading */

        uintptr_t key = cyclet_irq_save();
        start_accounts(cyclet_this_core());
        cyclet_irq_restore(key);
    }
    return scheduler->accounting ? scheduler : NULL;
}

CYCLET_NO_FLOATS_END
