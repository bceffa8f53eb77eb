/* Two harts share tasks, while events take turns and a timer gives the time. It ends with a region
 * open on each, stops at a checkpoint, and writes its own dump. */
/* board: qemu-rv64 -DCYCLET_CORES=2 */
#include <board.h>
#include <cyclet/dump.h>
#include <cyclet/sample.h>
#include <cyclet/trace.h>

#include "../rtos/hart_jobs.h"
#include "checkpoint.h"

static uint64_t memory[4096], samples[2][32], ring[512];
static void (*_Atomic work_of_each)(unsigned hart);
static char mover, stayers[2];
static volatile unsigned sink;

static void work_on_hart_1(void)
{
    work_of_each(1);
}

static void on_each_hart(void (*work)(unsigned hart))
{
    work(0);
    work_of_each = work;
    on_hart(1, work_on_hart_1);
}

static uint32_t read_timer(void)
{
    return MTIME[0];
}

static void join(unsigned hart)
{
    cyclet_core_start();
    cyclet_task_switch(NULL, NULL);
    cyclet_sample_start(NULL, 1000, samples[hart], sizeof samples[hart]);
}

static void fft(unsigned steps)
{
    CYCLET_BEGIN("fft");
    while (steps--)
        sink = sink + 1;
    cyclet_sample((uintptr_t)fft);
    CYCLET_END("fft");
}

static void lap(unsigned hart)
{
    fft(100 + 200 * hart);
    cyclet_task_switch(&mover, "mover");
    if (!hart)
        CYCLET_BEGIN("moved");
    fft(50);
    if (hart)
        CYCLET_END("moved");
    cyclet_task_switch(NULL, NULL);
}

static int ignore(void *user, const struct cyclet_load *load)
{
    (void)user, (void)load;
    return 0;
}

/* A dump has another hart's load up to its last switch or report, and a probe up to its last mark.
 */
static void hang(unsigned hart)
{
    cyclet_task_switch(&stayers[hart], hart ? "second" : "first");
    CYCLET_BEGIN("wait");
    cyclet_stop();
    cyclet_walk_load(NULL, CYCLET_SINCE_START, ignore, NULL);
}

int main(void)
{
    cyclet_use_timer(read_timer, 32, 10000000);
    if (cyclet_start("all,r3,r4,cpi", memory, sizeof memory))
        return 1;
    cyclet_keep_histogram("fft", "cycles");
    cyclet_set_deadline("fft", 1);
    cyclet_trace_start(ring, sizeof ring);
    on_each_hart(join);
    for (unsigned i = 0; i < 9; i++)
        on_each_hart(lap);
    on_each_hart(hang);
    checkpoint();
    cyclet_dump(board_write, NULL);
    checkpoint();
    return 0;
}
