/* Names may hold '@', '.' and '=' themselves, so the amount follows the last '=', and the subject
 * ends at the first '@' that leaves a known one. */
#include "model/limit.h"

#include <string.h>

#include "model/view.h"
#include "util/complain.h"
#include "util/spelling.h"

const char *const limit_options[LIMIT_KINDS] = {"--limit", "--limit-fall", "--budget"};

G_GNUC_PRINTF(2, 3) static bool refuse(const struct limit *limit, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return !complain("%s %s: %s", limit_options[limit->kind], limit->text, reason);
}

static bool refuse_form(const struct limit *limit)
{
    return !complain("%s takes %s, not '%s'", limit_options[limit->kind],
                     limit->kind == LIMIT_BUDGET
                         ? "EVENT=2000, EVENT.max@REGION=2000 or time@REGION=5ms"
                         : "EVENT=5%, EVENT=200 or EVENT.total@REGION=5%",
                     limit->text);
}

/* A budget in percent is a rate's own value, and a time is kept in nanoseconds. */
static bool read_amount(struct limit *limit)
{
    static const struct {
        const char *name;
        unsigned zeroes;
    } units[] = {{"us", 3}, {"µs", 3}, {"μs", 3}, {"ms", 6}, {"s", 9}};
    g_autoptr(GRegex) shape =
        g_regex_new("^ *\\+?([0-9]*)\\.?([0-9]*) *(%|[nuµμm]?s|) *\\z", 0, 0, NULL);
    g_auto(GStrv) parts = g_regex_split(shape, limit->allowed, 0);
    enum column_kind kind = limit->subject.before ? limit->subject.before->kind : COLUMN_EVENT;

    limit->none = same_spelling(limit->allowed, "none");
    if (limit->none)
        return limit->region || limit->subject.statistic == STATISTIC_TOTAL ||
               refuse(limit, "none lifts a limit from one region, as in cycles@idle=none");
    if (g_strv_length(parts) < 4 || !(*parts[1] || *parts[2]))
        return refuse_form(limit);

    bool percent = *parts[3] == '%';
    if (*parts[3] && !percent && kind != COLUMN_TIME)
        return refuse(limit, "only time has units");
    if (percent && limit->kind == LIMIT_BUDGET && (kind == COLUMN_EVENT || kind == COLUMN_TIME))
        return refuse(limit, "a budget is an amount; to limit a change, use `cyclet diff`");

    unsigned zeroes = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        zeroes = strcmp(parts[3], units[i].name) != 0 ? zeroes : units[i].zeroes;

    g_autofree char *digits =
        g_strdup_printf("%s%s%.*s", parts[1], parts[2], (int)zeroes, "000000000");
    limit->relative = percent && limit->kind != LIMIT_BUDGET;
    mpz_set_str(mpq_numref(limit->amount), digits, 10);
    mpz_ui_pow_ui(mpq_denref(limit->amount), 10, strlen(parts[2]) + (percent ? 2 : 0));
    mpq_canonicalize(limit->amount);
    return true;
}

/* Cuts ".total" or the like off the text, and returns which it was. */
static enum statistic cut_statistic(char *text)
{
    char *dot = strrchr(text, '.');

    for (unsigned i = 0; dot && i < STATISTIC_CALLS; i++) {
        if (same_spelling(dot + 1, statistic_names[i])) {
            *dot = '\0';
            return (enum statistic)i;
        }
    }
    return STATISTIC_MEAN;
}

/* Sets the subject's old column and its statistic. False if the profile has no such thing. */
static bool find_subject(struct subject *subject, const struct profile *profile, const char *text)
{
    g_autofree char *event = g_strdup(text);

    *subject = (struct subject){column_named(profile, event), NULL, STATISTIC_MEAN};
    if (!subject->before && same_spelling(event, statistic_names[STATISTIC_CALLS])) {
        subject->statistic = STATISTIC_CALLS;
        return true;
    }
    if (!subject->before) {
        subject->statistic = cut_statistic(event);
        subject->before = column_named(profile, event);
    }
    return subject->before;
}

