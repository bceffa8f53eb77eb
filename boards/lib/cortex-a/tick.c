/* Polls every 2^30 instructions, from the virtual timer. Sources: the generic timer's chapter of
 * the Arm Architecture Reference Manual, and the GICv2 specification. */
/* board: qemu-a15 */
#include <cyclet/cyclet.h>

#define DISTRIBUTOR(offset) (*(volatile uint32_t *)(0x08000000UL + (offset)))
#define INTERFACE(offset) (*(volatile uint32_t *)(0x08010000UL + (offset)))
#define TIMER_INTERRUPT 27
#define PERIOD ((uintptr_t)1 << 26) /* of 16 ns */

void board_irq(void);

static void set_timer(void)
{
#ifdef __aarch64__
    __asm__ volatile("msr cntv_tval_el0, %0\nmsr cntv_ctl_el0, %1\nisb" : : "r"(PERIOD), "r"(1UL));
#else
    __asm__ volatile("mcr p15, 0, %0, c14, c3, 0\nmcr p15, 0, %1, c14, c3, 1\nisb"
                     :
                     : "r"(PERIOD), "r"(1));
#endif
}

__attribute__((constructor(101))) static void start_tick(void)
{
#ifndef __aarch64__
    uint32_t features;

    /* ID_PFR1: a test may put an older core, on another machine, in this one's place. */
    __asm__ volatile("mrc p15, 0, %0, c0, c1, 1" : "=r"(features));
    if (!(features >> 16 & 15))
        return;
#endif
    DISTRIBUTOR(0x100) = UINT32_C(1) << TIMER_INTERRUPT;
    DISTRIBUTOR(0x000) = 1;
    INTERFACE(0x004) = 0xff;
    INTERFACE(0x000) = 1;
    set_timer();
#ifdef __aarch64__
    __asm__ volatile("msr daifclr, #2");
#else
    __asm__ volatile("cpsie i");
#endif
}

void board_irq(void)
{
    uint32_t interrupt = INTERFACE(0x00c);

    set_timer();
    cyclet_poll();
    INTERFACE(0x010) = interrupt;
}
