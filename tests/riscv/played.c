/* board: qemu-rv32 -DCYCLET_RISCV_CORE=<other_core.h> -Itests/riscv */
#include "played.h"

#define FIRST 3 /* mhpmcounter3 */

volatile struct counter counters[CYCLET_RISCV_EVENT_COUNTERS];
volatile unsigned other_traps;

/* The port only reads a counter with csrrs, or writes it with csrrw. */
__attribute__((used)) static void play(uint32_t registers[32], const uint16_t *at)
{
    uint32_t instruction = at[0] | (uint32_t)at[1] << 16;
    unsigned csr = instruction >> 20, index = (csr & 31) - FIRST, shift = csr & 0x80 ? 32 : 0;
    bool writes = (instruction >> 12 & 7) == 1;

    if (index >= CYCLET_RISCV_EVENT_COUNTERS) {
        other_traps++;
        return;
    }
    volatile struct counter *counter = &counters[index];
    uint32_t value = registers[instruction >> 15 & 31];
    registers[instruction >> 7 & 31] = (uint32_t)(counter->count >> shift);
    if (writes)
        counter->count =
            ((counter->count & ~((uint64_t)UINT32_MAX << shift)) | (uint64_t)value << shift) &
            counter->mask;
}

#define EACH_REGISTER(operation) \
    ".irp n,1,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30," \
    "31\n" operation " x\\n, 4 * \\n(sp)\n.endr\n"

__attribute__((naked, aligned(4))) static void on_trap(void)
{
    __asm__("addi sp, sp, -128\nsw zero, 0(sp)\n" EACH_REGISTER("sw"));
    __asm__("mv a0, sp\ncsrr a1, mepc\naddi t0, a1, 4\ncsrw mepc, t0\ncall play");
    __asm__(EACH_REGISTER("lw") "addi sp, sp, 128\nmret");
}

void play_counters(void)
{
    __asm__ __volatile__("csrw mtvec, %0" : : "r"(on_trap));
}

uint32_t event_of(unsigned index)
{
    uint32_t events[CYCLET_RISCV_EVENT_COUNTERS];

    __asm__ __volatile__("csrr %0, mhpmevent3\ncsrr %1, mhpmevent4\ncsrr %2, mhpmevent5"
                         : "=r"(events[0]), "=r"(events[1]), "=r"(events[2]));
    return events[index];
}

void happen(uint32_t event, uint64_t times)
{
    for (unsigned i = 0; i < CYCLET_RISCV_EVENT_COUNTERS; i++)
        if (event_of(i) == event)
            counters[i].count = (counters[i].count + times) & counters[i].mask;
}
