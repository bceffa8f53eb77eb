/* Threads and processes. Each thread is a core, with counters and a tree of its own. */
#define _GNU_SOURCE
#include "perf.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/prctl.h>

#include "../../src/gate/marks.h"
#include "../../src/session/session.h"
#include "../../src/tasks/scheduler.h"
#include "../../src/tasks/task.h"

#define THREAD_NAME_SIZE 16 /* prctl(2) */

/* Other keys' destructors may have regions after ours has run. POSIX promises four rounds. */
#define MAX_EXITS 3

_Thread_local struct cyclet_thread cyclet_thread;
uint32_t cyclet_epoch = 1;

static _Thread_local struct cyclet_task *thread_task; /* NULL for the thread that started */
static _Thread_local unsigned thread_exits;

/* Held as a thread joins or leaves, which a start, a stop or a fork must not see half done. */
static pthread_mutex_t roster = PTHREAD_MUTEX_INITIALIZER;
static bool threads_measure;
static pthread_key_t exit_key;
static bool has_exit_key, has_fork_handlers;
static uintptr_t key_across_fork;

static void lock_roster(void)
{
    cyclet_port_block_signals();
    pthread_mutex_lock(&roster);
}

static void unlock_roster(void)
{
    pthread_mutex_unlock(&roster);
    cyclet_port_unblock_signals();
}

static void leave_roster(void *unused)
{
    struct cyclet_port *port = &cyclet_thread.core.port;

    (void)unused;
    lock_roster();
    cyclet_core_stop();
    cyclet_port_stop(port, UINT32_MAX);
    cyclet_port_release(port);
    if (thread_task && cyclet_thread.epoch == cyclet_epoch)
        cyclet_task_retire(thread_task);
    thread_task = NULL;
    cyclet_thread.epoch = 0;
    thread_exits++;
    unlock_roster();
}

static void before_fork(void)
{
    lock_roster();
    cyclet_linux_before_fork();
    key_across_fork = cyclet_spin_lock();
}

static void after_fork(bool in_child)
{
    cyclet_spin_unlock(key_across_fork);
    cyclet_linux_after_fork(&cyclet_thread.core.port, in_child);
    unlock_roster();
}

static void resume_parent(void)
{
    after_fork(false);
}

static bool belongs_to(const struct cyclet_root *root, const struct cyclet_core *core)
{
    const struct cyclet_scheduler *scheduler = core->scheduler;

    return &root->node == core->context->base->node ||
           (scheduler && (&root->node == scheduler->main->base->node || root == scheduler->spans ||
                          root == &scheduler->handlers));
}

/* The other threads are gone, perhaps from the middle of a write, so their trees cannot be read. */
static void keep_only(const struct cyclet_core *core)
{
    cyclet_tasks_forget();
    cyclet_tree.readers = cyclet_session.callbacks = 0;
    cyclet_session.walking = cyclet_thread.walking = false;
    for (struct cyclet_root **link = &cyclet_tree.roots; *link;) {
        if (core && belongs_to(*link, core))
            link = &(*link)->next;
        else
            *link = (*link)->next;
    }
}

/* The child's figures begin at the fork, also those of the regions that are open. */
static void begin_anew(void)
{
    struct cyclet_core *core = &cyclet_thread.core;
    bool attached = cyclet_core_is_measuring(core) && cyclet_thread.epoch == cyclet_epoch;

    after_fork(true);
    if (!threads_measure)
        return;
    keep_only(attached ? core : NULL);
    (void)cyclet_reset(NULL);
    if (!attached)
        return;
    for (struct cyclet_frame *frame = core->context->top; frame; frame = frame->outer)
        for (unsigned i = 0; i < cyclet_plan.width; i++)
            frame->slots[i] =
                (struct cyclet_frame_slot){.start = cyclet_clock_now(core->context, i),
                                           .self_start = cyclet_clock_now(core->context, i)};
    cyclet_core_fold_totals(core);
    cyclet_core_rebase(core, UINT32_MAX);
}

static void resume_child(void)
{
    cyclet_port_block_signals();
    begin_anew();
    cyclet_port_unblock_signals();
}

