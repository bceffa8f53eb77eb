/* Every function of the decoder as a region. The rest is done by -finstrument-functions. */
/* board: cv32e40p */
#include <board.h>
#include <cyclet/cyclet.h>

#include "png.h"

static uint64_t memory[8192];

int main(void)
{
    png_prepare();
    if (cyclet_start("cycles,loads", memory, sizeof memory) < 0 || !png_decode())
        return 1;
    return cyclet_dump(board_write, NULL) < 0;
}
