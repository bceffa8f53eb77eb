/* Threads that record while another streams, and a call that is late because it sleeps. */
/* board: linux */
#define _GNU_SOURCE
#include <cyclet/trace.h>
#include <pthread.h>
#include <sched.h>
#include <time.h>

#include "board.h"

#define THREADS 3

static void *work(void *name)
{
    pthread_setname_np(pthread_self(), name);
    for (int i = 0; i < 300; i++) {
        CYCLET_BEGIN("job");
        CYCLET_BEGIN("step");
        sched_yield();
        CYCLET_END("step");
        CYCLET_END("job");
    }
    return NULL;
}

int main(void)
{
    static char names[THREADS][8] = {"left", "middle", "right"};
    static uint64_t ring[1 << 16];
    pthread_t threads[THREADS];

    if (cyclet_start("task-clock", NULL, 0) < 0 || cyclet_trace_start(ring, sizeof ring) < 0 ||
        cyclet_set_deadline("frame", 400000) < 0)
        return 1;
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, work, names[i]);
    for (int i = 1; i <= 20; i++) {
        CYCLET_BEGIN("frame");
        nanosleep(&(struct timespec){.tv_nsec = i == 7 ? 800000000 : 100000}, NULL);
        CYCLET_END("frame");
        if (cyclet_trace_flush(board_write, NULL) < 0)
            return 1;
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    return cyclet_dump(board_write, NULL) < 0;
}
