/* From logs to profiles. Whatever goes wrong is said on standard error. */
#ifndef TOOL_INPUT_H
#define TOOL_INPUT_H

#include <sys/types.h>

#include "model/profile.h"

/* Stands between the reader and read(2). */
struct source {
    ssize_t (*read)(void *user, int fd, char *bytes, size_t size);
    void *user;
    bool opens_nothing; /* the path is only a name for messages */
};

struct choice {
    int64_t dump; /* 1 is a log's first and -1 its last; 0 is all of them */
    bool flat;
    const char *elf;             /* the program that names addresses, or NULL */
    const struct source *source; /* or NULL */
};

/* Adds the chosen dumps of a log to *sum, which may start as NULL. "-" is standard input. Returns
 * a status; what survived of a partial dump is added all the same. */
int input_read(const char *path, const struct choice *choice, struct profile **sum);

/* Shows each dump as it arrives, until the log ends or standard output fails. Returns the worst
 * status of reading and of `show`. */
int input_follow(const char *path, const struct choice *choice,
                 int (*show)(void *user, const struct profile *profile), void *user);

#endif
