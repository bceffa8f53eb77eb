#include "util/escape.h"

#include <stdbool.h>
#include <string.h>

#define ENTITIES "<>&\""
#define MARKUP "\\`*[]|~#$" /* wherever it stands in Markdown */

/* Line and paragraph separators, and the controls that reorder text. */
static bool moves_text(gunichar c)
{
    return (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

void put_shown(GString *to, const char *text, const char *also)
{
    const char *start = text;

    while (g_ascii_isprint(*text) && !(*also && strchr(also, *text)))
        text++;
    g_string_append_len(to, start, text - start);
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = (guchar)*text < 0x80 ? (gunichar)*text : g_utf8_get_char(text);

        if (c < ' ' || c == 0x7f || (c < 0x80 && *also && strchr(also, (int)c)))
            g_string_append_printf(to, "\\x%02x", c);
        else if (c < 0x80)
            g_string_append_c(to, *text);
        else if (g_unichar_iscntrl(c) || moves_text(c))
            g_string_append_printf(to, "\\u%04x", c);
        else
            g_string_append_unichar(to, c);
    }
}

static const char *entity(char c)
{
    return c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : c == '"' ? "&quot;" : NULL;
}

/* Rewrites, as shown, each of the `special` bytes for which `spell` gives text. */
static void put_spelt(GString *to, const char *text, const char *special,
                      bool (*spell)(GString *to, const char *at))
{
    size_t start = to->len;

    put_shown(to, text, "");
    if (!strpbrk(to->str + start, special))
        return;

    /* With a space, so that every byte has one before it. */
    g_autofree char *shown = g_strconcat(" ", to->str + start, NULL);
    g_string_truncate(to, start);
    for (const char *at = shown + 1; *at; at++)
        if (!strchr(special, *at) || !spell(to, at))
            g_string_append_c(to, *at);
}

static bool spell_html(GString *to, const char *at)
{
    return entity(*at) && g_string_append(to, entity(*at));
}

/* GitHub also makes links of bare addresses, and notifies whoever follows an '@'. */
static bool spell_markdown(GString *to, const char *at)
{
    bool in_word = g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);

    if (*at == '@')
        return g_string_append(to, "@&#8203;");
    if (strchr(MARKUP, *at) || (*at == '_' && !in_word) || (*at == ':' && at[1] == '/') ||
        (*at == '.' && at[-1] == 'w'))
        g_string_append_c(to, '\\');
    return spell_html(to, at);
}

void put_markdown(GString *to, const char *text)
{
    put_spelt(to, text, ENTITIES MARKUP "@_:.", spell_markdown);
}

void put_html(GString *to, const char *text)
{
    put_spelt(to, text, ENTITIES, spell_html);
}

static bool spell_csv(GString *to, const char *at)
{
    return g_string_append_c(g_string_append_c(to, *at), *at);
}

/* A spreadsheet runs a cell that starts like a formula, even if it is quoted. */
void put_csv(GString *to, const char *text)
{
    char first = text[strspn(text, " ")];
    const char *quote = strpbrk(text, "\",; ") ? "\"" : "";

    g_string_append(to, quote);
    if (first && strchr("=+-@", first))
        g_string_append_c(to, '\'');
    put_spelt(to, text, "\"", spell_csv);
    g_string_append(to, quote);
}

/* An octal escape has at most three digits, so it cannot swallow the character after it. */
void put_c_string(GString *to, const char *text)
{
    if (!text) {
        g_string_append(to, "NULL");
        return;
    }
    g_string_append_c(to, '"');
    for (const char *at = text; *at; at++) {
        if (strchr("\"\\?", *at)) /* two question marks may begin a trigraph */
            g_string_append_c(g_string_append_c(to, '\\'), *at);
        else if (!g_ascii_isprint(*at) || *at == '*') /* a star may begin or end a comment */
            g_string_append_printf(to, "\\%03o", (unsigned char)*at);
        else
            g_string_append_c(to, *at);
    }
    g_string_append_c(to, '"');
}
