/* A Cortex-M with only SysTick, as a HAL leaves it: before the first tick, with a tick that does
 * not poll, with one that polls but is held off, and with all well. Each prints both tables and a
 * dump. */
/* board: model-m7 */
#include <board.h>
#include <cyclet/tasks.h>
#include <model.h>

#include "../cortex-m/support.h"

#define PERIOD UINT64_C(64000)

static void never_polls(void)
{
}

static void polls(void)
{
    cyclet_poll();
}

static void stage(const char *name, model_handler tick, uint32_t period, bool masked)
{
    static char worker;

    cyclet_stop();
    model_variant(MODEL_M7, 0, MODEL_DWT_DEAD);
    model_polling = 0;
    model_vector(MODEL_SYSTICK, tick);
    set_systick(period - 1, RUNNING | INTERRUPTING | ON_CORE_CLOCK);
    start("cycles");
    cyclet_task_switch(&worker, "worker");
    model_elapse(3 * PERIOD);
    CYCLET_BEGIN("erase");
    if (masked)
        MASK();
    model_elapse(5 * PERIOD + PERIOD / 2);
    UNMASK();
    CYCLET_END("erase");

    check_say(name);
    check_say(" print\n");
    CHECK_EQUAL(cyclet_print(board_write, NULL), 0);
    check_say(name);
    check_say(" load\n");
    CHECK_EQUAL(cyclet_print_load("cycles", CYCLET_SINCE_START, board_write, NULL), 0);
    CHECK_EQUAL(cyclet_dump(board_write, NULL), 0);
}

static void every_stage_prints_and_dumps(void)
{
    stage("== early", never_polls, 1U << 24, false);
    stage("== unpolled", never_polls, PERIOD, false);
    stage("== masked", polls, PERIOD, true);
    stage("== sound", polls, PERIOD, false);
}

int main(void)
{
    RUN(every_stage_prints_and_dumps);
    return check_status();
}
