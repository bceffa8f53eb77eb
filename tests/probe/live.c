/* A program for a slow board. It says what cyclet_get gives for a region that runs no more, and
 * then runs another for ever. */
/* board: cva6 */
#include <cyclet/cyclet.h>

#include "check.h"

static uint64_t memory[CYCLET_MEMORY_SIZE(2, 2) / 8];

int main(void)
{
    static const struct cyclet_choice events[] = {{CYCLET_CYCLES, 0, NULL},
                                                  {CYCLET_INSTRUCTIONS, 0, NULL}};
    struct cyclet_stats stats;

    if (cyclet_start_events(events, 2, memory, sizeof memory))
        return 1;
    for (unsigned i = 0; i < 5; i++) {
        CYCLET_BEGIN("setup");
        NOPS(100);
        CYCLET_END("setup");
    }
    if (cyclet_get_nth("setup", 0, &stats))
        return 1;
    check_say_number(stats.total);
    check_say("\n");
    for (;;) {
        CYCLET_BEGIN("spin");
        NOPS(200);
        CYCLET_END("spin");
    }
}
