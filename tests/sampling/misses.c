/* One function misses the cache, and another runs far longer. There is a dump for each event. */
/* board: model-74k */
#include <board.h>

#include "check.h"
#include "wiring.h"

static uint64_t memory[1024], samples[1024];
static volatile uint8_t large[64 * 1024];

__attribute__((noinline)) static void strider(void)
{
    for (unsigned i = 0; i < sizeof large; i += 32)
        (void)large[i];
}

__attribute__((noinline)) static void spinner(void)
{
    for (unsigned i = 0; i < 20000; i++)
        NOPS(16);
}

static int sample(const char *event, uint32_t period)
{
    if (cyclet_sample_start(event, period, samples, sizeof samples)) {
        check_say(cyclet_error());
        return 1;
    }
    wiring_connect(period);
    for (unsigned round = 0; round < 8; round++) {
        strider();
        spinner();
    }
    cyclet_sample_stop();
    return cyclet_dump(board_write, NULL);
}

int main(void)
{
    return cyclet_start("instructions", memory, sizeof memory) || sample("cycles", 5000) ||
           sample("l1d-misses", 50);
}
