/* What an ELF file says of a target's memory: where the library's variables lie, what its constants
 * are, and how it stores a number. No debug information is used. */
#ifndef TOOL_FIRMWARE_H
#define TOOL_FIRMWARE_H

#include <libelf.h>
#include <stdint.h>

#include "probe/failure.h"

struct range {
    uint64_t address, size;
};

struct section {
    struct range range;
    const uint8_t *bytes; /* as loaded; NULL for one that starts as zeroes */
    bool writable;
};

struct firmware {
    const char *path;
    unsigned word;       /* the bytes in a pointer */
    bool big;            /* big-endian */
    bool arm;            /* of 32 or 64 bits */
    GArray *sections;    /* those that take up memory */
    GHashTable *symbols; /* a struct range for each whose name begins with cyclet_ */
    struct range build_id;
    Elf *elf;
};

/* NULL unless it is a program that starts cyclet, and has its symbols. */
struct firmware *firmware_open(const char *path, GError **error);
void firmware_free(struct firmware *firmware);

/* NULL if it has no such symbol. */
const struct range *firmware_symbol(const struct firmware *firmware, const char *name);

/* The section that has this address, or NULL. */
const struct section *firmware_section(const struct firmware *firmware, uint64_t address);

/* A number of up to 8 bytes, in the target's order. */
uint64_t firmware_number(const struct firmware *firmware, const uint8_t *bytes, unsigned width);

static inline bool range_holds(struct range outer, struct range inner)
{
    uint64_t offset = inner.address - outer.address;

    return inner.address >= outer.address && offset <= outer.size &&
           inner.size <= outer.size - offset;
}

#endif
