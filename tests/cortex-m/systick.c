/* SysTick under an owner, on QEMU with an instruction every 32 ns, and on a model with no DWT. */
/* board: qemu-m3 */
#include <cyclet/tasks.h>

#include "support.h"

#define TICKING (RUNNING | INTERRUPTING | ON_CORE_CLOCK)
/* Bounds what a tick's handler adds to a region, in ticks: its entry, exit and own lines. */
#define HANDLER 80

#if defined(BOARD_MODEL_M7)
#include <model.h>
#define spin(ticks) model_elapse(ticks)
#define SAMPLES 50000
#else
#define SAMPLES 3000 /* QEMU is slow at each register read */
#if defined(BOARD_QEMU_M0)
#define MEGAHERTZ 16
#elif defined(BOARD_QEMU_M3)
#define MEGAHERTZ 25
#else
#define MEGAHERTZ 32
#endif
#define spin(ticks) spin_turns((uint32_t)((ticks)*1000ULL / MEGAHERTZ / 64))

static inline void spin_turns(uint32_t turns)
{
    __asm__ __volatile__(".syntax unified\n1: subs %0, #1\nbne 1b" : "+l"(turns) : : "cc");
}
#endif

static volatile bool polls = true, preempts, marks;
static volatile uint32_t ticks, urgent_calls;

void SysTick_Handler(void);
void Interrupt0_Handler(void);

void SysTick_Handler(void)
{
    ticks++;
    if (preempts && ticks % 3 == 0) {
        NVIC_ISPR = 1;
        __asm__ __volatile__("dsb\n\tisb");
    }
    if (marks) {
        CYCLET_ISR_BEGIN("tick");
        cyclet_poll();
        CYCLET_ISR_END("tick");
    } else if (polls) {
        cyclet_poll();
    }
}

void Interrupt0_Handler(void)
{
    CYCLET_BEGIN("urgent");
    spin(802);
    CYCLET_END("urgent");
    urgent_calls++;
}

static void wait_for_tick(void)
{
    for (uint32_t seen = ticks; seen == ticks;)
        continue;
}

static void own_and_start(void)
{
    set_systick(999, TICKING);
    start("cycles");
}

static void check_100_periods(void)
{
    uint32_t before = ticks;

    CYCLET_BEGIN("long");
    spin(100000);
    CYCLET_END("long");
    CHECK_TOTAL("long", "cycles", 100000 - 20, 100000 + (ticks - before + 1) * HANDLER, 0);
    CHECK_WITHIN(ticks - before, 100, 300);
}

static void a_program_may_take_systick_before_the_start(void)
{
    own_and_start();
    CHECK(source_is("SysTick"));
    check_100_periods();
    CHECK_EQUAL(SYST_RVR, 999);
    CHECK_EQUAL(SYST_CSR & 7, TICKING);
}

static void a_program_may_take_systick_after_the_start(void)
{
    for (uint32_t control = 0; control <= TICKING; control += TICKING) {
        set_systick(0xffffff, control);
        start("cycles");
        set_systick(999, TICKING);
        check_100_periods();
    }
}

static void a_region_that_is_open_while_systick_is_taken_is_flagged(void)
{
    set_systick(0xffffff, TICKING);
    start("cycles");
    CYCLET_BEGIN("across");
    set_systick(999, TICKING);
    spin(100);
    CYCLET_END("across");
    CHECK_TOTAL("across", "cycles", 0, 1000, CYCLET_FLAG_STOPPED);
}

static void a_systick_that_nobody_runs_is_started_without_its_interrupt(void)
{
    set_systick(999, 0);
    start("cycles");
    CHECK_EQUAL(SYST_CSR & 7, RUNNING | ON_CORE_CLOCK);
    CYCLET_BEGIN("polled");
    for (int i = 0; i < 4; i++) {
        spin(5000000);
        cyclet_poll();
    }
    CYCLET_END("polled");
    CHECK_TOTAL("polled", "cycles", 20000000 - 20, 20000000 + 300, 0);
}

static void a_systick_that_we_started_is_flagged_when_nobody_polls(void)
{
#ifdef BOARD_MODEL_M7
    model_polling = 0;
#endif
    set_systick(999, 0);
    start("cycles");
    CYCLET_BEGIN("unpolled");
    spin(20000000);
    CYCLET_END("unpolled");
    CHECK_EQUAL(check_get("unpolled", "cycles").flags, CYCLET_FLAG_WRAPPED);
}

/* C16 */
static void a_pending_tick_stays_pending_and_time_runs_after_a_second_start(void)
{
    own_and_start();
    MASK();
    spin(1100);
    start("cycles");
    CHECK(SCB_ICSR & PENDSTSET);
    UNMASK();
    for (int call = 0; call < 2; call++) {
        wait_for_tick();
        CYCLET_BEGIN("next");
        spin(200);
        CYCLET_END("next");
    }

    /* The first begin takes most of a period, so the next tick may fall inside that call. */
    struct cyclet_stats stats = check_get("next", "cycles");
    CHECK_WITHIN(stats.max, 195, 250 + HANDLER);
    CHECK_WITHIN(stats.last, 195, 250);
    CHECK_EQUAL(stats.flags, 0);
}

