/* The commands, and the options that main has read for them. */
#ifndef TOOL_COMMAND_H
#define TOOL_COMMAND_H

#include "model/view.h"
#include "read/input.h"

enum format {
    FORMAT_TABLE,
    FORMAT_JSON,
    FORMAT_MARKDOWN,
    FORMAT_HTML,
    FORMAT_CSV,
    FORMAT_FOLDED,
    FORMAT_CALLGRIND,
    FORMAT_C
};

struct options {
    enum format format;
    struct choice choice;
    struct selection selection;
    bool follow;
    GPtrArray *limits;      /* as typed */
    const char *second_elf; /* for diff's new log, where the first is not for both */
    uint64_t regions, hz;
    uint32_t counters; /* that the chip has, a bit for each; 0 if not given */
    const char *name;  /* of a constant plan, or NULL */
    char **operands;
    int operand_count;
};

/* Each returns the exit status. */
int command_report(const struct options *options);
int command_diff(const struct options *options);
int command_list(const struct options *options);
int command_plan(const struct options *options);
int command_doctor(const struct options *options);

#endif
