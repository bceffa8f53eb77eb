/* A command describes itself once, in its own file. The parser, --help, the man page and shell
 * completion are all made from that description. To add a command, list it below and in main.c. */
#ifndef TOOL_COMMAND_H
#define TOOL_COMMAND_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Values stay valid until the program exits. A value called FILE may hold any bytes and completes
 * as a file's name; any other must be UTF-8. */
struct command_option {
    const char *name;  /* without the dashes; NULL ends a table */
    const char *value; /* what the help calls its value; NULL for a switch */
    const char *help;

    /* Where it goes. Set one of these. */
    bool *on;
    const char **text;
    GPtrArray **list;               /* each use adds its value; NULL until the first */
    uint64_t *count;                /* from 1 to `most` */
    unsigned *choice;               /* a position in `choices` */
    bool (*read)(const char *text); /* complains, and returns false, of a bad value */

    uint64_t most;
    const char *const *choices; /* ends in NULL; the help lists them */
};

struct command {
    const char *name;
    const char *operands;                 /* as the usage line shows them, or NULL */
    int least, most;                      /* how many */
    const char *summary;                  /* a few words, for the list of commands */
    const char *about;                    /* a paragraph on each line */
    const char *examples;                 /* a command on each line; may be NULL */
    const struct command_option *options; /* may be NULL */

    /* For completion: each word that the first operand may be, then NULL. Without it, files. */
    const char *(*operand_at)(unsigned index);

    int (*run)(int count, char **operands); /* returns the exit status */
};

extern const struct command command_report;
extern const struct command command_top;
extern const struct command command_diff;
extern const struct command command_check;
extern const struct command command_run_elf;
extern const struct command command_list;
extern const struct command command_plan;
extern const struct command command_doctor;

/* Reads the options after argv[0], and runs the command. Returns the exit status. */
int command_run(const struct command *command, int argc, char **argv);

/* Adds each name of a comma-separated list to *names, which may start as NULL. */
void add_names(GPtrArray **names, const char *list);

#define FOR_EACH_OPTION(each, command) \
    for (const struct command_option *(each) = (command)->options; (each) && (each)->name; (each)++)

#endif
