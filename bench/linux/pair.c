/* What a begin and an end cost with two events: in cyclet, in PAPI's region calls, and as two bare
 * reads of a group. Each subject runs in a process of its own. Its time is the thread's CPU time in
 * the best of many batches, so that other work on the machine matters less. */
/* board: linux -DWITH_PAPI */
#define _GNU_SOURCE
#include <cyclet/cyclet.h>
#include <linux/perf_event.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef WITH_PAPI
#include <papi.h>
#endif

#define TRACED_PAIRS 20
#define BATCHES 50
#define TIMES_CHEAPER_THAN_PAPI 5 /* in user instructions, for an outermost pair */

#ifdef BOARD_LINUX
#define PAIRS 1000000
#define EVENTS "page-faults,task-clock"
#define TYPE PERF_TYPE_SOFTWARE
static const uint64_t configs[] = {PERF_COUNT_SW_PAGE_FAULTS, PERF_COUNT_SW_TASK_CLOCK};
#else
#define PAIRS 5000
#define EVENTS "cycles,instructions"
#define TYPE PERF_TYPE_HARDWARE
static const uint64_t configs[] = {PERF_COUNT_HW_CPU_CYCLES, PERF_COUNT_HW_INSTRUCTIONS};
#endif

struct subject {
    const char *name;
    bool (*prepare)(void);
    void (*run)(unsigned pairs);
    int max_calls; /* the system calls that cyclet may make; -1 for the others */
    int max_instructions;
};

static int open_event(uint32_t type, uint64_t config, int leader, uint64_t format)
{
    struct perf_event_attr attr = {.type = type,
                                   .size = sizeof attr,
                                   .config = config,
                                   .read_format = format,
                                   .exclude_kernel = 1,
                                   .exclude_hv = 1};

    return (int)syscall(SYS_perf_event_open, &attr, 0L, -1L, (long)leader, 0L);
}

static bool nothing_prepare(void)
{
    return true;
}

static void nothing_run(unsigned pairs)
{
    while (pairs--) {
        __asm__ __volatile__("");
    }
}

static void regions_run(unsigned pairs)
{
    while (pairs--) {
        CYCLET_BEGIN("pair");
        CYCLET_END("pair");
    }
}

static bool regions_prepare(void)
{
    struct cyclet_stats stats;

    if (cyclet_start(EVENTS, NULL, 0) < 0)
        return false;
    regions_run(1);
    return cyclet_get_nth("pair", 0, &stats) == 0 && cyclet_get_nth("pair", 1, &stats) == 0;
}

static bool nested_prepare(void)
{
    bool ready = regions_prepare();

    CYCLET_BEGIN("outer");
    return ready;
}

#ifndef BOARD_LINUX
static bool direct_prepare(void)
{
    FILE *file = fopen("/proc/sys/kernel/perf_user_access", "w");

    return file && fputs("1", file) >= 0 && fclose(file) == 0 && regions_prepare();
}
#endif

static int group;

static bool bare_prepare(void)
{
    group = open_event(TYPE, configs[0], -1, PERF_FORMAT_GROUP);
    return group >= 0 && open_event(TYPE, configs[1], group, PERF_FORMAT_GROUP) >= 0;
}

static void bare_run(unsigned pairs)
{
    while (pairs--) {
        uint64_t before[3];
        uint64_t after[3];

        CYCLET_KEEP(read(group, before, sizeof before));
        CYCLET_KEEP(read(group, after, sizeof after));
    }
}

#ifdef WITH_PAPI
static bool papi_prepare(void)
{
    setenv("PAPI_EVENTS", "perf::PAGE-FAULTS,perf::TASK-CLOCK", 1);
    return PAPI_hl_region_begin("pair") == PAPI_OK && PAPI_hl_region_end("pair") == PAPI_OK;
}

static void papi_run(unsigned pairs)
{
    while (pairs--) {
        if (PAPI_hl_region_begin("pair") != PAPI_OK || PAPI_hl_region_end("pair") != PAPI_OK)
            abort();
    }
}
#endif

static const struct subject nothing = {"", nothing_prepare, nothing_run, -1, 0};

enum {
    BARE,
    OUTERMOST,
    NESTED,
    OTHER
};

static const struct subject subjects[] = {
    [BARE] = {"bare read", bare_prepare, bare_run, -1, 0},
#ifdef BOARD_LINUX
    [OUTERMOST] = {"cyclet", regions_prepare, regions_run, 2, 345},
    [NESTED] = {"cyclet, nested", nested_prepare, regions_run, 4, 445},
#else
    [OUTERMOST] = {"cyclet", regions_prepare, regions_run, 2, 390},
    [NESTED] = {"cyclet, nested", nested_prepare, regions_run, 4, 510},
    [OTHER] = {"cyclet, direct", direct_prepare, regions_run, 0, 425},
#endif
#ifdef WITH_PAPI
    [OTHER] = {"PAPI", papi_prepare, papi_run, -1, 0},
#endif
};

