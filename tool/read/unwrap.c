#include "read/unwrap.h"

#include <glib.h>
#include <string.h>

#define LONGEST 256 /* a writer's lines have at most 120 bytes */
#define CHECKSUM 8

/* In each part, the line's text is the Nth word from the left or from the right. Where the stamp
 * runs into it with nothing between, it starts at the Nth column. */
#define WORDS 24
#define COLUMNS 128
#define WAYS (2 * WORDS + COLUMNS)

struct span {
    const char *start, *end;
};

static bool may_be_in_dump(char c)
{
    return g_ascii_isalnum(c) || strchr("-./:_%,=~*", c);
}

static struct span word_at(const char *start, const char *end)
{
    struct span word = {start, start};

    while (word.end < end && may_be_in_dump(*word.end))
        word.end++;
    return word;
}

static struct span text_of(struct span part, unsigned way)
{
    struct span words[WORDS];
    unsigned count = 0;

    if (way >= 2 * WORDS)
        return word_at(part.start + MIN(way - 2 * WORDS, part.end - part.start), part.end);
    for (const char *at = part.start; at < part.end; at++) {
        struct span word = word_at(at, part.end);

        if (word.end == at)
            continue;
        if (count == way && way < WORDS)
            return word;
        words[count++ % WORDS] = word;
        at = word.end - 1;
    }
    if (way < WORDS || way - WORDS >= count)
        return (struct span){part.end, part.end};
    return words[(count - 1 - (way - WORDS)) % WORDS];
}

void unwrap_start(struct unwrapper *unwrapper, const char *head, size_t length)
{
    length = (size_t)(word_at(head + 1, head + MIN(length, LONGEST)).end - head);
    memcpy(unwrapper->text, head, length);
    unwrapper->ends[0] = unwrapper->ends[1] = length;
    unwrapper->parts = 2;
}

void unwrap_add(struct unwrapper *unwrapper, char c)
{
    if (unwrapper->parts && unwrapper->ends[unwrapper->parts - 1] == UNWRAP_ROOM)
        unwrapper->parts = 0;
    if (unwrapper->parts)
        unwrapper->text[unwrapper->ends[unwrapper->parts - 1]++] = c;
}

/* Returns the position of the '*' in `line`, or 0 if this way gives no whole line. */
static size_t join(const struct unwrapper *unwrapper, unsigned way, char line[LONGEST])
{
    const char *text = unwrapper->text;
    size_t length = unwrapper->ends[0];

    memcpy(line, text, length);
    for (size_t i = 1; i < unwrapper->parts && length < LONGEST; i++) {
        struct span word =
            text_of((struct span){text + unwrapper->ends[i - 1], text + unwrapper->ends[i]}, way);
        size_t size = MIN((size_t)(word.end - word.start), LONGEST - length);

        memcpy(line + length, word.start, size);
        length += size;
    }

    const char *star = memchr(line, '*', length);
    return star && line + length - star > CHECKSUM ? (size_t)(star - line) : 0;
}

bool unwrap_line_end(struct unwrapper *unwrapper,
                     bool (*accept)(void *user, const char *text, size_t star), void *user)
{
    size_t parts = unwrapper->parts;
    char line[LONGEST];

    if (!parts || unwrapper->ends[parts - 1] == unwrapper->ends[parts - 2])
        return false;

    size_t end = unwrapper->ends[parts - 1];
    const char *star = memrchr(unwrapper->text, '*', end);
    /* Each later part has at least one of the checksum's digits. */
    bool may_end = star && (parts <= CHECKSUM + 1 ||
                            star >= unwrapper->text + unwrapper->ends[parts - CHECKSUM - 2]);
    for (unsigned i = 0; may_end && i < WAYS; i++) {
        unsigned way = (unwrapper->way + i) % WAYS;
        size_t at = join(unwrapper, way, line);

        if (at && accept(user, line, at)) {
            unwrapper->way = way;
            unwrapper->parts = 0;
            return true;
        }
    }
    unwrapper->parts = parts < UNWRAP_PARTS ? parts + 1 : 0;
    if (unwrapper->parts)
        unwrapper->ends[parts] = end;
    return false;
}
