/* What boards/run gives a program. It also defines BOARD_NAME ("qemu-rv32") and a macro named
 * after the board (BOARD_QEMU_RV32).
 *
 * With picolibc, stdout is the console and abort traps. There are no files and no clock. A program
 * may replace any function of the C library, and -nostdlib leaves them all out. On bare metal,
 * static C++ objects are constructed and never destroyed.
 *
 * An unexpected trap is reported with its cause: the exception number on Cortex-M, mcause on
 * RISC-V, Cause on MIPS, the vector's address over 0x100 on mor1kx, the vector's offset on the A15,
 * and ESR_EL1 or an interrupt's vector offset on the A53. */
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
