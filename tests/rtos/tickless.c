/* FreeRTOS's tickless idle, replayed: the hooks in the order that the kernel calls them, round what
 * its Cortex-M ports do to SysTick. The truth is the model's own count of cycles. */
/* board: model-m7 */
#include <model.h>

#include "../cortex-m/support.h"

#define PERIOD 64000U
#define TICKING (RUNNING | INTERRUPTING | ON_CORE_CLOCK)
#define SYSTICK_ONLY MODEL_DWT_DEAD
#define DWT_STOPS MODEL_SLEEP_STOPS_CYCLES

/* Counts that the replay takes SysTick to have stood still for, as the kernel does. */
#define STOPPED_FOR 30

/* ---- Stand-ins for the kernel ---- */

#define configUSE_TICKLESS_IDLE 1
#define configCPU_CLOCK_HZ 64000000
#define configTICK_RATE_HZ 1000
#define configSYSTICK_CLOCK_HZ (configCPU_CLOCK_HZ / divider)

static uint32_t divider = 1;

#include "../../rtos/cyclet_freertos.h"

#define tskKERNEL_VERSION_MAJOR 11
#define tskKERNEL_VERSION_MINOR 2
#define portMAX_DELAY 0xffff
#define portSET_INTERRUPT_MASK_FROM_ISR() cyclet_port_lock()
#define portCLEAR_INTERRUPT_MASK_FROM_ISR(mask) cyclet_port_unlock(mask)
#define xTaskGetCurrentTaskHandle() running
#define pcTaskGetName(task) running

#include <cyclet/port.h>

#include "freertos_defaults.h"

typedef uint32_t UBaseType_t;
static volatile uint16_t xTickCount, xPendedTicks;
static volatile bool suspended;
static const char worker[] = "worker", idle[] = "IDLE", *running;

static void switch_to(const char *task)
{
    MASK();
    running = task;
    traceTASK_SWITCHED_IN();
    traceRETURN_vTaskSwitchContext();
    UNMASK();
}

static void increment_tick(void)
{
    traceENTER_xTaskIncrementTick();
    traceTASK_INCREMENT_TICK(xTickCount);
    if (suspended)
        xPendedTicks++;
    else
        xTickCount++;
}

static void step_ticks(uint32_t ticks)
{
    xTickCount = (uint16_t)(xTickCount + ticks);
    traceINCREASE_TICK_COUNT(ticks);
    traceRETURN_vTaskStepTick();
}

static uint32_t settings(void)
{
    return divider == 1 ? TICKING : RUNNING | INTERRUPTING;
}

/* The next tick comes after `first` counts, and then they are `period` apart. */
static void run_systick(uint32_t first, uint32_t period)
{
    SYST_RVR = first - 1;
    SYST_CVR = 0;
    SYST_CSR = TICKING;
    NOPS(2);
    SYST_RVR = period - 1;
    SYST_CSR = settings();
}

/* One long period ends with the last of the ticks. The handler that wakes the core runs before the
 * kernel works out how long it slept. */
static void sleep_on_systick(uint32_t ticks)
{
    uint32_t period = PERIOD / divider;

    MASK();
    SYST_CSR = settings() & ~RUNNING;

    uint32_t length = (SYST_CVR ? SYST_CVR : period) + (ticks - 1) * period - STOPPED_FOR / divider;
    if (SCB_ICSR & PENDSTSET) {
        SCB_ICSR = PENDSTCLR;
        length -= period;
    }
    run_systick(length, length);
    SLEEP();
    UNMASK();
    MASK();
    SYST_CSR = settings() & ~RUNNING;

    bool ran_out = SYST_CSR & COUNTFLAG;
    uint32_t value = SYST_CVR;
    uint32_t left = ran_out ? period - (value ? length - value : 0) : (value - 1) % period + 1;
    run_systick(left < 8 ? 8 : left, period);
    step_ticks(ran_out ? ticks - 1 : ticks - 1 - (value - 1) / period);
    UNMASK();
}

/* As the kernel's manual has it for a port of one's own: another timer wakes the core, and the tick
 * is started only after the step. */
