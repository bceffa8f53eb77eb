/* A user's benchmark. */
/* board: mor1kx */
#include <board.h>
#include <cyclet/cyclet.h>

uint32_t filter(void);

static uint64_t memory[256];

int main(void)
{
    if (cyclet_start("cycles", memory, sizeof memory) < 0)
        return 1;
    CYCLET_BEGIN("filter");
    CYCLET_KEEP(filter());
    CYCLET_END("filter");
    return cyclet_dump(board_write, NULL) < 0;
}
