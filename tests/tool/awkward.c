/* Three dumps: of events chosen by constant, of a histogram that coarsens while it is being
 * written, and after a failed start. */
/* board: qemu-rv32 */
#include <board.h>
#include <cyclet/port.h>

static uint64_t memory[2048];
static bool stirred;

static void spin(unsigned turns)
{
    CYCLET_BEGIN("spin");
    while (turns--)
        CYCLET_FORGET(turns);
    CYCLET_END("spin");
}

static void stirring_sink(void *user, const char *text, size_t length)
{
    board_write(user, text, length);
    for (size_t i = 0; i + 4 < length && !stirred; i++) {
        stirred = text[i] == ',' && text[i + 1] == 'b' && text[i + 2] == 'i';
        for (unsigned turns = 90; stirred && turns < 300; turns++)
            spin(turns);
    }
}

int main(void)
{
    static const struct cyclet_choice choices[] = {{CYCLET_INSTRUCTIONS, 0, NULL},
                                                   {CYCLET_CYCLES, 0, "ticks"},
                                                   {CYCLET_QEMU_RISCV_DTLB_READ_MISS, 0, NULL}};

    if (cyclet_start_events(choices, 3, memory, sizeof memory))
        return 1;
    spin(1);
    if (cyclet_dump(board_write, NULL) || cyclet_start("instructions", memory, sizeof memory) ||
        cyclet_keep_histogram("spin", "instructions"))
        return 2;
    for (unsigned turns = 0; turns < 90; turns++)
        spin(turns);
    if (cyclet_dump(stirring_sink, NULL) || !cyclet_start("cylces", memory, sizeof memory))
        return 3;
    return cyclet_dump(board_write, NULL) != CYCLET_ERR_NOT_STARTED ||
           cyclet_dump(NULL, NULL) != CYCLET_ERR_ARGUMENT;
}
