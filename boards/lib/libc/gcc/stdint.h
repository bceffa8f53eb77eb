/* GCC's <stdint.h> hands over to the C library's, and there is no C library. */
#include <stdint-gcc.h>
