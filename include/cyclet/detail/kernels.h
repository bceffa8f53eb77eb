/* Code whose counts are known, for the self-test and the conformance suite. Nothing here is for
 * applications to use. The statements take no operands, so the compiler adds nothing to them.
 *
 * For another instruction set, define the five macros that each branch defines, in the
 * configuration header. LOAD and STORE move the word at the stack pointer to and from SCRATCH, a
 * register that calls clobber. LOOP runs one conditional branch `turns` times, up to 255. */
#ifndef CYCLET_KERNELS_H
#define CYCLET_KERNELS_H

#include <cyclet/config.h>

/* clang-format off */

#if defined(CYCLET_ASM_NOP_) || !defined(__GNUC__)
/* Supplied by the configuration header, or not to be had. */

#elif defined(__riscv)
#define CYCLET_ASM_SCRATCH_ "t0"
#define CYCLET_ASM_NOP_ "nop"
#define CYCLET_ASM_LOAD_ "lw t0, 0(sp)"
#define CYCLET_ASM_STORE_ "sw t0, 0(sp)"
#define CYCLET_ASM_LOOP_(turns) "li t0, " turns "\n1: addi t0, t0, -1\nbnez t0, 1b"

#elif defined(__or1k__)
#define CYCLET_ASM_SCRATCH_ "r11"
#define CYCLET_ASM_NOP_ "l.nop"
#define CYCLET_ASM_LOAD_ "l.lwz r11, 0(r1)"
#define CYCLET_ASM_STORE_ "l.sw 0(r1), r11"
#define CYCLET_ASM_LOOP_(turns) \
    "l.ori r11, r0, " turns "\n1: l.addi r11, r11, -1\nl.sfnei r11, 0\nl.bf 1b\nl.nop"

#elif defined(__mips__) && !defined(__mips16)
#define CYCLET_ASM_SCRATCH_ "$2"
#define CYCLET_ASM_NOP_ "nop"
#define CYCLET_ASM_LOAD_ "lw $2, 0($sp)"
#define CYCLET_ASM_STORE_ "sw $2, 0($sp)"
/* The R5900 may leave a loop of six instructions or fewer too early. */
#define CYCLET_ASM_LOOP_(turns) \
    ".set push\n.set noreorder\nli $2, " turns "\n1: addiu $2, $2, -1\n" \
    "nop\nnop\nnop\nnop\nnop\nbnez $2, 1b\nnop\n.set pop"

#elif defined(__arm__)
#define CYCLET_ASM_SCRATCH_ "r3"
#define CYCLET_ASM_NOP_ "nop"
#define CYCLET_ASM_LOAD_ "ldr r3, [sp]"
#define CYCLET_ASM_STORE_ "str r3, [sp]"
#define CYCLET_ASM_LOOP_(turns) ".syntax unified\nmovs r3, #" turns "\n1: subs r3, r3, #1\nbne 1b"

#elif defined(__aarch64__)
#define CYCLET_ASM_SCRATCH_ "x9"
#define CYCLET_ASM_NOP_ "nop"
#define CYCLET_ASM_LOAD_ "ldr x9, [sp]"
#define CYCLET_ASM_STORE_ "str x9, [sp]"
#define CYCLET_ASM_LOOP_(turns) "mov x9, #" turns "\n1: subs x9, x9, #1\nb.ne 1b"

#elif defined(__x86_64__)
#define CYCLET_ASM_SCRATCH_ "rax"
#define CYCLET_ASM_NOP_ "nop"
#define CYCLET_ASM_LOAD_ "{mov (%%rsp), %%rax|mov rax, [rsp]}"
#define CYCLET_ASM_STORE_ "{mov %%rax, (%%rsp)|mov [rsp], rax}"
#define CYCLET_ASM_LOOP_(turns) \
    "{mov $" turns ", %%eax|mov eax, " turns "}\n.Lturn%=: dec {%%eax|eax}\njnz .Lturn%="
#endif

#ifdef CYCLET_ASM_NOP_
#define CYCLET_ASM_(text) __asm__ __volatile__(text : : : CYCLET_ASM_SCRATCH_, "cc", "memory")
#define CYCLET_ASM_TIMES_(count, text) ".rept " #count "\n" text "\n.endr\n"

/* The stores put back what was loaded, so where there are any there must be a load. The compiler
 * takes a .rept for three lines, so keep a long run out of functions with branches or literals. */
#define CYCLET_KERNEL_(nops, loads, stores) \
    CYCLET_ASM_(CYCLET_ASM_TIMES_(nops, CYCLET_ASM_NOP_) \
                CYCLET_ASM_TIMES_(loads, CYCLET_ASM_LOAD_) \
                CYCLET_ASM_TIMES_(stores, CYCLET_ASM_STORE_))
#define CYCLET_KERNEL_LOOP_(turns) CYCLET_ASM_(CYCLET_ASM_LOOP_(#turns))
#endif

/* clang-format on */

#endif
