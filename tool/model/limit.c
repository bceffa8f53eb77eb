/* EVENT[@REGION]=AMOUNT[%]. Names may hold '@' and '=' themselves, so the amount follows the last
 * '=', and the event ends at the first '@' that leaves a known one. */
#include <string.h>

#include "model/diff.h"
#include "util/complain.h"

static bool read_amount(struct limit *limit)
{
    g_autoptr(GRegex) shape = g_regex_new("^ *\\+?([0-9]*)\\.?([0-9]*) *(%?) *\\z", 0, 0, NULL);
    g_auto(GStrv) parts = g_regex_split(shape, limit->allowed, 0);

    if (g_strv_length(parts) < 4 || !(*parts[1] || *parts[2]))
        return false;

    g_autofree char *digits = g_strconcat(parts[1], parts[2], NULL);
    limit->relative = *parts[3];
    mpz_set_str(mpq_numref(limit->amount), digits, 10);
    mpz_ui_pow_ui(mpq_denref(limit->amount), 10, strlen(parts[2]) + (limit->relative ? 2 : 0));
    mpq_canonicalize(limit->amount);
    return true;
}

static bool read_subject(struct limit *limit, const struct profile *before,
                         const struct profile *after)
{
    g_autofree char *subject = g_strndup(limit->text, (size_t)(limit->allowed - 1 - limit->text));
    const struct column *column = NULL;

    for (char *end = subject - 1; !column && (end < subject || *end);) {
        end = strchrnul(end + 1, '@');
        g_autofree char *event = g_strndup(subject, (size_t)(end - subject));

        column = column_named(before, event);
        if (!column && column_named(after, event)) {
            complain("--limit %s: the old log does not have %s", limit->text, event);
            return false;
        }
        if (column && *end)
            limit->region = g_strdup(end + 1);
    }
    if (!column) {
        *strchrnul(subject, '@') = '\0';
        complain_of_column(before, subject);
        return false;
    }
    limit->columns = (struct pair){column, profile_find_column(after, column)};
    return true;
}

struct limit *limit_new(const char *text, const struct profile *before, const struct profile *after)
{
    struct limit *limit = g_new0(struct limit, 1);
    const char *equals = strrchr(text, '=');

    mpq_init(limit->amount);
    limit->text = text;
    limit->allowed = equals ? equals + 1 : "";
    if (!equals || !read_amount(limit))
        complain("--limit takes EVENT=5%%, EVENT=200 or EVENT@REGION=5%%, not '%s'", text);
    else if (read_subject(limit, before, after))
        return limit;
    limit_free(limit);
    return NULL;
}

void limit_free(gpointer limit)
{
    mpq_clear(((struct limit *)limit)->amount);
    g_free(((struct limit *)limit)->region);
    g_free(limit);
}

bool more_is_better(const struct column *column)
{
    return (column->of && column->per && !g_strcmp0(column->of->portable, "instructions") &&
            !g_strcmp0(column->per->portable, "cycles")) ||
           (column->kind != COLUMN_EVENT && strstr(column->name, "hit-rate"));
}

static void set_value(mpq_t value, const struct figure *figure)
{
    mpz_import(mpq_numref(value), 1, 1, sizeof figure->total, 0, 0, &figure->total);
    mpz_import(mpq_denref(value), 1, 1, sizeof figure->per, 0, 0, &figure->per);
    mpq_canonicalize(value);
}

bool limit_holds(const struct limit *limit, const struct figure *before, const struct figure *after)
{
    mpq_t allowed;
    mpq_t change;

    mpq_inits(allowed, change, NULL);
    set_value(allowed, before);
    set_value(change, after);
    mpq_sub(change, change, allowed);
    if (more_is_better(limit->columns.before))
        mpq_neg(change, change);
    if (limit->relative)
        mpq_mul(allowed, allowed, limit->amount);
    else
        mpq_set(allowed, limit->amount);

    bool holds = mpq_cmp(change, allowed) <= 0;
    mpq_clears(allowed, change, NULL);
    return holds;
}
