/* board: qemu-rv32 -DMUST_COUNT=instructions */
#include <cyclet/counters.h>

#include "conformance.h"

/* Enough for every event of the largest table. */
#ifndef MEMORY
#define MEMORY CYCLET_MEMORY_SIZE(24, 320)
#endif

static uint64_t memory[MEMORY / sizeof(uint64_t)] __attribute__((section(".noinit")));

int start(const char *events)
{
    return cyclet_start(events, memory, sizeof memory);
}

bool is_required(const char *event)
{
    for (const char *list = TEXT(MUST_COUNT) ","; *list; list++) {
        const char *wanted = event;

        for (; *wanted == *list; list++)
            wanted++;
        if (!*wanted && *list == ',')
            return true;
        while (*list != ',')
            list++;
    }
    return false;
}

bool is_offered(const char *event)
{
    struct cyclet_event_info info;

    return start(event) == 0 && cyclet_get_event(0, &info) == 0 &&
           (!info.flags || is_required(event));
}

static void the_chip_counts_all_that_it_must(void)
{
    struct cyclet_event_info info;

    if (!CHECK_EQUAL(-start(TEXT(MUST_COUNT)), 0))
        check_say(cyclet_error());
    for (unsigned i = 0; cyclet_get_event(i, &info) == 0; i++)
        check_within(info.flags & CYCLET_FLAG_UNAVAILABLE, 0, 0, info.name, __LINE__);
}

static void the_default_set_starts_and_has_nothing_unavailable(void)
{
    struct cyclet_event_info info;

    CHECK_EQUAL(-start(NULL), 0);
    CHECK_EQUAL(-cyclet_get_event(0, &info), 0);
    for (unsigned i = 0; cyclet_get_event(i, &info) == 0; i++)
        CHECK_EQUAL(info.flags & CYCLET_FLAG_UNAVAILABLE, 0);
}

APART static void busy(void)
{
    CYCLET_KERNEL_(100, 20, 20);
}

static uint64_t count_of(unsigned counter)
{
    uint64_t count = 0;

    CHECK_EQUAL(-cyclet_counter_read(counter, &count), 0);
    return count;
}

static void check_counter(unsigned counter)
{
    struct cyclet_counter_info info;
    uint32_t set = UINT32_C(1) << counter;

    CHECK_EQUAL(-cyclet_counter_describe(counter, &info), 0);
    CHECK_WITHIN(info.width, 8, 64);
    if (!info.shared) {
        busy();
        CHECK_EQUAL(count_of(counter), 0);
        CHECK_EQUAL(-cyclet_counter_write(counter, 123), 0);
        CHECK_EQUAL(count_of(counter), 123);
    }

    uint64_t before = count_of(counter);
    CHECK_EQUAL(-cyclet_counters_start(set), 0);
    busy();
    CHECK(count_of(counter) != before);
    if (info.shared)
        return;
    CHECK_EQUAL(-cyclet_counters_stop(set), 0);

    uint64_t kept = count_of(counter);
    CHECK(kept > 123);
    busy();
    CHECK_EQUAL(count_of(counter), kept);
}

static void a_counter_counts_from_its_start_to_its_stop_and_keeps_the_count(void)
{
    static const char *const events[] = {"cycles", "instructions", "loads"};

    cyclet_stop();
    for (unsigned counter = 0; counter < CYCLET_PORT_COUNTERS; counter++)
        for (unsigned i = 0; i < LENGTH(events); i++)
            if (is_required(events[i]) && cyclet_counter_program(counter, events[i], 0) == 0)
                check_counter(counter);
}

int main(void)
{
    RUN(the_chip_counts_all_that_it_must);
    RUN(the_default_set_starts_and_has_nothing_unavailable);
    run_tables();
    run_counts();
    run_cycles();
    run_keep();
    RUN(a_counter_counts_from_its_start_to_its_stop_and_keeps_the_count);
    return check_status();
}