static void sleep_on_another_timer(uint32_t ticks)
{
    MASK();
    if (SCB_ICSR & PENDSTSET) {
        UNMASK();
        return;
    }
    SYST_CSR = 0;
    model_freeze(MODEL_UNIT_CLOCK);
    model_elapse(SYST_CVR + (uint64_t)(ticks - 1) * PERIOD);
    model_freeze(0);
    step_ticks(ticks);
    UNMASK();
    run_systick(PERIOD, PERIOD);
}

/* A task became ready just before. */
static void give_up_sleeping(uint32_t ticks)
{
    model_elapse(UINT64_C(300) * ticks);
}

static void (*suppress_ticks_and_sleep)(uint32_t ticks);

static volatile bool span_is_open; /* from the handler that ends a sleep to the end of that */

static void delay(uint16_t ticks)
{
    uint16_t first = xTickCount;

    switch_to(idle);
    for (uint16_t passed; (passed = (uint16_t)(xTickCount - first)) < ticks;) {
        if (ticks - passed < 2)
            continue;
        suspended = true;
        configPRE_SUPPRESS_TICKS_AND_SLEEP_PROCESSING(ticks);
        traceLOW_POWER_IDLE_BEGIN();
        suppress_ticks_and_sleep((uint32_t)(ticks - passed));
        traceLOW_POWER_IDLE_END();
        traceENTER_xTaskResumeAll();
        if (span_is_open)
            cyclet_span_end("span");
        span_is_open = false;

        MASK();
        suspended = false;
        for (; xPendedTicks; xPendedTicks--)
            increment_tick(); /* the tick's hook again, and from a task */
        UNMASK();
    }
    switch_to(worker);
}

/* ---- The trial ---- */

static uint32_t lot = 12345;

static uint32_t below(uint32_t limit)
{
    lot = lot * 1664525 + 1013904223;
    return (lot >> 8) % limit;
}

static void unmarked(void)
{
    model_elapse(300);
}

static void marked(void)
{
    CYCLET_ISR_BEGIN("wake");
    model_elapse(300);
    CYCLET_ISR_END("wake");
    if (!span_is_open && SYST_RVR >= PERIOD) {
        span_is_open = true;
        cyclet_span_begin("span");
    }
}

static int note_share(void *share, const struct cyclet_load *load)
{
    CHECK_EQUAL(load->flags, 0);
    if (!strcmp(load->name, worker))
        *(uint64_t *)share = load->count * 1000 / load->whole;
    return 0;
}

static int pass_over(void *unused, const struct cyclet_load *load)
{
    (void)unused, (void)load;
    return 0;
}

static void boot(uint32_t quirks, const char *event)
{
    cyclet_stop();
    model_variant(MODEL_M7, 0, quirks);
    model_vector(MODEL_SYSTICK, increment_tick);
    set_systick(PERIOD / divider - 1, settings());
    xTickCount = 65000; /* it wraps */
    start(event);
}

/* A job of 200,000 cycles between delays, while `wake` interrupts about every `gap` cycles. */
static void check_trial(uint32_t quirks, model_handler wake, uint32_t gap)
{
    uint64_t share = 0, jobs = 0;

    boot(quirks, "cycles");

    /* A task's first switch is slow, and a tick that it holds off is flagged as late. So the trial
     * comes after those. */
    switch_to(idle);
    switch_to(worker);
    model_elapse(PERIOD);
    CHECK_EQUAL(cyclet_walk_load(NULL, CYCLET_SINCE_LAST, pass_over, NULL), 0);

    uint64_t began = model_total(MODEL_CYCLES);
    for (unsigned round = 0; round < 40; round++) {
        struct cyclet_elapsed elapsed;

        CYCLET_BEGIN("job");
        model_elapse(200000 + below(PERIOD));
        CYCLET_END("job");
        (void)cyclet_reset("delay");
        if (wake)
            model_interrupt_every(gap + below(gap), wake);

        uint64_t truth = model_total(MODEL_CYCLES);
        CYCLET_BEGIN("delay");
        delay((uint16_t)(10 + below(20)));
        CYCLET_END("delay");
        truth = model_total(MODEL_CYCLES) - truth;
        model_interrupt_every(0, unmarked);
        CHECK_EQUAL(cyclet_get_elapsed("delay", &elapsed), 0);
        CHECK_WITHIN(elapsed.elapsed, truth - truth / 100, truth + truth / 100);
        CHECK_EQUAL(elapsed.flags, 0);
    }
    jobs = check_get("job", "cycles").total * 1000 / (model_total(MODEL_CYCLES) - began);
    CHECK_EQUAL(cyclet_walk_load(NULL, CYCLET_SINCE_LAST, note_share, &share), 0);
    CHECK_WITHIN(share, jobs, jobs + 10);
}

