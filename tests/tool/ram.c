/* A target with no console. The second dump is shorter than the first, which must not show. */
/* board: qemu-rv32 */
#include <cyclet/cyclet.h>

#include "check.h"

static uint64_t memory[1024];
char dump[4096];

__attribute__((noinline)) void dumped(void)
{
    __asm__ __volatile__("" : : : "memory");
}

int main(void)
{
    if (cyclet_start("cycles,instructions", memory, sizeof memory))
        return 1;
    CYCLET_BEGIN("earlier");
    CYCLET_END("earlier");
    if (cyclet_dump_to_ram(dump, 100) != CYCLET_ERR_MEMORY || dump[100] ||
        cyclet_dump_to_ram(dump, sizeof dump) ||
        cyclet_start("instructions", memory, sizeof memory))
        return 2;
    CYCLET_BEGIN("nops");
    NOPS(25);
    CYCLET_END("nops");
    if (cyclet_dump_to_ram(dump, sizeof dump))
        return 3;
    dumped();
    return 0;
}
