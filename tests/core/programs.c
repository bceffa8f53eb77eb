/* Random programs against a second implementation, which keeps a clock and a record for each name
 * and knows nothing of trees, frames or gates. */
#include "test.h"

#define NAMES 5
#define EVENTS 4

static const char *const names[NAMES] = {"a", "b", "c", "d", "e"};

static const struct {
    const char *list;
    enum fake_signal signals[EVENTS];
} setups[] = {
    {"cycles", {FAKE_CYCLE}},
    {"cycles,instructions,branches", {FAKE_CYCLE, FAKE_INSTRUCTION, FAKE_BRANCH}},
    {"loads,l1d-misses", {FAKE_LOAD, FAKE_MISS}},
    {"cycles,branches,mispredict,loads:D", {FAKE_CYCLE, FAKE_BRANCH, FAKE_MISPREDICT, FAKE_LOAD}},
};

static struct model {
    const enum fake_signal *signals;
    unsigned events;
    uint64_t clock; /* steps outside pauses */
    unsigned open[NAMES];
    unsigned depth, paused;
    unsigned long_steps; /* of every eight, so many are about as long as a clock's limit */
    bool plain;          /* some calls are plain ones */
    struct cyclet_stats expected[NAMES][EVENTS];
} model;

static bool is_on_a_counter(enum fake_signal signal)
{
    for (unsigned n = 0; n < CYCLET_PORT_COUNTERS; n++) {
        const struct fake_counter *counter = &fake.counters[0][n];

        if (counter->running && (counter->code == 1U << signal ||
                                 (counter->code == FAKE_OTHER_MISS_CODE && signal == FAKE_MISS)))
            return true;
    }
    return false;
}

static void expect_call(unsigned name, uint64_t steps, uint64_t inner)
{
    for (unsigned event = 0; event < model.events; event++) {
        struct cyclet_stats *stats = &model.expected[name][event];
        uint64_t weight = model.signals[event] + 1U, count = steps * weight;

        stats->calls++;
        if (!is_on_a_counter(model.signals[event]))
            continue;
        stats->samples++;
        stats->self += (steps - inner) * weight;
        if (model.open[name])
            continue;
        stats->total += count;
        stats->last = count;
        stats->max = count > stats->max ? count : stats->max;
        stats->min = !stats->flags || count < stats->min ? count : stats->min;
        stats->flags = 1; /* there is a minimum */
    }
}

static uint64_t run_block(void);

static void run_inside(unsigned name)
{
    uint64_t began = model.clock;

    model.open[name]++;
    uint64_t inner = run_block();
    model.open[name]--;
    if (!model.paused)
        expect_call(name, model.clock - began, inner);
}

/* Returns the steps that were recorded for it. */
static uint64_t run_region(void)
{
    unsigned name = random_below(NAMES), how = random_below(model.plain ? 3 : 1);
    uint64_t began = model.clock;

    if (how == 2) {
        CYCLET_SCOPE(names[name]);
        run_inside(name);
    } else {
        (how ? cyclet_begin : begin_literal)(names[name]);
        run_inside(name);
        (how ? cyclet_end : end_literal)(names[name]);
    }
    return model.clock - began;
}

/* Returns the steps of the regions directly inside. */
static uint64_t run_block(void)
{
    uint64_t inner = 0;

    model.depth++;
    for (unsigned left = random_below(model.depth < 8 ? 6 : 1); left; left--) {
        unsigned choice = random_below(20);

        if (choice < 9) {
            inner += run_region();
        } else if (choice < 17) {
            uint64_t steps = random_bits() >> (choice == 9                      ? 28
                                               : choice <= 9 + model.long_steps ? 34
                                                                                : 56);

            fake_run(steps);
            model.clock += model.paused ? 0 : steps;
        } else if (choice < 19) {
            cyclet_poll();
        } else {
            CYCLET_PAUSE();
            model.paused++;
            (void)run_block();
            model.paused--;
            CYCLET_RESUME();
        }
    }
    model.depth--;
    return inner;
}

