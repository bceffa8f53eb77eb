/* Plain byte loops, weak so that a program's own versions win. */
#include <stdint.h>
#include <string.h>

#define WEAK __attribute__((weak))

static void copy_upwards(unsigned char *to, const unsigned char *from, size_t size)
{
    while (size--)
        *to++ = *from++;
}

WEAK void *memcpy(void *to, const void *from, size_t size)
{
    copy_upwards(to, from, size);
    return to;
}

WEAK void *memmove(void *to, const void *from, size_t size)
{
    if ((uintptr_t)to <= (uintptr_t)from)
        copy_upwards(to, from, size);
    else
        while (size--)
            ((unsigned char *)to)[size] = ((const unsigned char *)from)[size];
    return to;
}

WEAK void *memset(void *to, int value, size_t size)
{
    for (unsigned char *byte = to; size--; byte++)
        *byte = (unsigned char)value;
    return to;
}

WEAK int memcmp(const void *left, const void *right, size_t size)
{
    for (const unsigned char *a = left, *b = right; size--; a++, b++)
        if (*a != *b)
            return *a - *b;
    return 0;
}

WEAK void *memchr(const void *memory, int value, size_t size)
{
    for (const unsigned char *byte = memory; size--; byte++)
        if (*byte == (unsigned char)value)
            return (void *)byte;
    return NULL;
}

WEAK size_t strlen(const char *text)
{
    size_t length = 0;

    while (text[length])
        length++;
    return length;
}

WEAK int strncmp(const char *left, const char *right, size_t size)
{
    for (; size--; left++, right++)
        if (*left != *right || !*left)
            return (unsigned char)*left - (unsigned char)*right;
    return 0;
}

WEAK int strcmp(const char *left, const char *right)
{
    return strncmp(left, right, SIZE_MAX);
}

WEAK char *strcpy(char *to, const char *from)
{
    return memmove(to, from, strlen(from) + 1);
}

WEAK char *strncpy(char *to, const char *from, size_t size)
{
    for (char *next = to; size--; next++) {
        *next = *from;
        if (*from)
            from++;
    }
    return to;
}

WEAK char *strcat(char *to, const char *from)
{
    memmove(to + strlen(to), from, strlen(from) + 1);
    return to;
}

WEAK char *strchr(const char *text, int value)
{
    return memchr(text, value, strlen(text) + 1);
}

WEAK char *strrchr(const char *text, int value)
{
    for (size_t i = strlen(text) + 1; i--;)
        if (text[i] == (char)value)
            return (char *)text + i;
    return NULL;
}

WEAK char *strstr(const char *text, const char *part)
{
    size_t length = strlen(part);

    for (; strncmp(text, part, length) != 0; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}
