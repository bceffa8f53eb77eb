/* Width, dead counters, overhead, time and metrics. */
#include "test.h"

TEST(a_counter_of_any_width_going_from_16_below_its_wrap_to_16_counted_32)
{
    static const unsigned widths[] = {8, 16, 24, 32, 40, 64};

    fake.head = fake.body = fake.tail = 0;
    for (unsigned i = 0; i < COUNT(widths); i++) {
        fake.width = widths[i];
        start("cycles");
        REPEAT(2)
        {
            fake.counters[0][0].value = (UINT64_MAX >> (64 - fake.width)) - 15;
            CALL("a", 32);
            assert_equal(fake.counters[0][0].value, 16);
        }
        assert_equal(cycles("a").total, 64);
        assert_equal(cycles("a").flags, 0);
    }
}

static void run_long(unsigned width, uint64_t steps, unsigned polls)
{
    fake.width = width;
    fake.witness = true;
    fake.counters[0][0].value = 0;
    start("cycles");
    CYCLET_BEGIN("outer");
    CALL("short", 5);
    CYCLET_BEGIN("long");
    REPEAT(polls)
    {
        fake_run(steps / polls);
        cyclet_poll();
    }
    CYCLET_END("long");
    CYCLET_END("outer");
}

TEST(polls_carry_a_narrow_counter_past_its_width)
{
    run_long(32, 5000000000, 2);
    assert_equal(cycles("long").total, 5000000000);
    assert_equal(cycles("outer").max, 5000000005);
    run_long(16, 200000, 4);
    assert_equal(cycles("long").total, 200000);
    assert_equal(cycles("long").flags, 0);
}

TEST(a_missed_wrap_is_flagged_in_the_region_and_its_parent_until_a_reset)
{
    run_long(16, 200000, 1);
    CALL("long", 5);
    assert_equal(cycles("long").flags, CYCLET_FLAG_WRAPPED);
    assert_equal(cycles("outer").flags, CYCLET_FLAG_WRAPPED);
    assert_equal(cycles("short").flags, 0);
    assert_ok(cyclet_reset("outer"));
    CALL("outer", 5);
    assert_equal(cycles("outer").flags, 0);
}

TEST(a_thousand_frames_of_4915200_cycles_add_up_past_32_bits)
{
    fake.width = 32;
    start("cycles");
    REPEAT(1000)
    {
        CALL("frame", 4915200);
    }
    assert_equal(cycles("frame").total, 4915200000);
}

TEST(a_ports_review_corrects_and_flags_only_its_own_event_and_that_events_metrics)
{
    start("cycles,instructions,loads,cpi,loads/cycles");
    REPEAT(2)
    {
        CYCLET_BEGIN("a");
        fake_run(10);
        fake.counters[0][1].hidden = 1000;
        fake.counters[0][1].doubts = CYCLET_FLAG_ESTIMATED;
        CYCLET_END("a");
    }
    assert_equal(get("a", "instructions").total, 2040);
    assert_equal(get("a", "instructions").flags, CYCLET_FLAG_ESTIMATED);
    assert_equal(metric("a", "cpi").flags, CYCLET_FLAG_ESTIMATED);
    assert_equal(cycles("a").flags | metric("a", "loads/cycles").flags, 0);
}

TEST(a_cycle_counter_that_a_debugger_stops_is_flagged_and_the_minimum_does_not_become_0)
{
    start("cycles");
    CALL("a", 50);
    fake.counters[0][0].running = false;
    CALL("a", 50);
    fake.counters[0][0].running = true;
    CALL("a", 60);
    assert_equal(cycles("a").flags, CYCLET_FLAG_STOPPED);
    assert_equal(cycles("a").min, 50);
}

TEST(a_live_counter_with_no_events_is_a_true_0)
{
    fake.head = fake.body = fake.tail = 0;
    start("loads");
    CALL("a", 0);
    assert_equal(get("a", "loads").samples, 1);
    assert_equal(get("a", "loads").total, 0);
    assert_equal(get("a", "loads").flags, 0);
}

