#include "top/screen.h"

#include <curses.h>
#include <locale.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "model/doubts.h"
#include "util/complain.h"
#include "util/escape.h"

#define NUMBER_WIDTH 9
#define SHARE_WIDTH 7
#define LEAST_NAME 12
#define MOST_NAME 48
#define LEAST_DOUBTS 16
#define MOST_MESSAGE 1024
#define RESET_DOUBT "reset?"

static struct {
    SCREEN *terminal;
    FILE *keyboard;
    int standard_error; /* the real one */
    int row;
} screen;

bool screen_open(void)
{
    screen.keyboard = isatty(STDOUT_FILENO) ? fopen("/dev/tty", "r") : NULL;
    if (!screen.keyboard)
        return !complain("top needs a terminal: for a file or a pipe, use `cyclet report`");
    setlocale(LC_CTYPE, "");
    screen.terminal = newterm(NULL, stdout, screen.keyboard);
    if (!screen.terminal) {
        fclose(screen.keyboard);
        return !complain("top does not know this terminal: set TERM");
    }
    cbreak();
    noecho();
    nodelay(stdscr, TRUE);
    keypad(stdscr, TRUE);
    curs_set(0);

    int messages = memfd_create("messages", 0);
    screen.standard_error = dup(STDERR_FILENO);
    dup2(messages, STDERR_FILENO);
    close(messages);
    return true;
}

static char *latest_message(void)
{
    char text[MOST_MESSAGE + 1] = "";
    off_t end = lseek(STDERR_FILENO, 0, SEEK_CUR);

    if (pread(STDERR_FILENO, text, MOST_MESSAGE, MAX(end - MOST_MESSAGE, 0)) <= 0)
        return NULL;

    const char *line = strrchr(g_strchomp(text), '\n');
    return g_utf8_make_valid(line ? line + 1 : text, -1);
}

void screen_forget_messages(void)
{
    if (!ftruncate(STDERR_FILENO, 0))
        lseek(STDERR_FILENO, 0, SEEK_SET);
}

void screen_close(bool replay)
{
    g_autofree char *message = replay ? latest_message() : NULL;

    endwin();
    delscreen(screen.terminal);
    fclose(screen.keyboard);
    dup2(screen.standard_error, STDERR_FILENO);
    close(screen.standard_error);
    if (message)
        fprintf(stderr, "%s\n", message);
}

int screen_keyboard(void)
{
    return fileno(screen.keyboard);
}

int screen_key(void)
{
    int key = getch();

    return key == ERR ? -1 : key;
}

static int width_of_char(const char *at)
{
    gunichar c = g_utf8_get_char(at);

    return g_unichar_iszerowidth(c) ? 0 : 1 + g_unichar_iswide(c);
}

static int width_of_text(const char *text)
{
    int width = 0;

    for (; *text; text = g_utf8_next_char(text))
        width += width_of_char(text);
    return width;
}

/* Writes the next line, cut at the right margin. */
static void put_line(attr_t style, const char *text)
{
    const char *end = text;

    for (int width = 0; *end && (width += width_of_char(end)) <= COLS;)
        end = g_utf8_next_char(end);
    attr_set(style, 0, NULL);
    mvaddnstr(screen.row++, 0, text, (int)(end - text));
}

/* Broken at spaces, since the cause and the remedy come last. */
static void put_words(attr_t style, const char *text)
{
    g_autoptr(GString) shown = g_string_new(NULL);
    g_autoptr(GString) line = g_string_new(NULL);

    put_shown(shown, text, "");

    g_auto(GStrv) words = g_strsplit(shown->str, " ", -1);
    for (char **word = words; *word; word++) {
        if (line->len && width_of_text(line->str) + width_of_text(*word) > COLS) {
            put_line(style, line->str);
            g_string_truncate(line, 0);
        }
        g_string_append_c(g_string_append(line, *word), ' ');
    }
    put_line(style, line->str);
}

static int name_width(void)
{
    return CLAMP(COLS - 4 * NUMBER_WIDTH - SHARE_WIDTH - LEAST_DOUBTS, LEAST_NAME, MOST_NAME);
}

/* A path that is too long keeps its end, which is the region's own name. */
static void add_name(GString *line, const char *name)
{
    g_autoptr(GString) shown = g_string_new(NULL);

    put_shown(shown, name, "");

    const char *text = shown->str;
    int width = width_of_text(text);
    if (width > name_width()) {
        g_string_append(line, "..");
        for (width += 2; width > name_width(); text = g_utf8_next_char(text))
            width -= width_of_char(text);
    }
    g_string_append_printf(line, "%s%*s", text, name_width() - width, "");
}

static void add_number(GString *line, double value)
{
    const char *prefix = "MGTP";

    if (isnan(value)) {
        g_string_append_printf(line, "%*s", NUMBER_WIDTH, "-");
    } else if (value < 1e8 - 0.5) {
        g_string_append_printf(line, "%*.*f", NUMBER_WIDTH, value < 100 && value != floor(value),
                               value);
    } else {
        for (value /= 1e6; value >= 1e4 && prefix[1]; prefix++)
            value /= 1000;
        g_string_append_printf(line, "%*.1f%c", NUMBER_WIDTH - 1, value, *prefix);
    }
}

