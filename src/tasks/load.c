#include "load.h"

#include "../base/arith.h"
#include "../output/table.h"
#include "../output/writer.h"
#include "../results/results.h"
#include "account.h"

/* On one core a switch settles nothing, as that would double its cost. So all tasks are settled
 * here, one at a time, and any switch that comes meanwhile settles the task that it leaves.
 *
 * Returns CYCLET_FLAG_OPEN if a handler is running. It may have missed its end. */
static uint32_t settle_all(void)
{
    cyclet_pass_gate(NULL, cyclet_do_nothing); /* the load is as of this gate, or a later one */

    struct cyclet_scheduler *scheduler = cyclet_this_core()->scheduler;
    uintptr_t key = cyclet_irq_save();

    if (!CYCLET_PARALLEL && scheduler && scheduler->accounting) {
        cyclet_duties_set(CYCLET_DUTY_SETTLE, 0);
        for (struct cyclet_account *account = cyclet_accounts(); account; account = account->next) {
            key = cyclet_allow_interrupts(key);
            if (account->context)
                cyclet_settle(scheduler, account->context);
        }
        key = cyclet_allow_interrupts(key);
        cyclet_duties_set(0, CYCLET_DUTY_SETTLE);
    }

    struct cyclet_core *core = cyclet_this_core();
    if (core->scheduler && core->scheduler->accounting)
        cyclet_settle_core(core);

    uint32_t flags = 0;
    for (const struct cyclet_context *level = core->scheduler ? core->context : NULL;
         level && level->interrupted; level = level->interrupted) {
        flags = CYCLET_FLAG_OPEN;
        if (level->top->outer)
            cyclet_node_flag(level->base->deeper->node, flags, 0);
    }
    cyclet_irq_restore(key);
    return flags;
}

/* The slots from `first` up to `end`, as they were at one instant. */
struct load_reading {
    unsigned first, end;
    enum cyclet_since since;
    unsigned accounts; /* those that there were */
    uint32_t flags;    /* for all slots */
};

/* Notes in `shown` what the account has for this report. */
static void read_account(struct cyclet_account *account, const struct load_reading *reading)
{
    struct cyclet_account_entry *entries = account->entries;
    uintptr_t key;

    do {
        key = cyclet_read_begin(CYCLET_SEQUENCE(account));
        for (unsigned i = reading->first; i < reading->end; i++) {
            entries[i].shown.count = CYCLET_LOAD64(entries[i].count);
            entries[i].shown.runs = CYCLET_LOAD64(account->runs);
        }
    } while (cyclet_read_again(CYCLET_SEQUENCE(account), key));
    for (unsigned i = reading->first; i < reading->end; i++) {
        struct cyclet_account_entry *entry = &entries[i];

        if (reading->since == CYCLET_SINCE_LAST) {
            entry->shown.count -= entry->asked.count;
            entry->shown.runs -= entry->asked.runs;
            entry->asked.count += entry->shown.count;
            entry->asked.runs += entry->shown.runs;
        }
        if ((int64_t)entry->shown.count < 0)
            entry->shown.count = 0;
    }
}

/* cyclet_cursor_close ends it. No accounts are merged meanwhile. */
static void begin_reading(struct load_reading *reading)
{
    struct cyclet_cursor cursor;

    cyclet_cursor_open(&cursor);
    reading->flags = settle_all();
    reading->accounts = 0;
    for (struct cyclet_account *account = cyclet_accounts(); account;
         account = CYCLET_LOAD(account->next), reading->accounts++)
        read_account(account, reading);
}

/* A handler may have added a flagged segment to its account since the accounts were settled. */
static uint32_t flags_of_period(unsigned slot, enum cyclet_since since)
{
    struct cyclet_schedulers *all = cyclet_feature_find(&cyclet_scheduler_hooks);
    struct cyclet_load_flags *kept = &all->flags[slot];
    uintptr_t key = cyclet_spin_lock();
    const struct cyclet_core *core = cyclet_this_core();
    uint32_t flags = since == CYCLET_SINCE_LAST ? kept->since_last : kept->since_start;

    if (since == CYCLET_SINCE_LAST)
        kept->since_last = 0;
    if (core->scheduler && core->scheduler->accounting &&
        core->scheduler->settled[slot].flagged != core->totals[slot].flagged)
        flags |= core->totals[slot].flags;
    cyclet_spin_unlock(key);
    return flags;
}

typedef int load_visitor(void *user, const struct cyclet_load *load);

static int visit_slot(const struct load_reading *reading, unsigned slot, load_visitor *visit,
                      void *user)
{
    const struct cyclet_account *account = cyclet_accounts();
    struct cyclet_load load;
    int result = 0;

    load.flags = reading->flags | flags_of_period(slot, reading->since) |
                 cyclet_plan.events[cyclet_plan.passes->slots[slot].event].flags;
    load.whole = 0;
    for (unsigned left = reading->accounts; left--; account = CYCLET_LOAD(account->next))
        load.whole += account->entries[slot].shown.count;
    account = cyclet_accounts();
    for (unsigned left = reading->accounts; left-- && !result;
         account = CYCLET_LOAD(account->next)) {
        load.name = account->name;
        load.kind = account->kind;
        load.runs = account->entries[slot].shown.runs;
        load.count = account->entries[slot].shown.count;
        if (load.runs || load.count || load.kind == CYCLET_LOAD_HIDDEN)
            result = visit(user, &load);
    }
    return result;
}

