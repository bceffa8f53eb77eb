/* board: qemu-rv32 */
#include "board.h"

int measure(void (*sink)(void *user, const char *text, size_t length));

int main(void)
{
    return measure(board_write);
}
