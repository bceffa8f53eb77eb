/* The work to be profiled. It knows nothing of cyclet. */
#ifndef PNG_H
#define PNG_H

#include <stdbool.h>

/* Draws a small picture, and encodes it. */
void png_prepare(void);

/* Decodes it. False if the pixels differ from those that were drawn. */
bool png_decode(void);

#endif
