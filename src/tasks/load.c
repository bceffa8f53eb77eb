#include "load.h"

#include "../base/arith.h"
#include "../output/table.h"
#include "../results/results.h"
#include "account.h"

/* On one core a switch settles nothing, as that would double its cost. So all tasks are settled
 * here, one at a time, and any switch that comes meanwhile settles the task that it leaves. */
static void settle_all(void)
{
    struct cyclet_scheduler *scheduler = cyclet_this_core()->scheduler;
    uintptr_t key = cyclet_irq_save();

    cyclet_pass_gate(NULL, cyclet_do_nothing); /* the load is as of this gate, or a later one */
    if (!CYCLET_PARALLEL && scheduler && scheduler->accounting) {
        scheduler->settling = true;
        for (struct cyclet_account *account = cyclet_accounts(); account; account = account->next) {
            key = cyclet_allow_interrupts(key);
            if (account->context)
                cyclet_settle(scheduler, account->context);
        }
        key = cyclet_allow_interrupts(key);
        scheduler->settling = false;
    }

    struct cyclet_core *core = cyclet_this_core();
    if (core->scheduler && core->scheduler->accounting)
        cyclet_settle_core(core);
    cyclet_irq_restore(key);
}

/* Notes in `shown` what the account has for this walk. */
static uint64_t take_reading(struct cyclet_account *account, unsigned slot, enum cyclet_since since)
{
    struct cyclet_account_entry *entry = &account->entries[slot];
    uintptr_t key;

    do {
        key = cyclet_read_begin(CYCLET_SEQUENCE(account));
        entry->shown.count = CYCLET_LOAD64(entry->count);
        entry->shown.runs = CYCLET_LOAD64(account->runs);
    } while (cyclet_read_again(CYCLET_SEQUENCE(account), key));
    if (since == CYCLET_SINCE_LAST) {
        entry->shown.count -= entry->asked.count;
        entry->shown.runs -= entry->asked.runs;
        entry->asked.count += entry->shown.count;
        entry->asked.runs += entry->shown.runs;
    }
    return (int64_t)entry->shown.count < 0 ? 0 : entry->shown.count;
}

int cyclet_walk_accounts(unsigned slot, enum cyclet_since since,
                         int (*visit)(void *user, const struct cyclet_load *load), void *user)
{
    struct cyclet_account *account;
    struct cyclet_cursor cursor;
    struct cyclet_load load;
    unsigned accounts = 0;
    int result = 0;

    cyclet_cursor_open(&cursor); /* so that no accounts are merged meanwhile */
    settle_all();
    load.whole = 0;
    for (account = cyclet_accounts(); account; account = CYCLET_LOAD(account->next), accounts++)
        load.whole += take_reading(account, slot, since);
    for (account = cyclet_accounts(); accounts-- && !result; account = CYCLET_LOAD(account->next)) {
        const struct cyclet_account_entry *entry = &account->entries[slot];

        load.name = account->name;
        load.kind = account->kind;
        load.flags = CYCLET_LOAD(entry->flags) |
                     cyclet_plan.events[cyclet_plan.passes->slots[slot].event].flags;
        load.runs = entry->shown.runs;
        load.count = (int64_t)entry->shown.count < 0 ? 0 : entry->shown.count;
        if (load.runs || load.count || load.kind == CYCLET_LOAD_HIDDEN)
            result = visit(user, &load);
    }
    cyclet_cursor_close();
    return result;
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
    result = cyclet_walk_accounts((unsigned)result, since, visit, user);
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
    (void)cyclet_walk_accounts((unsigned)slot, since, put_load_row, &table);
    cyclet_put_legend(&table.printer);
    cyclet_walk_release();
    return 0;
}
