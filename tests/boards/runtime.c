/* What a C program may assume of a board. Exits with the line of the first check that fails. */
#include <board.h>
#include <limits.h>
#include <stdint.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : board_exit(__LINE__))

static volatile int order;
static volatile struct block {
    int words[64];
} original = {{[63] = 9}}, copy;

__attribute__((constructor(102))) static void second(void)
{
    order = order * 10 + 2;
}

__attribute__((constructor(101))) static void first(void)
{
    order = order * 10 + 1;
}

static void check_stack(void)
{
    volatile char deep[60 * 1024];

    for (size_t i = 0; i < sizeof deep; i += 64)
        deep[i] = 1;
    CHECK(deep[0] == 1 && order == 12);
}

static void check_strings(void)
{
    char text[8];

    CHECK(memset(text, 'x', sizeof text) == text && text[7] == 'x');
    CHECK(memcpy(text, "abcde", 6) == text && strlen(text) == 5);
    CHECK(memmove(text + 1, text, 3) == text + 1 && strcmp(text, "aabce") == 0);
    CHECK(memmove(text, text + 2, 3) == text && strcmp(text, "bcece") == 0);
    CHECK(strchr(text, 'c') == text + 1 && strrchr(text, 'c') == text + 3 && !strchr(text, 'z'));
    CHECK(strstr(text, "ece") == text + 2 && !strstr(text, "ecex") && !memchr(text, 'e', 2));
    CHECK(memcmp("\x80", "\x7f", 1) > 0 && strcmp("a", "ab") < 0 && strncmp("ab", "ac", 1) == 0);
    CHECK(strncpy(text, "a", 4) == text && memcmp(text, "a\0\0\0e", 6) == 0);
}

/* Through these the compiler cannot put its own code in place of the C library's. */
static void *(*volatile moves)(void *, const void *, size_t) = memmove;
static void *(*volatile copies)(void *, const void *, size_t) = memcpy;
static void *(*volatile sets)(void *, int, size_t) = memset;
static int (*volatile compares)(const void *, const void *, size_t) = memcmp;
static size_t (*volatile measures)(const char *) = strlen;

static void check_block(size_t to, size_t from, size_t size)
{
    static char moved[20], source[20], copied[20];

    for (size_t i = 0; i < sizeof moved; i++)
        moved[i] = source[i] = copied[i] = (char)(i + 1);
    moves(moved + to, moved + from, size);
    copies(copied + to, source + from, size);
    for (size_t i = 0; i < sizeof moved; i++)
        CHECK(moved[i] == source[i - to < size ? i - to + from : i] && copied[i] == moved[i]);
    CHECK(compares(copied + to, source + from, size) == 0);
    copied[to + size] = 0;
    CHECK(compares(copied + to, source + from, size + 1) < 0 && measures(copied + to) == size);
    sets(source + to, 0x100 + 'x', size);
    for (size_t i = 0; i < sizeof source; i++)
        CHECK(source[i] == (i - to < size ? 'x' : (char)(i + 1)));
}

static void check_each_alignment(void)
{
    for (size_t to = 0; to < 5; to++)
        for (size_t from = 0; from < 5; from++)
            for (size_t size = 0; size < 14; size++)
                check_block(to, from, size);
}

/* Debian has no libgcc for the Emotion Engine. */
static void check_libgcc(void)
{
#ifndef BOARD_MODEL_EE
    static volatile uint64_t dividend = UINT64_C(70000000003), divisor = UINT64_C(10000000000);
    static volatile double half = 0.5;

    CHECK(dividend / divisor == 7 && dividend % divisor == 3);
    CHECK((int)(half * 6) == 3);
#endif
}

int main(void)
{
    CHECK(order == 12);
    CHECK(INT_MAX == INT32_MAX);
    check_libgcc();
    CHECK(copy.words[63] == 0);
    copy = original;
    CHECK(copy.words[63] == 9);
    check_stack();
    check_strings();
    check_each_alignment();
    return 0;
}
