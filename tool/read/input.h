/* From logs to profiles. Whatever goes wrong is said on standard error. */
#ifndef TOOL_INPUT_H
#define TOOL_INPUT_H

#include "model/profile.h"

struct choice {
    int64_t dump; /* 1 is a log's first and -1 its last; 0 is all of them */
    bool flat;
    const char *elf; /* the program that names addresses, or NULL */
};

/* Adds the chosen dumps of a log to *sum, which may start as NULL. "-" is standard input. Returns
 * a status; what survived of a partial dump is added all the same. */
int input_read(const char *path, const struct choice *choice, struct profile **sum);

/* Shows each dump as it arrives, until the log ends or standard output fails. Returns the worst
 * status of reading and of `show`. */
int input_follow(const char *path, const struct choice *choice,
                 int (*show)(void *user, const struct profile *profile), void *user);

#endif
