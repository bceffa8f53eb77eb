/* CYCLET_EVENTS and CYCLET_OUTPUT. */
/* board: linux */
#define _GNU_SOURCE
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[] = "/tmp/cyclet-XXXXXX";

/* The text of a file in the folder, which is then removed; "" if there is none. */
static const char *take(const char *name, long id)
{
    static char text[4096];
    char path[80];

    (void)snprintf(path, sizeof path, id ? "%s/%s%ld" : "%s/%s", folder, name, id);
    FILE *file = fopen(path, "r");
    text[file ? fread(text, 1, sizeof text - 1, file) : 0] = '\0';
    CHECK(!file || (fclose(file) == 0 && remove(path) == 0));
    return text;
}

static void cyclet_events_replaces_the_programs_list_unless_it_is_empty(void)
{
    struct cyclet_stats stats;

    setenv("CYCLET_EVENTS", "minor-faults", 1);
    start("task-clock");
    touch(6);
    CHECK_EQUAL(check_get("touch", "minor-faults").total, 6);
    CHECK_EQUAL(cyclet_get("touch", "task-clock", &stats), CYCLET_ERR_NOT_FOUND);
    setenv("CYCLET_EVENTS", "nonsense", 1);
    CHECK_EQUAL(cyclet_start("task-clock", NULL, 0), CYCLET_ERR_UNKNOWN);
    CHECK(strstr(cyclet_error(), "nonsense"));
    setenv("CYCLET_EVENTS", "", 1);
    start("task-clock");
    touch(6);
    CHECK_EQUAL(check_get("touch", "task-clock").calls, 1);
    unsetenv("CYCLET_EVENTS");
}

static void start_with_output(const char *name, void *memory, size_t size)
{
    CHECK_EQUAL(chdir(folder), 0);
    setenv("CYCLET_OUTPUT", name, 1);
    CHECK_EQUAL(-cyclet_start("page-faults", memory, size), 0);
}

static void measure_and_move_on(void)
{
    static uint64_t memory[1024];

    start_with_output("dump", memory, sizeof memory);
    touch(2);
    explicit_bzero(memory, sizeof memory);
    CHECK_EQUAL(chdir("/"), 0);
}

static void the_dump_at_exit_outlives_the_directory_and_the_callers_memory(void)
{
    in_child(measure_and_move_on);
    CHECK(strstr(take("dump", 0), "touch"));
}

static void work(void)
{
    CYCLET_BEGIN("offspring");
    CYCLET_END("offspring");
    CHECK_EQUAL(check_get("offspring", "page-faults").calls, 1);
}

static void idle(void)
{
    CHECK_EQUAL(count_descriptors(), 1);
}

static void measure_with_children(void)
{
    start_with_output("dump", NULL, 0);
    touch(2);
    CHECK(strstr(take("dump.", in_child(work)), "offspring"));
    CHECK(!*take("dump.", in_child(idle)));
    CHECK(!*take("dump", 0));
}

static void a_child_that_measured_dumps_to_a_file_of_its_own(void)
{
    in_child(measure_with_children);

    const char *parents = take("dump", 0);
    CHECK(strstr(parents, "touch") && !strstr(parents, "offspring"));
}

static void measure_by_id(void)
{
    start_with_output("run-%p", NULL, 0);
    touch(2);
}

static void percent_p_stands_for_the_process(void)
{
    CHECK(strstr(take("run-", in_child(measure_by_id)), "touch"));
}

static void measure_into_nowhere(void)
{
    start_with_output("missing/dump", NULL, 0);
    CHECK(freopen("errors", "w", stderr));
}

static void a_dump_that_cannot_be_written_is_reported(void)
{
    in_child(measure_into_nowhere);
    CHECK(strstr(take("errors", 0), "missing/dump: No such file"));
}

void run_environment(void)
{
    if (!mkdtemp(folder))
        abort();
    RUN(cyclet_events_replaces_the_programs_list_unless_it_is_empty);
    RUN(the_dump_at_exit_outlives_the_directory_and_the_callers_memory);
    RUN(a_child_that_measured_dumps_to_a_file_of_its_own);
    RUN(percent_p_stands_for_the_process);
    RUN(a_dump_that_cannot_be_written_is_reported);
    rmdir(folder);
}
