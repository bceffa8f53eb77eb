/* A 64-bit sum that is cheap to add a word to. */
#ifndef CYCLET_SUM_H
#define CYCLET_SUM_H

#include "lock.h"

CYCLET_INLINE void cyclet_sum_add(uint64_t *sum, uint32_t count)
{
#if UINTPTR_MAX == UINT32_MAX && (defined(__clang__) || __GNUC__ >= 5) && \
    !(defined(__thumb2__) && defined(__OPTIMIZE_SIZE__))
    /* It is quicker to leave the high half alone until it changes, except where both halves are
     * loaded at once. */
    typedef uint32_t __attribute__((may_alias)) half;
    half *halves = (half *)sum;
    const unsigned low = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;

    if (CYCLET_RARELY(__builtin_add_overflow(halves[low], count, &halves[low])))
        halves[!low]++;
#else
    CYCLET_STORE64(*sum, *sum + count);
#endif
}

#endif
