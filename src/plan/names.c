/* The names that hold on every CPU. */
#include "plan.h"

#define NAME(id, name, meaning) name "\0"
static const char names[] = CYCLET_PORTABLE_EVENTS_(NAME);

const char *cyclet_portable_name(unsigned id)
{
    return id && id < CYCLET_PORTABLE_END_ ? cyclet_skip_strings(names, id - 1) : NULL;
}

unsigned cyclet_portable_find(struct cyclet_slice name)
{
    unsigned id = 1;

    for (const char *known = names; *known; known = cyclet_skip_strings(known, 1), id++)
        if (cyclet_name_equal(name, known))
            return id;
    return 0;
}

const char *cyclet_modes_text(char text[CYCLET_MODES_TEXT], unsigned options)
{
    char *next = text;

    if (options & CYCLET_MODES)
        *next++ = ':';
    for (unsigned i = 0; i < 3; i++)
        if (options >> i & 1)
            *next++ = "ukh"[i];
    *next = '\0';
    return text;
}

const char *cyclet_event_text(char text[CYCLET_EVENT_TEXT], const struct cyclet_event *event)
{
    const char *portable = cyclet_portable_name(event->portable);
    struct cyclet_buffer out = {text, text + CYCLET_EVENT_TEXT};
    char digits[CYCLET_DIGITS];

    if (event->name)
        return event->name;
    if (portable) {
        cyclet_append(&out, portable);
    } else {
        /* Codes repeat from one counter to the next, so a counter is part of the name. */
        unsigned counter = event->row ? cyclet_lowest_counter(event->row->counters) : event->id;

        cyclet_append(&out, "r");
        cyclet_append(&out, cyclet_digits(digits, event->code, 16));
        cyclet_append(&out, "@");
        cyclet_append(&out, cyclet_digits(digits, counter, 10));
    }
    cyclet_append(&out, cyclet_modes_text(digits, event->options));
    return text;
}

#ifdef CYCLET_DESCRIBE
const char *cyclet_portable_meaning(unsigned id)
{
#define MEANING(id, name, meaning) meaning,
    static const char *const meanings[] = {NULL, CYCLET_PORTABLE_EVENTS_(MEANING)};

    return meanings[id];
}
#endif

#define METRIC(name, above, below, kind, meaning) \
    { \
        name, {CYCLET_##above, 0, CYCLET_##below}, CYCLET_KIND_##kind, CYCLET_ON_HOST_(meaning) \
    }

const struct cyclet_formula cyclet_portable_metrics[] = {
    METRIC("cpi", CYCLES, INSTRUCTIONS, RATIO, "Cycles for each instruction"),
    METRIC("ipc", INSTRUCTIONS, CYCLES, RATIO | CYCLET_HIGHER_IS_BETTER,
           "Instructions in each cycle"),
    METRIC("l1d-miss-rate", L1D_MISSES, L1D_ACCESSES, SHARE, "Data cache accesses that missed"),
    METRIC("l1i-miss-rate", L1I_MISSES, L1I_ACCESSES, SHARE,
           "Instruction cache accesses that missed"),
    METRIC("l2-miss-rate", L2_MISSES, L2_ACCESSES, SHARE, "Level 2 cache accesses that missed"),
    METRIC("branch-miss-rate", BRANCH_MISSES, BRANCHES, SHARE, "Branches that were mispredicted"),
    METRIC("frontend-stall-rate", FRONTEND_STALLS, CYCLES, SHARE,
           "Cycles spent waiting for an instruction"),
    METRIC("backend-stall-rate", BACKEND_STALLS, CYCLES, SHARE,
           "Cycles in which an instruction could not go ahead"),
    METRIC("memory-stall-rate", MEMORY_STALLS, CYCLES, SHARE,
           "Cycles spent waiting for a load or store"),
    {NULL, {0}, 0, NULL},
};
