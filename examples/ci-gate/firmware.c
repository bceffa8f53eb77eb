/* A benchmark to gate on: fixed input, so that only a change in the code changes the counts. */
/* board: qemu-rv32 */
#include <board.h>
#include <cyclet/cyclet.h>

#define TAPS 16
#define SAMPLES 128

static uint64_t memory[1024];
static int16_t input[SAMPLES + TAPS], taps[TAPS], output[SAMPLES];

static void filter(void)
{
    CYCLET_SCOPE("filter");

    for (int i = 0; i < SAMPLES; i++) {
        int32_t sum = 0;

        for (int tap = 0; tap < TAPS; tap++)
            sum += input[i + tap] * taps[tap];
        output[i] = (int16_t)(sum >> 8);
    }
}

static uint32_t checksum(void)
{
    uint32_t sum = 0;

    for (int i = 0; i < SAMPLES; i++)
        sum = sum * 31 + (uint16_t)output[i];
    return sum;
}

int main(void)
{
    for (int i = 0; i < SAMPLES + TAPS; i++)
        input[i] = (int16_t)(i * 37 % 251);
    for (int tap = 0; tap < TAPS; tap++)
        taps[tap] = (int16_t)(tap + 1);

    if (cyclet_start("cycles,instructions", memory, sizeof memory) < 0)
        return -cyclet_dump(board_write, NULL);
    for (int block = 0; block < 10; block++) {
        CYCLET_SCOPE("block");

        filter();
        CYCLET_BEGIN("checksum");
        CYCLET_KEEP(checksum());
        CYCLET_END("checksum");
    }
    return -cyclet_dump(board_write, NULL);
}
