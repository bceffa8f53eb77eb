#include "write/page.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "model/words.h"
#include "util/escape.h"

#define WIDEST 60 /* a longer cell pushes its own row along, not every row */
#define MARGIN 100
#define ANSWER_MARGIN 80
#define HTML_ROWS 5000 /* a browser is slow to lay out more */
#define HANGING "    "
#define BOLD "\033[1m"
#define NORMAL "\033[0m"

struct page_column {
    const char *heading;
    bool numeric, used;
    size_t width;
};

void page_open(struct page *page, FILE *out, enum medium medium)
{
    const char *refused = g_getenv("NO_COLOR");

    *page = (struct page){.out = out, .medium = medium};
    page->colour = medium == MEDIUM_TEXT && isatty(fileno(out)) && !(refused && *refused) &&
                   g_strcmp0(g_getenv("TERM"), "dumb");
    page->cell = g_string_new(NULL);
    page->scratch = g_string_new(NULL);
    page->columns = g_array_new(FALSE, FALSE, sizeof(struct page_column));
    page->tones = g_array_new(FALSE, FALSE, sizeof(enum tone));
    page->cells = g_ptr_array_new();
    page->text = g_string_chunk_new(1 << 16);
}

void page_close(struct page *page)
{
    g_string_free(page->cell, TRUE);
    g_string_free(page->scratch, TRUE);
    g_array_unref(page->columns);
    g_array_unref(page->tones);
    g_ptr_array_unref(page->cells);
    g_string_chunk_free(page->text);
}

/* The result lasts until the next call. */
static const char *safe(struct page *page, const char *text)
{
    g_string_truncate(page->scratch, 0);
    if (page->medium == MEDIUM_TEXT)
        put_shown(page->scratch, text, "");
    else if (page->medium == MEDIUM_MARKDOWN)
        put_markdown(page->scratch, text);
    else
        put_html(page->scratch, text);
    return page->scratch->str;
}

static void begin_block(struct page *page, bool prose)
{
    if (page->begun && !(prose && page->in_prose && page->medium == MEDIUM_TEXT))
        fputc('\n', page->out);
    page->begun = true;
    page->in_prose = prose;
}

static void put_heading(struct page *page, int level, const char *text)
{
    begin_block(page, true);
    if (page->medium == MEDIUM_HTML)
        fprintf(page->out, "<h%d>%s</h%d>\n", level, safe(page, text), level);
    else if (page->medium == MEDIUM_MARKDOWN)
        fprintf(page->out, "%.*s %s\n", level + 1, "###", safe(page, text));
    else
        fprintf(page->out, page->colour ? BOLD "%s" NORMAL "\n" : "%s\n", safe(page, text));
}

void page_title(struct page *page, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    put_heading(page, 1, text);
}

void page_section(struct page *page, const char *title)
{
    page->in_prose = false;
    put_heading(page, 2, title);
}

void page_prose(struct page *page, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    begin_block(page, true);
    fprintf(page->out, page->medium == MEDIUM_HTML ? "<p>%s</p>\n" : "%s\n", safe(page, text));
}

static size_t width_of(const char *text)
{
    size_t width = 0;

    for (; *text; text = g_utf8_next_char(text)) {
        if ((guchar)*text < 0x80)
            width++;
        else if (!g_unichar_iszerowidth(g_utf8_get_char(text)))
            width += g_unichar_iswide(g_utf8_get_char(text)) ? 2 : 1;
    }
    return width;
}

static struct page_column *column_at(const struct page *page, unsigned index)
{
    return &g_array_index(page->columns, struct page_column, index);
}

void page_column(struct page *page, const char *heading, bool numeric)
{
    const char *kept = g_string_chunk_insert(page->text, safe(page, heading));
    struct page_column column = {kept, numeric, false, width_of(kept)};

    g_array_append_val(page->columns, column);
}

void page_row(struct page *page, enum tone tone)
{
    g_array_append_val(page->tones, tone);
}

