/* Locks and signals. A handler may have marks, report, or call exit, so it must never find a lock
 * that its own thread holds, nor wait for its own thread's write. */
#define _GNU_SOURCE
#include "perf.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <time.h>

#include "../../src/tree/tree.h"

/* A wait takes about 50 us, as the kernel rounds a sleep up. */
#define WAITS_FOR_ANOTHER_THREAD 40000
#define WAITS_IN_A_HANDLER 200

__thread volatile uintptr_t cyclet_linux_locked;

static _Thread_local unsigned blocks;
static _Thread_local sigset_t blocked_before;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void cyclet_port_block_signals(void)
{
    /* If one of these were raised while blocked, the kernel would end the process. */
    static const int faults[] = {SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};
    sigset_t others;
    sigset_t before;

    if (!blocks) {
        sigfillset(&others);
        for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
            sigdelset(&others, faults[i]);
        pthread_sigmask(SIG_BLOCK, &others, &before);
        blocked_before = before;
    }
    blocks++;
}

void cyclet_port_unblock_signals(void)
{
    if (!--blocks)
        pthread_sigmask(SIG_SETMASK, &blocked_before, NULL);
}

void cyclet_linux_lock(void)
{
    cyclet_port_block_signals();
    pthread_mutex_lock(&lock);
}

void cyclet_linux_unlock(void)
{
    pthread_mutex_unlock(&lock);
    cyclet_port_unblock_signals();
}

/* Not sched_yield, with which a real-time thread would starve the one that holds the lock. */
void cyclet_linux_relax(void)
{
    struct timespec moment = {0, 1000};
    int error = errno;
    int state;

    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state);
    (void)nanosleep(&moment, NULL);
    pthread_setcancelstate(state, &state);
    errno = error;
}

/* The writer is then in a handler, or has jumped out of one. Its call is only partly in the
 * figures, so the region is flagged. */
bool cyclet_port_write_is_abandoned(const uint32_t *sequence, unsigned waits)
{
    struct cyclet_cursor cursor;

    if (waits < (cyclet_port_is_locked() ? WAITS_IN_A_HANDLER : WAITS_FOR_ANOTHER_THREAD))
        return false;
    cyclet_cursor_open(&cursor);
    while (cyclet_cursor_next(&cursor))
        if (&cursor.node->sequence == sequence)
            cyclet_node_flag(cursor.node, CYCLET_FLAG_UNBALANCED, 0);
    cyclet_cursor_close();
    return true;
}
