/* The tool's quick numbers against the C library's, on seeded values. */
#include "util/digits.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

#define TRIES 20000

/* Means of counts, which are often exact halves, and the neighbours of powers of ten. */
static double any_value(GRand *random)
{
    double power = pow(10, g_rand_int_range(random, -9, 21));

    switch (g_rand_int_range(random, 0, 5)) {
    case 0:
        return g_rand_int_range(random, -100, 100000) / (double)g_rand_int_range(random, 1, 17);
    case 1:
        return g_rand_int_range(random, 0, 100000) / 1000.0;
    case 2:
        return nextafter(power, g_rand_boolean(random) ? 0 : INFINITY);
    case 3:
        return power;
    default:
        return g_rand_double(random) * power;
    }
}

static void fixed_point_agrees_with_printf(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    char text[DIGITS_SIZE];

    for (unsigned i = 0; i < TRIES; i++) {
        double value = any_value(random);
        int decimals = g_rand_int_range(random, 0, i % 2 ? 4 : 23);
        g_autofree char *wanted = g_strdup_printf("%.*f", decimals, value);

        g_assert_cmpstr(fixed_point(text, value, (unsigned)decimals), ==, wanted);
    }
}

static void a_lossless_number_reads_back_the_same(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    char text[DIGITS_SIZE];

    for (unsigned i = 0; i < TRIES; i++) {
        double value = any_value(random);

        g_assert_cmpfloat(strtod(lossless(text, value), NULL), ==, value);
    }
    g_assert_cmpstr(lossless(text, 0.05), ==, "0.05");
    g_assert_cmpstr(lossless(text, 300), ==, "300.0");
    g_assert_cmpstr(lossless(text, 1.0 / 3), ==, "0.33333333333333331");
}

int main(void)
{
    fixed_point_agrees_with_printf();
    a_lossless_number_reads_back_the_same();
    return 0;
}
