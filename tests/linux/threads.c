/* Threads. Only the main one checks, since check.c has no lock. */
/* board: linux */
#define _GNU_SOURCE
#include "support.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* ThreadSanitizer's shadow memory faults too. */
#ifdef ONLY_THREADS
#define CHECK_FAULTS(value, expected) CHECK((value) >= (expected))
#else
#define CHECK_FAULTS CHECK_EQUAL
#endif

static pthread_barrier_t meeting;

static pthread_t spawn(void *(*body)(void *), uintptr_t argument)
{
    pthread_t thread;

    if (pthread_create(&thread, NULL, body, (void *)argument))
        abort();
    return thread;
}

static struct cyclet_info info_now(void)
{
    struct cyclet_info info;

    CHECK_EQUAL(-cyclet_get_info(&info), 0);
    return info;
}

static void *toucher(void *pages)
{
    touch((unsigned)(uintptr_t)pages);
    return NULL;
}

static int find_contexts(void *found, const struct cyclet_region *region)
{
    static const char *const names[] = {"main", "thread", "audio"};

    for (unsigned i = 0; i < 3; i++)
        *(unsigned *)found |= (unsigned)(strcmp(region->context, names[i]) == 0) << i;
    return 0;
}

static void *named_toucher(void *pages)
{
    pthread_setname_np(pthread_self(), "audio");
    return toucher(pages);
}

static void each_thread_counts_its_own_faults_under_its_own_name(void)
{
    unsigned found = 0;

    start("page-faults");
    touch(1);
    CHECK_EQUAL(-cyclet_reset(NULL), 0);
    CYCLET_BEGIN("waiting");
    pthread_t threads[] = {spawn(toucher, 3000), spawn(named_toucher, 5000)};
    pthread_join(threads[0], NULL);
    pthread_join(threads[1], NULL);
    CYCLET_END("waiting");

    struct cyclet_stats stats = check_get("touch", "page-faults");
    CHECK_FAULTS(stats.min, 3000);
    CHECK_FAULTS(stats.max, 5000);
    CHECK(check_get("waiting", "page-faults").total < 3000);
    CHECK_EQUAL(-cyclet_walk(find_contexts, &found), 0);
    CHECK_EQUAL(found, 7);
}

static struct rlimit limit_descriptors(rlim_t most)
{
    struct rlimit was;

    CHECK_EQUAL(getrlimit(RLIMIT_NOFILE, &was), 0);
    CHECK_EQUAL(setrlimit(RLIMIT_NOFILE, &(struct rlimit){most, was.rlim_max}), 0);
    return was;
}

static void a_thousand_short_threads_fit_128_descriptors_and_the_memory_of_a_few(void)
{
    struct rlimit was = limit_descriptors(128);

    start("page-faults,task-clock");
    for (unsigned round = 0; round < 125; round++) {
        pthread_t threads[8];

        for (unsigned i = 0; i < 8; i++)
            threads[i] = spawn(toucher, 3);
        for (unsigned i = 0; i < 8; i++)
            pthread_join(threads[i], NULL);
    }

    struct cyclet_stats stats = check_get("touch", "page-faults");
    CHECK_EQUAL(stats.samples, 1000);
    CHECK_FAULTS(stats.total, 3000);
    CHECK_EQUAL(stats.flags, 0);
    CHECK_EQUAL(count_descriptors(), 2);
    CHECK_WITHIN(info_now().memory_used, 1, 16384);
    CHECK_EQUAL(setrlimit(RLIMIT_NOFILE, &was), 0);
}

static void a_thread_with_no_descriptor_left_is_flagged(void)
{
    start("page-faults");

    int lowest = open("/dev/null", O_RDONLY);
    close(lowest);
    struct rlimit was = limit_descriptors((rlim_t)lowest);
    pthread_join(spawn(toucher, 3), NULL);
    CHECK_EQUAL(setrlimit(RLIMIT_NOFILE, &was), 0);
    CHECK_EQUAL(check_get("touch", "page-faults").calls, 1);
    CHECK(check_get("touch", "page-faults").flags & CYCLET_FLAG_PARTIAL);
}

