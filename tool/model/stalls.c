/* Where the cycles went: the causes that a profile's events can tell, and each one's part. */
#include <math.h>

#include "model/view.h"

void view_find_stalls(struct view *view)
{
    static const char *const causes[][2] = {{"memory-stalls", "load/store stalls"},
                                            {"frontend-stalls", "fetch stalls"},
                                            {"backend-stalls", "back-end stalls"}};
    const struct profile *profile = view->profile;
    const struct column *cycles = profile_portable(profile, "cycles");

    if (!cycles || !g_ptr_array_find(view->events, cycles, NULL))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(causes); i++) {
        struct stall stall = {causes[i][0], causes[i][1], profile_portable(profile, causes[i][0]),
                              NULL};

        if (stall.event && stall.event->modes == cycles->modes)
            g_array_append_val(view->stalls, stall);
    }

    /* A metric that is a share of the cycles is a cause too, and divides like by like. */
    for (unsigned i = 0; i < profile->columns->len; i++) {
        const struct column *metric = profile->columns->pdata[i];
        unsigned at = 0;

        if (metric->kind != COLUMN_SHARE || metric->per != cycles || metric->flags)
            continue;
        while (at < view->stalls->len &&
               (!metric->of || metric->plus ||
                g_array_index(view->stalls, struct stall, at).event != metric->of))
            at++;
        if (at == view->stalls->len)
            g_array_append_vals(view->stalls, &(struct stall){metric->name, metric->name, 0, 0}, 1);
        g_array_index(view->stalls, struct stall, at).metric = metric;
    }
}

double view_stall(const struct view *view, const struct region *region, const struct stall *stall,
                  uint32_t *flags)
{
    const struct figure *part = figure_of(region, stall->metric ? stall->metric : stall->event);
    double share = figure_value(part);
    uint32_t doubts = part->flags;

    if (!stall->metric) {
        const struct figure *cycles = figure_of(region, profile_portable(view->profile, "cycles"));

        share = cycles->total ? share / figure_value(cycles) : NAN;
        doubts |= cycles->flags | (share > 1 ? CYCLET_FLAG_DOUBTFUL : 0);
    }
    *flags |= isnan(share) ? 0 : doubts;
    return share;
}
