/* Lets a trap handler play registers that QEMU's RV32 lacks. */
#ifndef TRAP_H
#define TRAP_H

#include <stdint.h>

void play_counters(void);

/* The test defines it. `ran` is the program's instructions since the last trap, and a constant. */
void play(uint32_t registers[32], uint32_t instruction, uint32_t ran);

#endif
