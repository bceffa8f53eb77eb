/* board: qemu-rv32 -DCYCLET_RISCV_CORE=<other_core.h> -Itests/riscv */
/* Another core's table, on event counters of 0, 20 and 40 bits, with no mcountinhibit. */
#include "check.h"
#include "played.h"

#define LOAD 0x200
#define STORE 0x400

static uint64_t memory[1024];

static void widths_are_found_and_counts_and_events_are_put_back(void)
{
    struct cyclet_counter_info about;

    counters[1].count = 123;
    __asm__ __volatile__("csrw mhpmevent4, %0" : : "r"(STORE));
    CHECK_EQUAL(cyclet_counters_present(), 0x1b);
    CHECK_EQUAL(cyclet_counter_describe(3, &about), 0);
    CHECK_EQUAL(about.width, 20);
    CHECK_EQUAL(cyclet_counter_describe(4, &about), 0);
    CHECK_EQUAL(about.width, 40);
    CHECK_EQUAL(counters[1].count, 123);
    CHECK_EQUAL(event_of(1), STORE);
}

static void a_narrow_counter_going_from_16_below_its_wrap_to_16_counted_32(void)
{
    CHECK_EQUAL(cyclet_start("loads,store-retired", memory, sizeof memory), 0);
    for (unsigned call = 0; call < 2; call++) {
        counters[1].count = counters[1].mask - 15;
        counters[2].count = counters[2].mask - 15;
        CYCLET_BEGIN("wraps");
        happen(LOAD, 32);
        happen(STORE, 32);
        CYCLET_END("wraps");
    }
    CHECK_EQUAL(counters[1].count + counters[2].count, 16 + 16);
    CHECK_EQUAL(check_get("wraps", "loads").total, 64);
    CHECK_EQUAL(check_get("wraps", "store-retired").total, 64);
}

/* Each turn takes at least two instructions, and QEMU's cycles are instructions. */
static void a_narrow_counter_that_had_time_to_wrap_is_flagged_unless_polled(void)
{
    for (unsigned polled = 0; polled < 2; polled++) {
        CHECK_EQUAL(cyclet_start("loads,store-retired", memory, sizeof memory), 0);
        CYCLET_BEGIN("long");
        for (unsigned part = 0; part < 64; part++) {
            for (volatile unsigned turn = 0; turn < 1 << 14; turn++)
                continue;
            happen(LOAD, 1 << 15);
            happen(STORE, 1 << 15);
            if (polled)
                cyclet_poll();
        }
        CYCLET_END("long");

        /* One of the two is on the counter of 20 bits. */
        struct cyclet_stats loads = check_get("long", "loads");
        struct cyclet_stats stores = check_get("long", "store-retired");
        CHECK_EQUAL(loads.flags + stores.flags, polled ? 0 : CYCLET_FLAG_WRAPPED);
        CHECK(loads.flags || loads.total == 1 << 21);
        CHECK(stores.flags || stores.total == 1 << 21);
    }
}

/* As a delay would: zero both counters, then count. Longer calls follow shorter ones, so the count
 * is often higher at the end than it was at the begin. */
static void counters_that_other_code_zeroes_are_flagged_each_time(void)
{
    CHECK_EQUAL(cyclet_start("loads,store-retired", memory, sizeof memory), 0);
    for (unsigned call = 1; call <= 5; call++) {
        CYCLET_BEGIN("zeroed");
        happen(LOAD, 7);
        happen(STORE, 7);
        counters[1].count = counters[2].count = 0;
        happen(LOAD, UINT64_C(10) * call);
        happen(STORE, UINT64_C(10) * call);
        CYCLET_END("zeroed");
        CHECK_EQUAL(check_get("zeroed", "loads").flags, CYCLET_FLAG_STOPPED);
        CHECK_EQUAL(check_get("zeroed", "store-retired").flags, CYCLET_FLAG_STOPPED);
        CHECK_EQUAL(cyclet_reset(NULL), 0);
    }
}

static void a_count_that_there_was_no_time_for_is_flagged_and_spoils_no_other(void)
{
    CHECK_EQUAL(cyclet_start("loads,store-retired", memory, sizeof memory), 0);
    CYCLET_BEGIN("written");
    happen(LOAD, 100000);
    happen(STORE, 100000);
    CYCLET_END("written");
    CYCLET_BEGIN("after");
    happen(LOAD, 3);
    CYCLET_END("after");
    CHECK_EQUAL(check_get("written", "loads").flags, CYCLET_FLAG_STOPPED);
    CHECK_EQUAL(check_get("written", "store-retired").flags, CYCLET_FLAG_STOPPED);
    CHECK_EQUAL(check_get("after", "loads").flags, 0);
    CHECK_EQUAL(check_get("after", "loads").total, 3);
}

static void a_live_counter_with_no_loads_is_a_true_0(void)
{
    CHECK_EQUAL(cyclet_start("loads", memory, sizeof memory), 0);
    CYCLET_BEGIN("none");
    CYCLET_END("none");
    CHECK_EQUAL(check_get("none", "loads").samples, 1);
    CHECK_EQUAL(check_get("none", "loads").total, 0);
    CHECK_EQUAL(check_get("none", "loads").flags, 0);
}

static void the_tables_name_constants_and_metric_are_used(void)
{
    static const struct cyclet_choice stores = {CYCLET_RISCV_STORE_RETIRED, 0, "stores"};

    CHECK_EQUAL(cyclet_start("store-rate", memory, sizeof memory), 0);
    CHECK_EQUAL(cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard("other-core"));
    CHECK(check_heard("store-rate"));
    CHECK_EQUAL(cyclet_start_events(&stores, 1, memory, sizeof memory), 0);
    CYCLET_BEGIN("stores");
    happen(STORE, 7);
    CYCLET_END("stores");
    CHECK_EQUAL(check_get("stores", "stores").total, 7);
}

static void counters_stop_without_mcountinhibit(void)
{
    cyclet_stop();
    CHECK_EQUAL(event_of(1) | event_of(2), 0);
    CHECK_EQUAL(other_traps, 0);
}

int main(void)
{
    counters[1].mask = (UINT64_C(1) << 20) - 1;
    counters[2].mask = (UINT64_C(1) << 40) - 1;
    play_counters();
    RUN(widths_are_found_and_counts_and_events_are_put_back);
    RUN(a_narrow_counter_going_from_16_below_its_wrap_to_16_counted_32);
    RUN(a_narrow_counter_that_had_time_to_wrap_is_flagged_unless_polled);
    RUN(counters_that_other_code_zeroes_are_flagged_each_time);
    RUN(a_count_that_there_was_no_time_for_is_flagged_and_spoils_no_other);
    RUN(a_live_counter_with_no_loads_is_a_true_0);
    RUN(the_tables_name_constants_and_metric_are_used);
    RUN(counters_stop_without_mcountinhibit);
    return check_status();
}
