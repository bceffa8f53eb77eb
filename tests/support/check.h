/* Checks for programs that run on a board. A test is a function whose name is a sentence:
 *
 *     static void an_empty_region_reads_0(void) { ... CHECK_EQUAL(stats.total, 0); }
 *     int main(void) { RUN(an_empty_region_reads_0); return check_status(); } */
#ifndef CHECK_H
#define CHECK_H

#include <cyclet/cyclet.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CHECK(condition) check_within(!!(condition), 1, 1, #condition, __LINE__)
#define CHECK_EQUAL(value, expected) CHECK_WITHIN(value, expected, expected)
#define CHECK_WITHIN(value, low, high) \
    check_within((uint64_t)(value), (uint64_t)(low), (uint64_t)(high), #value, __LINE__)
#define RUN(test) check_run(test, #test)

#define CHECK_TEXT_(x) #x
#ifdef __or1k__
#define NOPS(count) __asm__ __volatile__(".rept " CHECK_TEXT_(count) "\nl.nop\n.endr")
#else
#define NOPS(count) __asm__ __volatile__(".rept " CHECK_TEXT_(count) "\nnop\n.endr")
#endif

bool check_within(uint64_t value, uint64_t low, uint64_t high, const char *what, int line);

/* A test that checks nothing fails. */
void check_run(void (*test)(void), const char *name);

/* For main to return: 0 if tests ran and all passed. */
int check_status(void);

/* cyclet_get, as a check that it succeeds. */
struct cyclet_stats check_get(const char *region, const char *event);

void check_say(const char *text);
void check_say_number(uint64_t value);

/* A sink that keeps the text, for check_heard to search. Each test starts with none, as after
 * check_forget. */
void check_sink(void *user, const char *text, size_t length);
bool check_heard(const char *text);
void check_forget(void);

#ifdef __cplusplus
}
#endif

#endif
