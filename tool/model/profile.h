/* What one dump says, or several added up. All of its text is valid UTF-8. */
#ifndef TOOL_PROFILE_H
#define TOOL_PROFILE_H

#include <cyclet/cyclet.h>
#include <glib.h>
#include <stdbool.h>

#define MAX_DEPTH 1000
#define MAX_REGIONS 1000000
#define MAX_COLUMNS 1024
#define MAX_FIGURES 10000000 /* regions times columns */

/* Beside CYCLET_FLAG_*: a record of this figure did not survive. */
#define FLAG_LOST 0x80000000U

/* In a dump that the tool has made from a target's memory. */
#define FLAG_HALTED 0x4000U /* it may count an earlier halt of the tool's */
#define FLAG_TORN 0x8000U   /* it changed as it was read */
/* The dump is of release 0.1.0, and does not say how many calls of this recursion were outermost.
 */
#define FLAG_RECURSIVE 0x40000000U

/* The kinds of metric are those of enum cyclet_formula_kind, plus one. */
enum column_kind {
    COLUMN_EVENT,
    COLUMN_RATIO,
    COLUMN_RATE,
    COLUMN_SHARE,
    COLUMN_TIME
};

/* An event or a metric. */
struct column {
    unsigned index;
    enum column_kind kind;
    const char *name;
    const char *portable; /* the portable event that it serves as, or NULL */
    const char *note;     /* why it is unavailable or doubtful, or NULL */
    uint32_t modes, flags;
    const struct column *of, *plus, *per; /* a metric is (of + plus) / per; each may be NULL */
    const char *meaning; /* what it counts, as "loads:u"; NULL if that is not known */
    bool per_unit;       /* see units.h */
    bool higher_is_better;
    bool calibrated; /* it has a slot, and so the rest */
    uint64_t overhead, counter, code;
};

/* The value is total / per: for an event, its mean for an outermost call. */
struct figure {
    uint64_t samples, total, per;
    uint64_t self, min, max, last; /* of events */
    double low, high;              /* the least and greatest value of one run */
    uint32_t runs;                 /* that had a value */
    uint32_t flags;
    uint32_t stamp; /* orders `last` within a dump */
    uint32_t places;
    bool whole; /* min, max and last are known */
};

struct elapsed {
    uint64_t interruptions;
    uint64_t total;             /* its own counts, and those of the interruptions */
    const struct column *event; /* which is counted; NULL if the total is not known */
    uint32_t flags;
    uint32_t places; /* 0 if the program marked no handler or task */
    uint64_t ns;     /* the total as time */
    bool timed;      /* that is known */
};

/* What makes up for earlier clock rates, in one run: nanoseconds to add, modulo 2^64. */
struct time_shift {
    uint64_t own, away;
    uint32_t flags;
};

struct deadline {
    uint64_t limit_ns; /* 0 if there is none */
    uint64_t misses;
    bool unchecked; /* the time of some calls was not known */
    bool differs;   /* between the runs that were merged */
    bool shared;    /* with places of the same name elsewhere */
};

/* A place in a call tree. The root of each tree stands for its context, and has no figures. */
struct region {
    const char *name;
    struct region *parent, *first, *last, *next;
    struct context *context;
    unsigned depth; /* 1 for an outermost region */
    uint32_t flags;
    uint32_t places; /* records that were added up in it; 0 if its own was lost */
    uint64_t calls;
    uint64_t open; /* calls that had begun and not ended when a probe read the target */
    bool running;  /* in a task or handler that had the core then */
    struct elapsed elapsed;
    struct time_shift shift;
    const char *unit; /* of work, in one run; or NULL */
    uint64_t units;   /* in a call; 0 if its calls were not alike */
    struct deadline deadline;
    struct worst *worst; /* see deadline.h; NULL if the dump has none */
    unsigned figure_count;
    struct figure *figures;
};

struct context {
    struct region root;
    const char *cpu;
    uint64_t kind; /* enum cyclet_context_kind */
};

struct bin {
    uint64_t low, high, calls;
};

/* Stands for the event of a histogram of elapsed nanoseconds. It is in no profile's columns. */
extern const struct column elapsed_column;

struct histogram {
    const char *cpu, *region;
    const struct column *event;
    GArray *bins; /* in rising order */
    uint32_t flags;
};

