/* Calls cyclet_poll() every 2^28 cycles, unless the program has a tick handler of its own.
 * Source: OpenRISC 1000 Architecture Manual 1.4. */
#include "runtime.h"

enum {
    SR = 0x11,
    SR_TICK = 0x2,
    TTMR = 0x5000
};

/* Continuous, and interrupting whenever the low 28 bits of the count are all ones. */
#define POLLING 0xefffffffU
#define PENDING 0x10000000U

/* Weak, for programs that are built without the library. */
__attribute__((weak)) void cyclet_poll(void);

static uint32_t get(uint32_t spr)
{
    uint32_t value;

    __asm__ volatile("l.mfspr %0, %1, 0" : "=r"(value) : "r"(spr));
    return value;
}

static void set(uint32_t spr, uint32_t value)
{
    __asm__ volatile("l.mtspr %0, %1, 0" : : "r"(spr), "r"(value));
}

static void poll(void)
{
    if (cyclet_poll)
        cyclet_poll();
    set(TTMR, get(TTMR) & ~PENDING);
}

__attribute__((weak, alias("poll"))) void board_tick(void);

__attribute__((constructor(101))) static void start_timer(void)
{
    void (*volatile handler)(void) = board_tick;

    if (handler != poll)
        return;
    set(TTMR, POLLING);
    set(SR, get(SR) | SR_TICK);
}
