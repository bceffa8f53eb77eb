/* Samples the decoder from the tick timer, which is left running and matched a period ahead.
 * Source: OpenRISC 1000 Architecture Manual 1.4. */
/* board: mor1kx */
#include <board.h>
#include <cyclet/sample.h>

#include "png.h"

enum {
    SR = 0x11,
    SR_TICK = 0x2,
    EPCR = 0x20,
    TTMR = 0x5000,
    TTCR = 0x5001
};

#define CONTINUOUS 0xc0000000U
#define INTERRUPTS 0x20000000U
#define MATCH 0x0fffffffU

#define PERIOD 3000 /* cycles */
#define DECODES 16

static uint64_t memory[1024], samples[2048];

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

static void interrupt_in(uint32_t cycles)
{
    set(TTMR, CONTINUOUS | (cycles ? INTERRUPTS : 0) | ((get(TTCR) + cycles) & MATCH));
}

void board_tick(void);

void board_tick(void)
{
    interrupt_in(cyclet_sample(get(EPCR)));
}

int main(void)
{
    png_prepare();
    interrupt_in(0);
    if (cyclet_start("cycles", memory, sizeof memory) < 0 ||
        cyclet_sample_start(NULL, PERIOD, samples, sizeof samples) < 0)
        return 1;
    interrupt_in(PERIOD);
    set(SR, get(SR) | SR_TICK);
    for (int i = 0; i < DECODES; i++)
        if (!png_decode())
            return 1;
    cyclet_sample_stop();
    return cyclet_dump(board_write, NULL) < 0;
}
