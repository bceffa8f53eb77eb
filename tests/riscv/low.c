/* board: cv32e40p */
/* The linker forms an address below 2 KB in one instruction and any other in two. This program is
 * short, so that the library lies on both sides of that line. */
#include <cyclet/cyclet.h>

#include "check.h"

static uint64_t memory[CYCLET_MEMORY_SIZE(1, 1) / 8];

int main(void)
{
    static const struct cyclet_choice instructions = {CYCLET_INSTRUCTIONS, 0, NULL};
    struct cyclet_stats stats;

    if (cyclet_start_events(&instructions, 1, memory, sizeof memory))
        return 1;
    CYCLET_BEGIN("r");
    NOPS(10);
    CYCLET_END("r");
    if (cyclet_get_nth("r", 0, &stats))
        return 1;
    check_say_number(stats.total);
    check_say(" instructions\n");
    return stats.total != 10;
}
