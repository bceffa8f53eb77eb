/* Comparing names. */
#ifndef CYCLET_TEXT_H
#define CYCLET_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* A piece of a longer text. */
struct cyclet_slice {
    const char *text;
    size_t length;
};

size_t cyclet_length(const char *text);
bool cyclet_same(const char *a, const char *b);

/* The text without the white space around it. */
struct cyclet_slice cyclet_trim(const char *text, size_t length);

/* Equal but for letter case and '-' against '_'. `name` may be NULL. */
bool cyclet_spells(struct cyclet_slice typed, const char *name);

char cyclet_lower(char c);

#endif
