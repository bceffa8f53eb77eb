/* What the caller has asked for by a region's name: a callback, histograms, a deadline, passes of
 * its own. */
#ifndef CYCLET_WATCH_H
#define CYCLET_WATCH_H

#include "../tree/feature.h"

#define CYCLET_BINS 96

/* Stands for the event of a histogram of elapsed nanoseconds. */
#define CYCLET_OF_ELAPSED CYCLET_NONE

/* Bins in rising order. A bin holds the values that agree with its lowest in their `precision`
 * leading bits. Precision starts at 64 and drops only when the bins run out, so a region whose
 * counts take few values, as is usual, keeps them exactly. */
struct cyclet_histogram {
    struct cyclet_histogram *next;
    uint16_t event;
    uint8_t precision;
    uint8_t used;
    struct cyclet_bin {
        uint64_t low, calls;
    } bins[CYCLET_BINS];
};

struct cyclet_watch {
    struct cyclet_watch *next;
    const char *name;
    struct cyclet_histogram *histograms;
    void (*add)(struct cyclet_histogram *histogram, const struct cyclet_ended_call *call);
    void (*judge)(const void *ended_call); /* against the deadline */
    struct cyclet_deadline *deadline;
    bool unchecked; /* a call's time was not known, for the deadline or a histogram */
    void (*callback)(void *user, const char *region);
    void *user;
    uint32_t every, left;
    uint32_t node_flags; /* for its nodes */
};

/* The first in the list, and the one for a region; or NULL. */
struct cyclet_watch *cyclet_watches(void);
struct cyclet_watch *cyclet_watch_find(const char *region);

/* Finds or makes the watch, and gives the region's nodes, present and future, these flags. */
int cyclet_watch_get(const char *region, uint32_t node_flags, struct cyclet_watch **watch);

struct cyclet_notice {
    void (*callback)(void *user, const char *region);
    void *user;
    const char *region;
};

/* Calls the user back from a mark. */
void cyclet_notify(const struct cyclet_notice *notice);

/* ---- histogram.c ---- */

/* The greatest value of a bin. */
uint64_t cyclet_bin_high(uint64_t low, unsigned precision);

int cyclet_percentile_of(const struct cyclet_watch *watch, const struct cyclet_histogram *histogram,
                         unsigned percent, struct cyclet_percentile *out);

/* ---- histogram_report.c ---- */

extern const struct cyclet_hooks cyclet_histogram_hooks;

#endif
