/* The counter-level calls. */
#include "test.h"

#include <cyclet/counters.h>

static uint64_t count_of(unsigned counter)
{
    uint64_t value;

    assert_ok(cyclet_counter_read(counter, &value));
    return value;
}

TEST(a_counter_says_its_width_and_only_the_options_that_it_has)
{
    struct cyclet_counter_info about;

    fake.present = 0x17;
    fake.width = 40;
    assert_equal(cyclet_counters_present(), 0x17);
    assert_ok(cyclet_counter_describe(0, &about));
    assert_true(about.shared && about.width == 40 && about.options == 0);
    assert_ok(cyclet_counter_describe(4, &about));
    assert_equal(about.options, CYCLET_USER | CYCLET_KERNEL | CYCLET_INTERRUPT);
    assert_false(about.shared);
    assert_equal(cyclet_counter_describe(4, NULL), CYCLET_ERR_ARGUMENT);
}

TEST(programming_zeroes_and_stops_and_a_count_is_kept_across_a_stop)
{
    fake.counters[0][4] = (struct fake_counter){.value = 777, .code = 8, .running = true};
    assert_ok(cyclet_counter_program(4, "loads:k", CYCLET_INTERRUPT));
    assert_equal(fake.counters[0][4].options, CYCLET_KERNEL | CYCLET_INTERRUPT);
    fake_run(1);
    assert_equal(count_of(4), 0);
    REPEAT(2)
    {
        assert_ok(cyclet_counters_start(1U << 4));
        fake_run(10);
        assert_ok(cyclet_counters_stop(1U << 4));
        fake_run(1);
    }
    assert_equal(count_of(4), 60);
}

TEST(a_counter_that_is_not_there_is_an_error_that_writes_nothing)
{
    static const unsigned absent[] = {3, 6, 31, 32, (unsigned)-1};
    struct cyclet_counter_info about;
    uint64_t value = 123;

    fake.present = 0x37;
    assert_equal(cyclet_counters_present(), 0x37); /* a read goes by the last look at the chip */
    for (unsigned i = 0; i < COUNT(absent); i++) {
        assert_equal(cyclet_counter_read(absent[i], &value), CYCLET_ERR_ARGUMENT);
        assert_equal(cyclet_counter_write(absent[i], 0), CYCLET_ERR_ARGUMENT);
        assert_equal(cyclet_counter_describe(absent[i], &about), CYCLET_ERR_ARGUMENT);
        assert_equal(cyclet_counter_program(absent[i], "loads", 0), CYCLET_ERR_ARGUMENT);
    }
    assert_equal(cyclet_counters_stop(0x0c), CYCLET_ERR_ARGUMENT);
    assert_has(cyclet_error(), "no such counter");
    assert_equal(value, 123);
    assert_equal(fake.changes, 0);
}

TEST(a_counter_refuses_an_event_or_option_that_it_cannot_take)
{
    assert_equal(cyclet_counter_program(3, "branches", 0), CYCLET_ERR_CONFLICT);
    assert_has(cyclet_error(), "'branches'");
    assert_equal(cyclet_counter_program(2, "loads", CYCLET_INTERRUPT), CYCLET_ERR_CONFLICT);
    assert_equal(cyclet_counter_program(2, "branches", CYCLET_INTERRUPT), CYCLET_ERR_UNAVAILABLE);
    assert_equal(cyclet_counter_program(2, "loads", 0x100), CYCLET_ERR_ARGUMENT);
    assert_equal(cyclet_counter_program(1, "instructions", CYCLET_USER), CYCLET_ERR_UNAVAILABLE);
    assert_equal(cyclet_counter_program(2, "broken", 0), CYCLET_ERR_UNAVAILABLE);
    assert_equal(cyclet_counter_program(2, "r0", 0), CYCLET_ERR_UNAVAILABLE);
    assert_equal(cyclet_counter_program(2, "lodes", 0), CYCLET_ERR_UNKNOWN);
    assert_equal(cyclet_counter_program(2, NULL, 0), CYCLET_ERR_ARGUMENT);
    assert_true(cyclet_counter_program(2, "loads,stores", 0) < 0);
    assert_equal(cyclet_counters_start(1U << 2), CYCLET_ERR_ARGUMENT);
    assert_equal(fake.changes, 0);
}

