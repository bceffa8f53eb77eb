/* Comparing and making text, with no C library. */
#ifndef CYCLET_TEXT_H
#define CYCLET_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "compiler.h"

/* A piece of a longer text. */
struct cyclet_slice {
    const char *text;
    size_t length;
};

size_t cyclet_length(const char *text);
bool cyclet_string_equal(const char *a, const char *b);

/* The string that is `count` places on, in a list like "ab\0cd\0". */
const char *cyclet_skip_strings(const char *list, unsigned count);

/* The whole of a string. NULL gives an empty slice. */
void cyclet_slice_of(struct cyclet_slice *slice, const char *text);

/* The text without the white space around it. */
struct cyclet_slice cyclet_trim(const char *text, size_t length);

/* Moves what comes before the first `separator` from `rest` to `head`, drops the separator, and
 * trims both. If there is no separator, it moves all of `rest` and returns false. */
bool cyclet_cut(struct cyclet_slice *rest, char separator, struct cyclet_slice *head);

/* Equal but for letter case and '-' against '_'. `name` may be NULL. */
bool cyclet_name_equal(struct cyclet_slice typed, const char *name);

char cyclet_lower(char c);

/* `value` is below 16. */
CYCLET_NO_FLOATS static inline char cyclet_digit(unsigned value)
{
    return (char)(value + (value < 10 ? '0' : 'a' - 10));
}

/* Spells a number in base 10 or 16 at the end of `text`, and returns its first digit. */
#define CYCLET_DIGITS 21
char *cyclet_digits(char text[CYCLET_DIGITS], uint64_t value, unsigned base);

/* Room for a string. What does not fit is cut off, and the string is always ended. */
struct cyclet_buffer {
    char *next, *end;
};

void cyclet_append(struct cyclet_buffer *buffer, const char *text);

#endif
