/* The hooks of Zephyr's user tracing format. They replace the kernel's weak ones. */
#include "hooks.h"

#include <cyclet/kernel.h>

/* Interrupts that nest deeper than this count as part of the one that they interrupt. */
#define MOST_LEVELS 8

/* kernel_internal.h has it, in every version, but is not for modules. */
extern struct k_thread z_main_thread;

static struct core {
    const char *open[MOST_LEVELS]; /* the interrupts that have been entered */
    unsigned levels;
    atomic_t must_join; /* another core has made a start */
    bool joining;
} cores[CONFIG_MP_MAX_NUM_CPUS];

/* On one core the thread `main` is cyclet's own `main`. With several, each core has one of those,
 * and the thread may move. */
static const void *handle_of(const struct k_thread *thread)
{
    return CYCLET_CORES == 1 && thread == &z_main_thread ? NULL : thread;
}

/* A thread with no name goes by its address, as in the kernel's own tools. */
static void switch_to_unnamed(struct k_thread *thread)
{
    char name[2 + 2 * sizeof(uintptr_t) + 1] = "0x";
    uintptr_t address = (uintptr_t)thread;

    for (size_t i = sizeof name - 2; i >= 2; i--, address >>= 4)
        name[i] = "0123456789abcdef"[address & 15];
    cyclet_task_switch(handle_of(thread), name);
}

static void switch_to(struct k_thread *thread)
{
    const char *name = k_thread_name_get(thread);

    if (name && *name)
        cyclet_task_switch(handle_of(thread), name);
    else
        switch_to_unnamed(thread);
}

static struct core *joined_core(void)
{
    struct core *core = &cores[this_cpu()->id];

    if (CYCLET_CORES > 1 && atomic_get(&core->must_join)) {
        atomic_clear(&core->must_join);
        core->joining = true;
        (void)cyclet_core_start();
        core->joining = false;
    }
    return core;
}

bool cyclet_zephyr_hooks_started(void)
{
    unsigned key = arch_irq_lock();
    struct core *own = &cores[this_cpu()->id];
    bool first = !own->joining;

    for (struct core *core = cores; first && core < cores + CYCLET_CORES; core++)
        atomic_set(&core->must_join, core != own);
    switch_to(this_cpu()->current);
    arch_irq_unlock(key);
    return first;
}

/* The names have lasting addresses, so they can take the quick way that a literal takes. */
static void leave_interrupt(struct core *core)
{
    if (core->levels && --core->levels < MOST_LEVELS)
        cyclet_gate_isr_end(core->open[core->levels]);
}

/* For where no interrupt can be running. Newer SysTick drivers have a way out that misses the exit
 * hook. */
static void leave_all_interrupts(struct core *core)
{
    while (core->levels)
        leave_interrupt(core);
}

/* Up to 3.4 these three had an argument. They are defined under their linker names, so that one
 * definition serves both prototypes. */
void cyclet_zephyr_switched_in(void) __asm__("sys_trace_thread_switched_in_user");
void cyclet_zephyr_isr_enter(void) __asm__("sys_trace_isr_enter_user");
void cyclet_zephyr_isr_exit(void) __asm__("sys_trace_isr_exit_user");

/* k_current_get may read thread-local storage, which is not yet the new thread's. */
void cyclet_zephyr_switched_in(void)
{
    unsigned key = arch_irq_lock();

    leave_all_interrupts(joined_core());
    switch_to(this_cpu()->current);
    arch_irq_unlock(key);
}

void cyclet_zephyr_isr_enter(void)
{
    if (cyclet_zephyr_in_zero_latency_interrupt())
        return;

    unsigned key = arch_irq_lock();
    struct core *core = joined_core();
    if (core->levels++ < MOST_LEVELS) {
        const char *name = cyclet_zephyr_interrupt_name();

        core->open[core->levels - 1] = name;
        cyclet_gate_isr_begin(name);
    }
    arch_irq_unlock(key);
}

void cyclet_zephyr_isr_exit(void)
{
    if (cyclet_zephyr_in_zero_latency_interrupt())
        return;

    unsigned key = arch_irq_lock();
    leave_interrupt(&cores[this_cpu()->id]);
    arch_irq_unlock(key);
}

void sys_trace_idle_user(void)
{
    unsigned key = arch_irq_lock();

    leave_all_interrupts(&cores[this_cpu()->id]);
    arch_irq_unlock(key);
}

void sys_trace_thread_name_set_user(struct k_thread *thread)
{
    cyclet_task_rename(thread, k_thread_name_get(thread));
}

/* The scheduler's lock is held. A thread that ends itself runs on up to the next switch, and that
 * stretch goes to the idle thread, which has no open region to spoil. */
void cyclet_zephyr_thread_ended(struct k_thread *thread)
{
    if (thread == this_cpu()->current)
        switch_to(this_cpu()->idle_thread);
    cyclet_task_exit(thread);
}
