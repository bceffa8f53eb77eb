/* The kernel's clock as cyclet's timer, the polls, and the start. */
#include <cyclet/kernel.h>
#include <cyclet_zephyr.h>
#include <zephyr/devicetree.h>
#include <zephyr/init.h>
#include <zephyr/sys/printk.h>

#include "hooks.h"

static uint32_t read_kernel_clock(void)
{
    return k_cycle_get_32();
}

static void poll(struct k_timer *timer)
{
    (void)timer;
    cyclet_poll();
}

/* A tickless kernel may take no interrupt for longer than a counter takes to wrap. */
static K_TIMER_DEFINE(poll_timer, poll, NULL);

static void started(void)
{
#ifdef CONFIG_CYCLET_HOOKS
    if (!cyclet_zephyr_hooks_started())
        return; /* another core joins from inside the scheduler, and must not call the kernel */
#endif
    cyclet_poll();
    k_timer_start(&poll_timer, K_MSEC(CONFIG_CYCLET_POLL_MS), K_MSEC(CONFIG_CYCLET_POLL_MS));
}

int cyclet_zephyr_start(void)
{
    static uint64_t memory[CONFIG_CYCLET_MEMORY_SIZE / sizeof(uint64_t)];

    return cyclet_start(*CONFIG_CYCLET_EVENTS ? CONFIG_CYCLET_EVENTS : NULL, memory, sizeof memory);
}

void cyclet_zephyr_console(void *unused, const char *text, size_t length)
{
    (void)unused, (void)text, (void)length;
#ifdef CONFIG_PRINTK
    k_str_out((char *)text, length);
#endif
}

static int join_kernel(void)
{
    uint32_t hz = (uint32_t)sys_clock_hw_cycles_per_sec();

#ifdef CONFIG_CORTEX_M_SYSTICK
    if (!DT_PROP_OR(DT_NODELABEL(systick), external_clock_source, 0))
        cyclet_set_clock(hz); /* so the timer gives cycles */
#endif
    cyclet_on_start(started);
    return cyclet_use_timer(read_kernel_clock, 32, hz);
}

/* The clock's driver starts at the level before. */
SYS_INIT(join_kernel, POST_KERNEL, 0);

#ifdef CONFIG_CYCLET_START_AT_BOOT
static int start_at_boot(void)
{
    int error = cyclet_zephyr_start();

    if (error)
        printk("cyclet: %s\n", cyclet_error());
    return error;
}

SYS_INIT(start_at_boot, APPLICATION, 0);
#endif