/* What one task or handler had of one event. */
struct load {
    const char *cpu, *name;
    const struct column *event;
    uint64_t kind; /* enum cyclet_load_kind */
    uint64_t runs, total;
    uint32_t flags;
};

struct profile {
    const char *cpu, *source, *label; /* NULL if not known; joined by '+' if runs differ */
    uint64_t hz;                      /* 0 if not known, or if runs differ */
    uint64_t passes, unbalanced, lost;
    uint32_t causes;      /* as in the dump */
    uint32_t unexplained; /* flags that some run has with no cause */
    unsigned runs;
    bool partial;
    bool probed; /* it has just been read from a target's memory */
    bool mixed;  /* its contexts are of different CPUs */
    GPtrArray *columns, *contexts, *regions, *histograms, *loads;
    GPtrArray *deadlines;        /* the names that have one */
    struct timeline *timeline;   /* see timeline.h; NULL with none, or with several runs */
    struct addresses *addresses; /* see samples.h */
    const char *excess;          /* the limit that it would have passed, or NULL */

    GHashTable *region_set, *context_set, *histogram_set, *load_set;
    GStringChunk *text;
};

struct profile *profile_new(void);
void profile_free(struct profile *profile);

/* A copy that lasts as long as the profile. NULL gives NULL. */
const char *profile_keep(struct profile *profile, const char *text);

/* The first makes, and the others find or make. Rather than pass a limit they set `excess` and
 * return NULL. */
struct column *profile_add_column(struct profile *profile, const struct column *like);
struct region *profile_region(struct profile *profile, struct region *parent, const char *name);
struct context *profile_context(struct profile *profile, const char *cpu, uint64_t kind,
                                const char *name);
struct histogram *profile_histogram(struct profile *profile, const char *cpu, const char *region,
                                    const struct column *event);

/* Adds to the load of the same name, or makes it. */
void profile_add_load(struct profile *profile, const struct load *part);

/* These only find. `like` may be of another profile. */
struct column *profile_find_column(const struct profile *profile, const struct column *like);
struct region *profile_find_region(const struct profile *profile, const struct region *like);

/* The available event that serves as a portable one, or NULL. */
const struct column *profile_portable(const struct profile *profile, const char *portable);

/* ---- figure.c ---- */

/* Never NULL: one that the region lacks is not sampled. */
const struct figure *figure_of(const struct region *region, const struct column *column);
struct figure *figure_to_fill(struct profile *profile, struct region *region,
                              const struct column *column);

/* `later` says that `part` is of a later run, so that stamps cannot be compared. */
void figure_add(struct figure *sum, const struct figure *part, bool later);

/* Release 0.1.0 did not count a recursion's inner calls. If the mean lies below the minimum for
 * that reason, this works the outermost calls out from the total and the range. */
void figure_infer_outermost(struct figure *figure);

/* NAN if it has none. */
double figure_value(const struct figure *figure);

/* Sets the spread to that of a single run. */
void figure_one_run(struct figure *figure);

/* Adds the metric `time` to one run, and the time of each elapsed total. They come from the event
 * `timer`, which counts at `hz`. If that is NULL they come from cycles, if the clock is known. */
void profile_add_time(struct profile *profile, const struct column *timer, uint64_t hz);

void elapsed_add(struct elapsed *sum, const struct elapsed *part);

/* Adds bins, which may be of another precision. */
void histogram_add(struct histogram *histogram, const GArray *bins);
uint64_t histogram_samples(const struct histogram *histogram);

/* The bin of the nearest-rank percentile; NULL if there are no samples. */
const struct bin *histogram_percentile(const struct histogram *histogram, unsigned percent);

/* Stops at UINT64_MAX. */
uint64_t add_up(uint64_t a, uint64_t b);

/* ---- merge.c ---- */

/* Adds a later run. Regions of different CPUs stay apart. False if that passes a limit. */
bool profile_merge(struct profile *sum, const struct profile *run);

/* One run with each region summed over its places and contexts, as by cyclet_get. */
struct profile *profile_flatten(const struct profile *run);

/* One run with new names for some regions. Those that come to share a place are added up. */
struct profile *profile_rename(const struct profile *run, GHashTable *names);

/* The new name, or else the old one. `names` may be NULL. */
const char *renamed(GHashTable *names, const char *name);

#endif
