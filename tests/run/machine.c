/* board: qemu-m3 */
#include "machine.h"

#define WORD(address) (*(volatile uint32_t *)(address))

#if defined __thumb__
/* Ten words that switch.S pushes, and the core's eight. */
void *task_prepare(uintptr_t *top, void (*entry)(void))
{
    top[-1] = 1 << 24;
    top[-2] = (uintptr_t)entry & ~1U;
    top[-9] = 0xfffffff9;
    return top - 18;
}

void *coroutine_prepare(uintptr_t *top, void (*entry)(void))
{
    top[-1] = (uintptr_t)entry;
    return top - 10;
}

void timer_set(unsigned units)
{
    WORD(0xe000e010) = 0;
    WORD(0xe000e014) = 3 * units;
    WORD(0xe000e018) = 0;
    WORD(0xe000e010) = units ? 7 : 0;
}
#else
/* switch.S keeps each register in the word of its number, and the PC in a word that is free. */
#ifdef __riscv
#define SAVED_PC 0
#define SAVED_LINK 1
#else
#define SAVED_PC 31
#define SAVED_LINK 30
#endif

void vectors(void);

void *task_prepare(uintptr_t *top, void (*entry)(void))
{
    top[SAVED_PC - 32] = (uintptr_t)entry;
    return top - 32;
}

void *coroutine_prepare(uintptr_t *top, void (*entry)(void))
{
    top[SAVED_LINK - 32] = (uintptr_t)entry;
    return top - 32;
}

void timer_set(unsigned units)
{
    static int started;

#ifdef __riscv
    WORD(0x2004004) = units ? 0 : UINT32_MAX;
    WORD(0x2004000) = WORD(0x200bff8) + units;
    if (!started++)
        __asm__ volatile("csrw mtvec, %0; csrw mie, %1; csrsi mstatus, 8" ::"r"(vectors), "r"(128));
#else
    __asm__ volatile("msr cntv_tval_el0, %0; msr cntv_ctl_el0, %1" ::"r"(6UL * units),
                     "r"((uint64_t)(units != 0)));
    if (started++)
        return;
    WORD(0x8000000) = WORD(0x8010000) = 1; /* the GIC, and its interrupt 27 */
    WORD(0x8010004) = 0xff;
    WORD(0x8000100) = 1 << 27;
    __asm__ volatile("msr vbar_el1, %0; msr daifclr, 2" ::"r"(vectors));
#endif
}
#endif
