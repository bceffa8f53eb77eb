/* Reset for Cortex-M. The core has loaded the stack pointer from the vector table. */
#include "runtime.h"

/* Source: CMSIS, SCB->CPACR. Coprocessors 10 and 11 are the floating-point and vector unit. */
#define CPACR (*(volatile uint32_t *)0xe000ed88u)
#define CPACR_CP10_CP11 (0xfu << 20)

_Noreturn void board_reset(void);

void board_reset(void)
{
#if defined(__ARM_FP) || defined(__ARM_FEATURE_MVE)
    CPACR |= CPACR_CP10_CP11;
    __asm__ volatile("dsb\n\tisb" ::: "memory");
#endif
    board_start();
}
