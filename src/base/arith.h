/* Arithmetic with no help from the compiler's runtime, which some targets lack. */
#ifndef CYCLET_ARITH_H
#define CYCLET_ARITH_H

#include <stdint.h>

#include "compiler.h"

/* Returns the quotient. `divisor` is not 0. */
uint64_t cyclet_divide(uint64_t dividend, uint64_t divisor, uint64_t *remainder);

/* value * factor / divisor, rounded to nearest, with no overflow on the way. UINT64_MAX if the
 * result does not fit. */
uint64_t cyclet_scale(uint64_t value, uint32_t factor, uint64_t divisor);

/* Sets every bit below the highest that is set: 0x14 gives 0x1f. */
CYCLET_NO_FLOATS static inline uint32_t cyclet_ones_up_to(uint32_t value)
{
    for (unsigned shift = 1; shift < 32; shift *= 2)
        value |= value >> shift;
    return value;
}

#define CYCLET_RANDOM_SEED 0x9e3779b9U /* the same in every run, so that runs repeat */

/* The next of a sequence of pseudo-random numbers, none of them 0: Marsaglia's xorshift32. */
CYCLET_NO_FLOATS static inline uint32_t cyclet_xorshift(uint32_t bits)
{
    bits ^= bits << 13;
    bits ^= bits >> 17;
    return bits ^ bits << 5;
}

#endif