static void on_each_counter(model_handler wake, uint32_t gap)
{
    static const uint32_t chips[] = {0, SYSTICK_ONLY, DWT_STOPS};

    for (unsigned i = 0; i < 3; i++) {
        check_trial(chips[i], wake, gap);
        if (wake == marked) { /* no sleep has landed in these */
            CHECK_WITHIN(check_get("wake", "cycles").max, 300, 1000);
            CHECK_WITHIN(check_get("span", "cycles").max, 1, 20000);
            CHECK_EQUAL(check_get("wake", "cycles").flags, 0);
        }
    }
}

/* The kernel tells of its first task, and then sets SysTick up. A HAL may have done the same. */
static void a_start_in_main_is_not_flagged_when_the_scheduler_starts(void)
{
    uint64_t share = 0;

    boot(SYSTICK_ONLY, "cycles");
    model_elapse(PERIOD / 2);
    MASK();
    running = worker;
    traceTASK_SWITCHED_IN();
    traceSTARTING_SCHEDULER(NULL);
    set_systick(PERIOD - 1, TICKING);
    UNMASK();
    model_elapse(PERIOD / 4);
    CYCLET_BEGIN("job");
    model_elapse(UINT64_C(10) * PERIOD);
    CYCLET_END("job");
    CHECK_TOTAL("job", "cycles", 10 * PERIOD, 10 * PERIOD + 2000, 0);
    CHECK_EQUAL(cyclet_walk_load(NULL, CYCLET_SINCE_START, note_share, &share), 0);
    CHECK_WITHIN(share, 980, 1000);
}

static void sleep_that_runs_to_its_end_is_counted(void)
{
    suppress_ticks_and_sleep = sleep_on_systick;
    on_each_counter(NULL, 0);
}

static void sleep_that_an_interrupt_cuts_short_is_counted(void)
{
    on_each_counter(unmarked, 3 * PERIOD);
    on_each_counter(marked, 3 * PERIOD);
}

static void so_is_sleep_under_a_busy_interrupt(void)
{
    on_each_counter(unmarked, PERIOD / 3);
    on_each_counter(marked, PERIOD / 3);
}

static void so_is_sleep_that_systick_times_on_a_slower_clock(void)
{
    divider = 8;
    check_trial(DWT_STOPS, marked, 3 * PERIOD);
    divider = 1;
}

static void so_is_sleep_in_which_systick_stops_too(void)
{
    suppress_ticks_and_sleep = sleep_on_another_timer;
    on_each_counter(NULL, 0);
}

static void a_sleep_that_is_given_up_adds_nothing(void)
{
    suppress_ticks_and_sleep = give_up_sleeping;
    on_each_counter(NULL, 0);
}

/* As where a low-power timer makes the tick. Nothing says where in a tick the sleep began. */
static void sleep_that_is_known_only_in_whole_ticks_is_flagged(void)
{
    boot(DWT_STOPS, "cycles");
    set_systick(0, 0);
    CYCLET_BEGIN("asleep");
    CYCLET_FREERTOS_SLEEP_BEGIN();
    step_ticks(50);
    CYCLET_FREERTOS_SLEEP_END();
    CYCLET_END("asleep");
    CHECK_TOTAL("asleep", "cycles", 48 * PERIOD, 50 * PERIOD, CYCLET_FLAG_STOPPED);
}

int main(void)
{
    model_polling = 0;
    RUN(a_start_in_main_is_not_flagged_when_the_scheduler_starts);
    RUN(sleep_that_runs_to_its_end_is_counted);
    RUN(sleep_that_an_interrupt_cuts_short_is_counted);
    RUN(so_is_sleep_under_a_busy_interrupt);
    RUN(so_is_sleep_that_systick_times_on_a_slower_clock);
    RUN(so_is_sleep_in_which_systick_stops_too);
    RUN(a_sleep_that_is_given_up_adds_nothing);
    RUN(sleep_that_is_known_only_in_whole_ticks_is_flagged);
    return check_status();
}
