/* board: qemu-a15 */
#include "check.h"

static uint64_t memory[512];

/* QEMU's cycles are nanoseconds, and a sleep jumps to the board's next tick, 2^30 of them later. */
static void a_region_of_over_2_to_the_32_cycles_is_right_as_the_board_polls(void)
{
    CHECK_EQUAL(cyclet_start("cycles", memory, sizeof memory), 0);
    __asm__ volatile("wfi");
    CYCLET_BEGIN("long");
    for (int i = 0; i < 6; i++)
        __asm__ volatile("wfi");
    CYCLET_END("long");

    struct cyclet_stats stats = check_get("long", "cycles");
    CHECK_WITHIN(stats.total, (6ULL << 30) - 10000, (6ULL << 30) + 10000);
    CHECK_EQUAL(stats.flags, 0);
}

int main(void)
{
    RUN(a_region_of_over_2_to_the_32_cycles_is_right_as_the_board_polls);
    return check_status();
}
