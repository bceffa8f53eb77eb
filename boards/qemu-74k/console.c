/* Console and exit through the MIPS Unified Hosting Interface.
 * Source: QEMU, target/mips/tcg/sysemu/mips-semi.c. */
#include "runtime.h"

enum {
    UHI_EXIT = 1,
    UHI_OPEN = 2,
    UHI_WRITE = 5,
    WRITE_ONLY = 1,
    STANDARD_ERROR = 2
};

/* In start.S. */
intptr_t board_uhi(intptr_t first, intptr_t second, intptr_t third, int operation);

static void write_all(intptr_t file, const char *text, size_t length)
{
    while (length) {
        intptr_t written = board_uhi(file, (intptr_t)text, (intptr_t)length, UHI_WRITE);

        if (written <= 0)
            return;
        text += written;
        length -= (size_t)written;
    }
}

void board_write(void *user, const char *text, size_t length)
{
    /* QEMU sends descriptor 1, like 2, to its standard error. */
    static const char standard_output[] = "/dev/fd/1";
    static intptr_t console;

    (void)user;
    if (!console)
        console = board_uhi((intptr_t)standard_output, WRITE_ONLY, 0, UHI_OPEN);
    write_all(console, text, length);
}

void board_write_error(const char *text, size_t length)
{
    write_all(STANDARD_ERROR, text, length);
}

void board_exit(int status)
{
    for (;;)
        board_uhi(status & 0xff, 0, 0, UHI_EXIT);
}
