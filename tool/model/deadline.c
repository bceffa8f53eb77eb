#include "model/deadline.h"

#include <cyclet/tasks.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "model/words.h"

/* A sentence names this many others at most, and after the first only those with this share. */
#define OTHERS_NAMED 3
#define LEAST_SHARE 0.05

void worst_free(struct worst *worst)
{
    if (worst && worst->others)
        g_array_unref(worst->others);
    g_free(worst);
}

static bool is_worse(const struct worst *one, const struct worst *other)
{
    if (one->elapsed_ns == NS_UNKNOWN || other->elapsed_ns == NS_UNKNOWN)
        return one->total > other->total;
    return one->elapsed_ns > other->elapsed_ns;
}

void region_offer_worst(struct profile *profile, struct region *region, const struct worst *part)
{
    uint32_t flags = part->flags | (region->worst ? region->worst->flags : 0);

    if (!region->worst || is_worse(part, region->worst)) {
        worst_free(region->worst);
        region->worst = g_memdup2(part, sizeof *part);
        region->worst->others = part->others ? g_array_copy(part->others) : NULL;
        for (unsigned i = 0; part->others && i < part->others->len; i++) {
            struct other *other = &g_array_index(region->worst->others, struct other, i);

            other->name = profile_keep(profile, other->name);
        }
    }
    region->worst->flags = flags; /* a doubtful call may have been the worst */
}

void worst_add_other(struct worst *worst, const struct other *other)
{
    if (!worst->others)
        worst->others = g_array_new(FALSE, FALSE, sizeof *other);
    g_array_append_val(worst->others, *other);
}

static gint compare_names(gconstpointer a, gconstpointer b)
{
    const struct other *one = a;
    const struct other *other = b;

    return one->kind != other->kind ? (one->kind > other->kind) - (one->kind < other->kind)
                                    : strcmp(one->name, other->name);
}

static gint compare_times(gconstpointer a, gconstpointer b)
{
    const struct other *one = a;
    const struct other *other = b;

    return (one->ns < other->ns) - (one->ns > other->ns);
}

void worst_sort_others(struct worst *worst)
{
    GArray *others = worst->others;
    unsigned kept = 0;

    if (!others)
        return;
    g_array_sort(others, compare_names);
    for (unsigned i = 0; i < others->len; i++) {
        struct other *other = &g_array_index(others, struct other, i);
        struct other *before = kept ? &g_array_index(others, struct other, kept - 1) : NULL;

        if (before && !compare_names(before, other))
            before->ns = add_up(before->ns, other->ns);
        else
            g_array_index(others, struct other, kept++) = *other;
    }
    g_array_sort(g_array_set_size(others, kept), compare_times);
}

void deadline_merge(struct profile *profile, struct region *sum, const struct region *part)
{
    struct deadline *deadline = &sum->deadline;

    if (part->worst)
        region_offer_worst(profile, sum, part->worst);
    if (!part->deadline.limit_ns)
        return;
    deadline->differs |= part->deadline.differs ||
                         (deadline->limit_ns && deadline->limit_ns != part->deadline.limit_ns);
    deadline->limit_ns = part->deadline.limit_ns;
    deadline->misses = add_up(deadline->misses, part->deadline.misses);
    deadline->unchecked |= part->deadline.unchecked;
    deadline->shared |= part->deadline.shared;
}

/* A call over the limit that is not a miss came before the deadline was set. */
bool deadline_is_checked(const struct region *region)
{
    const struct deadline *deadline = &region->deadline;

    return !deadline->unchecked && region->worst && region->worst->elapsed_ns != NS_UNKNOWN &&
           (deadline->misses || deadline->differs ||
            region->worst->elapsed_ns <= deadline->limit_ns);
}

GPtrArray *deadlines_unused(const struct profile *profile)
{
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *names = g_ptr_array_new();

    for (unsigned i = 0; profile->deadlines->len && i < profile->regions->len; i++)
        g_hash_table_add(known,
                         (gpointer)((const struct region *)profile->regions->pdata[i])->name);
    for (unsigned i = 0; i < profile->deadlines->len; i++)
        if (g_hash_table_add(known, profile->deadlines->pdata[i]))
            g_ptr_array_add(names, profile->deadlines->pdata[i]);
    return names;
}

/* ---- Words ---- */

struct scale {
    const char *unit;
    double ns; /* in one unit */
    int decimals;
};

/* Three figures, in the largest unit of which the time has one. */
static struct scale scale_for(uint64_t ns)
{
    static const char *const units[] = {"ns", "us", "ms", "s"};
    struct scale scale = {units[0], 1, 0};

    for (unsigned i = 1; i < G_N_ELEMENTS(units) && (double)ns >= 1000 * scale.ns; i++)
        scale = (struct scale){units[i], 1000 * scale.ns, 0};
    if (scale.ns > 1)
        scale.decimals = (double)ns < 10 * scale.ns ? 2 : (double)ns < 100 * scale.ns ? 1 : 0;
    return scale;
}

static double rounded(const struct scale *scale, uint64_t ns)
{
    return round((double)ns / scale->ns * pow(10, scale->decimals));
}

/* A time too short for the scale gets its own. */
static void put_scaled(GString *to, const struct scale *wanted, uint64_t ns)
{
    struct scale scale = ns && rounded(wanted, ns) == 0 ? scale_for(ns) : *wanted;

    g_string_append_printf(to, "%.*f %s", scale.decimals, (double)ns / scale.ns, scale.unit);
}

