/* Ordinary C, for the boards that have picolibc. run-test.sh checks its output and status. */
#include <assert.h>
#include <errno.h>
#include <math.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local volatile char preset = 5;
static _Thread_local volatile _Alignas(32) int cleared;
static volatile double two = 2;
static jmp_buf back;

static void say_goodbye(void)
{
    puts("at exit");
}

static void check_heap(void)
{
    enum {
        SIZE = 1 << 17
    };
    char *volatile block = malloc(SIZE);
    char *volatile too_large = malloc(1 << 30);

    assert(block && !too_large && errno == ENOMEM);
    memset(block, 1, SIZE);
    free(block);
    free(too_large);
}

int main(void)
{
    char word[8];

#ifdef FAIL
    assert(ERANGE == 0); /* NOLINT(cert-dcl03-c,misc-static-assert) */
#endif
    assert(preset == 5 && cleared == 0 && (uintptr_t)&cleared % 32 == 0);
    check_heap();
    (void)strtol("99999999999999999999", NULL, 10);
    assert(errno == ERANGE && preset == 5 && cleared == 0);
    assert(sscanf(" one two", "%7s", word) == 1 && strcmp(word, "one") == 0 && getchar() == EOF);
    if (!setjmp(back))
        longjmp(back, 1);
    assert(atexit(say_goodbye) == 0);
    printf("%.3f %d %lld\n", pow(two, 1 / two), -12, 5000000000LL);
    (void)fputs("to stderr", stderr);
    return 7;
}
