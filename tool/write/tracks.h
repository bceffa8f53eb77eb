/* The rows that a timeline is drawn in: one for each task, handler and span on each core. Spans of
 * one name may overlap without nesting, so they take as many rows as they need. */
#ifndef TOOL_TRACKS_H
#define TOOL_TRACKS_H

#include "model/timeline.h"

struct track {
    const struct trace_place *place;
    unsigned core;
    unsigned index;
    uint64_t free_from; /* for a span */
    struct track *next; /* the same span's next row */
};

struct tracks {
    GPtrArray *all;  /* in the order of their first use */
    GHashTable *set; /* the first row of each place */
};

struct tracks tracks_new(void);
void tracks_clear(struct tracks *tracks);

/* They find or make. Slices must come in the timeline's order. */
const struct track *track_of_place(struct tracks *tracks, unsigned core,
                                   const struct trace_place *place);
const struct track *track_of_slice(struct tracks *tracks, const struct slice *slice);

/* "task audio", "handler uart", "span packet" or "main". To be freed. */
char *track_title(const struct trace_place *place);

#endif
