/* Reset and exceptions for MIPS32 release 2. Source: MIPS32 Privileged Resource Architecture. */

#define COUNT $9
#define COMPARE $11
#define STATUS $12
#define CAUSE $13
#define EPC $14
#define EBASE $15, 1
#define CONFIG $16
#define STATUS_CU1 (1 << 29)
#define STATUS_MX (1 << 24)
#define STATUS_TIMER (1 << 15)
#define STATUS_IE 1
#define CAUSE_CODE 0x7c
#define K0_WRITE_BACK 3

/* A caller leaves room for its callee to store the four argument registers. */
#define STACK board_stack_top - 16

        .section .vectors, "ax"
        /* TLB refill, cache error, all others, and interrupts when Cause.IV is set. */
vectors:
        .irp    offset, 0x000, 0x100
        .org    \offset
        j       unexpected
        .endr
        .irp    offset, 0x180, 0x200
        .org    \offset
        j       dispatch
        .endr

        .text
        /* Only an interrupt is trusted to have come with a stack. */
dispatch:
        mfc0    $k0, CAUSE
        andi    $k0, CAUSE_CODE
        bnez    $k0, unexpected
        j       board_exception_entry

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
        /* This also clears BEV and ERL: kernel mode, our vectors. The timer is not yet due. */
        mfc0    $t0, COUNT
        addiu   $t0, -1
        mtc0    $t0, COMPARE
        li      $t0, STATUS_CU1 | STATUS_MX | STATUS_TIMER | STATUS_IE
        mtc0    $t0, STATUS
        ehb
        la      $sp, STACK
        j       board_start

        .globl  board_uhi
board_uhi:
        move    $25, $a3
        sdbbp   1
        jr      $ra
