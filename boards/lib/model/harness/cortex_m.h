/* The Cortex-M core and its system registers. The emulator only computes: modes, stacks, masks and
 * exceptions are all modelled. Register offsets are from the base of each block. */
#ifndef CORTEX_M_H
#define CORTEX_M_H

#include "machine.h"

extern const struct core cortex_m_core;
extern const struct unit cortex_m_unit;

enum {
    EXCEPTION_NMI = 2,
    EXCEPTION_DEBUG_MONITOR = 12
};

/* cortex_m_exceptions.c */

struct exceptions {
    uint64_t active;  /* a bit for each exception; the pending ones are in control.pending */
    uint64_t enabled; /* likewise */
    uint8_t priority[MODEL_VECTORS];
    uint32_t vector_table;
    uint32_t current; /* IPSR */
};

extern struct exceptions exceptions;

bool exception_privileged(void);
/* The most urgent exception that is pending and enabled, or 0. */
unsigned exception_next(void);
bool exception_wakes(void);
bool exception_take(uint32_t pc);
void exception_supervisor_call(void);
void exception_return(uint32_t code);
/* As mrs and msr, by SYSm. A write gives the value that SP must have afterwards. */
uint32_t special_read(unsigned sysm);
uint32_t special_write(unsigned sysm, uint32_t value);

/* cortex_m_system.c */
void system_map(void);
bool system_trace_enabled(void);
void system_pmu_overflow(void);

/* systick.c */
void systick_advance(void);
uint32_t systick_read(uint32_t offset);
void systick_write(uint32_t offset, uint32_t written);
uint64_t *systick_value(unsigned *bits);

/* dwt.c, which owns the cycle counter */
extern uint64_t dwt_cycle_count;
bool dwt_8_bit_enabled(void);
uint32_t dwt_read(uint32_t offset);
void dwt_write(uint32_t offset, uint32_t value);

/* pmu.c */
void pmu_reset(void);
bool pmu_enabled(void);
bool pmu_counts_cycles(void);
/* Follows the cycle counter's own advance, in which it may have wrapped. */
void pmu_advance(bool cycles_wrapped);
uint32_t pmu_read(uint32_t offset);
void pmu_write(uint32_t offset, uint32_t value);
uint64_t *pmu_counter(uint32_t which);

#endif
