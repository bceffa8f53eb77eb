/* With CYCLET_ENABLED=0, the loop has as many turns and needs no library. */
/* board: qemu-rv32 -DCYCLET_ENABLED=0 */
#include <cyclet/benchmark.h>

int main(void)
{
    int turns = 0;

    CYCLET_BENCHMARK ("all", 2, 5)
        turns++;
    CYCLET_BENCHMARK ("some", 2, UINT32_MAX) {
        if (++turns == 10)
            break;
    }
    return turns != 10;
}
