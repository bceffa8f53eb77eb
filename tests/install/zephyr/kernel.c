/* What the module needs of the kernel, for a program that does not boot it. */
/* board: qemu-rv32 -Itests/rtos */
#include <zephyr/kernel.h>

struct z_kernel _kernel; /* NOLINT(bugprone-reserved-identifier) */
