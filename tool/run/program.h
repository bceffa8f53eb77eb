/* What `cyclet run` must know of an ELF file before it starts QEMU. */
#ifndef TOOL_PROGRAM_H
#define TOOL_PROGRAM_H

#include "elf/symbols.h"
#include "plugin/exchange.h"

struct program {
    const char *path;
    enum isa isa;
    uint64_t entry;
    uint64_t lowest;  /* the address at which its first section is loaded */
    GArray *handlers; /* the addresses in a Cortex-M's vector table */
    struct symbols *symbols;
};

/* False, with a complaint, if the file cannot be run. Clear the program in either case. */
bool program_open(struct program *program, const char *path);
void program_clear(struct program *program);

/* The plugin's job. NULL, with a complaint, if `until` is given and names no function. */
GByteArray *program_job(const struct program *program, const char *until, uint64_t limit);

#endif
