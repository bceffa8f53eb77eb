/* Console and exit for QEMU's Arm and RISC-V machines. Unlike a UART, a semihosting call takes the
 * same instructions however slowly the host reads, so runs repeat exactly.
 * Source: Arm, "Semihosting for AArch32 and AArch64", which RISC-V adopts. */
#include "runtime.h"

enum {
    SYS_OPEN = 0x01,
    SYS_CLOSE = 0x02,
    SYS_WRITE = 0x05,
    SYS_EXIT_EXTENDED = 0x20,
    APPLICATION_EXIT = 0x20026,
    /* The file ":tt" is standard output in mode "w" and standard error in mode "a". */
    MODE_W = 4,
    MODE_A = 8
};

/* In each instruction set's start-up code. */
uintptr_t board_semihost(uintptr_t operation, const uintptr_t *arguments);

static uintptr_t open_terminal(uintptr_t mode)
{
    /* Not a constant: a runaway stack may have overwritten those by the time a trap is reported,
     * and any other name would create a file on the host. */
    volatile char name[4];
    const uintptr_t arguments[] = {(uintptr_t)name, mode, sizeof name - 1};

    name[0] = ':';
    name[1] = 't';
    name[2] = 't';
    name[3] = '\0';
    return board_semihost(SYS_OPEN, arguments);
}

static void write_all(uintptr_t handle, const char *text, size_t length)
{
    while (length) {
        const uintptr_t arguments[] = {handle, (uintptr_t)text, length};
        size_t left = board_semihost(SYS_WRITE, arguments);

        if (left >= length)
            return;
        text += length - left;
        length = left;
    }
}

void board_write(void *user, const char *text, size_t length)
{
    static uintptr_t console; /* a handle is never 0 */

    (void)user;
    if (!console)
        console = open_terminal(MODE_W);
    write_all(console, text, length);
}

void board_write_error(const char *text, size_t length)
{
    const uintptr_t handle = open_terminal(MODE_A); /* not kept, for the same reason */

    write_all(handle, text, length);
    board_semihost(SYS_CLOSE, &handle);
}

void board_exit(int status)
{
    const uintptr_t arguments[] = {APPLICATION_EXIT, (uintptr_t)status & 0xff};

    for (;;)
        board_semihost(SYS_EXIT_EXTENDED, arguments);
}
