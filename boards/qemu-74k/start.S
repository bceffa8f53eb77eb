/* Reset and exceptions for MIPS32 release 2. Source: MIPS32 Privileged Resource Architecture. */

#define STATUS $12
#define CAUSE $13
#define EPC $14
#define EBASE $15, 1
#define CONFIG $16
#define STATUS_CU1 (1 << 29)
#define STATUS_MX (1 << 24)
#define K0_WRITE_BACK 3

/* A caller leaves room for its callee to store the four argument registers. */
#define STACK board_stack_top - 16

        .section .vectors, "ax"
        /* TLB refill, cache error, all others, and interrupts when Cause.IV is set. */
vectors:
        .irp    offset, 0x000, 0x100, 0x180, 0x200
        .org    \offset
        j       unexpected
        .endr

        .text
unexpected:
        la      $sp, STACK
        mfc0    $a0, CAUSE
        mfc0    $a1, EPC
        j       board_trap

        .globl  board_reset
board_reset:
        la      $t0, vectors
        mtc0    $t0, EBASE
        mfc0    $t0, CONFIG
        li      $t1, K0_WRITE_BACK
        ins     $t0, $t1, 0, 3
        mtc0    $t0, CONFIG
        /* This also clears BEV, ERL and IE: kernel mode, our vectors, interrupts off. */
        li      $t0, STATUS_CU1 | STATUS_MX
        mtc0    $t0, STATUS
        ehb
        la      $sp, STACK
        j       board_start

        .globl  board_uhi
board_uhi:
        move    $25, $a3
        sdbbp   1
        jr      $ra
