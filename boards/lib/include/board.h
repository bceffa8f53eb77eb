/* What boards/run gives a program. It also defines BOARD_NAME ("qemu-rv32") and a macro named
 * after the board (BOARD_QEMU_RV32). */
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Copies the bytes to the console unchanged. A sink for cyclet_print; user is ignored. */
void board_write(void *user, const char *text, size_t length);

/* Ends the run as returning from main would. The low 8 bits are the exit status. */
__attribute__((noreturn)) void board_exit(int status);

#ifdef __cplusplus
}
#endif

#endif
