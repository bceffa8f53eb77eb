/* A run's outcome, as an ordinary dump. */
#ifndef TOOL_RUN_DUMP_H
#define TOOL_RUN_DUMP_H

#include "run/emulator.h"

/* Adds the dump's lines to `lines`. `cut_short` says that the program had not reached its end. */
void run_dump(GString *lines, const struct run *run, struct symbols *symbols, const char *machine,
              bool cut_short);

#endif
