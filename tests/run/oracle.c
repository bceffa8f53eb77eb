/* The library measures calls of real code, in the same run in which `cyclet run` counts them. Each
 * region holds one call of the function of its name, and nothing else. */
/* board: qemu-rv32 */
#include <board.h>
#include <cyclet/cyclet.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "kept.h"

#define MEASURED(function) \
    KEPT static void measure_##function(void) \
    { \
        CYCLET_BEGIN(#function); \
        function(); \
        CYCLET_END(#function); \
    }

static uint64_t memory[1024];
static int numbers[64];
static char text[64];
static volatile float real;
static unsigned turn;

static int compare(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

KEPT static void sorts(void)
{
    for (unsigned i = 0; i < 64; i++)
        numbers[i] = (int)((i + turn) * 2654435761U >> 20);
    qsort(numbers, 3 * turn, sizeof *numbers, compare);
}

KEPT static void formats(void)
{
    snprintf(text, sizeof text, "%d %x", numbers[turn] * 977, turn);
}

KEPT static void computes(void)
{
    real = powf(sinf((float)turn) + 2, 1.5F);
}

MEASURED(sorts)
MEASURED(formats)
MEASURED(computes)

int main(void)
{
#ifdef __thumb__
    const char *event = "cycles";
#else
    const char *event = "instructions";
#endif

    if (cyclet_start(event, memory, sizeof memory) < 0)
        return 1;
    for (turn = 1; turn <= 20; turn++) {
        measure_sorts();
        measure_formats();
        measure_computes();
    }
    return -cyclet_dump(board_write, NULL);
}
