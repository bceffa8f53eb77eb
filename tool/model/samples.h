/* What a profile knows of addresses: samples, and the regions that are functions. */
#ifndef TOOL_SAMPLES_H
#define TOOL_SAMPLES_H

#include "model/profile.h"

/* Where some code is in the source. What is not known is NULL or 0. The text is valid UTF-8. */
struct spot {
    const char *function, *file;
    unsigned line;
};

/* Where three symbols of the library lay as the program ran. */
struct landmarks {
    bool known;
    bool functions; /* and whether its functions were instrumented */
    uint64_t code, constant, variable;
    uint64_t entry, bias, build; /* of the main program, on Linux; else 0 */
};

struct sample {
    const struct region *place; /* the open region, or its context's root */
    uint64_t address, count;
    struct spot spot; /* the function is the address, as "0x1f2c", if it has no name */
};

/* The samples of one event. */
struct sampling {
    const char *cpu, *event;
    uint64_t period; /* 0 if it is not known, or if runs differ */
    uint64_t dropped;
    uint32_t flags;
    GArray *samples;
};

struct addresses {
    struct landmarks landmarks;
    GPtrArray *samplings;
    struct profile *places; /* holds the samples' regions, apart from those with figures */
    GHashTable *functions;  /* a struct spot for the name of each region that is a function */
    GArray *lines;          /* a struct sample with no place for each line's exact instructions */
    bool unnamed;           /* there are addresses, and no ELF file has named any */
};

/* Made on first use: profile->addresses is NULL for a dump without any. */
struct addresses *addresses_of(struct profile *profile);
void addresses_free(struct addresses *addresses);

/* Adds a run's to a sum's. `names` gives regions new names, and may be NULL. */
void addresses_merge(struct profile *sum, const struct profile *run, GHashTable *names);

/* NULL unless the region is a function. */
const struct spot *function_of(const struct profile *profile, const struct region *region);

/* Says that the regions of this name are a function. Both copy the spot's text. */
const struct spot *profile_add_function(struct profile *profile, struct spot spot);
void profile_add_line(struct profile *profile, struct spot spot, uint64_t instructions);

/* Finds or makes. */
struct sampling *profile_sampling(struct profile *profile, const struct sampling *like);

#endif
