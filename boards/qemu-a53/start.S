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
        .if     \origin + \kind == 0x280
        b       irq
        .else
        mov     x0, \origin + \kind
        b       unexpected
        .endif
        .endr
        .endr

        /* Stores or loads the registers that a call may change. */
        .macro  registers do
        .set    at, 0
        .irp    n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 30
        \do     x\n, [sp, 512 + at]
        .set    at, at + 8
        .endr
        .irp    n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
        \do     q\n, [sp, 16 * \n]
        .endr
        .endm

        .text
        .weak   board_irq               /* absent from programs that are built without the library */
irq:    sub     sp, sp, 688
        registers str
        ldr     x1, =board_irq
        mov     x0, 0x280
        cbz     x1, unexpected
        blr     x1
        registers ldr
        add     sp, sp, 688
        eret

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
