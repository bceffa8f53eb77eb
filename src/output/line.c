#include "line.h"

#include "../base/text.h"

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

void cyclet_line_measure(struct cyclet_line *line)
{
    line->sink = NULL;
    line->length = line->column = 0;
}

void cyclet_printer_init(struct cyclet_printer *printer, cyclet_sink sink, void *user)
{
    cyclet_line_measure(&printer->line);
    printer->line.sink = sink;
    printer->line.user = user;
    printer->line.text = printer->text;
    printer->flags_shown = 0;
    printer->in_notes = false;
}

static void flush_line(struct cyclet_line *line)
{
    line->sink(line->user, line->text, line->length);
    line->length = 0;
}

void cyclet_put_char(struct cyclet_line *line, char c)
{
    line->column += width_of(c);
    if (!line->sink)
        return;
    if (line->length == sizeof((struct cyclet_printer *)NULL)->text)
        flush_line(line);
    line->text[line->length++] = c;
    if (c == '\n') {
        flush_line(line);
        line->column = 0;
    }
}

void cyclet_put(struct cyclet_line *line, const char *text)
{
    while (*text)
        cyclet_put_char(line, *text++);
}

void cyclet_put_fixed(struct cyclet_line *line, uint64_t value, unsigned decimals)
{
    char text[CYCLET_DIGITS];
    const char *end = text + CYCLET_DIGITS - 1;
    size_t count = (size_t)(end - cyclet_digits(text, value, 10));

    for (size_t left = count > decimals ? count : decimals + 1; left; left--) {
        if (left == decimals)
            cyclet_put_char(line, '.');
        cyclet_put_char(line, (char)(left > count ? '0' : *(end - left)));
    }
}

void cyclet_put_number(struct cyclet_line *line, uint64_t value)
{
    cyclet_put_fixed(line, value, 0);
}

void cyclet_put_hex(struct cyclet_line *line, uintptr_t value)
{
    char text[CYCLET_DIGITS];

    cyclet_put(line, cyclet_digits(text, value, 16));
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
}

void cyclet_align_right(struct cyclet_line *line, unsigned width, unsigned edge)
{
    if (line->column + 1 + width > CYCLET_COLUMNS)
        cyclet_line_end(line);
    cyclet_pad(line, line->column + 1 + width < edge ? edge - width : line->column + 1);
}
