/* The event counters of the core that the build names. QEMU is told to have none, and a trap
 * handler plays them. Their event registers are still QEMU's. */
#ifndef PLAYED_H
#define PLAYED_H

#include <cyclet/counters.h>

#include "trap.h"

struct counter {
    uint64_t count;
    uint64_t mask; /* the bits that it has; with none it is tied to 0 */
};

extern volatile struct counter counters[CYCLET_RISCV_EVENT_COUNTERS];

/* Accesses to registers that the core lacks, such as mcountinhibit. */
extern volatile unsigned other_traps;

/* mcountinhibit, if the core is to have it. */
extern volatile bool has_inhibit;
extern volatile uint32_t inhibited;

/* A code that counts once in each read, as any running code would make it. */
extern volatile uint32_t running_event;

uint32_t event_of(unsigned index);
void happen(uint32_t event, uint64_t times);

#endif
