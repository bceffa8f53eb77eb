/* Stands in for the little of Zephyr that the module uses, and for its default configuration. */
#ifndef ZEPHYR_KERNEL_H
#define ZEPHYR_KERNEL_H

#include <cyclet/port.h>

#define CONFIG_CYCLET_EVENTS "cycles"
#define CONFIG_CYCLET_MEMORY_SIZE 8192
#define CONFIG_CYCLET_INTERRUPTS 2 /* fewer, so that a test can fill them */
#define CONFIG_CYCLET_POLL_MS 1000
#define CONFIG_CYCLET_HOOKS 1
#define CONFIG_CYCLET_START_AT_BOOT 1
#ifndef CONFIG_SMP
#define CONFIG_MP_MAX_NUM_CPUS 1
#endif

struct k_thread {
    char name[32];
};

struct _cpu { /* NOLINT(bugprone-reserved-identifier) */
    struct k_thread *current, *idle_thread;
    uint8_t id;
};

extern struct z_kernel {
    struct _cpu cpus[CONFIG_MP_MAX_NUM_CPUS];
} _kernel; /* NOLINT(bugprone-reserved-identifier) */

#define arch_curr_cpu() (&_kernel.cpus[0])
#define arch_irq_lock() ((unsigned)cyclet_port_lock())
#define arch_irq_unlock(key) cyclet_port_unlock(key)
#define k_thread_name_get(thread) ((thread)->name)

typedef long atomic_t, atomic_val_t;
#define atomic_get(target) (*(target))
#define atomic_set(target, value) (*(target) = (value))
#define atomic_clear(target) (*(target) = 0)

struct k_spinlock {
    char unused;
};
typedef unsigned k_spinlock_key_t;
#define k_spin_lock(lock) ((void)(lock), arch_irq_lock())
#define k_spin_unlock(lock, key) arch_irq_unlock(key)

struct k_timer {
    void (*expiry)(struct k_timer *timer);
};
#define K_TIMER_DEFINE(name, expiry, stop) struct k_timer name = {expiry}
#define K_MSEC(ms) (ms)
void k_timer_start(struct k_timer *timer, uint32_t duration, uint32_t period);

uint32_t k_cycle_get_32(void);
#define sys_clock_hw_cycles_per_sec() 64000000

/* The kernel's own header has these, by way of tracing_user.h. */
void sys_trace_thread_switched_in_user(void);
void sys_trace_thread_name_set_user(struct k_thread *thread);
void sys_trace_isr_enter_user(void);
void sys_trace_isr_exit_user(void);
void sys_trace_idle_user(void);

/* And these are in init.h, devicetree.h and printk.h. */
#define SYS_INIT(function, level, priority) int (*const init_at_##level)(void) = function
#define DT_PROP_OR(node, property, otherwise) (otherwise)
#define printk(...) ((void)0)

#endif
