#include "arith.h"

#include <stdbool.h>

CYCLET_NO_FLOATS_BEGIN

/* Long division of a number whose high 64 bits are in `*rest`, which is below the divisor. The
 * quotient's bits move into `low` as the number's move out, and `*rest` ends as the remainder. */
static uint64_t divide_wide(uint64_t low, uint64_t divisor, uint64_t *rest)
{
    uint64_t high = *rest;

    for (unsigned bits = 64; bits; bits--) {
        bool carry = high >> 63;

        high = high << 1 | low >> 63;
        low <<= 1;
        if (carry || high >= divisor) {
            high -= divisor;
            low |= 1;
        }
    }
    *rest = high;
    return low;
}

uint64_t cyclet_divide(uint64_t dividend, uint64_t divisor, uint64_t *remainder)
{
    *remainder = 0;
    return divide_wide(dividend, divisor, remainder);
}

uint64_t cyclet_scale(uint64_t value, uint32_t factor, uint64_t divisor)
{
    uint32_t high = 0;
    uint64_t low = 0;

    /* Long multiplication, into 96 bits. */
    for (unsigned bits = 32; bits; bits--, factor <<= 1) {
        high = high << 1 | (uint32_t)(low >> 63);
        low <<= 1;
        if (factor >> 31) {
            low += value;
            high += low < value;
        }
    }
    /* Half of the divisor more makes the quotient round to nearest. */
    low += divisor / 2;
    high += low < divisor / 2;

    uint64_t rest = high;
    return rest < divisor ? divide_wide(low, divisor, &rest) : UINT64_MAX;
}

CYCLET_NO_FLOATS_END
