/* What happened when. Times are counts of a core's own clock since its start; timeline_ns makes
 * them nanoseconds. All text is valid UTF-8. */
#ifndef TOOL_TIMELINE_H
#define TOOL_TIMELINE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define MAX_CORES 256
#define MAX_SLOTS 64

struct region;

/* A place in a call tree, the root of a tree, or the name of a note. */
struct trace_place {
    const char *name;
    const struct trace_place *parent, *root;
    const struct trace_place *track; /* what it is drawn under: its task, handler or span */
    uint64_t kind;                   /* its root's enum cyclet_context_kind */
    unsigned depth;                  /* 0 for a root */
};

/* The edges of a slice that were not seen. Its time is then what was seen of it. */
#define SLICE_NO_BEGIN 1U
#define SLICE_NO_END 2U    /* and it has no counts */
#define SLICE_OPEN 4U      /* comes with that: it was still running when the timeline ends */
#define SLICE_RECURSIVE 8U /* its counts are also in those of a call further out */

/* One call. */
struct slice {
    uint64_t begin, end;
    const struct trace_place *place;
    size_t first_count; /* in the timeline's `counts` */
    uint32_t flags;     /* CYCLET_FLAG_* */
    uint16_t pass;
    uint16_t depth; /* of the slices around it, on its track */
    uint8_t core, counts, state;
};

/* A stretch in which one task or handler had a core. */
struct turn {
    uint64_t begin, end;
    const struct trace_place *track;
    unsigned core;
};

struct note {
    uint64_t time;
    const struct trace_place *name, *track;
    unsigned core;
    bool has_value;
    int32_t value;
};

/* Before the first entry and after the last, a gap has no length. */
struct gap {
    uint64_t begin, end, events;
    unsigned core;
};

/* A core's clock ran at `hz` from `count` on. */
struct rate {
    uint64_t count, hz;
    double ns;
};

struct counted {
    const char *name;
    uint32_t flags;
};

struct timeline {
    const char *cpu;
    bool threads; /* its tasks run side by side on one clock, and it has no turns */
    bool timed;   /* every rate is known; or else a count stands for a nanosecond */
    uint64_t events, lost;
    unsigned cores;
    GArray *slices;               /* for each core in turn, in the order of their ends */
    GArray *turns, *notes, *gaps; /* the same */
    GArray *counts;               /* uint64_t */
    GArray *rates[MAX_CORES];
    GHashTable *places;  /* by number */
    GHashTable *counted; /* by pass * MAX_SLOTS + slot */
    GStringChunk *text;
};

/* Profiles that are made from one dump share its timeline. */
struct timeline *timeline_new(void);
struct timeline *timeline_ref(struct timeline *timeline);
void timeline_unref(struct timeline *timeline);

/* Gives regions the new names that the table has for them. */
void timeline_rename(struct timeline *timeline, GHashTable *names);

uint64_t timeline_ns(const struct timeline *timeline, unsigned core, uint64_t time);

/* The event of one of a slice's counts, or NULL if its name was lost. */
const struct counted *timeline_counted(const struct timeline *timeline, const struct slice *slice,
                                       unsigned slot);

/* Those of the slice and of its events. */
uint32_t slice_flags(const struct timeline *timeline, const struct slice *slice);

/* The slice of the region's worst call, or NULL if the timeline does not have it. */
const struct slice *timeline_worst_call(const struct timeline *timeline,
                                        const struct region *region);

#endif
