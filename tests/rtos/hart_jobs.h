/* Harts that sleep until hart 0 gives them a job. One file of a program includes this. */
#ifndef HART_JOBS_H
#define HART_JOBS_H

#include "riscv.h"

static void (*_Atomic hart_job)(void);

static inline void sleep_until_woken(unsigned hart)
{
    CSR_WRITE(mie, MIE_SOFTWARE);
    while (!MSIP[hart])
        __asm__ volatile("wfi" ::: "memory");
    MSIP[hart] = 0;
}

void board_hart(unsigned id);

void board_hart(unsigned id) /* NOLINT(misc-definitions-in-headers) */
{
    for (;;) {
        sleep_until_woken(id);
        hart_job();
        MSIP[0] = 1;
    }
}

/* The hart wakes hart 0 when it has done the job. */
static inline void set_off(unsigned hart, void (*job)(void))
{
    hart_job = job;
    MSIP[hart] = 1;
}

static inline void on_hart(unsigned hart, void (*job)(void))
{
    set_off(hart, job);
    sleep_until_woken(0);
}

#endif
