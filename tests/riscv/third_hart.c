/* board: qemu-rv32 -DCYCLET_CORES=2 */
/* Harts 2 and 3, in a build for two cores. Each sleeps while another works. */
#include "../../src/gate/core.h"
#include "../rtos/hart_jobs.h"
#include "check.h"

#include <cyclet/counters.h>
#include <cyclet/sample.h>
#include <cyclet/tasks.h>
#include <string.h>

static uint64_t memory[1024];

static void try_everything(void)
{
    static uint64_t other[256];
    uint64_t count;

    CHECK(cyclet_this_core() == &cyclet_cores[CYCLET_CORES]);
    CHECK(cyclet_core_start() == CYCLET_ERR_UNAVAILABLE);
    CHECK(cyclet_start("cycles", other, sizeof other) == CYCLET_ERR_UNAVAILABLE);
    check_sink(NULL, cyclet_error(), strlen(cyclet_error()));
    CHECK(check_heard("not below CYCLET_CORES"));
    CHECK_EQUAL(cyclet_counters_present(), 0);
    CHECK(cyclet_counter_read(0, &count) < 0);
    CHECK(cyclet_counter_program(0, "cycles", 0) < 0);
    CYCLET_BEGIN("stray");
    cyclet_poll();
    cyclet_task_switch(other, "stray");
    CHECK_EQUAL(cyclet_sample(0x100), 0);
    CYCLET_END("stray");
    cyclet_stop();
}

static void measure(void)
{
    CHECK_EQUAL(cyclet_core_start(), 0);
    CYCLET_BEGIN("nops");
    NOPS(10);
    CYCLET_END("nops");
}

static void a_hart_out_of_range_is_refused_and_disturbs_no_other(void)
{
    struct cyclet_stats stats;

    CHECK_EQUAL(cyclet_start("instructions", memory, sizeof memory), 0);
    on_hart(1, measure);
    on_hart(2, try_everything);
    on_hart(3, try_everything);
    on_hart(1, measure);
    measure();
    CHECK_EQUAL(check_get("nops", "instructions").total, 30);
    CHECK_EQUAL(check_get("nops", "instructions").flags, 0);
    CHECK(cyclet_get("stray", "instructions", &stats) < 0);
}

int main(void)
{
    RUN(a_hart_out_of_range_is_refused_and_disturbs_no_other);
    return check_status();
}
