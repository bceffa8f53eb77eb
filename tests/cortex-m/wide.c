/* Calls of over 32 bits on a 32-bit CPU, where the least, greatest and last are kept in halves. */
/* board: model-m7 */
#include <cyclet/tasks.h>
#include <model.h>

#include "support.h"

#define BILLION UINT64_C(1000000000)

/* The board's polls add a little. */
#define CHECK_ABOUT(value, expected) CHECK_WITHIN(value, expected, (expected) + 2000)

APART static void call(uint64_t cycles)
{
    CYCLET_BEGIN("r");
    model_elapse(cycles);
    CYCLET_END("r");
}

static void check_range(uint64_t min, uint64_t max, uint64_t last)
{
    struct cyclet_stats stats = check_get("r", "cycles");

    CHECK_ABOUT(stats.min, min);
    CHECK_ABOUT(stats.max, max);
    CHECK_ABOUT(stats.last, last);
    CHECK_EQUAL(stats.flags, 0);
}

static void long_and_short_calls_mix_in_any_order_until_a_reset(void)
{
    start("cycles");
    call(9 * BILLION);
    check_range(9 * BILLION, 9 * BILLION, 9 * BILLION);
    call(5 * BILLION);
    check_range(5 * BILLION, 9 * BILLION, 5 * BILLION);
    call(13 * BILLION);
    call(10000);
    check_range(10000, 13 * BILLION, 10000);
    CHECK_EQUAL(cyclet_reset(NULL), 0);
    call(20000);
    call(30000);
    check_range(20000, 30000, 30000);
    call(3 * BILLION);
    check_range(20000, 3 * BILLION, 3 * BILLION);
}

static void the_long_calls_of_finished_tasks_are_merged_whole(void)
{
    static const char names[12][2] = {"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"};

    start("cycles");
    for (unsigned i = 0; i < 12; i++) {
        cyclet_task_switch(names[i], names[i]);
        call(i == 0 ? 5 * BILLION : i == 1 ? 9 * BILLION : 7 * BILLION);
        cyclet_task_switch(NULL, NULL);
        cyclet_task_exit(names[i]);
    }
    check_range(5 * BILLION, 9 * BILLION, 7 * BILLION);
}

static void with_no_memory_for_its_high_half_a_call_is_flagged_and_still_in_the_total(void)
{
    struct cyclet_info info;

    /* The least memory that records a short call. */
    for (size_t size = 0; size < sizeof memory; size += 8) {
        if (cyclet_start("cycles", memory, size))
            continue;
        call(1);
        CHECK_EQUAL(cyclet_get_info(&info), 0);
        if (!info.lost)
            break;
    }
    CHECK_EQUAL(cyclet_reset(NULL), 0);
    call(5 * BILLION);
    CHECK_TOTAL("r", "cycles", 5 * BILLION, 5 * BILLION + 2000, CYCLET_FLAG_NO_MEMORY);
    CHECK_EQUAL(check_get("r", "cycles").max, UINT32_MAX);
}

int main(void)
{
    RUN(long_and_short_calls_mix_in_any_order_until_a_reset);
    RUN(the_long_calls_of_finished_tasks_are_merged_whole);
    RUN(with_no_memory_for_its_high_half_a_call_is_flagged_and_still_in_the_total);
    return check_status();
}
