/* The call site behind the marking macros. Nothing here is for applications to use.
 *
 * What lies between a region's code and the read of the counters is calibrated once and subtracted
 * everywhere, so it must be the same instructions everywhere. A compiler does not promise that of
 * a C call. CYCLET_SITE_(gate, name) is therefore one asm statement that forms the argument and
 * calls. It clobbers all that the ABI lets a callee clobber, but for the floating-point and vector
 * registers where floats.h spares them. Where it is not defined, the macros make plain calls and
 * the figures say "approximate".
 */
#ifndef CYCLET_SITE_H
#define CYCLET_SITE_H

#include <cyclet/detail/floats.h>

/* clang-format off */

/* Register names: p followed by each of ten digits. */
#define CYCLET_TEN_(p) p "0", p "1", p "2", p "3", p "4", p "5", p "6", p "7", p "8", p "9"
#define CYCLET_EIGHT_(p) p "0", p "1", p "2", p "3", p "4", p "5", p "6", p "7"
#define CYCLET_SIXTEEN_(p) CYCLET_TEN_(p), p "10", p "11", p "12", p "13", p "14", p "15"
#define CYCLET_UPPER_SIXTEEN_(p) p "16", p "17", p "18", p "19", CYCLET_TEN_(p "2"), p "30", p "31"

#if defined(CYCLET_SITE_) || !defined(__GNUC__)
/* Supplied by the configuration header, or not to be had. */

#elif defined(__riscv)
#ifdef __riscv_32e
#define CYCLET_INTEGERS_ "ra", "t0", "t1", "t2", "a0", "a1", "a2", "a3", "a4", "a5"
#else
#define CYCLET_INTEGERS_ "ra", "t0", "t1", "t2", "t3", "t4", "t5", "t6", CYCLET_EIGHT_("a")
#endif
#if defined(__riscv_float_abi_double) || (defined(__riscv_float_abi_single) && __riscv_flen == 32)
#define CYCLET_FLOATS_ , CYCLET_TEN_("ft"), "ft10", "ft11", CYCLET_EIGHT_("fa")
#elif defined(__riscv_flen) /* a callee keeps none of them whole */
#define CYCLET_FLOATS_ , CYCLET_SIXTEEN_("f"), CYCLET_UPPER_SIXTEEN_("f")
#else
#define CYCLET_FLOATS_
#endif
#if defined(__riscv_vector) && (defined(__clang__) || __GNUC__ >= 13)
#define CYCLET_VECTORS_ , CYCLET_SIXTEEN_("v"), CYCLET_UPPER_SIXTEEN_("v")
#else
#define CYCLET_VECTORS_
#endif
/* Relaxation would shorten some sites and not others. */
#define CYCLET_SITE_(gate, name) \
    __asm__ __volatile__(".option push\n.option norelax\nlla a0, %0\ncall %1\n.option pop" \
        : : "i"(name), "i"(gate) : "memory", CYCLET_INTEGERS_ CYCLET_FLOATS_ CYCLET_VECTORS_)
#ifndef __PIC__ /* It would also shorten an entry whose operation lies near gp or address 0. */
#define CYCLET_UNRELAXED_(function) __extension__({ \
    __typeof__(&(function)) address_; \
    __asm__(".option push\n.option norelax\nlla %0, %1\n.option pop" \
        : "=r"(address_) : "i"(function)); \
    address_; })
#endif

#elif defined(__or1k__) && !defined(__PIC__)
#define CYCLET_SITE_(gate, name) \
    __asm__ __volatile__("l.movhi r3, hi(%0)\nl.ori r3, r3, lo(%0)\nl.jal %1\nl.nop" \
        : : "i"(name), "i"(gate) : "memory", "cc", "r3", "r4", "r5", "r6", "r7", "r8", "r9", \
        "r11", "r12", "r13", "r15", "r17", "r19", "r21", "r23", "r25", "r27", "r29", "r31")

#elif defined(__mips__) && !defined(__PIC__) && !defined(__mips16) && _MIPS_SZPTR == 32 && \
    !(defined(__mips_isa_rev) && __mips_isa_rev >= 6)
#if __mips >= 4
#define CYCLET_CONDITIONS_ CYCLET_EIGHT_("$fcc")
#else
#define CYCLET_CONDITIONS_ "$fcc0"
#endif
#if !defined(__mips_hard_float)
#define CYCLET_FLOATS_
#elif defined(__mips_msa) /* a callee keeps no vector whole */
#define CYCLET_FLOATS_ , CYCLET_SIXTEEN_("$f"), CYCLET_UPPER_SIXTEEN_("$f"), CYCLET_CONDITIONS_
#elif __mips_fpr == 64 || defined(_ABIN32)
#define CYCLET_FLOATS_ , CYCLET_TEN_("$f"), CYCLET_TEN_("$f1"), CYCLET_CONDITIONS_, \
    "$f21", "$f23", "$f25", "$f27", "$f29", "$f31"
