/* Every function as a region. This file is compiled with -finstrument-functions. */
#include "check.h"

#define UNHOOKED __attribute__((no_instrument_function))
#define FUNCTION __attribute__((noinline)) static

#ifdef __linux__ /* where a hook's system calls may well outweigh 300 nops */
#define ALLOWED (CYCLET_FLAG_DOUBTFUL | CYCLET_FLAG_INFLATED)
#else
#define ALLOWED CYCLET_FLAG_DOUBTFUL
#endif

static uint64_t memory[8192];
static volatile unsigned sink;
static const char *event; /* instructions where they are counted, or else the clock */
static bool exact;

UNHOOKED static void start_in(size_t size)
{
    exact = !cyclet_start("instructions", memory, size);
    event = "instructions";
    if (!exact) {
        struct cyclet_event_info info;

        CHECK_EQUAL(cyclet_start(NULL, memory, size), 0);
        CHECK_EQUAL(cyclet_get_event(0, &info), 0);
        event = info.name;
    }
}

UNHOOKED static const char *name_of(uintptr_t function)
{
    static char name[20];
    char *at = name + sizeof name - 1;

    for (; function; function /= 16)
        *--at = "0123456789abcdef"[function % 16];
    *--at = 'x';
    *--at = '0';
    return at;
}

#define STATS(function) check_get(name_of((uintptr_t)(function)), event)

UNHOOKED static struct cyclet_info info(void)
{
    struct cyclet_info now;

    CHECK_EQUAL(cyclet_get_info(&now), 0);
    return now;
}

FUNCTION void nops(void)
{
    NOPS(300);
}

FUNCTION void three_times(void)
{
    nops();
    nops();
    nops();
}

UNHOOKED static void a_function_of_300_nops_reads_300_to_312_with_exact_calls(void)
{
    start_in(sizeof memory);
    for (unsigned i = 0; i < 7; i++)
        three_times();
    nops();

    struct cyclet_stats leaf = STATS(nops);
    struct cyclet_stats caller = STATS(three_times);
    CHECK_EQUAL(leaf.calls, 22);
    CHECK_EQUAL(caller.calls, 7);
    CHECK_EQUAL(leaf.flags & ~ALLOWED, 0);
    if (!exact)
        return;
    CHECK_WITHIN(leaf.min, 300, 312);
    CHECK_EQUAL(leaf.max, leaf.min);
    check_say("300 nops read ");
    check_say_number(leaf.min);
    check_say("\n");
    /* A callee's call, prologue and return lie outside its hooks. */
    CHECK_WITHIN(caller.self, 7 * 3, 7 * 4 * 24);
    CHECK_EQUAL(caller.total - caller.self, 21 * leaf.min);
}

static inline unsigned tiny(unsigned value)
{
    return value ^ 5;
}

FUNCTION void many_tiny(void)
{
    for (unsigned i = 0; i < 40; i++)
        sink = tiny(i);
}

FUNCTION void long_or_short(unsigned turns)
{
    for (sink = 0; sink < turns; sink++)
        NOPS(100);
}

FUNCTION void mostly_tiny(void)
{
    many_tiny();
    long_or_short(10);
}

FUNCTION void mostly_long(void)
{
    long_or_short(0);
    long_or_short(1000);
    sink = tiny(sink);
}

#define INFLATED(function) (STATS(function).flags & CYCLET_FLAG_INFLATED)

UNHOOKED static void functions_that_the_hooks_dwarf_are_flagged_and_so_are_their_callers(void)
{
    start_in(sizeof memory);
    mostly_tiny();
    CHECK(INFLATED(tiny) && INFLATED(many_tiny));
    CHECK(!exact || (INFLATED(mostly_tiny) && !INFLATED(long_or_short)));
    start_in(sizeof memory);
    mostly_long();
    CHECK(!INFLATED(mostly_long) && !INFLATED(long_or_short));
}

FUNCTION void with_a_mark(void)
{
    CYCLET_BEGIN("marked");
    NOPS(40);
    CYCLET_END("marked");
    CYCLET_PAUSE();
    nops();
    CYCLET_RESUME();
}

UNHOOKED static void marks_and_pauses_work_inside_functions(void)
{
    struct cyclet_stats stats;

    start_in(sizeof memory);
    with_a_mark();
    CHECK_EQUAL(STATS(with_a_mark).calls, 1);
    CHECK_EQUAL(cyclet_get(name_of((uintptr_t)nops), event, &stats), CYCLET_ERR_NOT_FOUND);
    CHECK_EQUAL(info().unbalanced, 0);
    if (exact)
        CHECK_EQUAL(check_get("marked", event).total, 40);
}

FUNCTION void set_up(void)
{
    start_in(sizeof memory);
    nops();
}

UNHOOKED static void the_function_that_starts_cyclet_is_no_stray_end(void)
{
    struct cyclet_stats stats;

    set_up();
    CHECK_EQUAL(STATS(nops).calls, 1);
    CHECK_EQUAL(cyclet_get(name_of((uintptr_t)set_up), event, &stats), CYCLET_ERR_NOT_FOUND);
    CHECK_EQUAL(info().unbalanced, 0);
}