static void add_safe(struct page *page, const char *text)
{
    struct page_column *column = column_at(page, page->cells->len % page->columns->len);
    size_t width = page->medium == MEDIUM_TEXT ? width_of(text) : 0;

    column->used |= *text;
    if (width > column->width && width <= WIDEST)
        column->width = width;
    g_ptr_array_add(page->cells, *text ? g_string_chunk_insert(page->text, text) : "");
}

void page_text(struct page *page, const char *text)
{
    add_safe(page, *text ? safe(page, text) : "");
}

void page_cell(struct page *page)
{
    page_text(page, page->cell->str);
    g_string_truncate(page->cell, 0);
}

void page_number(struct page *page, uint64_t value, bool known)
{
    char text[sizeof "18446744073709551615"];

    snprintf(text, sizeof text, "%" PRIu64, value);
    add_safe(page, known ? text : "-");
}

void page_percent(struct page *page, double fraction)
{
    g_string_printf(page->scratch, "%.1f%%", 100 * fraction);
    add_safe(page, isnan(fraction) ? "-" : page->scratch->str);
}

void page_flags(struct page *page, uint32_t flags)
{
    put_flags(page->cell, flags);
    page_cell(page);
}

/* Breaks a terminal's line at spaces, and indents what follows. */
static void put_wrapped(FILE *out, const char *first, const char *text, size_t margin)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    size_t column = strlen(first);

    fputs(first, out);
    for (char **word = words; *word; word++) {
        size_t width = width_of(*word);

        if (word != words) {
            const char *gap = column + 1 + width > margin ? "\n" HANGING : " ";

            fputs(gap, out);
            column = *gap == ' ' ? column + 1 : strlen(HANGING);
        }
        fputs(*word, out);
        column += width;
    }
    fputc('\n', out);
}

/* Each sentence has its own lines, so that a search of the output finds it whole. */
static void put_answer_lines(FILE *out, const char *text)
{
    g_auto(GStrv) sentences = g_regex_split_simple("(?<=\\.) (?=[A-Z])", text, 0, 0);

    for (char **sentence = sentences; *sentence; sentence++)
        put_wrapped(out, sentence == sentences ? "" : "  ", *sentence, ANSWER_MARGIN);
}

void page_answer(struct page *page, enum tone tone, const char *text)
{
    static const char *const classes[] = {"", " doubt", " bad", " good"};

    begin_block(page, true);
    if (page->medium == MEDIUM_HTML)
        fprintf(page->out, "<p class=\"answer%s\">%s</p>\n", classes[tone], safe(page, text));
    else if (page->medium == MEDIUM_MARKDOWN)
        fprintf(page->out, "%s\n", safe(page, text));
    else
        put_answer_lines(page->out, safe(page, text));
}

void page_list(struct page *page, const char *lead, const GPtrArray *items)
{
    bool html = page->medium == MEDIUM_HTML;

    if (page->medium == MEDIUM_TEXT) {
        begin_block(page, true);
        put_wrapped(page->out, "", safe(page, lead), MARGIN);
        for (unsigned i = 0; i < items->len; i++)
            put_wrapped(page->out, "  ", safe(page, items->pdata[i]), MARGIN);
        return;
    }
    page_prose(page, "%s", lead);
    fputs(html ? "<ul>\n" : "\n", page->out);
    for (unsigned i = 0; i < items->len; i++)
        fprintf(page->out, html ? "<li>%s\n" : "- %s\n", safe(page, items->pdata[i]));
    fputs(html ? "</ul>\n" : "", page->out);
}

static void pad(GString *line, size_t spaces)
{
    while (spaces--)
        g_string_append_c(line, ' ');
}

