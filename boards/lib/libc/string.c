/* String functions for the boards that Debian has no C library for. They are weak, so that a
 * program's own versions win. Those that compilers call by themselves work a word at a time. */
#include <stdint.h>
#include <string.h>

#define WEAK __attribute__((weak))

typedef uint32_t __attribute__((may_alias)) word;
typedef uint32_t __attribute__((may_alias, aligned(1))) unaligned_word;

#define ONES 0x01010101U /* in each byte */

static int is_aligned(const void *address)
{
    return (uintptr_t)address % sizeof(word) == 0;
}

static void copy_upwards(unsigned char *to, const unsigned char *from, size_t size)
{
    for (; size && !is_aligned(to); size--)
        *to++ = *from++;

    const unsigned char *words_end = to + (size - size % sizeof(word));
    if (is_aligned(from))
        for (; to != words_end; to += sizeof(word), from += sizeof(word))
            *(word *)to = *(const word *)from;
    for (; to != words_end; to += sizeof(word), from += sizeof(word))
        *(word *)to = *(const unaligned_word *)from;
    for (size %= sizeof(word); size; size--)
        *to++ = *from++;
}

static void copy_downwards(unsigned char *to, const unsigned char *from, size_t size)
{
    for (; size && !is_aligned(to + size); size--)
        to[size - 1] = from[size - 1];
    for (; size >= sizeof(word); size -= sizeof(word))
        ((word *)(to + size))[-1] = ((const unaligned_word *)(from + size))[-1];
    while (size--)
        to[size] = from[size];
}

WEAK void *memcpy(void *to, const void *from, size_t size)
{
    copy_upwards(to, from, size);
    return to;
}

WEAK void *memmove(void *to, const void *from, size_t size)
{
    if ((uintptr_t)to - (uintptr_t)from >= size)
        copy_upwards(to, from, size);
    else
        copy_downwards(to, from, size);
    return to;
}

WEAK void *memset(void *to, int value, size_t size)
{
    unsigned char *next = to;

    for (; size && !is_aligned(next); size--)
        *next++ = (unsigned char)value;
    for (; size >= sizeof(word); size -= sizeof(word), next += sizeof(word))
        *(word *)next = (unsigned char)value * ONES;
    while (size--)
        *next++ = (unsigned char)value;
    return to;
}

WEAK int memcmp(const void *left, const void *right, size_t size)
{
    const unsigned char *a = left, *b = right;

    if (is_aligned(a) && is_aligned(b))
        for (; size >= sizeof(word) && *(const word *)a == *(const word *)b; size -= sizeof(word))
            a += sizeof(word), b += sizeof(word);
    for (; size--; a++, b++)
        if (*a != *b)
            return *a - *b;
    return 0;
}

/* Clang calls this in place of a memcmp whose result is only compared with 0. */
WEAK int bcmp(const void *left, const void *right, size_t size)
{
    return memcmp(left, right, size);
}

WEAK void *memchr(const void *memory, int value, size_t size)
{
    for (const unsigned char *byte = memory; size--; byte++)
        if (*byte == (unsigned char)value)
            return (void *)byte;
    return NULL;
}

/* The lowest byte that is 0 borrows, and so gains a top bit that it did not have. */
static int has_zero_byte(word bytes)
{
    return ((bytes - ONES) & ~bytes & ONES << 7) != 0;
}

WEAK size_t strlen(const char *text)
{
    const char *end = text;

    while (*end && !is_aligned(end))
        end++;
    if (*end)
        while (!has_zero_byte(*(const word *)end))
            end += sizeof(word);
    while (*end)
        end++;
    return (size_t)(end - text);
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