/* It may be inlined into itself, and its hooks then run at one height of the stack. */
static inline unsigned fibonacci(unsigned n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

FUNCTION void count_down(unsigned n)
{
    if (n)
        count_down(n - 1);
    sink = n;
}

UNHOOKED static void recursion_has_exact_calls_and_takes_the_memory_of_one(void)
{
    start_in(sizeof memory);
    sink = 10;
    CHECK_EQUAL(fibonacci(sink), 55);
    CHECK_EQUAL(STATS(fibonacci).calls, 2 * 89 - 1);
    count_down(1);

    size_t used = info().memory_used;
    count_down(3 * CYCLET_MAX_DEPTH);
    CHECK_EQUAL(STATS(count_down).calls, 3 * CYCLET_MAX_DEPTH + 3);
    CHECK_EQUAL(STATS(count_down).total, STATS(count_down).self);
    CHECK_EQUAL(info().memory_used, used);
    CHECK_EQUAL(info().unbalanced + info().lost, 0);
}

FUNCTION void pong(unsigned n);

FUNCTION void ping(unsigned n)
{
    if (n > 1)
        pong(n - 1);
    sink = n;
}

FUNCTION void pong(unsigned n)
{
    if (n > 1)
        ping(n - 1);
    sink = n + 1;
}

UNHOOKED static void calls_past_the_depth_limit_are_counted_and_spoil_no_other(void)
{
    start_in(sizeof memory);
    ping(CYCLET_MAX_DEPTH + 6);
    nops();
    CHECK_EQUAL(STATS(ping).calls + STATS(pong).calls, CYCLET_MAX_DEPTH);
    CHECK(STATS(ping).flags & CYCLET_FLAG_TOO_DEEP);
    CHECK_EQUAL(info().lost, 6);
    CHECK_EQUAL(info().unbalanced, 0);
    CHECK_EQUAL(STATS(nops).flags & ~ALLOWED, 0);
}

UNHOOKED static void in_full_memory_each_call_is_recorded_or_counted_as_lost(void)
{
    struct cyclet_stats leaf, caller;
    unsigned short_of_memory = 0;

    start_in(sizeof memory);
    size_t enough = info().memory_used + 1600;
    for (size_t size = 0; size < enough; size += 104) {
        if (cyclet_start(exact ? event : NULL, memory, size))
            continue;
        three_times();
        three_times();
        (void)cyclet_get(name_of((uintptr_t)nops), event, &leaf);
        (void)cyclet_get(name_of((uintptr_t)three_times), event, &caller);
        CHECK_EQUAL(leaf.calls + caller.calls + info().lost, 8);
        CHECK_EQUAL(info().unbalanced, 0);
        short_of_memory += info().lost > 0;
    }
    CHECK(short_of_memory);
    CHECK_EQUAL(info().lost, 0);
}

/* Clang has the built-in jumps for few of these CPUs, and some boards have no setjmp.h. */
#if !defined(__clang__) || defined(__x86_64__)

static void *landing[5];

FUNCTION void thrower(void)
{
    __builtin_longjmp(landing, 1);
}

FUNCTION void passer(void)
{
    thrower();
    sink = 1;
}

FUNCTION void catcher(unsigned times)
{
    for (volatile unsigned i = 0; i < times; i++)
        if (!__builtin_setjmp(landing))
            passer();
}

UNHOOKED static void functions_left_by_longjmp_are_ended_and_flagged(void)
{
    start_in(sizeof memory);
    catcher(2 * CYCLET_MAX_DEPTH);
    nops();
    CHECK_EQUAL(STATS(catcher).calls, 1);
    CHECK_EQUAL(STATS(passer).calls, 2 * CYCLET_MAX_DEPTH);
    CHECK_EQUAL(STATS(thrower).calls, 2 * CYCLET_MAX_DEPTH);
    CHECK(STATS(thrower).flags & CYCLET_FLAG_UNBALANCED);
    CHECK_EQUAL(STATS(nops).flags & ~ALLOWED, 0);
    CHECK_EQUAL(info().lost, 0);
}

#define JUMPS 1
#endif

UNHOOKED int main(void)
{
    RUN(a_function_of_300_nops_reads_300_to_312_with_exact_calls);
    RUN(functions_that_the_hooks_dwarf_are_flagged_and_so_are_their_callers);
    RUN(marks_and_pauses_work_inside_functions);
    RUN(the_function_that_starts_cyclet_is_no_stray_end);
    RUN(recursion_has_exact_calls_and_takes_the_memory_of_one);
    RUN(calls_past_the_depth_limit_are_counted_and_spoil_no_other);
    RUN(in_full_memory_each_call_is_recorded_or_counted_as_lost);
#ifdef JUMPS
    RUN(functions_left_by_longjmp_are_ended_and_flagged);
#endif
    return check_status();
}
