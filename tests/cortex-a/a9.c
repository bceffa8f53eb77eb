/* QEMU's Cortex-A9, whose PMU is known only by the core's part number, and never counts. */
/* board: qemu-a15 */
#include <cyclet/port.h>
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

/* No start gets this far here, so the port is asked. */
static void event_8_is_refused_as_a_raw_code_too(void)
{
    static struct cyclet_port port;
    static struct cyclet_unit unit;
    uint32_t counters = 0x2;

    cyclet_port_open(&port, &unit);
    CHECK(cyclet_port_check(&port, 0x08, 0, &counters));
    CHECK(!cyclet_port_check(&port, 0x07, 0, &counters));
    CHECK(!cyclet_port_check(&port, 0x68, 0, &counters));
}

int main(void)
{
    RUN(event_8_is_refused_as_a_raw_code_too);
    RUN(an_a9_gets_its_own_table_and_its_dead_counters_are_refused);
    return check_status();
}
