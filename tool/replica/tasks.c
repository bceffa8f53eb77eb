/* The load. It is worked out from accounts, clocks and running totals, which must all be of one
 * instant. */
#include "base/pool.h"
#include "model/profile.h"
#include "replica/reader.h"
#include "tasks/account.h"

struct tasks {
    struct replica *replica;
    GHashTable *accounts; /* by the target's addresses */
    GArray *ranges;       /* all that the load is made from */
    uint32_t instants;
};

static struct record use(struct tasks *tasks, struct record record)
{
    tasks->instants &= record.instants;
    g_array_append_val(tasks->ranges, record.range);
    return record;
}

static void copy_accounts(struct tasks *tasks, uint64_t address)
{
    struct replica *r = tasks->replica;
    g_autoptr(GHashTable) seen = NULL;
    uint64_t size =
        extent_with(r, FIELD(account, entries), cyclet_plan.steady, ENTRY(account_entry, size));

    for (struct record record; (record = read_listed(r, &seen, address, size, "an account")).bytes;
         address = NUMBER(record, account, next)) {
        uint64_t context = NUMBER(use(tasks, record), account, context);
        struct cyclet_account *account = NULL;

        if (!expect_room(r, cyclet_account_open(&account, NULL, 0, found_at(r->contexts, context))))
            return;
        copy_members(r, account, record, FIELD(account, next));
        expect(r, account->name && (account->context || !context), record, "an account");
        for (unsigned i = 0; i < cyclet_plan.steady; i++)
            copy_members(r, &account->entries[i],
                         ELEMENT(record, account, entries, i, account_entry),
                         FIELD(account_entry, size));
        g_hash_table_insert(tasks->accounts, GSIZE_TO_POINTER(address), account);
    }
}

static void copy_clocks(gpointer address, gpointer value, gpointer user)
{
    struct tasks *tasks = user;
    struct replica *r = tasks->replica;
    struct cyclet_context *context = value;
    uint64_t size = extent_with(r, FIELD(context, clocks), cyclet_plan.steady, 4);
    struct record record = use(tasks, read_record(r, GPOINTER_TO_SIZE(address), size, "a task"));

    size = extent_with(r, FIELD(frame, slots), cyclet_plan.steady, ENTRY(frame_slot, size));

    struct record base = use(tasks, read_record(r, NUMBER(record, context, base), size, "a task"));
    copy_members(r, context, record, FIELD(context, clocks));
    context->account = found_at(tasks->accounts, NUMBER(record, context, account));
    for (unsigned i = 0; i < cyclet_plan.steady; i++) {
        context->clocks[i] =
            (uint32_t)number_at(r, part_of(r, record, FIELD(context, clocks), (uint64_t)4 * i), 4);
        copy_members(r, &context->base->slots[i], ELEMENT(base, frame, slots, i, frame_slot),
                     FIELD(frame_slot, size));

        /* A slow path ends by starting the clocks again, which takes a few stores. */
        if (record.instants && cyclet_clock_now(context, i) >= CYCLET_CLOCK_STOPPED)
            note_mid_mark(r);
    }
}

/* Puts one of the target's cores in the place of the replica's one, and settles it. */
static void settle_core(struct tasks *tasks, struct record from)
{
    struct replica *r = tasks->replica;
    struct cyclet_core *core = cyclet_this_core();
    uint64_t address = NUMBER(use(tasks, from), core, scheduler);
    uint64_t size =
        extent_with(r, FIELD(scheduler, settled), cyclet_plan.steady, ENTRY(settled, size));

    if (!address)
        return;

    struct record record = use(tasks, read_record(r, address, size, "the scheduler"));
    struct cyclet_scheduler *scheduler =
        own(r, sizeof *scheduler + cyclet_plan.steady * sizeof *scheduler->settled);
    copy_members(r, scheduler, record, FIELD(scheduler, hidden));
    scheduler->hidden = found_at(tasks->accounts, NUMBER(record, scheduler, hidden));
    core->scheduler = scheduler;
    core->context = found_at(r->contexts, NUMBER(from, core, context));
    for (unsigned i = 0; i < cyclet_plan.steady; i++) {
        struct record total = ELEMENT(from, core, totals, i, running_total);
        uint64_t offset = NUMBER(total, running_total, reading) - from.range.address;
        struct cyclet_reading *reading = own(r, sizeof *reading);

        copy_members(r, &scheduler->settled[i], ELEMENT(record, scheduler, settled, i, settled),
                     FIELD(settled, size));
        copy_members(r, &core->totals[i], total, FIELD(running_total, size));
        copy_members(r, reading, part_at(r, from, offset), FIELD(reading, first));
        core->totals[i].reading = reading;
    }
    if (expect(r, scheduler->hidden || !scheduler->accounting, record, "the scheduler") &&
        scheduler->accounting)
        cyclet_settle_core(core);
}

void copy_tasks(struct replica *r)
{
    g_autoptr(GHashTable) accounts = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(struct range));
    struct tasks tasks = {r, accounts, ranges, EVERY_INSTANT};
    struct record record = r->features[CYCLET_LAYOUT_OF_TASKS];
    uint64_t size =
        extent_with(r, FIELD(schedulers, flags), cyclet_plan.steady, ENTRY(load_flags, size));
    struct cyclet_schedulers *all = NULL;

    if (!record.bytes)
        return;
    all = cyclet_feature_get(&cyclet_scheduler_hooks,
                             sizeof *all + cyclet_plan.steady * sizeof *all->flags);
    if (!expect_room(r, all))
        return;
    record = use(&tasks, read_record(r, record.range.address, size, "the scheduler"));
    for (unsigned i = 0; i < cyclet_plan.steady; i++)
        copy_members(r, &all->flags[i], ELEMENT(record, schedulers, flags, i, load_flags),
                     FIELD(load_flags, size));
    copy_accounts(&tasks, NUMBER(record, schedulers, accounts));
    g_hash_table_foreach(r->contexts, copy_clocks, &tasks);

    /* With several cores, each has settled the tasks that it has left. With one, the dump does. */
    for (unsigned i = r->cores->len; i-- && !r->error;)
        settle_core(&tasks, g_array_index(r->cores, struct record, i));

    /* The target's own report settles them too, and it may have stopped half way. */
    bool reporting = NUMBER(read_variable(r, "cyclet_session"), session, walking);
    bool torn = all->accounts && (!tasks.instants || r->mid_mark || reporting);
    for (unsigned i = 0; torn && i < ranges->len; i++)
        memory_want(r->request.memory, g_array_index(ranges, struct range, i));
    for (unsigned i = 0; i < cyclet_plan.steady; i++)
        cyclet_doubt_load(i, (torn ? FLAG_TORN : 0) | (r->paused ? FLAG_HALTED : 0));
    r->torn |= torn;
}
