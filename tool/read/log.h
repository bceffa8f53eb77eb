/* Sorts checked lines into dumps, and notes what is missing from each. Records are kept as text, so
 * a dump that nobody asks for costs no decoding. */
#ifndef TOOL_LOG_H
#define TOOL_LOG_H

#include <glib.h>

#include "read/scan.h"

#define DUMP_VERSION 1
#define MAX_RECORD 65536
#define MAX_DUMP_MIB 1024

struct dump {
    GString *records; /* each a struct record_head and its text */
    GString *damage;  /* messages, each ending in a NUL */
    unsigned faults;  /* messages, including those that were too many to keep */
    char *refusal;    /* why it cannot be read at all, or NULL */

    /* The records of the timeline's flushes in the same run, or NULL. The run's dumps share them,
     * and they grow as the log is read. A run with flushes alone gives a dump with no records. */
    GString **flushes;
};

struct record_head {
    uint64_t line;
    size_t length;
};

/* Goes through records. It starts with only `records` set. */
struct record_cursor {
    const GString *records;
    size_t next;
    uint64_t line;
    const char *text;
    size_t length;
};

bool record_cursor_next(struct record_cursor *cursor);
bool record_cursor_is(const struct record_cursor *cursor, const char *type);

void dump_note(struct dump *dump, const char *format, ...) G_GNUC_PRINTF(2, 3);
void dump_refuse(struct dump *dump, uint64_t line, const char *format, ...) G_GNUC_PRINTF(3, 4);
void dump_free(struct dump *dump);

struct log;

/* `found` gets each dump, to keep, as soon as it has ended or is refused. */
struct log *log_new(void (*found)(void *user, struct dump *dump), void *user);

/* For a reader that has no use for a timeline, and may never come to an end. */
void log_drop_flushes(struct log *log);

void log_feed(struct log *log, const char *bytes, size_t size);

/* Hands over a dump that has not ended, and frees the log. */
void log_close(struct log *log);

#endif
