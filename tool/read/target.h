/* A target as a source of dumps: through a GDB server, or from saved memory. */
#ifndef TOOL_TARGET_H
#define TOOL_TARGET_H

#include <stdint.h>

#include "probe/failure.h"

#define TARGET_TIMEOUT 10

struct target_choice {
    const char *elf;
    const char *gdb;  /* HOST:PORT, or NULL */
    GPtrArray *ram;   /* IMAGE@ADDRESS each, or NULL */
    uint64_t timeout; /* in seconds; 0 is TARGET_TIMEOUT */
    bool no_resume;
};

struct target;

/* It connects at the first read. */
struct target *target_open(const struct target_choice *choice, GError **error);
void target_close(struct target *target);

/* The text of a dump, or NULL. Either way, a target that was running runs again. */
GString *target_read(struct target *target, GError **error);

/* Whether its dumps may have addresses for the ELF file to name. */
bool target_has_addresses(const struct target *target);

/* What the last read did to the target, in words; or NULL if it did not halt it. */
char *target_pause_words(const struct target *target);

#endif
