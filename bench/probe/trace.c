/* Warm marks, for bench/probe/trace to list. */
/* board: qemu-m3 */
#include <cyclet/cyclet.h>

#ifdef __arm__
#define EVENTS "cycles"
#else
#define EVENTS "cycles,instructions"
#endif

/* The trace shows what runs between the last two visits to such a pair of labels. */
#define TRACED(name, marks) \
    __attribute__((noinline)) static void name(void) \
    { \
        __asm__ __volatile__("from_" #name ":"); \
        marks; \
        __asm__ __volatile__("to_" #name ": nop"); \
    }

TRACED(outermost, CYCLET_BEGIN("pair"); CYCLET_END("pair"))
TRACED(nested, CYCLET_BEGIN("child"); CYCLET_END("child"))
TRACED(family, CYCLET_BEGIN("outer"); CYCLET_BEGIN("inner"); CYCLET_END("inner");
       CYCLET_END("outer"))

static uint64_t memory[512];

int main(void)
{
    if (cyclet_start(EVENTS, memory, sizeof memory) < 0)
        return 1;
    for (int i = 0; i < 50; i++)
        outermost();
    for (int i = 0; i < 50; i++)
        family();
    CYCLET_BEGIN("parent");
    for (int i = 0; i < 50; i++)
        nested();
    CYCLET_END("parent");
    return 0;
}
