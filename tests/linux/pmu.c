/* With a PMU. A real one adds an instruction for an interrupt, so there the least of many calls is
 * checked; on the emulator, every call. */
/* board: qemu-linux-arm64 */
#define _GNU_SOURCE
#include "coverage.h"
#include "support.h"

#include <cyclet/counters.h>
#include <linux/perf_event.h>
#include <pthread.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define CALLS 200
#define ONE_TRY 100U /* instructions, at most */

static void check_exact(const char *region, const char *event, uint64_t expected)
{
    struct cyclet_stats stats = check_get(region, event);

    CHECK_EQUAL(stats.min, expected);
#ifdef BOARD_QEMU_LINUX_ARM64
    /* Now and then the kernel preempts a direct read, whose first try is then counted. */
    CHECK_WITHIN(stats.total - expected * stats.samples, 0, 2 * ONE_TRY);
    CHECK_EQUAL(stats.flags, stats.max == expected ? 0 : CYCLET_FLAG_APPROXIMATE);
#endif
}

APART static void regions(void)
{
    CYCLET_BEGIN("empty");
    CYCLET_END("empty");
    CYCLET_BEGIN("nops");
    NOPS(137);
    CYCLET_END("nops");
    CYCLET_BEGIN("parent");
    NOPS(10);
    CYCLET_BEGIN("hollow");
    CYCLET_END("hollow");
    NOPS(20);
    CYCLET_BEGIN("child");
    NOPS(300);
    CYCLET_END("child");
    NOPS(4);
    CYCLET_END("parent");
}

static void *run_regions(void *unused)
{
    for (unsigned i = 0; i < CALLS; i++)
        regions();
    return unused;
}

static void check_regions(void)
{
    check_exact("empty", "instructions", 0);
    check_exact("nops", "instructions", 137);
    check_exact("hollow", "instructions", 0);
    check_exact("child", "instructions", 300);
    check_exact("parent", "instructions", 334);
}

static void empty_reads_0_and_n_nops_read_n_nested_or_not(void)
{
    static const char *const lists[] = {"instructions", "cycles,instructions", NULL,
                                        "instructions,page-faults,task-clock"};

    for (unsigned i = 0; i < sizeof lists / sizeof *lists; i++) {
        start(lists[i]);
        run_regions(NULL);
        check_regions();
    }
}

static void count_in_child(void)
{
    run_regions(NULL);
    check_regions();
    CHECK_EQUAL(check_get("nops", "instructions").calls, CALLS);
}

static void another_thread_and_a_child_are_as_exact(void)
{
    pthread_t thread;

    start("cycles,instructions");
    CHECK(pthread_create(&thread, NULL, run_regions, NULL) == 0 && !pthread_join(thread, NULL));
    check_regions();
    in_child(count_in_child);
}

#ifdef BOARD_QEMU_LINUX_ARM64

static bool direct;

static void count_unprivileged(void)
{
    give_up_privileges();
    empty_reads_0_and_n_nops_read_n_nested_or_not();
}

static void it_needs_no_privilege(void)
{
    in_child(count_unprivileged);
}

/* The kernel runs hundreds of instructions for a system call, and none for a direct read. */
static void the_kernel_is_entered_only_without_direct_reads(void)
{
    struct cyclet_info info;
    uint32_t overhead = 0;

    start("instructions:k");
    CHECK_EQUAL(-cyclet_get_overhead("instructions:k", &overhead), 0);
    CHECK_EQUAL(overhead < 100, direct);
    CHECK_EQUAL(-cyclet_get_info(&info), 0);
    CHECK_EQUAL(strstr(info.source, "direct") != NULL, direct);
}

/* Each spelling of the mode makes another event, so these need two passes. */
static void rotation_stays_exact_and_software_events_are_in_every_pass(void)
{
    struct cyclet_info info;

    start("instructions,instructions:u,r8,r8:u,r11,r11:u,r8:uh,r11:uh,page-faults");
    run_regions(NULL);
    unsigned descriptors = count_descriptors();
    run_regions(NULL);
    CHECK_EQUAL(count_descriptors(), descriptors);
    CHECK_EQUAL(-cyclet_get_info(&info), 0);
    CHECK_EQUAL(info.passes, 2);
    check_regions();
    check_exact("parent", "r8:uh", 334);
    CHECK_EQUAL(check_get("parent", "r8:uh").samples, CALLS);
    CHECK_EQUAL(check_get("parent", "page-faults").samples, 2 * CALLS);
    cyclet_stop();
    CHECK_EQUAL(count_descriptors(), 0);
}

/* The loop outlasts many time slices, and the sleep takes the thread off its CPU. */
APART static void loop_and_sleep(void)
{
    static const struct timespec moment = {0, 100000};

    CYCLET_BEGIN("loop");
    __asm__ __volatile__("mov x9, 0x1000000\n1: subs x9, x9, 1\nb.ne 1b" : : : "x9", "cc");
    CYCLET_END("loop");
    CYCLET_BEGIN("sleep");
    __asm__ __volatile__("mov x0, %0\nmov x1, 0\nmov x8, %1\nsvc 0"
                         :
                         : "r"(&moment), "i"(SYS_nanosleep)
                         : "x0", "x1", "x8");
    CYCLET_END("sleep");
}

/* Forming the address takes the compiler up to three instructions, beside the four. */
static void a_region_that_is_interrupted_or_sleeps_is_still_exact(void)
{
    start("cycles,instructions");
    for (unsigned i = 0; i < 2; i++)
        loop_and_sleep();
    check_exact("loop", "instructions", 1 + 2 * 0x1000000);
    CHECK_WITHIN(check_get("sleep", "instructions").min, 4, 7);
    CHECK_WITHIN(check_get("sleep", "instructions").max, 4, 7);
}

