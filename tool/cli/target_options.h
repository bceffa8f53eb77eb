/* The options with which report and top read a target, and the source of dumps that they give. */
#ifndef TOOL_TARGET_OPTIONS_H
#define TOOL_TARGET_OPTIONS_H

#include <stdio.h>

#include "read/input.h"
#include "read/target.h"

extern struct target_choice target_options;
extern const char *target_save_path;

/* clang-format off */
#define TARGET_OPTIONS \
    {"gdb", "HOST:PORT", "read the target's memory through this GDB server; needs --elf", \
     .text = &target_options.gdb}, \
    {"timeout", "SECONDS", \
     "how long the server may take to answer (default: " G_STRINGIFY(TARGET_TIMEOUT) ")", \
     .count = &target_options.timeout, .most = 3600}, \
    {"no-resume", NULL, "never let a halted target run, even if the server has halted it", \
     .on = &target_options.no_resume}, \
    {"save", "FILE", "also write what is read to this file, as a log of dumps", \
     .text = &target_save_path}
/* clang-format on */

/* It starts as zeroes. */
struct target_source {
    struct target *target; /* NULL if the options name none */
    FILE *save;
    GString *dump; /* the last one */
    size_t given;  /* how much of it has been read */
};

/* Each complains if it fails. The first drops `elf` from the choice if it has nothing to name. */
bool target_source_open(struct target_source *source, struct choice *choice);
bool target_source_close(struct target_source *source);
bool target_source_save(struct target_source *source, const char *bytes, size_t size);

/* Reads the target, and saves the dump. */
bool target_source_fetch(struct target_source *source, GError **error);

/* For struct source: gives the last dump, once. `user` is the struct target_source. */
ssize_t target_source_read(void *user, int fd, char *bytes, size_t size);

/* For messages. */
const char *target_source_name(void);

#endif
