/* Reading the accounts: who had the CPU. */
#include "load.h"

#include "arith.h"
#include "table.h"
#include "traffic.h"

#define EACH_ACCOUNT(account) \
    for (struct cyclet_account *account = CYCLET_GET(cyclet_session.accounts); account; \
         account = CYCLET_GET(account->next))

static void settle(struct cyclet_call *call)
{
    if (call->core->traffic)
        cyclet_stack_settle(call);
}

/* Notes in `shown` what the account has for this walk. */
static uint64_t take_reading(struct cyclet_account *account, unsigned slot, enum cyclet_since since)
{
    struct cyclet_entry *entry = &account->entries[slot];
    uintptr_t key;

    do {
        key = cyclet_read_begin(&account->sequence);
        entry->shown.count = CYCLET_GET_WIDE(entry->count);
        entry->shown.runs = CYCLET_GET_WIDE(account->runs);
    } while (cyclet_read_again(&account->sequence, key));
    if (since == CYCLET_SINCE_LAST) {
        entry->shown.count -= entry->asked.count;
        entry->shown.runs -= entry->asked.runs;
        entry->asked.count += entry->shown.count;
        entry->asked.runs += entry->shown.runs;
    }
    return (int64_t)entry->shown.count < 0 ? 0 : entry->shown.count;
}

int cyclet_walk_slot_load(unsigned slot, enum cyclet_since since,
                          int (*visit)(void *user, const struct cyclet_load *load), void *user)
{
    const struct cyclet_plan *plan = &cyclet_session.plan;
    const struct cyclet_account *last = NULL;
    struct cyclet_cursor cursor;
    struct cyclet_load load;
    int result = 0;

    cyclet_cursor_open(&cursor);
    cyclet_careful(NULL, 0, settle);
    load.whole = 0;
    EACH_ACCOUNT(account)
    {
        load.whole += take_reading(account, slot, since);
        last = account;
    }
    EACH_ACCOUNT(account)
    {
        const struct cyclet_entry *entry = &account->entries[slot];

        load.name = account->name;
        load.kind = account->kind;
        load.flags =
            CYCLET_GET(entry->doubts) | plan->events[plan->passes->slots[slot].event].flags;
        load.runs = entry->shown.runs;
        load.count = entry->shown.count;
        if ((int64_t)load.count < 0) { /* the odometer missed a wrap that the regions saw */
            load.count = 0;
            load.flags |= CYCLET_FLAG_WRAPPED;
        }
        if (load.runs || load.count || load.kind == CYCLET_LOAD_HIDDEN)
            result = visit(user, &load);
        if (result || account == last)
            break;
    }
    cyclet_cursor_close();
    return result;
}

/* The steady slot of an event, with the walk claimed; or an error. */
static int claim(const char *event, enum cyclet_since since)
{
    int slot = event ? cyclet_event_find(event) : 0;

    if (slot < 0)
        return slot;
    if (!cyclet_session.started)
        return CYCLET_ERR_NOT_STARTED;
    if (since != CYCLET_SINCE_START && since != CYCLET_SINCE_LAST)
        return CYCLET_ERR_ARGUMENT;
    slot =
        event ? cyclet_pass_find(cyclet_session.plan.passes, (unsigned)slot) : cyclet_clock_slot();
    if (slot < 0 || slot >= cyclet_session.plan.steady ||
        !CYCLET_GET(cyclet_session.walk_slot_load))
        return CYCLET_ERR_UNAVAILABLE;

    int error = cyclet_walk_claim();
    return error ? error : slot;
}

int cyclet_walk_load(const char *event, enum cyclet_since since,
                     int (*visit)(void *user, const struct cyclet_load *load), void *user)
{
    int result = visit ? claim(event, since) : CYCLET_ERR_ARGUMENT;

    if (result < 0)
        return result;
    result = cyclet_walk_slot_load((unsigned)result, since, visit, user);
    cyclet_walk_yield();
    return result;
}

struct top {
    struct cyclet_line out;
    uint32_t marked;
};

enum {
    KIND_AT = 26,
    RUNS_END = 46,
    COUNT_END = 72,
    SHARE_END = 80
};

static void put_right(struct cyclet_line *out, struct cyclet_line *text, unsigned edge)
{
    cyclet_pad(out, out->column + text->column < edge ? edge - text->column : out->column + 1);
    cyclet_put_name(out, cyclet_line_text(text));
    cyclet_line_init(text, NULL, NULL);
}

static int put_load(void *user, const struct cyclet_load *load)
{
    static const char kinds[][8] = {"task", "handler", "hidden"};
    struct top *top = user;
    struct cyclet_line text;

    cyclet_put_name(&top->out, load->name);
    if (top->out.column >= KIND_AT)
        cyclet_line_end(&top->out);
    cyclet_pad(&top->out, KIND_AT);
    cyclet_put(&top->out, kinds[load->kind]);
    cyclet_line_init(&text, NULL, NULL);
    if (load->kind != CYCLET_LOAD_HIDDEN)
        cyclet_put_number(&text, load->runs);
    put_right(&top->out, &text, RUNS_END);
    cyclet_put_marks(&text, load->flags, &top->marked);
    cyclet_put_number(&text, load->count);
    put_right(&top->out, &text, COUNT_END);
    if (load->whole)
        cyclet_put_fixed(&text, cyclet_scale(load->count, 1000, load->whole), 1);
    cyclet_put_char(&text, load->whole ? '%' : '-');
    put_right(&top->out, &text, SHARE_END);
    cyclet_line_end(&top->out);
    return 0;
}

int cyclet_print_load(const char *event, enum cyclet_since since, cyclet_sink sink, void *user)
{
    const struct cyclet_plan *plan = &cyclet_session.plan;
    int slot = sink ? claim(event, since) : CYCLET_ERR_ARGUMENT;
    struct cyclet_line text;
    struct top top;

    if (slot < 0)
        return slot;
    top.marked = 0;
    cyclet_line_init(&top.out, sink, user);
    cyclet_line_init(&text, NULL, NULL);
    cyclet_put(&top.out, "name");
    cyclet_pad(&top.out, KIND_AT);
    cyclet_put(&top.out, "kind");
    cyclet_put(&text, "runs");
    put_right(&top.out, &text, RUNS_END);
    cyclet_put_event(&text, &plan->events[plan->passes->slots[slot].event]);
    put_right(&top.out, &text, COUNT_END);
    cyclet_put(&text, "share");
    put_right(&top.out, &text, SHARE_END);
    cyclet_line_end(&top.out);
    (void)cyclet_walk_slot_load((unsigned)slot, since, put_load, &top);
    cyclet_put_legend(&top.out, top.marked);
    cyclet_walk_yield();
    return 0;
}