#else
#define CYCLET_FLOATS_ , CYCLET_TEN_("$f"), CYCLET_TEN_("$f1"), CYCLET_CONDITIONS_
#endif
#ifdef __mips_dsp
#define CYCLET_DSP_ , "$ac1hi", "$ac1lo", "$ac2hi", "$ac2lo", "$ac3hi", "$ac3lo"
#else
#define CYCLET_DSP_
#endif
#if defined(__mips_abicalls) && defined(__clang__) /* GCC keeps no value in gp */
#define CYCLET_GP_ , "$28"
#else
#define CYCLET_GP_
#endif
/* An o32 callee may store its arguments in 16 bytes that a leaf function has not set aside. */
#define CYCLET_SITE_(gate, name) \
    __asm__ __volatile__(".set push\n.set noreorder\n" \
        "lui $4, %%hi(%0)\naddiu $4, $4, %%lo(%0)\nlui $25, %%hi(%1)\naddiu $25, $25, %%lo(%1)\n" \
        "jalr $25\naddiu $sp, $sp, -16\naddiu $sp, $sp, 16\n.set pop" \
        : : "i"(name), "i"(gate) : "memory", "hi", "lo", "$1", "$2", "$3", "$4", "$5", "$6", "$7", \
        "$8", "$9", "$10", "$11", "$12", "$13", "$14", "$15", "$24", "$25", "$31" \
        CYCLET_FLOATS_ CYCLET_DSP_ CYCLET_GP_)

#elif defined(__arm__) && !defined(__PIC__) && (defined(__ARM_ARCH_ISA_THUMB) && __ARM_ARCH >= 5)
#if CYCLET_SPARES_FLOATS_
#define CYCLET_FLOATS_
#elif defined(__ARM_FEATURE_MVE) && defined(__clang__)
/* Clang has no name for the vector predicate in a list of clobbers, so it is saved instead. */
#define CYCLET_FLOATS_ , CYCLET_EIGHT_("d")
#define CYCLET_SAVING_(call) "vstr p0, [sp, #-8]!\n" call "vldr p0, [sp], #8\n"
#elif defined(__ARM_FEATURE_MVE)
#define CYCLET_FLOATS_ , CYCLET_EIGHT_("d"), "p0"
/* Clang objects to d16-d31 on an FPU without them, and only Neon shows that they are there. */
#elif defined(__ARM_FP) && __ARM_ARCH_PROFILE != 'M' && (defined(__ARM_NEON) || !defined(__clang__))
#define CYCLET_FLOATS_ , CYCLET_EIGHT_("d"), CYCLET_UPPER_SIXTEEN_("d")
#elif defined(__ARM_FP)
#define CYCLET_FLOATS_ , CYCLET_SIXTEEN_("s")
#else
#define CYCLET_FLOATS_
#endif
#ifndef CYCLET_SAVING_
#define CYCLET_SAVING_(call) call
#endif
#if __ARM_ARCH_ISA_THUMB >= 2
#define CYCLET_LOAD_(r, x) "movw " r ", #:lower16:" x "\nmovt " r ", #:upper16:" x "\n"
#else
#define CYCLET_LOAD_(r, x) "ldr " r ", 1f\nb 2f\n.balign 4\n1: .word " x "\n2:\n"
#endif
/* A leaf function may leave the stack aligned to 4 bytes where the ABI wants 8. */
#define CYCLET_ALIGNED_(call) \
    "mov r2, sp\nmovs r3, #7\nmvns r3, r3\nands r3, r2\nmov sp, r3\n" \
    "push {r2, r3}\n" call "pop {r2, r3}\nmov sp, r2\n"
#define CYCLET_CLOBBERS_ "memory", "cc", "r0", "r1", "r2", "r3", "r12", "lr" CYCLET_FLOATS_
#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
/* No M-profile instruction minds, so the library realigns only to run a user's callback. */
#define CYCLET_SITE_SKEWS_STACK_ 1
/* RAM is out of a bl's reach of flash, and a linker's veneer would be counted. To make up for the
 * long call, the site does the entry's work itself, from a record of the gate's arguments. */
