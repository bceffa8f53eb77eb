/* Functions whose instructions can be counted by eye. Each macro is one instruction, but for
 * REPEAT, which is two. */
#if defined __thumb__
    .syntax unified
#define ENTER push {r4, lr}
#define RESTORE pop {r4, lr}
#define RETURN bx lr
#define CALL(f) bl f
#define JUMP(f) b f
#define SET(n) movs r4, n
#define REPEAT(to) subs r4, 1; bne to
#elif defined __riscv
#define ENTER mv t3, ra
#define RETURN ret
#define CALL(f) jal f
#define JUMP(f) j f
#define SET(n) li t2, n
#define REPEAT(to) addi t2, t2, -1; bnez t2, to
#define RESTORE mv ra, t3
#else
#define ENTER str x30, [sp, -16]!
#define RESTORE ldr x30, [sp], 16
#define RETURN ret
#define CALL(f) bl f
#define JUMP(f) b f
#define SET(n) mov x9, n
#define REPEAT(to) subs x9, x9, 1; b.ne to
#endif
#define BEGIN(f) .globl f; .type f, %function; f:
#define END(f) .size f, . - f

    .text
/* 2 + 100 * 3 + 1 + 1 + 2 = 306 of its own. */
BEGIN(known)
    ENTER
    SET(100)
1:  CALL(leaf)
    REPEAT(1b)
    CALL(jumps)
    CALL(runs_on)
    RESTORE
    RETURN
END(known)

/* 8. */
BEGIN(leaf)
    .rept 7
    nop
    .endr
    RETURN
END(leaf)

/* 3, and leaf by a tail call. */
BEGIN(jumps)
    nop
    nop
    JUMP(leaf)
END(jumps)

/* 2, and then the next function with no jump, as in libgcc. */
BEGIN(runs_on)
    nop
    nop
END(runs_on)

/* 1,001, which is longer than one of QEMU's blocks. Like much assembly, it has no size. */
    .type sizeless, %function
sizeless:
    .rept 500
    nop
    .endr
local_label:
    .rept 500
    nop
    .endr
    RETURN

#if defined __thumb__
/* 12, and leaf once: an instruction counts whether or not its condition holds. */
BEGIN(conditional)
    push {r4, lr}
    cmp r0, r0
    ittt ne
    addne r0, 1
    addne r0, 1
    blne leaf
    it ne
    popne {r4, pc}
    it eq
    bleq leaf
    it eq
    popeq {r4, pc}
    udf 0
END(conditional)
#endif
