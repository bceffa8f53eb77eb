/* Samples the decoder from the tick timer, which is left running and matched a period ahead. */
/* board: mor1kx */
#include <board.h>
#include <cyclet/sample.h>
#include <mor1kx.h>

#include "png.h"

#define PERIOD 3000 /* cycles */
#define DECODES 16

static uint64_t memory[1024], samples[2048];

static void interrupt_in(uint32_t cycles)
{
    spr_set(SPR_TTMR, TTMR_CONTINUOUS | (cycles ? TTMR_INTERRUPT : 0) |
                          ((spr_get(SPR_TTCR) + cycles) & TTMR_MATCH));
}

void board_tick(void);

void board_tick(void)
{
    interrupt_in(cyclet_sample(spr_get(SPR_EPCR)));
}

int main(void)
{
    png_prepare();
    interrupt_in(0);
    if (cyclet_start("cycles", memory, sizeof memory) < 0 ||
        cyclet_sample_start(NULL, PERIOD, samples, sizeof samples) < 0)
        return 1;
    interrupt_in(PERIOD);
    spr_set(SPR_SR, spr_get(SPR_SR) | SR_TICK);
    for (int i = 0; i < DECODES; i++)
        if (!png_decode())
            return 1;
    cyclet_sample_stop();
    return cyclet_dump(board_write, NULL) < 0;
}