static bool refuse_subject(const struct limit *limit, const struct profile *profile, char *text)
{
    *strchrnul(text, '@') = '\0';

    char *dot = strrchr(text, '.');
    g_autofree char *event = g_strndup(text, dot ? (size_t)(dot - text) : strlen(text));
    if (dot && same_spelling(event, statistic_names[STATISTIC_CALLS]))
        return refuse(limit, "calls stands alone, as in calls=2%%");
    if (dot && column_named(profile, event))
        return refuse(limit, "an event has .mean, .total, .self, .min and .max");
    (void)cut_statistic(text);
    return !complain_of_column(profile, text);
}

static bool read_subject(struct limit *limit, const struct profile *before,
                         const struct profile *after)
{
    g_autofree char *whole = g_strndup(limit->text, (size_t)(limit->allowed - 1 - limit->text));
    struct subject *subject = &limit->subject;
    char *end = strchrnul(whole, '@');

    for (;; end = strchrnul(end + 1, '@')) {
        g_autofree char *text = g_strndup(whole, (size_t)(end - whole));

        if (find_subject(subject, before, text))
            break;
        if (find_subject(subject, after, text))
            return refuse(limit, "the old log does not have %s", subject->before->name);
        if (!*end)
            return refuse_subject(limit, before, whole);
    }
    limit->region = *end ? g_strdup(end + 1) : NULL;
    if (!subject->before)
        return true;
    subject->after = profile_find_column(after, subject->before);
    if (subject->statistic != STATISTIC_MEAN && subject->before->kind != COLUMN_EVENT &&
        (subject->before->kind != COLUMN_TIME || subject->statistic == STATISTIC_SELF))
        return refuse(limit, "%s has no %s", subject->before->name,
                      statistic_names[subject->statistic]);
    return true;
}

struct limit *limit_new(enum limit_kind kind, const char *text, const struct profile *before,
                        const struct profile *after)
{
    struct limit *limit = g_new0(struct limit, 1);
    const char *equals = strrchr(text, '=');

    mpq_init(limit->amount);
    limit->kind = kind;
    limit->text = text;
    limit->allowed = equals ? equals + 1 : "";
    if (equals ? read_subject(limit, before, after) && read_amount(limit) : refuse_form(limit))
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

bool subjects_equal(const struct subject *one, const struct subject *other)
{
    return one->statistic == other->statistic && one->before == other->before &&
           (one->before || one->after == other->after);
}

bool higher_is_better(const struct subject *subject)
{
    return (subject->before && subject->before->higher_is_better) ||
           (subject->after && subject->after->higher_is_better);
}

/* Spoils both values. */
static bool holds(const struct limit *limit, mpq_t before, mpq_t after)
{
    bool falls = limit->kind == LIMIT_FALL || higher_is_better(&limit->subject);

    if (limit->kind == LIMIT_BUDGET)
        return falls ? mpq_cmp(after, limit->amount) >= 0 : mpq_cmp(after, limit->amount) <= 0;
    mpq_sub(after, falls ? before : after, falls ? after : before);
    if (limit->relative)
        mpq_mul(before, before, limit->amount);
    return mpq_cmp(after, limit->relative ? before : limit->amount) <= 0;
}

bool limit_holds(const struct limit *limit, const struct measure *before,
                 const struct measure *after)
{
    mpq_t was;
    mpq_t is;

    mpq_inits(was, is, NULL);
    measure_exactly(was, before);
    measure_exactly(is, after);

    bool result = holds(limit, was, is);
    mpq_clears(was, is, NULL);
    return result;
}

bool limit_holds_total(const struct limit *limit, const struct measure *old_mean,
                       const struct measure *old_total, const struct measure *new_total)
{
    struct measure calls = *old_total; /* the outermost ones */
    mpq_t was;
    mpq_t is;

    calls.count = old_mean->per;
    mpq_inits(was, is, NULL);
    measure_exactly(was, &calls);
    measure_exactly(is, new_total);
    mpq_div(is, is, was);
    measure_exactly(was, old_mean);

    bool result = holds(limit, was, is);
    mpq_clears(was, is, NULL);
    return result;
}
