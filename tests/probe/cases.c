/* Turns another suite's program into a test of the probe. Link it with --wrap=main and
 * --wrap=cyclet_start_begin. What each case has measured is stopped at a checkpoint, and dumped. */
#include <board.h>
#include <cyclet/dump.h>
#include <stdbool.h>

#include "checkpoint.h"

/* NOLINTBEGIN(*-reserved-identifier,cert-dcl*): the linker has chosen these names. */
int __real_main(void);
int __wrap_main(void);
bool __real_cyclet_start_begin(void *memory, size_t size);
bool __wrap_cyclet_start_begin(void *memory, size_t size);

volatile uint32_t cases_are_over;

static void end_case(void)
{
    struct cyclet_info info;

    if (cyclet_get_info(&info))
        return;
    cyclet_stop();
    checkpoint();
    cyclet_dump(board_write, NULL);
    checkpoint();
}

bool __wrap_cyclet_start_begin(void *memory, size_t size)
{
    end_case();
    return __real_cyclet_start_begin(memory, size);
}

int __wrap_main(void)
{
    int status = __real_main();

    end_case();
    cases_are_over = 1;
    checkpoint();
    return status;
}
/* NOLINTEND(*-reserved-identifier,cert-dcl*) */
