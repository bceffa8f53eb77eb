/* Software events, names, and what is refused. */
/* board: linux */
#define _GNU_SOURCE
#include "support.h"

#include <cyclet/counters.h>
#include <cyclet/linux.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static void touching_n_fresh_pages_reads_n_faults(void)
{
    static const unsigned sizes[] = {0, 1, 37, 1000};

    start("page-faults,minor-faults,major-faults");
    touch(1);
    for (unsigned i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        touch(sizes[i]);
        CHECK_EQUAL(check_get("touch", "page-faults").last, sizes[i]);
        CHECK_EQUAL(check_get("touch", "minor-faults").last, sizes[i]);
        CHECK_EQUAL(check_get("touch", "major-faults").last, 0);
    }
    CHECK_EQUAL(check_get("touch", "page-faults").flags, 0);
}

static uint64_t thread_time(void)
{
    struct timespec now;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

/* Only a lower bound for the work: task-clock also runs while a hypervisor has the CPU. */
static void task_clock_counts_running_and_not_sleeping(void)
{
    start("page-faults,task-clock");
    CYCLET_BEGIN("work");
    for (uint64_t until = thread_time() + 2000000; thread_time() < until;)
        continue;
    CYCLET_END("work");
    for (unsigned i = 0; i < 3; i++) {
        CYCLET_BEGIN("sleep");
        usleep(20000);
        CYCLET_END("sleep");
    }
    CHECK(check_get("work", "task-clock").total > 1900000);
    CHECK(check_get("sleep", "task-clock").min < 10000000);
}

static void software_events_never_rotate_whatever_their_modes(void)
{
    struct cyclet_info info;

    start("cpu-clock,task-clock,page-faults,page-faults:u,minor-faults,minor-faults:u,major-faults,"
          "alignment-faults,emulation-faults,context-switches,cpu-migrations");
    CHECK_EQUAL(-cyclet_get_info(&info), 0);
    CHECK_EQUAL(info.events, 11);
    CHECK_EQUAL(info.passes, 1);
}

static void perfs_short_names_and_constants_find_the_same_events(void)
{
    static const struct cyclet_choice choice = {CYCLET_LINUX_PAGE_FAULTS, 0, "f"};
    struct cyclet_info info;

    start("faults,Page_Faults,cs,context-switches,cpu-cycles,cycles");
    CHECK_EQUAL(-cyclet_get_info(&info), 0);
    CHECK_EQUAL(info.events, 3);
    CHECK_EQUAL(-cyclet_start_events(&choice, 1, NULL, 0), 0);
    touch(5);
    CHECK_EQUAL(check_get("touch", "f").last, 5);
    CHECK_EQUAL(cyclet_start("page-fault", NULL, 0), CYCLET_ERR_UNKNOWN);
}

#ifdef BOARD_LINUX
static void libpfm4s_names_are_taken(void)
{
    start("perf::PERF_COUNT_SW_PAGE_FAULTS_MIN");
    touch(9);
    CHECK_EQUAL(check_get("touch", "minor-faults").last, 9);
}
#endif

static void a_mode_that_would_give_a_false_figure_is_refused(void)
{
    start("page-faults,context-switches:u,task-clock:k");
    CHECK(strstr(note_of(1), "only in the kernel"));
    CHECK(strstr(note_of(2), "cannot tell modes apart"));
}

static void count_unprivileged(void)
{
    give_up_privileges();
    start("page-faults,context-switches,page-faults:k");
    touch(1);
    touch(12);
    CHECK_EQUAL(check_get("touch", "page-faults").last, 12);
    CHECK(strstr(note_of(1), "perf_event_paranoid to 1"));
    CHECK(strstr(note_of(2), "perf_event_paranoid to 1"));
}

static void at_paranoid_2_anyone_counts_user_mode_and_is_told_why_not_the_kernel(void)
{
    in_child(count_unprivileged);
}

#ifdef BOARD_QEMU_LINUX_ARM64
static void be_denied(void)
{
    give_up_privileges();
    CHECK_EQUAL(cyclet_start(NULL, NULL, 0), CYCLET_ERR_UNAVAILABLE);
    CHECK(strstr(cyclet_error(), "perf_event_paranoid to 2"));
}

static void at_debians_paranoid_3_the_start_fails_with_the_remedy(void)
{
    CHECK(set_in_guest("perf_event_paranoid", 3));
    in_child(be_denied);
    CHECK(set_in_guest("perf_event_paranoid", 2));
}

static void root_counts_a_switch_for_each_sleep(void)
{
    start("context-switches");
    CYCLET_BEGIN("naps");
    for (unsigned i = 0; i < 10; i++)
        usleep(1000);
    CYCLET_END("naps");
    CHECK_WITHIN(check_get("naps", "cs").total, 10, 12);
}
#endif

static void with_no_pmu_the_default_set_is_software_and_says_so(void)
{
    struct cyclet_stats stats;
    struct cyclet_metric time;

    start(NULL);
    touch(3);
    CHECK_EQUAL(check_get("touch", "page-faults").total, 3);
    CHECK(check_get("touch", "task-clock").total > 0);
    CHECK_EQUAL(cyclet_get("touch", "cycles", &stats), CYCLET_ERR_UNAVAILABLE);
    CHECK_EQUAL(cyclet_get_metric("touch", "time", &time), CYCLET_ERR_UNAVAILABLE);
    CHECK_EQUAL(-cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard("software events only"));
    CHECK_EQUAL(cyclet_start("instructions", NULL, 0), CYCLET_ERR_UNAVAILABLE);
    CHECK(strstr(cyclet_error(), "no PMU") && strstr(cyclet_error(), "virtual PMU"));
}

static size_t memory_used(void)
{
    struct cyclet_info info;

    CHECK_EQUAL(-cyclet_get_info(&info), 0);
    CHECK_EQUAL(info.lost, 0);
    return info.memory_used;
}

static void allocated_memory_grows_with_regions_and_not_with_calls(void)
{
    char name[16];

    start("page-faults");
    for (unsigned i = 0; i < 10000; i++) {
        (void)snprintf(name, sizeof name, "r%u", i);
        cyclet_begin(name);
        cyclet_end(name);
    }
    size_t used = memory_used();
    CHECK_WITHIN(used, 1 << 20, 4 << 20); /* past the first allocation */
    for (unsigned i = 0; i < 1000; i++) {
        cyclet_begin("r0");
        cyclet_end("r0");
    }
    CHECK_EQUAL(memory_used(), used);
    CHECK_EQUAL(check_get("r0", "page-faults").calls, 1001);
    CHECK_EQUAL(check_get("r9999", "page-faults").calls, 1);
}

static void a_stop_closes_the_descriptors_and_keeps_the_results(void)
{
    start("page-faults,task-clock");
    CHECK_EQUAL(count_descriptors(), 2);
    touch(4);
    cyclet_stop();
    touch(4);
    CHECK_EQUAL(count_descriptors(), 0);
    CHECK_EQUAL(check_get("touch", "page-faults").total, 4);
}

static void lose_the_descriptors(void)
{
    start("page-faults");
    closefrom(3);
    touch(4);
    CHECK(check_get("touch", "page-faults").flags & CYCLET_FLAG_PARTIAL);

    int reused = open("/dev/null", O_RDONLY);
    cyclet_stop();
    CHECK_EQUAL(close(reused), 0);
}

static void lose_them_and_open_a_file(void)
{
    start("page-faults");
    closefrom(3);

    FILE *file = tmpfile();
    CHECK(file && ftruncate(fileno(file), 4096) == 0);
    touch(4);
    CHECK(check_get("touch", "page-faults").flags & CYCLET_FLAG_PARTIAL);
    CHECK_EQUAL(lseek(fileno(file), 0, SEEK_CUR), 0);
}

static void a_file_that_is_opened_after_closing_every_descriptor_is_not_read(void)
{
    in_child(lose_them_and_open_a_file);
}

static void descriptors_that_the_program_closes_give_a_flag_and_are_then_left_alone(void)
{
    in_child(lose_the_descriptors);
}

static void a_counter_set_directly_leaves_an_open_region_its_count(void)
{
    uint8_t counter = 0;
    uint64_t count = 0;

    start("page-faults");
    CHECK_EQUAL(cyclet_counters_program("minor-faults", 0, &counter, 1), 1);
    CYCLET_BEGIN("outer");
    touch(100);
    CHECK_EQUAL(-cyclet_counters_start(UINT32_C(1) << counter), 0);
    touch(200);
    CHECK_EQUAL(-cyclet_counters_stop(UINT32_C(1) << counter), 0);
    touch(400);
    CYCLET_END("outer");
    CHECK_EQUAL(-cyclet_counter_read(counter, &count), 0);
    CHECK_WITHIN(count, 200, 210);
    CHECK_EQUAL(check_get("touch", "page-faults").total, 700);
    CHECK_WITHIN(check_get("outer", "page-faults").total, 700, 720);
}

static void what_a_region_counted_before_a_counter_was_started_is_kept(void)
{
    char *pages = mmap(NULL, 64 << 16, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    uint8_t counter = 0;

    (void)madvise(pages, 64 << 16, MADV_NOHUGEPAGE);
    start("page-faults");
    CHECK_EQUAL(cyclet_counters_program("minor-faults", 0, &counter, 1), 1);
    CYCLET_BEGIN("outer");
    for (unsigned i = 0; i < 64; i++)
        pages[i << 16] = 1;
    CHECK_EQUAL(-cyclet_counters_start(UINT32_C(1) << counter), 0);
    CYCLET_END("outer");
    CHECK_EQUAL(-cyclet_counters_stop(UINT32_C(1) << counter), 0);
    CHECK_WITHIN(check_get("outer", "page-faults").total, 64, 74);
    munmap(pages, 64 << 16);
}

static void a_pause_outside_every_region_holds(void)
{
    start("page-faults");
    touch(1);
    touch(2);
    CYCLET_PAUSE();
    touch(40);
    CYCLET_RESUME();
    touch(3);
    CHECK_EQUAL(check_get("touch", "page-faults").calls, 3);
    CHECK_EQUAL(check_get("touch", "page-faults").total, 6);
}

static void the_file_sink_writes_what_any_sink_gets(void)
{
    char *text = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&text, &length);

    start("page-faults");
    touch(7);
    CHECK_EQUAL(-cyclet_print(cyclet_write_file, file), 0);
    CHECK_EQUAL(-cyclet_print(check_sink, NULL), 0);
    CHECK_EQUAL(fclose(file), 0);
    CHECK(strstr(text, "page-faults") && check_heard(text));
    free(text);
}

void run_events(void)
{
    RUN(touching_n_fresh_pages_reads_n_faults);
    RUN(task_clock_counts_running_and_not_sleeping);
    RUN(software_events_never_rotate_whatever_their_modes);
    RUN(perfs_short_names_and_constants_find_the_same_events);
    RUN(a_mode_that_would_give_a_false_figure_is_refused);
    if (read_sysctl("perf_event_paranoid") == 2)
        RUN(at_paranoid_2_anyone_counts_user_mode_and_is_told_why_not_the_kernel);
#ifdef BOARD_QEMU_LINUX_ARM64
    RUN(at_debians_paranoid_3_the_start_fails_with_the_remedy);
    RUN(root_counts_a_switch_for_each_sleep);
#else
    RUN(libpfm4s_names_are_taken);
#endif
    if (!has_pmu())
        RUN(with_no_pmu_the_default_set_is_software_and_says_so);
    RUN(allocated_memory_grows_with_regions_and_not_with_calls);
    RUN(a_stop_closes_the_descriptors_and_keeps_the_results);
    RUN(descriptors_that_the_program_closes_give_a_flag_and_are_then_left_alone);
    RUN(a_file_that_is_opened_after_closing_every_descriptor_is_not_read);
    RUN(a_counter_set_directly_leaves_an_open_region_its_count);
    RUN(what_a_region_counted_before_a_counter_was_started_is_kept);
    RUN(a_pause_outside_every_region_holds);
    RUN(the_file_sink_writes_what_any_sink_gets);
}
