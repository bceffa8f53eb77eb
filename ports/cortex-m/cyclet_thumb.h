/* What a compiler will not do for the gates by itself. */
#ifndef CYCLET_THUMB_H
#define CYCLET_THUMB_H

#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define CYCLET_THUMB_TUNED_ 1
#else
#define CYCLET_THUMB_TUNED_ 0
#endif

/* Loads two words at once. A high register is one that compilers leave idle. Neither result may be
 * the base: Cortex-M3 erratum 602117. */
#if CYCLET_THUMB_TUNED_ && __ARM_ARCH_ISA_THUMB >= 2
typedef uint64_t __attribute__((may_alias, aligned(4))) cyclet_two_words_;
#define CYCLET_PORT_LOAD_PAIR(a, b, words) \
    __asm__("ldrd %0, %1, %2" : "=&h"(a), "=&r"(b) : "m"(*(const cyclet_two_words_ *)(words)))
#endif

#define CYCLET_PORT_COPY_OR_SET(to, from, constant) \
    __asm__ __volatile__(".syntax unified\n.if %c2\nmovs %0, %2\n.else\nmovs %0, %1\n.endif" \
                         : "=&l"(to) \
                         : "l"(from), "i"(constant) \
                         : "cc")

/* Calls a function of one argument from a rare path. The compiler is not told, or it would move
 * what the usual path holds out of the argument registers. */
#if CYCLET_THUMB_TUNED_ && defined(CYCLET_SITE_SKEWS_STACK_) && defined(CYCLET_FLOATS_)
#define CYCLET_CALL_ASIDE_(function, argument) \
    __asm__ __volatile__("push {r0-r3}\nmov r0, %0\n" CYCLET_SAVING_("bl %c1\n") "pop {r0-r3}" \
                         : \
                         : "r"(argument), "i"(function) \
                         : "memory", "cc", "r12", "lr" CYCLET_FLOATS_)
#else
#define CYCLET_CALL_ASIDE_(function, argument) (void)function(argument)
#endif

#endif
