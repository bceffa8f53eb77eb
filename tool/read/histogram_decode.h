/* The records bin and histogram. A histogram's bins come first, and its own record claims them. */
#ifndef TOOL_HISTOGRAM_DECODE_H
#define TOOL_HISTOGRAM_DECODE_H

#include "model/profile.h"
#include "read/record.h"

struct histogram_reader {
    GArray *bins;    /* that no histogram record has claimed yet */
    uint64_t number; /* of the histogram that they belong to */
};

/* A histogram record, but for its event. */
struct histogram_heading {
    const char *region; /* it lasts as long as the record */
    uint32_t flags;
    bool has_bins; /* the target was able to write them */
    uint64_t bins;
};

void decode_bin(struct histogram_reader *reader, struct record *record);
struct histogram_heading decode_histogram_heading(struct histogram_reader *reader,
                                                  struct record *record);

/* Adds the bins to the profile. False if some are lost; the histogram is then flagged. */
bool decode_histogram(struct histogram_reader *reader, struct profile *profile,
                      const struct histogram_heading *heading, const struct column *event);

#endif
