/* Cycles from a tick timer that an operating system owns. */
/* board: mor1kx */
#include "check.h"
#include "support.h"

#define PERIOD 5000U

static uint64_t memory[2048];
static volatile unsigned ticks;
static volatile enum {
    POLLS,
    DOES_NOT_POLL,
    ZEROES_THE_COUNT
} handler;

void board_tick(void)
{
    ticks++;
    if (handler != DOES_NOT_POLL)
        cyclet_poll();
    if (handler == ZEROES_THE_COUNT)
        spr_set(SPR_TTCR, 0);
    spr_set(SPR_TTMR, spr_get(SPR_TTMR) & ~TTMR_PENDING);
}

static void run_timer(uint32_t mode)
{
    cyclet_stop();
    spr_set(SPR_TTMR, 0);
    spr_set(SPR_TTCR, 0);
    spr_set(SPR_TTMR, mode);
    spr_set(SPR_SR, spr_get(SPR_SR) | SR_TICK);
}

static void await_tick(void)
{
    for (unsigned seen = ticks; ticks == seen;)
        continue;
}

/* Three instructions a turn, of one cycle each. */
#define SPIN(turns) \
    __asm__ volatile("l.ori r11, r0, " #turns "\n1: l.sfnei r11, 1\nl.bf 1b\nl.addi r11, r11, -1" \
                     : \
                     : \
                     : "r11", "cc")

/* In four places, so that at least one shares no cache set with the marks. */
#define NOPS_AT(name) \
    __attribute__((noinline, aligned(1024))) static void name(void) \
    { \
        CYCLET_BEGIN("nops"); \
        NOPS(100); \
        CYCLET_END("nops"); \
    }
NOPS_AT(nops_a)
NOPS_AT(nops_b)
NOPS_AT(nops_c)
NOPS_AT(nops_d)

__attribute__((noinline)) static void spin(void)
{
    CYCLET_BEGIN("spin");
    SPIN(10000);
    CYCLET_END("spin");
}

static void start(void)
{
    CHECK_EQUAL(cyclet_start("cycles,loads", memory, sizeof memory), 0);
}

static void an_idle_timer_is_started_with_no_interrupt_and_100_nops_take_100_cycles(void)
{
    run_timer(0);
    start();
    CHECK_EQUAL(spr_get(SPR_TTMR), TTMR_CONTINUOUS);
    for (unsigned i = 0; i < 12; i++)
        (i < 3 ? nops_a : i < 6 ? nops_b : i < 9 ? nops_c : nops_d)();
    /* Calibration may have had a refill of its own, of up to 25 cycles. */
    CHECK_WITHIN(check_get("nops", "cycles").min, 100 - 25, 102);
    CHECK_EQUAL(check_get("nops", "cycles").flags, 0);
}

static void a_continuous_timer_is_left_alone_and_is_right_across_its_wrap(void)
{
    run_timer(TTMR_CONTINUOUS | TTMR_INTERRUPT | 0x7654321);
    spr_set(SPR_TTCR, 0x80000000);
    start();
    spin();
    cyclet_stop();
    CHECK_EQUAL(spr_get(SPR_TTMR), TTMR_CONTINUOUS | TTMR_INTERRUPT | 0x7654321);
    CHECK(spr_get(SPR_TTCR) > 0x80000000);

    uint64_t plain = check_get("spin", "cycles").total;
    start();
    spr_set(SPR_TTCR, 0U - 20000);
    spin();
    CHECK(spr_get(SPR_TTCR) < 0x80000000);
    CHECK_WITHIN(check_get("spin", "cycles").total, plain - 400, plain + 400);
    CHECK_EQUAL(check_get("spin", "cycles").flags, 0);
}

static void a_restarting_timer_whose_handler_polls_is_right_over_many_ticks(void)
{
    handler = POLLS;
    run_timer(TTMR_RESTART | TTMR_INTERRUPT | (PERIOD - 1));
    await_tick();
    start();

    unsigned before = ticks;
    spin();
    unsigned taken = ticks - before;
    struct cyclet_stats stats = check_get("spin", "cycles");
    CHECK(taken >= 6);
    CHECK_WITHIN(stats.total, 30000, 30000 + 500 * taken); /* the handler is the region's too */
    CHECK_EQUAL(stats.flags, 0);
    CHECK_EQUAL(spr_get(SPR_TTMR) & ~TTMR_PENDING, TTMR_RESTART | TTMR_INTERRUPT | (PERIOD - 1));
}

