/* All that stb needs of a C library's <stdlib.h>. */
#ifndef PROFILE_STDLIB_H
#define PROFILE_STDLIB_H

#include <stddef.h>

#define abs(value) __builtin_abs(value)

#endif
