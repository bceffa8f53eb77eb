/* GCC's <limits.h> defines all that C asks for, but insists on including the C library's. */
