#ifndef CHECKPOINT_H
#define CHECKPOINT_H

/* The tests have a breakpoint here. */
__attribute__((noinline, used)) static void checkpoint(void)
{
    __asm__ __volatile__("nop" : : : "memory");
}

#endif
