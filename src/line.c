#include "line.h"

#define INDENT 4

/* Judged by the first byte alone: combining marks take no column, and most East Asian characters
 * and emoji take two. */
static unsigned width_of(char c)
{
    unsigned char byte = (unsigned char)c;

    if ((byte & 0xc0) == 0x80 || byte == 0xcc)
        return 0;
    return (byte >= 0xe3 && byte <= 0xed) || byte >= 0xef ? 2 : 1;
}

unsigned cyclet_text_width(const char *text)
{
    unsigned width = 0;

    while (*text)
        width += width_of(*text++);
    return width;
}

void cyclet_line_init(struct cyclet_line *line, cyclet_sink sink, void *user)
{
    line->sink = sink;
    line->user = user;
    line->length = line->column = 0;
}

static void flush(struct cyclet_line *line)
{
    line->sink(line->user, line->text, line->length);
    line->length = 0;
}

void cyclet_put_char(struct cyclet_line *line, char c)
{
    if (line->length == sizeof line->text - 1) {
        if (!line->sink)
            return;
        flush(line);
    }
    line->text[line->length++] = c;
    line->column += width_of(c);
}

void cyclet_put(struct cyclet_line *line, const char *text)
{
    while (*text)
        cyclet_put_char(line, *text++);
}

/* Doubles a decimal number once for each bit, which takes no division. */
void cyclet_put_fixed(struct cyclet_line *line, uint64_t value, unsigned decimals)
{
    uint8_t digits[20];
    unsigned count = 0;

    for (unsigned bit = 0; bit < 64; bit++, value <<= 1) {
        unsigned carry = (unsigned)(value >> 63);

        for (unsigned i = 0; i < count; i++) {
            unsigned digit = 2U * digits[i] + carry;

            carry = digit >= 10;
            digits[i] = (uint8_t)(carry ? digit - 10 : digit);
        }
        if (carry)
            digits[count++] = 1;
    }
    for (unsigned i = count > decimals ? count : decimals + 1; i--;) {
        cyclet_put_char(line, (char)('0' + (i < count ? digits[i] : 0)));
        if (i && i == decimals)
            cyclet_put_char(line, '.');
    }
}

void cyclet_put_number(struct cyclet_line *line, uint64_t value)
{
    cyclet_put_fixed(line, value, 0);
}

void cyclet_put_hex(struct cyclet_line *line, uintptr_t value)
{
    for (unsigned shift = 8 * sizeof value; shift;) {
        shift -= 4;
        if (value >> shift || !shift)
            cyclet_put_char(line, "0123456789abcdef"[value >> shift & 15]);
    }
}

static void make_room(struct cyclet_line *line, unsigned width)
{
    if (line->sink && line->column + width > CYCLET_COLUMNS) {
        cyclet_line_end(line);
        cyclet_pad(line, INDENT);
    }
}

static void put_safely(struct cyclet_line *line, char c)
{
    make_room(line, width_of(c));
    cyclet_put_char(line, (char)((unsigned char)c < ' ' || c == 0x7f ? '?' : c));
}

void cyclet_put_name(struct cyclet_line *line, const char *name)
{
    while (*name)
        put_safely(line, *name++);
}

void cyclet_put_words(struct cyclet_line *line, const char *text)
{
    for (; *text; text++) {
        unsigned width = 1;

        while (*text == ' ' && text[width] && text[width] != ' ')
            width++;
        if (*text == ' ' && line->column + width > CYCLET_COLUMNS)
            make_room(line, width);
        else
            put_safely(line, *text);
    }
}

void cyclet_pad(struct cyclet_line *line, unsigned column)
{
    for (unsigned at = line->column; at < column; at++)
        cyclet_put_char(line, ' ');
}

void cyclet_line_end(struct cyclet_line *line)
{
    cyclet_put_char(line, '\n');
    flush(line);
    line->column = 0;
}

const char *cyclet_line_text(struct cyclet_line *line)
{
    line->text[line->length] = '\0';
    return line->text;
}
