/* Numbers as printf writes them. A large report has millions, and printf is slow at them. */
#ifndef TOOL_DIGITS_H
#define TOOL_DIGITS_H

#include <stdint.h>

#define DIGITS_SIZE 64

/* Each returns the number, which lies somewhere in `text`. */
char *decimal(char text[DIGITS_SIZE], uint64_t value);
char *fixed_point(char text[DIGITS_SIZE], double value, unsigned decimals); /* as "%.*f" */

/* A finite value, so that it reads back the same: as "%.17g", unless six decimals will do. That
 * spares 0.05 its seventeen digits. */
char *lossless(char text[DIGITS_SIZE], double value);

#endif