static int walk_accounts(unsigned slot, enum cyclet_since since, load_visitor *visit, void *user)
{
    struct load_reading reading = {slot, slot + 1, since, 0, 0};

    begin_reading(&reading);

    int result = visit_slot(&reading, slot, visit, user);
    cyclet_cursor_close();
    return result;
}

struct load_listing {
    struct cyclet_writer *out;
    unsigned event;
};

static int write_load(void *user, const struct cyclet_load *load)
{
    const struct load_listing *listing = user;

    cyclet_record(listing->out, "load,e=u,kind=u,runs=q,total=q,flags=U,name=s", listing->event,
                  (unsigned)load->kind, load->runs, load->count, (unsigned)load->flags, load->name);
    return 0;
}

void cyclet_dump_load(struct cyclet_feature *feature, struct cyclet_writer *out)
{
    struct load_reading reading = {0, cyclet_plan.steady, CYCLET_SINCE_START, 0, 0};

    (void)feature;
    begin_reading(&reading);
    for (unsigned slot = 0; slot < reading.end; slot++) {
        struct load_listing listing = {out, cyclet_plan.passes->slots[slot].event};

        (void)visit_slot(&reading, slot, write_load, &listing);
    }
    cyclet_cursor_close();
}

/* The slot of an event that is in every pass, with the walk claimed; or an error. */
static int claim_load(const char *event, enum cyclet_since since)
{
    int slot = event ? cyclet_event_find(event) : 0;

    if (slot < 0)
        return slot;
    if (!cyclet_session.started)
        return CYCLET_ERR_NOT_STARTED;
    if (since != CYCLET_SINCE_START && since != CYCLET_SINCE_LAST)
        return CYCLET_ERR_ARGUMENT;
    slot = event ? cyclet_pass_find(cyclet_plan.passes, (unsigned)slot) : cyclet_clock_slot();
    if (slot < 0 || slot >= cyclet_plan.steady || !cyclet_accounts())
        return CYCLET_ERR_UNAVAILABLE;

    int error = cyclet_walk_claim();
    return error ? error : slot;
}

int cyclet_walk_load(const char *event, enum cyclet_since since,
                     int (*visit)(void *user, const struct cyclet_load *load), void *user)
{
    int result = visit ? claim_load(event, since) : CYCLET_ERR_ARGUMENT;

    if (result < 0)
        return result;
    result = walk_accounts((unsigned)result, since, visit, user);
    cyclet_walk_release();
    return result;
}

#define KIND_AT 26

enum load_column {
    RUNS,
    COUNT,
    SHARE,
    LOAD_COLUMNS
};

struct load_table {
    struct cyclet_printer printer;
    const struct cyclet_event *event;
};

/* Writes the heading if `load` is NULL. */
static void load_cell(struct load_table *table, struct cyclet_line *text, unsigned column,
                      const struct cyclet_load *load)
{
    if (!load && column == COUNT) {
        cyclet_put_event(text, table->event);
    } else if (!load) {
        cyclet_put(text, column == RUNS ? "runs" : "share");
    } else if (column == COUNT) {
        cyclet_put_flags(&table->printer, text, load->flags);
        cyclet_put_number(text, load->count);
    } else if (column == SHARE) {
        if (load->whole)
            cyclet_put_fixed(text, cyclet_scale(load->count, 1000, load->whole), 1);
        cyclet_put_char(text, load->whole ? '%' : '-');
    } else if (load->kind != CYCLET_LOAD_HIDDEN) {
        cyclet_put_number(text, load->runs);
    }
}

static int put_load_row(void *user, const struct cyclet_load *load)
{
    static const char kinds[][8] = {"task", "handler", "hidden"};
    static const uint8_t edges[LOAD_COLUMNS] = {46, 72, CYCLET_COLUMNS};
    struct load_table *table = user;
    struct cyclet_line *out = &table->printer.line;
    struct cyclet_line text;

    cyclet_put_name(out, load ? load->name : "name");
    if (out->column >= KIND_AT)
        cyclet_line_end(out);
    cyclet_pad(out, KIND_AT);
    cyclet_put(out, load ? kinds[load->kind] : "kind");
    for (unsigned column = 0; column < LOAD_COLUMNS; column++) {
        cyclet_line_measure(&text);
        load_cell(table, &text, column, load);
        cyclet_align_right(out, text.column, edges[column]);
        load_cell(table, out, column, load);
    }
    cyclet_line_end(out);
    return 0;
}

int cyclet_print_load(const char *event, enum cyclet_since since, cyclet_sink sink, void *user)
{
    int slot = sink ? claim_load(event, since) : CYCLET_ERR_ARGUMENT;
    struct load_table table;

    if (slot < 0)
        return slot;
    cyclet_printer_init(&table.printer, sink, user);
    table.event = &cyclet_plan.events[cyclet_plan.passes->slots[slot].event];
    (void)put_load_row(&table, NULL);
    (void)walk_accounts((unsigned)slot, since, put_load_row, &table);
    cyclet_put_legend(&table.printer);
    cyclet_walk_release();
    return 0;
}