static void put_row(const struct interval_row *row)
{
    g_autoptr(GString) line = g_string_new(NULL);

    add_name(line, row->name);
    add_number(line, row->calls);
    add_number(line, row->self);
    if (isnan(row->share))
        g_string_append_printf(line, "%*s", SHARE_WIDTH, "-");
    else
        g_string_append_printf(line, "%*.1f%%", SHARE_WIDTH - 1, 100 * row->share);
    if (row->kind)
        g_string_append_printf(line, "%*s", NUMBER_WIDTH, row->kind);
    else
        add_number(line, row->total);
    add_number(line, row->mean);
    g_string_append(line, row->may_be_reset ? "  " RESET_DOUBT " " : "  ");
    put_flags(line, row->flags);
    put_line(row->flags || row->may_be_reset ? A_BOLD : A_NORMAL, line->str);
}

/* `room` is in lines, the heading's included. */
static void put_table(const GArray *rows, const char *const headings[5], int room)
{
    g_autofree char *heading =
        g_strdup_printf("%-*s%*s%*s%*s%*s%*s  %-*s", name_width(), headings[0], NUMBER_WIDTH,
                        headings[1], NUMBER_WIDTH, headings[2], SHARE_WIDTH, "share", NUMBER_WIDTH,
                        headings[3], NUMBER_WIDTH, headings[4], COLS, "doubts");
    unsigned shown = (int)rows->len < room ? rows->len : (unsigned)MAX(room - 2, 0);

    put_line(A_REVERSE, heading);
    for (unsigned i = 0; i < shown; i++)
        put_row(&g_array_index(rows, struct interval_row, i));
    if (shown < rows->len) {
        g_autofree char *more = g_strdup_printf("and %u more", rows->len - shown);

        put_line(A_NORMAL, more);
    }
}

static void add_legend_of(GPtrArray *legend, const struct profile *profile,
                          const struct flag_words *words)
{
    for (const struct cause_words *cause = cause_words; cause->bit; cause++)
        if (cause_explains(profile, cause, words->flag))
            g_ptr_array_add(legend,
                            g_strdup_printf("%s: %s: %s", words->name, cause->what, cause->remedy));
    if (lacks_cause(profile, words->flag))
        g_ptr_array_add(legend,
                        g_strdup_printf("%s: %s: %s", words->name, words->what, words->remedy));
}

static GPtrArray *legend_of(const struct screen_content *content)
{
    const GArray *tables[] = {content->interval->loads, content->interval->regions};
    GPtrArray *legend = g_ptr_array_new_with_free_func(g_free);
    bool may_be_reset = false;
    uint32_t flags = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (unsigned j = 0; j < tables[i]->len; j++) {
            flags |= g_array_index(tables[i], struct interval_row, j).flags;
            may_be_reset |= g_array_index(tables[i], struct interval_row, j).may_be_reset;
        }
    }
    if (may_be_reset)
        g_ptr_array_add(legend, g_strdup(RESET_DOUBT ": may have been reset, as others were: "
                                                     "if each dump is, give --resets"));
    for (const struct flag_words *words = flag_words; words->flag; words++)
        if (flags & words->flag)
            add_legend_of(legend, content->profile, words);
    return legend;
}

static void put_interval(const struct screen_content *content)
{
    static const char *const of_loads[] = {"task or handler", "runs", "total", "kind", "mean"};
    static const char *const of_regions[] = {"region", "calls", "self", "total", "mean"};
    g_autoptr(GPtrArray) legend = legend_of(content);
    const struct interval *interval = content->interval;
    int legend_at = LINES - 1 - MIN((int)legend->len, LINES / 4);

    if (interval->loads->len) {
        int room = legend_at - screen.row - 1;

        put_table(interval->loads, of_loads, MAX(room / 2, room - 1 - (int)interval->regions->len));
        screen.row++;
    }
    put_table(interval->regions, of_regions, legend_at - screen.row);
    screen.row = MAX(screen.row, legend_at);
    for (unsigned i = 0; i < legend->len && screen.row < LINES - 1; i++)
        put_line(A_NORMAL, legend->pdata[i]);
}

void screen_draw(const struct screen_content *content)
{
    g_autofree char *message = latest_message();
    g_autofree char *keys =
        g_strdup_printf("q quit   e next event   s sort (by %s)", interval_orders[content->order]);

    erase();
    screen.row = 0;
    put_words(A_BOLD, content->title);
    if (content->note)
        put_words(A_NORMAL, content->note);
    if (message)
        put_words(A_BOLD, message);
    screen.row++;
    if (content->interval)
        put_interval(content);
    screen.row = LINES - 1;
    put_line(A_NORMAL, keys);
    refresh();
}
