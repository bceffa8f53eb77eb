#include "text.h"

size_t cyclet_length(const char *text)
{
    const volatile char *end = text; /* or the loop becomes a call of strlen */

    while (*end)
        end++;
    return (size_t)(end - text);
}

bool cyclet_same(const char *a, const char *b)
{
    if (a == b)
        return true;
    for (; *a == *b; a++, b++)
        if (!*a)
            return true;
    return false;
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

char cyclet_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static char fold(char c)
{
    return (char)(c == '_' ? '-' : cyclet_lower(c));
}

bool cyclet_spells(struct cyclet_slice typed, const char *name)
{
    if (!name)
        return false;
    for (size_t i = 0; i < typed.length; i++)
        if (!name[i] || fold(typed.text[i]) != fold(name[i]))
            return false;
    return !name[typed.length];
}
