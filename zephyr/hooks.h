/* Between the module's own files. */
#ifndef CYCLET_ZEPHYR_HOOKS_H
#define CYCLET_ZEPHYR_HOOKS_H

#include <zephyr/kernel.h>

/* The caller must not be able to move to another core. */
static inline struct _cpu *this_cpu(void)
{
#ifdef CONFIG_SMP
    return arch_curr_cpu();
#else
    return &_kernel.cpus[0];
#endif
}

/* Follows each start: tells cyclet which thread is running, and has the other cores join. False
 * if this is one of them, joining. */
bool cyclet_zephyr_hooks_started(void);

/* The name of the interrupt that this core is entering, which lasts for ever. Interrupts are
 * locked. */
const char *cyclet_zephyr_interrupt_name(void);

/* Such a handler may have interrupted the kernel's clock, which it therefore must not read. */
#ifdef CONFIG_ZERO_LATENCY_IRQS
bool cyclet_zephyr_in_zero_latency_interrupt(void);
#else
#define cyclet_zephyr_in_zero_latency_interrupt() false
#endif

#endif
