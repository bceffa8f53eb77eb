/* One run of QEMU, with the plugin. */
#ifndef TOOL_EMULATOR_H
#define TOOL_EMULATOR_H

#include "run/program.h"

struct emulator {
    const char *qemu; /* NULL for the usual name */
    const char *machine;
    const char *cpu;  /* NULL for the machine's own */
    char **arguments; /* more for QEMU; ends in NULL */
    unsigned timeout; /* in seconds */
};

struct run {
    const struct outcome *outcome;
    const struct outcome_node *nodes;
    const struct outcome_address *addresses;
    int status; /* QEMU's */
    int signal; /* that this process got, or 0 */
    bool timed_out;
    GMappedFile *file;
};

/* The program's console goes to standard output. False, with a complaint, if nothing came of it. */
bool emulator_run(const struct emulator *emulator, const struct program *program,
                  const GByteArray *job, struct run *run);

void run_clear(struct run *run);

#endif
