/* board: qemu-rv32 */
#include "loop.c" // NOLINT(bugprone-suspicious-include): the same tests, as C++
