/* board: qemu-rv32 -DCYCLET_RISCV_CORE=<other_core.h> -Itests/riscv */
#include "played.h"

#define FIRST 3 /* mhpmcounter3 */
#define MCOUNTINHIBIT 0x320

volatile struct counter counters[CYCLET_RISCV_EVENT_COUNTERS];
volatile unsigned other_traps;
volatile bool has_inhibit;
volatile uint32_t inhibited, running_event;

/* The port only reads a counter with csrrs, or writes it with csrrw. */
void play(uint32_t registers[32], uint32_t instruction, uint32_t ran)
{
    unsigned csr = instruction >> 20, index = (csr & 31) - FIRST, shift = csr & 0x80 ? 32 : 0;
    bool writes = (instruction >> 12 & 7) == 1;

    (void)ran;
    if (csr == MCOUNTINHIBIT && has_inhibit) {
        uint32_t bits = registers[instruction >> 15 & 31];

        inhibited = (instruction >> 12 & 7) == 2 ? inhibited | bits : inhibited & ~bits;
        return;
    }
    if (index >= CYCLET_RISCV_EVENT_COUNTERS) {
        other_traps++;
        return;
    }
    volatile struct counter *counter = &counters[index];
    uint32_t value = registers[instruction >> 15 & 31];
    if (running_event && event_of(index) == running_event && !(inhibited >> (index + FIRST) & 1))
        counter->count = (counter->count + 1) & counter->mask;
    registers[instruction >> 7 & 31] = (uint32_t)(counter->count >> shift);
    if (writes)
        counter->count =
            ((counter->count & ~((uint64_t)UINT32_MAX << shift)) | (uint64_t)value << shift) &
            counter->mask;
}

uint32_t event_of(unsigned index)
{
    uint32_t events[3];

    __asm__ __volatile__("csrr %0, mhpmevent3\ncsrr %1, mhpmevent4\ncsrr %2, mhpmevent5"
                         : "=r"(events[0]), "=r"(events[1]), "=r"(events[2]));
    return index < 3 ? events[index] : 0;
}

void happen(uint32_t event, uint64_t times)
{
    for (unsigned i = 0; i < CYCLET_RISCV_EVENT_COUNTERS; i++)
        if (event_of(i) == event && !(inhibited >> (i + FIRST) & 1))
            counters[i].count = (counters[i].count + times) & counters[i].mask;
}