/* 0 in the child, which is prepared and warm. */
static pid_t fork_prepared(const struct subject *subject)
{
    (void)fflush(stdout);

    pid_t child = fork();
    if (child == 0 && !subject->prepare())
        _exit(2);
    if (child == 0)
        subject->run(100);
    return child;
}

/* The stops that ptrace makes in TRACED_PAIRS pairs and a fixed surround; negative on failure. */
static long count_stops(const struct subject *subject, enum __ptrace_request request)
{
    pid_t child = fork_prepared(subject);
    int status = 0;
    long stops = 0;

    if (child == 0) {
        long self = getpid();

        ptrace(PTRACE_TRACEME, 0, NULL, NULL);
        syscall(SYS_kill, self, SIGSTOP);
        subject->run(TRACED_PAIRS);
        syscall(SYS_exit_group, 0);
    }
    while (waitpid(child, &status, 0) == child && WIFSTOPPED(status))
        stops += ptrace(request, child, NULL, NULL) == 0;
    return status == 0 ? stops : -1;
}

static double stops_a_pair(const struct subject *subject, enum __ptrace_request request)
{
    long stops = count_stops(subject, request);
    long surround = count_stops(&nothing, request);

    return stops < 0 || surround < 0 ? -1 : (double)(stops - surround) / TRACED_PAIRS;
}

#ifdef BOARD_LINUX
static double instructions_a_pair(const struct subject *subject)
{
    return stops_a_pair(subject, PTRACE_SINGLESTEP);
}
#else
static double instructions_in(const struct subject *subject)
{
    int counter = open_event(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS, -1, 0);
    uint64_t count = 0;

    subject->run(TRACED_PAIRS);
    if (read(counter, &count, sizeof count) != sizeof count)
        abort();
    close(counter);
    return (double)count;
}

/* By the PMU: a direct read that is single-stepped would start again for ever. */
static double instructions_a_pair(const struct subject *subject)
{
    (void)instructions_in(&nothing); /* binds the C library's functions */
    return (instructions_in(subject) - instructions_in(&nothing)) / TRACED_PAIRS;
}
#endif

static double cpu_ns(void)
{
    struct timespec now;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static double best_ns_a_pair(const struct subject *subject)
{
    const unsigned pairs = PAIRS / BATCHES;
    double best = 0;

    for (unsigned batch = 0; batch < BATCHES; batch++) {
        double before = cpu_ns();

        subject->run(pairs);

        double ns = (cpu_ns() - before) / pairs;
        best = batch && best < ns ? best : ns;
    }
    return best;
}

static long heap_kib(void)
{
    FILE *file = fopen("/proc/self/status", "r");
    char line[256];
    long kib = -1;

    while (file && fgets(line, sizeof line, file))
        if (strncmp(line, "RssAnon:", 8) == 0)
            kib = strtol(line + 8, NULL, 10);
    if (kib < 0 || fclose(file))
        abort();
    return kib;
}

/* In the subject's process. Returns whether it meets its limits. */
static bool report(const struct subject *subject, double calls, double instructions)
{
    (void)cpu_ns();
    (void)heap_kib();

    long kib = heap_kib();
    double ns = best_ns_a_pair(subject);
    kib = heap_kib() - kib;

    bool met = instructions > 0 && calls >= 0 &&
               (subject->max_calls < 0 || (instructions <= subject->max_instructions &&
                                           calls <= subject->max_calls && kib <= 0));
    printf("  %-15s %12.0f %12.1f %8.0f %10ld%s\n", subject->name, instructions, calls, ns, kib,
           met ? "" : "  MISSED");
    return fflush(stdout) == 0 && met;
}

int main(void)
{
    double counts[sizeof subjects / sizeof *subjects];
    int failures = 0;

    printf("%s: one pair with %s; growth is over %d pairs\n", BOARD_NAME, EVENTS, PAIRS);
    printf("  %-15s %12s %12s %8s %10s\n", "", "instructions", "system calls", "ns", "growth KiB");
    for (size_t i = 0; i < sizeof subjects / sizeof *subjects; i++) {
        const struct subject *subject = &subjects[i];
        double calls = stops_a_pair(subject, PTRACE_SYSCALL) / 2; /* it stops going in and out */
        int status = -1;
#ifdef BOARD_LINUX
        double instructions = instructions_a_pair(subject);
        pid_t child = fork_prepared(subject);
#else
        pid_t child = fork_prepared(subject);
        double instructions = child ? 0 : instructions_a_pair(subject);
#endif

        if (child == 0)
            _exit(!report(subject, calls, instructions));
        waitpid(child, &status, 0);
        if (status && (!WIFEXITED(status) || WEXITSTATUS(status) != 1))
            printf("  %-15s could not be measured\n", subject->name);
        failures += status != 0;
        counts[i] = instructions;
    }
#ifdef WITH_PAPI
    double times = counts[OTHER] / counts[OUTERMOST];
    printf("  PAPI runs %.2f times as many instructions%s\n", times,
           times >= TIMES_CHEAPER_THAN_PAPI ? "" : "  MISSED");
    failures += !(times >= TIMES_CHEAPER_THAN_PAPI);
#else
    (void)counts;
#endif
    return failures > 0;
}
