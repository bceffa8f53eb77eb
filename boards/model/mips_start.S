/* Reset and the timer interrupt, in instructions that both MIPS32 and the R5900 have. */

#define STATUS $12
#define CAUSE $13
#define EPC $14
#define STATUS_CU1 (1 << 29)
#define STATUS_TIMER (1 << 15)
#define STATUS_IE 1
#ifdef _MIPS_ARCH_R5900
#define STATUS_EIE (1 << 16)
#else
#define STATUS_EIE 0
#endif

/* A caller leaves room for its callee to store the four argument registers. */
#define ARGUMENTS 16
#define FRAME (ARGUMENTS + 20 * 4)

        .macro  each_scratch_register op
        .set    offset, ARGUMENTS + 8
        .irp    n, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 24, 25, 31
        \op     $\n, offset($sp)
        .set    offset, offset + 4
        .endr
        .endm

        /* The Emotion Engine's level-2 vector, at 0x80, is left empty. */
        .section .vectors, "ax"
        .irp    vector, 0x180, 0x200
        .org    \vector
        j       exception
        .endr

        .text
        .set    noat
exception:
        addiu   $sp, -FRAME
        each_scratch_register sw
        mfhi    $a0
        mflo    $a1
        sw      $a0, ARGUMENTS($sp)
        sw      $a1, ARGUMENTS + 4($sp)
        mfc0    $a0, CAUSE
        mfc0    $a1, EPC
        jal     board_exception
        lw      $a0, ARGUMENTS($sp)
        lw      $a1, ARGUMENTS + 4($sp)
        mthi    $a0
        mtlo    $a1
        each_scratch_register lw
        addiu   $sp, FRAME
        eret
        .set    at

        .globl  board_reset
board_reset:
        li      $t0, STATUS_CU1 | STATUS_EIE | STATUS_TIMER | STATUS_IE
        mtc0    $t0, STATUS
        la      $sp, board_stack_top - ARGUMENTS
        j       board_start

        .globl  board_semihost
board_semihost:
        .set    noreorder
        .word   0x7000003f      /* sdbbp, which the model takes from either core */
        jr      $ra
        nop
