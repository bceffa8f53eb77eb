/* A program with no handler of its own, on QEMU. */
/* board: qemu-m3 */
#include "support.h"

static void the_board_polls_a_region_of_several_periods(void)
{
    const uint64_t period = 0x1000000;

    start("cycles");
    SLEEP();
    CYCLET_BEGIN("long");
    for (int i = 0; i < 4; i++)
        SLEEP();
    CYCLET_END("long");
    /* A tick's handler and the begin, which ran in the first period, are under 10,000 instructions.
     */
    CHECK_TOTAL("long", "cycles", 4 * period - 32000, 4 * period + 10, 0);
}

static void there_are_no_instructions_to_count(void)
{
    start("cycles,instructions");
    CYCLET_BEGIN("r");
    CYCLET_END("r");
    CHECK(source_is("SysTick") && is_unavailable("r", "instructions"));
}

int main(void)
{
    RUN(the_board_polls_a_region_of_several_periods);
    RUN(there_are_no_instructions_to_count);
    return check_status();
}
