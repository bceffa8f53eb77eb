/* Reset and exceptions for the mor1kx. Source: OpenRISC 1000 Architecture Manual 1.4. */

#define SPR_SR 0x11
#define SPR_EPCR 0x20
#define SPR_DCBIR 0x1803
#define SPR_ICBIR 0x2002
#define SR_CACHES 0x18
#define CACHE_WAY 4096
#define CACHE_LINE 32

#define TICK_TIMER 5
#define DTLB_MISS 9
#define ITLB_MISS 10
#define SYSCALL 12

/* A word for each register, below the 128 bytes that the ABI lets a leaf function use. */
#define FRAME (32 * 4 + 128)

        .macro  address register, symbol
        l.movhi \register, hi(\symbol)
        l.ori   \register, \register, lo(\symbol)
        .endm

        /* All that a C function may change, but r11, which the vector saves. */
        .macro  each_register action
        .irp    n, 3, 4, 5, 6, 7, 8, 9, 12, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31
        \action \n
        .endr
        .endm

        .macro  save n
        l.sw    4 * \n(r1), r\n
        .endm

        .macro  restore n
        l.lwz   r\n, 4 * \n(r1)
        .endm

        /* Calls the hook if the program has defined it, and is otherwise unexpected. */
        .macro  vector number, hook
        .org    0x100 * \number
        .ifnb   \hook
        l.addi  r1, r1, -FRAME
        save    11
        address r11, \hook
        l.j     call_hook
        l.nop
        .if     \number != TICK_TIMER /* whose default is in poll.c */
        .weak   \hook
\hook:
        .endif
        .endif
        l.j     unexpected
        l.ori   r3, r0, \number
        .endm

        .section .vectors, "ax"
        .org    0x100
        .globl  board_reset
board_reset:
        l.movhi r0, 0
        l.ori   r3, r0, CACHE_WAY
1:      l.addi  r3, r3, -CACHE_LINE
        l.mtspr r0, r3, SPR_ICBIR
        l.sfne  r3, r0
        l.bf    1b
        l.mtspr r0, r3, SPR_DCBIR
        l.mfspr r3, r0, SPR_SR
        l.ori   r3, r3, SR_CACHES
        l.mtspr r0, r3, SPR_SR
        address r1, board_stack_top
        l.j     board_start
        l.nop

        .irp    number, 2, 3, 4
        vector  \number
        .endr
        vector  TICK_TIMER, board_tick
        .irp    number, 6, 7, 8
        vector  \number
        .endr
        vector  DTLB_MISS, board_dtlb_miss
        vector  ITLB_MISS, board_itlb_miss
        vector  11
        vector  SYSCALL, board_syscall
        .irp    number, 13, 14
        vector  \number
        .endr

        .text
unexpected:
        address r1, board_stack_top
        l.j     board_trap
        l.mfspr r4, r0, SPR_EPCR

        /* EPCR and ESR are left to the hook, which can so choose where and in what mode to resume. */
call_hook:
        each_register save
        l.jalr  r11
        l.nop
        each_register restore
        restore 11
        l.addi  r1, r1, FRAME
        l.rfe
