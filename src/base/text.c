#include "text.h"

CYCLET_NO_FLOATS_BEGIN

size_t cyclet_length(const char *text)
{
    const volatile char *end = text; /* or the loop becomes a call of strlen */

    while (*end)
        end++;
    return (size_t)(end - text);
}

bool cyclet_string_equal(const char *a, const char *b)
{
    if (a == b)
        return true;
    for (; *a == *b; a++, b++)
        if (!*a)
            return true;
    return false;
}

const char *cyclet_skip_strings(const char *list, unsigned count)
{
    while (count)
        count -= !*list++;
    return list;
}

void cyclet_slice_of(struct cyclet_slice *slice, const char *text)
{
    slice->text = text;
    slice->length = text ? cyclet_length(text) : 0;
}

static bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

struct cyclet_slice cyclet_trim(const char *text, size_t length)
{
    while (length && is_space(text[length - 1]))
        length--;
    for (; length && is_space(*text); length--)
        text++;
    return (struct cyclet_slice){text, length};
}

bool cyclet_cut(struct cyclet_slice *rest, char separator, struct cyclet_slice *head)
{
    const char *text = rest->text;
    size_t length = rest->length;
    size_t at = 0;

    while (at < length && text[at] != separator)
        at++;

    bool found = at < length;
    *head = cyclet_trim(text, at);
    *rest = cyclet_trim(text + at + found, length - at - found);
    return found;
}

char cyclet_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static char fold(char c)
{
    return (char)(c == '_' ? '-' : cyclet_lower(c));
}

bool cyclet_name_equal(struct cyclet_slice typed, const char *name)
{
    if (!name)
        return false;
    for (size_t i = 0; i < typed.length; i++)
        if (!name[i] || fold(typed.text[i]) != fold(name[i]))
            return false;
    return !name[typed.length];
}

/* Doubles the digits once for each bit, which takes no division. */
char *cyclet_digits(char text[CYCLET_DIGITS], uint64_t value, unsigned base)
{
    char *end = text + CYCLET_DIGITS - 1;
    char *first = end - 1;

    *first = *end = 0;
    for (unsigned bits = 64; bits; bits--, value <<= 1) {
        unsigned carry = (unsigned)(value >> 63);

        for (char *digit = end; digit-- != first;) {
            unsigned twice = 2U * (unsigned char)*digit + carry;

            carry = twice >= base;
            *digit = (char)(carry ? twice - base : twice);
        }
        if (carry)
            *--first = 1;
    }
    for (char *digit = first; digit != end; digit++)
        *digit = cyclet_digit((unsigned char)*digit);
    return first;
}

void cyclet_append(struct cyclet_buffer *buffer, const char *text)
{
    while (*text && buffer->next + 1 != buffer->end)
        *buffer->next++ = *text++;
    *buffer->next = '\0';
}

CYCLET_NO_FLOATS_END
