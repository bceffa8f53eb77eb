/* Ordinary C, with the C library and each kind of control flow that a compiler makes. */
/* board: host */
#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include "kept.h"

static jmp_buf escape;
static volatile int sink;
static volatile double real = 2;

KEPT static int fibonacci(int n)
{
    int sum = n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);

    sink = sum;
    return sum;
}

static int is_odd(int n);

KEPT static int is_even(int n)
{
    return n ? is_odd(n - 1) : 1;
}

KEPT static int is_odd(int n)
{
    return n ? is_even(n - 1) : 0;
}

KEPT static void thrower(void)
{
    longjmp(escape, 1);
}

KEPT static void between(void)
{
    thrower();
    sink++;
}

KEPT static void after(void)
{
    sink++;
}

KEPT static void catcher(void)
{
    if (!setjmp(escape))
        between();
    after();
    sink++;
}

KEPT static int chooses(int n)
{
    switch (n) {
    case 0:
        return sink + 3;
    case 1:
        return sink * 5;
    case 2:
        return sink ^ 9;
    case 3:
        return sink - 2;
    case 4:
        return sink << 4;
    case 5:
        return sink | 6;
    default:
        return 0;
    }
}

KEPT static int compare(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

int main(void)
{
    int numbers[8];

    sink = fibonacci(10);
    sink = is_even(100);
    for (int i = 0; i < 3; i++)
        catcher();
    for (int i = 0; i < 8; i++)
        numbers[i] = chooses(i);
    qsort(numbers, 8, sizeof *numbers, compare);
    printf("root %.4f\n", sqrt(real) - real / 3);
    return 0;
}
