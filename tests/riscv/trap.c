/* board: qemu-rv32 */
#include "trap.h"

__attribute__((used)) static uint32_t left_at;

__attribute__((used)) static void decode(uint32_t registers[32], const uint16_t *at, uint32_t now)
{
    play(registers, at[0] | (uint32_t)at[1] << 16, now - left_at);
}

#define EACH_REGISTER(operation) \
    ".irp n,1,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30," \
    "31\n" operation " x\\n, 4 * \\n(sp)\n.endr\n"

__attribute__((naked, aligned(4))) static void on_trap(void)
{
    __asm__("addi sp, sp, -128\nsw zero, 0(sp)\n" EACH_REGISTER("sw"));
    __asm__("mv a0, sp\ncsrr a1, mepc\naddi t0, a1, 4\ncsrw mepc, t0\ncsrr a2, minstret\n"
            "call decode\ncsrr t0, minstret\nsw t0, left_at, t1");
    __asm__(EACH_REGISTER("lw") "addi sp, sp, 128\nmret");
}

void play_counters(void)
{
    __asm__ __volatile__("csrw mtvec, %0" : : "r"(on_trap));
}