TEST(four_events_fit_four_counters_and_a_request_for_five_leaves_a_count_of_123)
{
    uint8_t where[5];

    assert_equal(cyclet_counters_program("loads,l1d-misses,l1d-accesses,branches", 0, where, 4), 4);
    assert_ok(cyclet_counters_start(FAKE_GENERAL));
    fake_run(41);
    assert_equal(count_of(where[1]), 41 * 6);
    assert_equal(count_of(where[2]), 41 * 5);
    assert_equal(count_of(where[3]), 41 * 7);

    unsigned loads = where[0];
    fake.changes = 0;
    assert_equal(cyclet_counters_program("loads,stores,stall,shaky,branches", 0, where, 5),
                 CYCLET_ERR_CONFLICT);
    assert_equal(cyclet_counters_program("loads,stores", 0, where, 1), CYCLET_ERR_ARGUMENT);
    assert_equal(fake.changes, 0);
    assert_equal(count_of(loads), 123);
}

TEST(a_value_wider_than_the_counter_is_refused)
{
    fake.width = 32;
    assert_ok(cyclet_counter_write(2, UINT32_MAX));
    assert_equal(cyclet_counter_write(2, 0x100000005), CYCLET_ERR_ARGUMENT);
    assert_equal(count_of(2), UINT32_MAX);
    fake.width = 64;
    assert_ok(cyclet_counter_write(2, UINT64_MAX));
}

TEST(a_shared_counter_is_never_stopped_or_written)
{
    fake_run(99);
    assert_ok(cyclet_counter_program(0, "cycles", 0));
    assert_ok(cyclet_counters_start(1));
    assert_equal(cyclet_counters_stop(1), CYCLET_ERR_BUSY);
    assert_equal(cyclet_counter_write(0, 0), CYCLET_ERR_BUSY);
    assert_equal(count_of(0), 99);
}

TEST(counters_that_regions_use_may_be_read_but_not_changed_until_a_stop)
{
    uint8_t where[1];

    start("branches");
    assert_equal(count_of(2), fake.counters[0][2].value);
    assert_equal(cyclet_counter_program(2, "loads", 0), CYCLET_ERR_BUSY);
    assert_equal(cyclet_counter_write(2, 0), CYCLET_ERR_BUSY);
    assert_equal(cyclet_counters_stop(1U << 2), CYCLET_ERR_BUSY);
    assert_equal(cyclet_counters_program("l1d-accesses", 0, where, 1), 1);
    assert_equal(where[0], 4);
    cyclet_stop();
    assert_equal(cyclet_counters_start(1U << 2), CYCLET_ERR_ARGUMENT);
    assert_ok(cyclet_counter_program(2, "loads", 0));
}

TEST(peek_reads_a_set_in_rising_order_and_does_not_overrun)
{
    uintptr_t values[3] = {0, 0, 99};

    for (unsigned n = 0; n < CYCLET_PORT_COUNTERS; n++)
        fake.counters[0][n].value = 10 + n;
    cyclet_counters_peek(0x34, values, 2);
    assert_true(values[0] == 12 && values[1] == 14 && values[2] == 99);
}

TEST(the_listing_says_what_each_counter_is_set_to)
{
    start("branches,mispredict");
    assert_ok(cyclet_counter_program(5, "l1d-misses:u", CYCLET_INTERRUPT));
    assert_ok(cyclet_print_counters(test_sink, NULL));

    const char *text = heard();
    assert_has(text, "pass 1\n");
    assert_has(text, "counter 2   64 bits  code 0x40        branches\n");
    assert_has(text, "counter 5   64 bits  code 0x4000      CACHE_MISS:u (interrupts)\n");
}
