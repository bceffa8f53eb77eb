/* What the start-up code of bare-metal boards shares. Programs see only board.h.
 *
 * A board defines board_reset, board_write and board_exit. board_reset sets a stack and calls
 * board_start. */
#ifndef BOARD_RUNTIME_H
#define BOARD_RUNTIME_H

#include <board.h>
#include <stdint.h>

/* start.c: sets up data and bss, runs constructors and main, and exits. Needs only a stack. */
_Noreturn void board_start(void);

/* start.c: nonzero from just before main, for other cores to wait on. */
extern volatile int board_started;

/* trap.c: reports an unexpected trap through board_write_error and exits with status 125. */
_Noreturn void board_trap(uintptr_t cause, uintptr_t address);

/* From a board that uses trap.c: writes to the simulator's standard error. */
void board_write_error(const char *text, size_t length);

#endif
