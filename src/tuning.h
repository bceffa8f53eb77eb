/* What steers the compiler. None of it changes what the code does. */
#ifndef CYCLET_TUNING_H
#define CYCLET_TUNING_H

#include <cyclet/port.h>

/* What only makes the gates quicker is left out of a build for size or for debugging. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define CYCLET_FOR_SPEED 1
#else
#define CYCLET_FOR_SPEED 0
#endif

#if CYCLET_FOR_SPEED && defined(CYCLET_PORT_SKIMS)
#define CYCLET_SKIMS 1
#else
#define CYCLET_SKIMS 0
#endif

#if CYCLET_FOR_SPEED && (__GNUC__ >= 8 || __clang_major__ >= 13)
#define CYCLET_UNROLL _Pragma("GCC unroll 4")
#else
#define CYCLET_UNROLL
#endif

#ifdef __GNUC__
#define CYCLET_OUT_OF_LINE __attribute__((noinline))
#define CYCLET_BARRIER() __asm__ __volatile__("" : : : "memory")
typedef uintptr_t __attribute__((may_alias)) cyclet_word;
#else
#define CYCLET_OUT_OF_LINE
#define CYCLET_BARRIER() ((void)0)
typedef uintptr_t cyclet_word;
#endif

/* Goes before a call on the way out of a gate, where paths have met. GCC may copy the call into
 * each. That is harmless to a tail call, but otherwise one copy is followed by a jump to the
 * other's return, and costs more. A gate with `arrays` on its stack may not make tail calls. */
#ifndef CYCLET_NO_TAIL_CALLS_
#define CYCLET_NO_TAIL_CALLS_ 0
#endif
#if CYCLET_FOR_SPEED
#define CYCLET_ONE_PLACE(arrays) \
    do { \
        if (CYCLET_NO_TAIL_CALLS_ || (arrays)) \
            CYCLET_UNCOPIED_(); \
    } while (0)
#else
#define CYCLET_ONE_PLACE(arrays) ((void)0)
#endif

/* The first makes the compiler forget where a value came from. The second gives a variable whatever
 * is in a register, for an argument that is not used. */
#if CYCLET_FOR_SPEED
#define CYCLET_LET_GO(variable) __asm__ __volatile__("" : "+r"(variable))
#define CYCLET_ANYTHING(variable) __asm__ __volatile__("" : "=r"(variable))
#else
#define CYCLET_LET_GO(variable) ((void)0)
#define CYCLET_ANYTHING(variable) ((void)0)
#endif

#if CYCLET_FOR_SPEED && defined(CYCLET_PORT_LOAD_PAIR)
#define CYCLET_LOAD_PAIR CYCLET_PORT_LOAD_PAIR
#else
#define CYCLET_LOAD_PAIR(first, second, words) \
    ((first) = ((const cyclet_word *)(words))[0], (second) = ((const cyclet_word *)(words))[1])
#endif

#endif
