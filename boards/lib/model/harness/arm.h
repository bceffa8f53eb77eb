/* The ARMv5 core, and the counters that Marvell's chips have in its CP15. */
#ifndef ARM_H
#define ARM_H

#include "machine.h"

extern const struct core arm_core;
extern const struct unit feroceon_unit;

/* A register with CRn = c15. */
struct c15 {
    unsigned opc1, crm, opc2;
};

uint32_t feroceon_main_id(void);
uint32_t feroceon_read(struct c15 reg);
void feroceon_write(struct c15 reg, uint32_t value);
bool feroceon_overflowed(void);

#endif