static void put_text_row(struct page *page, GString *line, const char *const *cells,
                         const char *colour)
{
    size_t owed = 0;

    g_string_append(line, page->colour ? colour : "");
    for (unsigned i = 0; i < page->columns->len; i++) {
        const struct page_column *column = column_at(page, i);
        size_t spare = column->width - MIN(column->width, width_of(cells[i]));

        if (!column->used)
            continue;
        owed += column->numeric ? spare : 0;
        if (*cells[i]) {
            pad(line, owed);
            g_string_append(line, cells[i]);
            owed = 0;
        }
        owed += 2 + (column->numeric ? 0 : spare);
    }
    g_string_append(line, page->colour && *colour ? NORMAL : "");
}

static void put_markdown_row(struct page *page, GString *line, const char *const *cells, bool bold)
{
    for (unsigned i = 0; i < page->columns->len; i++) {
        const char *mark = bold && column_at(page, i)->numeric && *cells[i] ? "**" : "";

        if (!column_at(page, i)->used)
            continue;
        g_string_append(g_string_append(line, "| "), mark);
        g_string_append(line, cells[i]);
        g_string_append_c(g_string_append(line, mark), ' ');
    }
    g_string_append_c(line, '|');
}

static void put_html_row(struct page *page, GString *line, const char *const *cells, bool head)
{
    static const char *const tags[2][2] = {{"<td class=text>", "<td>"},
                                           {"<th class=text>", "<th>"}};

    for (unsigned i = 0; i < page->columns->len; i++)
        if (column_at(page, i)->used)
            g_string_append(g_string_append(line, tags[head][column_at(page, i)->numeric]),
                            cells[i]);
}

static void put_head(struct page *page, GString *line)
{
    const char **headings = g_new(const char *, page->columns->len);

    for (unsigned i = 0; i < page->columns->len; i++)
        headings[i] = column_at(page, i)->heading;
    if (page->medium == MEDIUM_TEXT) {
        put_text_row(page, line, headings, "\033[2m");
    } else if (page->medium == MEDIUM_HTML) {
        put_html_row(page, g_string_append(line, "<table><thead><tr>"), headings, true);
        g_string_append(line, "<tbody>");
    } else {
        put_markdown_row(page, g_string_append_c(line, '\n'), headings, false);
        for (unsigned i = 0; i < page->columns->len; i++)
            headings[i] = column_at(page, i)->numeric ? "--:" : "---";
        put_markdown_row(page, g_string_append_c(line, '\n'), headings, false);
    }
    g_free(headings);
}

static void put_rows(struct page *page)
{
    static const char *const colours[] = {"", "\033[33m", "\033[31m", "\033[32m"};
    static const char *const tags[] = {"<tr>", "<tr class=doubt>", "<tr class=bad>",
                                       "<tr class=good>"};
    GString *line = g_string_truncate(page->scratch, 0);
    unsigned rows =
        page->medium == MEDIUM_HTML ? MIN(page->tones->len, HTML_ROWS) : page->tones->len;

    put_head(page, line);
    for (size_t row = 0; row < rows; row++) {
        const char *const *cells = (void *)&page->cells->pdata[row * page->columns->len];
        enum tone tone = g_array_index(page->tones, enum tone, row);

        fputs(line->str, page->out);
        g_string_assign(line, "\n");
        if (page->medium == MEDIUM_TEXT)
            put_text_row(page, line, cells, colours[tone]);
        else if (page->medium == MEDIUM_MARKDOWN)
            put_markdown_row(page, line, cells, tone == TONE_BAD);
        else
            put_html_row(page, g_string_append(line, tags[tone]), cells, false);
    }
    fprintf(page->out, "%s%s\n", line->str, page->medium == MEDIUM_HTML ? "</table>" : "");
    if (rows < page->tones->len)
        page_prose(page, "These are the first %u rows of %u. The other formats have them all.",
                   rows, page->tones->len);
}

void page_table(struct page *page, const char *title)
{
    if (page->tones->len) {
        page_section(page, title);
        put_rows(page);
        page->in_prose = false;
    }
    g_array_set_size(page->columns, 0);
    g_array_set_size(page->tones, 0);
    g_ptr_array_set_size(page->cells, 0);
    g_string_chunk_clear(page->text);
}
