/* The planner against brute force. A plan is read off the counters, pass by pass. */
#include "test.h"

#define MAX_EVENTS 7
#define MAX_PASSES 11

/* Event i is raw code i + 1. Sets of events have bit i. */
struct problem {
    unsigned events, pinned;
    unsigned groups[4], group_count;
    bool is_ratio[4];
    char list[200];
};

static bool fit_together(unsigned set, uint32_t taken)
{
    if (!set)
        return true;
    for (unsigned counter = 0; counter < CYCLET_PORT_COUNTERS; counter++)
        if (((fake.fits[__builtin_ctz(set) + 1] & ~taken) >> counter & 1) &&
            fit_together(set & (set - 1), taken | 1U << counter))
            return true;
    return false;
}

/* Every way to share out the needs, each a set of events that some pass must hold. */
static bool share_out(const unsigned *needs, unsigned count, unsigned *passes, unsigned used,
                      unsigned limit)
{
    for (unsigned p = 0; count && p <= used && p < limit; p++) {
        unsigned before = passes[p];

        passes[p] |= *needs;
        bool done = fit_together(passes[p], 0) &&
                    share_out(needs + 1, count - 1, passes, used + (p == used), limit);
        passes[p] = before;
        if (done)
            return true;
    }
    return !count;
}

static bool is_needed(const struct problem *problem, unsigned group)
{
    return !problem->is_ratio[group] || fit_together(problem->groups[group] | problem->pinned, 0);
}

/* 0 if no number will do. */
static unsigned fewest_passes(const struct problem *problem)
{
    unsigned needs[MAX_EVENTS + COUNT(problem->groups)], passes[MAX_PASSES], count = 0;

    for (unsigned i = 0; i < problem->group_count; i++)
        if (is_needed(problem, i))
            needs[count++] = problem->groups[i];
    for (unsigned i = 0; i < problem->events; i++)
        needs[count++] = 1U << i;
    for (unsigned i = 0; i < count; i++)
        if (!fit_together(needs[i] | problem->pinned, 0))
            return 0;
    for (unsigned p = 0; p < MAX_PASSES; p++)
        passes[p] = problem->pinned;

    unsigned limit = 1;
    while (!share_out(needs, count, passes, 0, limit))
        limit++;
    return limit;
}

#define APPEND(problem, ...) \
    (void)snprintf((problem)->list + strlen((problem)->list), \
                   sizeof(problem)->list - strlen((problem)->list), __VA_ARGS__)

static void invent(struct problem *problem)
{
    unsigned counters = 2 + random_below(3);

    *problem = (struct problem){.events = 2 + random_below(MAX_EVENTS - 1)};
    for (unsigned i = 0; i < problem->events; i++) {
        fake.fits[i + 1] = 1 + random_below((1U << counters) - 1);
        problem->pinned |= random_below(10) ? 0 : 1U << i;
        APPEND(problem, "r%u%s,", i + 1, problem->pinned >> i & 1 ? ":D" : "");
    }
    problem->group_count = random_below(COUNT(problem->groups) + 1);
    for (unsigned i = 0; i < problem->group_count; i++) {
        unsigned a = random_below(problem->events), b = random_below(problem->events);
        unsigned c = random_below(2) ? b : random_below(problem->events);

        problem->is_ratio[i] = random_below(3);
        problem->groups[i] = 1U << a | 1U << b | (problem->is_ratio[i] ? 0 : 1U << c);
        if (problem->is_ratio[i])
            APPEND(problem, "r%u/r%u,", a + 1, b + 1);
        else
            APPEND(problem, "{r%u,r%u,r%u},", a + 1, b + 1, c + 1);
    }
    test_case("%s on %x %x %x %x %x %x %x", problem->list, fake.fits[1], fake.fits[2], fake.fits[3],
              fake.fits[4], fake.fits[5], fake.fits[6], fake.fits[7]);
}

static unsigned events_in_pass(unsigned pass)
{
    unsigned set = 0;

    assert_ok(cyclet_set_pass((int)pass));
    CYCLET_BEGIN("a");
    for (unsigned n = 0; n < CYCLET_PORT_COUNTERS; n++) {
        const struct fake_counter *counter = &fake.counters[0][n];

        if (!counter->running)
            continue;
        assert_true(fake.fits[counter->code] >> n & 1);
        set |= 1U << (counter->code - 1);
    }
    CYCLET_END("a");
    return set;
}

static void check_plan(const struct problem *problem, unsigned passes)
{
    unsigned counted = 0, grouped = 0;

    assert_equal(info().passes, passes);
    for (unsigned p = 0; p < passes; p++) {
        unsigned set = events_in_pass(p);

        assert_equal(set & problem->pinned, problem->pinned);
        counted |= set;
        for (unsigned i = 0; i < problem->group_count; i++)
            if (!is_needed(problem, i) || !(problem->groups[i] & ~set))
                grouped |= 1U << i;
    }
    assert_equal(counted, (1U << problem->events) - 1);
    assert_equal(grouped, (1U << problem->group_count) - 1);
}

TEST(the_planner_finds_as_few_passes_as_brute_force_with_groups_ratios_and_pins)
{
    unsigned refused = 0, rotated = 0;
    struct problem problem;

    fake.cpu = &cyclet_cpu_open;
    fake.counters[0][0].running = false;
    REPEAT(2500)
    {
        invent(&problem);
        unsigned passes = fewest_passes(&problem);

        assert_equal(cyclet_start(problem.list, test_memory(16384), 16384),
                     passes ? 0 : CYCLET_ERR_CONFLICT);
        if (passes)
            check_plan(&problem, passes);
        refused += !passes;
        rotated += passes > 1;
    }
    assert_true(refused > 100 && rotated > 500);
}
