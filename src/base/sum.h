/* A 64-bit sum that is cheap to add a word to. */
#ifndef CYCLET_SUM_H
#define CYCLET_SUM_H

#include "lock.h"

CYCLET_INLINE void cyclet_sum_add(uint64_t *sum, uint32_t count)
{
#if defined(__GNUC__) && UINTPTR_MAX == UINT32_MAX && !defined(__arm__)
    /* Without a carry flag, it is quicker to leave the high half alone until it changes. */
    typedef uint32_t __attribute__((may_alias)) half;
    half *halves = (half *)sum;
    const unsigned low = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;

    halves[low] += count;
    if (CYCLET_RARELY(halves[low] < count))
        halves[!low]++;
#else
    CYCLET_STORE64(*sum, *sum + count);
#endif
}

#endif
