/* board: cv32e40p */
#include <cyclet/counters.h>

int main(void)
{
    static const struct cyclet_choice events[] = {{CYCLET_INSTRUCTIONS, 0, NULL},
                                                  {CYCLET_CV32E40P_LD, 0, NULL}};
    static uint64_t memory[CYCLET_MEMORY_SIZE(1, 2) / sizeof(uint64_t) + 1];
    struct cyclet_stats loads;

    if (cyclet_start_events(events, 2, memory, sizeof memory) < 0)
        return 1;
    CYCLET_BEGIN("three loads");
    __asm__ __volatile__(".rept 3\nlw t0, 0(sp)\n.endr" : : : "t0");
    CYCLET_END("three loads");
    return cyclet_get_nth("three loads", 1, &loads) < 0 || loads.total != 3;
}
