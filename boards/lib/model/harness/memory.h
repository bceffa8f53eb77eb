/* The guest's memory as the harness sees it, and the ELF image that fills it. */
#ifndef MEMORY_H
#define MEMORY_H

#include "machine.h"

/* `address_mask` turns the program's addresses into physical ones, and `uncached` is the bit of
 * an address that bypasses the caches, if any. */
void memory_set_mapping(uint32_t address_mask, uint32_t uncached);
void memory_add_ram(uint32_t base, uint32_t size);
void memory_add_device(uint32_t base, uint32_t size, uc_cb_mmio_read_t read,
                       uc_cb_mmio_write_t write);
bool memory_is_cached(uint32_t address);

/* These fail the run outside RAM, and count as no access. */
uint8_t *memory_at(uint32_t address, uint32_t size);
uint32_t memory_word(uint32_t address);
void memory_set_word(uint32_t address, uint32_t value);

struct image {
    uint32_t entry;
    uint32_t code_start, code_end; /* spans the read-only executable sections */
};

/* Sets machine.big_endian from the file, which must be for that ELF machine. */
void image_open(const char *path, unsigned elf_machine);
struct image image_load(void);

#endif
