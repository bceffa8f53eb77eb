/* The table and the jitter, with the calls that a timer's handler would make. */
#include <cyclet/sample.h>

#include "check.h"
#include "heard.h"

#define ENTRY (3 * sizeof(void *))

static uint64_t memory[1024], samples[1024];

static void start(uint32_t period, size_t size)
{
    CHECK_EQUAL(cyclet_start(NULL, memory, sizeof memory), 0);
    CHECK_EQUAL(cyclet_sample_start(NULL, period, samples, size), 0);
}

static void nothing_is_sampled_before_a_start(void)
{
    CHECK_EQUAL(cyclet_sample(0x100), 0);
    cyclet_sample_stop();
    CHECK_EQUAL(cyclet_sample_start(NULL, 10, samples, sizeof samples), CYCLET_ERR_NOT_STARTED);
}

static void a_fifth_of_each_millisecond_gets_a_fifth_of_the_samples_at_any_phase(void)
{
    for (uint32_t phase = 0; phase < 1000; phase += 111) {
        uint32_t microsecond = phase;

        start(1000, sizeof samples);
        for (unsigned i = 0; i < 10000; i++)
            microsecond += cyclet_sample(microsecond % 1000 < 200 ? 0x100 : 0x200);

        struct heard heard = hear("main", 0x100);
        CHECK_EQUAL(heard.samples, 10000);
        CHECK_WITHIN(heard.at_address, 1800, 2200);
        CHECK_WITHIN(microsecond - phase, 9900000, 10100000);
    }
}

static void periods_run_from_a_half_to_one_and_a_half(void)
{
    static const uint32_t cases[][3] = {{1, 1, 1}, {2, 1, 3}, {7, 4, 10}, {16, 8, 24}};

    for (unsigned i = 0; i < 4; i++) {
        uint32_t least = UINT32_MAX, most = 0;

        start(cases[i][0], sizeof samples);
        for (unsigned draw = 0; draw < 300; draw++) {
            uint32_t next = cyclet_sample(0);

            least = next < least ? next : least;
            most = next > most ? next : most;
        }
        CHECK_EQUAL(least, cases[i][1]);
        CHECK_EQUAL(most, cases[i][2]);
    }
}

static void samples_are_tagged_with_the_open_region_and_a_pause_has_none(void)
{
    start(100, sizeof samples);
    (void)cyclet_sample(0x100);
    CYCLET_BEGIN("outer");
    CYCLET_BEGIN("inner");
    (void)cyclet_sample(0x100);
    (void)cyclet_sample(0x100);
    CYCLET_END("inner");
    CYCLET_PAUSE();
    CHECK(cyclet_sample(0x100));
    CYCLET_RESUME();
    CYCLET_END("outer");
    CHECK_EQUAL(hear("main", 0).in_region, 1);
    CHECK_EQUAL(hear("outer", 0).in_region, 0);
    CHECK_EQUAL(hear("inner", 0).in_region, 2);
    CHECK_EQUAL(hear("main", 0x100).at_address, 3);
}

static void a_removed_region_does_not_pass_its_samples_to_another(void)
{
    start(100, sizeof samples);
    CYCLET_BEGIN("gone");
    (void)cyclet_sample(0x100);
    CYCLET_END("gone");
    CHECK_EQUAL(cyclet_remove("gone"), 0);
    CYCLET_BEGIN("new");
    CYCLET_END("new");
    CHECK_EQUAL(hear("gone", 0).in_region, 1);
    CHECK_EQUAL(hear("new", 0).in_region, 0);
}

static void a_full_table_counts_its_drops_and_stays_in_its_memory(void)
{
    for (size_t entries = 2; entries <= 14; entries += 4) {
        size_t end = entries * ENTRY / sizeof *samples;

        samples[end] = 0x5a5a5a5a5a5a5a5a;
        start(100, entries * ENTRY);
        for (uintptr_t i = 0; i < 100; i++)
            (void)cyclet_sample(4 * (i % 50));

        struct heard heard = hear("main", 0);
        CHECK_EQUAL(heard.entries, entries);
        CHECK_EQUAL(heard.samples, 2 * entries);
        CHECK_EQUAL(heard.dropped, 100 - 2 * entries);
        CHECK_EQUAL(samples[end], 0x5a5a5a5a5a5a5a5a);
    }
}

static void a_table_that_is_half_full_drops_nothing(void)
{
    start(100, 300 * ENTRY);
    for (uintptr_t i = 0; i < 150; i++)
        (void)cyclet_sample(0x80001000 + 2 * i);
    CHECK_EQUAL(hear("main", 0).entries, 150);
}

static void a_stop_keeps_the_samples_and_a_start_of_either_kind_forgets_them(void)
{
    start(100, sizeof samples);
    (void)cyclet_sample(0x1234);
    cyclet_sample_stop();
    CHECK_EQUAL(cyclet_sample(0x1234), 0);
    CHECK_EQUAL(cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard("Samples of timer: 1 kept, 0 dropped"));
    CHECK(check_heard("100.0%  0x1234  in main"));

    CHECK_EQUAL(cyclet_sample_start(NULL, 100, samples, sizeof samples), 0);
    CHECK_EQUAL(hear("main", 0).samples, 0);
    CHECK(cyclet_sample(0x1234));
    CHECK_EQUAL(cyclet_start(NULL, memory, sizeof memory), 0);
    CHECK_EQUAL(cyclet_sample(0x1234), 0);
    CHECK_EQUAL(hear("main", 0).samples, 0);
}

static void a_start_that_cannot_work_says_why(void)
{
    start(100, sizeof samples);
    CHECK_EQUAL(cyclet_sample_start(NULL, 0, samples, sizeof samples), CYCLET_ERR_ARGUMENT);
    CHECK_EQUAL(cyclet_sample_start(NULL, UINT32_MAX, samples, 64), CYCLET_ERR_ARGUMENT);
    CHECK_EQUAL(cyclet_sample_start(NULL, 100, NULL, sizeof samples), CYCLET_ERR_ARGUMENT);
    CHECK_EQUAL(cyclet_sample_start(NULL, 100, samples, ENTRY - 1), CYCLET_ERR_ARGUMENT);
    CHECK_EQUAL(cyclet_sample_start("cylces", 9000, samples, 64), CYCLET_ERR_UNKNOWN);
    CHECK_EQUAL(cyclet_sample_start("cycles", 9000, samples, 64), CYCLET_ERR_UNAVAILABLE);
    for (const char *c = cyclet_error(); *c; c++)
        check_sink(NULL, c, 1);
    CHECK(check_heard("sample from a timer"));
}

int main(void)
{
    RUN(nothing_is_sampled_before_a_start);
    RUN(a_fifth_of_each_millisecond_gets_a_fifth_of_the_samples_at_any_phase);
    RUN(periods_run_from_a_half_to_one_and_a_half);
    RUN(samples_are_tagged_with_the_open_region_and_a_pause_has_none);
    RUN(a_removed_region_does_not_pass_its_samples_to_another);
    RUN(a_full_table_counts_its_drops_and_stays_in_its_memory);
    RUN(a_table_that_is_half_full_drops_nothing);
    RUN(a_stop_keeps_the_samples_and_a_start_of_either_kind_forgets_them);
    RUN(a_start_that_cannot_work_says_why);
    return check_status();
}
