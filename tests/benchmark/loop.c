/* CYCLET_BENCHMARK, as C99 and as C++11, on a board that counts instructions. */
/* board: qemu-rv32 */
#include <cyclet/benchmark.h>

#include "check.h"

#define APART __attribute__((noinline))

/* A line for each, so that the compiler knows how far a branch around them has to reach. */
#define TEN(text) text text text text text text text text text text
#define NOPS_100() __asm__ __volatile__(TEN(TEN("nop\n")))

/* Unoptimised, the marks are plain calls, as those of a scope are. */
#ifdef __OPTIMIZE__
#define FLAGS 0
#define SLACK 0
#else
#define FLAGS CYCLET_FLAG_APPROXIMATE
#define SLACK 60
#endif

static uint64_t memory[2048];
static volatile unsigned turns, last_turn;

static void start(void)
{
    turns = 0;
    CHECK_EQUAL(-cyclet_start("instructions", memory, sizeof memory), 0);
}

static uint64_t calls_of(const char *region)
{
    struct cyclet_stats stats;

    (void)cyclet_get(region, "instructions", &stats);
    return stats.calls;
}

static void check_nops(const char *region, unsigned calls, unsigned nops)
{
    struct cyclet_stats stats = check_get(region, "instructions");

    CHECK_EQUAL(stats.calls, calls);
    CHECK_EQUAL(stats.flags, FLAGS);
    CHECK_WITHIN(stats.min + SLACK, nops, nops + 2 * SLACK);
    CHECK_WITHIN(stats.max + SLACK, nops, nops + 2 * SLACK);
}

/* No call is left open, and no pause. */
APART static void check_tidy(void)
{
    struct cyclet_info info;

    CYCLET_BEGIN("after");
    CYCLET_END("after");
    CHECK_EQUAL(calls_of("after"), 1);
    CHECK_EQUAL(-cyclet_get_info(&info), 0);
    CHECK_EQUAL(info.unbalanced, 0);
}

APART static void known_code_reads_exactly_in_each_repetition(void)
{
    start();
    CYCLET_BENCHMARK ("empty", 0, 3) {
    }
    CYCLET_BENCHMARK ("once", 0, 1)
        NOPS(7);
    CYCLET_BENCHMARK ("nops", 2, 10) {
        NOPS_100();
    }
    CYCLET_BENCHMARK ("continued", 2, 10) {
        NOPS_100();
        continue;
    }
    CYCLET_BENCHMARK ("broken", 0, 10) {
        NOPS_100();
        break;
    }
    check_nops("empty", 3, 0);
    check_nops("once", 1, 7);
    check_nops("nops", 10, 100);
    check_nops("continued", 10, 100);
    check_nops("broken", 1, 100);
}

APART static void the_warm_up_runs_and_no_region_counts_it(void)
{
    unsigned warmups = 50, repetitions = 2;

    start();
    CYCLET_BEGIN("outer");
    CYCLET_BENCHMARK ("body", warmups++, repetitions++) {
        CYCLET_BEGIN("inner");
        for (int i = 0; i < 10; i++)
            NOPS_100();
        CYCLET_END("inner");
        turns++;
    }
    CYCLET_END("outer");
    CHECK(turns == 52 && warmups == 51 && repetitions == 3);
    CHECK(calls_of("body") == 2 && calls_of("inner") == 2);
    CHECK_WITHIN(check_get("outer", "instructions").total, 2000, 2999);
    check_tidy();
}

APART static void benchmarks_nest_and_may_have_no_turns_or_a_name_made_at_run_time(void)
{
    char name[] = "made";

    start();
    CYCLET_BENCHMARK ("never", 0, 0)
        turns += 1000;
    CYCLET_BENCHMARK (name, 1, 2) {
        CYCLET_BENCHMARK ("body", 3, 4)
            turns++;
    }
    CHECK_EQUAL(turns, 3 * 7);
    CHECK(calls_of("never") == 0 && calls_of("made") == 2 && calls_of("body") == 8);
    check_tidy();
}

/* Each has two turns of warm-up and five calls, and leaves in the turn `last_turn`. */
APART static void by_break(void)
{
    CYCLET_BENCHMARK ("body", 2, 5) {
        if (++turns == last_turn)
            break;
    }
}

APART static void by_return(void)
{
    CYCLET_BENCHMARK ("body", 2, 5) {
        if (++turns == last_turn)
            return;
    }
    turns += last_turn <= 7 ? 100 : 0;
}

APART static void by_goto(void)
{
    CYCLET_BENCHMARK ("body", 2, 5) {
        if (++turns < last_turn)
            continue;
        goto out;
    }
    turns += last_turn <= 7 ? 100 : 0;
out:;
}

static void leaving_in_any_turn_ends_the_call_and_the_loop(void)
{
    static void (*const ways[])(void) = {by_break, by_return, by_goto};

    for (unsigned way = 0; way < 3; way++) {
        for (unsigned turn = 1; turn <= 8; turn++) {
            unsigned expected = turn < 7 ? turn : 7;

            last_turn = turn;
            start();
            ways[way]();
            CHECK_EQUAL(turns, expected);
            CHECK_EQUAL(calls_of("body"), expected > 2 ? expected - 2 : 0);
            if (expected > 2) {
                struct cyclet_stats stats = check_get("body", "instructions");

                /* The body is two loads, a sum and a store, and maybe addresses and jumps. */
                CHECK_WITHIN(stats.max, 4, 10 + SLACK);
                CHECK_EQUAL(stats.flags, FLAGS);
            }
            check_tidy();
        }
    }
}

int main(void)
{
    RUN(known_code_reads_exactly_in_each_repetition);
    RUN(the_warm_up_runs_and_no_region_counts_it);
    RUN(benchmarks_nest_and_may_have_no_turns_or_a_name_made_at_run_time);
    RUN(leaving_in_any_turn_ends_the_call_and_the_loop);
    return check_status();
}
