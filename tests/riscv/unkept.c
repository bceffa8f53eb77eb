/* board: cv32e40p -DCYCLET_RISCV_CORE=<other_core.h> -Itests/riscv */
/* Another core's table lets any code through to the CV32E40P, whose mhpmevent has 16 bits. */
#include <cyclet/counters.h>

#include "check.h"

static void a_code_that_the_core_does_not_keep_is_unavailable(void)
{
    CHECK_EQUAL(cyclet_counter_program(2, "r10000", 0), CYCLET_ERR_UNAVAILABLE);
    CHECK_EQUAL(cyclet_counter_program(2, "r20", 0), 0);
}

int main(void)
{
    RUN(a_code_that_the_core_does_not_keep_is_unavailable);
    return check_status();
}
