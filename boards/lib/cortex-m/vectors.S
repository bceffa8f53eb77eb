/* The Cortex-M vector table, with CMSIS's handler names. All are weak. */

#define INTERRUPTS 128

        .syntax unified
        .thumb

        .macro  handler name
        .weak   \name
        .thumb_set \name, unexpected
        .word   \name
        .endm

        .macro  interrupt number
        handler Interrupt\number\()_Handler
        .endm

        .text
        /* The cause is the exception number, and the address is the PC in the stacked frame. */
        .thumb_func
unexpected:
        mrs     r1, msp
        mov     r0, lr
        lsls    r0, r0, #29     /* EXC_RETURN bit 2: the frame is on the process stack */
        bpl     1f
        mrs     r1, psp
1:      ldr     r1, [r1, #24]
        mrs     r0, ipsr
        ldr     r2, =board_stack_top
        mov     sp, r2
        bl      board_trap

        .globl  board_semihost
        .thumb_func
board_semihost:
        bkpt    0xab
        bx      lr

        .section .vectors, "a"
        .word   board_stack_top
        .word   board_reset
        handler NMI_Handler
        handler HardFault_Handler
        handler MemManage_Handler
        handler BusFault_Handler
        handler UsageFault_Handler
        handler SecureFault_Handler
        .word   0, 0, 0
        handler SVC_Handler
        handler DebugMon_Handler
        .word   0
        handler PendSV_Handler
        handler SysTick_Handler

        .altmacro
        .set    count, 0
        .rept   INTERRUPTS
        interrupt %count
        .set    count, count + 1
        .endr
