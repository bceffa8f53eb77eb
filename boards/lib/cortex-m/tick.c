/* Polls from SysTick, whose 24 bits are all that a core without a DWT has. A program may give it
 * another reload, and a SysTick_Handler of its own that calls cyclet_poll(). */
/* board: qemu-m3 */
#include <cyclet/cyclet.h>

void SysTick_Handler(void);

#if defined(BOARD_MODEL_M55) || defined(BOARD_MODEL_M7)

/* These poll from a timer of their own, and leave SysTick stopped. */
#include <model.h>
#define POLLING model_polling

#else

#define POLLING 1

/* Source: CMSIS, SysTick. */
#define CTRL (*(volatile uint32_t *)0xe000e010u)
#define LOAD (*(volatile uint32_t *)0xe000e014u)
#define VAL (*(volatile uint32_t *)0xe000e018u)
#define ICSR (*(volatile uint32_t *)0xe000ed04u)
#define PENDSTSET (1u << 26)
#define RUN_AND_INTERRUPT_ON_CORE_CLOCK 7u

__attribute__((constructor(101))) static void start_tick(void)
{
    LOAD = 0xffffff;
    VAL = 0;
    CTRL = RUN_AND_INTERRUPT_ON_CORE_CLOCK;

    /* Cyclet trusts SysTick once its handler has polled, and many programs end within a period. */
    ICSR = PENDSTSET;
    __asm__ __volatile__("dsb\n\tisb" : : : "memory");
}

#endif

__attribute__((weak)) void SysTick_Handler(void)
{
    if (POLLING)
        cyclet_poll();
}
