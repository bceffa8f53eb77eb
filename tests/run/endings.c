/* Ways for a program to end, or not to. WAY names one. Each comes after 50 calls of `work`. */
/* board: qemu-m3 -DWAY=spins */
#include <stdint.h>

#include "kept.h"

static volatile unsigned sink;

KEPT static void work(void)
{
    sink++;
}

KEPT void finished(void)
{
    sink = 0;
}

KEPT void spins(void)
{
    finished();
    for (;;)
        work();
}

/* picolibc's start-up has a handler that loops on Cortex-M, and none on the others. */
KEPT void faults(void)
{
#ifdef __riscv
    __asm__ volatile("unimp; nop");
#else
    __asm__ volatile("udf #0; nop");
#endif
}

static void (*volatile unset)(void);

KEPT void calls_null(void)
{
    unset();
    sink++;
}

#ifdef __thumb__
KEPT void locks_up(void)
{
    __asm__ volatile("cpsid f; udf #0");
}

KEPT void resets(void)
{
    *(volatile uint32_t *)0xe000ed0c = 0x05fa0004;
    for (;;)
        __asm__ volatile("dsb");
}

/* The load faults in the middle of a block, and the nops never run. */
KEPT void loads_from_nowhere(void)
{
    __asm__ volatile("ldr r0, [%0]; nop; nop" ::"r"(0x70000000) : "r0");
}
#endif

int main(void)
{
    for (int i = 0; i < 50; i++)
        work();
    WAY();
    return 0;
}