static void compare(void)
{
    for (unsigned i = 0; i < NAMES * model.events; i++) {
        const struct cyclet_stats *expected = &model.expected[i % NAMES][i / NAMES];
        struct cyclet_stats stats;
        int error = cyclet_get_nth(names[i % NAMES], i / NAMES, &stats);

        assert_true(!error || (error == CYCLET_ERR_NOT_FOUND && !expected->calls));
        assert_equal(stats.calls, expected->calls);
        assert_equal(stats.samples, expected->samples);
        assert_equal(stats.total, expected->total);
        assert_equal(stats.self, expected->self);
        assert_equal(stats.min, expected->min);
        assert_equal(stats.max, expected->max);
        assert_equal(stats.last, expected->last);
        assert_equal(stats.flags & ~(model.plain ? CYCLET_FLAG_APPROXIMATE : 0),
                     expected->samples ? 0 : CYCLET_FLAG_NOT_SAMPLED);
    }
    assert_equal(info().lost + info().unbalanced, 0);
}

TEST(random_programs_agree_with_a_second_implementation)
{
    for (unsigned round = 0; round < 400; round++) {
        test_case("round %u", round);
        seed(round);
        fake.width = round % 3 ? 64 : 48;
        start(setups[round % COUNT(setups)].list);
        model = (struct model){.signals = setups[round % COUNT(setups)].signals,
                               .events = info().events,
                               .long_steps = round % 7,
                               .plain = round % 5 == 0};
        REPEAT(12)
        {
            (void)run_block();
            compare();
            if (random_below(5))
                continue;
            assert_ok((random_below(2) ? cyclet_reset : cyclet_remove)(NULL));
            memset(model.expected, 0, sizeof model.expected);
        }
    }
}

/* Resets and removals in mid-call, against a record for each place. A place is a path of distinct
 * names, written as a number in base NAMES + 1. */
#define PLACES ((NAMES + 1) * (NAMES + 1) * (NAMES + 1))

static struct {
    uint64_t calls, total;
} places[PLACES];

static bool passes_through(unsigned place, unsigned name)
{
    for (; place; place /= NAMES + 1)
        if (place % (NAMES + 1) == name + 1)
            return true;
    return false;
}

static void run_place(unsigned place)
{
    for (unsigned left = random_below(5); left; left--) {
        unsigned name = random_below(NAMES), child = place * (NAMES + 1) + name + 1;
        const char *text = names[name];
        uint64_t began = model.clock;

        if (!random_below(8)) {
            (void)(random_below(2) ? cyclet_reset : cyclet_remove)(text);
            for (unsigned i = 0; i < PLACES; i++)
                if (passes_through(i, name))
                    places[i].calls = places[i].total = 0;
        } else if (child < PLACES && !passes_through(place, name)) {
            (random_below(2) ? begin_literal : cyclet_begin)(text);
            fake_run(child);
            model.clock += child;
            run_place(child);
            end_literal(text);
            places[child].calls++;
            places[child].total += model.clock - began;
        }
    }
}

static int check_place(void *user, const struct cyclet_region *region)
{
    static unsigned path[4];
    struct cyclet_stats stats;
    unsigned place = path[region->depth + 1] =
        path[region->depth] * (NAMES + 1) + (unsigned)(region->name[0] - 'a') + 1;

    assert_ok(cyclet_region_get(region, 0, &stats));
    assert_equal(region->calls, places[place].calls);
    assert_equal(stats.total, places[place].total);
    *(uint64_t *)user += region->calls;
    return 0;
}

TEST(resets_and_removals_in_mid_call_agree_with_a_record_for_each_place)
{
    start("cycles");
    memset(places, 0, sizeof places);
    REPEAT(1500)
    {
        uint64_t seen = 0, expected = 0;

        test_case("round %u", repeat);
        run_place(0);
        assert_ok(cyclet_walk(check_place, &seen));
        for (unsigned i = 0; i < PLACES; i++)
            expected += places[i].calls;
        assert_equal(seen, expected);
    }
}
