/* Threads and processes, for a port that runs under POSIX. */
#include "traffic.h"

#if CYCLET_PORT_THREADS

#include <pthread.h>

/* Other keys' destructors may have regions after ours has run. POSIX promises four rounds. */
#define MAX_EXITS 3

_Thread_local struct cyclet_thread cyclet_thread;
uint32_t cyclet_epoch = 1;

/* Held as a thread joins or leaves, which a start, a stop or a fork must not see half done. */
static pthread_mutex_t roster = PTHREAD_MUTEX_INITIALIZER;
static bool measuring;
static pthread_key_t exit_key;
static bool hooked;

static void leave(void *record)
{
    struct cyclet_thread *thread = record;

    pthread_mutex_lock(&roster);
    if (cyclet_measuring(&thread->core) && thread->epoch == cyclet_epoch)
        cyclet_leaf_settle(&thread->core);
    cyclet_core_stop();
    cyclet_port_stop(&thread->core.port, UINT32_MAX);
    cyclet_port_release(&thread->core.port);
    if (thread->task && thread->epoch == cyclet_epoch) {
        if (thread->core.context == &thread->task->context && !thread->core.traffic)
            thread->task->context.stack.top = thread->core.top;
        cyclet_task_retire(thread->task);
    }
    thread->task = NULL;
    thread->epoch = 0;
    thread->exits++;
    pthread_mutex_unlock(&roster);
}

static void before_fork(void)
{
    pthread_mutex_lock(&roster);
    cyclet_port_before_fork();
    (void)cyclet_hold();
}

static void after_fork(bool in_child)
{
    cyclet_release(0);
    cyclet_port_after_fork(&cyclet_thread.core.port, in_child);
    pthread_mutex_unlock(&roster);
}

static void resume_parent(void)
{
    after_fork(false);
}

static bool belongs_to(const struct cyclet_context *context, const struct cyclet_core *core)
{
    const struct cyclet_traffic *traffic = core->traffic;

    return context == core->context ||
           (traffic && (context == traffic->main || context == traffic->spans ||
                        context == &traffic->handlers));
}

/* The other threads are gone, perhaps from the middle of a write, so their trees cannot be read. */
static void keep_only(const struct cyclet_core *core)
{
    struct cyclet_session *session = &cyclet_session;
    struct cyclet_context *context = session->contexts;

    session->contexts = session->last_context = NULL;
    session->draining = NULL;
    session->readers = session->calling = 0;
    session->walking = session->tidying = false;
    for (struct cyclet_context *next; core && context; context = next) {
        next = context->next;
        if (belongs_to(context, core)) {
            context->next = NULL;
            cyclet_context_publish(context);
        }
    }
}

/* The child's figures begin at the fork, also those of the regions that are open. */
static void resume_child(void)
{
    struct cyclet_core *core = &cyclet_thread.core;
    bool attached = cyclet_measuring(core) && cyclet_thread.epoch == cyclet_epoch;

    after_fork(true);
    if (!measuring)
        return;
    keep_only(attached ? core : NULL);
    (void)cyclet_reset(NULL);
    if (!attached)
        return;
    for (struct cyclet_frame *frame = core->top; frame; frame = frame->outer)
        cyclet_clear(frame->shares, cyclet_session.plan.width * sizeof *frame->shares);
    if (core->traffic) {
        (void)cyclet_read_first(core);
        cyclet_session.counters_read(core, UINT32_MAX);
    }
    cyclet_port_read_last(&core->port, core->pass->set, core->mark);
}

/* Arranges for the thread's descriptors to be closed. The roster is held. */
static bool enrol(struct cyclet_thread *thread)
{
    if (!hooked && pthread_key_create(&exit_key, leave) == 0) {
        hooked = pthread_atfork(before_fork, resume_parent, resume_child) == 0;
        if (!hooked)
            pthread_key_delete(exit_key);
    }
    return hooked && thread->exits < MAX_EXITS && pthread_setspecific(exit_key, thread) == 0;
}

struct cyclet_core *cyclet_thread_catch_up(const char *region)
{
    struct cyclet_thread *thread = &cyclet_thread;
    char name[CYCLET_TASK_NAME];

    cyclet_core_stop();
    cyclet_port_release(&thread->core.port);
    cyclet_port_thread_name(name, sizeof name);

    pthread_mutex_lock(&roster);
    thread->task = enrol(thread) && measuring ? cyclet_task_claim(name) : NULL;
    if (thread->task) {
        cyclet_core_prepare(&thread->task->context, cyclet_session.plan.passes);
        cyclet_core_open();
    }
    /* With no context it stays behind, so that each mark tries again and each loss is counted. */
    if (thread->task || !measuring)
        thread->epoch = cyclet_epoch;
    else if (region)
        cyclet_region_lose(region);
    pthread_mutex_unlock(&roster);
    return &thread->core;
}

void cyclet_threads_measure(bool on)
{
    struct cyclet_thread *thread = &cyclet_thread;

    pthread_mutex_lock(&roster);
    (void)enrol(thread);
    measuring = on;
    thread->task = NULL;
    thread->epoch = cyclet_epoch + 1 ? cyclet_epoch + 1 : 1;
    CYCLET_PUT(cyclet_epoch, thread->epoch);
    pthread_mutex_unlock(&roster);
}

#endif