static void *churn(void *unused)
{
    static unsigned next;
    char name[] = {'t', (char)('a' + __atomic_fetch_add(&next, 1, __ATOMIC_RELAXED) % 26), '\0'};

    pthread_setname_np(pthread_self(), name);
    for (unsigned i = 0; i < 50; i++) {
        CYCLET_SCOPE("outer");
        CYCLET_BEGIN("inner");
        CYCLET_END("inner");
        cyclet_begin(name);
        cyclet_end(name);
    }
    return unused;
}

static void discard(void *user, const char *text, size_t length)
{
    (void)user, (void)text, (void)length;
}

static void reports_while_threads_come_and_go_miss_no_call(void)
{
    uint64_t seen = 0;

    start("page-faults,task-clock");
    CHECK_EQUAL(-cyclet_keep_histogram("inner", "task-clock"), 0);
    for (unsigned round = 0; round < 15; round++) {
        pthread_t threads[4];

        for (unsigned i = 0; i < 4; i++)
            threads[i] = spawn(churn, 0);
        for (unsigned i = 0; i < 4; i++) {
            struct cyclet_stats stats;

            (void)cyclet_get("inner", "task-clock", &stats);
            CHECK(stats.calls >= seen);
            seen = stats.calls;
            CHECK_EQUAL(-(i % 2 ? cyclet_dump : cyclet_print)(discard, NULL), 0);
            pthread_join(threads[i], NULL);
        }
    }
    CHECK_EQUAL(check_get("inner", "task-clock").calls, 15 * 4 * 50);
    CHECK_EQUAL(check_get("outer", "task-clock").calls, 15 * 4 * 50);
}

#define CROWD 1500

static void *make_a_crowd(void *unused)
{
    char name[16];

    for (unsigned i = 0; i < 2 * CROWD; i++) {
        CYCLET_SCOPE("crowd");
        (void)snprintf(name, sizeof name, "r%u", i % CROWD);
        cyclet_begin(name);
        cyclet_end(name);
    }
    return unused;
}

static int count_second_calls(void *count, const struct cyclet_region *region)
{
    *(unsigned *)count += region->depth == 1 && region->calls % 2 == 0;
    return 0;
}

static void regions_are_found_again_while_other_threads_make_thousands(void)
{
    unsigned count = 0;

    start("page-faults");
    pthread_t thread = spawn(make_a_crowd, 0);
    make_a_crowd(NULL);
    pthread_join(thread, NULL);
    CHECK_EQUAL(-cyclet_walk(count_second_calls, &count), 0);
    CHECK_EQUAL(count, 2 * CROWD);
    CHECK_EQUAL(check_get("crowd", "page-faults").calls, 4 * CROWD);
    CHECK_EQUAL(info_now().unbalanced, 0);
}

/* Between two meetings it touches one page more than the time before. */
static void *follower(void *rounds)
{
    for (unsigned round = 1; round <= (uintptr_t)rounds; round++) {
        pthread_barrier_wait(&meeting);
        touch(round);
        pthread_barrier_wait(&meeting);
    }
    pthread_barrier_wait(&meeting);
    return NULL;
}

static void let_followers_run(void)
{
    pthread_barrier_wait(&meeting);
    pthread_barrier_wait(&meeting);
}

static void a_running_thread_follows_each_start_and_stop(void)
{
    cyclet_stop();
    pthread_barrier_init(&meeting, NULL, 2);
    pthread_t thread = spawn(follower, 4);

    let_followers_run();
    start("page-faults");
    let_followers_run();
    CHECK_FAULTS(check_get("touch", "page-faults").total, 2);
    start("task-clock,minor-faults");
    let_followers_run();
    CHECK_FAULTS(check_get("touch", "minor-faults").total, 3);
    cyclet_stop();
    let_followers_run();
    CHECK_EQUAL(check_get("touch", "minor-faults").calls, 1);
    CHECK_EQUAL(count_descriptors(), 0);
    pthread_barrier_wait(&meeting);
    pthread_join(thread, NULL);
    pthread_barrier_destroy(&meeting);
}

