/* Zephyr's hooks, replayed in the orders that the kernel calls them, on the module's own sources.
 * The cycle counter stops in sleep, and the kernel's clock is the model's true count. */
/* board: model-m7 -Irtos -Itests/rtos -Izephyr/tracing -Itests/rtos/zephyr/user -DCONFIG_CYCLET */
#define CONFIG_TRACING_NONE 1

#include <cyclet_zephyr.h>
#include <model.h>
#include <tracing_user.h>
#include <zephyr/kernel.h>

#include "support.h"

#define NVIC_ISER (*(volatile uint32_t *)0xe000e100U)
#define NVIC_ISPR (*(volatile uint32_t *)0xe000e200U)
#define NVIC_IPR ((volatile uint8_t *)0xe000e400U)
#define ICSR (*(volatile uint32_t *)0xe000ed04U)
#define PENDSTSET (1U << 26)

/* What the hooks themselves add to a row, at most. */
#define SLACK 2500

/* ---- The kernel ---- */

struct k_thread z_main_thread = {"main"};
static struct k_thread idle = {"idle"}, other;
struct z_kernel _kernel = {{{&z_main_thread, &idle, 0}}}; /* NOLINT(bugprone-reserved-identifier) */
static struct k_timer *running_timer;

extern int (*const init_at_POST_KERNEL)(void), (*const init_at_APPLICATION)(void);

uint32_t k_cycle_get_32(void)
{
    return (uint32_t)model_total(MODEL_CYCLES);
}

void k_timer_start(struct k_timer *timer, uint32_t duration, uint32_t period)
{
    CHECK_EQUAL(duration, period);
    running_timer = timer;
}

static void switch_to(struct k_thread *thread)
{
    _kernel.cpus[0].current = thread;
    sys_trace_thread_switched_in_user();
}

static void name_other(const char *name)
{
    memcpy(other.name, name, strlen(name) + 1);
    sys_trace_thread_name_set_user(&other);
}

static void sleep_for(uint64_t cycles)
{
    sys_trace_idle_user();
    model_freeze(MODEL_UNIT_CLOCK);
    model_elapse(cycles);
    model_freeze(0);
}

static void raise_irq(unsigned number)
{
    NVIC_ISPR = 1U << number;
    cyclet_synchronize();
}

static void handler(void)
{
    sys_trace_isr_enter_user();
    model_elapse(10000);
    sys_trace_isr_exit_user();
}

static void interrupted_handler(void)
{
    sys_trace_isr_enter_user();
    model_elapse(30000);
    raise_irq(3);
    sys_trace_isr_exit_user();
}

static void handler_that_misses_its_exit(void)
{
    sys_trace_isr_enter_user();
    model_elapse(10000);
}

static void handler_that_aborts_the_running_thread(void)
{
    sys_trace_isr_enter_user();
    sys_port_trace_k_thread_sched_abort(&other);
    model_elapse(10000);
    sys_trace_isr_exit_user();
}

/* ---- The tests ---- */

static int count_mains(void *rows, const struct cyclet_load *load)
{
    *(unsigned *)rows += same(load->name, "main");
    return 0;
}

static void check_row(const char *name, uint64_t runs, uint64_t count)
{
    struct cyclet_load load = load_of(name, NULL, CYCLET_SINCE_START);

    CHECK_EQUAL(load.runs, runs);
    CHECK_WITHIN(load.count, count, count + runs * SLACK);
    CHECK_EQUAL(load.flags, 0);
}

static void the_boot_starts_cyclet_with_one_main_and_sleep_is_counted(void)
{
    unsigned mains = 0;

    switch_to(&z_main_thread); /* this comes before any start */
    CHECK_EQUAL(init_at_POST_KERNEL(), 0);
    CHECK_EQUAL(init_at_APPLICATION(), 0);
    CYCLET_BEGIN("waits");
    switch_to(&idle);
    sleep_for(6400000);
    switch_to(&z_main_thread);
    CYCLET_END("waits");
    CHECK_WITHIN(elapsed_of("waits").elapsed, 6400000, 6400000 + 4 * SLACK);
    CHECK_EQUAL(elapsed_of("waits").flags, 0);
    check_row("idle", 1, 6400000);
    CHECK_EQUAL(cyclet_walk_load(NULL, CYCLET_SINCE_START, count_mains, &mains), 0);
    CHECK_EQUAL(mains, 1);
}

/* Up to 3.7 the tick calls no hook, so only the module's timer polls. */
static void a_sleep_of_several_laps_of_the_clock_is_counted(void)
{
    CHECK_EQUAL(cyclet_zephyr_start(), 0);
    switch_to(&idle);
    for (unsigned seconds = 0; seconds < 150; seconds++) {
        sleep_for(64000000);
        running_timer->expiry(running_timer);
    }
    switch_to(&z_main_thread);
    CHECK_EQUAL(load_of("idle", NULL, CYCLET_SINCE_START).count / 64000000, 150);
}

