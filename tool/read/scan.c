/* Between lines, only '@' matters. A line that arrived as it was sent is checked where it lies.
 * Any other goes a byte at a time through a filter that drops whatever a dump never contains:
 * spaces, line ends, terminal sequences, and the zero bytes of UTF-16. If it runs past a line
 * end, the unwrapper also gets its bytes, in case each part of it has a prefix. */
#include "read/scan.h"

#include <glib.h>
#include <string.h>
#include <zlib.h>

#define MARKER_LENGTH (sizeof SCAN_MARKER - 1)
#define DIGITS 8
#define ESC '\033'
#define BLOCK 128

bool scan_number(const char **text, const char *end, uint64_t *value)
{
    const char *start = *text;

    for (*value = 0; *text < end && **text >= '0' && **text <= '9'; ++*text)
        if (__builtin_mul_overflow(*value, 10, value) ||
            __builtin_add_overflow(*value, **text - '0', value))
            return false;
    return *text > start;
}

/* Blocks of a fixed size, with sums of one byte, are what the compiler makes vectors of. */
static void count_lines(struct scanner *scanner, const char *from, const char *to)
{
    for (; to - from >= BLOCK; from += BLOCK) {
        uint8_t feeds = 0;
        uint8_t returns = 0;

        for (int i = 0; i < BLOCK; i++) {
            feeds = (uint8_t)(feeds + (from[i] == '\n'));
            returns = (uint8_t)(returns + (from[i] == '\r'));
        }
        scanner->feeds += feeds;
        scanner->returns += returns;
    }
    for (; from < to; from++) {
        scanner->feeds += *from == '\n';
        scanner->returns += *from == '\r';
    }
}

/* Some terminals end lines with CR alone. */
static uint64_t line_now(const struct scanner *scanner)
{
    return 1 + (scanner->feeds ? scanner->feeds : scanner->returns);
}

static void stop_unwrapping(struct scanner *scanner)
{
    if (scanner->held_damage)
        scanner->take(scanner->user, &(struct scanned){.line = scanner->wrapped_line,
                                                       .damage = scanner->held_damage});
    scanner->held_damage = NULL;
    scanner->unwrapper.parts = 0;
}

static void abandon(struct scanner *scanner, const char *damage)
{
    if (scanner->marked && scanner->unwrapper.parts && scanner->line == scanner->wrapped_line) {
        scanner->held_damage = damage;
    } else if (scanner->marked) {
        stop_unwrapping(scanner);
        scanner->take(scanner->user, &(struct scanned){.line = scanner->line, .damage = damage});
    }
    scanner->length = scanner->star = scanner->unbroken = 0;
    scanner->marked = false;
    scanner->escape = 0;
}

static bool take_if_sound(struct scanner *scanner, uint64_t line, const char *text, size_t star)
{
    uint32_t checksum = 0;
    unsigned seen = 0;

    for (size_t i = 1; i <= DIGITS; i++) {
        unsigned c = (unsigned char)text[star + i];

        seen += (unsigned)(c - '0' < 10) | (unsigned)(c - 'a' < 6);
        checksum = checksum << 4 | ((c & 15) + 9 * (c >> 6));
    }
    if (seen < DIGITS || checksum != crc32_z(0, (const Bytef *)text, star))
        return false;
    if (line == scanner->wrapped_line && scanner->unwrapper.parts)
        scanner->held_damage = NULL;
    stop_unwrapping(scanner);
    scanner->sound_column = scanner->start_column;
    scanner->take(scanner->user, &(struct scanned){line, NULL, text + MARKER_LENGTH,
                                                   star - MARKER_LENGTH, checksum});
    return true;
}

/* Returns the length of the sound line at `text`, or 0. */
static size_t take_in_place(struct scanner *scanner, const char *text, size_t size)
{
    if (size <= MARKER_LENGTH + DIGITS || memcmp(text, SCAN_MARKER, MARKER_LENGTH) != 0)
        return 0;

    const char *star = memchr(text, '*', MIN(size, MAX_LINE) - DIGITS);
    if (!star || !take_if_sound(scanner, scanner->line, text, (size_t)(star - text)))
        return 0;
    return (size_t)(star - text) + 1 + DIGITS;
}

/* Source: ECMA-48, for control sequences (ESC [) and strings (ESC ]); ECMA-35 for ESC (. */
static bool is_noise(char *state, char c)
{
    char escape = *state;

    if (c == ESC || c == '\a') {
        *state = c == ESC ? ESC : '\0';
        return true;
    }
    if (!g_ascii_isgraph(c))
        return true;
    if (escape == ESC) {
        *state = strchr("[](", c) ? c : '\0';
        return *state || c == '\\';
    }
    if (escape == '(' || (escape == '[' && c >= '@'))
        *state = 0;
    return escape;
}

