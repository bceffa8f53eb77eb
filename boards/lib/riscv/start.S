/* Reset and traps for RISC-V in machine mode. */

#define MAX_HARTS 8
#define HART_STACK_BITS 16

        .weak   board_hart

        .section .vectors, "ax"
        .globl  board_reset
board_reset:
        j       reset

        /* The CV32E40P keeps only bits 31:8 of mtvec, and can add 4 for each interrupt number. */
        .option push
        .option norelax
        .option norvc
        .org    256
vectors:
        .rept   32
        j       trap
        .endr
        .option pop

        .text
trap:   la      sp, board_stack_top
        csrr    a0, mcause
        csrr    a1, mepc
        tail    board_trap

reset:
        .option push
        .option norelax
        la      gp, __global_pointer$
        .option pop
        la      tp, board_tls
        la      t0, vectors
        csrw    mtvec, t0
        la      sp, board_stack_top
        csrr    a0, mhartid
        bnez    a0, other_hart
        tail    board_start

other_hart:
        la      t0, hook
#if __riscv_xlen == 64
        ld      t0, (t0)
#else
        lw      t0, (t0)
#endif
        beqz    t0, park
        li      t1, MAX_HARTS
        bgeu    a0, t1, park
        la      sp, hart_stacks
        slli    t1, a0, HART_STACK_BITS
        add     sp, sp, t1
1:      lw      t1, board_started
        beqz    t1, 1b
        fence
        jalr    t0
park:   wfi
        j       park

        /* An undefined weak symbol is 0, which is out of a PC-relative address's reach on RV64. */
        .section .rodata.hook, "a"
        .balign 8
hook:
#if __riscv_xlen == 64
        .quad   board_hart
#else
        .word   board_hart
#endif

        /* The three instructions must be uncompressed and on one page (RISC-V Semihosting). */
        .section .text.board_semihost, "ax"
        .option norelax
        .option norvc
        .balign 16
        .globl  board_semihost
board_semihost:
        slli    zero, zero, 0x1f
        ebreak
        srai    zero, zero, 7
        ret

        .section .noinit, "aw", @nobits
        .balign 16
hart_stacks:
        .skip   (MAX_HARTS - 1) << HART_STACK_BITS
