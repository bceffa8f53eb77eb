/* A table with a row for each region, in bands of as many columns as fit the margin. */
#ifndef CYCLET_TABLE_H
#define CYCLET_TABLE_H

#include "legend.h"

enum cyclet_shown_as {
    CYCLET_AS_UNKNOWN, /* a dash, with no value */
    CYCLET_AS_NUMBER,
    CYCLET_AS_PERCENT,
    CYCLET_AS_NS,
    CYCLET_AS_US,
    CYCLET_AS_MS,
    CYCLET_AS_SECONDS
};

/* What a cell shows. It starts as zeroes. */
struct cyclet_figure {
    uint64_t value; /* in units of 10^-decimals */
    uint32_t flags;
    uint8_t decimals;
    uint8_t shown_as;
};

/* Whole nanoseconds, or three decimals of a larger unit. */
void cyclet_figure_set_time(struct cyclet_figure *figure, uint64_t ns);

void cyclet_put_figure(struct cyclet_printer *printer, struct cyclet_line *text,
                       const struct cyclet_figure *figure);

struct cyclet_table {
    struct cyclet_printer *out;
    unsigned columns;
    unsigned event; /* for `figure` */

    /* A column with no heading is left out. It is called to measure the text, and to write it. */
    void (*heading)(struct cyclet_line *text, unsigned column);

    /* For the place that the walk is at. */
    void (*figure)(struct cyclet_figure *figure, unsigned column, unsigned event,
                   const struct cyclet_region *region);
};

/* The caller has claimed the walk. */
void cyclet_table_print(const struct cyclet_table *table);

/* An event's name, or its raw code if it has none. */
struct cyclet_event;
void cyclet_put_event(struct cyclet_line *line, const struct cyclet_event *event);
void cyclet_put_modes(struct cyclet_line *line, unsigned options);

#endif
