/* A signal after every instruction of the library's. x86's trap flag raises it. */
/* board: linux */
#define _GNU_SOURCE
#include "support.h"

#if defined(__x86_64__) && !defined(ONLY_THREADS)

#include <cyclet/port.h>
#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#define TRAP_FLAG 0x100

static void (*volatile handler)(void);
static volatile unsigned signals, failures;

/* SIGTRAP stands for any signal, so it does nothing where the others are blocked. */
static void on_trap(int number, siginfo_t *info, void *context)
{
    ucontext_t *interrupted = context;

    (void)number, (void)info;
    if (!handler) {
        interrupted->uc_mcontext.gregs[REG_EFL] &= ~TRAP_FLAG;
        return;
    }
    interrupted->uc_mcontext.gregs[REG_EFL] |= TRAP_FLAG;
    if (!sigismember(&interrupted->uc_sigmask, SIGTERM)) {
        signals++;
        handler();
    }
}

static void step_through(void (*code)(void), void (*at_each_step)(void))
{
    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO}, NULL);
    signals = failures = 0;
    handler = at_each_step;
    (void)raise(SIGTRAP);
    code();
    handler = NULL;
    CHECK(signals > 100);
    CHECK_EQUAL(failures, 0);
}

APART static void pair(void)
{
    CYCLET_BEGIN("pair");
    CYCLET_END("pair");
}

static void first_and_second_call(void)
{
    pair();
    pair();
}

static void handler_with_marks(void)
{
    CYCLET_BEGIN("handler");
    CYCLET_END("handler");
}

static void a_handlers_region_is_recorded_or_else_counted_as_lost_and_flagged(void)
{
    struct cyclet_info info;

    start("page-faults");
    step_through(first_and_second_call, handler_with_marks);
    CHECK_EQUAL(-cyclet_get_info(&info), 0);

    struct cyclet_stats stats = check_get("handler", "page-faults");
    CHECK(stats.calls > 0 && info.lost > 0);
    CHECK_EQUAL(stats.calls + info.lost, signals);
    CHECK_EQUAL(stats.flags, CYCLET_FLAG_PARTIAL);
    CHECK_EQUAL(info.unbalanced, 0);
    CHECK_EQUAL(check_get("pair", "page-faults").calls, 2);
    CHECK_EQUAL(check_get("pair", "page-faults").flags, 0);
}

static char output[] = "/tmp/cyclet-XXXXXX";

static bool is_whole_dump(long id)
{
    static char text[8192];
    char path[sizeof output + 24];

    (void)snprintf(path, sizeof path, "%s.%ld", output, id);

    int fd = open(path, O_RDONLY);
    ssize_t length = read(fd, text, sizeof text - 1);
    text[length < 0 ? 0 : length] = '\0';
    close(fd);
    unlink(path);
    return strstr(text, "earlier") && strstr(text, "digest");
}

/* _Fork runs no handlers, so the copy is in the very state that the signal found. */
static void exit_in_a_copy(void)
{
    int status = -1;
    pid_t child = failures ? -1 : _Fork();

    if (child == 0) {
        alarm(20);
        exit(0);
    }
    failures += child < 0 || waitpid(child, &status, 0) != child || status || !is_whole_dump(child);
}

static void mark_and_report_at_exit(void)
{
    struct cyclet_stats stats;

    pair();
    if (cyclet_get("earlier", "page-faults", &stats) != 0)
        _exit(1);
}

static int visit(void *user, const struct cyclet_region *region)
{
    (void)user, (void)region;
    return 1;
}

static void marks_and_a_report(void)
{
    first_and_second_call();
    (void)cyclet_walk(visit, NULL);
}

static void exit_at_each_step(void)
{
    CHECK_EQUAL(close(mkstemp(output)), 0);
    setenv("CYCLET_OUTPUT", output, 1);
    start("page-faults");
    CHECK_EQUAL(atexit(mark_and_report_at_exit), 0);
    CYCLET_BEGIN("earlier");
    CYCLET_END("earlier");
    (void)fflush(NULL);
    step_through(marks_and_a_report, exit_in_a_copy);
    unlink(output);
    unsetenv("CYCLET_OUTPUT");
    start("page-faults");
    CYCLET_BEGIN("earlier");
    CYCLET_END("earlier");
}

static void exit_from_a_handler_writes_a_whole_dump(void)
{
    in_child(exit_at_each_step);
}

/* Only a flag may excuse a call that has been counted before its time was added. */
static void read_the_region(void)
{
    struct cyclet_stats stats;

    if (cyclet_get("pair", "task-clock", &stats) != 0)
        failures++;
    else if (!(stats.flags & CYCLET_FLAG_UNBALANCED))
        failures += stats.calls && stats.total != stats.last;
}

static void a_handler_that_reads_a_half_written_region_gets_a_flag(void)
{
    start("task-clock");
    pair();
    CHECK_EQUAL(-cyclet_reset(NULL), 0);
    step_through(pair, read_the_region);
    CHECK(check_get("pair", "task-clock").flags & CYCLET_FLAG_UNBALANCED);
}

static sigjmp_buf landing;

static void jump_out_of_the_gate(void)
{
    if (!cyclet_port_is_locked())
        return;
    handler = NULL;
    siglongjmp(landing, 1);
}

static void after_a_jump_out_of_a_mark_calls_are_lost_until_the_next_start(void)
{
    struct cyclet_info info;

    start("page-faults");
    touch(1);
    if (!sigsetjmp(landing, 1))
        step_through(pair, jump_out_of_the_gate);
    touch(1);
    CHECK(cyclet_get_info(&info) == 0 && info.lost == 1);
    CHECK_EQUAL(check_get("touch", "page-faults").flags, CYCLET_FLAG_PARTIAL);
    start("page-faults");
    touch(5);
    CHECK_EQUAL(check_get("touch", "page-faults").total, 5);
}

void run_signals(void)
{
    RUN(a_handlers_region_is_recorded_or_else_counted_as_lost_and_flagged);
    RUN(exit_from_a_handler_writes_a_whole_dump);
    RUN(a_handler_that_reads_a_half_written_region_gets_a_flag);
    RUN(after_a_jump_out_of_a_mark_calls_are_lost_until_the_next_start);
}

#else

void run_signals(void)
{
}

#endif
