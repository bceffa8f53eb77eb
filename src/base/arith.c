#include "arith.h"

#include <stdbool.h>

/* Adds to a remainder, which stays below the divisor. Returns the carry into the quotient. */
static unsigned add_modulo(uint64_t *rest, uint64_t more, uint64_t divisor)
{
    bool carry = *rest >= divisor - more;

    *rest += carry ? more - divisor : more;
    return carry;
}

uint64_t cyclet_divide(uint64_t dividend, uint64_t divisor, uint64_t *remainder)
{
    uint64_t quotient = 0;
    unsigned bits = 64;

    for (; bits && !(dividend >> 56); bits -= 8)
        dividend <<= 8;
    for (*remainder = 0; bits; bits--, dividend <<= 1) {
        quotient += quotient + add_modulo(remainder, *remainder, divisor);
        quotient += add_modulo(remainder, dividend >> 63, divisor);
    }
    return quotient;
}

uint64_t cyclet_scale(uint64_t value, uint32_t factor, uint64_t divisor)
{
    uint64_t part;
    uint64_t whole = cyclet_divide(value, divisor, &part);
    uint64_t result = 0;
    uint64_t rest = 0;

    for (uint32_t bit = UINT32_C(1) << 31; bit; bit >>= 1) {
        if (bit > factor)
            continue;
        if (result >> 63)
            return UINT64_MAX;
        result += result + add_modulo(&rest, rest, divisor);
        if (factor & bit) {
            uint64_t more = whole + add_modulo(&rest, part, divisor);

            if (result + more < result)
                return UINT64_MAX;
            result += more;
        }
    }
    return result + (result != UINT64_MAX && rest >= divisor - rest);
}
