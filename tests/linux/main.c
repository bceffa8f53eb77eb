/* One program for each machine, as the emulated one takes seconds to boot. Where there is a PMU it
 * is tested; -DPMU=1 or -DPMU=0 says that there must, or must not, be one. */
/* board: linux */
#include "support.h"

#ifdef PMU
static void the_machine_is_the_one_that_was_asked_for(void)
{
    CHECK_EQUAL(has_pmu(), PMU);
}
#endif

int main(void)
{
#ifdef PMU
    RUN(the_machine_is_the_one_that_was_asked_for);
#endif
    (void)set_in_guest("perf_event_paranoid", 2);
#ifndef ONLY_THREADS
    run_events();
    run_environment();
    if (has_pmu())
        run_pmu();
#endif
    run_threads();
    run_fork();
    run_signals();
    return check_status();
}
