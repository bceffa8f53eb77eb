/* board.h for a program under Linux. */
#include <board.h>
#include <stdio.h>
#include <stdlib.h>

/* Flushed, so that neither a crash nor a fork changes what was written. */
void board_write(void *user, const char *text, size_t length)
{
    (void)user;
    (void)fwrite(text, 1, length, stdout);
    (void)fflush(stdout);
}

void board_exit(int status)
{
    exit(status);
}