/* A rival group that needs all six counters makes the kernel take turns. */
static long rivals[6];

static void open_rivals(void)
{
    struct perf_event_attr attr = {
        .size = sizeof attr, .config = PERF_COUNT_HW_INSTRUCTIONS, .exclude_kernel = 1};

    for (unsigned i = 0; i < 6; i++)
        rivals[i] = syscall(SYS_perf_event_open, &attr, 0L, -1L, i ? rivals[0] : -1L, 0L);
}

static void close_rivals(void)
{
    for (unsigned i = 6; i--;)
        CHECK_EQUAL(close((int)rivals[i]), 0);
}

static void a_start_that_could_not_calibrate_for_a_rival_says_so(void)
{
    cyclet_stop();
    open_rivals();
    start("instructions");
    close_rivals();
    usleep(20000);
    CYCLET_BEGIN("nops");
    NOPS(100);
    CYCLET_END("nops");
    CHECK_EQUAL(check_get("nops", "instructions").flags, CYCLET_FLAG_DOUBTFUL);

    struct cyclet_event_info event;
    CHECK_EQUAL(cyclet_get_event(0, &event), 0);
    CHECK(event.note && strstr(event.note, "during calibration"));
}

static void check_estimate(const char *list)
{
    uint64_t turns = 25000000;

    start(list);
    open_rivals();
    CYCLET_BEGIN("loop");
    __asm__ __volatile__("1: subs %0, %0, 1\nb.ne 1b" : "+r"(turns) : : "cc");
    CYCLET_END("loop");
    close_rivals();
    CHECK_WITHIN(check_get("loop", "instructions").total, 49000000, 51000000);
    CHECK_EQUAL(check_get("loop", "instructions").flags, CYCLET_FLAG_ESTIMATED);
}

static void the_kernels_multiplexing_gives_a_flagged_estimate(void)
{
    check_estimate("instructions");
}

/* The loop lasts many turns, which the two groups share. */
static void coverage_is_half_beside_a_rival_and_else_whole_with_exact_counts(void)
{
    check_estimate("instructions,coverage");
    CHECK_WITHIN(coverage("loop"), 400000, 600000);
    usleep(1000); /* the kernel hands the counters back when the thread next runs */
    run_regions(NULL);
    check_regions();
    CHECK_EQUAL(coverage("child"), 1000000);
}

static void events_that_the_core_lacks_are_unavailable_not_0(void)
{
    start("instructions,L1-dcache-loads,r4,r8");
    CHECK(strstr(note_of(1), "no such event"));
    CHECK(strstr(note_of(2), "no such event"));
    CHECK(!*note_of(3));
}

static void a_counter_that_joins_the_group_makes_the_regions_approximate(void)
{
    uint8_t counter = 0;

    start("instructions");
    CHECK_EQUAL(cyclet_counters_program("cycles", 0, &counter, 1), 1);
    CHECK_EQUAL(-cyclet_counters_start(UINT32_C(1) << counter), 0);
    run_regions(NULL);
    CHECK_EQUAL(-cyclet_counters_stop(UINT32_C(1) << counter), 0);
    CHECK_EQUAL(check_get("child", "instructions").flags, CYCLET_FLAG_APPROXIMATE);
}

static void withdrawing_direct_reads_in_mid_run_gives_a_flag_and_no_trap(void)
{
    start("instructions");
    CHECK(set_in_guest("perf_user_access", 0));
    usleep(1000);
    run_regions(NULL);
    CHECK_WITHIN(check_get("child", "instructions").last, 300, 450);
    CHECK_EQUAL(check_get("child", "instructions").flags, CYCLET_FLAG_APPROXIMATE);
}

APART static uint64_t read_register(uint32_t number)
{
    return cyclet_linux_register(number);
}

/* The emulator runs in order, so only the code can show this. The encodings are those of ISB, RET
 * and MRS in the Arm Architecture Reference Manual. */
static void a_direct_read_has_a_barrier_on_each_side(void)
{
    unsigned barriers = 0;
    unsigned reads = 0;

    for (const uint32_t *code = (const uint32_t *)(uintptr_t)read_register; *code != 0xd65f03c0;
         code++) {
        barriers += *code == 0xd5033fdf;
        reads += *code >> 20 == 0xd53 && barriers == 1;
    }
    CHECK_EQUAL(reads, 32);
    CHECK_EQUAL(barriers, 2);
}

void run_pmu(void)
{
    RUN(a_direct_read_has_a_barrier_on_each_side);
    for (int access = 0; access < 2; access++) {
        direct = access;
        (void)set_in_guest("perf_user_access", access);
        check_say(access ? "with direct reads:\n" : "by read:\n");
        RUN(the_kernel_is_entered_only_without_direct_reads);
        RUN(empty_reads_0_and_n_nops_read_n_nested_or_not);
        RUN(another_thread_and_a_child_are_as_exact);
        RUN(a_region_that_is_interrupted_or_sleeps_is_still_exact);
        RUN(it_needs_no_privilege);
        RUN(rotation_stays_exact_and_software_events_are_in_every_pass);
        RUN(a_counter_that_joins_the_group_makes_the_regions_approximate);
        RUN(the_kernels_multiplexing_gives_a_flagged_estimate);
    }
    RUN(coverage_is_half_beside_a_rival_and_else_whole_with_exact_counts);
    RUN(a_start_that_could_not_calibrate_for_a_rival_says_so);
    RUN(events_that_the_core_lacks_are_unavailable_not_0);
    RUN(withdrawing_direct_reads_in_mid_run_gives_a_flag_and_no_trap);
}

#else

void run_pmu(void)
{
    RUN(empty_reads_0_and_n_nops_read_n_nested_or_not);
    RUN(another_thread_and_a_child_are_as_exact);
}

#endif
