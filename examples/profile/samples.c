/* Samples the decoder from the machine timer, which is left running and matched a period ahead. */
/* board: cv32e40p */
#include <board.h>
#include <cyclet/sample.h>

#include "png.h"

#define PERIOD 3000 /* cycles */
#define DECODES 16

#define MTIMECMP (*(volatile uint64_t *)0x02004000)
#define MTIME (*(volatile uint64_t *)0x0200bff8)
#define MIE_TIMER 0x80

static uint64_t memory[1024], samples[2048];

static void interrupt_in(uint32_t cycles)
{
    MTIMECMP = cycles ? MTIME + cycles : UINT64_MAX;
}

__attribute__((interrupt, aligned(256))) static void on_timer(void)
{
    uintptr_t address;

    __asm__ volatile("csrr %0, mepc" : "=r"(address));
    interrupt_in(cyclet_sample(address));
}

int main(void)
{
    png_prepare();
    if (cyclet_start("cycles", memory, sizeof memory) < 0 ||
        cyclet_sample_start(NULL, PERIOD, samples, sizeof samples) < 0)
        return 1;
    interrupt_in(PERIOD);
    __asm__ volatile("csrw mtvec, %0; csrs mie, %1; csrsi mstatus, 8"
                     :
                     : "r"(on_timer), "r"(MIE_TIMER));
    for (int i = 0; i < DECODES; i++)
        if (!png_decode())
            return 1;
    cyclet_sample_stop();
    return cyclet_dump(board_write, NULL) < 0;
}
