#include "write/diff_words.h"

#include "model/words.h"

static const struct {
    const char *key, *words;
} verdicts[] = {
    [VERDICT_OK] = {"ok", ""},
    [VERDICT_ADDED] = {"added", "new"},
    [VERDICT_REMOVED] = {"removed", "gone"},
    [VERDICT_FLAGGED] = {"flagged", "flagged already"},
    [VERDICT_UNCHECKED] = {"unchecked", "not checked: "},
    [VERDICT_MORE_CALLS] = {"more-calls", "the total is over the limit: "},
    [VERDICT_DOUBTFUL] = {"doubtful", "now doubtful"},
    [VERDICT_MISSING] = {"missing", "missing"},
    [VERDICT_FELL] = {"fell", "fell by more than the limit"},
    [VERDICT_OVER_LIMIT] = {"over-limit", "over the limit"},
};

const char *verdict_key(const struct change *change)
{
    return verdicts[change->verdict].key;
}

void put_subject(GString *to, const struct change *change)
{
    enum statistic statistic = change->subject.statistic;

    g_string_append(to, change_column(change)->name);
    if (statistic != STATISTIC_MEAN && statistic != STATISTIC_CALLS)
        g_string_append_printf(to, ".%s", statistic_names[statistic]);
}

static const char *why_unchecked(const struct change *change)
{
    const struct measure *lacking = change->old_region ? &change->before : &change->after;

    if (lacking->per)
        return "the event took turns and missed some calls; pin it with :D";
    if (lacking->flags & CYCLET_FLAG_OPEN)
        return "the region never ended";
    if (lacking->flags & CYCLET_FLAG_UNAVAILABLE)
        return "the figure is unavailable, or divides by 0";
    if (lacking->flags & CYCLET_FLAG_NOT_SAMPLED)
        return "the event was on a counter for none of its calls; pin it with :D";
    return change_column(change)->kind == COLUMN_TIME
               ? "the clock rate changed, or no call was counted whole"
               : "no call was counted whole";
}

/* "from 100 to 5000 as the calls went from 1 to 50" */
static void put_totals(GString *to, const struct diff *diff, const struct change *change)
{
    static const struct column count = {.kind = COLUMN_EVENT};

    for (unsigned i = 0; i < 4; i++) {
        static const char *const leads[] = {"from ", " to ", " as the calls went from ", " to "};
        struct measure measure =
            diff_measure(diff, change, i % 2 == 0, i < 2 ? STATISTIC_TOTAL : STATISTIC_CALLS);

        put_value(g_string_append(to, leads[i]), i < 2 ? change_column(change) : &count,
                  measure_value(&measure));
    }
}

void put_verdict(GString *to, const struct diff *diff, const struct change *change)
{
    const char *words = verdicts[change->verdict].words;

    if (diff_of_one_log(diff) && change->verdict == VERDICT_DOUBTFUL)
        words = "doubtful";
    if (diff_of_one_log(diff) && change->verdict == VERDICT_OVER_LIMIT)
        words = higher_is_better(&change->subject) ? "below the budget" : "over the budget";
    g_string_append_printf(to, "%s%s", diff_fails(diff, change) ? "FAIL: " : "", words);
    if (change->verdict == VERDICT_UNCHECKED)
        g_string_append(to, why_unchecked(change));
    if (change->verdict == VERDICT_MORE_CALLS)
        put_totals(to, diff, change);
}

bool put_warning(GString *to, const struct diff *diff, const struct change *change)
{
    enum verdict verdict = change->verdict;
    bool unsure = verdict == VERDICT_UNCHECKED || verdict == VERDICT_MORE_CALLS;

    if (!unsure && verdict != VERDICT_FLAGGED && !change->collapsed && !change->fewer_calls)
        return false;
    put_subject(to, change);
    put_place(g_string_append(to, " of '"), diff->after->profile, change->region);
    if (verdict == VERDICT_UNCHECKED) {
        g_string_append_printf(to, "' is not checked: %s", why_unchecked(change));
    } else if (verdict == VERDICT_MORE_CALLS) {
        put_totals(g_string_append(to, "' is over the limit in total: "), diff, change);
    } else if (change->collapsed) {
        put_value(g_string_append(to, "' collapsed from "), change_column(change),
                  measure_value(&change->before));
        put_value(g_string_append(to, " to "), change_column(change),
                  measure_value(&change->after));
        g_string_append(to, ": is the work still done? See CYCLET_KEEP");
    } else if (change->fewer_calls) {
        put_totals(g_string_append(to, "' collapsed in total "), diff, change);
    } else {
        put_flags(g_string_append(to, "' is limited by an old figure that is flagged: "),
                  change->before.flags & ~HARMLESS_FLAGS);
    }
    return true;
}
