/* Reset and the vectors, in instructions that both MIPS32 and the R5900 have. */

#define STATUS $12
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

        /* The Emotion Engine's level-2 vector, at 0x80, is left empty. */
        .section .vectors, "ax"
        .irp    vector, 0x180, 0x200
        .org    \vector
        j       board_exception_entry
        .endr

        .text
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
