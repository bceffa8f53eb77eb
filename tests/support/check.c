#include "check.h"

#include "board.h"

static unsigned checks, failures, tests;
static char heard[6000];
static size_t heard_length;

void check_say(const char *text)
{
    size_t length = 0;

    while (text[length])
        length++;
    board_write(NULL, text, length);
}

/* By subtraction, as one board has no 64-bit division. */
void check_say_number(uint64_t value)
{
    uint64_t powers[20];
    unsigned count = 1;

    for (powers[0] = 1; count < 20; count++) {
        volatile uint64_t twice = powers[count - 1] << 1;

        powers[count] = twice + (twice << 2);
        if (powers[count] > value)
            break;
    }
    while (count--) {
        char digit = '0';

        for (; value >= powers[count]; value -= powers[count])
            digit++;
        board_write(NULL, &digit, 1);
    }
}

bool check_within(uint64_t value, uint64_t low, uint64_t high, const char *what, int line)
{
    checks++;
    if (value >= low && value <= high)
        return true;
    failures++;
    check_say("  line ");
    check_say_number((uint64_t)line);
    check_say(": ");
    check_say(what);
    check_say(" is ");
    check_say_number(value);
    check_say(", not ");
    check_say_number(low);
    if (high != low) {
        check_say(" to ");
        check_say_number(high);
    }
    check_say("\n");
    return false;
}

void check_run(void (*test)(void), const char *name)
{
    unsigned checks_before = checks;
    unsigned failures_before = failures;

    check_forget();
    tests++;
    test();
    failures += checks == checks_before;
    check_say(failures == failures_before ? "ok   " : "FAIL ");
    check_say(name);
    check_say("\n");
}

int check_status(void)
{
    return failures || !tests;
}

struct cyclet_stats check_get(const char *region, const char *event)
{
    struct cyclet_stats stats;

    if (!check_within((uint64_t)-cyclet_get(region, event, &stats), 0, 0, region, 0))
        check_say("  (the error of cyclet_get)\n");
    return stats;
}

void check_sink(void *user, const char *text, size_t length)
{
    (void)user;
    while (length-- && heard_length < sizeof heard)
        heard[heard_length++] = *text++;
}

void check_forget(void)
{
    heard_length = 0;
}

bool check_heard(const char *text)
{
    for (size_t start = 0; start < heard_length; start++) {
        size_t i = 0;

        while (text[i] && start + i < heard_length && heard[start + i] == text[i])
            i++;
        if (!text[i])
            return true;
    }
    return false;
}
