/* Headings, prose and tables, written once for a terminal, Markdown and HTML. Callers give plain
 * text, and it is made safe here. */
#ifndef TOOL_PAGE_H
#define TOOL_PAGE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum medium {
    MEDIUM_TEXT,
    MEDIUM_MARKDOWN,
    MEDIUM_HTML
};

enum tone {
    TONE_PLAIN,
    TONE_DOUBT,
    TONE_BAD,
    TONE_GOOD
};

struct page {
    FILE *out;
    enum medium medium;
    bool colour;
    bool begun;    /* something has been written */
    bool in_prose; /* and that was a line of prose */
    GString *cell; /* the next cell's text */

    /* The table under way. */
    GArray *columns, *tones;
    GPtrArray *cells;
    GStringChunk *text;
    GString *scratch;
};

void page_open(struct page *page, FILE *out, enum medium medium);
void page_close(struct page *page);

void page_title(struct page *page, const char *format, ...) G_GNUC_PRINTF(2, 3);
void page_prose(struct page *page, const char *format, ...) G_GNUC_PRINTF(2, 3);
void page_section(struct page *page, const char *title);

/* Sentences that stand out. On a terminal they fit 80 columns. */
void page_answer(struct page *page, enum tone tone, const char *text);

/* A line of prose, and under it a list of strings. */
void page_list(struct page *page, const char *lead, const GPtrArray *items);

/* A table is its columns, then for each row page_row and a cell for each column, then page_table.
 * A column with nothing in it is left out, and so is a table with no rows. */
void page_column(struct page *page, const char *heading, bool numeric);
void page_row(struct page *page, enum tone tone);
void page_table(struct page *page, const char *title);

/* The first takes the text that is in page->cell. */
void page_cell(struct page *page);
void page_text(struct page *page, const char *text);
void page_number(struct page *page, uint64_t value, bool known);
void page_percent(struct page *page, double fraction);
void page_flags(struct page *page, uint32_t flags);

#endif
