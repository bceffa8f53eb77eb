/* GCC's <stdint.h> hands over to the C library's, and some boards have none. */
#include <stdint-gcc.h>
