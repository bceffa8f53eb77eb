#include "util/spelling.h"

#include <string.h>

#include "base/text.h"

#define MAX_TYPED 64

bool same_spelling(const char *typed, const char *name)
{
    return cyclet_name_equal(cyclet_trim(typed, strlen(typed)), name);
}

static bool alike(char a, char b)
{
    return cyclet_name_equal((struct cyclet_slice){&a, 1}, (const char[]){b, '\0'});
}

/* Edits from one to the other, where swapping neighbours is one edit. */
static size_t distance(const char *a, size_t m, const char *b, size_t n)
{
    size_t d[MAX_TYPED + 1][MAX_TYPED + 1];

    for (size_t i = 0; i <= m; i++) {
        for (size_t j = 0; j <= n; j++) {
            if (!i || !j) {
                d[i][j] = i + j;
                continue;
            }
            d[i][j] = MIN(d[i - 1][j], d[i][j - 1]) + 1;
            d[i][j] = MIN(d[i][j], d[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                d[i][j] = MIN(d[i][j], d[i - 2][j - 2] + 1);
        }
    }
    return d[m][n];
}

char *suggestion(const char *typed, const GPtrArray *names)
{
    size_t length = strnlen(typed, MAX_TYPED);
    size_t least = length / 3 + 2;
    const char *nearest = NULL;

    for (unsigned i = 0; length && i < names->len; i++) {
        const char *name = names->pdata[i];
        size_t edits = distance(typed, length, name, strnlen(name, MAX_TYPED));

        /* Part of a name is worth offering when nothing is closer. */
        if (length > 2 && g_str_match_string(typed, name, FALSE))
            edits = MIN(edits, length / 3 + 1);
        if (edits < least) {
            least = edits;
            nearest = name;
        }
    }
    return nearest ? g_strdup_printf(": did you mean '%s'?", nearest) : g_strdup("");
}

static GStrv words_of(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, (gssize)strnlen(name, MAX_TYPED));

    return g_strsplit_set(g_strstrip(lower), "-_", -1);
}

/* A short word, a digit or a first letter tells caches apart: l1d and l1i, itlb and dtlb. */
static bool is_slip(const char *typed, const char *word)
{
    size_t m = strlen(typed);
    size_t n = strlen(word);

    if (MIN(m, n) < 4 || *typed != *word || strpbrk(typed, "0123456789:") ||
        strpbrk(word, "0123456789:"))
        return !strcmp(typed, word);
    return g_str_has_prefix(word, typed) || distance(typed, m, word, n) <= (n < 8 ? 1 : 2);
}

char *event_suggestion(const char *typed, const GPtrArray *names)
{
    g_autoptr(GPtrArray) near = g_ptr_array_new();
    g_auto(GStrv) typed_words = words_of(typed);
    g_autofree char *typed_letters = g_strjoinv("", typed_words);

    for (unsigned i = 0; i < names->len; i++) {
        g_auto(GStrv) words = words_of(names->pdata[i]);
        g_autofree char *letters = g_strjoinv("", words);
        unsigned at = 0;

        while (words[at] && typed_words[at] && is_slip(typed_words[at], words[at]))
            at++;
        if ((!words[at] && !typed_words[at]) || !strcmp(letters, typed_letters))
            g_ptr_array_add(near, names->pdata[i]);
    }
    return suggestion(typed, near);
}
