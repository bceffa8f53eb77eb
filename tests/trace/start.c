/* A timeline that is started while a task is preempted, after every instruction of a begin in turn.
 * The handler stands for the task that starts it. */
/* board: model-m7 */
#include <cyclet/trace.h>
#include <model.h>

#include "check.h"

static uint64_t memory[1024], ring[256];
static volatile bool begun, came_late;
static uint32_t delay; /* before the task goes on */

static void start_recording(void)
{
    CYCLET_ISR_BEGIN("other");
    came_late = begun;
    CHECK_EQUAL(cyclet_trace_start(ring, sizeof ring), 0);
    CYCLET_ISR_END("other");
    model_elapse(delay);
}

__attribute__((noinline)) static void call(void)
{
    CYCLET_BEGIN("region");
    begun = true;
    NOPS(20);
    CYCLET_END("region");
}

static uint64_t interruptions(void)
{
    struct cyclet_elapsed elapsed;

    CHECK_EQUAL(cyclet_get_elapsed("region", &elapsed), 0);
    return elapsed.interruptions;
}

/* The events are the two ends, the return from the handler, and the begin if that came later. */
static void a_begin_that_comes_after_the_start_is_recorded(void)
{
    came_late = false;
    for (uint32_t after = 1; !came_late; after++) {
        CHECK_EQUAL(cyclet_start("cycles", memory, sizeof memory), 0);
        call();
        begun = false;
        model_interrupt_after(after, start_recording);
        call();
        check_forget();
        CHECK_EQUAL(cyclet_dump(check_sink, NULL), 0);
        CHECK(check_heard(interruptions() ? "recorded,n=3*" : "recorded,n=4*"));
    }
}

static void so_is_one_that_first_has_the_clocks_to_compare(void)
{
    delay = 5000000;
    a_begin_that_comes_after_the_start_is_recorded();
}

int main(void)
{
    RUN(a_begin_that_comes_after_the_start_is_recorded);
    RUN(so_is_one_that_first_has_the_clocks_to_compare);
    return check_status();
}
