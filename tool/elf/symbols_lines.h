/* A program's DWARF line tables, as one. */
#ifndef TOOL_SYMBOLS_LINES_H
#define TOOL_SYMBOLS_LINES_H

#include <libelf.h>

#include "elf/symbols.h"

/* Empty if there are none. File names are kept in `text`. The image must be writable.
 * `name_at_zero` and `size` are of the function at address 0; the name is NULL if there is none. */
GArray *lines_read(Elf *elf, const char *name_at_zero, uint64_t size, GStringChunk *text);

/* Fills in the file and line, if they are known. Where several lines begin at the address, `first`
 * takes the outermost and not the innermost. */
void lines_find(const GArray *lines, uint64_t address, bool first, struct spot *spot);

/* In a sorted array whose elements begin with an address: how many are at or below this one. */
unsigned count_up_to(const GArray *array, uint64_t address);

#endif
