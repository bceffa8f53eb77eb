/* A user's routine. The matrix is twice the size of mor1kx's data cache. */
/* board: mor1kx */
#include <stdint.h>

#define SIDE 64

static volatile uint32_t matrix[SIDE][SIDE];

uint32_t filter(void)
{
    uint32_t sum = 0;

    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++)
            sum += matrix[i][j];
    return sum;
}
