/* Three functions run the same loop 700, 200 and 100 times in each round. shares.sh reads the
 * dump. */
/* board: qemu-m3 */
#include <board.h>

#include "check.h"
#include "wiring.h"

#define SPINNER(name, turns) \
    __attribute__((noinline)) static void name(void) \
    { \
        for (unsigned i = 0; i < (turns); i++) \
            NOPS(16); \
    }

SPINNER(seventy, 700)
SPINNER(twenty, 200)
SPINNER(ten, 100)

/* In AArch32 the cycle counter samples only if regions leave it, and no other of QEMU's can. */
#ifdef BOARD_QEMU_A15
#define EVENTS "instructions"
#else
#define EVENTS "cycles"
#endif

static uint64_t memory[1024], samples[1024];

int main(void)
{
    uint32_t period = 3000;

    if (cyclet_start(EVENTS, memory, sizeof memory) ||
        cyclet_sample_start(wiring_event, period, samples, sizeof samples)) {
        check_say(cyclet_error());
        return 1;
    }
    wiring_connect(period);
    CYCLET_BEGIN("rounds");
    while (wiring_interrupts < 2500) {
        seventy();
        twenty();
        ten();
    }
    CYCLET_END("rounds");
    cyclet_sample_stop();
    return cyclet_print(board_write, NULL) || cyclet_dump(board_write, NULL);
}
