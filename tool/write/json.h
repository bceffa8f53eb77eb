/* JSON written as it goes. Jansson quotes the text, but its trees hold no integer from 2^63 up. */
#ifndef TOOL_JSON_H
#define TOOL_JSON_H

#include <stdio.h>

#include "model/profile.h"

#define JSON_FORMAT 1

/* Starts as {file}. The output is ASCII with no '<', so it can stand in an HTML script element. */
struct json {
    FILE *out;
    bool comma;
    unsigned depth;
};

/* Puts the next value of an array on a line of its own. */
void put_json_line(struct json *json);

/* Each value takes a key, which is NULL in an array and at the top. */
void put_json_open(struct json *json, const char *key, char bracket);
void put_json_close(struct json *json, char bracket);
void put_json_text(struct json *json, const char *key, const char *text); /* NULL is null */
void put_json_texts(struct json *json, const char *key, const GPtrArray *texts);
void put_json_count(struct json *json, const char *key, uint64_t value, bool known);
void put_json_real(struct json *json, const char *key, double value); /* NAN is null */
void put_json_bool(struct json *json, const char *key, bool value);
void put_json_flags(struct json *json, const char *key, uint32_t flags);

/* Nanoseconds as microseconds, with no rounding. */
void put_json_microseconds(struct json *json, const char *key, uint64_t ns);

/* To a millionth: shares need not be exact, and are easier to read when they are not. */
void put_json_share(struct json *json, const char *key, double share);

/* The keys "path", "context" and "context_kind". */
void put_json_place(struct json *json, const struct region *region);

#endif
