/* What surrounds a core in a test bench: 16 MiB of memory at address 0, and devices.h. */
#ifndef BOARD_RTL_MACHINE_H
#define BOARD_RTL_MACHINE_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Loads the flat image that argv[1] names, or exits with a message. */
void machine_load(int argc, char **argv, bool big_endian);

/* One bus transfer of the word that holds the address. Bit n of lanes enables bits 8n to 8n + 7.
 * False means that nothing answers there; such a read gives 0. A write may end the process. */
bool machine_read(uint32_t address, uint32_t *word);
bool machine_write(uint32_t address, uint32_t word, unsigned lanes);

#ifdef __cplusplus
}
#endif

#endif
