/* QEMU's virt machine has a GICv2, on which the PMU is interrupt 23. Source: Arm Generic Interrupt
 * Controller Architecture Specification 2.0. */
/* board: qemu-a53 */
#include "wiring.h"

#define DISTRIBUTOR(offset) (*(volatile uint32_t *)(0x08000000UL + (offset)))
#define INTERFACE(offset) (*(volatile uint32_t *)(0x08010000UL + (offset)))
#define PMU 23

const char *const wiring_event = "cycles";
volatile uint32_t wiring_interrupts;

void wiring_irq(uintptr_t address);
extern const char wiring_vectors[];

__attribute__((used)) void wiring_irq(uintptr_t address)
{
    uint32_t id = INTERFACE(0x0c);

    wiring_interrupts++;
    (void)cyclet_sample(address);
    INTERFACE(0x10) = id;
}

#ifdef __aarch64__
/* The programs keep nothing in floating-point registers. */
__asm__(".text\n.balign 2048\nwiring_vectors: .skip 0x280\n"
        ".irp pair, \"x0, x1\", \"x2, x3\", \"x4, x5\", \"x6, x7\", \"x8, x9\", \"x10, x11\", "
        "\"x12, x13\", \"x14, x15\", \"x16, x17\", \"x18, x30\"\nstp \\pair, [sp, -16]!\n.endr\n"
        "mrs x0, elr_el1\nbl wiring_irq\n"
        ".irp pair, \"x18, x30\", \"x16, x17\", \"x14, x15\", \"x12, x13\", \"x10, x11\", "
        "\"x8, x9\", \"x6, x7\", \"x4, x5\", \"x2, x3\", \"x0, x1\"\nldp \\pair, [sp], 16\n.endr\n"
        "eret");
#define TAKE_INTERRUPTS "msr vbar_el1, %0\nisb\nmsr daifclr, 2"
#else
__asm__(".text\n.balign 32\nwiring_vectors: .skip 0x18\n"
        "sub lr, lr, #4\npush {r0-r3, r12, lr}\nmov r0, lr\nbl wiring_irq\n"
        "ldm sp!, {r0-r3, r12, pc}^");
#define TAKE_INTERRUPTS "mcr p15, 0, %0, c12, c0, 0\nisb\ncpsie i"
#endif

void wiring_connect(uint32_t period)
{
    (void)period;
    DISTRIBUTOR(0x100) = 1U << PMU;
    DISTRIBUTOR(0x000) = 1;
    INTERFACE(0x04) = 0xff;
    INTERFACE(0x00) = 1;
    __asm__ __volatile__(TAKE_INTERRUPTS : : "r"(wiring_vectors) : "memory");
}
