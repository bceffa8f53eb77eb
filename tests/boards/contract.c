/* Writes bytes that a terminal driver would change, then ends as the flags say. */
#include <board.h>

int main(void)
{
    static const char text[] = BOARD_NAME "\n\r\0\xff.";

    board_write(NULL, text, sizeof text - 1);
#if defined(RETURN)
    return RETURN;
#elif defined(EXIT)
    board_exit(EXIT);
#elif defined(CRASH)
    __builtin_trap();
#elif defined(HANG)
    for (;;) {
    }
#endif
} /* NOLINT(clang-diagnostic-return-type): falling off main must give 0 */
