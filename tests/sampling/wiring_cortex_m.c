/* The PMU raises DebugMonitor. qemu-m3 uses the first CMSDK timer, as regions have SysTick.
 * Sources: CMSIS 6; Arm's application note AN385. */
/* board: qemu-m3 */
#include "wiring.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))

volatile uint32_t wiring_interrupts;

void wiring_irq(uintptr_t address);

/* The interrupted address is the seventh word on the stack that was in use. */
#define HANDLER(name) \
    void name(void); \
    __attribute__((naked)) void name(void) \
    { \
        __asm__("tst lr, #4\nite eq\nmrseq r0, msp\nmrsne r0, psp\nldr r0, [r0, #24]\n" \
                "b wiring_irq"); \
    }

#ifdef BOARD_QEMU_M3

#define TIMER_CTRL REGISTER(0x40000000U)
#define TIMER_VALUE REGISTER(0x40000004U)
#define TIMER_RELOAD REGISTER(0x40000008U)
#define TIMER_INTCLEAR REGISTER(0x4000000cU)
#define RUN_AND_INTERRUPT 9U
#define NVIC_ISER REGISTER(0xe000e100U)

const char *const wiring_event = NULL;

HANDLER(Interrupt8_Handler)

__attribute__((used)) void wiring_irq(uintptr_t address)
{
    uint32_t next = cyclet_sample(address);

    wiring_interrupts++;
    TIMER_INTCLEAR = 1;
    TIMER_VALUE = next;
    if (!next)
        TIMER_CTRL = 0;
}

void wiring_connect(uint32_t period)
{
    TIMER_RELOAD = UINT32_MAX;
    TIMER_VALUE = period;
    TIMER_CTRL = RUN_AND_INTERRUPT;
    NVIC_ISER = 1U << 8;
}

#else

#define DEMCR REGISTER(0xe000edfcU)
#define DEMCR_MON_EN (1U << 16)

const char *const wiring_event = "cycles";

HANDLER(DebugMon_Handler)

__attribute__((used)) void wiring_irq(uintptr_t address)
{
    wiring_interrupts++;
    (void)cyclet_sample(address);
}

void wiring_connect(uint32_t period)
{
    (void)period;
    DEMCR |= DEMCR_MON_EN;
}

#endif