/* The C library drops these handlers when it unloads the library that they are in. */
static bool watch_forks(void)
{
    if (!has_fork_handlers)
        has_fork_handlers = pthread_atfork(before_fork, resume_parent, resume_child) == 0;
    return has_fork_handlers;
}

/* Arranges for the thread's descriptors to be closed. The roster is held. */
static bool join_roster(void)
{
    if (!has_exit_key)
        has_exit_key = pthread_key_create(&exit_key, leave_roster) == 0;
    return has_exit_key && watch_forks() && thread_exits < MAX_EXITS &&
           pthread_setspecific(exit_key, &cyclet_thread) == 0;
}

/* Nothing drops a key's destructor, and a thread may be in it during a dlclose. So a plug-in that
 * has its own copy of cyclet stays loaded once it has used the counters. */
void cyclet_linux_watch_thread(void)
{
    static bool retained;

    if (!__atomic_exchange_n(&retained, true, __ATOMIC_RELAXED))
        CYCLET_PORT_RETAIN(leave_roster);
    lock_roster();
    (void)join_roster();
    unlock_roster();
}

/* A thread that was never named has the name of the one that made it. */
static const char *thread_name(char given[THREAD_NAME_SIZE])
{
    given[0] = '\0';
    (void)prctl(PR_GET_NAME, given);
    return given[0] && strncmp(given, program_invocation_short_name, THREAD_NAME_SIZE - 1) != 0
               ? given
               : "thread";
}

void cyclet_thread_catch_up(void)
{
    char given[THREAD_NAME_SIZE];
    int error = errno;

    lock_roster();
    if (cyclet_thread.epoch == cyclet_epoch) { /* a handler's mark came first */
        unlock_roster();
        return;
    }
    cyclet_core_stop();
    cyclet_port_release(&cyclet_thread.core.port);
    (void)watch_forks();
    thread_task = threads_measure && join_roster() ? cyclet_task_claim(thread_name(given)) : NULL;
    if (thread_task)
        cyclet_core_open(thread_task->context);
    /* With no context it stays behind, so that each mark tries again and each loss is counted. */
    if (thread_task || !threads_measure)
        cyclet_thread.epoch = cyclet_epoch;
    unlock_roster();
    errno = error;
}

/* A region's begin counts as a lost call. A handler's other marks, such as a span's, have no region
 * to flag, and are only counted. */
void cyclet_thread_turned_away(const void *argument, cyclet_operation *operation)
{
    bool in_handler = cyclet_port_is_locked();
    bool is_scope = operation == cyclet_do_plain_scope;
    bool begins = is_scope || operation == cyclet_do_begin || operation == cyclet_do_plain_begin;
    bool needless = operation == cyclet_do_end || operation == cyclet_do_plain_end ||
                    operation == cyclet_do_poll || operation == cyclet_do_nothing;
    const char *name = is_scope ? *(const char *const *)argument : argument;

    if (in_handler ? needless : !begins || cyclet_thread.epoch == CYCLET_LOAD(cyclet_epoch))
        return;
    lock_roster();
    (void)watch_forks();
    if (threads_measure && begins)
        cyclet_lose_call(name ? name : "", false,
                         in_handler ? CYCLET_FLAG_PARTIAL : CYCLET_FLAG_NO_MEMORY);
    else if (threads_measure)
        cyclet_error_count_add(&cyclet_tree.lost, 1);
    unlock_roster();
}

static void finish_plan(void)
{
    cyclet_linux_flag_events();
    for (unsigned i = 0; i < cyclet_plan.event_count; i++)
        CYCLET_PORT_RETAIN(cyclet_plan.events[i].name);
    for (unsigned i = 0; i < cyclet_plan.ratio_count; i++)
        CYCLET_PORT_RETAIN(cyclet_plan.ratios[i].name);
}

void cyclet_threads_measure(bool on)
{
    if (on)
        finish_plan();
    lock_roster();
    threads_measure = on;
    thread_task = NULL;
    cyclet_thread.epoch = cyclet_epoch + 1 ? cyclet_epoch + 1 : 1;
    CYCLET_STORE(cyclet_epoch, cyclet_thread.epoch);
    unlock_roster();
}
