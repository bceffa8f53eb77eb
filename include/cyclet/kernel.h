/* For the few lines that join cyclet to a kernel, such as those in rtos/. An application on such a
 * kernel needs none of this. */
#ifndef CYCLET_KERNEL_H
#define CYCLET_KERNEL_H

#include <cyclet/cyclet.h>
#include <cyclet/tasks.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Has `function` called as each start, or cyclet_core_start, succeeds. There is one at a time. */
void cyclet_on_start(void (*function)(void));

/* cyclet_task_switch that also holds for a later start, for which it uses cyclet_on_start. `name`
 * must last while the task runs. Call it with the scheduler's interrupts masked. Returns whether
 * this is the core's first switch. */
bool cyclet_kernel_switch(const void *task, const char *name);

/* On a Cortex-M, a scheduler that is starting is about to set SysTick to a period of so many
 * counts. Without this call the time round that is flagged. */
void cyclet_tick_restarts(uint32_t period);

struct cyclet_tick {
    uint32_t period;   /* in counts of the timer that makes the tick */
    uint32_t timer_hz; /* that timer's clock */
    uint32_t core_hz;
    uint32_t mask; /* of the bits in the kernel's count of ticks */
};

/* Tickless idle, on one core. Between the begin and the end the kernel may set its timer anew, and
 * the cycle counter may stop. The cycles that were missed go to the calling task. Call the update
 * as soon as the kernel knows how long it slept.
 *
 * `ticks` is the kernel's count, with those that it has yet to process but not one whose interrupt
 * is pending. Keep the tick masked from reading it until the call returns. */
void cyclet_sleep_begin(const struct cyclet_tick *tick, uint32_t ticks);
void cyclet_sleep_update(uint32_t ticks);
void cyclet_sleep_end(uint32_t ticks);

#ifdef __cplusplus
}
#endif

#if !CYCLET_ENABLED
#define cyclet_on_start(function) ((void)sizeof(&*(function)))
#define cyclet_kernel_switch(task, name) ((void)sizeof(task), (void)sizeof(name), false)
#define cyclet_tick_restarts(period) ((void)sizeof(period))
#define cyclet_sleep_begin(tick, ticks) ((void)sizeof(tick), (void)sizeof(ticks))
#define cyclet_sleep_update(ticks) ((void)sizeof(ticks))
#define cyclet_sleep_end(ticks) ((void)sizeof(ticks))
#endif

#endif
