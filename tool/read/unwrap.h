/* Mends a dump's line that was wrapped, and then had a timestamp or the like added to each part.
 * It tries the ways in which that can be done, and the checksum tells which one is right. */
#ifndef TOOL_UNWRAP_H
#define TOOL_UNWRAP_H

#include <stdbool.h>
#include <stddef.h>

#define UNWRAP_ROOM 4096
#define UNWRAP_PARTS 32

struct unwrapper {
    size_t parts;              /* that have begun; 0 if no line is under way */
    size_t ends[UNWRAP_PARTS]; /* of each in `text`. The first is the line's own start */
    char text[UNWRAP_ROOM];
    unsigned way; /* the one that worked last */
};

/* `head` runs from the line's '@' to the first line end. */
void unwrap_start(struct unwrapper *unwrapper, const char *head, size_t length);

/* Takes a printable character or a blank. */
void unwrap_add(struct unwrapper *unwrapper, char c);

/* At a line end. Offers each reading to `accept`, with the position of its '*', until it returns
 * true. Returns whether it did. */
bool unwrap_line_end(struct unwrapper *unwrapper,
                     bool (*accept)(void *user, const char *text, size_t star), void *user);

#endif
