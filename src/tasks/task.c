#include "task.h"

#include "../base/pool.h"
#include "account.h"
#include "merge.h"

/* So many finished tasks keep their own results, as tasks.h promises. Each holds a whole tree. */
#define MOST_VACANT 8

enum task_state {
    LIVE,
    VACANT,   /* it has the results of tasks that have gone */
    DRAINING, /* those are being moved to the finished one */
    EMPTY,
    FINISHED
};

struct tasks {
    struct cyclet_feature feature;
    struct cyclet_task *first;
    struct cyclet_task *draining, *finished;
    uint32_t retirements;
    bool tidying; /* someone is draining */
};

static const struct cyclet_hooks no_hooks;

/* Cuts the name at a whole character. */
static void copy_task_name(volatile char *to, const char *name)
{
    size_t length = 0;

    while (name[length] && length < CYCLET_TASK_NAME - 1)
        length++;
    while (length && (name[length] & 0xc0) == 0x80)
        length--;
    for (to[length] = '\0'; length--;)
        to[length] = name[length];
}

static bool change_state(struct cyclet_task *task, enum task_state from, enum task_state to)
{
    uintptr_t key = cyclet_spin_lock();
    bool changed = task->state == from;

    if (changed)
        CYCLET_STORE(task->state, (uint8_t)to);
    cyclet_spin_unlock(key);
    return changed;
}

static struct cyclet_task *make_task(struct tasks *all, const char *name, enum task_state state)
{
    struct cyclet_task *task = cyclet_pool_keep(sizeof *task);

    if (!task || !(task->context = cyclet_context_make(&task->root.node)))
        return NULL;
    copy_task_name(task->name, name);
    task->state = (uint8_t)state;
    cyclet_root_publish(&task->root, task->name, CYCLET_CONTEXT_TASK);

    uintptr_t key = cyclet_spin_lock();
    task->next = all->first;
    CYCLET_STORE(all->first, task);
    cyclet_spin_unlock(key);
    return task;
}

/* An empty record gets a new name only while no reader has it in hand. */
static bool take_task(struct cyclet_task *task, enum task_state from, const char *name)
{
    if (CYCLET_LOAD(task->state) != from)
        return false;

    uintptr_t key = cyclet_spin_lock();
    bool taken = task->state == from &&
                 (from == VACANT ? cyclet_string_equal(task->name, name) : !cyclet_tree.readers);
    if (taken) {
        CYCLET_STORE(task->state, LIVE);
        task->inherited = from == VACANT;
        if (from == EMPTY)
            copy_task_name(task->name, name);
    }
    cyclet_spin_unlock(key);
    return taken;
}

struct cyclet_task *cyclet_task_claim(const char *name)
{
    struct tasks *all = cyclet_feature_get(&no_hooks, sizeof *all);
    char cut[CYCLET_TASK_NAME];

    if (!all)
        return NULL;
    copy_task_name(cut, name);
    for (unsigned round = 0; round < 2; round++)
        for (struct cyclet_task *task = CYCLET_LOAD(all->first); task; task = task->next)
            if (take_task(task, round ? EMPTY : VACANT, cut))
                return task;
    return make_task(all, cut, LIVE);
}

void cyclet_task_set_name(struct cyclet_task *task, const char *name)
{
    if (!task->inherited)
        copy_task_name(task->name, name);
}

/* Moves one account's totals into another, as one step for a reader. */
static bool merge_accounts(struct cyclet_task *to, const struct cyclet_task *from)
{
    struct cyclet_account *source = from->context->account;

    if (!source)
        return true;

    struct cyclet_account *target = cyclet_account_of_task(to->context, to->name);
    if (!target)
        return false;

    uintptr_t key = cyclet_spin_lock();
    bool alone = !cyclet_tree.readers;
    if (alone) {
        target->runs += source->runs;
        source->runs = 0;
        for (unsigned i = 0; i < cyclet_plan.steady; i++) {
            target->entries[i].count += source->entries[i].count;
            target->entries[i].asked.count += source->entries[i].asked.count;
            target->entries[i].asked.runs += source->entries[i].asked.runs;
            cyclet_clear(&source->entries[i], sizeof source->entries[i]);
        }
    }
    cyclet_spin_unlock(key);
    return alone;
}

/* The oldest vacant task, if there are too many. */
static struct cyclet_task *one_too_many(const struct tasks *all)
{
    struct cyclet_task *oldest = NULL;
    unsigned vacant = 0;

    for (struct cyclet_task *task = CYCLET_LOAD(all->first); task; task = task->next)
        if (CYCLET_LOAD(task->state) == VACANT &&
            (!vacant++ || (int32_t)(CYCLET_LOAD(task->retired) - CYCLET_LOAD(oldest->retired)) < 0))
            oldest = task;
    return vacant > MOST_VACANT ? oldest : NULL;
}

/* Empties vacant tasks into the finished one. It stops for a reader or for lack of memory, and the
 * next retirement then goes on with it. */
static void drain_tasks(struct tasks *all)
{
    for (;;) {
        struct cyclet_task *task = all->draining ? all->draining : one_too_many(all);

        if (!task ||
            (!all->finished && !(all->finished = make_task(all, "finished tasks", FINISHED))))
            return;
        if (!all->draining && !change_state(task, VACANT, DRAINING))
            continue;
        all->draining = task;
        if (!cyclet_tree_merge(&all->finished->root.node, &task->root.node) ||
            !merge_accounts(all->finished, task))
            return;
        all->draining = NULL;
        CYCLET_STORE(task->state, EMPTY);
    }
}

void cyclet_task_retire(struct cyclet_task *task)
{
    struct tasks *all = cyclet_feature_find(&no_hooks);

    cyclet_context_drop_regions(task->context);

    uintptr_t key = cyclet_spin_lock();
    bool others_tidy = CYCLET_LOAD(all->tidying);
    CYCLET_STORE(all->tidying, true);
    CYCLET_STORE(task->retired, all->retirements++);
    CYCLET_STORE(task->state, VACANT);
    cyclet_spin_unlock(key);
    if (others_tidy)
        return;
    drain_tasks(all);
    CYCLET_STORE(all->tidying, false);
}

void cyclet_tasks_forget(void)
{
    struct tasks *all = cyclet_feature_find(&no_hooks);

    if (all) {
        all->first = all->draining = all->finished = NULL;
        all->tidying = false;
    }
}
