/* Who had the CPU. An account has the total of one task, one handler, or one core's hidden work.
 *
 * A context's base frame holds what it has counted since it was last settled. Settling moves that
 * into its account. What the counters counted and no context did is cyclet's own work, or was
 * paused, and goes to the hidden account. So the accounts add up to the counters. */
#ifndef CYCLET_ACCOUNT_H
#define CYCLET_ACCOUNT_H

#include "scheduler.h"

struct cyclet_account {
    struct cyclet_account *next;
    const char *name;
    struct cyclet_context *context; /* a task's; else NULL */
    uint64_t runs;
#if CYCLET_PARALLEL
    uint32_t sequence;
#endif
    uint8_t kind; /* an enum cyclet_load_kind */
    struct cyclet_account_entry {
        uint64_t count;
        struct {
            uint64_t count, runs;
        } asked, shown; /* at the last CYCLET_SINCE_LAST; and for the report in hand */
    } entries[];        /* for each event that is in every pass */
};

/* Makes an account, puts it in the list, and sets `*place` to it; unless that has one by then.
 * `context` is a task's, or NULL. Returns what `*place` has, which is NULL if there is no memory.
 */
struct cyclet_account *cyclet_account_open(struct cyclet_account **place, const char *name,
                                           unsigned kind, struct cyclet_context *context);

/* The same for a task's context. */
struct cyclet_account *cyclet_account_of_task(struct cyclet_context *context, const char *name);

/* The first in the list, or NULL. */
struct cyclet_account *cyclet_accounts(void);

/* Turns task accounting on for the core of a call that has stepped out. Returns the scheduler, or
 * NULL if there is no memory. */
struct cyclet_scheduler *cyclet_accounting_start(void);

/* The rest are called with interrupts masked. */

CYCLET_INLINE void cyclet_account_run(struct cyclet_account *account)
{
    cyclet_write_begin(CYCLET_SEQUENCE(account));
    cyclet_sum_add(&account->runs, 1);
    cyclet_write_end(CYCLET_SEQUENCE(account));
}

/* Flags every share of the event in this slot, since each is a share of the same whole. */
void cyclet_doubt_load(unsigned slot, uint32_t flags);

/* The context is running on this core, or last ran on it. With no account, its count is dropped. */
void cyclet_settle(struct cyclet_scheduler *scheduler, struct cyclet_context *context);

/* Settles the running context and those that it has interrupted, and then the hidden account. That
 * is right only if every other task has been settled since it last ran. */
void cyclet_settle_core(struct cyclet_core *core);

#endif
