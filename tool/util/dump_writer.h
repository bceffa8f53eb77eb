/* Dumps that are made on the host. docs/reference/dump-format.md has the rules. */
#ifndef TOOL_DUMP_WRITER_H
#define TOOL_DUMP_WRITER_H

#include <glib.h>
#include <stdint.h>

struct dump_writer {
    GString *lines;
    GString *record; /* the one under way */
    uint32_t number, sequence, digest;
};

/* The dump's lines will be added to `lines`. */
void dump_writer_init(struct dump_writer *out, GString *lines, uint32_t number);

/* Begins a record, and so ends the one before. */
void dump_put_record(struct dump_writer *out, const char *type);

/* Its fields. The second is left out if 0, and the third if NULL. */
void dump_put_number(struct dump_writer *out, const char *key, uint64_t value);
void dump_put_number_if(struct dump_writer *out, const char *key, uint64_t value);
void dump_put_text(struct dump_writer *out, const char *key, const char *text);

/* Adds the `end` record, and frees what the writer holds. */
void dump_writer_finish(struct dump_writer *out);

#endif
