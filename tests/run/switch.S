/* The timer's handler and the coroutine switch of machine.h. */
#define BEGIN(f) .globl f; .type f, %function; f:
#define END(f) .size f, . - f

    .text
#if defined __thumb__
    .syntax unified
BEGIN(arm_systick_isr)
    push {r3-r11, lr}
    mov r0, sp
    bl on_tick
    mov sp, r0
    pop {r3-r11, pc}
END(arm_systick_isr)

BEGIN(coroutine_switch)
    push {r3-r11, lr}
    str sp, [r0]
    mov sp, r1
    pop {r3-r11, pc}
END(coroutine_switch)

#elif defined __riscv
#define SIZE (__riscv_xlen / 8)
#if SIZE == 4
#define STORE sw
#define LOAD lw
#else
#define STORE sd
#define LOAD ld
#endif
.macro each_register op
    .irp n, 1,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
    \op x\n, \n * SIZE(sp)
    .endr
.endm

    .balign 4
BEGIN(vectors)
    addi sp, sp, -32 * SIZE
    each_register STORE
    csrr t0, mepc
    STORE t0, 0(sp)
    mv a0, sp
    call on_tick
    mv sp, a0
    LOAD t0, 0(sp)
    csrw mepc, t0
    each_register LOAD
    addi sp, sp, 32 * SIZE
    mret
END(vectors)

BEGIN(coroutine_switch)
    addi sp, sp, -32 * SIZE
    each_register STORE
    STORE sp, 0(a0)
    mv sp, a1
    each_register LOAD
    addi sp, sp, 32 * SIZE
    ret
END(coroutine_switch)

#else
.macro each_register op
    .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30
    \op x\n, [sp, \n * 8]
    .endr
.endm

    .balign 2048
BEGIN(vectors)
    .skip 0x280
    b interrupt
END(vectors)

/* The condition flags are kept in the top of the saved PC. */
BEGIN(interrupt)
    sub sp, sp, 256
    each_register str
    mrs x0, spsr_el1
    and x0, x0, 0xf0000000
    mrs x1, elr_el1
    orr x1, x1, x0, lsl 32
    str x1, [sp, 31 * 8]
    mov x0, sp
    bl on_tick
    mov sp, x0
    ldr x1, [sp, 31 * 8]
    mrs x0, spsr_el1
    lsr x2, x1, 60
    bfi x0, x2, 28, 4
    msr spsr_el1, x0
    and x1, x1, 0xffffffff
    msr elr_el1, x1
    each_register ldr
    add sp, sp, 256
    eret
END(interrupt)

BEGIN(coroutine_switch)
    sub sp, sp, 256
    each_register str
    mov x2, sp
    str x2, [x0]
    mov sp, x1
    each_register ldr
    add sp, sp, 256
    ret
END(coroutine_switch)
#endif
