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
    return 0;
}
