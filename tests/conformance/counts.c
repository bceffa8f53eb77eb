/* Instructions, loads and stores are exact in every call, the first included. */
/* board: qemu-rv32 -DMUST_COUNT=instructions */
#include "conformance.h"

#define NOPS_10 CYCLET_KERNEL_(10, 0, 0)
#define MIXED CYCLET_KERNEL_(10, 7, 5)

struct work {
    unsigned nops, loads, stores;
};

static const struct expectation {
    const char *region;
    struct work total, self;
    bool scoped;
} expectations[] = {
    {"empty", {0, 0, 0}, {0, 0, 0}, false},
    {"one nop", {1, 0, 0}, {1, 0, 0}, false},
    {"nops", {100, 0, 0}, {100, 0, 0}, false},
    {"loads and stores", {0, 30, 20}, {0, 30, 20}, false},
    {"parent", {0, 0, 0}, {0, 0, 0}, false},
    {"twin", {0, 0, 0}, {0, 0, 0}, false},
    {"third", {0, 0, 0}, {0, 0, 0}, false},
    {"outer", {50, 14, 10}, {20, 7, 5}, false},
    {"middle", {30, 7, 5}, {20, 0, 0}, false},
    {"inner", {10, 7, 5}, {10, 7, 5}, false},
    {"polled", {30, 7, 5}, {20, 7, 5}, false},
    {"polled child", {10, 0, 0}, {10, 0, 0}, false},
    {"paused", {20, 7, 5}, {20, 7, 5}, false},
    {"empty scope", {0, 0, 0}, {0, 0, 0}, true},
    {"outer scope", {30, 7, 5}, {20, 0, 0}, true},
    {"inner scope", {10, 7, 5}, {10, 7, 5}, true},
};

APART static void flat(void)
{
    CYCLET_BEGIN("empty");
    CYCLET_END("empty");
    CYCLET_BEGIN("one nop");
    CYCLET_KERNEL_(1, 0, 0);
    CYCLET_END("one nop");
    CYCLET_BEGIN("nops");
    CYCLET_KERNEL_(100, 0, 0);
    CYCLET_END("nops");
    CYCLET_BEGIN("loads and stores");
    CYCLET_KERNEL_(0, 30, 20);
    CYCLET_END("loads and stores");
}

APART static void empty_children(void)
{
    CYCLET_BEGIN("parent");
    CYCLET_BEGIN("twin");
    CYCLET_END("twin");
    CYCLET_BEGIN("twin");
    CYCLET_END("twin");
    CYCLET_BEGIN("third");
    CYCLET_END("third");
    CYCLET_END("parent");
}

APART static void nested(void)
{
    CYCLET_BEGIN("outer");
    MIXED;
    CYCLET_BEGIN("middle");
    NOPS_10;
    CYCLET_BEGIN("inner");
    MIXED;
    CYCLET_END("inner");
    NOPS_10;
    CYCLET_END("middle");
    NOPS_10;
    CYCLET_END("outer");
}

APART static void polled(void)
{
    CYCLET_BEGIN("polled");
    cyclet_poll();
    MIXED;
    cyclet_poll();
    cyclet_poll();
    CYCLET_BEGIN("polled child");
    NOPS_10;
    cyclet_poll();
    CYCLET_END("polled child");
    cyclet_poll();
    NOPS_10;
    CYCLET_END("polled");
}

APART static void paused(void)
{
    CYCLET_BEGIN("paused");
    NOPS_10;
    CYCLET_PAUSE();
    MIXED;
    cyclet_poll();
    CYCLET_PAUSE();
    CYCLET_RESUME();
    NOPS_10;
    CYCLET_RESUME();
    MIXED;
    CYCLET_END("paused");
}

APART static void scoped(void)
{
    {
        CYCLET_SCOPE("empty scope");
    }
    CYCLET_SCOPE("outer scope");
    NOPS_10;
    {
        CYCLET_SCOPE("inner scope");
        MIXED;
    }
    NOPS_10;
}

