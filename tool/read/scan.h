/* Finds a dump's lines in any stream of bytes, and checks each one. */
#ifndef TOOL_SCAN_H
#define TOOL_SCAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "read/unwrap.h"

#define SCAN_MARKER "@cyclet"
#define MAX_LINE 4096

struct scanned {
    uint64_t line;      /* of the log, from 1 */
    const char *damage; /* what is wrong with it; if NULL, the rest is set */
    const char *text;   /* from after the marker up to the '*' */
    size_t length;
    uint32_t checksum;
};

struct scanner {
    void (*take)(void *user, const struct scanned *line);
    void *user;

    /* The rest starts as zeroes. */
    uint64_t feeds, returns; /* LF and CR so far */
    uint64_t line;           /* on which the text began */
    size_t length;           /* 0 between lines */
    size_t star;             /* where the '*' is, or 0 */
    bool marked;             /* the marker and version are whole */
    char escape;             /* the kind of terminal sequence under way, or 0 */
    char text[MAX_LINE];

    /* To tell a marker that is cut short from an '@' in other text. */
    uint64_t column;       /* bytes since a line end or a sound line */
    uint64_t start_column; /* of the text */
    uint64_t sound_column; /* of the last sound line */
    size_t unbroken;       /* the text's length at its first space, or 0 */

    /* While a line may yet be unwrapped, its damage is held back. */
    struct unwrapper unwrapper;
    uint64_t wrapped_line;
    const char *held_damage;
    char wrapped_escape;
};

/* The stream may be cut into pieces anywhere. */
void scan_feed(struct scanner *scanner, const char *bytes, size_t size);
void scan_finish(struct scanner *scanner);

/* Reads a decimal number and moves past it. False if there is none, or it is over 64 bits. */
bool scan_number(const char **text, const char *end, uint64_t *value);

#endif
