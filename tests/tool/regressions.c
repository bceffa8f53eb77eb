/* Three regressions that a mean over all calls does not show. It dumps and prints its results, once
 * as it is and once 50 times as dear. */
/* board: model-m55 */
#include <board.h>
#include <cyclet/tasks.h>

#include "check.h"

static uint64_t memory[4096];
static volatile unsigned data;

static __attribute__((noinline)) void descend(unsigned depth)
{
    CYCLET_BEGIN("descend");
    NOPS(200);
    if (depth > 1)
        descend(depth - 1);
    CYCLET_END("descend");
}

static void once(const char *name, unsigned work)
{
    cyclet_begin(name);
    while (work--)
        data++;
    cyclet_end(name);
}

static void often(unsigned calls)
{
    while (calls--) {
        CYCLET_BEGIN("often");
        NOPS(100);
        CYCLET_END("often");
    }
}

static int in_one_pass(unsigned scale)
{
    if (cyclet_start("cpu-cycles,ARM_PMU_INST_RETIRED,ipc,backend-stall-rate", memory,
                     sizeof memory))
        return 1;
    cyclet_task_switch(NULL, NULL);
    descend(10 * scale);
    descend(7 * scale);
    descend(2 * scale);
    cyclet_task_switch(memory, "worker");
    often(10 * scale);
    cyclet_task_switch(NULL, NULL);
    cyclet_stop();
    return cyclet_dump(board_write, NULL) || cyclet_print(board_write, NULL) ||
           cyclet_print_load(NULL, CYCLET_SINCE_START, board_write, NULL);
}

/* A region that runs once is seen by the events of only one pass. */
static int in_two_passes(unsigned scale)
{
    if (cyclet_start("instructions,loads,stores,branches,l1d-misses,l1i-misses", memory,
                     sizeof memory))
        return 1;
    once("init", 100 * scale);
    for (unsigned i = 0; i < 8; i++)
        once("loop", 1);
    return cyclet_dump(board_write, NULL);
}

int main(void)
{
    cyclet_set_clock(48000000);
    for (unsigned scale = 1; scale <= 50; scale += 49) {
        check_say("== one pass\n");
        if (in_one_pass(scale))
            return 1;
        check_say("== two passes\n");
        if (in_two_passes(scale))
            return 1;
    }
    return 0;
}
