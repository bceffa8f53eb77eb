#include "plugin/tasks.h"

/* The end of a task cannot be seen, so past this many the one that has waited longest is dropped.
 */
#define MAX_TASKS 256

GPtrArray *tasks;
struct task *running;
struct trail loads;
struct trail *stores;
bool stack_moved;

static uint64_t switches;
static struct trail unborn;

/* The last store to an address before a time, or NULL. */
static const struct access *find_store(const struct trail *trail, uint64_t address, uint64_t before)
{
    for (uint64_t i = trail->count; i && trail->count - i < TRAIL_LENGTH; i--) {
        const struct access *store = &trail->accesses[(i - 1) % TRAIL_LENGTH];

        if (store->address == address && store->time < before)
            return store;
    }
    return NULL;
}

/* A stack may pass from one task to another, so the last to store there counts. */
static struct task *last_to_store(uint64_t address, uint64_t before)
{
    const struct access *latest = NULL;
    struct task *found = NULL;

    for (unsigned i = 0; i < tasks->len; i++) {
        struct task *task = tasks->pdata[i];
        const struct access *store = find_store(&task->stores, address, before);

        if (store && (!latest || store->time > latest->time)) {
            latest = store;
            found = task;
        }
    }
    return found;
}

/* A function that uses the register pushes it first and pops it last. So this goes back from each
 * load to the store that it undoes, until it meets a load that undoes none. */
struct origin origin_since(uint64_t since)
{
    struct origin unchanged = {.foreign = stores == &unborn, .address = NOWHERE};

    for (uint64_t time = loads.count; time > since && loads.count - time < TRAIL_LENGTH;) {
        uint64_t address = loads.accesses[(time - 1) % TRAIL_LENGTH].address;
        const struct access *store = find_store(stores, address, time);

        if (store) {
            time = store->time;
            continue;
        }
        if (stores->count > TRAIL_LENGTH &&
            stores->accesses[stores->count % TRAIL_LENGTH].time >= since)
            break; /* the push may have been forgotten */

        struct task *task = last_to_store(address, time);
        return (struct origin){task != running, task == running ? NULL : task, address};
    }
    return unchanged;
}

static void abandon(struct task *task, enum node_note note)
{
    for (struct level *level = task->top; level; level = level->outer) {
        if (level->unsure)
            stack_doubt(&level->stack, 0);
        stack_abandon(&level->stack, note);
    }
    task->top = &task->own;
}

/* A task that begins where another did, on the same stack, has taken its place. */
static struct task *task_to_reuse(uint64_t at, uint64_t first_load)
{
    struct task *oldest = NULL;

    for (unsigned i = 1; i < tasks->len; i++) {
        struct task *task = tasks->pdata[i];

        if (task->began_at == at && task->first_load == first_load && first_load != NOWHERE) {
            abandon(task, NOTE_UNFINISHED);
            return task;
        }
        if (task != running && (!oldest || task->left_at < oldest->left_at))
            oldest = task;
    }
    if (!oldest || tasks->len < MAX_TASKS)
        return NULL;
    abandon(oldest, NOTE_GUESSED);
    return oldest;
}

void task_await(void)
{
    stores = &unborn;
}

void task_start(uint64_t at, uint64_t first_load)
{
    tasks = tasks ? tasks : g_ptr_array_new();

    struct task *task = task_to_reuse(at, first_load);
    if (!task) {
        task = g_new0(struct task, 1);
        task->top = &task->own;
        stack_init(&task->own.stack, at);
        g_ptr_array_add(tasks, task);
    }
    task->began_at = at;
    task->first_load = first_load;
    task->stores.count = 0;
    task_resume(task, &task->own);
}

void task_resume(struct task *task, struct level *level)
{
    if (running)
        running->left_at = ++switches;
    running = task;
    stores = &task->stores;
    while (task->top != level)
        task_return();
}

void task_interrupt(void)
{
    struct level *outer = running->top;

    if (!outer->inner) {
        outer->inner = g_new0(struct level, 1);
        outer->inner->outer = outer;
        outer->inner->nesting = outer->nesting + 1;
        stack_init(&outer->inner->stack, NOWHERE);
    }
    outer->interrupted = true;
    running->top = outer->inner;
}

void task_return(void)
{
    if (running->top->unsure)
        stack_doubt(&running->top->stack, 0);
    stack_unwind(&running->top->stack, 0);
    running->top = running->top->outer;
}

void tasks_finish(void)
{
    for (unsigned i = 0; tasks && i < tasks->len; i++)
        abandon(tasks->pdata[i], NOTE_UNFINISHED);
}
