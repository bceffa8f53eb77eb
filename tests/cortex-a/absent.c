/* A core whose PMU is missing, or does not count: QEMU's with pmu=off. */
/* board: qemu-a53 */
#include <cyclet/counters.h>
#include <string.h>

#include "check.h"

static void the_start_fails_and_says_why(void)
{
    static uint64_t memory[1024];

    CHECK_EQUAL(cyclet_start(NULL, memory, sizeof memory), CYCLET_ERR_UNAVAILABLE);
    check_sink(NULL, cyclet_error(), strlen(cyclet_error()));
    CHECK(check_heard("no standard PMU"));
    CHECK_EQUAL(cyclet_counters_present(), 0);
    CYCLET_BEGIN("nothing");
    cyclet_poll();
    CYCLET_END("nothing");
}

int main(void)
{
    RUN(the_start_fails_and_says_why);
    return check_status();
}
