/* The board's own tick handler. */
/* board: mor1kx */
#include "check.h"
#include "support.h"

static uint64_t memory[1024];

/* Time is skipped by moving the count to just before each match, where the board polls. */
static void the_board_polls_so_a_region_may_outlast_32_bits(void)
{
    CHECK_EQUAL(cyclet_start("cycles", memory, sizeof memory), 0);

    uint32_t began = spr_get(SPR_TTCR);
    CYCLET_BEGIN("long");
    for (uint32_t match = 1; match <= 20; match++) {
        spr_set(SPR_TTCR, (match << 28) - 50);
        NOPS(100);
    }
    CYCLET_END("long");

    uint64_t skipped = (UINT64_C(20) << 28) - began;
    CHECK_WITHIN(check_get("long", "cycles").total, skipped - 50000, skipped + 5000);
    CHECK_EQUAL(check_get("long", "cycles").flags, 0);
}

int main(void)
{
    RUN(the_board_polls_so_a_region_may_outlast_32_bits);
    return check_status();
}
