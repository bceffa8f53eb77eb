/* One record's type and fields. Keys that nobody asks for are passed over. */
#ifndef TOOL_RECORD_H
#define TOOL_RECORD_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

struct record {
    const char *type;
    bool malformed; /* a field that was asked for is missing or unreadable */
    GString *text;
    GPtrArray *fields; /* each "key=value" */
    GPtrArray *decoded;
};

void record_init(struct record *record);
void record_clear(struct record *record);
void record_parse(struct record *record, const char *text, size_t length);

bool record_has(const struct record *record, const char *key);

/* A field that must be there. They give 0 and "" if it is not. */
uint64_t record_number(struct record *record, const char *key);
const char *record_text(struct record *record, const char *key);

/* A field that may be left out, for 0 or NULL. Text is valid UTF-8, and lasts until the next
 * record: a byte that is not part of a character is spelt out, as \xff. */
uint64_t record_number_if(struct record *record, const char *key);
uint32_t record_word_if(struct record *record, const char *key);
const char *record_text_if(struct record *record, const char *key);

#endif
