/* Stands in for the little of Zephyr's public API that cyclet_zephyr.h uses. */
#ifndef ZEPHYR_KERNEL_H
#define ZEPHYR_KERNEL_H

#define CONFIG_TRACING_USER 1

typedef struct k_thread *k_tid_t;

unsigned irq_lock(void);
void irq_unlock(unsigned key);
k_tid_t k_sched_current_thread_query(void);
const char *k_thread_name_get(k_tid_t thread);

#endif