static void a_stop_may_come_while_threads_measure_and_end(void)
{
    for (unsigned round = 0; round < 10; round++) {
        start("page-faults");
        pthread_t threads[] = {spawn(churn, 0), spawn(churn, 0)};
        usleep(round * 30);
        cyclet_stop();
        pthread_join(threads[0], NULL);
        pthread_join(threads[1], NULL);
        CHECK_EQUAL(count_descriptors(), 0);
    }
}

static void threads_that_the_callers_memory_cannot_hold_are_counted_as_lost(void)
{
    static uint64_t memory[CYCLET_MEMORY_SIZE(2, 1) / 8];
    pthread_t threads[12];

    CHECK_EQUAL(-cyclet_start("page-faults", memory, sizeof memory), 0);
    touch(1);
    pthread_barrier_init(&meeting, NULL, 13);
    for (unsigned i = 0; i < 12; i++)
        threads[i] = spawn(follower, 1);
    let_followers_run();
    pthread_barrier_wait(&meeting);
    for (unsigned i = 0; i < 12; i++)
        pthread_join(threads[i], NULL);
    pthread_barrier_destroy(&meeting);

    struct cyclet_stats stats = check_get("touch", "page-faults");
    CHECK(stats.flags & CYCLET_FLAG_NO_MEMORY);
    CHECK_EQUAL(stats.calls + info_now().lost, 13);
}

static void *quitter(void *unused)
{
    touch(2);
    CYCLET_BEGIN("unfinished");
    return unused;
}

static void a_thread_that_ends_inside_a_region_spoils_only_that(void)
{
    start("page-faults");
    pthread_join(spawn(quitter, 0), NULL);
    pthread_join(spawn(toucher, 2), NULL);
    CHECK(check_get("unfinished", "page-faults").flags & CYCLET_FLAG_UNBALANCED);
    CHECK_EQUAL(check_get("touch", "page-faults").calls, 2);
    CHECK_EQUAL(check_get("touch", "page-faults").flags, 0);
    CHECK_EQUAL(info_now().unbalanced, 1);
}

static void farewell(void *pages)
{
    toucher(pages);
}

static void *keyholder(void *key)
{
    pthread_setspecific(*(pthread_key_t *)key, (void *)2);
    return toucher((void *)2);
}

static void a_region_in_a_later_destructor_counts_and_leaks_nothing(void)
{
    pthread_key_t key;

    start("page-faults");
    CHECK_EQUAL(pthread_key_create(&key, farewell), 0);
    pthread_join(spawn(keyholder, (uintptr_t)&key), NULL);
    CHECK_EQUAL(check_get("touch", "page-faults").calls, 2);
    CHECK_EQUAL(count_descriptors(), 1);
    pthread_key_delete(key);
}

void run_threads(void)
{
    RUN(each_thread_counts_its_own_faults_under_its_own_name);
    RUN(a_thousand_short_threads_fit_128_descriptors_and_the_memory_of_a_few);
    RUN(a_thread_with_no_descriptor_left_is_flagged);
    RUN(reports_while_threads_come_and_go_miss_no_call);
    RUN(regions_are_found_again_while_other_threads_make_thousands);
    RUN(a_running_thread_follows_each_start_and_stop);
    RUN(a_stop_may_come_while_threads_measure_and_end);
    RUN(threads_that_the_callers_memory_cannot_hold_are_counted_as_lost);
    RUN(a_thread_that_ends_inside_a_region_spoils_only_that);
    RUN(a_region_in_a_later_destructor_counts_and_leaks_nothing);
}
