/* Records on their way into a dump's lines. docs/dump-format.md has the rules. */
#ifndef CYCLET_DUMP_WRITER_H
#define CYCLET_DUMP_WRITER_H

#include "line.h"

struct cyclet_writer {
    struct cyclet_line line;
    uint32_t dump, sequence;
    uint32_t digest; /* of the lines so far */
};

void cyclet_writer_init(struct cyclet_writer *out, cyclet_sink sink, void *user, uint32_t dump);

/* A record is cyclet_record, any fields, and cyclet_record_end. It takes the lines that it needs.
 */
void cyclet_record(struct cyclet_writer *out, const char *type);
void cyclet_record_end(struct cyclet_writer *out);

void cyclet_field(struct cyclet_writer *out, const char *key, uint64_t value);

/* These two write nothing for 0 and for NULL. */
void cyclet_field_if(struct cyclet_writer *out, const char *key, uint64_t value);
void cyclet_field_text(struct cyclet_writer *out, const char *key, const char *text);

/* The last record, which vouches for all the lines before it. */
void cyclet_writer_finish(struct cyclet_writer *out);

/* ---- dump_histograms.c ---- */

void cyclet_dump_histograms(struct cyclet_writer *out);

/* ---- dump_load.c ---- */

void cyclet_dump_load(struct cyclet_writer *out);
void cyclet_dump_elapsed(struct cyclet_writer *out, const struct cyclet_region *region,
                         uint32_t id);

#endif