static unsigned cold_reads;

static unsigned warming_up(void)
{
    static const unsigned extra[] = {90 - 26, 60 - 26, 30 - 26};

    return cold_reads < COUNT(extra) ? extra[cold_reads++] : 0;
}

static uint32_t overhead(const char *event)
{
    uint32_t count;

    assert_ok(cyclet_get_overhead(event, &count));
    return count;
}

TEST(calibration_takes_the_least_run_and_each_sample_is_floored_at_0)
{
    fake.head = 26;
    fake.tail = 0;
    fake.more_head = warming_up;
    cold_reads = 0;
    start("cycles,loads");
    assert_equal(overhead("cycles"), 26);
    assert_equal(overhead("loads"), 3 * 26);
    CALL("a", 100);
    fake.head = 20;
    CALL("a", 0);
    assert_equal(cycles("a").total, 100);
    assert_equal(cycles("a").min, 0);
    assert_equal(cycles("a").flags, 0);
}

TEST(samples_of_5_and_15_with_an_overhead_set_to_10_are_0_and_5)
{
    uint32_t count;

    fake.head = fake.tail = 0;
    start("cycles,l2-misses");
    assert_ok(cyclet_set_overhead("cycles", 10));
    CALL("a", 5);
    CALL("a", 15);
    assert_equal(overhead("cycles"), 10);
    assert_equal(cycles("a").min, 0);
    assert_equal(cycles("a").total, 5);
    assert_equal(cyclet_set_overhead("cycles", UINT32_MAX), CYCLET_ERR_ARGUMENT);
    assert_equal(cyclet_get_overhead("loads", &count), CYCLET_ERR_NOT_FOUND);
    assert_equal(cyclet_get_overhead("l2-misses", &count), CYCLET_ERR_UNAVAILABLE);
}

static uint64_t nanoseconds(uint64_t count, uint64_t hz)
{
    uint64_t ns;

    cyclet_set_clock(hz);
    assert_ok(cyclet_cycles_to_ns(count, &ns));
    return ns;
}

TEST(cycles_become_time_at_any_clock_rate)
{
    assert_equal(nanoseconds(20000000000, 3200000000), 6250000000);
    assert_equal(nanoseconds(38400, 38400000), 1000000);
    assert_equal(nanoseconds(294912, 294912000), 1000000);
    assert_equal(nanoseconds(1500000, 1500000), 1000000000);
    assert_equal(nanoseconds(32768, 32768), 1000000000);
    assert_equal(nanoseconds(5000000000, 5000000000), 1000000000);
}

TEST(time_is_shown_only_with_a_clock_and_at_the_rate_of_the_call)
{
    struct cyclet_metric time;

    cyclet_set_clock(1000000);
    start("cycles");
    CALL("a", 1000);
    CALL("a", 2000);
    assert_equal(metric("a", "time").millionths, 1500000 * UINT64_C(1000000));
    assert_has(printed(), "1.500 ms");
    cyclet_set_clock(2000000);
    assert_has(printed(), "1.500 ms");
    assert_equal(info().clock_hz, 2000000);
    cyclet_set_clock(0);
    assert_equal(cyclet_get_metric("a", "time", &time), CYCLET_ERR_UNAVAILABLE);
    assert_equal(cyclet_cycles_to_ns(1, &time.millionths), CYCLET_ERR_UNAVAILABLE);
    assert_lacks(printed(), "time");
}

static void call_with(enum fake_signal one, uint64_t ones, enum fake_signal other, uint64_t others)
{
    CYCLET_BEGIN("a");
    fake_count(one, ones);
    fake_count(other, others);
    CYCLET_END("a");
}