/* The period is prime and the loop's length varies, so restarts fall all over the gates. */
static void no_call_is_a_period_out_wherever_the_restart_falls(void)
{
    handler = POLLS;
    run_timer(TTMR_RESTART | TTMR_INTERRUPT | (4999 - 1));
    await_tick();
    start();
    for (unsigned i = 0; i < 1000; i++) {
        CYCLET_BEGIN("short");
        SPIN(200);
        CYCLET_END("short");
        for (volatile unsigned wait = i & 7; wait; wait--)
            continue;
    }
    CHECK_WITHIN(check_get("short", "cycles").min, 550, 700);
    CHECK_WITHIN(check_get("short", "cycles").max, 600, 4000);
    CHECK_EQUAL(check_get("short", "loads").min, 0);
}

static void loads_stay_exact_beside_a_restarting_timer(void)
{
    run_timer(TTMR_RESTART | 0xfffffff);
    start();
    for (unsigned i = 0; i < 3; i++) {
        CYCLET_BEGIN("parent");
        LOADS(10);
        CYCLET_BEGIN("child");
        LOADS(20);
        CYCLET_END("child");
        LOADS(30);
        CYCLET_END("parent");
    }
    CHECK_EQUAL(check_get("parent", "loads").min, 60);
    CHECK_EQUAL(check_get("parent", "loads").max, 60);
    CHECK_EQUAL(check_get("child", "loads").total, 3 * 20);
}

static void a_restarting_timer_that_nobody_polls_is_flagged(void)
{
    handler = DOES_NOT_POLL;
    run_timer(TTMR_RESTART | TTMR_INTERRUPT | (PERIOD - 1));
    start();
    spin();
    CHECK_EQUAL(check_get("spin", "cycles").flags, CYCLET_FLAG_WRAPPED);
    CHECK_EQUAL(check_get("spin", "loads").flags, 0);
}

static void a_handler_that_zeroes_the_count_is_flagged(void)
{
    handler = ZEROES_THE_COUNT;
    run_timer(TTMR_CONTINUOUS | TTMR_INTERRUPT | (PERIOD - 1));
    start();
    spin();
    CHECK_EQUAL(check_get("spin", "cycles").flags, CYCLET_FLAG_STOPPED);
    CHECK(check_get("spin", "cycles").total < 100000);
}

static void a_timer_that_is_taken_over_or_stopped_later_is_flagged(void)
{
    static const uint32_t modes[] = {0, TTMR_ONE_SHOT | 100, TTMR_RESTART | 0xffffff};

    for (unsigned i = 0; i < 3; i++) {
        run_timer(0);
        start();
        CYCLET_BEGIN("r");
        spr_set(SPR_TTMR, modes[i]);
        CYCLET_END("r");
        CHECK_EQUAL(check_get("r", "cycles").flags, CYCLET_FLAG_STOPPED);
        CHECK_EQUAL(spr_get(SPR_TTMR), modes[i]);
    }
}

static void a_one_shot_or_paused_timer_is_unavailable_with_the_reason(void)
{
    run_timer(TTMR_ONE_SHOT | 100);
    start();
    CHECK_EQUAL(cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard("cycles is unavailable: the tick timer is in use"));
    CHECK_EQUAL(spr_get(SPR_TTMR), TTMR_ONE_SHOT | 100);

    run_timer(TTMR_INTERRUPT | 100);
    start();
    CHECK_EQUAL(cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard("cycles is unavailable: the tick timer has been set up"));
    CHECK_EQUAL(spr_get(SPR_TTMR), TTMR_INTERRUPT | 100);
}

int main(void)
{
    RUN(an_idle_timer_is_started_with_no_interrupt_and_100_nops_take_100_cycles);
    RUN(a_continuous_timer_is_left_alone_and_is_right_across_its_wrap);
    RUN(a_restarting_timer_that_nobody_polls_is_flagged);
    RUN(a_restarting_timer_whose_handler_polls_is_right_over_many_ticks);
    RUN(no_call_is_a_period_out_wherever_the_restart_falls);
    RUN(loads_stay_exact_beside_a_restarting_timer);
    RUN(a_handler_that_zeroes_the_count_is_flagged);
    RUN(a_timer_that_is_taken_over_or_stopped_later_is_flagged);
    RUN(a_one_shot_or_paused_timer_is_unavailable_with_the_reason);
    return check_status();
}