/* What each event makes of a nop, a load and a store. */
static struct event {
    const char *name;
    struct work weights;
    bool offered;
} events[] = {{"instructions", {1, 1, 1}, false},
              {"loads", {0, 1, 0}, false},
              {"stores", {0, 0, 1}, false},
              {"memory-accesses", {0, 1, 1}, false}};

static unsigned weigh(const struct event *event, const struct work *work)
{
    return work->nops * event->weights.nops + work->loads * event->weights.loads +
           work->stores * event->weights.stores;
}

static bool check_region(const struct event *event, const struct expectation *expected)
{
    struct cyclet_stats stats = check_get(expected->region, event->name);
    unsigned total = weigh(event, &expected->total);
    unsigned self = weigh(event, &expected->self) * (unsigned)stats.samples;
    uint32_t flags = stats.flags & ~CYCLET_FLAG_DOUBTFUL;
    bool right = CHECK(stats.samples >= 2);

#ifndef __OPTIMIZE__
    /* A plain call may be a few instructions out at each of the four marks. */
    if (expected->scoped)
        return CHECK_EQUAL(flags, CYCLET_FLAG_APPROXIMATE) &&
               CHECK_WITHIN(stats.max + 60, total, total + 120) && right;
#endif
    if (flags && !is_required(event->name))
        return right; /* a port may decline to vouch for what it need not count */
    return CHECK_EQUAL(flags, 0) && CHECK_EQUAL(stats.min, total) &&
           CHECK_EQUAL(stats.max, total) &&
           CHECK_EQUAL(stats.total, total * (unsigned)stats.samples) &&
           CHECK_EQUAL(stats.self, self) && right;
}

/* `only` is the one event to check, or NULL for all that are offered. Returns the passes. */
static unsigned check_list(const char *list, const struct event *only)
{
    struct cyclet_info info;

    if (!CHECK_EQUAL(-start(list), 0) || !CHECK_EQUAL(-cyclet_get_info(&info), 0))
        return 0;
    for (unsigned round = 0; round < 2 * info.passes + 1; round++) {
        flat();
        empty_children();
        nested();
        polled();
        paused();
        scoped();
    }
    for (const struct event *event = events; event < events + LENGTH(events); event++) {
        if (only ? event != only : !event->offered)
            continue;
        for (unsigned i = 0; i < LENGTH(expectations); i++) {
            const char *const where[] = {"    ",      event->name, " of \"", expectations[i].region,
                                         "\", with ", list,        "\n"};

            if (check_region(event, &expectations[i]))
                continue;
            for (unsigned part = 0; part < LENGTH(where); part++)
                check_say(where[part]);
        }
    }
    return info.passes;
}

static void known_code_reads_exactly_with_one_event(void)
{
    for (unsigned i = 0; i < LENGTH(events); i++)
        if (events[i].offered)
            (void)check_list(events[i].name, &events[i]);
}

static void known_code_reads_exactly_with_two_events(void)
{
    static const char *const pairs[] = {"cycles,instructions", "cycles,loads", "loads,stores",
                                        "memory-accesses,instructions"};

    for (unsigned i = 0; i < LENGTH(events); i++)
        if (events[i].offered)
            (void)check_list(pairs[i], &events[i]);
}

#define EXACT "instructions,loads,stores,memory-accesses"

static void known_code_reads_exactly_with_more_events(void)
{
    (void)check_list(EXACT ",cycles,branches,l1d-misses,itlb-misses", NULL);
}

#ifdef ROTATE
static void known_code_reads_exactly_under_rotation(void)
{
    CHECK(check_list(EXACT "," TEXT(ROTATE), NULL) > 1);
}
#endif

void run_counts(void)
{
    bool any = false;

    for (unsigned i = 0; i < LENGTH(events); i++)
        any |= events[i].offered = is_offered(events[i].name);
    if (!any) {
        check_say("none of " EXACT " is counted here\n");
        return;
    }
    RUN(known_code_reads_exactly_with_one_event);
    RUN(known_code_reads_exactly_with_two_events);
    RUN(known_code_reads_exactly_with_more_events);
#ifdef ROTATE
    RUN(known_code_reads_exactly_under_rotation);
#endif
}
