/* A child's first writes fault, as its pages are copied, so only a second call is exact there. */
/* board: linux */
#define _GNU_SOURCE
#include "support.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

static void count_in_child(void)
{
    CHECK_EQUAL(check_get("touch", "page-faults").calls, 0);
    touch(1);
    touch(700);
    CHECK_EQUAL(check_get("touch", "page-faults").calls, 2);
    CHECK_EQUAL(check_get("touch", "page-faults").last, 700);
    CHECK_EQUAL(check_get("touch", "page-faults").flags, 0);
    CHECK_EQUAL(count_descriptors(), 1);
    cyclet_stop();
}

static void parent_and_child_each_count_their_own(void)
{
    start("page-faults");
    touch(20);
    in_child(count_in_child);
    touch(1);
    touch(30);
    CHECK_EQUAL(check_get("touch", "page-faults").calls, 3);
    CHECK_EQUAL(check_get("touch", "page-faults").last, 30);
}

static void end_in_child(void)
{
    touch(1000);
    CYCLET_END("across");
    CHECK_WITHIN(check_get("across", "page-faults").total, 1000, 1300);
    CHECK_EQUAL(check_get("across", "page-faults").flags, 0);
}

static void a_region_that_is_open_at_the_fork_counts_from_there_in_the_child(void)
{
    start("page-faults");
    CYCLET_BEGIN("across");
    touch(3000);
    in_child(end_in_child);
    CYCLET_END("across");
    CHECK_WITHIN(check_get("across", "page-faults").total, 3000, 3300);
}

static bool done;

static void *measure_and_read(void *unused)
{
    struct cyclet_stats stats;

    while (!__atomic_load_n(&done, __ATOMIC_RELAXED)) {
        CYCLET_SCOPE("busy");
        (void)cyclet_get("busy", "page-faults", &stats);
    }
    return unused;
}

static void be_alone(void)
{
    struct cyclet_stats stats;

    alarm(60);
    CHECK_EQUAL(count_descriptors(), 1);
    CHECK_EQUAL(cyclet_get("busy", "page-faults", &stats), CYCLET_ERR_NOT_FOUND);
    touch(1);
    CHECK_EQUAL(-cyclet_print(check_sink, NULL), 0);
    start("task-clock");
}

static void a_child_keeps_nothing_of_threads_that_were_in_mid_call(void)
{
    pthread_t thread;

    start("page-faults");
    if (pthread_create(&thread, NULL, measure_and_read, NULL))
        abort();
    while (count_descriptors() < 2)
        usleep(100);
    for (unsigned i = 0; i < 5; i++)
        in_child(be_alone);
    __atomic_store_n(&done, true, __ATOMIC_RELAXED);
    pthread_join(thread, NULL);
}

void run_fork(void)
{
    RUN(parent_and_child_each_count_their_own);
    RUN(a_region_that_is_open_at_the_fork_counts_from_there_in_the_child);
    RUN(a_child_keeps_nothing_of_threads_that_were_in_mid_call);
}
