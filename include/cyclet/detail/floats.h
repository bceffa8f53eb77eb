/* Keeps what a mark runs off the floating-point and vector registers, so that its caller's values
 * can stay in them. Nothing here is for applications to use.
 *
 * Compilers use those registers for integers too: to spill, to copy and to vectorise. So every
 * function that a gate can reach, in the core and in a port, is defined between
 * CYCLET_NO_FLOATS_BEGIN and CYCLET_NO_FLOATS_END, or has the attribute CYCLET_NO_FLOATS. It calls
 * nothing of the C library's, and calls the user's code through cyclet_call_out.
 *
 * CYCLET_SPARES_FLOATS_ is 1 where that holds. Elsewhere a site clobbers those registers as a call
 * does: under an operating system's C library, with a lock of the user's, and where the compiler
 * has no way to promise, as on RISC-V and MIPS. */
#ifndef CYCLET_FLOATS_H
#define CYCLET_FLOATS_H

#include <cyclet/config.h>

#if !defined(__GNUC__) || !defined(__ELF__) || defined(__unix__) || defined(__linux__) || \
    defined(CYCLET_LOCK) || !(defined(__aarch64__) || defined(__ARM_ARCH_PROFILE))
#define CYCLET_SPARES_FLOATS_ 0
#elif defined(__clang__) || __GNUC__ >= 9
#define CYCLET_SPARES_FLOATS_ 1
#else
#define CYCLET_SPARES_FLOATS_ 0
#define CYCLET_OLD_COMPILER_ 1
#endif

/* Whether this file is being compiled for such registers. */
#if defined(__ARM_FP) || defined(__ARM_FEATURE_MVE)
#define CYCLET_HAS_FLOATS_ 1
#else
#define CYCLET_HAS_FLOATS_ 0
#endif

/* clang-format off */

#define CYCLET_PRAGMA_TEXT_(text) _Pragma(#text)
#define CYCLET_PRAGMA_(text) CYCLET_PRAGMA_TEXT_(text)

#if !CYCLET_SPARES_FLOATS_ || !CYCLET_HAS_FLOATS_
#define CYCLET_NO_FLOATS
#define CYCLET_NO_FLOATS_BEGIN
#define CYCLET_NO_FLOATS_END

#elif defined(__clang__)
#if !defined(__aarch64__)
#define CYCLET_NO_FLOATS __attribute__((target("no-fpregs")))
#elif __clang_major__ >= 16
#define CYCLET_NO_FLOATS __attribute__((target("+nofp+nosimd")))
#else
#define CYCLET_NO_FLOATS __attribute__((target("no-fp-armv8,no-neon")))
#endif
/* A Clang that did not know the attribute would only warn. A file may have no function. */
#define CYCLET_NO_FLOATS_BEGIN \
    _Pragma("clang diagnostic push") _Pragma("clang diagnostic error \"-Wignored-attributes\"") \
    _Pragma("clang diagnostic ignored \"-Wpragma-clang-attribute\"") \
    CYCLET_PRAGMA_(clang attribute push(CYCLET_NO_FLOATS, apply_to = function))
#define CYCLET_NO_FLOATS_END _Pragma("clang attribute pop") _Pragma("clang diagnostic pop")

#else
#define CYCLET_NO_FLOATS __attribute__((target("general-regs-only")))
#define CYCLET_NO_FLOATS_BEGIN _Pragma("GCC push_options") _Pragma("GCC target(\"general-regs-only\")")
#define CYCLET_NO_FLOATS_END _Pragma("GCC pop_options")
#endif

/* clang-format on */

#endif