TEST(a_thousand_cycles_over_500_instructions_is_a_cpi_of_exactly_2)
{
    start("cpi,ipc");
    call_with(FAKE_CYCLE, 1000, FAKE_INSTRUCTION, 500);
    assert_equal(metric("a", "cpi").millionths, 2000000);
    assert_equal(metric("a", " IPC ").millionths, 500000);
    assert_equal(metric("a", "cpi").numerator, 1000);
    assert_equal(metric("a", "cpi").denominator, 500);
    assert_has(printed(), "2.000");
}

TEST(a_miss_rate_divides_by_cache_accesses_and_is_doubtful_above_100_percent)
{
    start("l1d_miss_rate");
    call_with(FAKE_ACCESS, 100, FAKE_MISS, 50);
    assert_equal(metric("a", "l1d-miss-rate").millionths, 500000);
    assert_equal(metric("a", "l1d-miss-rate").flags, 0);
    assert_has(printed(), "50.0%");
    call_with(FAKE_ACCESS, 900, FAKE_MISS, 1050);
    assert_equal(metric("a", "l1d-miss-rate").flags, CYCLET_FLAG_DOUBTFUL);
}

TEST(a_cpus_own_metric_and_the_callers_own_ratio_are_worked_out)
{
    start("traffic, mix = loads / stores, shaky/loads");
    CALL("a", 10);
    assert_equal(metric("a", "traffic").millionths, (3 + 4) * 1000000 / 2);
    assert_equal(metric("a", "mix").millionths, 750000);
    assert_equal(metric("a", "shaky/loads").millionths, 3333333);
    assert_equal(metric("a", "shaky/loads").flags, CYCLET_FLAG_DOUBTFUL);
}

TEST(a_metric_with_a_0_denominator_or_a_lacking_or_clashing_operand_is_unavailable)
{
    static const char *const names[] = {"l1d-miss-rate", "l2-miss-rate", "branch-miss-rate"};
    struct cyclet_metric found;

    start("l1d-miss-rate,l2-miss-rate,branch-miss-rate");
    REPEAT(4)
    {
        call_with(FAKE_BRANCH, 10, FAKE_MISPREDICT, 1);
    }
    for (unsigned i = 0; i < COUNT(names); i++) {
        assert_equal(cyclet_get_metric("a", names[i], &found), CYCLET_ERR_UNAVAILABLE);
        assert_equal(found.flags, CYCLET_FLAG_UNAVAILABLE);
    }
    assert_equal(cyclet_get_metric("a", "cpi", &found), CYCLET_ERR_NOT_FOUND);
}

static uint64_t rounded(uint64_t value, uint32_t factor, uint64_t divisor)
{
    __extension__ unsigned __int128 exact = value;

    exact = (exact * factor * 2 + divisor) / divisor / 2;
    return exact > UINT64_MAX ? UINT64_MAX : (uint64_t)exact;
}

TEST(time_and_ratios_agree_with_128_bit_arithmetic)
{
    static const uint64_t edges[] = {1, 2, 3, UINT32_MAX, INT64_MAX, UINT64_MAX - 1, UINT64_MAX};

    for (unsigned i = 0; i < COUNT(edges) * COUNT(edges); i++) {
        uint64_t count = edges[i / COUNT(edges)], hz = edges[i % COUNT(edges)];

        assert_equal(nanoseconds(count, hz), rounded(count, 1000000000, hz));
    }
    REPEAT(20000)
    {
        uint64_t count = random_wide(), hz = random_wide() | 1U << random_below(8);

        assert_equal(nanoseconds(count, hz), rounded(count, 1000000000, hz));
    }
    start("cpi");
    REPEAT(2000)
    {
        uint64_t above = random_wide() / 4, below = random_wide() / 4 + 1;

        call_with(FAKE_CYCLE, above, FAKE_INSTRUCTION, below);
        assert_equal(metric("a", "cpi").millionths, rounded(above, 1000000, below));
        assert_ok(cyclet_reset("a"));
    }
}
