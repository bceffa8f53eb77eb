/* Calls cyclet_poll() every 2^28 cycles, unless the program has a tick handler of its own. */
#include <mor1kx.h>

#include "runtime.h"

/* Continuous, and interrupting whenever the low 28 bits of the count are all ones. */
#define POLLING (TTMR_CONTINUOUS | TTMR_INTERRUPT | TTMR_MATCH)

/* Weak, for programs that are built without the library. */
__attribute__((weak)) void cyclet_poll(void);

static void poll(void)
{
    if (cyclet_poll)
        cyclet_poll();
    spr_set(SPR_TTMR, spr_get(SPR_TTMR) & ~TTMR_PENDING);
}

__attribute__((weak, alias("poll"))) void board_tick(void);

__attribute__((constructor(101))) static void start_timer(void)
{
    void (*volatile handler)(void) = board_tick;

    if (handler != poll)
        return;
    spr_set(SPR_TTMR, POLLING);
    spr_set(SPR_SR, spr_get(SPR_SR) | SR_TICK);
}
