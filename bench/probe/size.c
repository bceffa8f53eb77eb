/* Small programs, for their sizes. With no flag it is the program without the library. */
/* board: qemu-m3 -DONE_REGION */
#include <cyclet/trace.h>

#include "board.h"

#define PAIR(name) \
    CYCLET_BEGIN(name); \
    CYCLET_END(name)

int main(void)
{
    board_write(NULL, "", 0);
#ifdef ONE_REGION
    static uint64_t memory[512];
    static const struct cyclet_choice cycles = {CYCLET_CYCLES, 0, NULL};
    struct cyclet_stats stats;

    if (cyclet_start_events(&cycles, 1, memory, sizeof memory) < 0)
        return 1;
#ifdef TRACE
    static uint64_t memory_of_ring[512];

    if (cyclet_trace_start(memory_of_ring, sizeof memory_of_ring) < 0)
        return 1;
#endif
    PAIR("a");
#ifdef TASKS
    cyclet_task_switch(memory, "task");
    CYCLET_ISR_BEGIN("tick");
    cyclet_poll();
    CYCLET_ISR_END("tick");
    cyclet_task_exit(memory);
#endif
#ifdef DUMP
    return cyclet_dump(board_write, NULL);
#endif
#ifdef RAM
    /* A byte of output for each that a further region takes, with its share of the hash tables. */
    struct cyclet_info before, after;

    (void)cyclet_get_info(&before);
    PAIR("b");
    (void)cyclet_get_info(&after);
    for (size_t bytes = after.memory_used - before.memory_used + 2 * sizeof(void *); bytes; bytes--)
        board_write(NULL, ".", 1);
#endif
    return cyclet_get_nth("a", 0, &stats);
#endif
}
