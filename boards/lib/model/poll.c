/* Calls cyclet_poll() well before a 31-bit counter can overflow. */
#include "runtime.h"

#include <model.h>

#define PERIOD (UINT32_C(1) << 28)

/* Weak, for programs that are built without the library. */
__attribute__((weak)) void cyclet_poll(void);

volatile int model_polling = 1;

static inline void poll(void)
{
    if (model_polling && cyclet_poll)
        cyclet_poll();
}

#if defined(__mips__)

/* Replaces the one in mips/timer.c. */
void board_poll(void);

void board_poll(void)
{
    poll();
}

#elif defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'

/* Source: CMSIS, NVIC->IPR. */
#define PRIORITIES ((volatile uint8_t *)0xe000e400u)

/* SysTick stays the program's. At the lowest priority, any BASEPRI holds the poll off. */
__attribute__((constructor(101))) static void start_timer(void)
{
    PRIORITIES[MODEL_POLL - MODEL_IRQ_0] = UINT8_MAX;
    model_tell(MODEL_DO_POLL, (uint32_t)(uintptr_t)poll, PERIOD);
}

#endif /* The Feroceon's 64-bit counters need no polling. */