#define CYCLET_SITE_READS_RECORD_ 1
#if __ARM_ARCH_ISA_THUMB >= 2
#define CYCLET_WITH_OPERANDS_(call) CYCLET_LOAD_("r0", "%c0") CYCLET_LOAD_("r1", "%c1") call
#else
#define CYCLET_WITH_OPERANDS_(call) \
    "ldr r0, 1f\nldr r1, 2f\n" call "b 3f\n.balign 4\n1: .word %c0\n2: .word %c1\n3:\n"
#endif
#define CYCLET_SITE_(gate, name) \
    __asm__ __volatile__(".syntax unified\n" \
        CYCLET_WITH_OPERANDS_("ldm r1, {r1, r2, r3}\nldr r3, [r3]\n" CYCLET_SAVING_("blx r3\n")) \
        : : "i"(name), "i"(&CYCLET_RECORD_OF_(gate)) : CYCLET_CLOBBERS_)
#else
#define CYCLET_SITE_(gate, name) \
    __asm__ __volatile__(".syntax unified\n" CYCLET_LOAD_("r0", "%c0") \
        CYCLET_ALIGNED_(CYCLET_LOAD_("r1", "%c1") "blx r1\n") \
        : : "i"(name), "i"(gate) : CYCLET_CLOBBERS_)
#endif

#elif defined(__aarch64__) && defined(__ELF__) && defined(__LP64__)
#if defined(__ARM_FEATURE_SVE)
#define CYCLET_FLOATS_ , CYCLET_SIXTEEN_("v"), CYCLET_UPPER_SIXTEEN_("v"), CYCLET_SIXTEEN_("p")
#elif defined(__ARM_FP) && !CYCLET_SPARES_FLOATS_
#define CYCLET_FLOATS_ , CYCLET_SIXTEEN_("v"), CYCLET_UPPER_SIXTEEN_("v")
#else
#define CYCLET_FLOATS_
#endif
#define CYCLET_SYMBOL_(gate) #gate
/* An operand that no instruction uses tells link-time optimisation that the gate is needed. */
#ifdef __PIC__
#define CYCLET_NEEDS_(gate)
#else
#define CYCLET_NEEDS_(gate) , "S"(gate)
#endif
/* Through the GOT, so that neither a PLT nor a veneer adds to some sites and not to others. */
#define CYCLET_SITE_(gate, name) \
    __asm__ __volatile__("adrp x0, %0\nadd x0, x0, :lo12:%0\n" \
        "adrp x16, :got:" CYCLET_SYMBOL_(gate) "\n" \
        "ldr x16, [x16, :got_lo12:" CYCLET_SYMBOL_(gate) "]\nblr x16" \
        : : "S"(name) CYCLET_NEEDS_(gate) \
        : "memory", "cc", CYCLET_SIXTEEN_("x"), "x16", "x17", "x18", "x30" CYCLET_FLOATS_)

#elif defined(__x86_64__) && defined(__ELF__) && defined(__LP64__) && !defined(__code_model_large__)
#if defined(__AVX512F__)
#define CYCLET_FLOATS_ , CYCLET_SIXTEEN_("xmm"), CYCLET_UPPER_SIXTEEN_("xmm"), CYCLET_EIGHT_("k")
#elif defined(__SSE__)
#define CYCLET_FLOATS_ , CYCLET_SIXTEEN_("xmm")
#else
#define CYCLET_FLOATS_
#endif
#ifdef _SOFT_FLOAT
#define CYCLET_X87_
#else
#define CYCLET_X87_ , "st", "st(1)", "st(2)", "st(3)", "st(4)", "st(5)", "st(6)", "st(7)"
#endif
/* Steps over the red zone and aligns the stack, as a leaf function has not. After the bar are the
 * same instructions for -masm=intel. */
#define CYCLET_SITE_(gate, name) \
    __asm__ __volatile__("{lea %P0(%%rip), %%rdi\nmov %%rsp, %%rax\nadd $-128, %%rsp\n" \
        "and $-16, %%rsp\npush %%rax\npush %%rax\ncall *" #gate "@GOTPCREL(%%rip)\npop %%rsp" \
        "|lea rdi, [rip + %P0]\nmov rax, rsp\nadd rsp, -128\nand rsp, -16\npush rax\npush rax\n" \
        "call qword ptr [rip + " #gate "@GOTPCREL]\npop rsp}" \
        : : "i"(name) : "memory", "cc", "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", \
        "r11" CYCLET_X87_ CYCLET_FLOATS_)
#endif

/* clang-format on */

#endif
