/* What the programs in this folder share. */
#ifndef SUPPORT_H
#define SUPPORT_H

#include <cyclet/tasks.h>
#include <string.h>

#include "check.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

static inline bool same(const char *a, const char *b)
{
    return !strcmp(a, b);
}

static inline void start(const char *events)
{
    static uint64_t memory[8192];

    CHECK_EQUAL(-cyclet_start(events, memory, sizeof memory), 0);
}

/* The first event's figures, which are zeroes until the region has run. */
static inline struct cyclet_stats stats_of(const char *region)
{
    struct cyclet_stats stats;

    (void)cyclet_get_nth(region, 0, &stats);
    return stats;
}

static inline struct cyclet_elapsed elapsed_of(const char *region)
{
    struct cyclet_elapsed elapsed;

    (void)cyclet_get_elapsed(region, &elapsed);
    return elapsed;
}

static inline struct cyclet_info info(void)
{
    struct cyclet_info found;

    CHECK_EQUAL(-cyclet_get_info(&found), 0);
    return found;
}

static inline int add_load(void *user, const struct cyclet_load *load)
{
    struct cyclet_load *sum = user;

    if (!sum->name || same(sum->name, load->name)) {
        sum->runs += load->runs;
        sum->count += load->count;
        sum->flags |= load->flags;
    }
    sum->whole = load->whole;
    return 0;
}

/* The rows of this name added up, or all of them for NULL. */
static inline struct cyclet_load load_of(const char *name, const char *event,
                                         enum cyclet_since since)
{
    struct cyclet_load sum = {.name = name};

    CHECK_EQUAL(-cyclet_walk_load(event, since, add_load, &sum), 0);
    return sum;
}

#endif