static void match_marker(struct scanner *scanner, char c)
{
    size_t at = scanner->length - 1;

    if (at > MARKER_LENGTH && c == ',')
        scanner->marked = true;
    else if (at < MARKER_LENGTH ? c != SCAN_MARKER[at] : !g_ascii_isdigit(c))
        abandon(scanner, NULL);
}

static void start_unwrapping(struct scanner *scanner)
{
    stop_unwrapping(scanner);
    unwrap_start(&scanner->unwrapper, scanner->text,
                 scanner->unbroken ? scanner->unbroken : scanner->length);
    scanner->wrapped_line = scanner->line;
    scanner->wrapped_escape = 0;
}

static void add_byte(struct scanner *scanner, char c)
{
    if (c == ' ' && !scanner->unbroken)
        scanner->unbroken = scanner->length;
    if (is_noise(&scanner->escape, c))
        return;
    if (scanner->length == MAX_LINE) {
        abandon(scanner, scanner->line == line_now(scanner)
                             ? "is longer than the limit of " G_STRINGIFY(MAX_LINE) " bytes"
                             : "is cut short");
        return;
    }
    scanner->text[scanner->length++] = c;
    if (!scanner->marked) {
        match_marker(scanner, c);
    } else if (!scanner->star) {
        scanner->star = c == '*' ? scanner->length - 1 : 0;
    } else if (scanner->length == scanner->star + 1 + DIGITS) {
        scanner->marked = !take_if_sound(scanner, scanner->line, scanner->text, scanner->star);
        /* A suffix may have been read as the part of the checksum that is on the next line. */
        if (scanner->marked && scanner->line == line_now(scanner))
            start_unwrapping(scanner);
        abandon(scanner, "fails its checksum");
    }
}

static bool take_unwrapped(void *user, const char *text, size_t star)
{
    struct scanner *scanner = user;

    return star > MARKER_LENGTH && !memcmp(text, SCAN_MARKER, MARKER_LENGTH) &&
           take_if_sound(scanner, scanner->wrapped_line, text, star);
}

static void end_part(struct scanner *scanner)
{
    bool same = scanner->unwrapper.parts && scanner->line == scanner->wrapped_line;

    if (unwrap_line_end(&scanner->unwrapper, take_unwrapped, scanner) && same) {
        scanner->marked = false;
        abandon(scanner, NULL);
    } else if (scanner->length && scanner->line == line_now(scanner)) {
        start_unwrapping(scanner);
    }
}

static void feed_unwrapper(struct scanner *scanner, char c)
{
    bool blank = c == ' ' || c == '\t';

    if (c == '\n' || c == '\r')
        end_part(scanner);
    else if (scanner->wrapped_line != line_now(scanner) &&
             (blank || !is_noise(&scanner->wrapped_escape, c)))
        unwrap_add(&scanner->unwrapper, c);
}

static void pass_over(struct scanner *scanner, const char *from, const char *to)
{
    const char *feed = memrchr(from, '\n', (size_t)(to - from));
    const char *start = feed ? feed + 1 : from;
    const char *back = memrchr(start, '\r', (size_t)(to - start));

    scanner->column =
        (feed || back ? 0 : scanner->column) + (uint64_t)(to - (back ? back + 1 : start));
    count_lines(scanner, from, to);
}

void scan_feed(struct scanner *scanner, const char *bytes, size_t size)
{
    for (const char *end = bytes + size; bytes < end;) {
        if (*bytes == '@') {
            abandon(scanner, "is cut short");
            scanner->line = line_now(scanner);
            scanner->start_column = scanner->column;

            size_t taken = take_in_place(scanner, bytes, (size_t)(end - bytes));
            bytes += taken;
            if (taken) {
                scanner->column = 0;
                continue;
            }
        } else if (!scanner->length && !scanner->unwrapper.parts) {
            const char *next = memchr(bytes, '@', (size_t)(end - bytes));

            pass_over(scanner, bytes, next ? next : end);
            bytes = next ? next : end;
            continue;
        }
        feed_unwrapper(scanner, *bytes);
        count_lines(scanner, bytes, bytes + 1);
        scanner->column = *bytes == '\n' || *bytes == '\r' ? 0 : scanner->column + 1;
        if (scanner->length || *bytes == '@')
            add_byte(scanner, *bytes);
        bytes++;
    }
}

/* A capture that stops inside a marker has cut a dump off at its very start. An '@' with less than
 * the whole marker is one only where markers stand, and with no space after it. */
void scan_finish(struct scanner *scanner)
{
    bool placed = !scanner->start_column || scanner->start_column == scanner->sound_column;

    end_part(scanner);
    scanner->marked |= scanner->length && scanner->line == line_now(scanner) &&
                       !scanner->unbroken && (placed || scanner->length > MARKER_LENGTH);
    abandon(scanner, "is cut short");
    stop_unwrapping(scanner);
}
