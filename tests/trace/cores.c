/* A task that moves to another core inside a region, on the fake port. A step is a nanosecond. */
/* board: host -Itests/core/fake */
#include <cyclet/trace.h>
#include <stdio.h>

#include "fake.h"

static void write_line(void *user, const char *text, size_t length)
{
    (void)fwrite(text, 1, length, user);
}

int main(void)
{
    static uint64_t memory[4096], ring[1024];

    fake_reset();
    fake.head = fake.body = fake.tail = 0;
    cyclet_set_clock(1000000000);
    if (cyclet_start("cycles", memory, sizeof memory) < 0 ||
        cyclet_trace_start(ring, sizeof ring) < 0)
        return 1;
    cyclet_task_switch(memory, "mover");
    CYCLET_BEGIN("job");
    fake_run(100);
    cyclet_task_switch(NULL, NULL);
    fake.core = 1;
    if (cyclet_core_start() < 0)
        return 1;
    fake_run(1000);
    cyclet_task_switch(memory, "mover");
    CYCLET_BEGIN("step");
    fake_run(50);
    CYCLET_END("step");
    CYCLET_END("job");

    /* At half the rate, the same steps take twice as long. */
    cyclet_set_clock(500000000);
    fake_run(10);
    CYCLET_BEGIN("slower");
    fake_run(50);
    CYCLET_END("slower");
    return cyclet_dump(write_line, stdout) < 0;
}
