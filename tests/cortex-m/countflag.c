/* An owner's SysTick whose COUNTFLAG is left to cyclet, in a build without the DWT. */
/* board: model-m7 -DCYCLET_SYSTICK_COUNTFLAG=1 -DCYCLET_CORTEX_M_DWT=0 */
#include <model.h>

#include "support.h"

static void poll_twice(void)
{
    cyclet_poll();
    cyclet_poll();
}

static void run_for(uint32_t cycles)
{
    CYCLET_BEGIN("r");
    model_elapse(cycles);
    CYCLET_END("r");
}

static void whole_periods_that_nothing_polls_are_flagged_at_any_phase(void)
{
    set_systick(9999, RUNNING | ON_CORE_CLOCK);
    start("cycles");
    CHECK(source_is("SysTick"));
    model_set_counter(MODEL_TIMER, 9000);
    run_for(32000);
    CHECK_EQUAL(check_get("r", "cycles").flags, CYCLET_FLAG_WRAPPED);
}

static void a_tick_may_poll_any_number_of_times(void)
{
    model_vector(MODEL_SYSTICK, poll_twice);
    set_systick(9999, RUNNING | INTERRUPTING | ON_CORE_CLOCK);
    start("cycles");
    run_for(100000);
    CHECK_TOTAL("r", "cycles", 100000, 102000, 0);
}

int main(void)
{
    RUN(whole_periods_that_nothing_polls_are_flagged_at_any_phase);
    RUN(a_tick_may_poll_any_number_of_times);
    return check_status();
}
