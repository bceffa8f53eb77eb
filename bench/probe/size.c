/* The smallest programs, for their sizes: REGIONS regions, read in code or, with PRINT, printed. */
/* board: qemu-m3 -DREGIONS=1 */
#include <cyclet/cyclet.h>

#include "board.h"

#define PAIR(name) \
    CYCLET_BEGIN(name); \
    CYCLET_END(name)

int main(void)
{
    board_write(NULL, "", 0);
#if REGIONS
    static uint64_t memory[512];
    static const struct cyclet_choice cycles = {CYCLET_CYCLES, 0, NULL};

#ifdef BY_NAME
    if (cyclet_start("cycles", memory, sizeof memory) < 0)
#else
    if (cyclet_start_events(&cycles, 1, memory, sizeof memory) < 0)
#endif
        return 1;
    (void)cycles;
    PAIR("a");
#if REGIONS == 9
    /* The same name, so that only the marks add to the image. */
    PAIR("a");
    PAIR("a");
    PAIR("a");
    PAIR("a");
    PAIR("a");
    PAIR("a");
    PAIR("a");
    PAIR("a");
#endif
#if defined(PRINT)
    return cyclet_print(board_write, NULL);
#elif defined(RAM)
    /* Calibration leaves room for two regions, so it is the fourth that is measured. */
    struct cyclet_info before, after;
    PAIR("b");
    PAIR("c");
    (void)cyclet_get_info(&before);
    PAIR("d");
    (void)cyclet_get_info(&after);
    for (size_t bytes = after.memory_used - before.memory_used; bytes; bytes--)
        board_write(NULL, ".", 1);
#else
    struct cyclet_stats stats;
    return cyclet_get_nth("a", 0, &stats);
#endif
#endif
    return 0;
}
