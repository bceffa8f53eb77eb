/* A table with a row for each region, in bands of as many columns as fit the margin. */
#ifndef CYCLET_TABLE_H
#define CYCLET_TABLE_H

#include "line.h"

#include <stdbool.h>

struct cyclet_table {
    struct cyclet_line *out;
    unsigned columns;
    unsigned event;  /* for `cell` */
    uint32_t marked; /* the flags that have been shown */

    /* Writes a column's heading if `region` is NULL, and else the region's figure. A column with
     * no heading is left out. */
    void (*cell)(struct cyclet_table *table, struct cyclet_line *text, unsigned column,
                 const struct cyclet_region *region);
};

/* The caller has claimed the walk. */
void cyclet_table_print(struct cyclet_table *table);

/* Writes the letters of a figure's flags, as "(wa) ", and notes them for the legend. */
void cyclet_put_marks(struct cyclet_line *text, uint32_t flags, uint32_t *marked);

/* Explains each letter that was shown. */
void cyclet_put_legend(struct cyclet_line *out, uint32_t marked);

#endif
