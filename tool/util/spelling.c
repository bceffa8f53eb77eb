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
