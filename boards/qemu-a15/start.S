/* Reset and exceptions for Armv7-A. Source: Arm Architecture Reference Manual, Armv7-A and -R. */

#define MODE_FIQ 0x11
#define MODE_IRQ 0x12
#define MODE_SVC 0x13
#define MODE_ABT 0x17
#define MODE_UND 0x1b
#define MODE_SYS 0x1f
#define MODE_STACK 0x10000
#define CPACR_CP10_CP11 (0xf << 20)
#define FPEXC_EN (1 << 30)
#define SPSR_THUMB 0x20

        .syntax unified
        .arm
        .fpu    vfpv3

        .section .vectors, "ax"
        .balign 32
        .globl  board_reset
        .type   board_reset, %function
board_reset:
        b       reset
        .irp    offset, 4, 8, 12, 16, 20, 24, 28
        b       trap\offset
        .endr

        .text
        /* The cause is the vector's offset. How far lr is past the instruction depends on that, and
         * on whether the instruction was Arm or Thumb. */
        .macro  trap offset, arm, thumb
trap\offset:
        mov     r0, #\offset
        mrs     r1, spsr
        tst     r1, #SPSR_THUMB
        subeq   r1, lr, #\arm
        subne   r1, lr, #\thumb
        b       unexpected
        .endm

        trap    4, 4, 2
        trap    8, 4, 2
        trap    12, 4, 4
        trap    16, 8, 8
        trap    20, 0, 0
        trap    28, 4, 4

        .weak   board_irq               /* absent from programs that are built without the library */
trap24: push    {r0-r3, r12, lr}
        ldr     r0, =board_irq
        cmp     r0, #0
        moveq   r0, #24
        subeq   r1, lr, #4
        beq     unexpected
        vpush   {d0-d7}
        vpush   {d16-d31}
        blx     r0
        vpop    {d16-d31}
        vpop    {d0-d7}
        pop     {r0-r3, r12, lr}
        subs    pc, lr, #4

unexpected:
        ldr     sp, =board_stack_top
        bl      board_trap

reset:  ldr     r0, =board_reset
        mcr     p15, 0, r0, c12, c0, 0  /* VBAR */
        mov     r0, #CPACR_CP10_CP11
        mcr     p15, 0, r0, c1, c0, 2
        isb
        mov     r0, #FPEXC_EN
        vmsr    fpexc, r0
        ldr     r0, =mode_stacks
        .irp    mode, MODE_FIQ, MODE_IRQ, MODE_ABT, MODE_UND, MODE_SYS
        cps     #\mode
        add     r0, r0, #MODE_STACK
        mov     sp, r0
        .endr
        cps     #MODE_SVC
        ldr     sp, =board_stack_top
        bl      board_start

        .globl  board_semihost
        .type   board_semihost, %function
board_semihost:
        svc     0x123456
        bx      lr

        .section .noinit, "aw", %nobits
        .balign 8
mode_stacks:
        .skip   5 * MODE_STACK
