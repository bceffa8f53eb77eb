/* Reset for ARMv5. There are no vectors: the model calls handlers itself and reports any trap. */

#define SUPERVISOR_WITH_IRQ 0x53

        .text
        .arm
        .globl  board_reset
        .type   board_reset, %function
board_reset:
        msr     cpsr_c, #SUPERVISOR_WITH_IRQ
        ldr     sp, =board_stack_top
        bl      board_start

        .globl  board_semihost
        .type   board_semihost, %function
board_semihost:
        svc     0x123456
        bx      lr
