/* The least that a kernel needs of each instruction set. machine.c and switch.S have it. */
#ifndef MACHINE_H
#define MACHINE_H

#include <stdint.h>

/* One interrupt comes after this many units of about 100 instructions, or none after 0. */
void timer_set(unsigned units);

/* The program's handler. It gets the stack pointer of the code that was interrupted, with all of
 * its registers saved there, and returns the one to go on with. */
void *on_tick(void *stack);

/* A stack pointer for on_tick to return, or one for coroutine_switch. */
void *task_prepare(uintptr_t *top, void (*entry)(void));
void *coroutine_prepare(uintptr_t *top, void (*entry)(void));

void coroutine_switch(void **save, void *next);

#endif