static void the_owner_keeps_countflag(void)
{
    uint64_t count;

    own_and_start();
    (void)SYST_CSR;
    CYCLET_BEGIN("over a tick");
    wait_for_tick();
    CYCLET_END("over a tick");
    CHECK_EQUAL(cyclet_counter_read(0, &count), 0);
    CHECK(SYST_CSR & COUNTFLAG);
}

static void a_handler_above_the_tick_gets_no_sample_a_period_out(void)
{
    own_and_start();
    NVIC_ISER = 1;
    preempts = true;
    for (uint32_t turn = 0; urgent_calls < SAMPLES; turn++) {
        for (volatile uint32_t wait = turn % 61; wait; wait--)
            continue;
        NVIC_ISPR = 1;
    }
    preempts = false;

    struct cyclet_stats stats = check_get("urgent", "cycles");
    CHECK_WITHIN(stats.samples, SAMPLES, SAMPLES + 10);
    CHECK_WITHIN(stats.min, 797, 830);
    CHECK_WITHIN(stats.max, 797, 900);
    CHECK_EQUAL(stats.flags, 0);
}

/* Neither VAL nor the pending bit shows such a tick by the time its handler runs. Each might stand
 * for several, so the right count is flagged. */
static void ticks_that_are_taken_ever_later_count_for_the_code_that_they_interrupt(void)
{
    for (int with_region = 0; with_region < 2; with_region++) {
        set_systick(99999, TICKING);
        start("cycles");
        marks = with_region;
        wait_for_tick();

        uint32_t before = ticks;
        CYCLET_BEGIN("late");
        for (uint32_t i = 0; i < 3; i++) {
            MASK();
            while (!(SCB_ICSR & PENDSTSET) || !SYST_CVR || SYST_CVR > 70000 - 20000 * i)
                spin(100);
            UNMASK();
        }
        CYCLET_END("late");
        marks = false;
        CHECK_EQUAL(ticks - before, 3);
        /* Three periods and 70,000, less the gates of four handlers. */
        CHECK_TOTAL("late", "cycles", 370000 - 20000, 370000 + 200, CYCLET_FLAG_WRAPPED);
        if (with_region)
            CHECK_WITHIN(check_get("tick", "cycles").max, 0, 500);
    }
}

static void a_tick_handler_that_does_not_poll_is_found_out(void)
{
    own_and_start();
    polls = false;
    while (SYST_CVR > 500 || SYST_CVR < 400)
        continue;
    CYCLET_BEGIN("unpolled");
    for (int i = 0; i < 3; i++)
        wait_for_tick();
    CYCLET_END("unpolled");
    polls = true;
    CHECK_EQUAL(check_get("unpolled", "cycles").flags, CYCLET_FLAG_WRAPPED);
}

static void a_tick_that_is_held_off_for_periods_is_flagged(void)
{
    set_systick(9999, TICKING);
    start("cycles");
    wait_for_tick();
    MASK();
    CYCLET_BEGIN("masked");
    spin(31000);
    CYCLET_END("masked");
    UNMASK();
    CHECK_EQUAL(check_get("masked", "cycles").flags, CYCLET_FLAG_WRAPPED);
}

static void sleep_is_counted(void)
{
    set_systick(99999, TICKING);
    start("cycles");
    wait_for_tick();

    uint32_t before = ticks;
    CYCLET_BEGIN("asleep");
    while (ticks - before < 5)
        SLEEP();
    CYCLET_END("asleep");
    CHECK_TOTAL("asleep", "cycles", 500000 - 4000, 500000, 0);
}

/* The steps are those of FreeRTOS's vPortSuppressTicksAndSleep. */
static void a_tickless_sleep_is_flagged_and_the_next_region_is_right(void)
{
    own_and_start();
    CYCLET_BEGIN("idle");
    MASK();
    set_systick(49999, TICKING);
    SLEEP();
    UNMASK();
    MASK();
    CHECK(SYST_CSR & COUNTFLAG);
    set_systick(400, TICKING);
    while (!SYST_CVR)
        continue;
    SYST_RVR = 999;
    UNMASK();
    CYCLET_END("idle");
    CHECK(check_get("idle", "cycles").flags & CYCLET_FLAG_STOPPED);
    check_100_periods();
}

int main(void)
{
#ifdef BOARD_MODEL_M7
    model_variant(MODEL_M7, 0, MODEL_DWT_DEAD);
#endif
    RUN(a_program_may_take_systick_before_the_start);
    RUN(a_program_may_take_systick_after_the_start);
    RUN(a_region_that_is_open_while_systick_is_taken_is_flagged);
    RUN(a_systick_that_nobody_runs_is_started_without_its_interrupt);
    RUN(a_systick_that_we_started_is_flagged_when_nobody_polls);
    RUN(a_pending_tick_stays_pending_and_time_runs_after_a_second_start);
    RUN(the_owner_keeps_countflag);
    RUN(a_handler_above_the_tick_gets_no_sample_a_period_out);
    RUN(ticks_that_are_taken_ever_later_count_for_the_code_that_they_interrupt);
    RUN(a_tick_handler_that_does_not_poll_is_found_out);
    RUN(a_tick_that_is_held_off_for_periods_is_flagged);
    RUN(sleep_is_counted);
    RUN(a_tickless_sleep_is_flagged_and_the_next_region_is_right);
    return check_status();
}
