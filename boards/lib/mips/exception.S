/* Calls board_exception and returns, in instructions that both MIPS32 and the R5900 have. */

#define CAUSE $13
#define EPC $14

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

        .text
        .set    noat
        .globl  board_exception_entry
board_exception_entry:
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
