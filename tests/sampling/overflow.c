/* Sampling from a counter's overflow, beside regions. */
/* board: model-74k */
#include <cyclet/counters.h>
#include <cyclet/tasks.h>

#include "check.h"
#include "heard.h"
#include "wiring.h"

#define PERIOD 10000

/* The vector's instructions lie outside the gate, as those of a marked handler do. */
#define VECTOR 80

static uint64_t memory[2048], samples[1024];

static void spin(unsigned turns)
{
    for (unsigned i = 0; i < turns; i++)
        NOPS(18);
}

static void start(const char *events)
{
    CHECK_EQUAL(cyclet_start(events, memory, sizeof memory), 0);
    CHECK_EQUAL(cyclet_sample_start("cycles", PERIOD, samples, sizeof samples), 0);
    wiring_connect(PERIOD);
    wiring_interrupts = 0;
}

__attribute__((noinline)) static void work(void)
{
    for (unsigned i = 0; i < 20; i++) {
        CYCLET_BEGIN("outer");
        spin(2000);
        CYCLET_BEGIN("inner");
        NOPS(100);
        CYCLET_END("inner");
        CYCLET_END("outer");
    }
}

static void regions_gain_only_the_vector_from_each_sample(void)
{
    static const char *const events[] = {"instructions", "cycles"};
    uint64_t plain[2];

    CHECK_EQUAL(cyclet_start("cycles,instructions", memory, sizeof memory), 0);
    work();
    for (unsigned i = 0; i < 2; i++)
        plain[i] = check_get("outer", events[i]).total;
    start("cycles,instructions");
    work();
    cyclet_sample_stop();
    CHECK(wiring_interrupts > 60);
    for (unsigned i = 0; i < 2; i++) {
        struct cyclet_stats outer = check_get("outer", events[i]);

        /* Cycles also have the exception's entry and return. */
        CHECK_WITHIN(outer.total, plain[i],
                     plain[i] + (uint64_t)wiring_interrupts * (VECTOR + 40 * i));
        CHECK_EQUAL(outer.calls, 20);
        CHECK_EQUAL(outer.flags, 0);
    }
    CHECK_EQUAL(check_get("inner", "instructions").min, 100);
    check_say("instructions that a sample leaves in a region: ");
    check_say_number((uint32_t)(check_get("outer", events[0]).total - plain[0]) /
                     wiring_interrupts);
    check_say("\n");
}

static void there_is_a_sample_for_each_period(void)
{
    start("cycles");
    CYCLET_BEGIN("long");
    spin(200000);
    CYCLET_END("long");
    cyclet_sample_stop();

    uint32_t periods = (uint32_t)check_get("long", "cycles").total / PERIOD;
    CHECK_WITHIN(hear("long", 0).in_region, periods * 95 / 100, periods * 105 / 100);
}

static void a_span_is_right_across_samples(void)
{
    start("cycles");
    cyclet_span_begin("span");
    CYCLET_BEGIN("region");
    spin(20000);
    CYCLET_END("region");
    cyclet_span_end("span");

    uint64_t region = check_get("region", "cycles").total;
    CHECK_WITHIN(check_get("span", "cycles").total, region, region + region / 4);
}

static void a_poll_while_the_interrupt_waits_does_not_end_the_sampling(void)
{
    start("cycles");

    uintptr_t key = cyclet_port_lock();
    spin(PERIOD / 10);
    cyclet_poll();
    cyclet_port_unlock(key);
    spin(PERIOD);
    CHECK(wiring_interrupts >= 10);
}

static void an_interrupt_from_something_else_is_no_sample(void)
{
    start("cycles");
    CHECK(cyclet_sample(0x100));
    CHECK_EQUAL(hear("main", 0x100).at_address, 0);
}

static void each_way_of_stopping_silences_the_counter(void)
{
    for (unsigned way = 0; way < 3; way++) {
        start("cycles");
        if (way == 0)
            cyclet_sample_stop();
        else if (way == 1)
            cyclet_stop();
        else
            CHECK_EQUAL(cyclet_start("instructions", memory, sizeof memory), 0);
        wiring_interrupts = 0;
        spin(PERIOD);
        CHECK_EQUAL(wiring_interrupts, 0);
    }
}

static void a_stop_withdraws_an_interrupt_that_waits(void)
{
    start("cycles");

    uintptr_t key = cyclet_port_lock();
    spin(PERIOD / 10);
    cyclet_sample_stop();
    cyclet_port_unlock(key);
    CHECK_WITHIN(wiring_interrupts, 0, 1); /* an interrupt controller may have latched it */
}

static void a_period_shorter_than_a_sample_is_refused(void)
{
    start("cycles");
    CHECK_EQUAL(cyclet_sample_start("cycles", 20, samples, sizeof samples), CYCLET_ERR_ARGUMENT);
    CHECK_EQUAL(cyclet_sample(0x100), 0);
}

#ifdef BOARD_QEMU_A53
static void the_cycle_counter_gets_its_count_back(void)
{
    uint64_t before, after;

    CHECK_EQUAL(cyclet_counter_read(0, &before), 0);
    start("cycles");
    spin(10000);
    cyclet_sample_stop();
    CHECK_EQUAL(cyclet_counter_read(0, &after), 0);
    CHECK_WITHIN(after - before, 200000, 300000);
}
#endif

#ifdef BOARD_MODEL_74K
static void the_sampling_counter_is_no_one_elses(void)
{
    unsigned busy = 0;

    start("instructions");
    for (unsigned counter = 0; counter < 4; counter++)
        busy += cyclet_counter_write(counter, 0) == CYCLET_ERR_BUSY;
    CHECK_EQUAL(busy, 2);
    CHECK_EQUAL(cyclet_start("cycles,instructions,l1d-miss-rate", memory, sizeof memory), 0);
    CHECK_EQUAL(cyclet_sample_start("cycles", PERIOD, samples, sizeof samples),
                CYCLET_ERR_CONFLICT);
}
#endif

int main(void)
{
    RUN(regions_gain_only_the_vector_from_each_sample);
    RUN(there_is_a_sample_for_each_period);
    RUN(a_span_is_right_across_samples);
    RUN(a_poll_while_the_interrupt_waits_does_not_end_the_sampling);
    RUN(an_interrupt_from_something_else_is_no_sample);
    RUN(each_way_of_stopping_silences_the_counter);
    RUN(a_stop_withdraws_an_interrupt_that_waits);
    RUN(a_period_shorter_than_a_sample_is_refused);
#ifdef BOARD_QEMU_A53
    RUN(the_cycle_counter_gets_its_count_back);
#endif
#ifdef BOARD_MODEL_74K
    RUN(the_sampling_counter_is_no_one_elses);
#endif
    return check_status();
}
