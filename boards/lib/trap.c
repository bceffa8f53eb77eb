/* The report of a trap that the program did not ask for. */
#include "runtime.h"

#define SAY(text) board_write_error(text, sizeof(text) - 1)

enum {
    TRAP_STATUS = 125
};

static void say_hex(uintptr_t value)
{
    char digits[2 * sizeof value];
    size_t first = sizeof digits;

    do {
        digits[--first] = "0123456789abcdef"[value % 16];
        value /= 16;
    } while (value);
    board_write_error(digits + first, sizeof digits - first);
}

void board_trap(uintptr_t cause, uintptr_t address)
{
    SAY(BOARD_NAME ": unexpected trap, cause 0x");
    say_hex(cause);
    SAY(" at 0x");
    say_hex(address);
    SAY("\n");
    board_exit(TRAP_STATUS);
}
