/* The doubts about a report's figures: for each flag, its advice and the rows that have it. */
#ifndef TOOL_DOUBTS_H
#define TOOL_DOUBTS_H

#include "model/view.h"
#include "model/words.h"

#define PLACES_NAMED 5

/* Rows of a report. It starts as zeroes. */
struct places {
    char *names[PLACES_NAMED]; /* the first few, as raw text */
    unsigned named;
    uint64_t more;
};

/* It starts as {profile}, which is the one whose causes explain the flags. */
struct doubts {
    const struct profile *profile;
    struct places of[FLAG_KINDS]; /* in the order of flag_words */
};

void places_clear(struct places *places);
void doubts_clear(struct doubts *doubts);

/* Each region is to be added once, with the flags of all its figures that are shown. */
void doubts_add_region(struct doubts *doubts, const struct region *region, uint32_t flags);

/* Tables for people leave out unavailable columns, and elapsed times if nothing was interrupted.
 * `everything` takes those in. */
struct doubts doubts_of_view(const struct view *view, bool everything);

/* Where the profile's unbalanced ends and its unrecorded calls were, whatever a view shows. */
struct places places_unbalanced(const struct profile *profile);
struct places places_unrecorded(const struct profile *profile);

/* Whether the profile gives this cause for this flag. */
bool cause_explains(const struct profile *profile, const struct cause_words *cause, uint32_t flag);

/* Whether the flag's general remedy is needed: some run has the flag and no cause for it. */
bool lacks_cause(const struct profile *profile, uint32_t flag);

#endif
