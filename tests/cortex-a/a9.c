/* QEMU's Cortex-A9, whose PMU is known only by the core's part number, and never counts. */
/* board: qemu-a15 */
#include <string.h>

#include "check.h"

static void an_a9_gets_its_own_table_and_its_dead_counters_are_refused(void)
{
    static uint64_t memory[1024];
    struct cyclet_info info;

    CHECK_EQUAL(cyclet_start(NULL, memory, sizeof memory), CYCLET_ERR_UNAVAILABLE);
    check_sink(NULL, cyclet_error(), strlen(cyclet_error()));
    CHECK(check_heard("stands still"));
    (void)cyclet_get_info(&info);
    CHECK(info.cpu && strcmp(info.cpu, "cortex-a9") == 0);
}

int main(void)
{
    RUN(an_a9_gets_its_own_table_and_its_dead_counters_are_refused);
    return check_status();
}
