/* Runs the registered tests, or those whose names match the pattern in the first argument. */
#include "test.h"

#include <inttypes.h>
#include <locale.h>

#define AMPLE (1U << 17)

static struct CMUnitTest tests[400];
static size_t test_count;
static char current_case[400];
static char text[1U << 18];
static size_t text_length;
static unsigned short random_state[3];

static int set_up(void **state)
{
    (void)state;
    fake.interrupt = NULL;
    fake.present = 0x3f;
    for (fake.core = 0; fake.core < CYCLET_CORES; fake.core++)
        cyclet_stop();
    fake_reset();
    cyclet_set_clock(0);
    (void)cyclet_use_timer(NULL, 0, 0);
    (void)cyclet_start("", NULL, 0);
    current_case[0] = '\0';
    text_length = 0;
    seed(1);
    return 0;
}

void test_register(const char *name, CMUnitTestFunction test)
{
    if (test_count == COUNT(tests))
        abort();
    tests[test_count++] = (struct CMUnitTest){name, test, set_up, NULL, NULL};
}

int main(int argc, char **argv)
{
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        return 1;
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return _cmocka_run_group_tests("core", tests, test_count, NULL, NULL) != 0;
}

void test_case(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    (void)vsnprintf(current_case, sizeof current_case, format, arguments);
    va_end(arguments);
}

void test_equal(uint64_t value, uint64_t expected, const char *what, const char *file, int line)
{
    if (value == expected)
        return;
    print_error("%s is %" PRId64 ", not %" PRId64 " [%s]\n", what, (int64_t)value,
                (int64_t)expected, current_case);
    _fail(file, line);
}

void test_has(const char *whole, const char *part, int wanted, const char *file, int line)
{
    if (whole && (strstr(whole, part) != NULL) == wanted)
        return;
    print_error("'%s' is %s [%s]:\n%s\n", part, wanted ? "missing" : "there", current_case,
                whole ? whole : "NULL");
    _fail(file, line);
}

void *test_memory(size_t size)
{
    static void *memory;

    (void)cyclet_start("", NULL, 0);
    free(memory);
    memory = malloc(size);
    return memory ? memset(memory, 0xa5, size) : NULL;
}

int try_start(const char *events)
{
    return cyclet_start(events, test_memory(AMPLE), AMPLE);
}

void start(const char *events)
{
    if (try_start(events))
        fail_msg("%s: %s", events ? events : "the default list", cyclet_error());
}

struct cyclet_stats get(const char *region, const char *event)
{
    struct cyclet_stats stats;
    int error = cyclet_get(region, event, &stats);

    if (error)
        fail_msg("%s of %s: error %d [%s]", event, region, error, current_case);
    return stats;
}

struct cyclet_stats cycles(const char *region)
{
    return get(region, "cycles");
}

struct cyclet_metric metric(const char *region, const char *name)
{
    struct cyclet_metric found;

    assert_ok(cyclet_get_metric(region, name, &found));
    return found;
}

struct cyclet_info info(void)
{
    struct cyclet_info found;

    assert_ok(cyclet_get_info(&found));
    return found;
}

static void keep(const char *more, size_t length)
{
    assert_true(text_length + length < sizeof text);
    memcpy(text + text_length, more, length);
    text_length += length;
}

void test_sink(void *user, const char *more, size_t length)
{
    (void)user;
    assert_false(fake.masked);
    assert_null(memchr(more, '\0', length));
    keep(more, length);
}

const char *heard(void)
{
    text[text_length] = '\0';
    text_length = 0;
    return text;
}

const char *printed(void)
{
    assert_ok(cyclet_print(test_sink, NULL));
    return heard();
}

static int put_place(void *user, const struct cyclet_region *region)
{
    char calls[32];

    REPEAT(region->depth)
    {
        keep(".", 1);
    }
    keep(region->name, strlen(region->name));
    test_sink(user, calls, (size_t)snprintf(calls, sizeof calls, ":%" PRIu64 " ", region->calls));
    return 0;
}

const char *tree(void)
{
    assert_ok(cyclet_walk(put_place, NULL));
    return heard();
}

/* POSIX fixes the generator behind jrand48. */
void seed(unsigned number)
{
    random_state[0] = 0x330e;
    random_state[1] = (unsigned short)number;
    random_state[2] = (unsigned short)(number >> 16);
}

uint64_t random_bits(void)
{
    uint64_t high = (uint32_t)jrand48(random_state);

    return high << 32 | (uint32_t)jrand48(random_state);
}

uint64_t random_wide(void)
{
    uint64_t bits = random_bits();

    return bits >> random_below(64);
}
