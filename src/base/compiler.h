/* What the library asks of the compiler beyond C11. Each has a plain fallback. */
#ifndef CYCLET_COMPILER_H
#define CYCLET_COMPILER_H

#include <cyclet/detail/floats.h>

/* An invariant of the library's own. It is never about what a user passed in. */
#if CYCLET_ASSERTS
#define CYCLET_ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())
#else
#define CYCLET_ASSERT(condition) ((void)0)
#endif

/* CYCLET_NOINLINE keeps a rare path's registers and stack out of its caller.
 *
 * CYCLET_ONE_COPY is for a function whose own instructions are calibrated. The compiler must not
 * make a special version of it for some callers.
 *
 * CYCLET_LINKED_BY_NAME is for a symbol that asm statements or the host tool refer to. It keeps its
 * name, its shape and every store to it. */
#if defined(__clang__)
#define CYCLET_NOINLINE __attribute__((noinline))
#define CYCLET_ONE_COPY __attribute__((used, noinline))
#define CYCLET_LINKED_BY_NAME __attribute__((used))
#elif defined(__GNUC__)
#define CYCLET_NOINLINE __attribute__((noinline))
#define CYCLET_ONE_COPY __attribute__((noipa))
#define CYCLET_LINKED_BY_NAME __attribute__((used, externally_visible))
#else
#define CYCLET_NOINLINE
#define CYCLET_ONE_COPY
#define CYCLET_LINKED_BY_NAME
#endif

/* The height of the stack as the present function was called. */
#ifdef __GNUC__
#define CYCLET_CALLERS_STACK(parameter) ((uintptr_t)__builtin_dwarf_cfa())
#else
#define CYCLET_CALLERS_STACK(parameter) ((uintptr_t) & (parameter))
#endif

/* Goes before a loop over the slots of a pass, in a function that is inlined with a constant
 * number of them. */
#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 8)
#define CYCLET_UNROLL _Pragma("GCC unroll 4")
#else
#define CYCLET_UNROLL
#endif

#endif
