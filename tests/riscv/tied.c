/* board: qemu-rv32 */
/* A core whose event counters are all tied to 0. */
#include "check.h"
#include "played.h"

#include <string.h>

static uint64_t memory[512];

static void with_event_counters_tied_to_0_loads_are_unavailable_and_cycles_work(void)
{
    struct cyclet_stats stats;

    CHECK_EQUAL(cyclet_start("cycles,loads", memory, sizeof memory), 0);
    CYCLET_BEGIN("nops");
    NOPS(12);
    CYCLET_END("nops");
    CHECK_EQUAL(check_get("nops", "cycles").total, 12);
    CHECK_EQUAL(cyclet_get("nops", "loads", &stats), CYCLET_ERR_UNAVAILABLE);
    CHECK_EQUAL(cyclet_start("loads", memory, sizeof memory), CYCLET_ERR_UNAVAILABLE);
    check_sink(NULL, cyclet_error(), strlen(cyclet_error()));
    CHECK(check_heard("tied to 0"));
}

int main(void)
{
    play_counters();
    RUN(with_event_counters_tied_to_0_loads_are_unavailable_and_cycles_work);
    return check_status();
}
