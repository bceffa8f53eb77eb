/* Text on its way to a sink, with no printf. */
#ifndef CYCLET_LINE_H
#define CYCLET_LINE_H

#include <stdbool.h>

#include <cyclet/cyclet.h>

#define CYCLET_COLUMNS 80

struct cyclet_line {
    cyclet_sink sink; /* with none, the text is only measured */
    void *user;
    char *text;
    unsigned length;
    unsigned column; /* on a terminal */
};

/* A line, with room for its text. One that has many bytes to a column reaches the sink in parts. */
struct cyclet_printer {
    struct cyclet_line line;
    uint32_t flags_shown; /* for the legend */
    bool in_notes;        /* the empty line before them has been written */
    char text[CYCLET_COLUMNS + 4];
};

void cyclet_printer_init(struct cyclet_printer *printer, cyclet_sink sink, void *user);

/* For finding out how many columns some text takes. */
void cyclet_line_measure(struct cyclet_line *line);

/* A line feed ends the line. */
void cyclet_put_char(struct cyclet_line *line, char c);
void cyclet_put(struct cyclet_line *line, const char *text);
void cyclet_put_number(struct cyclet_line *line, uint64_t value);
void cyclet_put_hex(struct cyclet_line *line, uintptr_t value);

/* `value` in units of 10^-decimals. */
void cyclet_put_fixed(struct cyclet_line *line, uint64_t value, unsigned decimals);

/* A user's text: control characters show as '?', and it goes on in a new line at the margin. */
void cyclet_put_name(struct cyclet_line *line, const char *name);

/* Prose, broken at spaces to keep within the margin. */
void cyclet_put_words(struct cyclet_line *line, const char *text);

void cyclet_pad(struct cyclet_line *line, unsigned column);

/* Ends the line, and hands it to the sink. */
void cyclet_line_end(struct cyclet_line *line);

/* Makes room for `width` columns that are to end at `edge`, or as near after it as they can. */
void cyclet_align_right(struct cyclet_line *line, unsigned width, unsigned edge);

/* The columns that UTF-8 text takes on a terminal. */
unsigned cyclet_text_width(const char *text);

#endif
