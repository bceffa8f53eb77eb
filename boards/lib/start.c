/* From a stack to main. The symbols are those of sections.ld. */
#include "runtime.h"

#ifdef BOARD_PICOLIBC
#include <stdlib.h>
#endif

typedef void (*constructor)(void);

extern const uint32_t board_data_image[];
extern uint32_t board_data_start[], board_data_end[], board_bss_start[], board_bss_end[];
extern const constructor board_init_start[], board_init_end[];

int main(int argc, char **argv);

volatile int board_started;

static size_t span(const void *start, const void *end)
{
    return (uintptr_t)end - (uintptr_t)start;
}

void board_start(void)
{
    static char *arguments[1];

    /* Not memcpy and memset: the program may have its own, which may use its variables. */
    for (size_t i = 0; i < span(board_data_start, board_data_end) / sizeof(uint32_t); i++)
        board_data_start[i] = board_data_image[i];
    for (size_t i = 0; i < span(board_bss_start, board_bss_end) / sizeof(uint32_t); i++)
        board_bss_start[i] = 0;
    for (size_t i = 0; i < span(board_init_start, board_init_end) / sizeof(constructor); i++)
        board_init_start[i]();
    __asm__ volatile("" ::: "memory");
    board_started = 1;
#ifdef BOARD_PICOLIBC
    exit(main(0, arguments)); /* which first calls what atexit was given */
#else
    board_exit(main(0, arguments));
#endif
}
