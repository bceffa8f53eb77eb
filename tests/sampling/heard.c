#include "heard.h"

#include "check.h"

struct listener {
    struct heard heard;
    const char *region;
    uintptr_t address;
    uint64_t place;
    char line[200];
    unsigned length;
};

/* The text that follows `what` in the line, or NULL. */
static const char *after(const char *line, const char *what)
{
    for (; *line; line++) {
        unsigned i = 0;

        while (what[i] && line[i] == what[i])
            i++;
        if (!what[i])
            return line + i;
    }
    return NULL;
}

static uint64_t number(const char *line, const char *key)
{
    uint64_t value = 0;

    for (const char *at = after(line, key); at && *at >= '0' && *at <= '9'; at++)
        value = 10 * value + (uint64_t)(*at - '0');
    return value;
}

static void read_line(struct listener *ear, const char *line)
{
    uint64_t count = number(line, ",n=");

    if (after(line, ",place,") && after(after(line, ",name="), ear->region))
        ear->place = number(line, ",p=");
    if (after(line, ",sample,")) {
        ear->heard.entries++;
        ear->heard.samples += count;
        ear->heard.in_region += number(line, ",p=") == ear->place ? count : 0;
        ear->heard.at_address += number(line, ",at=") == ear->address ? count : 0;
    }
    if (after(line, ",sampling,")) {
        ear->heard.claimed = count;
        ear->heard.dropped = number(line, ",dropped=");
    }
}

static void listen(void *user, const char *text, size_t length)
{
    struct listener *ear = user;

    for (size_t i = 0; i < length && ear->length + 1 < sizeof ear->line; i++) {
        ear->line[ear->length++] = text[i];
        if (text[i] == '\n') {
            ear->line[ear->length] = '\0';
            ear->length = 0;
            read_line(ear, ear->line);
        }
    }
}

struct heard hear(const char *region, uintptr_t address)
{
    struct listener ear = {.region = region, .address = address};

    CHECK_EQUAL(cyclet_dump(listen, &ear), 0);
    CHECK_EQUAL(ear.heard.claimed, ear.heard.samples);
    return ear.heard;
}
