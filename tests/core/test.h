/* What the core's tests share. TEST(a_sentence) { ... } defines a test and registers it with
 * cmocka. Each begins with a fresh fake machine, and with cyclet not started. */
#ifndef TEST_H
#define TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fake/fake.h"

#ifdef __cplusplus
extern "C" {
#endif

#include <cmocka.h>

void test_register(const char *name, CMUnitTestFunction test);

#define TEST(name) \
    static void name(void **state); \
    __attribute__((constructor)) static void name##_register(void) \
    { \
        test_register(#name, name); \
    } \
    static void name(__attribute__((unused)) void **state)

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define REPEAT(times) for (unsigned repeat = 0; repeat < (times); repeat++)

#define assert_equal(value, expected) \
    test_equal((uint64_t)(value), (uint64_t)(expected), #value, __FILE__, __LINE__)
#define assert_ok(call) assert_equal(call, 0)
#define assert_has(text, part) test_has(text, part, 1, __FILE__, __LINE__)
#define assert_lacks(text, part) test_has(text, part, 0, __FILE__, __LINE__)
void test_equal(uint64_t value, uint64_t expected, const char *what, const char *file, int line);
void test_has(const char *whole, const char *part, int wanted, const char *file, int line);

/* Says, in any failure from here on, which case it was. */
__attribute__((format(printf, 1, 2))) void test_case(const char *format, ...);

/* Exactly `size` dirty bytes, which last until the next call. Cyclet is stopped first. */
void *test_memory(size_t size);

/* cyclet_start with ample memory. The second requires success. */
int try_start(const char *events);
void start(const char *events);

/* These require success. */
struct cyclet_stats get(const char *region, const char *event);
struct cyclet_stats cycles(const char *region);
struct cyclet_metric metric(const char *region, const char *name);
struct cyclet_info info(void);

/* A sink that keeps the text, and fails if interrupts are masked. `heard` hands the text over. */
void test_sink(void *user, const char *more, size_t length);
const char *heard(void);
const char *printed(void);

/* The walk, as "frame:2 .fft:4 ": a dot for each level, the name, the calls. */
const char *tree(void);

/* CYCLET_BEGIN and CYCLET_END of the literal that has this text: "a" to "e", "handler", "inner", or
 * a number below 200. */
void begin_literal(const char *name);
void end_literal(const char *name);

/* A seeded sequence, the same everywhere. */
void seed(unsigned number);
uint64_t random_bits(void);

static inline unsigned random_below(unsigned limit)
{
    return limit ? (unsigned)(random_bits() >> 40) % limit : 0;
}

/* A number whose length in bits is evenly spread. */
uint64_t random_wide(void);

#ifdef __cplusplus
}
#endif

/* One call of a region that takes so many steps. */
#define CALL(name, steps) \
    do { \
        CYCLET_BEGIN(name); \
        fake_run(steps); \
        CYCLET_END(name); \
    } while (0)

/* A scope is a plain call in an unoptimised build. */
#ifdef __OPTIMIZE__
#define SCOPE_FLAGS 0U
#else
#define SCOPE_FLAGS CYCLET_FLAG_APPROXIMATE
#endif

#endif
