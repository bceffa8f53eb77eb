#include "account.h"

#include "../base/pool.h"
#include "../gate/quick.h"

CYCLET_NO_FLOATS_BEGIN

struct cyclet_account *cyclet_accounts(void)
{
    const struct cyclet_schedulers *all = cyclet_feature_find(&cyclet_scheduler_hooks);

    return all ? CYCLET_LOAD(all->accounts) : NULL;
}

struct cyclet_account *cyclet_account_open(const char *name, unsigned kind,
                                           struct cyclet_context *context)
{
    struct cyclet_schedulers *all = cyclet_feature_find(&cyclet_scheduler_hooks);
    struct cyclet_account *account =
        cyclet_pool_keep(sizeof *account + cyclet_plan.steady * sizeof *account->entries);

    CYCLET_ASSERT(all);
    if (!account)
        return NULL;
    account->name = name;
    account->kind = (uint8_t)kind;
    account->context = context;

    uintptr_t key = cyclet_spin_lock();
    if (context)
        context->account = account;
    CYCLET_STORE(*(all->accounts ? &all->last_account->next : &all->accounts), account);
    all->last_account = account;
    cyclet_spin_unlock(key);
    return account;
}

void cyclet_doubt_load(unsigned slot, uint32_t flags)
{
    struct cyclet_schedulers *all = cyclet_feature_find(&cyclet_scheduler_hooks);
    uintptr_t key = cyclet_spin_lock();

    all->flags[slot].since_start |= flags;
    all->flags[slot].since_last |= flags;
    cyclet_spin_unlock(key);
}

/* A handler's quick end would give its account the whole call. */
static void end_handler_slowly(const struct cyclet_context *level)
{
    if (level->base->deeper)
        cyclet_frame_end_slowly(level->base->deeper);
}

void cyclet_settle(struct cyclet_scheduler *scheduler, struct cyclet_context *context)
{
    struct cyclet_account *account = context->account;

    if (!account)
        return;
    if (context->interrupted)
        end_handler_slowly(context);
    cyclet_write_begin(CYCLET_SEQUENCE(account));
    for (unsigned i = 0; i < cyclet_plan.steady; i++) {
        struct cyclet_frame_slot *slot = &context->base->slots[i];
        struct cyclet_account_entry *entry = &account->entries[i];
        uint32_t clock = cyclet_clock_now(context, i);
        int64_t count = cyclet_frame_total(slot, clock);

        slot->self_start = slot->start;
        if (count < 0)
            continue; /* cycles were fewer than calibrated: later ones make up for it */
        cyclet_slot_begin(slot, clock);
        slot->carried = 0;
        CYCLET_STORE64(entry->count, entry->count + (uint64_t)count);
        scheduler->settled[i].count += (uint64_t)count;
    }
    cyclet_write_end(CYCLET_SEQUENCE(account));
}

void cyclet_settle_core(struct cyclet_core *core)
{
    struct cyclet_scheduler *scheduler = core->scheduler;
    struct cyclet_account *hidden = scheduler->hidden;

    for (struct cyclet_context *context = core->context; context; context = context->interrupted)
        cyclet_settle(scheduler, context);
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

/* Counting starts now, so all that has been counted so far is dropped. */
static void drop_counts(struct cyclet_context *context)
{
    for (unsigned i = 0; i < cyclet_plan.steady; i++) {
        cyclet_slot_begin(&context->base->slots[i], cyclet_clock_now(context, i));
        context->base->slots[i].carried = 0;
    }
}

static void start_accounts(const void *unused, struct cyclet_core *core)
{
    struct cyclet_scheduler *scheduler = core->scheduler;
    struct cyclet_frame *overflow = scheduler->overflow_context->base;

    (void)unused;
    if (scheduler->accounting)
        return;
    scheduler->accounting = core->whole_time = true;
    overflow->flags = CYCLET_FLAG_NO_MEMORY;
    overflow->skipped = UINT32_MAX / 2; /* so that no number of ends brings it to 0 */
    drop_counts(scheduler->main);
    for (struct cyclet_context *level = scheduler->first_level; level; level = level->next_level) {
        drop_counts(level);
        level->account = scheduler->hidden; /* for the rest of a handler that is running */
        end_handler_slowly(level);
    }
    for (unsigned i = 0; i < cyclet_plan.steady; i++) {
        scheduler->settled[i].count = cyclet_total_now(&core->totals[i]);
        scheduler->settled[i].flagged = core->totals[i].flagged;
    }
    cyclet_account_run(scheduler->main->account);
}

/* Makes one more of what accounting needs. False when there is no more to make, or no memory. */
static bool make_next_part(struct cyclet_scheduler *scheduler)
{
    struct cyclet_context *main = scheduler->main;

    if (!scheduler->hidden)
        return (scheduler->hidden = cyclet_account_open("cyclet", CYCLET_LOAD_HIDDEN, NULL));
    if (!main->account)
        return cyclet_account_open(main->base->node->name, CYCLET_LOAD_TASK, main);
    if (!scheduler->overflow_context)
        return (scheduler->overflow_context = cyclet_context_make(main->base->node));
    return !scheduler->overflow_context->account &&
           cyclet_account_open("no memory", CYCLET_LOAD_TASK, scheduler->overflow_context);
}

struct cyclet_scheduler *cyclet_accounting_start(void)
{
    struct cyclet_scheduler *scheduler = cyclet_scheduler_get();

    if (!scheduler || scheduler->accounting)
        return scheduler;

    /* A handler that gets in between two steps goes on from there. */
    uintptr_t key = cyclet_irq_save();
    while (make_next_part(scheduler))
        key = cyclet_allow_interrupts(key);
    cyclet_irq_restore(key);
    if (scheduler->overflow_context && scheduler->overflow_context->account)
        cyclet_pass_gate(NULL, start_accounts);
    return scheduler->accounting ? scheduler : NULL;
}

CYCLET_NO_FLOATS_END
