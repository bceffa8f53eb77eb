/* What the two Arm cores share: conditions, and the branches of the Thumb instruction set.
 * Source: the Armv7-M Architecture Reference Manual. */
#ifndef THUMB_H
#define THUMB_H

#include "machine.h"

enum {
    ARM_ALWAYS = 14,
    ARM_SP = 13,
    ARM_LR = 14,
    ARM_PC = 15
};

/* The emulator's name for r0 to r15. */
int arm_register(unsigned number);
/* Whether a condition holds under the present flags. */
bool arm_passes(unsigned condition);

/* A 32-bit instruction has its first halfword on top; a 16-bit one is below 0x10000. */
uint32_t thumb_fetch(uint32_t pc);

static inline uint32_t thumb_size(uint32_t instruction)
{
    return instruction > 0xFFFF ? 4 : 2;
}

enum thumb_predicate {
    THUMB_PLAIN,
    THUMB_PASSED, /* in an IT block */
    THUMB_SKIPPED
};

/* Counts the instruction as a branch if it is one, and says so. */
bool thumb_branch(uint32_t instruction, enum thumb_predicate predicate);

#endif
