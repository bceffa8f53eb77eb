/* Dumps the same work after either kind of start, or says why the start failed. */
/* board: qemu-rv32 */
#include <board.h>
#include <cyclet/cyclet.h>

#include "check.h"

/* Another file defines this, to call one start or the other. */
int start(void *memory, size_t size);

static uint64_t memory[16384];
static volatile unsigned data[64];

int main(void)
{
    int error = start(memory, sizeof memory);

    if (error) {
        check_say(error == CYCLET_ERR_CONFLICT ? "conflict: " : "");
        check_say(error == CYCLET_ERR_UNAVAILABLE ? "unavailable: " : "");
        check_say(cyclet_error());
        check_say("\n");
        return 0;
    }
    for (unsigned call = 0; call < 60; call++) {
        CYCLET_BEGIN("frame");
        for (unsigned i = 0; i < call; i++)
            data[i] = data[i + 1];
        CYCLET_BEGIN("nops");
        NOPS(50);
        CYCLET_END("nops");
        CYCLET_END("frame");
    }
    cyclet_stop();
    return cyclet_dump(board_write, NULL) != 0;
}
