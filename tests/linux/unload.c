/* unload FIRST OTHER ALONE: dlclose of three builds of plugin.c. The first two share this program's
 * cyclet, and the third has a copy of its own. */
/* board: linux */
#define _GNU_SOURCE
#include "support.h"

#include <cyclet/dump.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *first, *other, *alone;
static void *plugin;

static void load(const char *path)
{
    plugin = dlopen(path, RTLD_NOW);
    if (!plugin)
        abort();
}

static bool is_loaded(const char *path)
{
    void *found = dlopen(path, RTLD_NOW | RTLD_NOLOAD);

    return found && dlclose(found) == 0;
}

/* Returns where the library has its region's name. */
static uintptr_t work(void)
{
    const char *(*function)(void);

    *(void **)&function = dlsym(plugin, "plugin_work");
    return (uintptr_t)function();
}

static void call(const char *name)
{
    int (*function)(void);

    *(void **)&function = dlsym(plugin, name);
    CHECK_EQUAL(-function(), 0);
}

static void the_regions_of_a_library_outlive_it(void)
{
    start("page-faults");
    load(first);
    (void)work();
    CHECK_EQUAL(dlclose(plugin), 0);
    CHECK(!is_loaded(first));
    touch(3);
    CHECK_EQUAL(check_get("first", "page-faults").calls, 1);
    CHECK_EQUAL(check_get("first", "page-faults").flags, 0);
    CHECK_EQUAL(-cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard("first") && check_heard("inside") && check_heard("its handler"));
}

static void a_new_library_at_the_same_address_has_its_own_regions(void)
{
    uintptr_t addresses[5];

    start("page-faults");
    for (unsigned i = 0; i < 5; i++) {
        load(i % 2 ? other : first);
        addresses[i] = work();
        (void)work();
        CHECK_EQUAL(dlclose(plugin), 0);
    }
    CHECK_EQUAL(addresses[3], addresses[4]);
    CHECK_EQUAL(check_get("first", "page-faults").calls, 6);
    CHECK_EQUAL(check_get("other", "page-faults").calls, 4);
    CHECK_EQUAL(check_get("inside", "page-faults").calls, 10);
}

static const char *lending; /* the function by which the library lends something */

static void use_after_unloading(void)
{
    start("page-faults");
    load(first);
    call(lending);
    CHECK_EQUAL(dlclose(plugin), 0);
    touch(1);
    CHECK_EQUAL(-cyclet_dump(check_sink, NULL), 0);
    CHECK(check_heard("touch"));
}

static void memory_labels_and_callbacks_that_a_library_lent_stay_usable(void)
{
    static const char *const functions[] = {"plugin_start_in_own_memory", "plugin_start_with_label",
                                            "plugin_name_the_build", "plugin_watch"};

    for (unsigned i = 0; i < sizeof functions / sizeof *functions; i++) {
        lending = functions[i];
        in_child(use_after_unloading);
    }
}

static pthread_barrier_t meeting;

static void *work_and_wait(void *unused)
{
    (void)work();
    pthread_barrier_wait(&meeting);
    pthread_barrier_wait(&meeting);
    return unused;
}

/* Unloads the library between a thread's marks and its end, and then forks. */
static void unload_under_a_thread(void)
{
    pthread_t thread;
    int status = -1;

    pthread_barrier_init(&meeting, NULL, 2);
    CHECK_EQUAL(pthread_create(&thread, NULL, work_and_wait, NULL), 0);
    pthread_barrier_wait(&meeting);
    CHECK_EQUAL(dlclose(plugin), 0);
    pthread_barrier_wait(&meeting);
    CHECK_EQUAL(pthread_join(thread, NULL), 0);

    pid_t child = fork();
    if (child == 0)
        _exit(0);
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static void a_copy_of_cyclet_that_never_started_leaves_nothing_behind(void)
{
    load(alone);
    unload_under_a_thread();
    CHECK(!is_loaded(alone));
}

static char output[] = "/tmp/cyclet-XXXXXX";

static void start_in_the_plugin(void)
{
    cyclet_stop();
    setenv("CYCLET_OUTPUT", output, 1);
    load(alone);
    call("plugin_start");
    unload_under_a_thread();
    CHECK_EQUAL(count_descriptors(), 1);
}

static void a_copy_that_started_sees_its_threads_end_and_dumps_at_exit(void)
{
    char text[4096] = "";
    int fd = mkstemp(output);

    in_child(start_in_the_plugin);
    CHECK(read(fd, text, sizeof text - 1) > 0 && strstr(text, "alone"));
    CHECK(close(fd) == 0 && unlink(output) == 0);
}

int main(int count, char **arguments)
{
    if (count != 4)
        return 2;
    first = arguments[1];
    other = arguments[2];
    alone = arguments[3];
    RUN(the_regions_of_a_library_outlive_it);
    RUN(a_new_library_at_the_same_address_has_its_own_regions);
    RUN(memory_labels_and_callbacks_that_a_library_lent_stay_usable);
    RUN(a_copy_of_cyclet_that_never_started_leaves_nothing_behind);
    RUN(a_copy_that_started_sees_its_threads_end_and_dumps_at_exit);
    return check_status();
}
