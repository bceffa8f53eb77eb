/* What each kind of event should make of the self-test's code. */
#include "selftest.h"

#define ANY (-1)
#define NEAR 10 /* of a kernel's 100 */

/* A port's cyclet_events.h may define this as X(constant, portable constant) for events that have
 * no portable name, but are sure to happen where that one does. */
#ifndef CYCLET_PORT_KINDRED
#define CYCLET_PORT_KINDRED(X)
#endif

enum cause {
    ALWAYS,
    WITH_SCRATCH
};

/* An event that is not here may rightly stay 0 throughout. */
static const struct answer {
    uint8_t event;
    uint8_t cause;
    bool exact; /* the kernels' answers pin it down */
    int8_t kernels[CYCLET_KERNELS];
} answers[] = {
    {CYCLET_INSTRUCTIONS, ALWAYS, true, {100, 100, 101, ANY}},
    {CYCLET_LOADS, ALWAYS, true, {0, 100, 1, 0}},
    {CYCLET_STORES, ALWAYS, true, {0, 0, 100, 0}},
    {CYCLET_MEMORY_ACCESSES, ALWAYS, true, {0, 100, 101, 0}},
    {CYCLET_BRANCHES, ALWAYS, true, {0, 0, 0, 100}},
    {CYCLET_BRANCHES_TAKEN, ALWAYS, true, {0, 0, 0, 99}},
    {CYCLET_BRANCH_MISSES, ALWAYS, false, {0, 0, 0, ANY}},
    {CYCLET_CYCLES, ALWAYS, false, {ANY, ANY, ANY, ANY}},
    {CYCLET_BACKEND_STALLS, ALWAYS, false, {ANY, ANY, ANY, ANY}},
    {CYCLET_MEMORY_STALLS, WITH_SCRATCH, false, {ANY, ANY, ANY, ANY}},
    {CYCLET_L1D_ACCESSES, WITH_SCRATCH, false, {0, ANY, ANY, 0}},
    {CYCLET_L1D_MISSES, WITH_SCRATCH, false, {0, ANY, ANY, 0}},
};

static unsigned kind_of(const struct cyclet_event *event)
{
#define KINDRED(own, portable) \
    if (event->id == (own)) \
        return portable;
    CYCLET_PORT_KINDRED(KINDRED)
    return event->portable;
}

static const struct answer *answer_for(unsigned kind)
{
    for (unsigned i = 0; i < sizeof answers / sizeof *answers; i++)
        if (answers[i].event == kind)
            return &answers[i];
    return NULL;
}

static int32_t worst_error(const struct answer *answer, const struct cyclet_findings *found)
{
    int32_t worst = 0;

    for (unsigned i = 0; i < CYCLET_KERNELS; i++) {
        int32_t error = answer->kernels[i] == ANY ? 0 : found->kernels[i] - answer->kernels[i];

        if (error > worst || -error > worst)
            worst = error < 0 ? -error : error;
    }
    return worst;
}

enum cyclet_verdict cyclet_judge(const struct cyclet_event *event, const struct cyclet_probe *probe,
                                 const struct cyclet_findings *found)
{
    const struct answer *answer = answer_for(kind_of(event));
    bool caused = probe->workload || (answer && (answer->cause == ALWAYS || probe->size));

    if (!found->moved)
        return caused ? CYCLET_VERDICT_DEAD : CYCLET_VERDICT_UNTESTED;
    if (!answer || !found->sure)
        return CYCLET_VERDICT_PLAUSIBLE;

    int32_t error = worst_error(answer, found);
    if (error > NEAR)
        return CYCLET_VERDICT_WRONG;
    return !error && answer->exact && answer->event == event->portable ? CYCLET_VERDICT_EXACT
                                                                       : CYCLET_VERDICT_PLAUSIBLE;
}

const char *cyclet_lookalike(const struct cyclet_event *event, const struct cyclet_findings *found)
{
    for (unsigned kind = CYCLET_LOADS; found->sure && kind <= CYCLET_STORES; kind++)
        if (kind != event->portable && !worst_error(answer_for(kind), found))
            return cyclet_portable_name(kind);
    return NULL;
}
