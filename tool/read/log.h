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
};

struct record_head {
    uint64_t line;
    size_t length;
};

void dump_note(struct dump *dump, const char *format, ...) G_GNUC_PRINTF(2, 3);
void dump_refuse(struct dump *dump, uint64_t line, const char *format, ...) G_GNUC_PRINTF(3, 4);
void dump_free(struct dump *dump);

struct log;

/* `found` gets each dump, to keep, as soon as it has ended or is refused. */
struct log *log_new(void (*found)(void *user, struct dump *dump), void *user);
void log_feed(struct log *log, const char *bytes, size_t size);

/* Hands over a dump that has not ended, and frees the log. */
void log_close(struct log *log);

#endif
