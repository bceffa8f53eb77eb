/* Unoptimised Clang forms an address where a block first mentions it. That must not be at a mark.
 */
#include "check.h"

static uint64_t memory[1024];

static void regions_are_exact_though_the_same_block_goes_on_to_use_their_names(void)
{
    CHECK_EQUAL(cyclet_start("instructions", memory, sizeof memory), 0);
    CYCLET_BEGIN("outer");
    CYCLET_BEGIN("nops");
    NOPS(13);
    CYCLET_END("nops");
    cyclet_poll();
    CYCLET_ISR_BEGIN("handler");
    NOPS(5);
    CYCLET_ISR_END("handler");
    CYCLET_END("outer");
    check_say("");
    CHECK_EQUAL(check_get("nops", "instructions").total, 13);
    CHECK_EQUAL(check_get("handler", "instructions").total, 5);
    CHECK_EQUAL(check_get("outer", "instructions").total, 13);
    CHECK_EQUAL(check_get("outer", "instructions").flags, 0);
}

int main(void)
{
    RUN(regions_are_exact_though_the_same_block_goes_on_to_use_their_names);
    return check_status();
}