static void a_start_in_another_thread_needs_no_switch(void)
{
    name_other("starter");
    switch_to(&other);
    CHECK_EQUAL(cyclet_zephyr_start(), 0);
    model_elapse(500000);
    switch_to(&z_main_thread);
    check_row("starter", 1, 500000);
}

static void a_thread_that_is_named_after_it_has_run_has_that_name(void)
{
    other.name[0] = '\0';
    CHECK_EQUAL(cyclet_zephyr_start(), 0);
    switch_to(&other);
    CYCLET_BEGIN("open");
    model_elapse(50000);
    switch_to(&z_main_thread);
    name_other("late");
    switch_to(&other);
    CYCLET_END("open");
    switch_to(&z_main_thread);
    check_row("late", 2, 50000);
    CHECK_EQUAL(stats_of("open").flags, 0);
}

/* It is dead before its last switch, and the next thread at its address is another. */
static void a_thread_that_ends_itself_leaves_mains_regions_alone(void)
{
    CHECK_EQUAL(cyclet_zephyr_start(), 0);
    CYCLET_BEGIN("waits");
    name_other("first");
    switch_to(&other);
    model_elapse(70000);
    sys_port_trace_k_thread_sched_abort(&other);
    model_elapse(40000);
    switch_to(&z_main_thread);
    CYCLET_END("waits");
    name_other("second");
    switch_to(&other);
    model_elapse(90000);
    switch_to(&z_main_thread);
    sys_port_trace_k_thread_sched_abort(&other);
    check_row("first", 1, 70000);
    check_row("second", 1, 90000);
    CHECK_WITHIN(stats_of("waits").total, 0, SLACK);
}

static void a_thread_that_a_handler_aborts_keeps_its_row(void)
{
    CHECK_EQUAL(cyclet_zephyr_start(), 0);
    CYCLET_BEGIN("waits");
    name_other("aborted");
    switch_to(&other);
    model_elapse(70000);
    model_vector(MODEL_SYSTICK, handler_that_aborts_the_running_thread);
    ICSR = PENDSTSET;
    cyclet_synchronize();
    model_elapse(40000);
    switch_to(&z_main_thread);
    CYCLET_END("waits");
    check_row("aborted", 1, 70000);
    check_row("SysTick", 1, 10000);
    CHECK_WITHIN(stats_of("waits").total, 0, SLACK);
    CHECK_EQUAL(info().unbalanced, 0);
}

static void the_formats_own_hooks_print_nothing(void)
{
    sys_port_trace_rtio_submit_enter(NULL, 1);
    sys_port_trace_rtio_cqe_release(NULL, NULL);
    CHECK_EQUAL(lines_printed, 0);
}

static void each_interrupt_has_its_row_while_there_is_room(void)
{
    CHECK_EQUAL(cyclet_zephyr_start(), 0);
    model_vector(MODEL_IRQ_0 + 3, handler);
    model_vector(MODEL_IRQ_0 + 21, interrupted_handler);
    model_vector(MODEL_IRQ_0 + 5, handler);
    model_vector(MODEL_SYSTICK, handler);
    NVIC_IPR[21] = 0x80;
    NVIC_ISER = 1U << 3 | 1U << 5 | 1U << 21;
    raise_irq(3);
    raise_irq(21);
    raise_irq(5);
    ICSR = PENDSTSET;
    cyclet_synchronize();
    check_row("irq 3", 2, 20000);
    check_row("irq 21", 1, 30000);
    check_row("other irqs", 1, 10000);
    check_row("SysTick", 1, 10000);
}

/* The SysTick driver does this when it has a companion timer for low power. */
static void a_tick_that_misses_the_exit_hook_ends_at_the_next_idle_or_switch(void)
{
    CHECK_EQUAL(cyclet_zephyr_start(), 0);
    model_vector(MODEL_SYSTICK, handler_that_misses_its_exit);
    switch_to(&idle);
    for (unsigned i = 0; i < 20; i++) {
        sleep_for(100000);
        ICSR = PENDSTSET;
        cyclet_synchronize();
    }
    switch_to(&z_main_thread);
    check_row("SysTick", 20, 200000);
    CHECK_EQUAL(load_of("idle", NULL, CYCLET_SINCE_START).count / 100000, 20);
    CHECK_EQUAL(info().unbalanced, 0);
}

int main(void)
{
    model_polling = 0;
    RUN(the_boot_starts_cyclet_with_one_main_and_sleep_is_counted);
    RUN(a_sleep_of_several_laps_of_the_clock_is_counted);
    RUN(a_start_in_another_thread_needs_no_switch);
    RUN(a_thread_that_is_named_after_it_has_run_has_that_name);
    RUN(a_thread_that_ends_itself_leaves_mains_regions_alone);
    RUN(a_thread_that_a_handler_aborts_keeps_its_row);
    RUN(the_formats_own_hooks_print_nothing);
    RUN(each_interrupt_has_its_row_while_there_is_room);
    RUN(a_tick_that_misses_the_exit_hook_ends_at_the_next_idle_or_switch);
    return check_status();
}
