/* Reset and exceptions for AArch64 at EL1. Source: Arm Architecture Reference Manual, A-profile. */

#define CPACR_FPEN (3 << 20)

        .section .vectors, "ax"
        /* The cause is the syndrome for a synchronous exception, and otherwise the vector's offset. */
vectors:
        .irp    origin, 0x000, 0x200, 0x400, 0x600
        .org    \origin
        mrs     x0, esr_el1
        b       unexpected
        .irp    kind, 0x80, 0x100, 0x180
        .org    \origin + \kind
        mov     x0, \origin + \kind
        b       unexpected
        .endr
        .endr

        .text
unexpected:
        ldr     x1, =board_stack_top
        mov     sp, x1
        mrs     x1, elr_el1
        b       board_trap

        .globl  board_reset
board_reset:
        ldr     x0, =vectors
        msr     vbar_el1, x0
        mov     x0, CPACR_FPEN
        msr     cpacr_el1, x0
        isb
        ldr     x0, =board_stack_top
        mov     sp, x0
        b       board_start

        .globl  board_semihost
board_semihost:
        hlt     0xf000
        ret