void put_time(GString *to, uint64_t ns)
{
    struct scale scale = scale_for(ns);

    put_scaled(to, &scale, ns);
}

static void put_worst_call(GString *to, const struct worst *worst, const struct deadline *deadline)
{
    struct scale scale = scale_for(worst->elapsed_ns);

    /* A miss must not read as the limit itself. */
    while (worst->elapsed_ns != deadline->limit_ns && scale.decimals < log10(scale.ns) &&
           rounded(&scale, worst->elapsed_ns) == rounded(&scale, deadline->limit_ns))
        scale.decimals++;
    if (!worst->call)
        g_string_append(to, " The worst took ");
    else
        g_string_append_printf(to,
                               deadline->misses ? " Call %" PRIu64 " took "
                                                : " The worst, call %" PRIu64 ", took ",
                               worst->call);
    put_scaled(to, &scale, worst->elapsed_ns);
    if (worst->own_ns == worst->elapsed_ns) {
        g_string_append(to, deadline->misses ? ", all of it its own" : "");
    } else if (worst->own_ns != NS_UNKNOWN) {
        put_scaled(g_string_append(to, ": "), &scale, worst->own_ns);
        g_string_append(to, " its own");
    }
    for (unsigned i = 0; worst->others && i < MIN(worst->others->len, OTHERS_NAMED); i++) {
        const struct other *other = &g_array_index(worst->others, struct other, i);

        if (i && (double)other->ns < LEAST_SHARE * (double)worst->elapsed_ns)
            break;
        put_scaled(g_string_append(to, ", "), &scale, other->ns);
        if (other->kind == CYCLET_LOAD_HIDDEN)
            g_string_append(to, " in cyclet's marks and in pauses");
        else
            g_string_append_printf(to, " in %s %s", load_kind_name(other->kind), other->name);
    }
    g_string_append_c(to, '.');
}

static void put_limit(GString *to, const struct deadline *deadline)
{
    struct scale scale = scale_for(deadline->limit_ns);

    if (deadline->differs)
        g_string_append(to, "its deadlines, which differ from run to run,");
    else
        g_string_append_printf(to, "its %.10g %s deadline", (double)deadline->limit_ns / scale.ns,
                               scale.unit);
}

void put_deadline_answer(GString *to, const struct profile *profile, const struct region *region)
{
    const struct deadline *deadline = &region->deadline;
    const struct worst *worst = region->worst;
    uint32_t flags = (worst ? worst->flags : region->flags) & ~CYCLET_FLAG_APPROXIMATE;
    bool timed = worst && worst->elapsed_ns != NS_UNKNOWN;
    const char *calls = region->calls == 1 ? "call" : "calls";

    if (profile->mixed || region->deadline.shared)
        put_place(to, profile, region);
    else
        put_path(to, region);
    if (deadline->misses) {
        put_limit(g_string_append(to, " missed "), deadline);
        g_string_append_printf(to, " in %" PRIu64 " of %" PRIu64 " %s.", deadline->misses,
                               region->calls, calls);
    } else if (!region->calls) {
        put_limit(g_string_append(to, " has no whole call to hold against "), deadline);
        g_string_append_c(to, '.');
    } else if (!deadline_is_checked(region)) {
        put_limit(g_string_append(to, " may have missed "), deadline);
        g_string_append_c(to, '.');
    } else {
        put_limit(g_string_append(to, " met "), deadline);
        g_string_append_printf(to, " in %" PRIu64 " %s.", region->calls, calls);
    }
    if (timed)
        put_worst_call(to, worst, deadline);
    if (deadline->unchecked)
        g_string_append(to, " Some calls were not checked: call cyclet_set_clock or "
                            "cyclet_use_timer first, and give cyclet_start enough memory.");
    if (flags) {
        put_flags(g_string_append(to, " These times are flagged: "), flags);
        g_string_append_c(to, '.');
    }
}

static double lateness(const struct region *region)
{
    const struct worst *worst = region->worst;

    return worst && worst->elapsed_ns != NS_UNKNOWN
               ? (double)worst->elapsed_ns - (double)region->deadline.limit_ns
               : 0;
}

static gint compare_lateness(gconstpointer a, gconstpointer b)
{
    const struct region *one = *(const struct region *const *)a;
    const struct region *other = *(const struct region *const *)b;

    if (!one->deadline.misses != !other->deadline.misses)
        return one->deadline.misses ? -1 : 1;
    return (lateness(one) < lateness(other)) - (lateness(one) > lateness(other));
}

GPtrArray *deadlines_by_lateness(const struct view *view)
{
    GPtrArray *regions = view_deadlines(view);

    g_ptr_array_sort(regions, compare_lateness);
    return regions;
}

GPtrArray *deadline_answers(const struct view *view)
{
    const struct profile *profile = view->profile;
    GPtrArray *answers = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) sorted = deadlines_by_lateness(view);
    g_autoptr(GPtrArray) unused = deadlines_unused(profile);

    for (unsigned i = 0; i < sorted->len; i++) {
        const struct region *region = sorted->pdata[i];
        GString *answer = g_string_new(NULL);

        put_deadline_answer(answer, profile, region);
        g_ptr_array_add(answers, g_string_free(answer, FALSE));
    }
    for (unsigned i = 0; i < unused->len; i++)
        g_ptr_array_add(
            answers,
            g_strdup_printf("%s has a deadline, but %s.", (char *)unused->pdata[i],
                            profile->lost ? "none of its calls was recorded" : "has not run"));
    return answers;
}
