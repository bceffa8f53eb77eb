#include "util/digits.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* Each is exact in a double. */
static const double tens[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9, 1e10,
                              1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20};

char *decimal(char text[DIGITS_SIZE], uint64_t value)
{
    char *digits = text + DIGITS_SIZE - 1;

    *digits = '\0';
    do
        *--digits = (char)('0' + value % 10);
    while (value /= 10);
    return digits;
}

/* The nearest whole number to value * scale. False if it is out of range, or too close to call. */
static bool round_product(double value, double scale, uint64_t *whole)
{
    double product = value * scale;

    if (signbit(product) || !(product < 1e18))
        return false;

    /* The fused form gives exactly what the product's own rounding lost. */
    double rest = (product - floor(product)) + fma(value, scale, -product);
    *whole = (uint64_t)((int64_t)product + (int64_t)rint(rest));
    return fabs(rest - rint(rest)) != 0.5;
}

char *fixed_point(char text[DIGITS_SIZE], double value, unsigned decimals)
{
    uint64_t whole;

    if (decimals >= G_N_ELEMENTS(tens) || !round_product(value, tens[decimals], &whole)) {
        snprintf(text, DIGITS_SIZE, "%.*f", (int)decimals, value);
        return text;
    }

    char *digits = decimal(text, whole);
    char *fraction = text + DIGITS_SIZE - 1 - decimals;
    if (!decimals)
        return digits;
    while (digits >= fraction)
        *--digits = '0';
    memmove(digits - 1, digits, (size_t)(fraction - digits));
    fraction[-1] = '.';
    return digits - 1;
}

char *lossless(char text[DIGITS_SIZE], double value)
{
    bool brief = round(value * 1e6) / 1e6 == value;
    unsigned decimals = 6;

    if (value < (brief ? 0 : 1e-4) || value >= 1e9)
        return g_ascii_dtostr(text, DIGITS_SIZE, value);
    while (!brief && decimals + 1 < G_N_ELEMENTS(tens) && value * tens[decimals] <= 1e16)
        decimals++;

    char *digits = fixed_point(text, fabs(value), decimals);
    for (char *last = strchr(digits, '\0') - 1; *last == '0' && last[-1] != '.'; last--)
        *last = '\0';
    return digits;
}
